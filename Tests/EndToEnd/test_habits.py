"""What every command does alike: arguments, streams, JSON and privacy."""

import re
from pathlib import Path

import pytest
from PIL import Image

from harness import listing, noise, run, tool, write
from sheets import backup, codes, pages, restored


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


def test_the_summary_goes_to_standard_error_in_plain_text(pw):
    result = backup(noise(300), "s.pdf", pw)
    assert result.stdout == b""
    assert not re.search(r"[\x1b\r]", result.stderr)
    for fact in ("300 bytes", "1 page", "in the clear", "coldpress verify"):
        assert fact in result.stderr


def test_quiet_keeps_only_warnings(pw):
    assert backup(b"x", "s.pdf", pw, "--quiet").stderr == ""
    no_such_glyph = "\U000e0fff\U0003fff0"
    assert backup(b"x", "t.pdf", pw, "--quiet", "--title", no_such_glyph).stderr.startswith("warning:")


def test_a_dry_run_needs_no_password_and_writes_nothing():
    write("big", noise(100 << 10))
    assert "6 pages" in run("backup", "big", "--dry-run").text
    assert listing() == ["big"]


@pytest.mark.parametrize(("locale", "size"), [("en_US.UTF-8", "letter"), ("en_GB.UTF-8", "A4"), ("C", "A4")])
def test_paper_follows_the_locale(locale, size):
    run("backup", "-", "-o", "s.pdf", "--no-encrypt", "--no-self-check", stdin=b"x", env={"LANG": locale})
    assert f"({size})" in tool("pdfinfo", "s.pdf").decode()


def test_output_is_private_whatever_the_umask(pw):
    for out in ("s.pdf", "pages/"):
        run("backup", "-", "-o", out, "--name", "n", "--password-file", pw, stdin=b"x", umask=0)
    run("restore", "pages", "--into", "back", "--password-file", pw, umask=0)
    modes = {name: Path(name).stat().st_mode & 0o777 for name in listing()}
    assert modes == {
        "s.pdf": 0o600,
        "pages": 0o700,
        "pages/page-001.png": 0o600,
        "back": 0o700,
        "back/n": 0o600,
    }


def test_output_is_synced_before_it_gets_its_name(pw):
    backup(b"x", "pages/", pw)
    tracing = ["strace", "-f", "-qq", "-o", "calls", "-e", "trace=fsync,renameat2", "-e", "signal=none"]
    run("restore", "pages", "-o", "out", "--password-file", pw, under=tracing)
    assert re.findall(r"(\w+)\(", Path("calls").read_text()) == ["fsync", "renameat2", "fsync"]


def test_pages_are_600_dpi(pw):
    backup(b"x", "folder", pw, "--format", "png")
    assert [round(dpi) for dpi in Image.open(*pages("folder")).info["dpi"]] == [600, 600]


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


def test_two_complete_sets(pw):
    older = backup(b"older", "pile/1/", pw, "--json", name="notes.txt").json["set"]
    newer = backup(b"newer", "pile/2/", pw, "--json", name="notes.txt").json["set"]
    pile = write("codes.txt", "\n".join(codes("pile")))

    refusal = run("restore", pile, "-o", "-", "--password-file", pw, status=2)
    assert all(word in refusal.stderr for word in (older, newer, "--set"))
    assert restored(pw, pile, "--set", older) == b"older"

    run("restore", pile, "--into", "back", "--password-file", pw)
    assert Path("back/notes.txt").read_bytes() == b"newer"
    assert sorted(path.read_bytes() for path in Path("back").iterdir()) == [b"newer", b"older"]

    before = set(Path().iterdir())
    run("restore", pile, "--password-file", pw)
    (folder,) = set(Path().iterdir()) - before
    assert listing(folder) == listing("back")


def test_into_restores_what_it_can_and_the_lowest_status_wins(pw):
    backup(b"open", "open/", pw, name="open.txt")
    backup(b"locked", "locked/", write("other", "glacier walnut trombone saffron"))
    backup(noise(5000), "partial/", pw)
    stray = write("stray.txt", codes("partial")[0])
    run("restore", "open", "locked", "--into", "a", "--password-file", pw, status=4)
    run("restore", "open", "locked", stray, "--into", "b", "--password-file", pw, status=3)
    assert listing("a") == listing("b") == ["open.txt"]
