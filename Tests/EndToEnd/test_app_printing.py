"""What Chromium, Firefox and WebKit really print for the app."""

import math
from pathlib import Path
from statistics import median

import pytest

import browser_printing
import browsers
from apps import make
from captures import found
from harness import PASSWORD, noise, run, tool, write
from page_pictures import load_grey

# The least share of their size that the codes keep. WebKit prints within margins of its own.
LEAST_SCALE = {"chromium": 0.99, "firefox": 0.99, "webkit": 0.93}


@pytest.fixture(params=["A4", "Letter"])
def paper(request):
    return request.param


@pytest.fixture(params=LEAST_SCALE)
def printing(request, paper):
    """The engine's name, its tab, and a function that presses a print button and gives the PDF."""
    if request.param == "chromium":
        start = browser_printing.chromium(request.getfixturevalue("tab"), paper)
    else:
        start = getattr(browser_printing, request.param)(Path("printer.pdf").resolve(), paper)
    with start as (tab, press):
        yield request.param, tab, press


def pages_of(name, pdf):
    tool("pdftoppm", "-gray", "-r", 300, write(f"{name}.pdf", pdf), name)
    return sorted(Path().glob(f"{name}-*.pgm"))


def sides(pages):
    return [math.dist(code["corners"][0], code["corners"][end]) for code in found(*pages) for end in (1, 3)]


def inked_size(page):
    rows, columns = (load_grey(page) < 128).nonzero()
    return rows.max() - rows.min(), columns.max() - columns.min()


def test_every_page_is_printed_whole_and_each_key_sheet_by_itself(printing, paper):
    engine, tab, press = printing
    tab.click("Make sheets")
    tab.choose("Choose files", write("noise.bin", noise(30_000)))
    tab.click("Either: a password for you, and key sheets for them")
    saved = pages_of("saved", make(tab).read_bytes())
    printed = pages_of("set", press("Print"))
    assert f"({paper.lower()})" in tool("pdfinfo", "set.pdf").decode().lower()
    assert len(printed) == len(saved) and len(sides(printed)) == len(sides(saved))
    for page, model in zip(printed, saved, strict=True):
        scale = median(sides([page])) / median(sides([model]))
        assert LEAST_SCALE[engine] < scale < 1.01
        # Nothing is cut off, and the browser adds no header with its address.
        assert inked_size(page) == pytest.approx([scale * side for side in inked_size(model)], rel=0.006)

    keys = []
    for number in (1, 3):
        (sheet,) = pages_of(f"key{number}", press(f"Print key sheet {number}"))
        (model,) = pages_of(f"model{number}", tab.save(f"Save key sheet {number}")[1])
        assert [code["text"] for code in found(sheet)] == [code["text"] for code in found(model)]
        keys.append(sheet)
    assert run("restore", printed[0], printed[-1], *keys, "-o", "-").stdout == noise(30_000)


@pytest.mark.parametrize(("locale", "size"), [("en-GB", "A4"), ("en-US", "letter")])
def test_either_layout_keeps_the_programs_size_on_either_paper(browser, paper, locale, size):
    with browser_printing.chromium(browsers.Tab(browser, locale=locale), paper) as (tab, press):
        tab.click("Make sheets")
        tab.choose("Choose files", write("noise.bin", noise(30_000)))
        pdf, key = make(tab), ("--password-file", write("pw", PASSWORD))
        assert f"({size})" in tool("pdfinfo", pdf).decode()
        run("backup", "noise.bin", "-o", "program.pdf", "--no-self-check", *key)
        wanted = sides(pages_of("program", Path("program.pdf").read_bytes()))
        for name, content in {"saved": pdf.read_bytes(), "printed": press("Print")}.items():
            assert sides(pages_of(name, content)) == pytest.approx(wanted, rel=0.01)
        assert tab.errors == []
