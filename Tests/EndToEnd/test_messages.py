"""What goes to which stream, in words and in JSON."""

import re

import pytest

from harness import noise, run
from sheets import backup


def test_the_summary_goes_to_standard_error_in_plain_text(pw):
    result = backup(noise(300), "s.pdf", pw, "--title", "Notes")
    assert result.stdout == b""
    assert not re.search(r"[\x1b\r]", result.stderr)
    for fact in ("300 bytes", "1 page", "in the clear", "coldpress verify"):
        assert fact in result.stderr


def test_quiet_keeps_only_warnings(pw):
    assert backup(b"x", "s.pdf", pw, "--quiet").stderr == ""
    no_such_glyph = "\U000e0fff\U0003fff0"
    assert backup(b"x", "t.pdf", pw, "--quiet", "--title", no_such_glyph).stderr.startswith("warning:")


@pytest.mark.parametrize(
    ("line", "kind", "status"),
    [("bakcup", "usage", 2), ("backup f -o -", "usage", 2), ("backup absent --no-encrypt", "system", 1)],
)
def test_with_json_an_error_is_json_too(line, kind, status):
    result = run(*line.split(), "--json", status=status)
    error = result.json["error"]
    assert (error["kind"], error["status"]) == (kind, status)
    assert error["message"] in result.stderr
    assert error["hint"] in result.stderr


def test_json_is_one_document_and_keeps_titles_as_text(pw):
    title = 'a "quote" \\ \x1b[2J \x9b \u202e 東京'
    made = backup(b"x", "pages/", pw, "--title", title, "--json")
    back = run("restore", "pages", "-o", "out", "--password-file", pw, "--json")
    assert made.json["title"] == back.json["restored"][0]["title"] == title
    assert made.json["set"] == back.json["restored"][0]["set"]
    assert not re.search("[\x1b\x9b\u202e]", made.text + back.text)
    wrong = run("restore", "pages", "-o", "new", "--password-file", "-", "--json", stdin="wrong", status=4)
    assert wrong.json["error"]["kind"] == "wrong-password"
