"""The rescue kit on its way to a phone: simulated photos of its pages, and the text of its start code."""

import dataclasses
import subprocess
from pathlib import Path

import cv2
import numpy as np

import camera
import printer
from page_pictures import A4_WIDTH_MM, load_grey, save_jpeg

# zbar loses a large code that curls or slants, so the start page asks for a flat page and a level phone.
PROFILES = camera.PROFILES | {"flat": dataclasses.replace(camera.PROFILES["photo"], curl_mm=1, tilt_deg=3)}


def on_laser(page: Path) -> camera.Plane:
    return camera.print_page(load_grey(page), A4_WIDTH_MM, np.random.default_rng(1))


def on_inkjet(page: Path) -> camera.Plane:
    """By a driver that shrinks the page by 4%."""
    grey = load_grey(page)
    height, width = grey.shape
    shrink = cv2.getRotationMatrix2D((width / 2, height / 2), 0, 0.96)
    shrunk = cv2.warpAffine(grey, shrink, (width, height), borderValue=(255,))
    return printer.print_page(shrunk.astype(np.uint8), printer.PRINTERS["inkjet"], np.random.default_rng(1))


def photo(sheet: camera.Plane, path: Path, seed: int, profile: str = "photo", damage: str = "") -> Path:
    """The seed also says by how many quarters the phone is turned."""
    settings = PROFILES[profile]
    picture = camera.capture(sheet, settings, damage, np.random.default_rng(seed))
    save_jpeg(path, np.rot90(picture, seed), settings.jpeg)
    return path


def halves(sheet: camera.Plane) -> list[camera.Plane]:
    """The upper and the lower part of a sheet, each lying as a whole page does in a photo."""
    reach = len(sheet) * 55 // 100
    return [np.ascontiguousarray(np.rot90(part)) for part in (sheet[:reach], sheet[-reach:])]


def start_text(picture: Path) -> str:
    """As zbar reads it."""
    command = ["zbarimg", "--nodbus", "-q", "--raw", "-Sdisable", "-Sqrcode.enable", str(picture)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    [text] = [line for line in lines if line.startswith("data:")]
    return text
