"""Sheets that a release printed. If a test here fails, the change is wrong: the sheets cannot be."""

import pytest

from harness import run
from rescue_harness import VECTORS

FROZEN = VECTORS / "frozen"
KEYS = {
    "pbkdf2": ["--password-file", FROZEN / "password.txt"],
    "argon2id": ["--password-file", FROZEN / "password.txt"],
    "shares": [FROZEN / "shares" / "share-1.pdf", FROZEN / "shares" / "share-3.pdf"],
    "unencrypted": ["--no-encrypt"],
}


@pytest.mark.parametrize("name", KEYS)
def test_it_still_opens(name):
    result = run("restore", FROZEN / f"{name}.pdf", *KEYS[name], "-o", "-", real=True)
    assert result.stdout == (FROZEN / "document.txt").read_bytes()


@pytest.mark.parametrize("name", ["scanner", "light"])
def test_the_finest_sheets_still_open(name):
    result = run("restore", VECTORS / f"frozen-pages/{name}.pdf", *KEYS["pbkdf2"], "-o", "-", real=True)
    assert result.stdout == (FROZEN / "document.txt").read_bytes()
