#!/usr/bin/env python3
"""Print a page image, age it, and capture it again with a scanner or a phone.

    camera.py PAGE.png OUT.jpg --profile photo --seed 3 [--damage fold,stain]

PAGE is a whole sheet at any resolution (600 dpi is best); its short side is taken as
--paper-mm wide. The same seed gives the same picture. This is a model of a printer and a
camera, not the real things: call its results "simulated".
"""

from __future__ import annotations

import argparse
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

Plane = NDArray[np.float32]
PRINT_DPI = 600
DOTS_PER_MM = PRINT_DPI / 25.4


@dataclass(frozen=True)
class Profile:
    """One way of getting a sheet into a computer. Ranges are drawn from per seed."""

    long_px: int = 4032  # sensor's long side; a scanner's follows from scan_dpi
    scan_dpi: int = 0  # above 0: a flatbed, with no perspective or shadow
    fill: tuple[float, float] = (0.80, 0.90)  # share of the frame's long side that the page spans
    tilt_deg: float = 12
    roll_deg: float = 6
    curl_mm: float = 3
    blur_px: tuple[float, float] = (0.9, 1.3)  # Gaussian sigma in the middle; corners get 1.3x
    shake_px: float = 0
    shadow: float = 0.35
    noise: float = 0.012  # standard deviation on white paper, in linear light
    sharpen: float = 0.6
    shrink_to_px: int = 0
    bilevel: bool = False
    jpeg: int = 90


def flatbed(dpi: int, bilevel: bool = False) -> Profile:
    return Profile(
        scan_dpi=dpi,
        tilt_deg=0,
        roll_deg=1.5,
        curl_mm=0,
        blur_px=(0.55, 0.75),
        shadow=0,
        noise=0.008,
        sharpen=0.2,
        bilevel=bilevel,
    )


PROFILES = {
    "scan600": flatbed(600),
    "scan300": flatbed(300),
    "scan200": flatbed(200),
    "scan300-bw": flatbed(300, bilevel=True),
    # A 12 MP phone held over a desk in daylight.
    "photo": Profile(),
    # The same phone in the evening: further away, at an angle, shaken, over a curled sheet.
    "photo-poor": Profile(
        fill=(0.62, 0.74),
        tilt_deg=25,
        roll_deg=20,
        curl_mm=8,
        blur_px=(1.2, 1.7),
        shake_px=2.5,
        shadow=0.6,
        noise=0.03,
        jpeg=82,
    ),
    # A good photo after a chat app has shrunk it.
    "messenger": Profile(shrink_to_px=1600, jpeg=75),
}


def plane(array: object) -> Plane:
    return np.asarray(array, dtype=np.float32)


def clouds(rng: np.random.Generator, shape: tuple[int, ...], cells: int) -> Plane:
    """Smooth unit-variance noise with about `cells` blobs across."""
    coarse = rng.standard_normal((cells, cells), dtype=np.float32)
    return plane(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC))


def print_page(page: NDArray[np.uint8], paper_mm: float, rng: np.random.Generator) -> Plane:
    """Reflectance of the printed sheet: ink spreads, edges are ragged, paper is not white."""
    scale = paper_mm * DOTS_PER_MM / min(page.shape)
    ink = plane(1 - page.astype(np.float32) / 255)
    if abs(scale - 1) > 0.002:
        ink = plane(cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_LINEAR))
    ink = plane(cv2.GaussianBlur(ink, (0, 0), 0.9))
    grain = cv2.GaussianBlur(rng.standard_normal(ink.shape, dtype=np.float32), (0, 0), 0.8)
    edge = rng.uniform(0.30, 0.45)  # below 0.5: dot gain, 5 to 20 micrometres an edge
    ink = plane(np.clip((ink + 0.12 * grain - edge) * 4 + 0.5, 0, 1))
    ink = plane(cv2.GaussianBlur(ink, (0, 0), 0.8))  # light scatters inside the paper
    paper, black = rng.uniform(0.80, 0.90), rng.uniform(0.04, 0.10)
    return np.asarray(paper + (black - paper) * ink + 0.02 * grain, dtype=np.float32)


def damage_page(sheet: Plane, kind: str, rng: np.random.Generator) -> Plane:
    h, w = sheet.shape
    mask = np.zeros((h, w), np.uint8)
    if kind == "fold":  # folded in four: toner has flaked off along both creases
        x, y = int(w * rng.uniform(0.47, 0.53)), int(h * rng.uniform(0.47, 0.53))
        width = int(0.7 * DOTS_PER_MM)
        cv2.line(mask, (x, 0), (x + int(rng.integers(-30, 30)), h), 255, width)
        cv2.line(mask, (0, y), (w, y + int(rng.integers(-30, 30))), 255, width)
        sheet[mask > 0] = 0.72
    elif kind == "stain":  # a cup's ring, with an opaque 14 mm blot on it
        x, y = int(w * rng.uniform(0.3, 0.7)), int(h * rng.uniform(0.3, 0.7))
        radius = int(35 * DOTS_PER_MM)
        cv2.circle(mask, (x, y), radius, 70, -1)
        cv2.circle(mask, (x, y), radius, 160, int(3 * DOTS_PER_MM))
        cv2.circle(mask, (x + radius, y), int(7 * DOTS_PER_MM), 245, -1)
        sheet *= 1 - cv2.GaussianBlur(mask, (0, 0), 8).astype(np.float32) / 255
    elif kind == "tear":  # one corner is gone, about 45 mm along each edge
        corner = np.array([w * rng.integers(2), h * rng.integers(2)])
        inward = np.where(corner > 0, -1, 1) * rng.uniform(40, 50, 2) * DOTS_PER_MM
        points = [corner, corner + inward * (1, 0), corner + inward * 0.6, corner + inward * (0, 1)]
        cv2.fillPoly(mask, [np.array(points, np.int32)], 255)
        sheet[mask > 0] = 0.3
    elif kind == "pen":  # a ballpoint stroke wanders across the page
        xs = np.linspace(0.1, 0.9, 200)
        ys = rng.uniform(0.3, 0.7) + 0.12 * np.sin(xs * rng.uniform(6, 12) + rng.uniform(0, 6))
        cv2.polylines(
            mask, [np.stack([xs * w, ys * h], 1).astype(np.int32)], False, 255, int(0.5 * DOTS_PER_MM)
        )
        sheet[mask > 0] = 0.12
    elif kind == "streak":  # a worn drum leaves three blank lines down the page
        for x in rng.integers(w // 10, w * 9 // 10, 3):
            sheet[:, x : x + int(0.4 * DOTS_PER_MM)] = 0.8
    elif kind == "fade":  # sunlight has taken most of the contrast, unevenly
        left = np.clip(0.3 + 0.06 * clouds(rng, sheet.shape, 4), 0.15, 0.5)
        sheet = 0.8 - (0.8 - sheet) * left
    else:
        raise SystemExit(f"unknown damage '{kind}': fold, stain, tear, pen, streak or fade")
    return sheet


# For each way that lines can run, their directions.
LINES = {
    "lines-down": [(0, 1)],
    "lines-across": [(1, 0)],
    "lines-slanting": [(1, 1)],
    "lines-crossing": [(0, 1), (1, 0)],
}


def rule_lines(sheet: Plane, corners: list[list[float]], way: str, rng: np.random.Generator) -> Plane:
    """A copy with black lines of 0.7 mm, as from a dirty drum, through the finder at each corner."""
    ruled, inward = sheet.copy(), rng.uniform(0.2, 2.2) * DOTS_PER_MM
    for corner in corners:
        through = np.array(corner) + (inward, 0.8 * inward)
        for direction in LINES[way]:
            reach = max(sheet.shape) * np.array(direction)
            start, end = ((int(x), int(y)) for x, y in (through - reach, through + reach))
            cv2.line(ruled, start, end, 0.06, int(0.7 * DOTS_PER_MM))
    return ruled


def view(shape: tuple[int, ...], p: Profile, rng: np.random.Generator) -> tuple[Plane, Plane]:
    """For each sensor pixel, the point of the sheet (in printer dots) that it sees."""
    h, w = shape
    if p.scan_dpi:
        px_per_dot = p.scan_dpi / PRINT_DPI
        rows, cols = int(h * px_per_dot * 1.02), int(w * px_per_dot * 1.03)
    else:
        px_per_dot = rng.uniform(*p.fill) * p.long_px / max(h, w)
        rows, cols = (p.long_px, p.long_px * 3 // 4)[:: 1 if h >= w else -1]
    step = 8  # the mapping is smooth: solve it coarsely, then interpolate
    v, u = np.mgrid[0 : rows // step, 0 : cols // step].astype(np.float64)
    u = (u + 0.5) * cols / u.shape[1] - cols / 2
    v = (v + 0.5) * rows / v.shape[0] - rows / 2
    focal = 0.75 * max(rows, cols)
    lens = 1 + (0 if p.scan_dpi else rng.uniform(-0.02, 0.02)) * (u * u + v * v) / focal**2
    lean, towards = np.radians(p.tilt_deg * rng.uniform(0.4, 1)), rng.uniform(0, 2 * np.pi)
    turn = cv2.Rodrigues(np.array([np.cos(towards), np.sin(towards), 0]) * lean)[0]
    turn = turn @ cv2.Rodrigues(np.array([0, 0, np.radians(rng.uniform(-p.roll_deg, p.roll_deg))]))[0]
    ray = np.stack([u * lens, v * lens, np.full_like(u, focal)], -1) @ turn.T
    waves = rng.uniform(-1.2, 1.2, (3, 2)) * 2 * np.pi / max(h, w)
    phases = rng.uniform(0, 2 * np.pi, 3)
    while True:
        eye = turn @ np.array([0, 0, -focal / px_per_dot])
        lift = np.zeros_like(u)
        for _ in range(5):  # walk each ray onto the curled surface
            along = (lift - eye[2]) / ray[..., 2]
            x, y = eye[0] + along * ray[..., 0], eye[1] + along * ray[..., 1]
            lift = (
                sum(np.sin(a * x + b * y + c) for (a, b), c in zip(waves, phases, strict=True))
                * p.curl_mm
                * DOTS_PER_MM
                / 3
            )
        printed = (np.abs(x) < w / 2 - 6 * DOTS_PER_MM) & (np.abs(y) < h / 2 - 6 * DOTS_PER_MM)
        if not (printed[[0, -1]].any() or printed[:, [0, -1]].any()):
            break
        px_per_dot *= 0.98  # step back until all but the margin is in the frame
    map_x, map_y = (cv2.resize(m.astype(np.float32), (cols, rows)) for m in (x + w / 2, y + h / 2))
    return map_x, map_y


def expose(
    sheet: Plane, maps: tuple[Plane, Plane], p: Profile, rng: np.random.Generator
) -> NDArray[np.uint8]:
    map_x, map_y = maps
    r, c = map_x.shape[0] // 2, map_x.shape[1] // 2
    dots_per_px = float(np.hypot(map_x[r, c + 16] - map_x[r, c], map_y[r, c + 16] - map_y[r, c])) / 16
    sheet = plane(cv2.GaussianBlur(sheet, (0, 0), 0.35 * dots_per_px))  # a pixel has an area
    desk = 0.85 if p.scan_dpi else rng.uniform(0.1, 0.5)
    light = cv2.remap(sheet, map_x, map_y, cv2.INTER_LINEAR, borderValue=desk)
    sigma = rng.uniform(*p.blur_px)
    sharp = cv2.GaussianBlur(light, (0, 0), sigma)
    if not p.scan_dpi:
        ys, xs = (np.linspace(-1, 1, n, dtype=np.float32) for n in light.shape)
        rim = (ys[:, None] ** 2 + xs[None, :] ** 2) / 2
        sharp += (cv2.GaussianBlur(light, (0, 0), 1.3 * sigma) - sharp) * rim
        shade = 1 / (1 + np.exp(-6 * (clouds(rng, light.shape, 4) - 0.4)))
        sharp *= (1 - 0.2 * rim) * (1 - p.shadow * shade)
    if p.shake_px:
        path = np.zeros((9, 9), np.float32)
        angle = rng.uniform(0, np.pi)
        for t in np.linspace(-0.5, 0.5, 32) * p.shake_px:
            path[round(4 + t * np.sin(angle)), round(4 + t * np.cos(angle))] += 1 / 32
        sharp = cv2.filter2D(sharp, -1, path)
    sharp += (
        rng.standard_normal(sharp.shape, dtype=np.float32) * p.noise * np.sqrt(np.clip(sharp, 0.05, 1) / 0.85)
    )
    shown: MatLike = np.clip(sharp, 0, 1) ** (1 / 2.2)
    shown += p.sharpen * (shown - cv2.GaussianBlur(shown, (0, 0), 1.2))
    if p.shrink_to_px:
        factor = p.shrink_to_px / max(shown.shape)
        shown = cv2.resize(shown, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    if p.bilevel:
        shown = (shown > 0.66).astype(np.float32)
    return np.asarray(np.clip(shown, 0, 1) * 255 + 0.5, dtype=np.uint8)


def capture(printed: Plane, p: Profile, damage: str, rng: np.random.Generator) -> NDArray[np.uint8]:
    """A picture of a printed sheet, after the comma-separated kinds of damage."""
    sheet = printed.copy() if damage else printed
    for kind in filter(None, damage.split(",")):
        sheet = damage_page(sheet, kind, rng)
    return expose(sheet, view(sheet.shape, p, rng), p, rng)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("page")
    parser.add_argument("out", help=".jpg, .png, .tif or .webp")
    parser.add_argument("--profile", choices=PROFILES, default="photo")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--damage", default="", help="comma-separated: fold, stain, tear, pen, streak, fade")
    parser.add_argument(
        "--turn", type=int, choices=(0, 90, 180, 270), default=0, help="hold the camera sideways"
    )
    parser.add_argument("--paper-mm", type=float, default=210, help="short side of the sheet (Letter: 215.9)")
    args = parser.parse_args()

    page = cv2.imread(args.page, cv2.IMREAD_GRAYSCALE)
    if page is None:
        raise SystemExit(f"cannot read {args.page}")
    profile, rng = PROFILES[args.profile], np.random.default_rng(args.seed)
    sheet = print_page(np.asarray(page, dtype=np.uint8), args.paper_mm, rng)
    picture = np.rot90(capture(sheet, profile, args.damage, rng), args.turn // 90)
    is_jpeg = args.out.lower().endswith((".jpg", ".jpeg"))
    if not cv2.imwrite(args.out, picture, [cv2.IMWRITE_JPEG_QUALITY, profile.jpeg] if is_jpeg else []):
        raise SystemExit(f"cannot write {args.out}")


if __name__ == "__main__":
    main()
