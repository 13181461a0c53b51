"""Just past each limit in docs/limits.md comes a clear refusal, with 1 GB of memory and no password."""

import io
import lzma
import os
import resource
import struct
import tarfile
import zlib
from hashlib import sha256
from pathlib import Path

import pytest
from PIL import Image

from harness import Terminal, listing, noise, run, tool, write
from pictures import pdf, pdf_of_jpeg, saved

ONE_GB = {resource.RLIMIT_AS: 10**9}


def refusal(*arguments, **options):
    before = listing()
    result = run(*arguments, limits=ONE_GB, status=1, **options)
    assert listing() == before
    return result.stderr


def code(header: bytes, shard: bytes) -> str:
    frame = header + struct.pack(">H", len(shard)) + shard
    frame += struct.pack(">I", zlib.crc32(frame))
    return "CP1-" + "".join(f"{int.from_bytes(frame[at : at + 7]):017}" for at in range(0, len(frame), 7))


def as_one_code(control: bytes, rest: bytes) -> Path:
    """A set of a single code, too long to print but not to read as text."""
    payload = control + struct.pack(">I", 5 + len(rest)) + rest
    header = b"\0" + sha256(payload).digest()[:8] + struct.pack(">HHHHBB", 0, 1, 1, 1, 1, 1)
    return write("codes.txt", code(header, payload + bytes(-(len(payload) + 25) % 7)))


def test_too_many_codes_are_refused_before_the_password_is_asked_for(pw):
    write("big", noise(41 << 20))
    assert "65,535 codes" in refusal("backup", "big", "--password-file", pw)
    write("less", noise(11 << 20))
    with Terminal("backup", "less", "--parity", "80") as terminal:
        shown = terminal.finish(1)
    assert "65,535 codes" in shown and "coldpress batch" in shown and "password" not in shown


def test_a_document_past_256_mib(pw):
    os.truncate(write("big", b""), (256 << 20) + 1)
    assert "256 MiB" in refusal("backup", "big", "--password-file", pw)
    assert "256 MiB" in refusal("backup", "-", "--password-file", pw, stdin=bytes((256 << 20) + 1))


def test_a_sheet_that_claims_more_than_256_mib():
    codes = as_one_code(b"N", struct.pack(">BII", 1, 2, (256 << 20) + 1) + b"\x03\0")
    assert "256 MiB" in refusal("restore", codes, "--no-encrypt")


@pytest.mark.parametrize(
    ("control", "cost", "limit"),
    [(b"P", [100_000_001], "100,000,000"), (b"A", [17, 64], "16"), (b"A", [1, (4 << 20) + 1], "4,194,304")],
)
def test_a_key_that_costs_too_much(control, cost, limit, pw):
    codes = as_one_code(control, struct.pack(f">{len(cost)}I", *cost) + bytes(16 + 12 + 16))
    assert limit in refusal("restore", codes, "--password-file", pw)


def test_too_little_memory_is_not_a_wrong_password(pw):
    codes = as_one_code(b"A", struct.pack(">II", 1, 2 << 20) + bytes(16 + 12 + 16))
    assert "2 GiB of memory" in refusal("restore", codes, "--password-file", pw)


@pytest.mark.parametrize(("option", "limit"), [("--title", 200), ("--note", 300)])
def test_a_long_title_or_note(option, limit):
    write("a", "a")
    assert f"{limit} characters" in refusal("backup", "a", "--no-encrypt", option, "é" * (limit + 1))
    run("backup", "a", "--no-encrypt", option, "é" * limit, limits=ONE_GB)


def test_a_picture_past_210_megapixels():
    write("huge.pgm", b"P5 15000 14001 255\n")
    assert "210 megapixels" in refusal("restore", "huge.pgm")


def test_a_pdf_past_10000_pages():
    count = 10_001
    kids = " ".join(f"{3 + page} 0 R" for page in range(count))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {count}/Kids[{kids}]>>"]
    objects += ["<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]>>"] * count
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    write("long.pdf", f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n")
    assert "10,000" in refusal("restore", "long.pdf")


def test_a_line_past_16_mib():
    line = b"7" * ((16 << 20) + 1)
    assert "16 MiB" in refusal("restore", write("line.txt", line))
    assert "16 MiB" in refusal("restore", "-", stdin=line)


def test_an_archive_past_100000_entries():
    here = tarfile.TarInfo(".")
    here.type = tarfile.DIRTYPE
    body = b"\x82\0\x01\x02\0" + here.tobuf(tarfile.USTAR_FORMAT) * 100_001 + bytes(1024)
    packed = lzma.compress(body, lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA2, "preset": 0}])
    codes = as_one_code(b"N", struct.pack(">BII", 2, len(packed), len(body)) + packed)
    Path("out").mkdir()
    assert "100,000 entries" in refusal("restore", codes, "--no-encrypt", "--into", "out")


def test_frames_that_claim_huge_sets_cost_only_what_has_arrived():
    headers = (struct.pack(">BQHHHHBB", 0, number, 0, 65_000, 65_535, 300, 1, 1) for number in range(5000))
    write("codes.txt", "\n".join(code(header, bytes(3)) for header in headers))
    result = run("restore", "codes.txt", "--json", limits=ONE_GB, status=3)
    assert len(result.json["sets"]) == 5000


def test_a_picture_tiled_with_finder_patterns_ends():
    rings = [[max(abs(x - 3), abs(y - 3)) for x in range(8)] for y in range(8)]
    tile = Image.frombytes("L", (8, 8), bytes(255 * (ring in (2, 4)) for row in rings for ring in row))
    tile, picture = tile.resize((32, 32), Image.Resampling.NEAREST), Image.new("L", (2048, 2048))
    for at in range(64 * 64):
        picture.paste(tile, (at % 64 * 32, at // 64 * 32))
    picture.save(buffer := io.BytesIO(), "PNG")
    assert run("scan", write("finders.png", buffer.getvalue()), limits=ONE_GB, status=3).stdout == b""


def test_a_title_stays_text_everywhere():
    title = '<b>&amp; *bold* "q" \\) %s\x1b[2J\x07\u202e end'
    write("a", "a")
    made = run("backup", "a", "--no-encrypt", "--title", title, "-o", "a.pdf")
    restored = run("restore", "a.pdf", "--no-encrypt", "-o", "b", "--json")
    assert restored.json["restored"][0]["title"] == title
    page, metadata = tool("pdftotext", "a.pdf", "-").decode(), tool("pdfinfo", "a.pdf").decode()
    for shown in (made.stderr, restored.stderr, page, metadata):
        assert '<b>&amp; *bold* "q" \\) %s' in shown
    for shown in (made.stderr, restored.stderr, restored.text, page, metadata):
        assert not set(shown) & set("\x1b\x07\u202e")


def png_header(width, height):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + chunk + struct.pack(">I", zlib.crc32(chunk))


def claiming(format, old, new):
    data = saved(Image.new("L", (257, 258)), format)
    assert old in data
    return data.replace(old, new, 1)


def huge_tiff():
    fields = [(256, 20_000), (257, 20_000), (258, 8), (259, 5), (262, 1), (273, 8), (279, 1)]
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in fields)
    return b"II*\0" + struct.pack("<IH", 8, len(fields)) + entries + bytes(4)


OVER_LIMIT = {
    "png": (lambda: png_header(15_000, 14_001), "210 megapixels"),
    "png-overflowing": (lambda: png_header(2**32 - 1, 2**32 - 1), "210 megapixels"),
    "jpeg": (lambda: claiming("JPEG", b"\1\2\1\1", b"\xff\0\xff\0"), "210 megapixels"),
    "bmp": (lambda: claiming("BMP", b"\1\1\0\0\2\1\0\0", b"\0\0\1\0\0\0\1\0"), "210 megapixels"),
    "tiff": (huge_tiff, "210 megapixels"),
    "pnm": (lambda: b"P5 99999999999999999999 99999 255\n", "210 megapixels"),
    "pdf-absurd-page": (lambda: pdf(b"/MediaBox[0 0 1000000 1000000]"), "50,000 mm"),
    "pdf-large-page": (lambda: pdf(b"/MediaBox[0 0 3590 3590]"), "210 megapixels"),
    "pdf-large-image": (lambda: pdf_of_jpeg(b"", (30_000, 30_000)), "210 megapixels"),
    "pdf-many-pages": (lambda: pdf(*[b"/MediaBox[0 0 9 9]"] * 10_001), "10,000"),
    "text-long-line": (lambda: b"7" * (17 << 20), "16 MiB"),
}


@pytest.mark.parametrize("case", OVER_LIMIT)
def test_too_much_is_refused_before_memory_is_spent(case):
    make, limit = OVER_LIMIT[case]
    result = run("scan", "-j", 1, write("large", make()), status=1, limits={resource.RLIMIT_DATA: 190 << 20})
    assert limit in result.stderr
