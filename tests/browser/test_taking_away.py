"""Saved figures, shared links, embedded parts and print."""

import base64
import io
import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from tests.browser.driving import FOLLOW, follow
from tests.browser.helpers import run_python, serving, settle
from tpath_browser.features.lab import LAB_SCREENS
from tpath_browser.features.lesson import CHAPTERS
from tpath_browser.features.registry import SCREEN_OF

PLAIN_SHAPES = """
    svg title defs g use path rect circle ellipse line polyline polygon image
    clipPath linearGradient stop
"""
UNLIKE = 0.0005
SHOW_AS_A_FIGURE = """(button) => {
  const card = button.closest("#path") ?? button.parentNode.previousElementSibling;
  const frame = document.createElement("div");
  frame.className = "figure-copy";
  frame.style.zIndex = 99;
  frame.appendChild(card.cloneNode(true)).style.width = `${card.offsetWidth}px`;
  card.after(frame);
  return card.dataset.panel ?? card.textContent.slice(0, 30);
}"""
AS_PNG = """async (picture) => {
  await picture.decode();
  const size = { width: picture.naturalWidth, height: picture.naturalHeight };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d").drawImage(picture, 0, 0);
  return canvas.toDataURL();
}"""
CHAPTER_SCREENS = [chapter.sections[0] for chapter in CHAPTERS]
# What a handout lacks at the moment that the browser is asked to print it.
WATCH_PRINTING = """() => {
  self.printed = null;
  self.print = () => {
    dispatchEvent(new Event("beforeprint"));
    const cards = [...document.querySelectorAll("#path, .chapter .lesson .card")];
    const unfinished = (card) =>
      !card.textContent || card.ariaBusy || card.querySelector(".working, [aria-busy]");
    printed = { lacking: cards.filter(unfinished).map((card) => card.dataset.panel ?? card.id) };
  };
}"""


def save(page, button, kind):
    button.click()
    with page.expect_download() as download:
        page.click(f"[data-kind={kind}]")
    page.keyboard.press("Escape")
    return download.value.path().read_bytes()


def ink(picture, size):
    grey = picture.convert("L").resize(size, Image.Resampling.BOX)
    return 255 - np.asarray(grey.filter(ImageFilter.GaussianBlur(3)), float).ravel()


def difference_from_the_browser(page, button):
    """A panel's name, and the share of its figure that the browser itself draws otherwise."""
    button.dispatch_event("click")
    address = page.locator(".figure-preview").evaluate(AS_PNG)
    page.keyboard.press("Escape")
    drawn = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    name = button.evaluate(SHOW_AS_A_FIGURE)
    shown = Image.open(io.BytesIO(page.locator(".figure-copy").screenshot()))
    page.evaluate("document.querySelector('.figure-copy').remove()")
    size = shown.width, shown.height - 16  # without the margin, where the credit goes
    drawn = drawn.crop((0, 0, drawn.width, size[1] * drawn.width / shown.width))
    return name, float(
        (np.abs(ink(drawn, size) - ink(shown.crop((0, 0, *size)), size)) > 40).mean()
    )


def words_in_the_figure(page, selector):
    code = f"""
        from tpath_browser.browser.figure.stand_in import stand_in
        async def rest(): pass
        async with stand_in(js.document.querySelector({selector!r}), "", rest) as copy:
            result = " ".join(copy.innerText.split())
    """
    return run_python(page, code)


def test_a_figure_holds_what_is_needed_to_read_it(shared):
    page = shared("lang=en&t=1.5&p=0.85")
    words = words_in_the_figure(page, "#path")
    assert "Temperature 1.5" in words
    assert "top-p 0.85" in words
    assert "Start chapter 1" not in words

    follow(page, "lang=en&section=sampling")
    words = words_in_the_figure(page, "[data-panel='lesson.generation.generation']")
    assert re.search(r"1\. Compute.*2\. Draw.*3\. Append", words)


def test_a_saved_figure_is_plain_shapes_and_looks_like_the_page(shared):
    page = shared("lang=ar&source=course&token=5&head=8&t=1.5")
    button = page.locator("#path .save")
    svg = ElementTree.fromstring(save(page, button, "svg"))
    assert {part.tag.partition("}")[2] for part in svg.iter()} <= set(PLAIN_SHAPES.split())
    links = [value for part in svg.iter() for key, value in part.items() if key.endswith("href")]
    assert all(link.startswith(("#", "data:image/png")) for link in links)
    assert any(link.startswith("#arabic-600") for link in links)

    assert Image.open(io.BytesIO(save(page, button, "png"))).width == 3 * int(svg.get("width"))
    assert difference_from_the_browser(page, button)[1] < UNLIKE


def test_every_card_is_saved_as_the_browser_shows_it(shared):
    link = "lang=en&block=3&split=%3C/svg%3E%26%22%20%F0%9F%98%80%E4%B8%AD%E2%80%AE"
    page, differences = shared(link), {}
    for screen in (*CHAPTER_SCREENS, *LAB_SCREENS[1:]):
        follow(page, f"{link}&section={screen}")
        expect(page.locator(".working:visible")).to_have_count(0)
        buttons = page.locator(".card-tools .save:visible").all()
        differences.update(difference_from_the_browser(page, button) for button in buttons)
    assert len(differences) >= 20
    assert not {name: share for name, share in differences.items() if share >= UNLIKE}


def test_share_copies_or_says_how_to(visit):
    page = visit("lang=en&block=3", permissions=["clipboard-read"])
    page.click(".masthead [data-action=share]")
    page.click("[data-field=share-link]")
    assert page.evaluate("navigator.clipboard.readText()").endswith("source=model&block=3")

    page.select_option("#share-part", "atlas")
    page.evaluate("document.execCommand = () => false; delete Navigator.prototype.clipboard")
    page.click("[data-field=share-frame]")
    expect(page.locator("#dialog")).to_contain_text("copy it yourself")
    assert "embed=atlas" in page.evaluate("getSelection().toString()")


def test_each_part_can_be_shown_alone(shared):
    page = shared("lang=en&embed=path")
    for name in SCREEN_OF:
        follow(page, f"lang=en&embed={name}")
        part = page.locator(f"[data-embed={name}] [data-section={name}]")
        expect(part).to_be_visible()
        others = part.evaluate(
            """(part) => [...document.querySelectorAll("h2, h3, nav, footer")]
              .filter((other) => other.checkVisibility() && !part.contains(other))
              .map((other) => other.textContent)"""
        )
        assert not others, name


def test_a_sandbox_that_forbids_downloads_and_printing_gets_a_way_out(tiny_files, new_page):
    host = b"""<link rel="icon" href="data:,"><iframe sandbox="allow-scripts"
        src="index.html#lang=en&block=2" width="1200" height="680"></iframe>"""
    with serving(tiny_files | {"host.html": host}) as address:
        page = new_page(address, expected=("sandbox",))
        page.goto(address + "host.html")
        frame = page.frames[1]
        settle(frame)
        frame.click("#path .save")
        frame.click("[data-kind=png]")
        own = f"{address}index.html#lang=en&source=model&block=2"
        expect(frame.locator(".own-tab a")).to_have_attribute("href", own)
        frame.click("[data-call='tools.dialog.close']")
        frame.click("[data-call='tools.printing.start']")
        expect(frame.locator(".own-tab")).to_contain_text("does not allow printing")


def handout_lacks(page):
    page.wait_for_function("printed")
    return page.evaluate("printed.lacking")


def test_the_button_prints_a_whole_light_handout_that_fits_a4(visit):
    page = visit("lang=en&section=lens", width=688, color_scheme="dark")  # 210 mm less the margins
    page.evaluate(WATCH_PRINTING)
    page.click("[data-call='tools.printing.start']")
    assert handout_lacks(page) == []
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("#path")).to_be_visible()
    expect(page.locator(".chapter:visible")).to_have_count(len(CHAPTERS))
    screen_only = ".card:empty, .start-tour, .lab, .checks, .offer, .source-notes:not([open])"
    expect(page.locator(f":is({screen_only}):visible")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 688


def test_ctrl_p_waits_for_the_numbers_of_ones_own_sentence(new_page, site):
    page, held = new_page(site), []
    page.goto(f"{site}#lang=ar&source=course")
    settle(page)
    page.evaluate(WATCH_PRINTING)
    page.route("**/*", lambda route: held.append(route))
    page.evaluate(FOLLOW, "lang=ar&model=arabic&text=كتبت المعلمة الدرس على")
    page.keyboard.press("Control+p")
    assert page.evaluate("printed") is None
    page.unroute_all()  # which lets the held requests go on
    assert handout_lacks(page) == []
    page.set_viewport_size({"width": 688, "height": 900})
    page.emulate_media(media="print")
    expect(page.locator(".chapter [data-panel='lesson.stage_cards.tokens']")).to_contain_text("كتب")
    assert page.evaluate("document.documentElement.scrollWidth") <= 688
