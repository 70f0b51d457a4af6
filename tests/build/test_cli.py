"""The `tpath` command, as a lecturer runs it."""

import gzip
import json
import os
import re
import socket
import subprocess
import sys
import urllib.request
import zipfile

import pytest

from tpath_browser.build import cli
from tpath_browser.build.assemble import Plan, build
from tpath_browser.build.files import read
from tpath_browser.build.formats.arrange import Format
from tpath_browser.build.formats.writing import write_zip
from tpath_browser.build.paths import ROOT

MB = 1_000_000


@pytest.fixture
def tpath(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tpath", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code, "".join(capsys.readouterr())

    return run


def edition(page):
    settings = re.search(r'id="tpath-build">(.*?)</script>', page.read_text("utf-8"))[1]
    return json.loads(json.loads(settings)["edition"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--course", "absent.toml"], "Cannot read the course file absent.toml"),
        (["--model-url", "cdn.example/x"], "--model-url must be"),
        (["--model-url", "https://cdn.example/x?key=1"], "--model-url must be"),
        (["--model-url", "https://cdn.example", "--lite"], "neither --lite"),
        (["--download", "pdf=a.pdf"], "--download must be one of"),
        (["--download", "scorm=javascript:alert(1)"], "--download must be one of"),
        (["--out", "mine.zip"], "is a file"),
        (["--out", "mine", "--format", "scorm"], "mine.zip is in the way"),
    ],
)
def test_a_mistake_gets_one_sentence_and_writes_nothing(tpath, tmp_path, arguments, message):
    (tmp_path / "mine.zip").write_text("mine")
    status, said = tpath("build", *arguments)
    assert (status, said.count("\n")) == (1, 1)
    assert message in said
    assert [path.name for path in tmp_path.iterdir()] == ["mine.zip"]


@pytest.mark.slow
def test_a_busy_port_is_named(tpath, tiny_folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, said = tpath("serve", "--port", port, "--model", tiny_folder)
    assert status == 1
    assert f"Cannot serve on port {port}" in said


@pytest.mark.slow
def test_the_options_reach_the_page(tpath, tmp_path, tiny_folder):
    (tmp_path / "course.toml").write_text('language = "en"\nprompts = ["واحد"]', "utf-8")
    status, _ = tpath(
        *("build", "--out", "v1.2", "--format", "scorm", "--course", "course.toml"),
        *("--model", tiny_folder, "--model", "distilbert/distilgpt2"),
        *("--model-url", "https://cdn.example/nlp", "--download", "offline=get/it.zip"),
    )
    assert status == 0
    found = edition(tmp_path / "v1.2/index.html")
    assert found["language"] == "en"
    assert found["model_url"] == "https://cdn.example/nlp/"
    assert found["downloads"] == {"offline": "get/it.zip"}
    assert [card["key"] for card in found["models"]] == ["tiny", "distilgpt2", "arabic"]
    assert [bool(card["shards"]) for card in found["models"]] == [False, True, False]
    for card in found["models"]:
        assert card["examples"] == ["واحد"]
        for shard in card["shards"]:
            assert (tmp_path / "v1.2-weights" / shard["path"]).stat().st_size == shard["size"]
    with zipfile.ZipFile(tmp_path / "v1.2.zip") as archive:
        assert {"imsmanifest.xml", "index.html", "licences.txt"} <= set(archive.namelist())


@pytest.mark.slow
def test_an_installed_wheel_builds_the_same_bytes_and_serves_them(tpath, tmp_path, tiny_folder):
    options = ["--model", str(tiny_folder)]
    assert tpath("build", "--out", "from-checkout", *options)[0] == 0

    install = ["-m", "pip", "install", "-q", "--no-deps", "--target", "installed", ROOT]
    subprocess.run([sys.executable, *install], check=True)
    command = [sys.executable, "-m", "tpath_browser.build"]
    env = os.environ | {"PYTHONPATH": str(tmp_path / "installed"), "PYTHONHASHSEED": "7"}
    subprocess.run([*command, "build", "--out", "from-wheel", *options], env=env, check=True)
    ledgers = [tmp_path / out / ".tpath-files.json" for out in ("from-checkout", "from-wheel")]
    assert ledgers[0].read_text() == ledgers[1].read_text()

    serve = [*command, "serve", "--port", "0", *options]
    with subprocess.Popen(serve, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address) as response:
                assert response.headers["Access-Control-Allow-Origin"] == "*"
                assert response.read() == (tmp_path / "from-wheel/index.html").read_bytes()
        finally:
            server.terminate()


@pytest.mark.slow
def test_the_site_suits_github_pages_and_starts_small():
    site = {path: read(content) for path, content in build(Plan()).site.items()}
    unhashed = {path for path in site if not re.search(r"-[0-9a-f]{12}", path)}
    assert unhashed == {"index.html", "licences.txt", ".nojekyll"}
    assert max(map(len, site.values())) < 95 * MB
    for name in ("Apache License", "Mozilla Public", "PYTHON SOFTWARE", "SIL OPEN FONT", "NumPy"):
        assert name in site["licences.txt"].decode()

    def sent(pattern):
        return sum(len(gzip.compress(site[path], 6)) for path in site if re.match(pattern, path))

    assert sent(r"index.html|fonts/(ibm-plex-sans|path-symbols)") < 0.3 * MB
    assert sent(r"runtime/(?!full|kernel|lettering)|fonts/") < 6.9 * MB


@pytest.mark.slow
def test_the_lite_offline_page_has_the_arabic_model_and_fits_its_limit(prepared):
    page = build(Plan(Format.OFFLINE, lite=True)).site["index.html"]
    size, has_arabic = len(page), prepared("arabic").card.weights.encode() in page
    assert has_arabic
    assert size <= 66 * MB


@pytest.mark.slow
def test_the_lite_scorm_zip_has_the_arabic_model_and_fits_its_limit(tmp_path):
    site = build(Plan(Format.SCORM, lite=True)).site
    (tmp_path / "index.html").write_bytes(read(site["index.html"]))
    large, arabic = edition(tmp_path / "index.html")["models"]
    assert (large["shards"], arabic["weights"] in site) == ([], True)
    write_zip(tmp_path / "scorm.zip", site)
    assert (tmp_path / "scorm.zip").stat().st_size < 50 * MB
