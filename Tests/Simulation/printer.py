"""Office printers, modelled. Their results are simulated, as are those of camera.py.

`laser-bold` and `laser-fine` are fitted to measurements that the paper-store project published
(caronni/paper-store-rel, experiments 001 and 040). Random cells of 2 and 3 dots, judged by a
plain threshold, are wrong this often:

    HP M281, measured    11%    2%       laser-bold     12%    1.6%
    Canon, measured      2-7%   0.06%    laser-fine     6%     0.12%

Both also jerk the paper as measured on the HP: steps of 0.25 to 1.5 dots, several in 40 mm.
The other three printers are guesses.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from camera import DOTS_PER_MM, Plane, plane


@dataclass(frozen=True)
class Printer:
    spot: float  # Gaussian sigma of one dot, in 600 dpi dots
    edge: float  # the exposure at which toner sticks; below 0.5, black grows
    ragged: float  # noise on that exposure
    steps_per_mm: float  # jerks of the paper feed
    is_300_dpi: bool = False


PRINTERS = {
    "laser-bold": Printer(spot=0.9, edge=0.31, ragged=0.12, steps_per_mm=0.12),
    "laser-fine": Printer(spot=0.8, edge=0.40, ragged=0.12, steps_per_mm=0.12),
    "inkjet": Printer(spot=1.4, edge=0.29, ragged=0.30, steps_per_mm=0.05),
    # Low on toner, or set to save it: black shrinks.
    "laser-thin": Printer(spot=0.9, edge=0.62, ragged=0.16, steps_per_mm=0.12),
    "laser-300": Printer(spot=1.3, edge=0.36, ragged=0.12, steps_per_mm=0.12, is_300_dpi=True),
}


def halve(ink: Plane, phase: int) -> Plane:
    """Keeps one dot of every four, as a driver does that samples. Which one decides what light ink loses."""
    return plane(ink[phase::2, phase::2].repeat(2, 0).repeat(2, 1))


def feed(ink: Plane, printer: Printer, rng: np.random.Generator) -> Plane:
    """Moves each row by the sum of the jerks before it."""
    rows, columns = ink.shape
    count = rng.poisson(printer.steps_per_mm * rows / DOTS_PER_MM)
    jerks = np.zeros(rows, np.float32)
    sizes = np.minimum(0.25 + rng.exponential(0.25, count), 1.5)
    jerks[rng.integers(0, rows, count)] = sizes * rng.choice([-1, 1], count)
    xs, ys = np.meshgrid(plane(np.arange(columns)), plane(np.arange(rows) + np.cumsum(jerks)))
    return plane(cv2.remap(ink, xs, ys, cv2.INTER_LINEAR))


def grain(shape: tuple[int, ...], rng: np.random.Generator) -> Plane:
    return plane(cv2.GaussianBlur(rng.standard_normal(shape, dtype=np.float32), (0, 0), 0.8))


def develop(ink: Plane, printer: Printer, rng: np.random.Generator) -> Plane:
    """How much of each dot is covered, from 0 to 1."""
    exposure = cv2.GaussianBlur(ink, (0, 0), printer.spot)
    covered = np.clip((exposure + printer.ragged * grain(ink.shape, rng) - printer.edge) * 4 + 0.5, 0, 1)
    return plane(cv2.GaussianBlur(covered, (0, 0), 0.8))  # light scatters inside the paper


def print_page(page: NDArray[np.uint8], printer: Printer, rng: np.random.Generator, phase: int = 0) -> Plane:
    """Reflectance of a 600 dpi page, once printed."""
    ink = plane(1 - page.astype(np.float32) / 255)
    covered = develop(feed(halve(ink, phase) if printer.is_300_dpi else ink, printer, rng), printer, rng)
    return plane(0.85 - 0.78 * covered + 0.02 * grain(page.shape, rng))
