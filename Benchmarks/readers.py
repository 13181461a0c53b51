"""The three readers that are compared, each run on one picture and timed."""

from __future__ import annotations

import base64
import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import cv2
import zxingcpp

from measure import COLDPRESS, Measurement, measure
from page_pictures import load_grey


@dataclass(frozen=True)
class Result:
    """The bytes of each code that a reader found, and the CPU seconds that it took."""

    codes: list[bytes]
    seconds: float


def run(*command: str | Path, status_if_none: int) -> Measurement:
    done = measure(*command, check=False)
    if done.status not in (0, status_if_none):
        sys.exit(f"{command[0]} failed with status {done.status} on {command[-1]}:\n{done.stderr}")
    return done


def coldpress(path: Path, reader: str = "own") -> Result:
    done = run(COLDPRESS, "scan", "--json", "--reader", reader, path, status_if_none=3)
    return Result(
        [base64.b64decode(json.loads(line)["base64"]) for line in done.stdout.splitlines()], done.cpu_seconds
    )


def zbar(path: Path) -> Result:
    done = run(
        "zbarimg", "--nodbus", "--quiet", "--xml", "-Sdisable", "-Sqrcode.enable", path, status_if_none=4
    )
    codes = [
        base64.b64decode(data.text or "") if data.get("format") == "base64" else (data.text or "").encode()
        for data in ElementTree.fromstring(done.stdout).iterfind(".//{*}data")
    ]
    return Result(codes, done.cpu_seconds)


def zxing(path: Path) -> Result:
    """In this process, so the time counts decoding the file but not starting a program."""
    cv2.setNumThreads(1)
    start = time.process_time()
    found = zxingcpp.read_barcodes(
        load_grey(path), formats=zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    )
    return Result([bytes(code.bytes) for code in found], time.process_time() - start)


READERS: dict[str, Callable[[Path], Result]] = {"coldpress": coldpress, "zbar": zbar, "zxing-cpp": zxing}
