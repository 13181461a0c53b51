"""Examples/rescue.py on fresh sheets and untidy files. test_vectors.py holds it to the format."""

import ast
import stat
import tarfile
from pathlib import Path

import pytest

from harness import listing, noise, run, tool, write
from rescue_harness import SCRIPT, lay_out, rescue, vector, zbar

HELLO = b"Hello, paper!\n"
EXAMPLE = vector("accept/example")


def test_it_is_fit_to_print_and_old_pythons_parse_it():
    source = SCRIPT.read_bytes().decode("ascii")
    assert max(map(len, source.splitlines())) <= 100
    ast.parse(source, feature_version=(3, 8))


def test_it_restores_fresh_sheets_that_lost_a_page(pw):
    content = noise(12_000) + b"compressible " * 2000
    run("backup", write("file", content), "-o", "set.pdf", "--density", "safe", "--password-file", pw)
    assert (
        rescue("-", "-o", "-", "--password-file", pw, stdin=zbar("set.pdf", 200, first=2)).stdout == content
    )
    short = rescue("-", "-o", "out", "--password-file", pw, stdin=zbar("set.pdf", 200, last=1), status=3)
    assert "more code(s), from page(s) 2" in short.stderr


def test_it_restores_several_sets_under_safe_names(pw):
    write("folder/inner.txt", "inner")
    write("a: b?.txt", "first")
    for number, name in enumerate(["a: b?.txt", "folder"]):
        run("backup", name, "-o", f"{number}.pdf", "--password-file", pw)
    write("typed.txt", tool("pdftotext", "0.pdf", "-") + tool("pdftotext", "1.pdf", "-"))
    assert "--set" in rescue("typed.txt", "-o", "out", "--password-file", pw, status=2).stderr

    rescue("typed.txt", "--password-file", pw)
    (file,), (archive,) = Path().glob("????????-a__b_.txt"), Path().glob("????????-folder.tar")
    assert file.read_text() == "first"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with tarfile.open(archive) as tar:
        assert any(name.endswith("inner.txt") for name in tar.getnames())
    assert rescue("typed.txt", "--set", file.name[:4], "-o", "-", "--password-file", pw).stdout == b"first"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_it_reads_files_as_windows_saves_them(encoding):
    write("codes.txt", "".join(f"\ufeff\u201c{line}\u201d\r\n" for line in EXAMPLE["text"]).encode(encoding))
    write("password", f"\ufeff{EXAMPLE['password']}\r\nmore".encode(encoding))
    assert rescue("codes.txt", "-o", "-", "--password-file", "password").stdout == HELLO


def test_it_replaces_nothing():
    arguments = lay_out(EXAMPLE)
    rescue(*arguments)
    write("1C9B4A42-hello.txt", "mine")
    rescue(*arguments, status=1)
    rescue(*arguments, "-o", "1C9B4A42-hello.txt", status=1)
    assert Path("1C9B4A42-hello.txt").read_text() == "mine"
    assert listing() == ["1C9B4A42-hello.txt", "codes.txt", "password.txt"]


def test_it_says_what_it_lacks():
    write("example.txt", "\n".join(EXAMPLE["text"]))
    assert "--password-file" in rescue("example.txt", status=2).stderr
    assert "absent.txt" in rescue("absent.txt", status=1).stderr
    for name, package in [("key-argon2id", "cryptography"), ("shares-all", "shamir-mnemonic")]:
        assert (
            f"pip install --upgrade {package}" in rescue(*lay_out(vector(f"accept/{name}")), status=1).stderr
        )


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("t1-swap", "line(s) 001: missing or mistyped"),
        ("t1-header", "line 000: missing or mistyped"),
        ("s1-unknown-word", "is mistyped at word 3"),
        ("s1-checksum", "is mistyped"),
        ("s2-identifier", "belongs to another set"),
        ("s3-repeat", "Add 1 more key sheet"),
    ],
)
def test_it_names_the_line_or_share_at_fault(name, message):
    assert message in rescue(*lay_out(vector(f"reject/{name}")), status=3, packages=True).stderr
