"""Scans of all sizes and qualities, simulated by resampling and filtering the page images."""

import re

import pytest
from PIL import Image, ImageFilter, ImageOps

from harness import noise, run
from sheets import backup, restored
from three_pages import CONTENT


def test_a_perfect_code_reads_wherever_it_lies(made):
    page = made.picture(dpi=300)
    assert len(made.codes[0]) == 30
    for shift in (1, 2, 3):
        assert made.share_read(ImageOps.expand(page, (shift, shift, 0, 0), fill=255)) == 1


@pytest.mark.parametrize("dpi", [200, 1200])
def test_small_and_large_scans_read_without_resizing(made, dpi):
    assert made.share_read(made.picture(dpi)) == 1


def test_the_largest_code_reads(pw):
    backup(noise(500), "pages/", pw, "--qr-version", 40, "--no-self-check")
    assert restored(pw, "pages") == noise(500)


@pytest.mark.parametrize("ink", [ImageFilter.MaxFilter(3), ImageFilter.MinFilter(3)], ids=["thin", "bold"])
def test_pale_print_reads_whether_thin_or_bold(made, ink):
    pale = made.picture().filter(ink).reduce(2).point(lambda grey: 150 + grey * 90 // 255)
    assert made.share_read(pale) == 1


def test_a_lost_page_is_survived(made, pw):
    assert len(made.pages) == 3
    assert restored(pw, *made.pages[1:]) == CONTENT


def test_a_picture_that_is_too_small_is_called_so_with_the_size_needed(made, pw):
    made.picture(dpi=300).filter(ImageFilter.GaussianBlur(2)).resize((595, 841)).save("small.jpg")
    report = run("restore", "small.jpg", "--password-file", pw, status=3).stderr
    assert "too small" in report
    assert re.search(r"\d,?\d{3}", report.split("too small")[1])


def test_no_webcam_is_needed_for_pictures_or_pdfs(made, pw):
    made.picture(dpi=300).save("phone.jpg", quality=80)
    Image.open(made.pages[1]).convert("L").reduce(2).save("scanner.pdf", resolution=300)
    assert restored(pw, "phone.jpg", "scanner.pdf") == CONTENT
