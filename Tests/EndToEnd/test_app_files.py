"""Ordinary files with something odd about them are read, or named with the next step."""

import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import pictures
from apps import FROZEN, as_text, saved, unlock
from harness import run, tool, write
from odd_files import zip64_without_disks, zipped
from rescue_harness import vector

# As on an iPhone, a canvas of more than 16,777,216 pixels stays empty.
SMALL_CANVASES = """
for (const kind of [self.CanvasRenderingContext2D, self.OffscreenCanvasRenderingContext2D]) {
  for (const name of kind ? ["drawImage", "putImageData", "fillRect"] : []) {
    const draw = kind.prototype[name];
    kind.prototype[name] = function (...rest) {
      if (this.canvas.width * this.canvas.height <= 16777216) draw.apply(this, rest);
    };
  }
};"""


def restores_alike(app, sheets, restores, *files):
    restores(*files)
    app.choose("Add photos", *files)
    unlock(app)
    assert saved(app)[1] == sheets.content


def test_png_files_that_end_early(app, sheets, restores, thirds):
    files = [
        write("no-end.png", pictures.saved(thirds[0].convert("P"), "PNG")[:-12]),
        write("no-checksum.png", pictures.deep_interlaced_png(thirds[1])[:-19]),
        write("no-foot.png", pictures.cut_short(thirds[2], "PNG")),
    ]
    restores_alike(app, sheets, restores, *files)


def test_pdf_pages_of_any_stated_size(app, sheets, restores, thirds):
    pages = [(b"20 0 0 20 5 5", b"30 42]/UserUnit 20"), (b"8 0 0 8 5 5", b"30 42]")]
    pages.append((b"3000 0 0 3000 500 500", b"11900 16840]/UserUnit 0.05"))
    files = []
    for third, (placement, size) in zip(thirds, pages, strict=True):
        jpeg = pictures.saved(third, "JPEG", quality=90)
        pdf = pictures.pdf_of_jpeg(jpeg, third.size, placement, b"/MediaBox[0 0 " + size)
        files.append(write(f"{len(files)}.pdf", pdf))
    restores_alike(app, sheets, restores, *files)


def test_a_zip64_that_counts_no_disks(tab, sheets, restores, strip):
    strip.save("strip.png")
    restores_alike(tab, sheets, restores, zip64_without_disks("photos.zip", "strip.png"))


def pdf_of_stencil(page):
    """The page lies on its side within a form, as some scanners store it."""
    bits = np.packbits(np.asarray(page.rotate(90, expand=True)) > 127, axis=1).tobytes()
    stencil = b"/Subtype/Image/ImageMask true/Width %d/Height %d/Filter/FlateDecode" % page.size[::-1]
    form = b"/Subtype/Form/BBox[0 0 1 1]/Matrix[0 -842 595 0 0 842]/Resources<</XObject<</I 3 0 R>>>>"
    streams = [(3, stencil, zlib.compress(bits)), (4, form, b"/I Do"), (5, b"", b"/F Do")]
    template = b"%d 0 obj\n<<%s/Length %d>>\nstream\n%s\nendstream\nendobj\n"
    extra = b"".join(template % (number, keys, len(body), body) for number, keys, body in streams)
    return pictures.pdf(
        b"/MediaBox[0 0 595 842]/Resources<</XObject<</F 4 0 R>>>>/Contents 5 0 R", extra=extra
    )


LARGE = {
    "grey.pdf": lambda page: pictures.saved(page, "PDF", resolution=600),
    "bilevel.pdf": lambda page: pictures.saved(page.convert("1"), "PDF", resolution=600),
    "stencil.pdf": pdf_of_stencil,
    "photo.png": lambda page: pictures.saved(page, "PNG"),
}


@pytest.mark.parametrize("name", LARGE)
def test_a_600_dpi_scan_needs_no_canvas_that_an_iphone_lacks(tab, sheets, name):
    in_workers = f"""const Plain = Blob; self.Blob = class extends Plain {{ constructor(parts, options) {{
        super(options?.type === "text/javascript" ? [`{SMALL_CANVASES}`, ...parts] : parts, options);
    }} }};"""
    tab.page.add_init_script(SMALL_CANVASES + in_workers)
    tab.page.reload()
    tab.choose("Add photos", write(name, LARGE[name](sheets.picture(dpi=600))))
    tab.wait_for("30 of 30 codes")
    unlock(tab)
    assert saved(tab)[1] == sheets.content


def test_a_typo_in_a_file_names_its_line(tab):
    header, first, *rest = vector("accept/typed-example")["text"]
    tab.choose("Add photos", as_text([header, first[:-1] + "X", *rest]))
    tab.wait_for("line 001 has a typo")
    tab.choose("Add photos", as_text([header, first, *rest], "mended.txt"))
    unlock(tab, "correct horse")
    tab.wait_for("It is restored")


@pytest.mark.parametrize("way", ["box", "file"])
def test_wide_characters_and_unicodes_line_ends(tab, way):
    wide = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
    text = "\u2028".join(vector("accept/typed-example")["text"]).translate(wide)
    if way == "box":
        tab.click("Type instead")
        tab.fill("Type or paste here", text)
    else:
        tab.choose("Add photos", write("typed.txt", text))
    unlock(tab, "correct horse")
    tab.wait_for("It is restored")


def test_a_password_opens_in_a_phones_spelling(tab):
    password = "granny's quince--marzipan ferry"
    run("backup", "-", "-o", "set.pdf", "--password-file", write("pw", password), stdin="secret")
    tab.choose("Add photos", Path("set.pdf"))
    unlock(tab, "granny’s quince—marzipan ferry")
    assert saved(tab)[1] == b"secret"


def test_files_that_hold_pages_out_of_reach_say_what_to_do(tab):
    Image.new("L", (595, 842), 255).save("cover.pdf")
    tool("qpdf", "cover.pdf", "--add-attachment", FROZEN / "unencrypted.pdf", "--", "portfolio.pdf")
    pinned = b"/MediaBox[0 0 595 842]/Annots[<</Subtype/FileAttachment/Rect[0 0 9 9]/FS<</F(a.pdf)>>>>]"
    document = zipped({"[Content_Types].xml": b"<Types/>", "word/document.xml": b"<w:t>000</w:t>"})
    advice = {
        Path("portfolio.pdf"): "save the attached files",
        write("pinned.pdf", pictures.pdf(pinned)): "save the attached files",
        write("lines.rtf", r"{\rtf1\ansi 000}"): "plain text",
        write("lines.docx", document): "plain text",
    }
    tab.choose("Add photos", *advice)
    for file, words in advice.items():
        assert words in tab.page.locator(".notice", has_text=f"{file}: ").inner_text()
