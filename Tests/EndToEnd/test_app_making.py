"""Making sheets in the app: its checks, its key sheets, and the browser's own printing."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import browsers
import printer
from apps import make, saved, unlock
from captures import capture
from harness import PASSWORD, noise, run, tool, write
from page_pictures import CODES_A_PAGE, load_grey


@pytest.fixture
def form(tab):
    tab.click("Make sheets")
    return tab


def test_it_refuses_what_would_not_do(form):
    def refused(words):
        form.click("Make the PDF")
        form.page.get_by_role("alert").get_by_text(words).wait_for()

    refused("Type a text, or choose files")
    form.choose("Choose files", write("large", bytes(5_000_001)))
    form.wait_for("more than this page takes: 5 MB")
    form.fill("Text to keep", "secret")
    form.fill("Title", "Quetzalcoatl Xylophone")
    form.fill("New password", "quetzalcoatl xylophone")
    refused("it is built on the title")
    form.fill("New password", PASSWORD)
    refused("The two passwords do not match")
    form.fill("Title", "")
    form.choose("Choose files", write("a/same", "1"))
    form.wait_for("same, 1 byte")
    form.page.get_by_placeholder("same").wait_for()
    form.choose("Choose files", write("other", "2"))
    form.wait_for("same, other: 2 files")
    form.choose("Choose files", write("b/same", "2"))
    form.wait_for("Two of the files are called same.")


def test_the_self_check_can_fail(browser):
    tab = browsers.Tab(browser)
    # Blots out one code of the page on its way to the reader.
    tab.page.evaluate("""() => { const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message, ...rest) {
          if (message.task === "readBack") message.parameters[0].codes[1].stencil.bits.fill(0);
          post.call(this, message, ...rest);
        }; }""")
    tab.click("Make sheets")
    tab.fill("Text to keep", "secret")
    tab.click("Key sheets, shared out among people you trust")
    tab.click("Make the PDF")
    tab.wait_for("The self-check failed: code B1 on page 1 did not read back")
    assert "Save the PDF" not in tab.text


def test_key_sheets_beside_a_suggested_password_and_a_hidden_title(form):
    form.fill("Text to keep", "secret")
    form.fill("Title", "Hidden words")
    form.click("More options")
    form.click("Leave the title off the pages")
    form.click("Either: a password for you, and key sheets for them")
    form.click("Suggest one")
    form.wait_for("Write these words down")
    password = form.page.get_by_label("New password").input_value()
    pdf = make(form, password)
    keys = write(*form.save("Download the key sheets"))
    assert len(password.split()) == 8 and "Hidden" not in pdf.name + tool("pdfinfo", pdf).decode()
    assert run("restore", pdf, "-o", "-", "--password-file", write("pw", password)).stdout == b"secret"
    tool("pdftoppm", "-gray", "-f", 2, keys, "key")
    assert run("restore", pdf, "key-2.pgm", "key-3.pgm", "-o", "-").stdout == b"secret"


def side_of_codes(pdf):
    """The least and the most pixels along a code's side at 300 dpi, and how many pages there are."""
    tool("pdftoppm", "-gray", "-r", 300, pdf, pdf.stem)
    pages = sorted(Path().glob(f"{pdf.stem}-*.pgm"))
    codes = [json.loads(line)["corners"] for line in run("scan", "--json", *pages).text.splitlines()]
    sides = [math.dist(corners[0], corners[end]) for corners in codes for end in (1, 3)]
    return min(sides), max(sides), len(pages), len(codes)


@pytest.mark.parametrize(("locale", "size"), [("en-GB", "A4"), ("en-US", "letter")])
def test_printing_keeps_the_programs_size_on_either_paper(browser, locale, size):
    tab = browsers.Tab(browser, locale=locale)
    tab.click("Make sheets")
    tab.choose("Choose files", write("noise.bin", noise(30_000)))
    pdf, key = make(tab), ("--password-file", write("pw", PASSWORD))
    assert f"({size})" in tool("pdfinfo", pdf).decode()
    run("backup", "noise.bin", "-o", "program.pdf", "--no-self-check", *key)
    side, _, *counts = side_of_codes(Path("program.pdf"))
    # The print dialog would keep the page to itself.
    tab.page.evaluate(
        "() => { window.print = () => document.querySelector('main').append('The dialog is open'); }"
    )
    tab.click("Print")
    tab.wait_for("The dialog is open")
    printed = [write(f"{paper}.pdf", tab.page.pdf(format=paper)) for paper in ("A4", "Letter")]
    for file in [pdf, *printed]:
        assert side_of_codes(file) == (pytest.approx(side, rel=0.01), pytest.approx(side, rel=0.01), *counts)
    for file in printed:
        assert run("restore", f"{file.stem}-1.pgm", f"{file.stem}-3.pgm", "-o", "-", *key).stdout == noise(
            30_000
        )
    assert tab.errors == []


@pytest.mark.parametrize(("density", "size"), [("max", 70_000), ("scanner", 170_000)])
def test_the_finest_pages_go_through_a_simulated_printer_and_come_back_from_a_scanned_pdf(
    form, density, size
):
    form.choose("Choose files", write("noise.bin", noise(size)))
    form.click("More options")
    form.page.get_by_label("Density").select_option(density)
    pdf = make(form)
    assert len(run("scan", pdf).text.split()) == CODES_A_PAGE[density]
    tool("pdftoppm", "-gray", "-r", 600, "-singlefile", pdf, "page")
    model = printer.PRINTERS["inkjet" if density == "max" else "laser-bold"]
    sheet = printer.print_page(load_grey(Path("page.pgm")), model, np.random.default_rng(1))
    Image.open(capture(sheet, "scan600", "scan.jpg")).save("scan.pdf", resolution=600, quality=90)
    form.click("Restore")
    form.choose("Add photos", Path("scan.pdf"))
    unlock(form)
    assert saved(form)[1] == noise(size)
