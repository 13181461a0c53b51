"""Fresh sheets from worn ones."""

from pathlib import Path

import pytest

from code_sets import codes_in, made_once
from harness import listing, noise, run, tool, write


@pytest.fixture(scope="module")
def old(tmp_path_factory, pw):
    return made_once(tmp_path_factory, pw, noise(20_500), "--title", "House deeds")


@pytest.fixture
def worn(old):
    """The first page is lost."""
    return write("worn.txt", old.text(range(30, len(old.codes))))


def words(pdf):
    return tool("pdftotext", pdf, "-").decode()


def test_a_reprint_has_the_very_same_codes_and_needs_no_password(old, worn):
    run("reprint", worn, "-o", "new.pdf", "--title", "Deeds again")
    assert codes_in("new.pdf") == old.codes
    assert all(text in words("new.pdf") for text in ["reprinted on", "Deeds again", old.id])


def test_the_password_recovers_the_title(worn, pw):
    run("reprint", worn, "-o", "new.pdf", "--password-file", pw, "--print-names")
    assert all(text in words("new.pdf") for text in ["House deeds", "made on", "reprinted on"])
    run("reprint", worn, "-o", "wrong.pdf", "--password-file", write("bad", "not the one"), status=4)
    assert not Path("wrong.pdf").exists()


def test_a_set_cut_anew_keeps_its_id_and_can_be_cut_back(old, worn, pw):
    assert run("reprint", worn, "-o", "safe.pdf", "--density", "safe", "--json").json["set"] == old.id
    assert run("restore", "safe.pdf", worn, "-o", "-", "--password-file", pw).stdout == old.content
    run("reprint", "safe.pdf", "-o", "back.pdf", "--density", "standard")
    assert codes_in("back.pdf") == old.codes


def test_a_custom_grid_is_reprinted_as_it_was(tmp_path_factory, pw):
    custom = made_once(tmp_path_factory, pw, noise(900), "--qr-version", "30", "--ecc", "Q", "--duplex")
    run("reprint", write("few.txt", custom.text(range(3, 8))), "-o", "new.pdf")
    assert codes_in("new.pdf") == custom.codes


def test_too_few_codes_cannot_be_reprinted(old):
    result = run("reprint", write("few.txt", old.text(range(5))), "-o", "new.pdf", status=3)
    assert "Photograph" in result.stderr and listing() == ["few.txt"]


def test_changing_the_parity_takes_a_new_cut(worn):
    assert "--density" in run("reprint", worn, "-o", "new.pdf", "--parity", "50", status=2).stderr


def test_pages_without_a_title_are_warned_of(worn):
    assert "--title" in run("reprint", worn, "-o", "new.pdf", "--quiet", "--print-names").stderr
