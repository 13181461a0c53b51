"""A set of three pages that several files of tests share. conftest.py offers the fixture."""

from dataclasses import dataclass
from pathlib import Path

import pytest
from PIL import Image

from harness import noise, run
from sheets import codes, pages

CONTENT = noise(30_011)
DOTS_PER_MM = 600 / 25.4


@dataclass(frozen=True)
class Set:
    """`CONTENT` on three pages at the standard density."""

    pages: list[Path]
    codes: list[list[str]]

    def picture(self, dpi: int = 600) -> Image.Image:
        page = Image.open(self.pages[0]).convert("L")
        return page.resize((page.width * dpi // 600, page.height * dpi // 600), Image.Resampling.BOX)

    def share_read(self, picture: Image.Image) -> float:
        """How much of the first page a picture of it gives."""
        picture.save("picture.pgm")
        found = set(codes("picture.pgm"))
        assert found <= set(self.codes[0])
        return len(found) / len(self.codes[0])


@pytest.fixture(scope="session")
def made(tmp_path_factory, pw) -> Set:
    folder = tmp_path_factory.mktemp("set")
    options = ["--density", "standard", "--paper", "a4", "--password-file", pw]
    run("backup", "-", "-o", folder, *options, stdin=CONTENT)
    return Set(pages(folder), [codes(page) for page in pages(folder)])
