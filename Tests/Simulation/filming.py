"""A simulated phone's film of pages being turned: hand-held, each page swept in and then focused."""

import subprocess
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

import camera
from desk import Grey

RATE = 30
WIDTH, HEIGHT = 1080, 1920
# The camera sees more than the frame, which wanders in that.
PROFILE = replace(
    camera.PROFILES["photo"],
    long_px=2000,
    fill=(0.70, 0.73),
    tilt_deg=6,
    roll_deg=2,
    blur_px=(0.5, 0.7),
    noise=0.004,
)


def view(page: Grey, rng: np.random.Generator) -> Grey:
    """A 600 dpi A4 page, printed and lying under the camera."""
    return camera.capture(camera.print_page(page, 210, rng), PROFILE, "", rng)


def frames(views: Sequence[Grey], seconds_each: float, rng: np.random.Generator) -> Iterator[Grey]:
    """A fifth of each page's time goes on sweeping it in, and a tenth on finding the focus."""
    count, phases = round(seconds_each * RATE), rng.uniform(0, 7, (2, 3))
    grain = rng.normal(0, 2, (HEIGHT + 64, WIDTH + 64)).astype(np.int16)
    for number in range(len(views) * count):
        page, progress, time = number // count, number % count / count, number / RATE
        scene = views[page]
        if progress < 0.2:
            edge = round(scene.shape[1] * progress / 0.2)
            mixed = np.hstack([views[page - 1][:, edge:], scene[:, :edge]])
            scene = np.asarray(cv2.blur(mixed, (25, 3)), dtype=np.uint8)
        elif progress < 0.3:
            scene = np.asarray(cv2.GaussianBlur(scene, (0, 0), 0.3 + 25 * (0.3 - progress)), dtype=np.uint8)
        x, y, roll = np.sin(1.9 * time + phases[0]) + 0.2 * np.sin(11 * time + phases[1])
        move = cv2.getRotationMatrix2D((scene.shape[1] / 2, scene.shape[0] / 2), 0.4 * roll, 1)
        move[:, 2] += (WIDTH - scene.shape[1]) / 2 + 8 * x, (HEIGHT - scene.shape[0]) / 2 + 8 * y
        frame = cv2.warpAffine(scene, move, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
        top, left = rng.integers(0, 64, 2)
        yield np.clip(frame + grain[top : top + HEIGHT, left : left + WIDTH], 0, 255).astype(np.uint8)


def record(pictures: Iterable[Grey], path: Path) -> None:
    """Writes H.264 at 16 Mbit/s, with a key frame a second and no frame that a decoder could leave out."""
    source = ["-f", "rawvideo", "-pix_fmt", "gray", "-s", f"{WIDTH}x{HEIGHT}", "-r", str(RATE), "-i", "-"]
    coding = ["-c:v", "libx264", "-preset", "superfast", "-b:v", "16M", "-bf", "0", "-g", str(RATE)]
    command = ["ffmpeg", "-v", "error", "-y", *source, *coding, "-pix_fmt", "yuv420p", str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin
        for picture in pictures:
            encoder.stdin.write(picture.tobytes())
    if encoder.returncode != 0:
        raise OSError(f"ffmpeg could not write {path}")
