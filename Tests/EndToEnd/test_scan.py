"""`scan`, on other people's codes."""

import base64

import numpy as np
import pytest

from captures import found
from harness import run, tool, write


def stranger(data, *options):
    return write("code.png", tool("qrencode", "-o", "-", "-s", 5, *options, stdin=data))


@pytest.mark.parametrize("reader", ["own", "zbar"])
@pytest.mark.parametrize(
    ("text", "encoding", "options"),
    [
        ("https://example.org/ü", "utf-8", ["-8"]),
        ("Grüße aus Köln, déjà vu", "latin-1", ["-8"]),
        ("紙のバックアップ", "shift-jis", ["-8"]),
        ("紙のバックアップ", "shift-jis", ["-k"]),
    ],
)
def test_scan_gives_a_strangers_text_and_bytes(text, encoding, options, reader):
    [code] = found(stranger(text.encode(encoding), *options), "--reader", reader)
    assert (code["text"], code["reader"], code["source"]) == (text, reader, "code.png")
    assert base64.b64decode(code["base64"]) == text.encode(encoding)
    assert np.allclose(code["corners"][0], [20, 20], atol=2) and code["corners"][1][0] > 100


def test_scan_keeps_to_one_harmless_line_a_code():
    assert run("scan", stranger(b"two\nlines\x1b[2J", "-8")).text == "two\\nlines\\u{1B}[2J\n"


def test_scan_without_codes_prints_nothing():
    assert run("scan", "--json", write("notes.txt", "nothing here\n"), status=3).stdout == b""
    assert "missing.png" in run("scan", "missing.png", status=1).stderr
