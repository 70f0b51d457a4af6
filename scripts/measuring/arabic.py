"""The small Arabic model, which runs in the page: hosted, and in the one-file offline edition."""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Playwright

from measuring.features import build_in
from measuring.tab import Tab, Times, median, new_tab
from measuring.targets import GENERATE, Repeats, Row
from tpath_browser.app.link import fragment
from tpath_browser.build.models.prepare import ARABIC_MODEL, prepare_model
from tpath_browser.model.tokenizer import Tokenizer
from tpath_browser.sources.wire.packing import decompress

STARTS, SHORT, LONG = 3, 10, 128
SENTENCES = (  # no two start alike, so that no run can reuse another's first tokens
    "جلس الشيخ تحت الشجرة يقرأ في كتاب قديم حتى غابت الشمس",
    "سافر التاجر إلى بلاد بعيدة ثم عاد إلى أهله بعد سنة",
    "لما وصل القطار إلى المحطة نزل الناس منه وساروا إلى بيوتهم",
    "كتبت المعلمة الدرس على اللوح ثم طلبت من التلاميذ أن يقرؤوه",
    "إن العلم نور يهدي صاحبه إلى الخير في كل زمان ومكان",
    "نزل المطر على الأرض في آخر الليل ففرح به أهل القرية",
    "وقف الطبيب عند باب الغرفة وسأل المريض عن حاله في ذلك اليوم",
)


def small_model(playwright: Playwright, site: str, repeats: Repeats) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        build_in(Path(folder, "out"), "--format", "offline", "--lite")
        file = Path(folder, "out", "index.html")
        editions = (("hosted", site, 0), ("one file", file.as_uri(), file.stat().st_size))
        for edition, address, size in editions:
            for name, figure in (
                *_starting(playwright, address, size, repeats),
                *_running(playwright, address, repeats),
            ):
                yield f"Arabic, {edition}: {name}", figure


def _starting(playwright: Playwright, address: str, size: int, repeats: Repeats) -> Iterator[Row]:
    """`size` is that of a page on disk, for which the browser counts no bytes."""
    bare, linked = [], []
    for n in repeats(STARTS):
        with new_tab(playwright) as tab:
            bare.append(tab.open(f"{address}#lang=ar"))
        with new_tab(playwright) as tab:
            link = fragment(lang="ar", model="arabic", text=_cut(SENTENCES[n], SHORT))
            times = tab.open(f"{address}#{link}")
            _check_guesses(tab, SHORT)
            linked.append(
                {"wait": times["ready"] - times["answering"], "bytes": tab.bytes_so_far()}
            )
    start, own = median(bare), median(linked)
    yield "interactive", f"{(size or start['bytes']) / 1e6:.2f} MB; {start['ready']:.0f} ms"
    figure = f"{own['wait']:.0f} ms; {(size or own['bytes']) / 1e6:.2f} MB in all"
    yield "a link's own text, from interactive to guesses", figure


def _running(playwright: Playwright, address: str, repeats: Repeats) -> Iterator[Row]:
    with new_tab(playwright) as tab:
        tab.open(f"{address}#lang=ar")
        tab.page.wait_for_selector("html[data-model=ready]", state="attached")
        new, added = [], []
        for n in repeats(len(SENTENCES)):
            new.append(_run(tab, SENTENCES[n], SHORT))
            added.append(tab.time("click", GENERATE))  # once each, since a text can end
            _check_guesses(tab, SHORT + 1)
        yield f"a new {SHORT}-token sentence", f"{median(new)['paint']:.0f} ms"
        yield "Add next token", f"{median(added)['paint']:.0f} ms"

        words = " ".join(SENTENCES * 2).split()
        texts = (" ".join(random.Random(n).sample(words, len(words))) for n in repeats(3))
        long = [_run(tab, text, LONG) for text in texts]
        stall = max(times["stall"] for times in long)
        times = f"{median(long)['paint']:.0f} ms; longest stall {stall:.0f} ms"
        yield f"a new {LONG}-token text", times
        yield "peak memory", f"{tab.peak_megabytes():.0f} MB"


def _run(tab: Tab, text: str, tokens: int) -> Times:
    times = tab.time("run", _cut(text, tokens))
    _check_guesses(tab, tokens)
    return times


def _check_guesses(tab: Tab, tokens: int) -> None:
    """A text that the page refused would be timed as very quick."""
    ids = tab.page.get_attribute("#path", "data-token-ids") or ""
    if len(ids.split(",")) != tokens or not tab.page.locator("#path [data-candidate-id]").count():
        raise RuntimeError(f"The page shows no guesses for a text of {tokens} tokens.")


def _cut(text: str, tokens: int) -> str:
    """Its longest beginning of exactly so many tokens."""
    beginnings = (text[:end].rstrip() for end in range(len(text), 0, -1))
    return next(each for each in beginnings if len(_tokenizer().encode(each)) == tokens)


@cache
def _tokenizer() -> Tokenizer:
    model = prepare_model(ARABIC_MODEL, None, live=True)
    return Tokenizer(decompress(model.files[model.card.tokenizer].read_bytes()))
