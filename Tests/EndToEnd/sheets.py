"""Makes sets of sheets for tests, and reads them with other people's tools."""

import os
from pathlib import Path

from harness import Argument, Result, run, tool, write


def backup(content: bytes, out: str, pw: Path, *options: Argument, name: str = "document.bin") -> Result:
    """Backs `content` up as a file called `name`, which is gone afterwards."""
    source = write(Path(os.environ["TMPDIR"], name), content)
    result = run("backup", source, "-o", out, "--password-file", pw, *options)
    source.unlink()
    return result


def restored(pw: Path, *sources: Argument, stdin: bytes | str = b"") -> bytes:
    return run("restore", *sources, "-o", "-", "--password-file", pw, stdin=stdin).stdout


def pages(folder: str | Path) -> list[Path]:
    return sorted(Path(folder).glob("page-*.png"))


def codes(*sources: str | Path) -> list[str]:
    """The text of every code, as coldpress reads it."""
    return run("scan", *sources).text.split()


def printed_text(pdf: str | Path) -> str:
    """The words on the pages, with single spaces between them."""
    return " ".join(tool("pdftotext", pdf, "-").decode().split())
