"""Every ordinary file restores the same bytes as the clean PNG, and a useless one is explained."""

import base64
import io
import itertools
import json
import os
import quopri
import resource
import struct
import textwrap
import threading
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageOps

from captures import Sheets, boxes, found
from harness import listing, noise, run, tool, write

ORIENTATION_TAG = 0x112
# For each EXIF orientation, what turns an upright picture into the stored one.
STORED = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


@pytest.fixture(scope="module")
def sheets(tmp_path_factory, pw):
    """A set that needs three codes."""
    return Sheets.make(tmp_path_factory.mktemp("small"), pw, 2000)


@pytest.fixture(scope="module")
def places(sheets, tmp_path_factory):
    return boxes(sheets.picture(), tmp_path_factory.mktemp("places") / "page")


@pytest.fixture(scope="module")
def strip(sheets, places):
    """Just three codes, so that a restore proves that each was read. The odd width tests rows' padding."""
    left, top = int(places[0][0]) - 30, int(places[0][1]) - 30
    return sheets.picture().crop((left, top, left + 1421, top + 500))


@pytest.fixture(scope="module")
def codes(strip):
    return run("scan", "-", stdin=saved(strip, "PNG")).text.split()


@pytest.fixture(scope="module")
def full_page(tmp_path_factory, pw):
    return Sheets.make(tmp_path_factory.mktemp("full"), pw, 18_000).picture()


@pytest.fixture
def restores(sheets, pw):
    def check(*sources, **options):
        result = run("restore", *sources, "-o", "-", "--password-file", pw, **options)
        assert result.stdout == sheets.content
        return result

    return check


def saved(picture, format, **options):
    output = io.BytesIO()
    picture.save(output, format, **options)
    return output.getvalue()


def tinted(picture):
    return ImageOps.colorize(picture, black="#102060", white="#fff4d8")


def transparent(picture, mode="RGBA"):
    """Black everywhere: only the alpha channel shows the codes."""
    return Image.merge("LA", [Image.new("L", picture.size), ImageOps.invert(picture)]).convert(mode)


def bilevel(picture):
    return picture.convert("1", dither=Image.Dither.NONE)


def deep(picture):
    """Sixteen bits, of which the lower eight are noise."""
    low = np.random.default_rng(0).integers(0, 256, picture.size[::-1], dtype=np.uint16)
    return Image.fromarray(np.asarray(picture, dtype=np.uint16) * 256 + low)


def converted(picture, format, *command):
    """The file `out` that a program makes of the file `in.FORMAT`."""
    picture.save(f"in.{format}")
    tool(*command)
    return Path("out").read_bytes()


def plain_pnm(magic, picture, maximum=""):
    samples = " ".join(map(str, np.asarray(picture, dtype=np.uint8).ravel()))
    return f"{magic}\n# scanned\n{picture.width} {picture.height}\n{maximum}\n{samples}\n".encode()


def top_down_bmp(picture):
    """With an alpha channel, as picture editors save them."""
    header = struct.pack("<IiiHHII16x", 108, picture.width, -picture.height, 1, 32, 3, 0)
    masks = struct.pack("<4I52x", 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
    return b"BM" + struct.pack("<8xI", 122) + header + masks + transparent(picture).tobytes("raw", "BGRA")


def bmp(picture, bits, compression, table, rows):
    header = struct.pack("<IiiHHI20x", 40, *picture.size, 1, bits, compression)
    return b"BM" + struct.pack("<8xI", 54 + len(table)) + header + table + b"".join(rows)


def run_length_bmp(picture):
    """Each row has 101 pixels spelled out, and then runs."""

    def coded(row):
        runs = [(len(list(run)), level) for level, run in itertools.groupby(row[101:])]
        pairs = [(min(255, length - done), level) for length, level in runs for done in range(0, length, 255)]
        return bytes([0, 101, *row[:101], 0, *itertools.chain(*pairs), 0, 0])

    palette = bytes(byte for level in range(256) for byte in (level, level, level, 0))
    return bmp(picture, 8, 1, palette, map(coded, np.asarray(picture)[::-1].tolist()))


def packed_bmp(picture):
    levels = np.pad(np.asarray(picture, dtype="<u2")[::-1], ((0, 0), (0, picture.width % 2)))
    pixels = (levels >> 3) << 11 | (levels >> 2) << 5 | levels >> 3
    return bmp(picture, 16, 3, struct.pack("<3I", 0xF800, 0x07E0, 0x001F), [pixels.tobytes()])


def cut_short(picture, format):
    """The codes, then other things, of which the file has lost a part."""
    taller = Image.effect_noise((picture.width, picture.height + 200), 30)
    taller.paste(picture)
    data = saved(taller, format)
    return data[: len(data) * 19 // 20]


PICTURES = {
    "jpeg": lambda p: saved(tinted(p), "JPEG"),
    "jpeg-grey": lambda p: saved(p, "JPEG"),
    "jpeg-progressive": lambda p: saved(tinted(p), "JPEG", progressive=True),
    "jpeg-cmyk": lambda p: saved(tinted(p).convert("CMYK"), "JPEG"),
    "jpeg-cmyk-black-ink": lambda p: saved(p.convert("CMYK"), "JPEG"),
    "jpeg-truncated": lambda p: cut_short(p, "JPEG"),
    "jpeg-progressive-truncated": lambda p: saved(p, "JPEG", progressive=True)[:-20_000],
    "jpeg-with-video-appended": lambda p: saved(p, "JPEG") + b"\0\0\0\x18ftypmp42" + noise(5000),
    "png-colour": lambda p: saved(tinted(p), "PNG"),
    "png-palette": lambda p: saved(tinted(p).quantize(16), "PNG"),
    "png-16-bit": lambda p: saved(deep(p), "PNG"),
    "png-transparent": lambda p: saved(transparent(p), "PNG"),
    "png-transparent-grey": lambda p: saved(transparent(p, "LA"), "PNG"),
    "png-transparent-palette": lambda p: saved(transparent(p).quantize(4), "PNG"),
    "png-truncated": lambda p: cut_short(p, "PNG"),
    "heic": lambda p: converted(
        tinted(p), "png", "heif-enc", "-p", "preset=ultrafast", "in.png", "-o", "out"
    ),
    "webp": lambda p: saved(tinted(p), "WEBP", method=0),
    "webp-lossless-transparent": lambda p: saved(transparent(p), "WEBP", lossless=True, method=0),
    "tiff-colour-lzw": lambda p: saved(tinted(p), "TIFF", compression="tiff_lzw"),
    "tiff-g4": lambda p: saved(bilevel(p), "TIFF", compression="group4"),
    "tiff-g4-white-is-zero": lambda p: saved(bilevel(p), "TIFF", compression="group4", tiffinfo={262: 0}),
    "tiff-16-bit": lambda p: saved(deep(p), "TIFF"),
    "tiff-palette": lambda p: saved(tinted(p).quantize(16), "TIFF"),
    "tiff-transparent": lambda p: saved(transparent(p), "TIFF"),
    "tiff-cmyk": lambda p: saved(p.convert("CMYK"), "TIFF"),
    "tiff-jpeg": lambda p: converted(tinted(p), "tif", "tiffcp", "-c", "jpeg", "-r", 64, "in.tif", "out"),
    "tiff-tiled-big-endian": lambda p: converted(p, "tif", "tiffcp", "-t", "-B", "-8", "in.tif", "out"),
    "bmp": lambda p: saved(tinted(p), "BMP"),
    "bmp-grey": lambda p: saved(p, "BMP"),
    "bmp-bilevel": lambda p: saved(bilevel(p), "BMP"),
    "bmp-top-down-transparent": top_down_bmp,
    "bmp-run-length": run_length_bmp,
    "bmp-16-bit": packed_bmp,
    "pbm": lambda p: saved(bilevel(p), "PPM"),
    "pgm": lambda p: saved(p, "PPM"),
    "pgm-16-bit": lambda p: saved(deep(p), "PPM"),
    "ppm": lambda p: saved(tinted(p), "PPM"),
    "pbm-plain": lambda p: plain_pnm("P1", bilevel(ImageOps.invert(p))),
    "pgm-plain": lambda p: plain_pnm("P2", p, "255"),
    "pdf-scanner": lambda p: saved(tinted(p), "PDF", resolution=300),
    "pdf-bilevel": lambda p: saved(bilevel(p), "PDF", resolution=300),
    "pdf-a-pixel-a-point": lambda p: saved(p, "PDF", resolution=72),
    "pdf-odd-size": lambda p: saved(p, "PDF", resolution=1234.5),
    "pdf-after-mail-header": lambda p: b"Content-Type: application/pdf\r\n\r\n" + saved(p, "PDF"),
}


def test_the_clean_page_restores(sheets, restores):
    restores(sheets.pages[0])


@pytest.mark.parametrize("form", PICTURES)
def test_picture_restores_whatever_its_name(form, strip, restores):
    restores(write("misnamed.txt", PICTURES[form](strip)))


@pytest.mark.parametrize("format", ["JPEG", "TIFF"])
def test_corners_are_where_a_viewer_shows_them_in_every_orientation(format, strip):
    upright = [code["corners"] for code in found(write("upright", saved(strip, format)))]
    for orientation, turn in STORED.items():
        exif = Image.Exif()
        exif[ORIENTATION_TAG] = orientation
        turned = found(write("turned", saved(strip.transpose(turn), format, exif=exif)))
        assert np.allclose([code["corners"] for code in turned], upright, atol=2), orientation


@pytest.mark.parametrize("format", ["TIFF", "PDF"])
def test_each_page_of_a_file_is_read_and_numbered(format, strip):
    pages = [strip.crop((left, 0, left + 490, 500)) for left in (0, 452, 904)]
    pages = [
        pages[0],
        Image.new("L", (300, 200), 255),
        pages[1].rotate(90, expand=True),
        pages[2].rotate(180),
    ]
    file = write("stack", saved(pages[0], format, save_all=True, append_images=pages[1:]))
    assert [code["page"] for code in found(file)] == [1, 3, 4]


def pdf(*pages: bytes, extra: bytes = b"") -> bytes:
    """A PDF of pages with these dictionary entries. `extra` is for objects 3 to 9."""
    kids = b" ".join(b"%d 0 R" % (10 + number) for number in range(len(pages)))
    objects = [b"%d 0 obj\n<</Type/Page/Parent 2 0 R%s>>\nendobj\n" % item for item in enumerate(pages, 10)]
    return (
        b"%PDF-1.4\n1 0 obj\n<</Type/Catalog/Pages 2 0 R>>\nendobj\n"
        + b"2 0 obj\n<</Type/Pages/Count %d/Kids[%s]>>\nendobj\n" % (len(pages), kids)
        + extra
        + b"".join(objects)
        + b"trailer\n<</Root 1 0 R>>\n%%EOF\n"
    )


def pdf_of_jpeg(data, size, placement=b"400 0 0 141 90 300", page=b"/MediaBox[0 0 595 842]"):
    image = (
        b"/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode" % size
    )
    streams = [(3, image, data), (4, b"", placement + b" cm /I Do")]
    template = b"%d 0 obj\n<<%s/Length %d>>\nstream\n%s\nendstream\nendobj\n"
    extra = b"".join(template % (number, keys, len(body), body) for number, keys, body in streams)
    return pdf(page + b"/Resources<</XObject<</I 3 0 R>>>>/Contents 4 0 R", extra=extra)


@pytest.mark.parametrize("rotation", [0, 90, 270])
def test_pdf_with_a_photo_on_part_of_a_rotated_page(rotation, strip, restores):
    page = b"/MediaBox[0 0 595 842]/Rotate %d" % rotation
    restores(write("app.pdf", pdf_of_jpeg(saved(strip, "JPEG"), strip.size, page=page)))


def test_a_scanners_pdf_is_read_from_its_own_pixels(strip):
    small = strip.resize((strip.width * 2 // 5, strip.height * 2 // 5), Image.Resampling.BOX)
    direct = found(write("scan.jpg", saved(small, "JPEG")))
    wrapped = found(write("scan.pdf", saved(small, "PDF", resolution=123.4)))
    assert len(direct) == 3
    assert [code["margin"] for code in wrapped] == pytest.approx(
        [code["margin"] for code in direct], abs=0.02
    )


@pytest.mark.parametrize("dpi", [200, 1200])
def test_whole_page_at_the_ends_of_the_range(dpi, sheets, restores):
    restores(write("page", saved(sheets.picture(dpi=dpi), "JPEG")))


def test_48_megapixel_photo(sheets, restores):
    photo = Image.new("L", (6000, 8000), 110)
    photo.paste(sheets.picture(dpi=600), (500, 450))
    restores(write("photo", saved(photo, "JPEG")))


def wrapped(codes, width, prefix=""):
    return "".join(prefix + line + "\n" for code in codes for line in textwrap.wrap(code, width))


TEXTS = {
    "crlf-bom": lambda c: ("\r\n".join(c) + "\r\n").encode("utf-8-sig"),
    "utf-16": lambda c: "\r\n".join(c).encode("utf-16"),
    "utf-16-big-endian-no-bom": lambda c: "\n".join(c).encode("utf-16-be"),
    "heading-and-blank-lines": lambda c: ("BMW papers, scanned by Zoë\n\n\n" + "\n\n".join(c)).encode(
        "cp1252"
    ),
    "lower-case": lambda c: "\n".join(c).lower(),
    "zbarimg": lambda c: "".join(f"QR-Code:{code}\n" for code in c),
    "csv-export": lambda c: "date,text,type\n" + "".join(f'2031-04-09 10:00,"{code}",256\n' for code in c),
    "csv-unquoted": lambda c: "".join(f"{n};{code};1743000000\n" for n, code in enumerate(c)),
    "json-export": lambda c: json.dumps([{"id": 7, "text": code} for code in c]),
    "mail-quoted": lambda c: "On 9 April you wrote:\n" + wrapped(c, 72, "> > ") + "\n2031 regards\n",
    "quoted-printable": lambda c: quopri.encodestring("\n".join(c).encode()),
    "run-together": "".join,
}


@pytest.mark.parametrize("form", TEXTS)
def test_code_text_restores(form, codes, restores):
    restores(write("misnamed.jpg", TEXTS[form](codes)))


def test_an_untidy_folder(strip, restores):
    write("photos/2031/deep/page.jpg", saved(strip, "JPEG"))
    write("photos/.DS_Store", b"\0\0\0\1Bud1" + noise(500))
    write("photos/._page.jpg", b"\0\5\x16\7" + noise(500))
    write("photos/Thumbs.db", b"\xd0\xcf\x11\xe0" + noise(500))
    write("photos/empty.jpg", b"")
    write("photos/broken.jpg", b"\xff\xd8\xff\xe0" + bytes(50))
    write("photos/beach.jpg", saved(Image.effect_mandelbrot((400, 300), (-2, -1, 1, 1), 50), "JPEG"))
    os.truncate(write("photos/clip.mov", b"\0\0\0\x14ftypqt  "), 1 << 33)
    os.mkfifo("photos/pipe")
    os.symlink("..", "photos/2031/loop")
    os.symlink("gone", "photos/dangling")

    warnings = [line for line in restores("photos").stderr.splitlines() if line.startswith("warning")]
    assert len(warnings) == 3
    for name, warning in zip(["broken.jpg", "clip.mov", "dangling"], warnings, strict=True):
        assert f"photos/{name}" in warning
    assert len(found("photos")) == 3


@pytest.mark.parametrize("format", ["JPEG", "PDF", "TIFF"])
def test_pictures_come_down_pipes(format, strip, restores):
    data = saved(strip, format)
    restores("-", stdin=data)
    restores("/dev/fd/0", stdin=data)
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_bytes, args=[data], daemon=True).start()
    restores("pipe")


def test_nothing_decoded_reaches_the_disk(strip):
    sources = [write(form, PICTURES[form](strip)) for form in ("pdf-scanner", "heic")]
    trace = ["strace", "-f", "-o", "trace", "-e", "trace=open,openat,creat,mkdir"]
    assert len(found(*sources, under=trace)) == 6
    calls = Path("trace").read_text()
    assert "/dev/stdin" in calls
    assert not [line for line in calls.splitlines() if "O_CREAT" in line or "mkdir" in line]
    assert listing(os.environ["TMPDIR"]) == []


def test_a_missing_helper_is_named_with_its_package(strip):
    result = run("scan", write("scan.pdf", saved(strip, "PDF")), env={"PATH": "/nonexistent"}, status=1)
    assert "scan.pdf" in result.stderr and "poppler-utils" in result.stderr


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
    "pdf-absurd-page": (lambda: pdf(b"/MediaBox[0 0 1000000 1000000]"), "5,000 mm"),
    "pdf-large-page": (lambda: pdf(b"/MediaBox[0 0 9000 9000]"), "210 megapixels"),
    "pdf-large-image": (lambda: pdf_of_jpeg(b"", (30_000, 30_000)), "210 megapixels"),
    "pdf-many-pages": (lambda: pdf(*[b"/MediaBox[0 0 9 9]"] * 10_001), "10,000"),
    "text-long-line": (lambda: b"7" * (17 << 20), "16 MiB"),
}


@pytest.mark.parametrize("case", OVER_LIMIT)
def test_too_much_is_refused_before_memory_is_spent(case):
    make, limit = OVER_LIMIT[case]
    result = run("scan", "-j", 1, write("large", make()), status=1, limits={resource.RLIMIT_DATA: 190 << 20})
    assert limit in result.stderr


def problem(picture, pw):
    source = write("picture", saved(picture, "JPEG", quality=90))
    [problem] = run("restore", source, "--json", "--password-file", pw, status=3).json["problems"]
    return problem


def test_a_small_picture_is_told_what_size_is_enough(full_page, pw):
    def at(long_side):
        return full_page.resize((long_side * 210 // 297, long_side), Image.Resampling.BOX)

    answer = problem(at(700), pw)
    assert answer["kind"] == "too-small" and f"{answer['needed_pixels']:,}" in answer["message"]
    assert answer["needed_pixels"] < 3000
    assert len(found(write("larger", saved(at(answer["needed_pixels"]), "JPEG")))) == 30


def test_a_distant_page_in_a_large_picture_is_too_small(full_page, pw):
    photo = Image.new("L", (2000, 1500), 120)
    photo.paste(full_page.resize((420, 594), Image.Resampling.BOX).rotate(8, fillcolor=120), (700, 300))
    answer = problem(photo, pw)
    assert answer["kind"] == "too-small" and answer["needed_pixels"] > 4000


@pytest.mark.parametrize("radius", [4.5, 6, 12])
def test_a_blurred_picture_is_out_of_focus(radius, full_page, pw):
    assert problem(full_page.filter(ImageFilter.GaussianBlur(radius)), pw)["kind"] == "out-of-focus"


def test_a_sharp_page_that_is_badly_marked_is_obscured(full_page, pw):
    marked = full_page.copy()
    for top in range(1000, marked.height, 100):
        marked.paste(0, (0, top, marked.width, top + 45))
    assert problem(marked, pw)["kind"] == "obscured"


def test_half_a_page_is_cut_off(full_page, pw):
    answer = problem(full_page.crop((0, 0, full_page.width, full_page.height // 2 + 20)), pw)
    assert answer["kind"] == "cut-off" and "15 codes" in answer["message"]


def test_a_picture_of_something_else_has_no_codes(pw):
    assert problem(Image.effect_mandelbrot((2000, 1500), (-2, -1, 1, 1), 30), pw)["kind"] == "no-codes"
    assert problem(Image.new("L", (600, 800), 250), pw)["kind"] == "no-codes"


def test_two_pictures_give_codes_that_neither_gives_alone(strip, restores):
    for name, band in (("upper.png", (110, 230)), ("lower.png", (250, 370))):
        glare = strip.copy()
        glare.paste(255, (0, band[0], strip.width, band[1]))
        glare.save(name)
        run("scan", name, status=3)
    restores("upper.png", "lower.png")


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


def test_scan_agrees_with_zbarimg_and_cleans_text(strip, codes):
    strip.save("strip.png")
    assert sorted(codes) == sorted(tool("zbarimg", "--nodbus", "-q", "--raw", "strip.png").decode().split())
    result = run("scan", "-", stdin=wrapped([codes[0][:-9], *codes[1:]], 60))
    assert result.text.split() == codes[1:] and "1 code came cut short" in result.stderr


def test_scan_without_codes_prints_nothing():
    assert run("scan", "--json", write("notes.txt", "nothing here\n"), status=3).stdout == b""
    assert "missing.png" in run("scan", "missing.png", status=1).stderr
