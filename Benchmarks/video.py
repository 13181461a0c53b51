#!/usr/bin/env python3
"""A simulated minute of 1080p in which a set's pages are turned, against zbarimg on two frames a second."""

import random
import tempfile
from pathlib import Path

import numpy as np

import filming
from measure import QUICK, Targets, measure, table
from page_pictures import BYTES_A_PAGE, is_frame, load_grey

SECONDS, DENSITY = 60, "safe"
# With its parity, this fills 18 pages.
CONTENT = random.Random(0).randbytes(BYTES_A_PAGE[DENSITY] * 14)


def make_film(folder: Path) -> None:
    """Writes `pages/`, `film.mp4`, and two frames a second of that in `stills/`."""
    measure(
        QUICK, "backup", "-", "--no-encrypt", "--density", DENSITY, "-o", f"{folder}/pages/", stdin=CONTENT
    )
    rng = np.random.default_rng(0)
    views = [filming.view(load_grey(page), rng) for page in sorted(folder.glob("pages/*.png"))]
    filming.record(filming.frames(views, SECONDS / len(views), rng), folder / "film.mp4")
    (folder / "stills").mkdir()
    measure("ffmpeg", "-v", "error", "-i", folder / "film.mp4", "-vf", "fps=2", folder / "stills/%03d.pgm")


def compare(folder: Path) -> None:
    film, targets = folder / "film.mp4", Targets()
    printed = len(measure(QUICK, "scan", folder / "pages").stdout.split())
    ours = measure(QUICK, "scan", film)
    options = ["--nodbus", "-q", "--raw", "-Sdisable", "-Sqrcode.enable"]
    peer = measure("zbarimg", *options, *sorted(folder.glob("stills/*")), check=False)
    decoding = measure("ffmpeg", "-v", "error", "-i", film, "-f", "null", "-")
    runs = {
        "`coldpress scan`, with ffmpeg": ours,
        "zbarimg on 120 stills": peer,
        "ffmpeg decoding every frame": decoding,
    }
    read = {name: len(set(filter(is_frame, run.stdout.decode().split()))) for name, run in runs.items()}
    rows = [(name, read[name], f"{run.cpu_seconds:.1f}", f"{run.peak_mib:.0f}") for name, run in runs.items()]
    table("A minute of 1080p", ["Program", f"Codes of {printed}", "CPU seconds", "Peak MiB"], rows)

    restored = measure(QUICK, "restore", "-", "--no-encrypt", "-o", "-", stdin=ours.stdout, check=False)
    targets.holds("The film restores", restored.stdout == CONTENT)
    targets.at_most("CPU time as a share of zbarimg's", ours.cpu_seconds / peer.cpu_seconds, 1)
    targets.finish()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make_film(Path(scratch))
        compare(Path(scratch))
