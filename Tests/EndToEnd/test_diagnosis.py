"""A picture that gives little is explained."""

import pytest
from PIL import Image, ImageDraw, ImageFilter

from captures import Sheets, found
from harness import noise, run, write
from pictures import saved


@pytest.fixture(scope="module")
def full_page(tmp_path_factory):
    return Sheets.make(tmp_path_factory.mktemp("full"), 18_000).picture()


def problem(picture, pw):
    source = write("picture", saved(picture, "JPEG", quality=90))
    [problem] = run("restore", source, "--json", "--password-file", pw, status=3).json["problems"]
    return problem


def test_a_small_picture_is_told_what_size_is_enough(full_page, pw):
    def at(long_side):
        return full_page.resize((long_side * 210 // 297, long_side), Image.Resampling.BOX)

    answer = problem(at(700), pw)
    assert answer["kind"] == "too-small" and f"{answer['needed_pixels']:,}" in answer["message"]
    assert answer["needed_pixels"] < 3000
    assert len(found(write("larger", saved(at(answer["needed_pixels"]), "JPEG")))) == 30


def test_a_distant_page_in_a_large_picture_is_too_small(full_page, pw):
    photo = Image.new("L", (2000, 1500), 120)
    photo.paste(full_page.resize((420, 594), Image.Resampling.BOX).rotate(8, fillcolor=120), (700, 300))
    answer = problem(photo, pw)
    assert answer["kind"] == "too-small" and answer["needed_pixels"] > 4000


@pytest.mark.parametrize("radius", [4.5, 6, 12])
def test_a_blurred_picture_is_out_of_focus(radius, full_page, pw):
    assert problem(full_page.filter(ImageFilter.GaussianBlur(radius)), pw)["kind"] == "out-of-focus"


def test_a_sharp_page_that_is_badly_marked_is_obscured(full_page, pw):
    marked = full_page.copy()
    for top in range(1000, marked.height, 100):
        marked.paste(0, (0, top, marked.width, top + 45))
    assert problem(marked, pw)["kind"] == "obscured"


def test_a_large_stain_on_a_sharp_page_is_obscured(full_page, pw):
    stain = Image.new("L", full_page.size)
    ImageDraw.Draw(stain).ellipse((200, 700, 2300, 2900), fill=255)
    stained = full_page.copy()
    stained.paste(60, mask=stain.filter(ImageFilter.GaussianBlur(20)))
    assert problem(stained, pw)["kind"] == "obscured"


def test_a_coarse_print_is_not_blamed_on_the_focus(pw):
    options = ("--density", "max", "--paper", "a4", "--password-file", pw, "--no-self-check")
    run("backup", write("large", noise(70_000, seed=1)), "-o", "pages/", *options)
    page = Image.open("pages/page-001.png").convert("L")
    # A viewer sends 100 dpi, and the printer dithers that to its own 600.
    bitmap = page.resize((page.width // 6, page.height // 6), Image.Resampling.BOX)
    printed = bitmap.resize(page.size, Image.Resampling.BILINEAR).convert("1").convert("L")
    answer = problem(printed.reduce(2).filter(ImageFilter.GaussianBlur(0.6)), pw)
    assert answer["kind"] == "indistinct" and "print it again" in answer["hint"]


def test_a_cutting_mat_has_no_codes(pw):
    mat = Image.new("L", (2400, 1800), 95)
    for start in range(0, 2400, 72):
        mat.paste(190, (start, 0, start + 5, 1800))
        mat.paste(190, (0, start, 2400, start + 5))
    assert (
        problem(mat.rotate(2, fillcolor=95).filter(ImageFilter.GaussianBlur(1.5)), pw)["kind"] == "no-codes"
    )


def test_half_a_page_is_cut_off(full_page, pw):
    answer = problem(full_page.crop((0, 0, full_page.width, full_page.height // 2 + 20)), pw)
    assert answer["kind"] == "cut-off" and "15 codes" in answer["message"]


def test_a_picture_of_something_else_has_no_codes(pw):
    assert problem(Image.effect_mandelbrot((2000, 1500), (-2, -1, 1, 1), 30), pw)["kind"] == "no-codes"
    assert problem(Image.effect_mandelbrot((800, 600), (-2, -1, 1, 1), 30), pw)["kind"] == "no-codes"
    assert problem(Image.new("L", (600, 800), 250), pw)["kind"] == "no-codes"
