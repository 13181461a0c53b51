"""The scanner density and light ink, on modelled printers. Every capture is simulated."""

from pathlib import Path

import numpy as np
import pytest

import printer
from captures import capture
from harness import noise, run, write
from page_pictures import is_frame, load_grey
from seeded import seeded_pages
from sheets import backup, codes, printed_text, restored


def top_of_page(density, *options):
    return load_grey(
        seeded_pages(noise(30_000), "noise", Path(f"pages{len(options)}"), density, *options)[0]
    )[:1950]


def read_from(page, name, profile):
    sheet = printer.print_page(page, printer.PRINTERS[name], np.random.default_rng(1))
    found = run("scan", "--reader", "own", capture(sheet, profile, "picture.jpg"), status=None).text
    return sum(map(is_frame, found.split()))


def test_a_scanner_page_holds_230_kb_and_is_reprinted_as_it_was(pw):
    content = noise(150_000)
    made = backup(content, "s.pdf", pw, "--density", "scanner", "--json")
    assert made.json["shard_bytes_per_page"] >= 230_000 and made.json["pages"] == 1
    assert "calibrate" in made.stderr and "600 dpi scan" in printed_text("s.pdf")
    run("reprint", "s.pdf", "-o", "again/", "--title", "T", "--no-self-check")
    assert sorted(codes("again")) == sorted(codes("s.pdf")) and restored(pw, "again") == content


def test_scanner_codes_are_read_from_a_laser_printer():
    assert read_from(top_of_page("scanner"), "laser-bold", "scan600") == 16


def test_max_takes_light_ink_which_an_inkjet_needs():
    assert read_from(top_of_page("max"), "inkjet", "scan300") == 14
    assert read_from(top_of_page("max", "--ink", "full"), "inkjet", "scan300") < 14


@pytest.mark.parametrize("out", ["s.pdf", "pages/"])
def test_light_pages_pass_the_self_check_and_are_known_as_our_own_files(out):
    run("backup", write("a", "secret"), "-o", out, "--no-encrypt", "--ink", "light")
    assert run("verify", out, "--json").json["file_only"]
