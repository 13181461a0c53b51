"""One test for each way in which other paper-backup tools have let their users down.

Printing and scanning are simulated here, by resampling and filtering the page images.
"""

import base64
import hashlib
import json
import re
import shutil
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest
from PIL import Image, ImageFilter, ImageOps

from harness import PASSWORD, ROOT, Terminal, listing, noise, program, run, tool, write
from sheets import backup, codes, pages, printed_text, restored

CONTENT = noise(30_011)
DOTS_PER_MM = 600 / 25.4


@dataclass(frozen=True)
class Set:
    """`CONTENT` on three pages at the standard density."""

    pages: list[Path]
    codes: list[list[str]]

    def picture(self, dpi: int = 600) -> Image.Image:
        page = Image.open(self.pages[0]).convert("L")
        return page.resize((page.width * dpi // 600, page.height * dpi // 600), Image.Resampling.BOX)

    def share_read(self, picture: Image.Image) -> float:
        """How much of the first page a picture of it gives."""
        picture.save("picture.pgm")
        found = set(codes("picture.pgm"))
        assert found <= set(self.codes[0])
        return len(found) / len(self.codes[0])


@pytest.fixture(scope="module")
def made(tmp_path_factory, pw) -> Set:
    folder = tmp_path_factory.mktemp("set")
    options = ["--density", "standard", "--paper", "a4", "--password-file", pw]
    run("backup", "-", "-o", folder, *options, stdin=CONTENT)
    return Set(pages(folder), [codes(page) for page in pages(folder)])


def test_a_perfect_code_reads_wherever_it_lies(made):
    page = made.picture(dpi=300)
    assert len(made.codes[0]) == 30
    for shift in (1, 2, 3):
        assert made.share_read(ImageOps.expand(page, (shift, shift, 0, 0), fill=255)) == 1


@pytest.mark.parametrize("dpi", [200, 1200])
def test_small_and_large_scans_read_without_resizing(made, dpi):
    assert made.share_read(made.picture(dpi)) == 1


def test_the_largest_code_reads(pw):
    backup(noise(500), "pages/", pw, "--qr-version", 40, "--no-self-check")
    assert restored(pw, "pages") == noise(500)


@pytest.mark.parametrize("ink", [ImageFilter.MaxFilter(3), ImageFilter.MinFilter(3)], ids=["thin", "bold"])
def test_pale_print_reads_whether_thin_or_bold(made, ink):
    pale = made.picture().filter(ink).reduce(2).point(lambda grey: 150 + grey * 90 // 255)
    assert made.share_read(pale) == 1


@pytest.mark.parametrize(
    "saved",
    [
        lambda code: f"QR-Code:{code}\n",
        lambda code: f"{code}\r\n",
        lambda code: f'"{code}"\n',
        lambda code: "\n".join(textwrap.wrap(code, 72)) + "\n",
        lambda code: code,
    ],
    ids=["prefix", "CRLF", "quotes", "wrapped", "run together"],
)
def test_any_readers_text_restores(made, pw, saved):
    assert restored(pw, "-", stdin="".join(map(saved, made.codes[0] + made.codes[2]))) == CONTENT


def test_missing_pages_and_places_are_named_and_nothing_is_written(made, pw):
    page = made.picture()
    page.paste(255, (0, page.height // 2, page.width // 4, page.height))
    page.save("torn.pgm")
    report = run("restore", "torn.pgm", "--password-file", pw, status=3).stderr
    assert re.search(r"page 1 +\d+ of 30 \(missing .*A6", report)
    assert re.search("page 2 +not seen", report)
    assert re.search("page 3 +not seen", report)
    assert listing() == ["torn.pgm"]


def test_a_large_input_says_its_page_count_first_and_shows_progress():
    write("big", noise(2_000_000))
    with Terminal("backup", "big") as terminal:
        count = int(terminal.expect(r"(\d+) pages")[1])
        terminal.answer("New password: ", PASSWORD)
        terminal.answer("Repeat the password: ", PASSWORD)
        done, total = map(int, terminal.expect(r"\] (\d+) of (\d+)\D").groups())
    assert done < total <= count


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_nothing_is_clipped_on_either_paper_or_lost_by_fit_to_page(pw, paper):
    backup(noise(19_000), "pages/", pw, "--paper", paper, "--density", "standard", "--no-self-check")
    page = Image.open(pages("pages")[0]).convert("L")
    found = [json.loads(line) for line in run("scan", "--json", pages("pages")[0]).text.splitlines()]
    left, top, right, bottom = ImageOps.invert(page).getbbox()
    corners = [corner for code in found for corner in code["corners"]]
    # Common printers leave a quarter of an inch blank.
    assert min(left, top, page.width - right, page.height - bottom) >= 6.35 * DOTS_PER_MM
    # On the other paper the page is centred. The corners are measured to half a module, of 8 dots.
    assert max(abs(x - page.width / 2) for x, _ in corners) <= (210 / 2 - 10) * DOTS_PER_MM + 4
    assert max(abs(y - page.height / 2) for _, y in corners) <= (279.4 / 2 - 10) * DOTS_PER_MM + 4
    page.resize((page.width * 47 // 100, page.height * 47 // 100), Image.Resampling.BOX).save("fitted.pgm")
    assert sorted(codes("fitted.pgm")) == sorted(code["text"] for code in found)


def test_a_pdf_restores_without_imagemagick(pw):
    backup(b"secret", "s.pdf", pw)
    poppler = Path("poppler").resolve()
    poppler.mkdir()
    for name in ("pdfinfo", "pdfimages", "pdftoppm", "pdftotext"):
        (poppler / name).symlink_to(shutil.which(name))
    assert (
        run("restore", "s.pdf", "-o", "-", "--password-file", pw, env={"PATH": poppler}).stdout == b"secret"
    )
    assert b"magick" not in tool("ldd", program()).lower()


def test_the_sheet_says_what_may_be_lost(pw):
    promise = backup(CONTENT, "s.pdf", pw, "--json", "--no-self-check").json["promise"]
    assert "page" in promise
    assert promise in printed_text("s.pdf")


def test_the_sheet_shows_neither_the_password_nor_the_contents_hash_or_size(pw):
    backup(CONTENT, "s.pdf", pw, "--no-self-check")
    shown = printed_text("s.pdf") + tool("pdfinfo", "s.pdf").decode()
    digests = [hashlib.new(name, CONTENT).digest() for name in ("md5", "sha1", "sha256", "sha512")]
    hashes = [text[:10] for digest in digests for text in (digest.hex(), base64.b64encode(digest).decode())]
    assert "document.bin" in shown
    for secret in (*PASSWORD.split(), *hashes, "30011", "30,011", "29.3 K"):
        assert secret.lower() not in shown.lower()


def test_restoring_without_the_password_fails_and_writes_nothing(made):
    result = run("restore", "-", "-o", "out", stdin="\n".join(made.codes[0] + made.codes[1]), status=2)
    assert "--password-file" in result.stderr
    assert (result.stdout, listing()) == (b"", [])


def test_strangers_codes_and_those_of_other_sets_are_passed_over(made, pw):
    tool("qrencode", "-o", "menu.png", "https://example.com/menu")
    backup(noise(5000), "other/", pw)
    text = "\n".join([codes("other")[0], *made.codes[1], "CP1-123", *made.codes[1], *reversed(made.codes[0])])
    assert restored(pw, "menu.png", "-", stdin=text) == CONTENT


def test_a_fresh_install_both_backs_up_and_restores(tmp_path):
    # CI also puts the Debian package through round-trip.sh.
    tool("bash", ROOT / "scripts/install.sh", program(), "prefix")
    report = tool("env", f"PATH={tmp_path}/prefix/bin:/usr/bin:/bin", ROOT / "scripts/round-trip.sh")
    assert report.startswith(f"{tmp_path}/prefix/bin/coldpress restored".encode())
    tool("bash", ROOT / "scripts/install.sh", "--remove", "prefix")
    assert not [path for path in Path("prefix").rglob("*") if path.is_file()]


def test_a_lost_page_is_survived(made, pw):
    assert len(made.pages) == 3
    assert restored(pw, *made.pages[1:]) == CONTENT


def test_an_heir_is_told_what_to_do_on_the_sheet_and_in_errors(pw):
    backup(b"my will", "s.pdf", pw)
    assert all(words in printed_text("s.pdf") for words in ("coldpress restore", "password", "hotograph"))
    refusal = run("restore", write("letter.txt", "Dear all"), "--password-file", pw, status=3).stderr
    assert "photo" in refusal.lower()
    assert not re.search(r"(?i)\b(parse|frame|shard|payload|crc|exception)", refusal)


def test_a_pasted_code_may_be_longer_than_the_terminals_line(pw):
    backup(b"secret", "pages/", pw, "--qr-version", 40, "--ecc", "L")
    code = codes("pages")[0]
    assert len(code) > 4096
    with Terminal("restore", "-", "-o", "out", "--password-file", pw) as terminal:
        terminal.expect("Ctrl-D")
        terminal.send(code + "\r")
        terminal.finish()
    assert Path("out").read_bytes() == b"secret"


def test_capacity_is_published_and_a_printer_can_be_tried_first(made):
    manual = (ROOT / "docs/usage.md").read_text()
    published = re.search(r"^\| `standard` \|.*?([\d,]{6,})", manual, re.MULTILINE)[1]
    frame_bytes = (len(made.codes[0][0]) - len("CP1-")) // 17 * 7
    assert int(published.replace(",", "")) == len(made.codes[0]) * (frame_bytes - 25)
    run("calibrate", "-o", "test-sheet.pdf")
    assert "density" in printed_text("test-sheet.pdf").lower()
    verdict = run("verify", *made.pages)
    assert "password not tested" in (verdict.text + verdict.stderr).lower()


def test_a_picture_that_is_too_small_is_called_so_with_the_size_needed(made, pw):
    made.picture(dpi=300).filter(ImageFilter.GaussianBlur(2)).resize((595, 841)).save("small.jpg")
    report = run("restore", "small.jpg", "--password-file", pw, status=3).stderr
    assert "too small" in report
    assert re.search(r"\d,?\d{3}", report.split("too small")[1])


def test_no_webcam_is_needed_for_pictures_or_pdfs(made, pw):
    made.picture(dpi=300).save("phone.jpg", quality=80)
    Image.open(made.pages[1]).convert("L").reduce(2).save("scanner.pdf", resolution=300)
    assert restored(pw, "phone.jpg", "scanner.pdf") == CONTENT
