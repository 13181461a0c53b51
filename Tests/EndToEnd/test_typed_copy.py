"""The lines that restore a short secret without a camera."""

import random
import re
from pathlib import Path

import pytest

from harness import listing, noise, run, tool, write
from rescue_harness import rescue

SECRET = b"recovery codes: 1234-5678 8765-4321\n"


def typed_lines(pdf):
    text = tool("pdftotext", "-layout", pdf, "-").decode()
    return [
        " ".join(line.split())
        for line in re.findall(r"^\s*\d{3}(?: +[0-9A-Z]{3,4}){3,}$", text, re.MULTILINE)
    ]


@pytest.fixture(scope="module")
def sheet(tmp_path_factory, pw):
    folder = tmp_path_factory.mktemp("typed")
    run("backup", write(folder / "codes.txt", SECRET), "-o", folder / "sheet.pdf", "--password-file", pw)
    return folder / "sheet.pdf"


def restore(lines, pw, status=0):
    return run("restore", "-", "-o", "-", "--password-file", pw, stdin="\n".join(lines), status=status)


@pytest.mark.parametrize("mode", [[], ["-layout"], ["-raw"]])
def test_the_text_of_the_pdf_restores(sheet, pw, mode):
    write("page.txt", tool("pdftotext", *mode, sheet, "-"))
    assert run("restore", "page.txt", "-o", "-", "--password-file", pw).stdout == SECRET
    assert rescue("page.txt", "-o", "-", "--password-file", pw).stdout == SECRET


def test_sloppy_typing_restores_from_several_files(sheet, pw):
    lines = [line.lower().replace("0", "O").replace("1", "l").replace(" ", "") for line in typed_lines(sheet)]
    random.Random(1).shuffle(lines)
    write("typed/monday.txt", "\r\n".join(lines[:5]).encode("utf-16"))
    write("typed/tuesday.txt", "\n".join(lines[5:]))
    run("restore", "typed", "--into", "out", "--password-file", pw)
    assert Path("out/codes.txt").read_bytes() == SECRET


@pytest.mark.parametrize("seed", range(8))
def test_a_slip_is_traced_to_its_line(sheet, pw, seed):
    chance = random.Random(seed)
    lines = [line.replace(" ", "") for line in typed_lines(sheet)]
    number = 0 if seed < 2 else chance.randrange(1, len(lines))
    line = lines[number]
    at = 2 if seed == 2 else chance.choice([i for i in range(len(line) - 1) if line[i] != line[i + 1]])
    slip = line[at + 1] + line[at] if seed % 2 else chance.choice("XY".replace(line[at], "")) + line[at + 1]
    lines[number] = line[:at] + slip + line[at + 2 :]
    assert re.search(f"ine {number:03} .*(typo|mistyped)", restore(lines, pw, status=3).stderr)
    assert (
        f" {number:03}: missing or mistyped" in rescue("-", stdin="\n".join(lines).encode(), status=3).stderr
    )


def test_a_missing_line_is_named(sheet, pw):
    lines = typed_lines(sheet)
    assert "line 004 is missing." in restore(lines[:4] + lines[5:], pw, status=3).stderr


def test_four_kibibytes_go_on_extra_pages_when_asked(pw):
    content = noise(4096)
    options = [write("key.bin", content), "--password-file", pw, "--json"]
    plain = run("backup", *options, "-o", "plain.pdf").json
    planned = run("backup", *options, "--typed-copy", "--dry-run").json
    asked = run("backup", *options, "--typed-copy", "-o", "asked.pdf").json
    assert (typed_lines("plain.pdf"), plain["typed_lines"]) == ([], 0)
    assert plain["pages"] < asked["pages"] == planned["pages"]
    assert len(typed_lines("asked.pdf")) == asked["typed_lines"]
    assert restore([tool("pdftotext", "asked.pdf", "-").decode()], pw).stdout == content


def test_a_long_document_is_refused_before_the_password():
    result = run("backup", write("long", noise(4600)), "--typed-copy", "--no-encrypt", status=1)
    assert "--typed-copy" in result.stderr
    assert listing() == ["long"]


def test_a_reprint_has_the_same_lines_unless_told_not_to(sheet):
    run("reprint", sheet, "-o", "same.pdf")
    run("reprint", sheet, "-o", "bare.pdf", "--no-typed-copy")
    assert typed_lines("same.pdf") == typed_lines(sheet) != []
    assert typed_lines("bare.pdf") == []


def test_typed_lines_alone_can_be_verified_and_reprinted(sheet, pw):
    write("typed.txt", "\n".join(typed_lines(sheet)))
    assert "Only the typed copy" in run("verify", "typed.txt", "--password-file", pw, status=5).text
    assert "do not mix" in run("reprint", "typed.txt", "-o", "pages/").stderr
    assert run("restore", "pages", "-o", "-", "--password-file", pw).stdout == SECRET
