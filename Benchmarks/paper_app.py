"""The app on paper in Chromium: from photos to the running app, beside the app's reading of as many pages.

The photos are simulated, at 12 MP. One page of the kit is lost.
"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser

import browsers
from measure import COLDPRESS, Targets, measure, table
from paper_kit import on_laser, photo, start_text

ROUNDS = 3
CODES_A_PAGE = 30


def photographed(pages: list[Path]) -> list[Path]:
    return [photo(on_laser(page), page.with_suffix(".jpg"), seed) for seed, page in enumerate(pages)]


def seconds(browser: Browser, address: str, photos: list[Path], last_words: str) -> float:
    tab = browsers.Tab(browser, address)
    tab.wait_for("Add photos")
    started = time.perf_counter()
    tab.choose("Add photos", *photos)
    tab.wait_for(last_words)
    taken = time.perf_counter() - started
    tab.context.close()
    return taken


def main(work: Path, targets: Targets) -> None:
    measure(COLDPRESS, "kit", "-o", "kit/", cwd=work)
    pages = sorted((work / "kit").iterdir())
    kit = photographed([pages[0], *pages[2:-1]])
    (work / "document").write_bytes(random.Random(1).randbytes(350_000))
    measure(COLDPRESS, "backup", "document", "-o", "set/", "--no-encrypt", "--no-self-check", cwd=work)
    codes = photographed(sorted((work / "set").iterdir())[: len(kit)])
    start = start_text(pages[0])
    with browsers.chromium() as browser:
        rounds = [
            (
                seconds(browser, start, kit, "The kit has worked"),
                seconds(browser, browsers.ADDRESS, codes, f"{CODES_A_PAGE * len(kit)} of "),
            )
            for _ in range(ROUNDS)
        ]
    loader, app = (statistics.median(side) for side in zip(*rounds, strict=True))
    table("The app on paper", ["Photos", "Loader", "App"], [[len(kit), f"{loader:.1f} s", f"{app:.1f} s"]])
    targets.at_most("Starting the app from paper, against its reading", loader / app, 3, "x")
    targets.at_most("Pages of the kit", len(pages), 14, "")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), targets := Targets())
    targets.finish()
