"""calibrate: the test sheet, and what is recommended from simulated captures of it."""

import numpy as np
import pytest
from PIL import Image, ImageFilter

import printer
from captures import capture, printed
from harness import run, tool
from page_pictures import load_grey
from rescue_harness import VECTORS

DENSITIES = ["safe", "standard", "dense", "max", "scanner"]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheet")
    run("calibrate", "-o", folder)
    return folder / "page-001.png"


def test_the_sheet_is_one_page_that_reads_perfectly(page):
    run("calibrate", "-o", "sheet.pdf", "--paper", "letter")
    information = tool("pdfinfo", "sheet.pdf").decode().split()
    assert information[information.index("Pages:") + 1] == "1" and "(letter)" in information
    for source in (VECTORS / "frozen-pages/test-sheet-2.pdf", "sheet.pdf", page):
        answer = run("calibrate", source, "--json").json
        assert [each["density"] for each in answer["densities"]] == DENSITIES
        for each in answer["densities"]:
            assert [ink["ink"] for ink in each["inks"]] == ["full", "light"] and each["margin"] > 0.9
            assert all(ink["codes_read"] == ink["codes"] for ink in each["inks"])
        assert answer["recommended"] == "scanner"


def test_the_sheet_of_version_1_is_still_understood():
    answer = run("calibrate", VECTORS / "frozen-pages/test-sheet-1.pdf", "--json").json
    assert [(each["density"], each["codes_read"], each["codes"]) for each in answer["densities"]] == [
        ("safe", 4, 4),
        ("standard", 5, 5),
        ("dense", 5, 5),
        ("max", 14, 14),
    ]
    assert (answer["recommended"], answer["recommended_ink"]) == ("max", "full")


@pytest.mark.parametrize(("name", "ink"), [("inkjet", "light"), ("laser-thin", "full")])
def test_the_ink_that_suits_the_printer_is_recommended(page, name, ink):
    # Just the two bands before the last, since modelling a whole page is slow.
    bands = load_grey(page)[3400:5900]
    sheet = printer.print_page(bands, printer.PRINTERS[name], np.random.default_rng(1))
    answer = run("calibrate", capture(sheet, "scan300", "scan.jpg"), "--json").json
    assert answer["densities"][DENSITIES.index("max")]["ink"] == ink


def test_a_poor_photo_is_recommended_less_than_a_scan(page):
    sheet = printed(page)
    scan, photo = (
        run("calibrate", capture(sheet, profile, f"{profile}.jpg"), "--json").json
        for profile in ("scan300", "photo-poor")
    )
    assert scan["recommended"] == "max"
    assert photo["recommended"] in ("safe", "standard")
    margins = [each["margin"] for each in photo["densities"]]
    assert margins == sorted(margins, reverse=True)
    assert f"Recommended: --density {photo['recommended']}" in run("calibrate", "photo-poor.jpg").text


def test_a_picture_that_barely_reads_is_recommended_nothing(page):
    small = Image.open(page).convert("L").reduce(4)
    small.filter(ImageFilter.GaussianBlur(2.2)).save("blurred.png")
    result = run("calibrate", "blurred.png")
    assert "No density has enough margin" in result.text and "Recommended" not in result.text


def test_the_sheet_is_no_backup_and_a_backup_is_no_sheet(page, pw):
    assert "coldpress calibrate" in run("restore", page, "--password-file", pw, status=3).stderr
    run("backup", pw, "-o", "backup.pdf", "--password-file", pw)
    assert "calibrate -o" in run("calibrate", "backup.pdf", status=3).stderr


def test_it_either_makes_or_reads(page):
    run("calibrate", status=2)
    run("calibrate", page, "-o", "sheet.pdf", status=2)
