"""Drives the built page in Chromium over loopback, and prints what a student would wait for.

Run it on a quiet machine, after scripts/test.py has set things up:

    .venv/bin/python scripts/benchmark.py [--repeats N] [GROUP ...]
"""

import argparse
import threading

from measuring import arabic, features, growth, targets
from playwright.sync_api import sync_playwright

from tpath_browser.build.assemble import Plan, build
from tpath_browser.build.server import Server

GROUPS = {
    "start": targets.starting,
    "recorded": targets.recorded,
    "live": targets.live,
    "arabic": arabic.small_model,
    "long": targets.long_prompts,
    "lesson": features.lesson,
    "inside": features.inside,
    "memory": growth.flat_memory,
    "slow": features.slow_link,
    "offline": features.offline,
    "build": features.building,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}")
    parser.add_argument("--repeats", type=int, metavar="N", help="take at most N samples of each")
    arguments = parser.parse_args()
    groups, most = arguments.groups or list(GROUPS), arguments.repeats
    if most is not None and most < 1:
        parser.error("--repeats must be 1 or more")
    if unknown := set(groups) - GROUPS.keys():
        parser.error(f"there is no group {', '.join(unknown)}")

    def repeats(usual: int) -> range:
        return range(min(usual, most or usual))

    with Server(build(Plan()).site) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print("| Measure | Median |\n|---|---|")
        for group in groups:
            for name, figure in GROUPS[group](playwright, server.address, repeats):
                print(f"| {name} | {figure} |", flush=True)
        server.shutdown()


if __name__ == "__main__":
    main()
