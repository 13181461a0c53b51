"""Sloppy files restore like clean ones, and all else is named with the next step."""

import gzip
import struct
import zipfile

import pytest
from PIL import Image

from captures import found
from harness import noise, run, write
from odd_files import ODD_FILES, mail, tiff_under_thumbnail, zipped
from pictures import PICTURES, saved

GREY = Image.linear_gradient("L")


@pytest.mark.parametrize("form", ODD_FILES)
def test_an_odd_file_restores_without_a_warning(form, strip, restores):
    assert "warning" not in restores(write("misnamed.txt", ODD_FILES[form](strip))).stderr


@pytest.mark.parametrize("form", ["feeder-65535", "pdf-after-bom", "zip-streamed"])
def test_an_odd_file_comes_down_a_pipe(form, strip, restores):
    restores("-", stdin=ODD_FILES[form](strip))


NAMED = {
    "dng": (lambda: tiff_under_thumbnail(GREY, 1, [(50706, 0x401)]), "a raw photo", "Export"),
    "nef": (lambda: tiff_under_thumbnail(GREY, 32803), "a raw photo", "Export"),
    "cr3": (lambda: b"\0\0\0\x18ftypcrx " + noise(99), "a raw photo", "Export"),
    "raf": (lambda: b"FUJIFILMCCD-RAW 0201" + noise(99), "a raw photo", "Export"),
    "jxl": (lambda: b"\xff\x0a" + noise(99), "JPEG XL", "PNG"),
    "jxl-boxed": (lambda: b"\0\0\0\x0cJXL \r\n\x87\n" + noise(99), "JPEG XL", "PNG"),
    "jp2": (lambda: saved(GREY, "JPEG2000"), "JPEG 2000", "PNG"),
    "j2k": (lambda: saved(GREY, "JPEG2000", no_jp2=True), "JPEG 2000", "PNG"),
    "lossless-jpeg": (lambda: saved(GREY, "JPEG").replace(b"\xff\xc0", b"\xff\xc3"), "lossless", "PNG"),
    "eml": (lambda: mail("Your scan.", saved(GREY, "PDF")), "a saved mail", "(scan 1.pdf)"),
    "msg": (lambda: b"\xd0\xcf\x11\xe0" + noise(99), "Outlook", "attachment"),
    "txt": (lambda: b"A PDF starts with %PDF-1.4 or so.\n", "text in which no code", "CP1-"),
    "empty": (lambda: b"", "empty", "again"),
    "gz": (lambda: gzip.compress(b"page"), "gzip", "Unpack"),
    "zip-in-zip": (lambda: zipped({"inner.zip": zipped({"a": b"a"})}), "within a ZIP", "Unpack"),
    "empty-zip": (lambda: zipped({}), "no files", "JPEG"),
    "docx": (lambda: zipped({"[Content_Types].xml": b"<Types/>"}), "office document", "JPEG"),
}


@pytest.mark.parametrize("form", NAMED)
def test_what_is_not_read_is_named(form):
    make, what, step = NAMED[form]
    write("folder/file", make())
    result = run("restore", "folder", "--json", status=3)
    [problem] = result.json["problems"]
    assert problem["kind"] == "unsupported" and problem["message"] in result.stderr
    assert "folder/file" in problem["message"] and what in problem["message"] and step in problem["hint"]


@pytest.mark.parametrize("command", ["restore", "scan"])
def test_a_mail_on_a_pipe_is_named(command):
    assert "a saved mail" in run(command, "-", stdin=NAMED["eml"][0](), status=3).stderr


def test_a_mail_gives_its_text_and_owns_up_to_its_attachment(codes, restores):
    assert "scan 1.pdf" in restores(write("mail", mail("\n".join(codes), b"%PDF-"))).stderr


@pytest.mark.parametrize(
    ("form", "kept"), [("jpeg", 300), ("png-colour", 36), ("heic", 200), ("pdf-scanner", 60)]
)
def test_damage_is_told_in_our_own_words(form, kept):
    result = run("scan", write("cut", PICTURES[form](GREY)[:kept]), status=None)
    assert result.status != 0 and "cut" in result.stderr and "ends early" in result.stderr


def test_a_photo_services_zip(thirds, restores):
    files = {f"Fotos/Seite {n} ü.jpg": saved(third, "JPEG") for n, third in enumerate(thirds)}
    write("all.zip", zipped({"Fotos/": b"", "__MACOSX/._a.jpg": b"\0\5\x16\7" + noise(99), **files}))
    assert "warning" not in restores("all.zip").stderr
    assert [code["source"] for code in found("all.zip")] == [f"all.zip/{name}" for name in files]


def test_a_damaged_zip_gives_what_it_has_and_says_so(thirds):
    files = {f"{n}.png": saved(third, "PNG") for n, third in enumerate(thirds)}
    whole = zipped(files, zipfile.ZIP_STORED)
    cut = run("scan", write("cut.zip", whole[: whole.index(files["2.png"]) + 50]))
    assert len(cut.text.split()) == 2 and "Cannot unpack all of cut.zip/2.png" in cut.stderr
    altered = run("scan", write("bad.zip", whole.replace(files["0.png"], noise(len(files["0.png"])))))
    assert len(altered.text.split()) == 2 and "bad.zip/0.png" in altered.stderr


def claiming(sizes):
    """A ZIP whose list says that its files unpack to these sizes."""
    data = zipped({str(number): b"twelve bytes" for number in range(len(sizes))})
    for size in sizes:
        at = data.index(b"\x0c\0\0\0", data.index(b"PK\1\2"))
        data = data[:at] + struct.pack("<I", size) + data[at + 4 :]
    for size in sizes:
        data = data.replace(b"\x0c\0\0\0", struct.pack("<I", size), 1)
    return data


def test_the_limits_of_a_zip():
    many = zipped(dict.fromkeys(map(str, range(10_001)), b""), zipfile.ZIP_STORED)
    for data, limit in [
        (many, "10,000"),
        (claiming([(1 << 30) + 1]), "1 GiB"),
        (claiming([1 << 30] * 9), "8 GiB"),
    ]:
        result = run("scan", write("large.zip", data), status=1)
        assert limit in result.stderr and result.stderr.count("large.zip") == 1


def test_a_locked_zip_says_so():
    data = bytearray(zipped({"a.jpg": noise(99)}))
    data[6] = data[data.index(b"PK\1\2") + 8] = 1
    assert "locked with a password" in run("scan", write("locked.zip", bytes(data)), status=3).stderr
