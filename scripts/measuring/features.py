"""The costs of every other feature, at a small and a large size."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Playwright

from measuring.prompts import ARABIC, english
from measuring.tab import median, new_tab
from measuring.targets import Repeats, Row
from tpath_browser.app.link import fragment

REPEATS = 3


def lesson(playwright: Playwright, site: str, repeats: Repeats) -> Iterator[Row]:
    texts: dict[str, Callable[[], str]] = {
        "a sentence": lambda: english(12),
        "10,000 English characters": lambda: english(3000)[:10_000],
        "10,000 Arabic characters": lambda: (english(1) + " ".join(ARABIC * 200))[:10_000],
        "one word of 10,000 letters": lambda: english(4000).replace(" ", "")[3:10_003],
    }
    with new_tab(playwright) as tab:
        tab.open(f"{site}#lang=en&section=tokenizer")
        for key, job in (("split", "Tokenizer"), ("corpus", "BPE training")):
            field = f"[data-section=tokenizer] [data-key={key}]"
            tab.rest()
            tab.page.locator(field).scroll_into_view_if_needed()
            for name, make in texts.items():
                times = median(tab.time("fill", field, make()) for _ in repeats(REPEATS))
                yield f"{job}, {name}", f"{times['paint']:.0f} ms"
        tab.time("follow", "lang=en&section=path")
        times = median(tab.time("click", "[data-action=language]") for _ in repeats(4))
        yield "Language switch", f"{times['paint']:.0f} ms"


def inside(playwright: Playwright, site: str, _repeats: Repeats) -> Iterator[Row]:
    with new_tab(playwright) as tab:
        tab.open(f"{site}#lang=en")
        tab.time("load")
        for tokens in (6, 64, 256):
            view = fragment(lang="en", text=english(tokens))
            tab.time("follow", view)
            changes = {
                "atlas": "section=atlas",
                "lens": "section=lens&token=5",
                "votes": "section=votes&token=4",
                "a number": "section=path&value=mlp_pre.2.1.3",
                "switching off the last MLP": "section=switches&off=m12",
                "a head of block 6": "section=switches&off=h6.6",
            }
            times = {
                name: tab.time("follow", f"{view}&{c}")["paint"] for name, c in changes.items()
            }
            yield f"Inside, {tokens} tokens", "; ".join(f"{n} {t:.0f} ms" for n, t in times.items())
            tab.time("follow", f"{view}&section=path")
            saved = tab.time("click", "#path [data-call='figure.export.show']")
            yield (
                f"Save the path as a figure, {tokens} tokens",
                f"{saved['paint']:.0f} ms; stall {saved['stall']:.0f} ms",
            )
            tab.page.keyboard.press("Escape")


def slow_link(playwright: Playwright, site: str, repeats: Repeats) -> Iterator[Row]:
    with new_tab(playwright) as tab:
        tab.throttle(megabits=10, slowdown=4)
        start = tab.open(f"{site}#lang=en")
        step = median(tab.time("click", "[data-action=next-head]") for _ in repeats(REPEATS))
        times = f"first view {start['first']:.0f} ms, interactive {start['ready']:.0f} ms"
        yield "10 Mbit/s, CPU four times slower", f"{times}, next head {step['paint']:.0f} ms"


def offline(playwright: Playwright, _site: str, _repeats: Repeats) -> Iterator[Row]:
    for name, options in (("folder", ()), ("one file", ("--lite",))):
        with TemporaryDirectory() as folder, new_tab(playwright) as tab:
            build_in(Path(folder, "out"), "--format", "offline", *options)
            start = tab.open(Path(folder, "out", "index.html").as_uri() + "#lang=en")
            figure = f"first view {start['first']:.0f} ms, interactive {start['ready']:.0f} ms"
            if not options:
                figure += f", model {tab.time('load')['paint']:.0f} ms"
                for tokens in (7, 100):
                    figure += (
                        f", {tokens} tokens {tab.time('run', english(tokens))['paint']:.0f} ms"
                    )
            yield f"Offline, {name}", f"{figure}; peak {tab.peak_megabytes():.0f} MB"


def building(_playwright: Playwright, _site: str, _repeats: Repeats) -> Iterator[Row]:
    """The checkpoint stays in Hugging Face's cache, so its download is not counted."""
    with TemporaryDirectory() as folder:
        cache = {"TPATH_CACHE": str(Path(folder, "cache"))}
        cold, warm = (build_in(Path(folder, "out"), **cache) for _ in range(2))
        yield "`tpath build`", f"{cold:.0f} s cold, {warm:.1f} s warm"


def build_in(out: Path, *options: str, **environment: str) -> float:
    command = [sys.executable, "-m", "tpath_browser.build", "build", "--out", str(out), *options]
    started = time.monotonic()
    subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    return time.monotonic() - started
