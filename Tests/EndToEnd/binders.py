"""A batch in `out` of the files in `in`, and simulated scans of its pages, for the tests of a binder."""

import json
import shutil
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from harness import run, tool
from rescue_harness import VECTORS

DPI = 150
FROZEN = VECTORS / "batch-2"
INDEX = ("--index", "out/index.json")


def batch(pw, *options, **how):
    return run("batch", "in", "-o", "out", "--password-file", pw, "--no-self-check", *options, **how)


def states(pw, *options, status=5):
    answer = batch(pw, "--status", "--json", *options, status=status).json
    assert answer["up_to_date"] == (status == 0)
    return {file["name"].removeprefix("in/"): file["state"] for file in answer["files"]}


def ids():
    return {entry["title"]: entry["set"] for entry in json.loads(Path("out/index.json").read_text())["sets"]}


def sets(entries):
    return sorted(entry["set"] for entry in entries)


def thaw(frozen=FROZEN):
    shutil.copytree(frozen, ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
    return "password.txt"


def scanned(pdf: str | Path, stem: str) -> list[Path]:
    """A picture of each page, called STEM-1.jpg and so on."""
    Path(stem).parent.mkdir(parents=True, exist_ok=True)
    tool("pdftoppm", "-r", DPI, "-gray", "-jpeg", pdf, stem)
    return sorted(Path(stem).parent.glob(f"{Path(stem).name}-*.jpg"))


def back_of(page: Path) -> Path:
    """The back of a punched sheet, as a scanner sees it: grainy, with the front showing through."""
    front = np.asarray(ImageOps.mirror(Image.open(page).convert("L")).filter(ImageFilter.GaussianBlur(2)))
    levels = 215 + front * 0.1 + np.random.default_rng(0).normal(0, 3, front.shape)
    back = Image.fromarray(levels.clip(0, 255).astype(np.uint8))
    for y in (back.height // 2 - 236, back.height // 2 + 236):
        ImageDraw.Draw(back).ellipse((back.width - 89, y - 18, back.width - 53, y + 18), fill=20)
    back.save(path := page.with_stem(f"{page.stem}-back"))
    return path
