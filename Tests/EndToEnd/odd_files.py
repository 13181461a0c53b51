"""Writes the sloppy and roundabout files that phones, feeders and photo services hand out."""

import io
import struct
import zipfile
from collections.abc import Mapping, Sequence
from email.message import EmailMessage
from pathlib import Path

from PIL import Image

from harness import write
from pictures import converted, pdf_of_jpeg, saved, tinted, transparent

Tag = tuple[int, int]


def feeder_jpeg(picture: Image.Image, claimed: int, ending: str = "dnl", **options: object) -> bytes:
    """A JPEG that claims a height, and gives the true one before its end marker, after it, or never."""
    jpeg = saved(picture, "JPEG", **options)
    at = jpeg.index(b"\xff\xc0") + 5
    lines, end = b"\xff\xdc\0\4" + jpeg[at : at + 2], jpeg[-2:]
    tail = {"dnl": lines + end, "late": end + lines, "none": end}[ending]
    return jpeg[:at] + struct.pack(">H", claimed) + jpeg[at + 2 : -2] + tail


def box(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I4s", 8 + len(body), kind) + body


def shared_heic(picture: Image.Image, other: bytes | None = None) -> bytes:
    """Its transparency, which alone shows the codes, also serves the thumbnail, or the item `other`."""
    options = ["-q", "50", "-p", "preset=ultrafast", "-t", "128"]
    data = converted(transparent(picture), "png", "heif-enc", *options, "in.png", "-o", "out")
    start = data.index(b"iref") - 4
    end = start + int.from_bytes(data[start : start + 4])
    links = [data[at : at + 14] for at in range(start + 12, end, 14)]
    main, thumbnail = [link for link in links if link[4:8] == b"auxl"]
    both = box(b"auxl", main[8:10] + b"\0\2" + (other or thumbnail[12:]) + main[12:])
    listed = box(b"iref", bytes(4) + b"".join(link for link in links if link[4:8] != b"auxl") + both)
    return data[:start] + listed + box(b"free", bytes(end - start - len(listed) - 8)) + data[end:]


def tiff_under_thumbnail(picture: Image.Image, colour: int = 1, more: Sequence[Tag] = ()) -> bytes:
    """The layout of raw photos: a thumbnail first, with the tags `more`, and the picture under it."""

    def directory(image: Image.Image, kind: int, colour: int, at: int, more: Sequence[Tag]) -> bytes:
        tags = [(254, kind), (256, image.width), (257, image.height), (258, 8), (259, 1), (262, colour)]
        tags += [(273, at), (277, 1), (278, image.height), (279, image.width * image.height), *more]
        entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags)
        return (struct.pack("<H", len(tags)) + entries).ljust(256, b"\0")

    small = picture.reduce(8)
    first = directory(small, 1, 1, 520, [(330, 264), *more])
    second = directory(picture, 0, colour, 520 + small.width * small.height, [])
    return b"II*\0\x08\0\0\0" + first + second + small.tobytes() + picture.tobytes()


def tiff_of_jpeg(picture: Image.Image, compression: int, colour: int) -> bytes:
    """A whole JPEG as the one strip, in the style of 1992 (compression 6) or of today (7)."""
    jpeg = saved(picture, "JPEG")
    tags = [
        (256, picture.width),
        (257, picture.height),
        (258, 8),
        (259, compression),
        (262, colour),
        (273, 256),
    ]
    tags += [(277, len(picture.mode)), (278, picture.height), (279, len(jpeg)), (513, 256), (514, len(jpeg))]
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags)
    return (b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries).ljust(256, b"\0") + jpeg


def tiff_with_a_bad_strip(picture: Image.Image) -> bytes:
    data = saved(picture, "TIFF", compression="tiff_adobe_deflate", strip_size=8 * picture.width)
    return data[:8] + bytes(8) + data[16:]


class Unseekable(io.BytesIO):
    """Makes `zipfile` write as a web service does, with each size after its content."""

    def seek(self, *_: int) -> int:
        raise OSError


def zipped(files: Mapping[str, bytes], method: int = zipfile.ZIP_DEFLATED, streamed: bool = False) -> bytes:
    output = Unseekable() if streamed else io.BytesIO()
    with zipfile.ZipFile(output, "w", method) as archive:
        for name, content in files.items():
            with archive.open(name, "w", force_zip64=streamed) as member:
                member.write(content)
    return output.getvalue()


def mail(text: str, attachment: bytes) -> bytes:
    message = EmailMessage()
    message["Subject"] = "Scan"
    message.set_content(text)
    message.add_attachment(attachment, maintype="application", subtype="pdf", filename="scan 1.pdf")
    return message.as_bytes()


def feeder_pdf(picture: Image.Image, claimed: int) -> bytes:
    return pdf_of_jpeg(feeder_jpeg(picture, claimed), picture.size)


ODD_FILES = {
    "feeder-65535": lambda p: feeder_jpeg(p, 65_535),
    "feeder-0-colour-restarts": lambda p: feeder_jpeg(tinted(p), 0, restart_marker_rows=1),
    "feeder-too-short": lambda p: feeder_jpeg(p, 16),
    "feeder-height-after-the-end": lambda p: feeder_jpeg(p, 0, "late"),
    "feeder-no-height": lambda p: feeder_jpeg(p, 65_535, "none"),
    "feeder-0-in-pdf": lambda p: feeder_pdf(p, 0),
    "feeder-65535-in-pdf": lambda p: feeder_pdf(p, 65_535),
    "jpeg-stray-bytes": lambda p: saved(p, "JPEG").replace(b"\xff\xdb", b"\0\0\xff\xff\xff\xdb", 1),
    "jpeg-with-gain-map": lambda p: saved(p, "MPO", save_all=True, append_images=[p.reduce(4)]),
    "heic-shared-auxiliary": shared_heic,
    "heic-auxiliary-of-no-picture": lambda p: shared_heic(p, b"\0\x63"),
    "tiff-under-thumbnail": tiff_under_thumbnail,
    "tiff-old-jpeg-grey": lambda p: tiff_of_jpeg(p, 6, 1),
    "tiff-old-jpeg-colour": lambda p: tiff_of_jpeg(tinted(p), 6, 6),
    "tiff-jpeg-mislabelled": lambda p: tiff_of_jpeg(tinted(p), 7, 2),
    "tiff-bad-strip": tiff_with_a_bad_strip,
    "pdf-after-bom": lambda p: b"\xef\xbb\xbf" + saved(p, "PDF"),
    "pdf-after-zeros": lambda p: bytes(128) + saved(p, "PDF"),
    "pdf-after-printer-commands": lambda p: b"@PJL COMMENT scan\r\n" * 300 + saved(p, "PDF"),
    "zip-stored-pdf": lambda p: zipped({"scan.pdf": saved(p, "PDF")}, zipfile.ZIP_STORED),
    "zip-streamed": lambda p: zipped({"a.jpg": saved(p, "JPEG")}, streamed=True),
    "xps": lambda p: zipped({"[Content_Types].xml": b"<Types/>", "Resources/1.jpg": saved(p, "JPEG")}),
    "gif": lambda p: saved(p, "GIF"),
}


def zip64_without_disks(path, member):
    """As OneDrive writes it: the locator counts no disks, and the old end record holds no figures."""
    with zipfile.ZipFile(path, "w") as archive:
        archive.write(member)
    data = Path(path).read_bytes()
    end = data.rindex(b"PK\x05\x06")
    size, offset = struct.unpack_from("<II", data, end + 12)
    record = struct.pack("<4sQHHIIQQQQ", b"PK\x06\x06", 44, 45, 45, 0, 0, 1, 1, size, offset)
    locator = struct.pack("<4sIQI", b"PK\x06\x07", 0, end, 0)
    return write(path, data[:end] + record + locator + b"PK\x05\x06" + bytes(4) + b"\xff" * 12 + bytes(2))
