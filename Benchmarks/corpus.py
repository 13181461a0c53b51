"""Pages made by coldpress, and simulated pictures of them, kept on disk between runs.

They live under COLDPRESS_BENCH_CACHE (default .build/bench). Delete its `reading` folder after changing
the page layout or a simulator.
"""

from __future__ import annotations

import copy
import json
import os
import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np

import camera
import desk
from measure import COLDPRESS, ROOT, measure
from page_pictures import A4_WIDTH_MM, BYTES_A_PAGE, load_grey, save_jpeg

CACHE = Path(os.environ.get("COLDPRESS_BENCH_CACHE", ROOT / ".build/bench")) / "reading"
PAGES = 10  # a different page for each seed


@dataclass(frozen=True)
class Shot:
    """One picture of one page: by a profile of camera.py, or by a scene of desk.py."""

    density: str
    capture: str
    seed: int
    damage: str = ""
    ink: str = ""  # if not the density's own

    @property
    def path(self) -> Path:
        return CACHE / f"{self.density}{self.ink}_{self.capture}_{self.damage or 'new'}_{self.seed}.jpg"


def backup(density: str, suffix: str = "", ink: str = "") -> Path:
    """A set of PAGES full pages of random bytes: a folder of PNG files, or with ".pdf" one PDF."""
    path = CACHE / f"{density}{ink}{suffix}"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        # Parity takes a fifth of the codes, and then fills the last page.
        document = random.Random(density).randbytes(int((PAGES - 0.6) * 0.8 * BYTES_A_PAGE[density]))
        options = ["--no-encrypt", "--no-self-check", "--quiet", "--paper", "a4", "--density", density]
        options += ["--ink", ink] if ink else []
        output = f"{path}" if suffix else f"{path}/"
        measure(COLDPRESS, "backup", "-", "-o", output, *options, stdin=document)
    return path


def page_path(density: str, number: int, ink: str = "") -> Path:
    return backup(density, ink=ink) / f"page-{(number - 1) % PAGES + 1:03}.png"


def load_page(density: str, number: int, ink: str = "") -> desk.Grey:
    return load_grey(page_path(density, number, ink))


def top_left_corners(density: str, number: int) -> list[list[float]]:
    lines = measure(COLDPRESS, "scan", "--json", page_path(density, number)).stdout.splitlines()
    return [json.loads(line)["corners"][0] for line in lines]


def shoot(shots: Sequence[Shot]) -> None:
    """Makes pictures that share a density, an ink and a seed, and so one printed sheet."""
    cv2.setNumThreads(1)
    density, ink, seed = shots[0].density, shots[0].ink, shots[0].seed
    page = load_page(density, seed, ink)
    for shot in shots:
        if scene := desk.SCENES.get(shot.capture):
            pages = [page, load_page(density, seed + 1, ink)] if shot.capture == "two-pages" else [page]
            save_jpeg(shot.path, desk.photograph(pages, scene, seed), scene.jpeg)

    if camera_shots := [shot for shot in shots if shot.capture in camera.PROFILES]:
        after_printing = np.random.default_rng(seed)
        printed = camera.print_page(page, A4_WIDTH_MM, after_printing)
        for shot in camera_shots:
            profile, rng = camera.PROFILES[shot.capture], copy.deepcopy(after_printing)
            if shot.damage in camera.LINES:
                ruled = camera.rule_lines(printed, top_left_corners(density, seed), shot.damage, rng)
                picture = camera.capture(ruled, profile, "", rng)
            else:
                picture = camera.capture(printed, profile, shot.damage, rng)
            save_jpeg(shot.path, np.rot90(picture, seed % 4), profile.jpeg)


def prepare(shots: Sequence[Shot], jobs: int) -> None:
    """Makes whichever of the pictures are not in the cache."""

    def sheet(shot: Shot) -> tuple[int, str, str]:
        return shot.seed, shot.density, shot.ink

    missing = sorted({shot for shot in shots if not shot.path.exists()}, key=sheet)
    for density, ink in {(shot.density, shot.ink) for shot in missing}:
        backup(density, ink=ink)
    with ProcessPoolExecutor(jobs) as pool:
        list(pool.map(shoot, [list(group) for _, group in groupby(missing, sheet)]))
