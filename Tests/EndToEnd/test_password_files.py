"""Passwords from files, however they were saved, and what is refused."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

import pytest

from harness import PASSWORD, listing, run, start, write
from sheets import backup, codes, restored

ACCENTED = " crème brûlée 🔑 über tundra "


@pytest.fixture
def sheets() -> Path:
    """The codes of "secret" under `ACCENTED`."""
    backup(b"secret", "pages/", write("pw", ACCENTED))
    return write("codes.txt", "\n".join(codes("pages")))


def test_every_way_to_save_the_first_line(sheets):
    for saved in (
        f"{ACCENTED}\n".encode(),
        f"{ACCENTED}\r\n".encode(),
        f"{ACCENTED}\nsecond line\n".encode(),
        f"{ACCENTED}\r\n".encode("utf-8-sig"),
        codecs.BOM_UTF16_LE + f"{ACCENTED}\r\n".encode("utf-16-le"),
        codecs.BOM_UTF16_BE + ACCENTED.encode("utf-16-be"),
        unicodedata.normalize("NFD", ACCENTED).encode(),
    ):
        assert restored(write("saved", saved), sheets) == b"secret", saved
    run("restore", sheets, "-o", "-", "--password-file", write("saved", ACCENTED.strip()), status=4)


def test_what_the_eye_would_miss_is_pointed_out(sheets):
    for saved, warning in [
        (f"{PASSWORD} ", "ends with a space"),
        (f"{PASSWORD}\t", "a tab"),
        (PASSWORD.replace(" ", "\xa0"), "no-break space"),
        (f"{PASSWORD}\u200b", "invisible character"),
    ]:
        assert warning in run("restore", sheets, "--password-file", write("saved", saved), status=4).stderr


def test_standard_input_and_a_pipe_that_stays_open(sheets):
    assert restored(Path("-"), sheets, stdin=ACCENTED) == b"secret"
    reader, writer = os.pipe()
    os.write(writer, f"{ACCENTED}\n".encode())
    result = run("restore", sheets, "-o", "-", "--password-file", f"/dev/fd/{reader}", pass_fds=[reader])
    os.close(reader)
    os.close(writer)
    assert result.stdout == b"secret"


@pytest.mark.parametrize(
    ("saved", "reason"),
    [(b"", "empty"), (b"\n" + PASSWORD.encode(), "empty"), ("crème brûlée".encode("latin-1"), "UTF-8")],
)
def test_a_file_that_holds_no_password_is_explained(saved, reason):
    write("pw", saved)
    assert reason in run("backup", "-", "-o", "s.pdf", "--password-file", "pw", stdin=b"x", status=2).stderr


def test_with_no_terminal_and_no_file_backup_fails_before_it_reads_anything():
    with start("backup", "-", "-o", "s.pdf") as process:
        assert process.wait(timeout=60) == 2
        assert b"--password-file" in process.stderr.read()


@pytest.mark.parametrize(
    ("password", "reason"), [("letmein123", "common"), ("Quillfeather Zbornak", "title")]
)
def test_a_weak_password_is_refused_with_the_reason_unless_allowed(password, reason):
    arguments = ["backup", "-", "-o", "s.pdf", "--title", "Quillfeather Zbornak", "--password-file", "pw"]
    weak = write("pw", password)
    assert reason in run(*arguments, stdin=b"x", status=2).stderr
    assert listing() == ["pw"]
    run(*arguments, "--allow-weak-password", stdin=b"x")
    assert restored(weak, "s.pdf") == b"x"


def test_a_generated_password_goes_to_its_private_file_and_nowhere_else():
    result = run(
        "backup", "-", "-o", "s.pdf", "--generate-password", "--password-out", "pw", "--json", stdin=b"x"
    )
    password = Path("pw").read_text()
    assert re.fullmatch(r"([a-z]+ ){7}[a-z]+\n", password)
    assert password.strip() not in result.text + result.stderr
    assert Path("pw").stat().st_mode & 0o777 == 0o600
    assert restored(Path("pw"), "s.pdf") == b"x"


def test_a_generated_password_is_never_lost_and_replaces_nothing():
    arguments = ["backup", write("notes", "x"), "-o", "s.pdf", "--generate-password"]
    assert "--password-out" in run(*arguments, status=2).stderr
    run(*arguments, "--password-out", write("pw", "old"), status=1)
    run(*arguments, "--password-out", "./s.pdf", "--force", status=2)
    run(*arguments, "--password-out", "notes", "--force", status=2)
    assert {name: Path(name).read_text() for name in listing()} == {"notes": "x", "pw": "old"}
