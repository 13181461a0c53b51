"""A second simulated printer and phone, which shares no model with camera.py.

Where that one curls the sheet, this one creases it into flat facets. It blurs with a disc that grows
away from the plane of focus, denoises, bends the tone curve and sharpens hard, and it shoots at any
angle on a cluttered desk. A reader that does well on both is not fitted to the constants of either.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Plane = NDArray[np.float32]
Grey = NDArray[np.uint8]
DOTS_PER_MM = 600 / 25.4
PAPER, INK = 0.85, 0.06  # reflectances
MESH_STEP = 8  # pixels between the points at which the geometry is solved


@dataclass(frozen=True)
class Scene:
    """How the sheets are printed, laid out and shot."""

    long_px: int = 4000
    print_scale: float = 0.94  # a driver's "fit to page"
    ink_dots: float = 0.3  # how far each edge of the ink moves out; negative for thin print
    crease_deg: float = 8  # how far the paper turns at each fold
    tilt_deg: float = 15
    roll_deg: float = 180
    zoom: float = 1.0  # above 1, only part of the page is in the picture
    defocus_px: float = 1.6  # the blur's radius where it is least
    noise: float = 0.02
    mirrored: bool = False
    inverted: bool = False
    jpeg: int = 85


SCENES = {
    "desk": Scene(),
    "overhead": Scene(crease_deg=4, tilt_deg=8, roll_deg=5, defocus_px=1.3),
    "creased": Scene(crease_deg=30, tilt_deg=20),
    "steep": Scene(tilt_deg=35, roll_deg=15),
    "defocused": Scene(defocus_px=2.8, roll_deg=15),
    "thin-print": Scene(ink_dots=-1.2),
    "bold-print": Scene(ink_dots=1.5),
    "mirrored-negative": Scene(mirrored=True, inverted=True),
    "two-pages": Scene(roll_deg=8, tilt_deg=8),
    "close-up": Scene(zoom=2.4, defocus_px=3),
    "48-megapixel": Scene(long_px=8000, defocus_px=3.2, noise=0.04),
}


def plane(array: object) -> Plane:
    return np.asarray(array, dtype=np.float32)


def print_sheets(pages: Sequence[Grey], scene: Scene) -> Plane:
    """The reflectance of 600 dpi pages, printed and laid side by side."""
    ink = cv2.GaussianBlur(255 - np.hstack(pages), (0, 0), 1.5)
    # The blurred edge rises by about 62 grey levels a dot, so cutting it lower moves it out.
    coverage = np.clip((np.arange(256) - 128 + 62 * scene.ink_dots) / 50 + 0.5, 0, 1)
    return plane(cv2.LUT(ink, plane(PAPER + (INK - PAPER) * coverage)))


class Folds:
    """A sheet that was folded in three and then in half, and does not lie flat. Lengths are in dots."""

    def __init__(self, shape: tuple[int, ...], scene: Scene, rng: np.random.Generator) -> None:
        self.slope = np.tan(np.radians(scene.crease_deg) / 2)
        self.across = shape[0] * (np.array([-1, 1]) / 6 + rng.uniform(-0.03, 0.03, 2))
        self.down = shape[1] * rng.uniform(-0.08, 0.08)

    def height(self, x: Plane, y: Plane) -> Plane:
        zigzag = np.abs(y - self.across[0]) - np.abs(y - self.across[1]) - y
        return plane(self.slope * (zigzag + 0.6 * np.abs(x - self.down)))


def look(
    shape: tuple[int, ...], frame: tuple[int, int], scene: Scene, rng: np.random.Generator
) -> tuple[Plane, Plane, Plane, Plane]:
    """On a coarse mesh over the frame: the x and y on the sheet, the distance, and the shading."""
    folds = Folds(shape, scene, rng)
    axis = rng.uniform(0, 2 * np.pi)
    tilt = np.radians(scene.tilt_deg * rng.uniform(0.7, 1)) * np.array([np.cos(axis), np.sin(axis), 0])
    roll = np.array([0, 0, np.radians(rng.uniform(-scene.roll_deg, scene.roll_deg))])
    turn = np.asarray(cv2.Rodrigues(tilt)[0] @ cv2.Rodrigues(roll)[0], dtype=np.float64)
    focal = 0.8 * scene.long_px

    # Stand as near as keeps the sheet, but for a little of its margin, in the frame.
    outline = np.array([(x, y) for x in (-0.48, 0, 0.48) for y in (-0.46, -0.17, 0.17, 0.46)]) * shape[::-1]
    seen = np.column_stack([outline, folds.height(outline[:, 0], outline[:, 1])]) @ turn
    distance = np.max(np.abs(seen[:, :2]) * focal / (np.array(frame[::-1]) / 2) - seen[:, 2:]) / scene.zoom
    eye = turn @ np.array([0, 0, -distance])

    v, u = np.meshgrid(*((np.arange(n // MESH_STEP) + 0.5) * MESH_STEP - n / 2 for n in frame), indexing="ij")
    ray = np.stack([u, v, np.full_like(u, focal)], -1) @ turn.T
    ray[..., 2] = np.maximum(ray[..., 2], 0.2 * focal)
    height: Plane = np.zeros(u.shape, np.float32)
    for _ in range(12):
        along = (height - eye[2]) / ray[..., 2]
        x, y = plane(eye[0] + along * ray[..., 0]), plane(eye[1] + along * ray[..., 1])
        height = folds.height(x, y)
    facing = folds.height(x + 1, y + 1) - height
    return x + shape[1] / 2, y + shape[0] / 2, plane(along * focal / distance), plane(0.75 + 0.6 * facing)


def clutter(frame: tuple[int, int], rng: np.random.Generator) -> Plane:
    """Wood grain, with dark and light boxes, cables and print lying about."""
    rows, columns = 1000, 1000 * frame[1] // frame[0]
    desk = np.asarray(cv2.resize(rng.integers(50, 110, (200, 6), dtype=np.uint8), (columns, rows)))
    for _ in range(40):
        x, y, side = (int(n) for n in rng.integers((0, 0, 15), (columns, rows, 110)))
        grey = int(rng.choice([10, 30, 200]))
        cv2.rectangle(desk, (x, y), (x + side, y + side), grey, int(rng.choice([-1, 5])))
        cv2.line(desk, (x, y), (int(rng.integers(columns)), int(rng.integers(rows))), grey, 2)
        cv2.putText(desk, "Invoice 80417", (y, x), cv2.FONT_HERSHEY_SIMPLEX, 0.6, 220 - grey, 2)
    return plane(cv2.resize(plane(desk) / 255, frame[::-1]))


def defocus(light: Plane, radius: float) -> Plane:
    reach = int(radius) + 1
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    disc = np.clip(radius + 0.5 - np.hypot(x, y), 0, 1)
    return plane(cv2.filter2D(light, -1, plane(disc / disc.sum())))


def develop(light: Plane, scene: Scene, rng: np.random.Generator) -> Grey:
    """What a phone does to its sensor's values."""
    light = plane(
        light + scene.noise * np.sqrt(np.abs(light)) * rng.standard_normal(light.shape, dtype=np.float32)
    )
    grey = np.sqrt(np.clip(light, 0, 1))
    curved = plane(0.5 * grey + 0.5 * grey * grey * (3 - 2 * grey))
    smooth = cv2.bilateralFilter((curved * 255).astype(np.uint8), 5, 14, 1.5)
    return np.asarray(cv2.addWeighted(smooth, 2.1, cv2.GaussianBlur(smooth, (0, 0), 1.8), -1.1, 0), np.uint8)


def photograph(pages: Sequence[Grey], scene: Scene, seed: int) -> Grey:
    """One picture of 600 dpi pages lying side by side."""
    rng = np.random.default_rng(seed)
    sheet = print_sheets(pages, scene)
    short_px = scene.long_px * 3 // 4
    frame = (scene.long_px, short_px) if sheet.shape[0] > sheet.shape[1] else (short_px, scene.long_px)
    x, y, depth, shading = look(sheet.shape, frame, scene, rng)

    def fine(mesh: Plane) -> Plane:
        return plane(cv2.resize(mesh, frame[::-1]))

    middle = (x.shape[0] // 2, x.shape[1] // 2)
    dots_per_px = np.hypot(np.gradient(x)[0][middle], np.gradient(y)[0][middle]) / MESH_STEP
    sheet = plane(cv2.GaussianBlur(sheet, (0, 0), 0.3 * dots_per_px / scene.print_scale))
    on_sheet = (x > 0) & (x < sheet.shape[1]) & (y > 0) & (y < sheet.shape[0])
    x, y = (
        plane((m - n / 2) / scene.print_scale + n / 2) for m, n in zip((x, y), sheet.shape[::-1], strict=True)
    )
    printed = cv2.remap(sheet, fine(x), fine(y), cv2.INTER_LINEAR, borderValue=PAPER) * fine(shading)
    desk = clutter(frame, rng)
    light = plane(desk + (printed - desk) * fine(plane(on_sheet)))

    sharpest, softest = defocus(light, scene.defocus_px), defocus(light, 1.5 * scene.defocus_px)
    out_of_focus = fine(plane(np.clip(np.abs(depth - 1) * 4, 0, 1)))
    picture = develop(sharpest + (softest - sharpest) * out_of_focus, scene, rng)
    picture = picture[:, ::-1] if scene.mirrored else picture
    return np.ascontiguousarray(255 - picture if scene.inverted else picture)
