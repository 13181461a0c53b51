"""Getting codes in from anywhere, and hearing how far that has come."""

import re
import textwrap
from pathlib import Path

import pytest

from harness import PASSWORD, Terminal, listing, noise, run, tool, write
from sheets import backup, codes, restored
from three_pages import CONTENT


@pytest.mark.parametrize(
    "saved",
    [
        lambda code: f"QR-Code:{code}\n",
        lambda code: f"{code}\r\n",
        lambda code: f'"{code}"\n',
        lambda code: "\n".join(textwrap.wrap(code, 72)) + "\n",
        lambda code: code,
    ],
    ids=["prefix", "CRLF", "quotes", "wrapped", "run together"],
)
def test_any_readers_text_restores(made, pw, saved):
    assert restored(pw, "-", stdin="".join(map(saved, made.codes[0] + made.codes[2]))) == CONTENT


def test_missing_pages_and_places_are_named_and_nothing_is_written(made, pw):
    page = made.picture()
    page.paste(255, (0, page.height // 2, page.width // 4, page.height))
    page.save("torn.pgm")
    report = run("restore", "torn.pgm", "--password-file", pw, status=3).stderr
    assert re.search(r"page 1 +\d+ of 30 \(missing .*A6", report)
    assert re.search("page 2 +not seen", report)
    assert re.search("page 3 +not seen", report)
    assert listing() == ["torn.pgm"]


def test_a_large_input_says_its_page_count_first_and_shows_progress():
    write("big", noise(2_000_000))
    with Terminal("backup", "big") as terminal:
        count = int(terminal.expect(r"(\d+) pages")[1])
        terminal.answer("New password: ", PASSWORD)
        terminal.answer("Repeat the password: ", PASSWORD)
        done, total = map(int, terminal.expect(r"\] (\d+) of (\d+)\D").groups())
    assert done < total <= count


def test_restoring_without_the_password_fails_and_writes_nothing(made):
    result = run("restore", "-", "-o", "out", stdin="\n".join(made.codes[0] + made.codes[1]), status=2)
    assert "--password-file" in result.stderr
    assert (result.stdout, listing()) == (b"", [])


def test_strangers_codes_and_those_of_other_sets_are_passed_over(made, pw):
    tool("qrencode", "-o", "menu.png", "https://example.com/menu")
    backup(noise(5000), "other/", pw)
    text = "\n".join([codes("other")[0], *made.codes[1], "CP1-123", *made.codes[1], *reversed(made.codes[0])])
    assert restored(pw, "menu.png", "-", stdin=text) == CONTENT


def test_a_pasted_code_may_be_longer_than_the_terminals_line(pw):
    backup(b"secret", "pages/", pw, "--qr-version", 40, "--ecc", "L")
    code = codes("pages")[0]
    assert len(code) > 4096
    with Terminal("restore", "-", "-o", "out", "--password-file", pw) as terminal:
        terminal.expect("Ctrl-D")
        terminal.send(code + "\r")
        terminal.finish()
    assert Path("out").read_bytes() == b"secret"
