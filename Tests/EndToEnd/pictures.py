"""Writes a picture in every form that people bring."""

import io
import itertools
import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from harness import noise, tool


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


def deep_interlaced_png(picture):
    """Adam7 at 16 bits, which Pillow cannot write."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    levels = np.asarray(deep(picture), dtype=">u2")
    passes = [
        (0, 0, 8, 8),
        (4, 0, 8, 8),
        (0, 4, 4, 8),
        (2, 0, 4, 4),
        (0, 2, 2, 4),
        (1, 0, 2, 2),
        (0, 1, 1, 2),
    ]
    rows = [b"\0" + row.tobytes() for x, y, across, down in passes for row in levels[y::down, x::across]]
    header = b"IHDR" + struct.pack(">IIBBBBB", *picture.size, 16, 0, 0, 0, 1)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        map(chunk, [header, b"IDAT" + zlib.compress(b"".join(rows)), b"IEND"])
    )


def tiled(picture, side):
    return converted(picture, "tif", "tiffcp", "-c", "none", "-t", "-w", side, "-l", side, "in.tif", "out")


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
    "png-16-bit-interlaced": deep_interlaced_png,
    "png-transparent": lambda p: saved(transparent(p), "PNG"),
    "png-transparent-grey": lambda p: saved(transparent(p, "LA"), "PNG"),
    "png-transparent-palette": lambda p: saved(transparent(p).quantize(4), "PNG"),
    "png-truncated": lambda p: cut_short(p, "PNG"),
    "heic": lambda p: converted(
        tinted(p), "png", "heif-enc", "-p", "preset=ultrafast", "in.png", "-o", "out"
    ),
    "webp": lambda p: saved(tinted(p), "WEBP", method=0),
    "webp-lossless-transparent": lambda p: saved(transparent(p), "WEBP", lossless=True, method=0),
    "webp-truncated": lambda p: cut_short(p, "WEBP"),
    "tiff-colour-lzw": lambda p: saved(tinted(p), "TIFF", compression="tiff_lzw"),
    "tiff-g4": lambda p: saved(bilevel(p), "TIFF", compression="group4"),
    "tiff-g4-white-is-zero": lambda p: saved(bilevel(p), "TIFF", compression="group4", tiffinfo={262: 0}),
    "tiff-16-bit": lambda p: saved(deep(p), "TIFF"),
    "tiff-palette": lambda p: saved(tinted(p).quantize(16), "TIFF"),
    "tiff-transparent": lambda p: saved(transparent(p), "TIFF"),
    "tiff-cmyk": lambda p: saved(p.convert("CMYK"), "TIFF"),
    "tiff-jpeg": lambda p: converted(tinted(p), "tif", "tiffcp", "-c", "jpeg", "-r", 64, "in.tif", "out"),
    "tiff-tiled-big-endian": lambda p: converted(p, "tif", "tiffcp", "-t", "-B", "-8", "in.tif", "out"),
    "tiff-odd-tiles": lambda p: tiled(p, 240),
    "tiff-16-bit-tiles": lambda p: tiled(deep(p), 256),
    "tiff-jbig": lambda p: converted(
        bilevel(p), "tif", "tiffcp", "-c", "jbig", "-r", p.height, "in.tif", "out"
    ),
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
