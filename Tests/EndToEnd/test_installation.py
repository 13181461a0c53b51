"""An installed program works, and needs no more than it says."""

import shutil
from pathlib import Path

from harness import ROOT, program, run, tool
from sheets import backup


def test_a_pdf_restores_without_imagemagick(pw):
    backup(b"secret", "s.pdf", pw)
    poppler = Path("poppler").resolve()
    poppler.mkdir()
    for name in ("pdfinfo", "pdfimages", "pdftoppm", "pdftotext"):
        (poppler / name).symlink_to(shutil.which(name))
    assert (
        run("restore", "s.pdf", "-o", "-", "--password-file", pw, env={"PATH": poppler}).stdout == b"secret"
    )
    assert b"magick" not in tool("ldd", program()).lower()


def test_a_fresh_install_both_backs_up_and_restores(tmp_path):
    # CI also puts the Debian package through round-trip.sh.
    tool("bash", ROOT / "scripts/install.sh", program(), "prefix", ROOT / ".build/web/coldpress.html")
    assert Path("prefix/share/coldpress/coldpress.html").read_bytes().startswith(b"<!DOCTYPE html>")
    report = tool("env", f"PATH={tmp_path}/prefix/bin:/usr/bin:/bin", ROOT / "scripts/round-trip.sh")
    assert report.startswith(f"{tmp_path}/prefix/bin/coldpress restored".encode())
    tool("bash", ROOT / "scripts/install.sh", "--remove", "prefix")
    assert not [path for path in Path("prefix").rglob("*") if path.is_file()]
