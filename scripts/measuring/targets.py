"""The costs that have a target: those on which Transformer Explainer was measured."""

from collections.abc import Callable, Iterator

from playwright.sync_api import Playwright

from measuring.prompts import ARABIC, english
from measuring.tab import Tab, Times, median, new_tab
from tpath_browser.app.link import fragment
from tpath_browser.model.activations import STAGES
from tpath_browser.sources.prompts import PROMPTS

Row = tuple[str, str]
Repeats = Callable[[int], range]  # the samples to take, given how many are usual
STARTS, REPEATS = 5, 7
LIST = PROMPTS["en"].repeats
GENERATE = ".toolbar [data-action=generate]"


def starting(playwright: Playwright, site: str, repeats: Repeats) -> Iterator[Row]:
    for lang in ("en", "ar"):
        colds, warms = [], []
        for _ in repeats(STARTS):
            with new_tab(playwright) as tab:
                colds.append(tab.open(f"{site}#lang={lang}"))
                tab.rest()
                warms.append(tab.open(f"{site}#lang={lang}"))
        cold, warm = median(colds), median(warms)
        yield f"First view, {lang}", f"{cold['first_bytes'] / 1e6:.2f} MB, {cold['first']:.0f} ms"
        times = f"{cold['ready']:.0f} ms cold, {warm['ready']:.0f} ms warm"
        yield f"Interactive, {lang}", f"{cold['bytes'] / 1e6:.2f} MB; {times}"


def recorded(playwright: Playwright, site: str, repeats: Repeats) -> Iterator[Row]:
    with new_tab(playwright) as tab:
        tab.open(f"{site}#lang=en&k=0")
        steps = median(tab.time("fill", "#temperature", 1 + n / 10) for n in repeats(REPEATS))
        yield "Temperature step, no filter", f"{steps['work']:.1f} ms of work"
        tab.time("follow", "lang=en&t=2&p=0.5")
        steps = median(
            tab.time("fill", "#path .filter input", 0.9 + n / 100) for n in repeats(REPEATS)
        )
        yield "Top-p step", f"{steps['work']:.1f} ms of work"
        for axis in ("head", "block"):
            steps = median(
                tab.time("click", f"[data-action=next-{axis}]") for _ in repeats(REPEATS)
            )
            yield f"Next {axis}", f"{steps['paint']:.0f} ms"
        steps = median(
            tab.time("hover", f"#path [data-token='{n % 5 + 1}']") for n in repeats(REPEATS)
        )
        yield "Trace a token", f"{steps['work']:.1f} ms of work"
        yield "Peak memory without the model", f"{tab.peak_megabytes():.0f} MB"
        for name, link in {
            "the course example": "source=course",
            "a recorded example": f"text={LIST}",
        }.items():
            yield f"Opening {name}", f"{tab.time('follow', f'lang=en&{link}')['paint']:.0f} ms"


def live(playwright: Playwright, site: str, repeats: Repeats) -> Iterator[Row]:
    loads = []
    for _ in repeats(3):
        with new_tab(playwright) as tab:
            start, load = tab.open(f"{site}#lang=en"), tab.time("load")
            loads.append(
                load | {"all": start["ready"] + load["paint"], "bytes": tab.bytes_so_far()}
            )
    load = median(loads)
    times = f"{load['paint']:.0f} ms from the click, {load['all']:.0f} ms with the page's start"
    yield (
        "Own text possible",
        f"{load['bytes'] / 1e6:.0f} MB; {times}; stall {load['stall']:.0f} ms",
    )
    with new_tab(playwright) as tab:
        tab.open(f"{site}#lang=en")
        tab.time("load")
        yield from _running(tab, repeats)


def _running(tab: Tab, repeats: Repeats) -> Iterator[Row]:
    new = median(tab.time("run", english(6)) for _ in repeats(REPEATS))
    yield "A new 6-token prompt", f"{new['paint']:.0f} ms"
    yield "Peak memory with the model, so far", f"{tab.peak_megabytes():.0f} MB"
    texts = (ARABIC[n] for n in repeats(len(ARABIC)))
    pasted = median(tab.time("run", text, sign="#path [data-weight]") for text in texts)
    times = f"first block {pasted['first']:.0f} ms, all {pasted['paint']:.0f} ms"
    yield "A pasted 33-token Arabic prompt", f"{times}; stall {pasted['stall']:.0f} ms"

    typed = []
    for _ in repeats(3):
        tab.page.fill("#prompt", "")
        tab.page.type("#prompt", english(12), delay=150)
        typed.append(tab.page.evaluate("stopwatch.time(['enter', []])"))
    yield "A typed 12-token prompt, from Enter", f"{median(typed)['paint']:.0f} ms"
    for tokens in (6, 64):
        tab.time("run", english(tokens))
        added = median(tab.time("click", GENERATE) for _ in repeats(REPEATS))
        hurried = median(_hurried_press(tab) for _ in repeats(3))
        times = f"{added['paint']:.0f} ms; {hurried['paint']:.0f} ms if pressed again at once"
        yield f"Add next token after {tokens} tokens", times
    yield "Peak memory with the model, after these", f"{tab.peak_megabytes():.0f} MB"


def _hurried_press(tab: Tab) -> Times:
    """Without the pause in which the page runs the next token ahead."""
    tab.rest()
    script = "async x => (await stopwatch.act(x), stopwatch.time(x))"
    return tab.page.evaluate(script, ["click", [GENERATE]])


def long_prompts(playwright: Playwright, site: str, repeats: Repeats) -> Iterator[Row]:
    with new_tab(playwright) as tab:
        tab.open(f"{site}#lang=en")
        tab.time("load")
        for tokens in (64, 256):
            text = english(tokens)
            whole = tab.time("run", text)
            yield (
                f"A new {tokens}-token prompt",
                f"{whole['paint']:.0f} ms; stall {whole['stall']:.0f} ms",
            )
            slowest = {}
            for stage in (None, *STAGES):
                tab.time("follow", fragment(lang="en", text=text, open=stage))
                for name, (action, *arguments) in {
                    "next head": ("click", "[data-action=next-head]"),
                    "next block": ("click", "[data-action=next-block]"),
                    "temperature": ("fill", "#temperature", "1.{}"),
                    "trace": ("hover", "#path [data-token='2{}']"),
                    "pin": ("click", "#path [data-token='3{}']"),
                }.items():
                    steps = (
                        tab.time(action, *(a.format(n) for a in arguments)) for n in repeats(3)
                    )
                    slowest[f"{name}, {stage or 'nothing'} open"] = median(steps)["paint"]
            for pins in (False, True):
                times = {name: time for name, time in slowest.items() if ("pin" in name) == pins}
                worst = max(times, key=times.__getitem__)
                kind = "pin, with its new logits," if pins else "interaction"
                yield f"Slowest {kind} at {tokens} tokens", f"{times[worst]:.0f} ms ({worst})"
        yield "Peak memory with the model, at 256 tokens", f"{tab.peak_megabytes():.0f} MB"
