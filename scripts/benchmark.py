"""Drives the built page in Chromium over loopback, and prints what a student would wait for.

Run it on a quiet machine, after scripts/test.py has set things up:

    .venv/bin/python scripts/benchmark.py [GROUP ...]
"""

import argparse
import threading

from measuring import features, targets
from playwright.sync_api import sync_playwright

from tpath_browser.build.assemble import Plan, build
from tpath_browser.build.server import Server

GROUPS = {
    "start": targets.starting,
    "recorded": targets.recorded,
    "live": targets.live,
    "long": targets.long_prompts,
    "lesson": features.lesson,
    "inside": features.inside,
    "memory": features.flat_memory,
    "slow": features.slow_link,
    "offline": features.offline,
    "build": features.building,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}")
    groups = parser.parse_args().groups or list(GROUPS)
    if unknown := set(groups) - GROUPS.keys():
        parser.error(f"there is no group {', '.join(unknown)}")
    with Server(build(Plan()).site) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print("| Measure | Median |\n|---|---|")
        for group in groups:
            for name, figure in GROUPS[group](playwright, server.address):
                print(f"| {name} | {figure} |", flush=True)
        server.shutdown()


if __name__ == "__main__":
    main()
