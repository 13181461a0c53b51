"""Facts about pages, and pictures of them on disk, for the tests and the benchmarks alike."""

import zlib
from pathlib import Path

import cv2
import numpy as np

import desk

A4_WIDTH_MM = 210
CODES_A_PAGE = {"safe": 20, "standard": 30, "dense": 30, "max": 63, "scanner": 80}
BYTES_A_PAGE = {"safe": 10_420, "standard": 24_450, "dense": 44_610, "max": 105_147, "scanner": 230_960}


def is_frame(text: str) -> bool:
    """Whether a text is a whole coldpress frame with a right CRC-32, as Formats.md defines it."""
    digits = text.removeprefix("CP1-")
    if digits == text or not (digits.isascii() and digits.isdigit()) or len(digits) % 17:
        return False
    groups = [int(digits[i : i + 17]) for i in range(0, len(digits), 17)]
    if max(groups) >> 56:
        return False
    frame = b"".join(group.to_bytes(7, "big") for group in groups)
    return zlib.crc32(frame[:-4]).to_bytes(4, "big") == frame[-4:]


def load_grey(path: Path) -> desk.Grey:
    picture = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    if picture is None:
        raise OSError(f"cannot read {path}")
    return np.asarray(picture, dtype=np.uint8)


def save_jpeg(path: Path, picture: desk.Grey, quality: int) -> None:
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes())
    unfinished.rename(path)
