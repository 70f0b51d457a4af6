"""The whole page against axe-core's rules, and on the narrowest phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ARABIC, follow, press
from tpath_browser.features.registry import SCREEN_OF
from tpath_browser.model.activations import STAGES

# Each view, with the part of the page that differs from the views before it.
VIEWS = {
    "": "html",
    "source=course": ".first-screen",
    **{f"open={stage}": f"[data-stage={stage}]" for stage in STAGES},
    "tour=7&token=2": ".dock",
    "journey=5": ".dock",
    "value=weight.5.4.3.5": "#explanation",
    f"text={ARABIC}&word=2&block=99&added=262": ".bar, .needs, .guesses-card",
    **{f"section={name}": "main" for name in dict.fromkeys(SCREEN_OF.values()) if name != "path"},
}
# The themes differ only in colour, so the dark one needs only the rules about colour.
RULES = {
    "light": {"rules": {"target-size": {"enabled": True}}},
    "dark": {"runOnly": ["color-contrast", "link-in-text-block"]},
}
# axe reads the whole document before each run, so the hidden screens step out meanwhile.
VIOLATIONS = """async ([part, rules]) => {
  const hidden = [...document.querySelectorAll(".part, .first-screen")]
    .filter((screen) => !screen.checkVisibility()).map((screen) => [screen, new Comment()]);
  for (const [screen, mark] of hidden) screen.replaceWith(mark);
  const { violations } = await axe.run(part, { ...rules, resultTypes: ["violations"] });
  for (const [screen, mark] of hidden) mark.replaceWith(screen);
  return violations.flatMap(({ id, nodes }) => nodes.slice(0, 4).map(
    (node) => `${id}: ${node.target} ${node.failureSummary}`));
}"""
NARROW_FAULTS = """() => {
  const faults = new Set(), root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.add(`${root.scrollWidth} px wide`);
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: owner } = texts.currentNode;
    if (!data.trim() || !owner.checkVisibility()) continue;
    const matrix = owner.getScreenCTM?.(), zoom = matrix ? Math.hypot(matrix.c, matrix.d) : 1;
    const size = parseFloat(getComputedStyle(owner).fontSize) * zoom;
    const panel = owner.closest("[data-panel]")?.dataset.panel;
    if (size < 10.95) faults.add(`${size.toFixed(1)} px: ${owner.localName} in ${panel}`);
  }
  return [...faults];
}"""
CUT_OFF = """() => [...document.querySelectorAll("[data-token], #path .scrolls, #path td")]
  .filter((part) => part.checkVisibility() && part.scrollWidth > part.clientWidth + 1)
  .map((part) => part.textContent)"""


def each_view(page, lang):
    """Shows the views in turn, with every panel drawn."""
    for link, part in VIEWS.items():
        follow(page, f"lang={lang}&{link}")
        if link == "section=check":
            page.click(".choice:visible:not([data-choice=right])")  # so that feedback shows too
        page.evaluate(
            "document.querySelectorAll('.source-notes').forEach(fold => fold.open = true)"
        )
        yield link, part
    page.click(".source-name")
    yield "the menu of sources", "#sources"
    page.keyboard.press("Escape")
    press(page, "share")
    yield "the Share dialog", "#dialog"


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_axe_finds_no_violation_in_either_theme(visit, npm_file, lang):
    page, found = visit(f"lang={lang}", reduced_motion="reduce"), []
    page.add_script_tag(path=npm_file("axe-core", "axe.min.js"))
    for view, part in each_view(page, lang):
        for theme, rules in RULES.items():
            page.emulate_media(color_scheme=theme)
            found += [
                f"{view} ({theme}) {fault}" for fault in page.evaluate(VIOLATIONS, [part, rules])
            ]
    assert not found, "\n".join(found)


def test_forced_colours_keep_the_bars_and_what_is_selected(visit):
    page = visit("lang=en", forced_colors="active")
    canvas = page.evaluate("getComputedStyle(document.body).backgroundColor")
    pip, chosen = (f".block-steps [aria-pressed={state}]" for state in ("false", "true"))
    paints = [
        page.eval_on_selector(mark, "e => getComputedStyle(e, '::before').backgroundColor")
        for mark in (".candidates .chance", pip, chosen)
    ]
    assert canvas not in paints and paints[1] != paints[2]
    expect(page.locator(".head-steps [aria-pressed=true]")).to_have_css("outline-style", "solid")


@pytest.mark.parametrize(
    ("link", "width"),
    [
        ("lang=ar&text=تستخدم المستشفيات والخوارزميات", 1280),
        ("lang=ar&text=the organization of it", 1280),
        ("lang=ar&source=model&text=تستخدم المستشفيات والخوارزميات&open=tokens", 1280),
        ("lang=en&open=output", 320),
        ("lang=ar&source=course&open=output", 320),
    ],
)
def test_no_word_or_number_of_the_path_is_cut_off(shared, link, width):
    assert shared(link, width=width, height=720).evaluate(CUT_OFF) == []


def test_a_weights_figure_stands_clear_of_its_ribbon(shared):
    page = shared("lang=en&token=1")
    figure, ribbon = (
        page.locator(f"#path {part}").bounding_box() for part in (".weights bdi", "[data-to='1']")
    )
    assert figure["y"] + figure["height"] <= ribbon["y"] + 2


@pytest.mark.parametrize("lang", ["ar", "en"])
def test_360_pixels_need_no_sideways_scrolling_and_no_tiny_text(visit, lang):
    page = visit(f"lang={lang}", width=360, height=740, touch=True, reduced_motion="reduce")
    expect(page.locator("html")).to_have_css("-webkit-text-size-adjust", "100%")
    found = {
        fault: view for view, _ in each_view(page, lang) for fault in page.evaluate(NARROW_FAULTS)
    }
    assert not found, "\n".join(f"{view}: {fault}" for fault, view in found.items())
