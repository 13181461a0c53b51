"""Other people's photographs of QR codes, from the folder named by COLDPRESS_OUTSIDE_DATA."""

from __future__ import annotations

import os
from pathlib import Path
from typing import cast

import cv2
import numpy as np
import zxingcpp

from page_pictures import load_grey

SHRUNK_PIXELS_A_MODULE = 1.8
CHARACTER_SETS = ("utf-8", "shift_jis", "latin-1", "gb2312", "big5", "utf-16-be")

# This picture's text file lacks a letter that its code has.
MISLABELLED = {"qrcode-2/13.png": (b"photograph ", b"photography ")}


def folder() -> Path | None:
    outside = os.environ.get("COLDPRESS_OUTSIDE_DATA")
    return Path(outside) / "photos" if outside else None


def pictures(under: Path) -> list[Path]:
    """Every picture that has a text file beside it, with its content or the corners of its codes."""
    found = (path for path in under.rglob("*") if path.suffix in (".jpg", ".png", ".webp"))
    return sorted(path for path in found if path.with_suffix(".txt").exists())


def labelled_codes(picture: Path) -> int:
    """How many codes a picture of BoofCV's holds, when its text file lists their corners."""
    lines = picture.with_suffix(".txt").read_text().splitlines()
    return sum(len(line.split()) for line in lines if not line.startswith(("#", "SETS"))) // 8


def is_content(code: bytes, picture: Path) -> bool:
    """Whether a code's bytes are the picture's content, in whichever character set they use."""
    truth = picture.with_suffix(".txt").read_bytes()
    if correction := MISLABELLED.get(f"{picture.parent.name}/{picture.name}"):
        truth = truth.replace(*correction)
    lines = truth.decode(errors="replace").splitlines()
    return code == truth or any(code.decode(name, "replace").splitlines() == lines for name in CHARACTER_SETS)


def shrink(picture: Path, into: Path) -> Path:
    """A copy with 1.8 pixels to a module, going by where zxing-cpp finds the code, and its text file."""
    grey = load_grey(picture)
    code = zxingcpp.read_barcodes(grey)[0]
    place = code.position
    corners = [(p.x, p.y) for p in (place.top_left, place.top_right, place.bottom_right, place.bottom_left)]
    details = cast("dict[str, str]", code.extra)
    pitch = cv2.contourArea(np.array(corners, np.float32)) ** 0.5 / (17 + 4 * int(details["Version"]))
    scale = SHRUNK_PIXELS_A_MODULE / pitch
    copy = into / f"{picture.stem}.png"
    cv2.imwrite(str(copy), cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    copy.with_suffix(".txt").write_bytes(picture.with_suffix(".txt").read_bytes())
    return copy
