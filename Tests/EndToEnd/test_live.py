"""Codes that arrive on standard input, from a webcam's reader, a keyboard scanner or a paste."""

import contextlib
import os
import time
from pathlib import Path

import pytest

from code_sets import made_once
from harness import PASSWORD, PATIENCE_SECONDS, Terminal, noise, run, start


@pytest.fixture(scope="module")
def sheets(tmp_path_factory, pw):
    return made_once(tmp_path_factory, pw, noise(4000))


@pytest.fixture(scope="module")
def other(tmp_path_factory, pw):
    return made_once(tmp_path_factory, pw, b"another secret")


def test_a_pipe_that_stays_open_is_not_waited_for(sheets, pw):
    with start("restore", "-", "-o", "out", "--password-file", pw, bufsize=0) as process:
        process.stdin.write(sheets.text(range(10, 10 + sheets.data_codes)).encode())
        assert process.wait(PATIENCE_SECONDS) == 0
    assert Path("out").read_bytes() == sheets.content


def test_a_camera_that_keeps_repeating_itself_is_not_waited_for(sheets, pw):
    with start("restore", "-", "-o", "out", "--password-file", pw, bufsize=0) as process:
        process.stdin.write(sheets.text(range(sheets.data_codes)).encode())
        deadline = time.monotonic() + PATIENCE_SECONDS
        with contextlib.suppress(BrokenPipeError):
            while time.monotonic() < deadline:
                process.stdin.write(sheets.text([0]).encode())
                time.sleep(0.01)
        assert process.wait(1) == 0
    assert Path("out").read_bytes() == sheets.content


def test_the_map_follows_the_camera(sheets, pw):
    os.mkfifo("camera")
    camera = os.open("camera", os.O_RDWR)
    with Terminal("restore", "-", "-o", "out", stdin=Path("camera")) as terminal:
        os.write(camera, sheets.text([0]).encode())
        terminal.expect("1 of 30 codes read")
        os.write(camera, sheets.text([0, 1]).encode())
        terminal.expect(r"2 of 30 \(missing C1, D1")
        os.write(camera, sheets.text(range(2, sheets.data_codes)).encode())
        terminal.answer("Password for set .*: ", PASSWORD)
        terminal.finish()
    os.close(camera)
    assert Path("out").read_bytes() == sheets.content


def test_the_rest_of_a_paste_is_not_taken_for_the_password(sheets):
    with Terminal("restore", "-", "-o", "out") as terminal:
        terminal.expect("paste")
        terminal.send(sheets.text(range(sheets.data_codes + 3)).replace("\n", "\r"))
        terminal.answer("Password for set .*: ", PASSWORD)
        assert "wrong" not in terminal.finish()
        assert terminal.is_restored
    assert Path("out").read_bytes() == sheets.content


def test_a_second_set_in_a_pipe_is_not_overlooked(sheets, other, pw):
    both = other.text() + sheets.text()
    assert "--set" in run("restore", "-", "-o", "out", "--password-file", pw, stdin=both, status=2).stderr
    run("restore", "-", "--into", "all", "--password-file", pw, stdin=both)
    assert {file.read_bytes() for file in Path("all").iterdir()} == {sheets.content, other.content}


def test_a_pdf_can_come_down_the_pipe(sheets, pw):
    restored = run("restore", "-", "-o", "-", "--password-file", pw, stdin=sheets.pdf.read_bytes())
    assert restored.stdout == sheets.content
