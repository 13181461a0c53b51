"""`scan`, on other people's codes."""

import base64

import numpy as np
import pytest
from PIL import Image

from captures import found
from harness import Terminal, noise, run, tool, write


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


@pytest.mark.parametrize("reader", ["own", "zbar"])
def test_raw_gives_exactly_the_bytes(reader):
    data = bytes(range(256))
    assert run("scan", "--raw", "--reader", reader, stranger(data, "-8")).stdout == data


@pytest.mark.parametrize("angle", [0, 4, -4, 90, 180])
def test_raw_joins_codes_in_reading_order_however_the_sheet_lies(angle):
    pieces, sheet = [noise(30, seed) for seed in range(6)], Image.new("L", (660, 440), 255)
    for number, piece in enumerate(pieces):
        sheet.paste(Image.open(stranger(piece, "-8")).convert("RGBA"), (number % 3 * 220, number // 3 * 220))
    sheet.rotate(angle, Image.Resampling.BILINEAR, expand=True, fillcolor=255).save("sheet.png")
    assert run("scan", "--raw", "sheet.png").stdout == b"".join(pieces)


def test_raw_keeps_out_of_json_and_spares_a_terminal():
    run("scan", "--raw", "--json", stranger(b"two\nlines\x1b[2J", "-8"), status=2)
    with Terminal("scan", "--raw", "code.png") as terminal:
        assert "not plain text" in terminal.finish(2) and b"[2J" not in terminal.raw
    with Terminal("scan", "--raw", stranger(b"two\nlines", "-8")) as terminal:
        assert terminal.finish() == "two\nlines"
