#!/usr/bin/env python3
"""Whether verify's margin falls steadily as a sheet or its picture gets worse, and warns before the set is
lost; and what calibrate recommends from each kind of capture. All captures are simulated.
"""

import argparse
import itertools
import json
import random
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

import camera
from measure import QUICK, Targets, measure, table

# Nineteen of the page's thirty codes are then needed.
DOCUMENT_BYTES = 15_000
# Two pictures of one sheet differ by about this much margin.
NOISE = 0.03
CAPTURES = ("scan600", "scan300", "photo", "messenger", "photo-poor")
DENSITIES = ("safe", "standard", "dense", "max", "scanner")
MOST_STEPS = 60

Step = tuple[str, camera.Plane, camera.Profile]


@dataclass(frozen=True)
class Outcome:
    step: str
    codes_read: int
    margin: float
    verdict: str


def printed(folder: Path, seed: int) -> camera.Plane:
    page = np.asarray(cv2.imread(str(folder / "page-001.png"), cv2.IMREAD_GRAYSCALE), dtype=np.uint8)
    return camera.print_page(page, 210, np.random.default_rng(seed))


def shoot(sheet: camera.Plane, profile: camera.Profile, seed: int, path: Path) -> Path:
    picture = camera.capture(sheet, profile, "", np.random.default_rng(seed))
    cv2.imwrite(str(path), picture, [cv2.IMWRITE_JPEG_QUALITY, profile.jpeg])
    return path


def wearing(sheet: camera.Plane, seed: int) -> Iterator[Step]:
    """One sheet, which keeps each mark, under one scanner."""
    rng, worn = np.random.default_rng(seed), sheet.copy()
    yield "new", worn, camera.PROFILES["scan200"]
    for kind in itertools.chain(["fold", "tear"], itertools.cycle(["pen", "stain", "streak", "pen"])):
        worn = camera.damage_page(worn, kind, rng)
        yield f"+ {kind}", worn, camera.PROFILES["scan200"]


def blurring(sheet: camera.Plane) -> Iterator[Step]:
    for blur in itertools.count(1.0, 0.4):
        yield f"blur {blur:.1f} px", sheet, replace(camera.PROFILES["photo"], blur_px=(blur, blur))


def follow(steps: Iterable[Step], seed: int, work: Path) -> list[Outcome]:
    """Verifies each step, until the set is lost."""
    outcomes = []
    for name, sheet, profile in itertools.islice(steps, MOST_STEPS):
        picture = shoot(sheet, profile, seed, work / "picture.jpg")
        answer = json.loads(measure(QUICK, "verify", picture, "--json", check=False).stdout)
        found = answer["sets"][0] if answer["sets"] else {"codes_read": 0, "margin": 0}
        outcomes.append(Outcome(name, found["codes_read"], found["margin"], answer["verdict"]))
        if answer["verdict"] == "not-restorable":
            break
    return outcomes


def judge(name: str, outcomes: list[Outcome], targets: Targets, *, ends_in_loss: bool) -> None:
    rows = [(each.step, each.codes_read, f"{each.margin:.0%}", each.verdict) for each in outcomes]
    table(name, ["Step", "Codes read", "Margin", "Verdict"], rows)
    rise = max((later.margin - earlier.margin for earlier, later in itertools.pairwise(outcomes)), default=0)
    targets.at_most(f"{name}: largest rise of the margin", rise, NOISE)
    verdicts = [each.verdict for each in outcomes]
    targets.holds(f"{name}: starts as good", verdicts[0] == "good")
    if ends_in_loss:
        targets.holds(f"{name}: warned before the loss", verdicts[-2:] == ["reprint-soon", "not-restorable"])


def calibrate(work: Path, targets: Targets) -> None:
    measure(QUICK, "calibrate", "-o", f"{work}/test-sheet/")
    sheet = printed(work / "test-sheet", 1)
    rows, ranks = [], {}
    for name in CAPTURES:
        picture = shoot(sheet, camera.PROFILES[name], 1, work / "picture.jpg")
        answer = json.loads(measure(QUICK, "calibrate", picture, "--json").stdout)
        rows.append([name, *(f"{each['margin']:.0%}" for each in answer["densities"]), answer["recommended"]])
        ranks[name] = [None, *DENSITIES].index(answer["recommended"])
    table("Calibration margins", ["Capture", *DENSITIES, "Recommended"], rows)
    targets.holds("photo-poor is recommended less than scan600", ranks["photo-poor"] < ranks["scan600"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=2)
    targets = Targets()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        options = ["--no-encrypt", "--density", "standard", "-o", f"{work}/pages/"]
        measure(QUICK, "backup", "-", *options, stdin=random.Random(0).randbytes(DOCUMENT_BYTES))
        for seed in range(1, parser.parse_args().seeds + 1):
            sheet = printed(work / "pages", seed)
            captures = [(name, sheet, camera.PROFILES[name]) for name in CAPTURES]
            judge(f"Captures, seed {seed}", follow(captures, seed, work), targets, ends_in_loss=False)
            judge(f"Wear, seed {seed}", follow(wearing(sheet, seed), seed, work), targets, ends_in_loss=True)
            judge(f"Blur, seed {seed}", follow(blurring(sheet), seed, work), targets, ends_in_loss=True)
        calibrate(work, targets)
    targets.finish()


if __name__ == "__main__":
    main()
