"""The core as WebAssembly beside the program: the same codes from the same pixels, and the time for them.

The pictures are simulated. The program's time includes starting it and reading a PGM file; that of an empty
picture is taken off. The engine is V8, and each picture is read once before the timing, to compile.
The two run at the same time on one core, so that a shared machine's changes of speed fall on both alike.
"""

import os
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np

import corpus
import readers
from corpus import Shot
from measure import Targets, table
from page_pictures import load_grey
from wasm_core import drive

MOST_TIME = 1.5
SEEDS = 3
ROUNDS = 5
# The last two rows are shrunk until only some of their codes can be read.
ROWS = [
    *((density, "photo", 1.0) for density in ("safe", "standard", "dense", "max")),
    ("standard", "photo-poor", 1.0),
    ("standard", "messenger", 1.0),
    ("standard", "photo-poor", 0.32),
    ("max", "photo", 0.56),
]


def by_the_program(path: Path) -> readers.Result:
    result, start = readers.coldpress(path), readers.coldpress(path.with_name("empty.pgm"))
    return readers.Result(result.codes, result.seconds - start.seconds)


def rows(folder: Path, targets: Targets) -> Iterator[list[object]]:
    cv2.imwrite(str(folder / "empty.pgm"), np.zeros((8, 8), np.uint8))
    for density, capture, scale in ROWS:
        files = [folder / f"{seed}.pgm" for seed in range(1, SEEDS + 1)]
        for seed, file in enumerate(files, 1):
            grey = load_grey(Shot(density, capture, seed).path)
            cv2.imwrite(str(file), cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
        with ThreadPoolExecutor(1) as pool:
            driven = pool.submit(drive, "read", *files * (ROUNDS + 1))
            results = [by_the_program(file) for file in files * (ROUNDS + 1)][SEEDS:]
        outcomes = driven.result()[SEEDS:]
        theirs = [sorted(code.encode() for code in outcome["codes"]) for outcome in outcomes[:SEEDS]]
        ours = [sorted(result.codes) for result in results[:SEEDS]]
        wasm = sum(outcome["seconds"] for outcome in outcomes)
        native = sum(result.seconds for result in results)
        name = capture + (f" at {scale:.0%}" if scale < 1 else "")
        targets.holds(f"{density}, {name}: the same codes", theirs == ours)
        targets.at_most(f"{density}, {name}: time", wasm / native, MOST_TIME, "x")
        yield [density, name, sum(map(len, ours)), sum(map(len, theirs)), f"{wasm / native:.2f}"]


def main() -> None:
    corpus.prepare(
        [Shot(density, capture, seed) for density, capture, _ in ROWS for seed in range(1, SEEDS + 1)], 2
    )
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    targets = Targets()
    with tempfile.TemporaryDirectory() as folder:
        table(
            "WebAssembly beside the program",
            ["Density", "Capture", "Codes", "In wasm", "CPU time, as a multiple"],
            rows(Path(folder), targets),
        )
    targets.finish()


if __name__ == "__main__":
    main()
