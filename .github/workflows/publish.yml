# Tests every change. On the default branch, also publishes the site and its downloads.
# It uses course.toml if there is one, and the repository variables MODELS and MODEL_URL if set.
name: Test and publish

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  TPATH_CACHE: /tmp/tpath

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: |
            /tmp/tpath
            ~/.cache/huggingface
          key: build-${{ hashFiles('src/tpath_browser/build/**', 'src/tpath_browser/model/**') }}
      - run: python3 scripts/test.py

  publish:
    needs: test
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 60
    concurrency: publish
    permissions:
      contents: write # for the release
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    env:
      MODELS: ${{ vars.MODELS }}
      MODEL_URL: ${{ vars.MODEL_URL }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache/restore@v4
        with:
          path: |
            /tmp/tpath
            ~/.cache/huggingface
          key: build-${{ hashFiles('src/tpath_browser/build/**', 'src/tpath_browser/model/**') }}
      - run: pip install .

      - name: Build the downloads
        run: |
          options=()
          if [ -f course.toml ]; then options+=(--course course.toml); fi
          for model in $MODELS; do options+=(--model "$model"); done
          echo "COURSE_OPTIONS=${options[*]}" >> "$GITHUB_ENV"
          for format in offline scorm; do
            tpath build "${options[@]}" --format "$format" --out "build/transformer-path-$format"
            tpath build "${options[@]}" --format "$format" --lite \
              --out "build/transformer-path-$format-lite"
          done

      - name: Put the full downloads in a release
        id: release
        continue-on-error: true # the site then links to the lite ones only
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view downloads > /dev/null ||
            gh release create downloads --target "$GITHUB_SHA" --title Downloads \
              --notes "The offline edition and the SCORM package, with the live model."
          gh release upload downloads --clobber build/transformer-path-{offline,scorm}.zip

      - name: Build the site
        env:
          RELEASED: ${{ steps.release.outcome == 'success' }}
        run: |
          read -ra options <<< "$COURSE_OPTIONS"
          if [ -n "$MODEL_URL" ]; then options+=(--model-url "$MODEL_URL"); fi
          release="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/downloads"
          mkdir -p dist/downloads
          for format in offline scorm; do
            cp "build/transformer-path-$format-lite.zip" dist/downloads/
            options+=(--download "$format-lite=downloads/transformer-path-$format-lite.zip")
            if [ "$RELEASED" = true ]; then
              options+=(--download "$format=$release/transformer-path-$format.zip")
            fi
          done
          tpath build "${options[@]}" --out dist

      - name: Keep the weights that belong at MODEL_URL
        if: env.MODEL_URL != ''
        uses: actions/upload-artifact@v4
        with:
          name: weights
          path: dist-weights

      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v5
