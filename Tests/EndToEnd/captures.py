"""Pages to read, and simulated captures of them, for the tests of sources, verify and calibrate."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import camera
from harness import noise, run, write
from seeded import seeded_pages

Image.MAX_IMAGE_PIXELS = None

Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Sheets:
    """A set as clean 600 dpi PNG pages, with what it holds."""

    content: bytes
    original: Path
    pages: list[Path]

    @classmethod
    def make(cls, folder: Path, size: int) -> "Sheets":
        content = noise(size, seed=size)
        original = write(folder / "original.bin", content)
        return cls(content, original, seeded_pages(content, original.name, folder / "pages", "standard"))

    def picture(self, page: int = 1, dpi: int = 300) -> Image.Image:
        clean = Image.open(self.pages[page - 1]).convert("L")
        return clean.resize((clean.width * dpi // 600, clean.height * dpi // 600), Image.Resampling.BOX)


def found(*sources: str | Path, **options) -> list[dict]:
    """What `scan --json` says of each code."""
    return [json.loads(line) for line in run("scan", "--json", *sources, **options).text.splitlines()]


def boxes(picture: Image.Image, scratch: Path) -> list[Box]:
    """Where the codes of an upright page are, in the order of their places."""
    picture.save(scratch, "PPM")
    return [(*code["corners"][0], *code["corners"][2]) for code in found(scratch)]


def blotted(picture: Image.Image, places: list[Box]) -> Image.Image:
    result = picture.copy()
    for box in places:
        ImageDraw.Draw(result).rectangle(box, fill=90)
    return result


def printed(page: Path) -> camera.Plane:
    return camera.print_page(np.asarray(Image.open(page).convert("L")), 210, np.random.default_rng(1))


def capture(sheet: camera.Plane, profile: str, path: str | Path, damage: str = "") -> Path:
    settings = camera.PROFILES[profile]
    picture = camera.capture(sheet, settings, damage, np.random.default_rng(2))
    Image.fromarray(picture).save(path, quality=settings.jpeg)
    return Path(path)
