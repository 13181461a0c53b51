"""Whatever goes wrong, no wrong or partial output is left and nothing is replaced."""

import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from harness import PASSWORD, Terminal, listing, noise, run, start, write
from sheets import backup, pages


def test_a_wrong_password_writes_nothing(pw):
    backup(b"secret", "sheets.pdf", pw)
    result = run("restore", "sheets.pdf", "--password-file", "-", stdin=PASSWORD + "!", status=4)
    assert "password" in result.stderr
    assert listing() == ["sheets.pdf"]


def test_no_codes_at_all(pw):
    write("photos/notes.txt", "shopping list")
    run("restore", "photos", "-o", "out", "--password-file", pw, status=3)
    assert not Path("out").exists()


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_missing_input_is_named(pw, command):
    assert "absent.png" in run(command, "absent.png", "--password-file", pw, status=1).stderr
    assert listing() == []


def test_nothing_is_replaced_without_force(pw):
    backup(b"new", "sheets.pdf", pw, name="notes.txt")
    sheets = Path("sheets.pdf").read_bytes()
    notes = write("notes.txt", "old")
    for arguments in (
        ["backup", notes, "-o", "sheets.pdf"],
        ["restore", "sheets.pdf"],
        ["restore", "sheets.pdf", "-o", notes],
        ["restore", "sheets.pdf", "--into", "."],
    ):
        assert "--force" in run(*arguments, "--password-file", pw, status=1).stderr
        assert (Path("sheets.pdf").read_bytes(), notes.read_bytes()) == (sheets, b"old")
    run("restore", "sheets.pdf", "--force", "--password-file", pw)
    assert notes.read_bytes() == b"new"


def test_force_does_not_put_sheets_in_the_place_of_their_document(pw):
    document = write("will.pdf", "the only copy")
    run("backup", document, "-o", "./will.pdf", "--force", "--password-file", pw, status=2)
    assert document.read_text() == "the only copy"


def test_force_clears_stale_pages_and_nothing_else(pw):
    write("pages/page-007.png", "stale")
    write("pages/letter.txt", "keep")
    run("backup", "-", "-o", "pages", "--password-file", pw, stdin=b"x", status=1)
    backup(b"x", "pages", pw, "--force")
    assert listing("pages") == ["letter.txt", "page-001.png"]


@pytest.mark.parametrize("out", ["sheets.pdf", "pages/"])
def test_backup_to_a_disk_that_fills_up(pw, out):
    limits = {resource.RLIMIT_FSIZE: 4096}
    result = run("backup", "-", "-o", out, "--password-file", pw, stdin=noise(500), limits=limits, status=1)
    assert "Free some space" in result.stderr
    assert listing() == []


def test_restore_to_a_disk_that_fills_up_keeps_the_old_file(pw):
    backup(bytes(100_000), "pages/", pw)
    old = write("out/document.bin", "old")
    limits = {resource.RLIMIT_FSIZE: 50_000}
    result = run("restore", "pages", "-o", old, "--force", "--password-file", pw, limits=limits, status=1)
    assert "Free some space" in result.stderr
    assert listing("out") == ["document.bin"]
    assert old.read_text() == "old"


def test_a_full_standard_output_is_a_failure(pw):
    backup(b"secret", "pages/", pw)
    with open("/dev/full", "wb") as full:
        result = run("restore", "pages", "-o", "-", "--password-file", pw, stdout=full, status=1)
    assert "No space left" in result.stderr


@pytest.mark.parametrize(
    ("out", "fatal"), [("s.pdf", signal.SIGINT), ("pages/", signal.SIGTERM), ("s.pdf", signal.SIGHUP)]
)
def test_an_interrupted_backup_leaves_nothing(pw, out, fatal):
    write("big", noise(1 << 20))
    with Terminal("backup", "big", "-o", out, "--password-file", pw) as terminal:
        terminal.expect(r"\] \d+ of \d+")
        assert any(name.endswith(".part") for name in listing())
        if fatal == signal.SIGINT:
            terminal.send("\x03")
        else:
            terminal.process.send_signal(fatal)
        assert "error" not in terminal.finish(-fatal)
    assert listing() == ["big"]
    assert listing(os.environ["TMPDIR"]) == []


def test_ctrl_c_cuts_a_key_derivation_short(pw):
    write("notes.txt", "x")
    with Terminal("backup", "notes.txt", "--password-file", pw, real=True) as terminal:
        terminal.expect("key")
        terminal.send("\x03")
        assert "] " not in terminal.finish(-signal.SIGINT)
    assert listing() == ["notes.txt"]


def test_a_closed_pipe_ends_quietly(pw):
    backup(b"secret", "pages/", pw)
    reader, writer = os.pipe()
    os.close(reader)
    result = run("scan", *pages("pages"), stdout=writer, status=-signal.SIGPIPE)
    os.close(writer)
    assert result.stderr == ""


def test_closed_standard_streams_do_not_leak_messages_into_output(pw):
    backup(b"secret", "pages/", pw)
    run("restore", "pages", "-o", "out", "--password-file", pw, under=["sh", "-c", '"$@" <&- >&- 2>&-', "sh"])
    assert Path("out").read_bytes() == b"secret"


def test_the_process_cannot_be_dumped_or_inspected():
    # Root may inspect anything, so both sides give its capabilities up.
    plain_user = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []

    def can_inspect(process: subprocess.Popen[bytes]) -> bool:
        # A pipe holds less than this, so the write returns only once the process is reading.
        process.stdin.write(bytes(1 << 20))
        process.stdin.flush()
        # The kernel guards this file with the check that it makes for tracing.
        look = f"open('/proc/{process.pid}/environ').read()"
        return subprocess.run([*plain_user, sys.executable, "-c", look], capture_output=True).returncode == 0

    with subprocess.Popen([*plain_user, "cat"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as ordinary:
        assert can_inspect(ordinary)
    with start("backup", "-", "-o", "s.pdf", "--no-encrypt", under=plain_user) as process:
        assert not can_inspect(process)
        limits = Path(f"/proc/{process.pid}/limits").read_text()
        process.kill()
    assert "Max core file size 0 0" in " ".join(limits.split())


def test_force_does_not_clear_pages_out_of_an_input(pw):
    scan = write("scans/page-001.png", "mine")
    run("backup", "scans", "-o", "scans/", "--force", "--password-file", pw, status=2)
    assert scan.read_text() == "mine"


def test_a_failed_backup_keeps_the_earlier_password():
    command = ("backup", write("a", "a"), "-o", "a.pdf", "--generate-password", "--password-out", "pw")
    run(*command)
    run(*command, "--force", limits={resource.RLIMIT_FSIZE: 1000}, status=1)
    assert run("restore", "a.pdf", "-o", "-", "--password-file", "pw.old").stdout == b"a"
