"""Output is private, durable and of the right size."""

import re
from pathlib import Path

from PIL import Image

from harness import listing, run
from sheets import backup, pages


def test_output_is_private_whatever_the_umask(pw):
    for out in ("s.pdf", "pages/"):
        run("backup", "-", "-o", out, "--name", "n", "--password-file", pw, stdin=b"x", umask=0)
    run("restore", "pages", "--into", "back", "--password-file", pw, umask=0)
    modes = {name: Path(name).stat().st_mode & 0o777 for name in listing()}
    assert modes == {
        "s.pdf": 0o600,
        "pages": 0o700,
        "pages/page-001.png": 0o600,
        "back": 0o700,
        "back/n": 0o600,
    }


def test_output_is_synced_before_it_gets_its_name(pw):
    backup(b"x", "pages/", pw)
    tracing = ["strace", "-f", "-qq", "-o", "calls", "-e", "trace=fsync,renameat2", "-e", "signal=none"]
    run("restore", "pages", "-o", "out", "--password-file", pw, under=tracing)
    assert re.findall(r"(\w+)\(", Path("calls").read_text()) == ["fsync", "renameat2", "fsync"]


def test_pages_are_600_dpi(pw):
    backup(b"x", "folder", pw, "--format", "png")
    assert [round(dpi) for dpi in Image.open(*pages("folder")).info["dpi"]] == [600, 600]
