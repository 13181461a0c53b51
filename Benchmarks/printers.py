"""Densities and inks on modelled printers: how many codes read, and with what margin. All is simulated.

Pictures are kept beside those of reading.py, under a digest of the page that they show.
"""

from __future__ import annotations

import argparse
import copy
import hashlib
import json
import random
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

import camera
import printer
import readers
from corpus import CACHE
from measure import COLDPRESS, Targets, measure, table
from page_pictures import BYTES_A_PAGE, CODES_A_PAGE, is_frame, load_grey, save_jpeg

# Density, ink (None for its own), printers, captures, and the least share of codes to read, in percent.
ROWS: list[tuple[str, str | None, list[str], list[str], float | None]] = [
    ("scanner", None, ["laser-bold", "laser-fine"], ["scan600"], 99),
    ("max", None, ["laser-bold", "laser-fine", "inkjet"], ["photo", "scan600"], 97),
    ("scanner", None, ["laser-thin", "inkjet"], ["scan600"], None),
    ("max", None, ["laser-thin", "laser-300"], ["photo"], None),
    ("max", "full", ["laser-thin", "laser-300", "inkjet"], ["photo"], None),
]
# Rows with no target are for comparison, and take fewer seeds.
FEW_SEEDS = 2
INK_CAPTURES = ["photo", "scan600"]


def pictures(page: Path, name: str, captures: Sequence[str], seed: int) -> list[Path]:
    """One sheet from that printer, taken in each way."""
    digest = hashlib.sha256(page.read_bytes()).hexdigest()[:12]
    paths = [CACHE / f"{name}_{digest}_{capture}_{seed}.jpg" for capture in captures]
    if not all(path.exists() for path in paths):
        rng = np.random.default_rng(seed)
        sheet = printer.print_page(load_grey(page), printer.PRINTERS[name], rng, phase=seed % 2)
        for capture, path in zip(captures, paths, strict=True):
            profile = camera.PROFILES[capture]
            save_jpeg(path, camera.capture(sheet, profile, "", copy.deepcopy(rng)), profile.jpeg)
    return paths


def page_of(density: str, ink: str | None, seed: int) -> Path:
    """A full page of random bytes, another for each seed."""
    folder = CACHE / f"printed_{density}_{ink or 'usual'}_{seed}"
    if not folder.exists():
        options = ["--no-encrypt", "--no-self-check", "--paper", "a4", "--density", density]
        document = random.Random(seed).randbytes(BYTES_A_PAGE[density] * 2 // 3)
        inking = ["--ink", ink] if ink else []
        measure(COLDPRESS, "backup", "-", "-o", f"{folder}/", *options, *inking, stdin=document)
    return folder / "page-001.png"


def read_rates(seeds: int, targets: Targets) -> Iterator[Sequence[object]]:
    for density, ink, names, captures, target in ROWS:
        count = seeds if target else min(seeds, FEW_SEEDS)
        for name in names:
            sheets = [pictures(page_of(density, ink, s), name, captures, s) for s in range(1, count + 1)]
            for capture, paths in zip(captures, zip(*sheets, strict=True), strict=True):
                read = [sum(is_frame(c.decode()) for c in set(readers.coldpress(p).codes)) for p in paths]
                rate = 100 * sum(read) / (count * CODES_A_PAGE[density])
                if target:
                    targets.at_least(f"{density}, {name}, {capture}", rate, target, "%")
                yield density, ink or "its own", name, capture, count, f"{round(rate, 1):g}%"


def margins(sheet: Path, seeds: int) -> Iterator[Sequence[object]]:
    """What `calibrate` makes of several test sheets together."""
    for name in printer.PRINTERS:
        sheets = [pictures(sheet, name, INK_CAPTURES, seed) for seed in range(1, seeds + 1)]
        for capture, paths in zip(INK_CAPTURES, zip(*sheets, strict=True), strict=True):
            answer = json.loads(measure(COLDPRESS, "calibrate", *paths, "--json").stdout)
            cells = [" / ".join(f"{i['margin']:.0%}" for i in each["inks"]) for each in answer["densities"]]
            yield name, capture, *cells, f"{answer['recommended']}, {answer['recommended_ink']}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--only", choices=["margins", "rates"])
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    CACHE.mkdir(parents=True, exist_ok=True)
    targets = Targets()
    if arguments.only != "rates":
        with tempfile.TemporaryDirectory() as folder:
            measure(COLDPRESS, "calibrate", "-o", f"{folder}/", "--paper", "a4")
            table(
                "Margins on the test sheet, with full / light ink",
                ["Printer", "Capture", *CODES_A_PAGE, "Recommended"],
                margins(Path(folder) / "page-001.png", min(arguments.seeds, FEW_SEEDS)),
            )
    if arguments.only != "margins":
        columns = ["Density", "Ink", "Printer", "Capture", "Seeds", "Codes read"]
        table("Full pages", columns, read_rates(arguments.seeds, targets))
    targets.finish()


if __name__ == "__main__":
    main()
