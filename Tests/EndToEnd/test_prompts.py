"""The program at a terminal."""

import signal
from pathlib import Path

import pytest

from harness import PASSWORD, Terminal, listing, noise, write
from sheets import backup, restored

SHEETS = "notes.txt.sheets.pdf"


@pytest.fixture
def notes() -> Path:
    return write("notes.txt", "the safe is behind the painting\n")


def give_new_password(terminal: Terminal, password: str = PASSWORD) -> None:
    terminal.answer("New password: ", password)
    terminal.answer("Repeat the password: ", password)


def test_a_new_password_is_asked_twice_and_never_shown(notes, pw):
    with Terminal("backup", notes) as terminal:
        give_new_password(terminal)
        assert "tundra" not in terminal.finish()
        assert terminal.is_restored
    assert restored(pw, SHEETS) == notes.read_bytes()


def test_a_weak_or_mistyped_password_can_be_tried_again(notes, pw):
    with Terminal("backup", notes) as terminal:
        terminal.answer("New password: ", "password1")
        terminal.expect("too easy to guess")
        terminal.answer("New password: ", PASSWORD)
        terminal.answer("Repeat the password: ", PASSWORD + "s")
        terminal.expect("do not match")
        give_new_password(terminal)
        terminal.finish()
    assert restored(pw, SHEETS) == notes.read_bytes()


def test_erasing_and_arrow_keys_do_not_end_up_in_the_password(notes, pw):
    with Terminal("backup", notes) as terminal:
        give_new_password(terminal, "all wrong\x15tundra viola\x17violin marblé\x7fe\x1b[D\x1b[1;5C ostrich")
        terminal.finish()
    assert restored(pw, SHEETS) == notes.read_bytes()


def test_a_typed_password_may_be_longer_than_the_terminals_line(notes):
    password = noise(5000).hex()
    with Terminal("backup", notes) as terminal:
        give_new_password(terminal, password)
        terminal.finish()
    assert restored(write("pw", password), SHEETS) == notes.read_bytes()


def test_the_prompt_works_while_the_document_is_on_standard_input(notes, pw):
    with Terminal("backup", "-", "-o", "-", stdin=notes, stdout=Path("s.pdf")) as terminal:
        give_new_password(terminal)
        terminal.finish()
    assert restored(pw, "s.pdf") == notes.read_bytes()


@pytest.mark.parametrize(
    ("keys", "secret"),
    [
        ("one\rtwp\x7fo\r\x04", "one\ntwo\n"),
        ("no line end\x04", "no line end"),
        ("twice\x04\x04", "twice"),
        ("é" * 6000 + "\r\x04", "é" * 6000 + "\n"),
    ],
    ids=["lines", "one Ctrl-D", "two Ctrl-Ds", "long paste"],
)
def test_a_typed_secret(pw, keys, secret):
    with Terminal("backup", "-o", "s.pdf") as terminal:
        terminal.expect("Ctrl-D")
        terminal.send(keys)
        give_new_password(terminal)
        terminal.finish()
    assert restored(pw, "s.pdf").decode() == secret


def test_a_generated_password_must_be_typed_back(notes):
    with Terminal("backup", notes, "--generate-password", stdout=Path("out")) as terminal:
        password = terminal.expect(r"    ((?:[a-z]+ ){7}[a-z]+)\n")[1]
        terminal.answer("back: ", "something else")
        terminal.answer("back: ", password)
        terminal.finish()
    assert Path("out").read_bytes() == b""
    assert restored(write("pw", password), SHEETS) == notes.read_bytes()


def test_a_generated_password_that_is_not_typed_back_is_not_used(notes):
    with Terminal("backup", notes, "--generate-password") as terminal:
        for _ in range(3):
            terminal.answer("back: ", "something else")
        terminal.finish(2)
    assert listing() == ["notes.txt"]


@pytest.mark.parametrize(("last", "status"), [(PASSWORD, 0), ("third", 4)])
def test_restore_asks_three_times_without_scanning_again(pw, last, status):
    backup(b"secret", "s.pdf", pw)
    with Terminal("restore", "s.pdf", "-o", "out") as terminal:
        terminal.expect("Password.*: ")
        Path("s.pdf").unlink()
        terminal.send("first\r")
        terminal.answer("Password.*: ", "second")
        terminal.answer("Password.*: ", last)
        terminal.finish(status)
    assert [path.read_bytes() for path in Path().iterdir()] == ([] if status else [b"secret"])


@pytest.mark.parametrize(("key", "status"), [("half a passw\x03", -signal.SIGINT), ("\x04", 2)])
def test_leaving_the_prompt_restores_the_terminal(notes, key, status):
    with Terminal("backup", notes) as terminal:
        terminal.expect("New password: ")
        assert not terminal.is_restored
        terminal.send(key)
        terminal.finish(status)
        assert terminal.is_restored
    assert listing() == ["notes.txt"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["backup", "notes.txt", "-o", "s.pdf"],
        ["backup", "notes.txt", "-o", "absent/s.pdf"],
        ["restore", "s.pdf", "-o", "notes.txt"],
        ["restore", "s.pdf", "--into", "notes.txt"],
    ],
)
def test_output_is_checked_before_the_password_is_asked_for(notes, pw, arguments):
    backup(b"secret", "s.pdf", pw)
    with Terminal(*arguments) as terminal:
        assert "assword" not in terminal.finish(1)


def test_binary_data_never_goes_to_a_terminal(notes, pw):
    with Terminal("backup", notes, "-o", "-", "--password-file", pw) as terminal:
        assert "%PDF" not in terminal.finish(2)
    backup(b"\x1b]0;steered\x07", "s.pdf", pw)
    with Terminal("restore", "s.pdf", "-o", "-", "--password-file", pw) as terminal:
        assert "steered" not in terminal.finish(2)


def test_control_characters_in_names_and_titles_never_reach_the_terminal(pw):
    backup(b"x", "s.pdf", pw, "--title", "a\x1b]0;title\x07", name="b\x1b]0;name\x07")
    with Terminal("restore", "s.pdf", "--password-file", pw) as terminal:
        assert "name" in terminal.finish()
        assert b"\x1b]" not in terminal.raw
        assert b"\x07" not in terminal.raw


@pytest.mark.parametrize(
    ("env", "is_coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour(env, is_coloured):
    with Terminal("bakcup", env=env) as terminal:
        terminal.finish(2)
        assert (b"\x1b[" in terminal.raw) == is_coloured


def test_a_pasted_space_is_pointed_out(notes):
    with Terminal("backup", notes) as terminal:
        give_new_password(terminal, PASSWORD + " ")
        assert "ends with a space" in terminal.finish()
