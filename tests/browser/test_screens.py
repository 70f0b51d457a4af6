"""The reader's place, as a person moves through the page: by wheel, by touch, and in a frame."""

import pytest

from tests.browser.driving import follow, link_of, press, run
from tests.browser.helpers import serving, settle
from tpath_browser.features.registry import SCREEN_OF

LANGUAGES = pytest.mark.parametrize("lang", ["ar", "en"])
HOST = """<!doctype html><link rel="icon" href="data:,"><div style="height:200px"></div>
<iframe src="index.html#{link}" style="width:100%;height:300px;border:0"></iframe>
<div style="height:2000px"></div>
<script>addEventListener("message", ({{data}}) => {{
  if (data.subject === "lti.frameResize")
    document.querySelector("iframe").style.height = data.height + "px";
}})</script>"""


def rest(page):
    """Waits until scrolling has stopped and the page has written its place down."""
    page.wait_for_function(
        "y => new Promise(done => { y = scrollY; setTimeout(() => done(y === scrollY), 350) })"
    )
    settle(page.frames[-1])
    return page.evaluate("scrollY")


def wheel(page, down):
    page.mouse.move(700, 400)
    page.mouse.wheel(0, down)
    return rest(page)


def swipe(page, x, y, down):
    session = page.context.new_cdp_session(page)
    for step in range(9):
        kind = "touchStart" if step == 0 else "touchMove"
        points = [{"x": x, "y": y - down * step / 8}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(30)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return rest(page)


def in_sight(page, locator, below=0):
    box = locator.bounding_box()
    return box["y"] >= below - 1 and box["y"] + box["height"] <= page.viewport_size["height"] + 1


def tab(page, screen):
    page.click(f".masthead nav [data-set='section={screen}']")
    settle(page)


@pytest.fixture(scope="module")
def phone(browser, site):
    options = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
    context = browser.new_context(viewport={"width": 390, "height": 720}, **options)
    page = context.new_page()
    page.goto(site + "#lang=ar")
    settle(page)
    yield page
    context.close()


@LANGUAGES
@pytest.mark.parametrize("size", [(1280, 720), (1366, 650), (390, 720)])
def test_the_guesses_and_their_provenance_are_in_sight(shared, lang, size):
    page = shared(f"lang={lang}", width=size[0], height=size[1])
    parts = [".lead", ".candidates", ".guesses-card [data-provenance]", "#temperature"]
    if size[0] > 900:
        parts += ["#path .sentence", ".head-steps"]
        lane, picker = (
            page.locator(s).last.bounding_box() for s in ("[data-token]", ".head-steps")
        )
        assert picker["y"] >= lane["y"] + lane["height"]
    assert [part for part in parts if not in_sight(page, page.locator(part))] == []


def test_the_guesses_are_in_sight_from_both_ends_of_a_long_text(shared):
    page = shared("lang=ar", width=1280, height=720)
    run(page, "ذهب الولد إلى البيت ثم عاد إلى " * 3)
    assert in_sight(page, page.locator(".candidates"))
    page.locator("[data-token]").last.scroll_into_view_if_needed()
    assert rest(page) > 0
    assert in_sight(
        page, page.locator(".candidates"), page.locator(".bar").bounding_box()["height"]
    )


@LANGUAGES
def test_each_screen_is_shown_alone_and_is_under_eight_windows(shared, lang):
    page = shared(f"lang={lang}")
    for screen in dict.fromkeys(SCREEN_OF.values()):
        follow(page, f"lang={lang}&section={screen}")
        shown = page.eval_on_selector_all(
            "[data-section]:visible", "all => all.map(e => e.dataset.section)"
        )
        assert {SCREEN_OF[name] for name in shown} - {"inside"} == {screen} - {"inside"}
        assert page.locator(".card:visible:empty, .working:visible").count() == 0, screen
        assert page.evaluate("document.documentElement.scrollHeight") <= 8 * 900, screen


@LANGUAGES
def test_on_a_laptop_attentions_three_steps_stand_side_by_side(shared, lang):
    page = shared(f"lang={lang}&open=attention", width=1280, height=720)
    assert len({each.bounding_box()["y"] for each in page.locator("#path .matrix").all()}) == 1


def test_only_the_screen_is_drawn(shared):
    page = shared("lang=en&section=attention&block=2")
    panel = page.locator("[data-panel='lesson.stage_cards.attention']")
    tab(page, "path")
    press(page, "next-block")
    rest(page)
    assert "Block 2, head 1" in panel.text_content()
    follow(page, "lang=en&section=attention&block=3")
    assert "Block 3, head 1" in panel.inner_text()


def test_share_names_what_is_on_the_screen(shared):
    def shared_link():
        press(page, "share")
        link = page.input_value("[data-share-link]")
        page.keyboard.press("Escape")
        return link

    page = shared("lang=en")
    tab(page, "check")
    tab(page, "path")
    press(page, "next-block")
    assert shared_link().endswith("#lang=en&source=model&block=2&section=path")
    follow(page, "lang=en&section=stages")
    far = page.evaluate("document.querySelector('[data-section=axes]').getBoundingClientRect().top")
    wheel(page, far)
    assert shared_link().endswith("section=axes")


def test_back_forward_and_reload_return_to_the_place(visit):
    page = visit("lang=en", reduced_motion="reduce")
    tab(page, "tokenizer")
    page.click(".contents [data-set='section=attention']")
    left_at = wheel(page, 1500)
    assert left_at == pytest.approx(1500, abs=50)
    tab(page, "path")
    assert rest(page) == 0
    press(page, "next-block")
    rest(page)
    page.go_back()
    assert (rest(page), link_of(page)["section"]) == (0, "path")
    page.go_back()
    assert rest(page) == pytest.approx(left_at, abs=2)
    page.reload()
    settle(page)
    assert rest(page) == pytest.approx(left_at, abs=2)

    link = page.locator("[data-section=attention] p a[data-set*='source=course']:visible").first
    link.scroll_into_view_if_needed()
    reading = rest(page)
    link.click()
    rest(page)
    matrices = page.locator("[data-section=attention] .three-steps")
    assert in_sight(page, matrices, page.locator(".bar").bounding_box()["height"])
    page.go_back()
    assert rest(page) == pytest.approx(reading, abs=2)
    page.go_forward()
    rest(page)
    assert link_of(page)["source"] == "course"


def test_typing_in_the_bar_leaves_the_chapter_where_it_is(shared):
    page = shared("lang=ar&section=attention")
    reading = wheel(page, 900)
    page.click("#prompt")
    page.keyboard.type(" ب")
    page.keyboard.press("Tab")
    assert rest(page) == reading


def test_undo_stays_under_the_pointer(shared):
    page = shared("lang=ar&seed=1")
    for _ in range(3):
        press(page, "generate")
    undo = page.locator(".bar [data-action=undo]")
    before = undo.bounding_box()
    press(page, "undo")
    assert (undo.bounding_box(), link_of(page)["added"].count(",")) == (before, 1)


def test_a_term_opens_its_entry_beside_it(shared):
    page = shared("lang=en&section=attention")
    term = page.locator(".term:visible").nth(3)
    term.click()
    card = page.locator(".term-card:popover-open")
    assert in_sight(page, card)
    assert abs(card.bounding_box()["y"] - term.bounding_box()["y"]) < 200
    page.keyboard.press("Escape")
    assert card.count() == 0


def test_on_a_phone_the_next_stage_opens_where_it_was_tapped(phone):
    follow(phone, "lang=ar&open=embedding")
    heading = phone.locator("[data-expands=mlp]")
    heading.evaluate("e => e.scrollIntoView({block: 'center'})")
    rest(phone)
    before = heading.bounding_box()["y"]
    heading.tap()
    rest(phone)
    assert heading.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_a_swipe_from_a_token_leaves_nothing_traced(phone):
    follow(phone, "lang=ar&token=4")
    token = phone.locator("[data-token='2']")
    token.evaluate("e => e.scrollIntoView({block: 'center'})")
    before, box = rest(phone), token.bounding_box()
    assert swipe(phone, box["x"] + 10, box["y"] + 10, 160) > before + 50
    assert phone.get_attribute("[data-token][data-traced]", "data-token") == "4"


def test_on_a_phone_the_tour_shows_the_control_that_it_asks_for(phone):
    for step, control in {
        16: "#temperature",
        17: "#path .filter",
        19: ".bar [data-action=generate]",
    }.items():
        follow(phone, f"lang=ar&tour={step}")
        rest(phone)
        box = phone.locator(control).bounding_box()
        assert 0 <= box["y"] <= phone.locator(".dock").bounding_box()["y"] - box["height"], step


def test_a_double_tap_on_next_answers_nothing(phone):
    follow(phone, "lang=ar&section=check&question=9")
    onward = phone.locator(".checks:visible .onward")
    onward.scroll_into_view_if_needed()
    rest(phone)
    box = onward.bounding_box()
    for _ in range(2):
        phone.touchscreen.tap(box["x"] + 20, box["y"] + 10)
    settle(phone)
    assert phone.locator(".checks:visible .choice[data-verdict]").count() == 0


def test_a_host_that_obeys_the_frame_gets_one_screen_with_everything_in_sight(site_files, new_page):
    files = site_files | {"host.html": HOST.format(link="lang=ar&section=attention").encode()}
    with serving(files) as site:
        size = {"width": 1280, "height": 720}
        page = new_page(
            site, viewport=size, screen={"width": 1280, "height": 800}, reduced_motion="reduce"
        )
        page.goto(site + "host.html")
        frame = page.frames[1]
        settle(frame)
        rest(page)
        assert 480 <= page.locator("iframe").bounding_box()["height"] <= 720

        def opened(control, shown):
            page.evaluate("scrollTo(0, 0)")
            frame.locator(control).first.click()
            settle(frame)
            rest(page)
            return in_sight(page, frame.locator(shown))

        assert opened(".masthead [data-action=share]", "#dialog")
        page.keyboard.press("Escape")
        assert opened(".value:visible", "#explanation")
        page.keyboard.press("Escape")
        assert opened(".start-tour", ".dock")


@LANGUAGES
def test_without_javascript_the_chapters_follow_one_another(site, new_page, lang):
    page = new_page(site, java_script_enabled=False)
    page.goto(site)
    chapters = page.locator(f"noscript[lang={lang}] .chapter:visible")
    assert chapters.count() == 7
    assert all(len(text) > 1000 for text in chapters.all_inner_texts())


def test_a_lessons_link_shows_its_result_and_leaves_the_way_back_to_ones_text(phone):
    follow(phone, "lang=ar&section=attention")
    run(phone, "نص شغّلته")
    phone.fill("#prompt", "نص لم أشغّله")
    phone.locator("[data-section=attention] p a[data-set*='block=']:visible").first.tap()
    rest(phone)
    assert in_sight(phone, phone.locator("[data-section=attention] .matrix").last)
    phone.get_by_role("button", name="عُد إلى نصّك").tap()
    assert phone.input_value("#prompt") == "نص لم أشغّله"


def test_on_a_phone_a_switchs_result_is_in_sight_and_its_bars_are_filled(phone):
    follow(phone, "lang=ar&section=switches")
    phone.locator("[data-switch='h5.3']").tap()
    rest(phone)
    assert in_sight(phone, phone.locator(".finding[data-before]"))
    fills = phone.eval_on_selector_all(
        ".outcome .level-bar", "all => all.map(e => getComputedStyle(e, '::after').backgroundColor)"
    )
    assert fills and "rgba(0, 0, 0, 0)" not in fills
