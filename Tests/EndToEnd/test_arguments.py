"""Options, operands and their defaults."""

from pathlib import Path

import pytest

from harness import listing, noise, run, tool, write
from sheets import restored


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("bakcup f", "Did you mean backup?"),
        ("backup f --titel x", "Did you mean --title?"),
        ("backup f --dens max", "Did you mean --density?"),
        ("backup f --density standrad", "Did you mean standard?"),
        ("backup f --qr-version 41", "from 1 to 40"),
        ("backup f --jobs 99999999999999999999", "whole number"),
        ("backup f --title", "needs a value"),
        ("backup f --title --force", "needs a value"),
        ("backup f --title a --title b", "given twice"),
        ("backup f --force=yes", "takes no value"),
        ("backup f --output=", "empty path"),
        ("backup f --password=hunter2", "--password-file"),
        ("backup f --no-encrypt --password-file f", "cannot be used together"),
        ("backup f --generate-password --password-file f", "cannot be used together"),
        ("backup f --password-out p", "needs --generate-password"),
        ("backup - --password-file - -o s.pdf", "standard input"),
        ("backup - --password-file /dev/stdin -o s.pdf", "standard input"),
        ("backup f -o - --generate-password --password-out -", "standard output"),
        ("backup f -o sheets --no-encrypt", ".pdf"),
        ("restore", "SOURCE"),
        ("restore - -", "standard input"),
        ("restore f -o a --into b", "cannot be used together"),
    ],
)
def test_wrong_usage_is_explained(line, expected):
    write("f", "content")
    result = run(*line.split(), status=2)
    assert expected in result.stderr
    assert "hunter2" not in result.stderr
    assert (result.stdout, listing()) == (b"", ["f"])


def test_every_spelling_of_an_option(pw):
    write("-f", "content")
    run("-q", "backup", "-qfos.pdf", f"--password-file={pw}", "--paper", "A4", "-j1", "--", "-f")
    assert restored(pw, "s.pdf") == b"content"


def test_empty_standard_input_needs_allow_empty(pw):
    arguments = ["backup", "-", "-o", "s.pdf", "--password-file", pw]
    refusal = run(*arguments, status=None)
    assert refusal.status != 0
    assert "--allow-empty" in refusal.stderr
    assert listing() == []
    run(*arguments, "--allow-empty", "--name", "nothing.txt")
    run("restore", "s.pdf", "--password-file", pw)
    assert Path("nothing.txt").read_bytes() == b""


def test_a_dry_run_needs_no_password_and_writes_nothing():
    write("big", noise(100 << 10))
    assert "6 pages" in run("backup", "big", "--dry-run").text
    assert listing() == ["big"]


@pytest.mark.parametrize(("locale", "size"), [("en_US.UTF-8", "letter"), ("en_GB.UTF-8", "A4"), ("C", "A4")])
def test_paper_follows_the_locale(locale, size):
    run("backup", "-", "-o", "s.pdf", "--no-encrypt", "--no-self-check", stdin=b"x", env={"LANG": locale})
    assert f"({size})" in tool("pdfinfo", "s.pdf").decode()
