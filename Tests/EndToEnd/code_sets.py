"""A set of sheets and the text of its codes, for tests that need no pictures."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pytest

from harness import run, write


def codes_in(source: str | Path) -> list[str]:
    """The texts of one set's codes, by index."""
    texts = run("scan", source).text.split()
    # The index is bytes 9 and 10 of a frame: in the second group of digits.
    return sorted(texts, key=lambda text: int(text[21:38]).to_bytes(7)[2:4])


@dataclass(frozen=True)
class Sheets:
    id: str
    content: bytes
    data_codes: int
    codes: list[str]
    pdf: Path

    def text(self, indices: Iterable[int] | None = None) -> str:
        chosen = range(len(self.codes)) if indices is None else indices
        return "".join(self.codes[index] + "\n" for index in chosen)

    def on_pages(self, pages: Iterable[int], codes_a_page: int = 30) -> list[int]:
        return [i for page in pages for i in range((page - 1) * codes_a_page, page * codes_a_page)]


def made_once(folders: pytest.TempPathFactory, pw: Path, content: bytes, *options: str) -> Sheets:
    """For a fixture that a module's tests share."""
    folder = folders.mktemp("sheets")
    file, pdf = write(folder / "deeds.bin", content), folder / "sheets.pdf"
    made = run("backup", file, "-o", pdf, "--password-file", pw, "--json", "--no-self-check", *options).json
    return Sheets(made["set"], content, made["data_codes"], codes_in(pdf), pdf)
