"""What goes in comes out: every byte, with its name, mode and time."""

import os
from pathlib import Path

import pytest
from PIL import Image

from harness import ROOT, listing, noise, run, tool, write
from sheets import backup, pages, restored

CONTENTS = {
    "empty": b"",
    "one byte": b"\0",
    "text": "Zürich 東京\r\nline two\n".encode() * 40,
    "binary": noise(3000),
}


@pytest.mark.parametrize("out", ["sheets.pdf", "pages/"])
@pytest.mark.parametrize("kind", CONTENTS)
def test_a_file_keeps_its_bytes_name_mode_and_time(pw, kind, out):
    original = write("home/my notes.dat", CONTENTS[kind])
    original.chmod(0o750)
    os.utime(original, ns=(0, 1_234_567_890_123_456_789))
    run("backup", original, "-o", out, "--password-file", pw)
    run("restore", out, "--password-file", pw)
    copy = Path("my notes.dat")
    assert copy.read_bytes() == CONTENTS[kind]
    assert copy.stat().st_mode == original.stat().st_mode
    assert copy.stat().st_mtime_ns == original.stat().st_mtime_ns


def test_the_real_program_derives_keys_with_ten_million_rounds(pw):
    write("notes.txt", "the real thing")
    run("backup", "notes.txt", "--password-file", pw, real=True)
    digits = run("scan", "notes.txt.sheets.pdf").text.split()
    frames = [b"".join(int(c[i : i + 17]).to_bytes(7) for i in range(4, len(c), 17)) for c in digits]
    assert any(frame[21:22] == b"P" and frame[26:30] == (10_000_000).to_bytes(4) for frame in frames)


def test_argon2id(pw):
    backup(b"memory-hard", "sheets.pdf", pw, "--kdf", "argon2id")
    assert restored(pw, "sheets.pdf") == b"memory-hard"


def test_unencrypted_sheets_cannot_pass_for_encrypted_ones(pw):
    run("backup", "-", "-o", "sheets.pdf", "--no-encrypt", stdin=b"open to all")
    assert "--no-encrypt" in run("restore", "sheets.pdf", "-o", "-", status=4).stderr
    assert run("restore", "sheets.pdf", "-o", "-", "--no-encrypt").stdout == b"open to all"
    assert run("restore", "sheets.pdf", "-o", "-", "--password-file", pw, status=4).stdout == b""


def test_through_pipes_alone(pw):
    pdf = run("backup", "-", "-o", "-", "--password-file", pw, stdin=noise(200)).stdout
    assert pdf.startswith(b"%PDF-")
    assert restored(pw, "-", stdin=pdf) == noise(200)
    assert listing() == listing(os.environ["TMPDIR"]) == []


@pytest.mark.parametrize("name", [b"caf\xe9.txt", b"-dash", b"two\nlines", b"n" * 255])
def test_awkward_names_survive(pw, name):
    write(os.fsdecode(name), "x")
    run("backup", "-o", "sheets.pdf", "--password-file", pw, "--", name)
    run("restore", "sheets.pdf", "--into", "back", "--password-file", pw)
    assert os.listdir(b"back") == [name]


def test_100_kib_takes_six_pages_and_survives_the_loss_of_any(pw):
    content = noise(100 << 10)
    backup(content, "pages/", pw)
    assert len(pages("pages")) <= 6
    texts = [run("scan", page).stdout for page in pages("pages")]
    for lost in range(len(texts)):
        assert restored(pw, "-", stdin=b"".join(texts[:lost] + texts[lost + 1 :])) == content


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_short_secret_restores_from_either_half_of_its_one_page(pw, paper):
    backup(noise(300), "pages/", pw, "--paper", paper)
    (page,) = map(Image.open, pages("pages"))
    for top in (0, page.height // 2):
        page.crop((0, top, page.width, top + page.height // 2)).save("half.png")
        assert restored(pw, "half.png") == noise(300)


def test_zbarimg_can_do_the_reading(pw):
    backup(noise(2000), "pages/", pw)
    text = tool("zbarimg", "--nodbus", "-q", "--raw", *pages("pages"))
    run("restore", "-", "-o", "out", "--password-file", pw, stdin=text)
    assert Path("out").read_bytes() == noise(2000)


def test_the_example_sheet_holds_the_example_document():
    examples = ROOT / "Examples"
    sheet = examples / "recovery-codes.txt.sheets.pdf"
    assert restored(examples / "password.txt", sheet) == (examples / "recovery-codes.txt").read_bytes()
