"""The files that coldpress writes are no evidence about paper."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from captures import Sheets
from harness import run, tool, write


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    return Sheets.make(tmp_path_factory.mktemp("own"), 2000)


@pytest.fixture(params=["pdf", "png"])
def own(request, sheets):
    """The set's own file, in the working folder."""
    if request.param == "png":
        return shutil.copy(sheets.pages[0], "page-001.png")
    run("reprint", sheets.pages[0], "-o", "sheets.pdf", "--title", "T", "--typed-copy", "--no-self-check")
    return "sheets.pdf"


def test_alone_they_verify_and_say_what_was_not_checked(own):
    result = run("verify", ".")
    assert "Verdict: good" in result.text and "only the file was checked" in result.text
    assert "Only the file was checked" in run("verify", own, "--quiet").stderr
    answer = run("verify", ".", "--json").json
    assert (answer["file_only"], answer["own_files"], answer["problems"]) == (True, [own], [])


@pytest.mark.parametrize("is_broken", [False, True])
def test_beside_an_unreadable_photo_they_do_not_count(own, sheets, is_broken):
    sheets.picture(dpi=20).save("IMG.jpg")
    if is_broken:
        write("IMG.jpg", Path("IMG.jpg").read_bytes()[:30])
    result = run("verify", ".", "--json", status=1 if is_broken else 3)
    assert (result.json["verdict"], result.json["file_only"]) == ("not-restorable", False)
    assert "IMG.jpg" in result.stderr and f"itself wrote {own}" in result.stderr


def test_they_do_not_fill_the_gaps_of_a_photo(own, sheets):
    page = sheets.picture(dpi=200)
    page.crop((0, 0, page.width, page.height // 3)).save("top.png")
    alone, beside = (run("verify", source, "--json", status=5).json["sets"] for source in ("top.png", "."))
    assert alone == beside


def test_a_picture_that_gave_nothing_is_named_under_a_good_verdict(sheets):
    sheets.picture(dpi=200).save("sharp.png")
    sheets.picture(dpi=20).save("tiny.png")
    assert "tiny.png" in run("verify", ".", "--quiet").stderr


def test_a_scan_with_the_header_of_our_pages_is_a_picture(sheets):
    page = Image.open(sheets.pages[0])
    page.rotate(0.1, fillcolor=1).save("scan.png", dpi=(600, 600))
    assert Path("scan.png").read_bytes()[:54] == sheets.pages[0].read_bytes()[:54]
    assert run("verify", "scan.png", "--json").json["own_files"] == []


def test_key_sheets_count_only_as_paper_or_as_given_keys():
    run("backup", write("will", "cat"), "-o", "s.pdf", "--shares", "2/2", "--shares-dir", "keys")
    tool("pdftoppm", "-gray", "-r", 150, "-singlefile", "s.pdf", "photo")
    (beside,) = run("verify", "photo.pgm", "keys", "--json").json["sets"]
    assert (beside["opened"], beside["shares_read"]) == (False, [])
    given = ("--share-file", "keys/share-1.pdf", "--share-file", "keys/share-2.pdf")
    assert run("verify", "photo.pgm", *given, "--json").json["sets"][0]["opened"]


def test_the_test_sheet_itself_does_not_flatter_a_printer():
    run("calibrate", "-o", "sheet.pdf")
    assert "Only the file was checked" in run("calibrate", "sheet.pdf").stderr
    tool("pdftoppm", "-gray", "-r", 110, "-singlefile", "sheet.pdf", "photo")
    alone, beside = (run("calibrate", source, "--json").json for source in ("photo.pgm", "."))
    assert alone["densities"] == beside["densities"] and beside["recommended"] != "max"
