"""What is on a page, and where."""

import base64
import hashlib
import json
import re

import pytest
from PIL import Image, ImageOps

from harness import PASSWORD, ROOT, noise, run, tool, write
from sheets import backup, codes, pages, printed_text
from three_pages import CONTENT, DOTS_PER_MM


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


def test_the_sheet_says_what_may_be_lost(pw):
    promise = backup(CONTENT, "s.pdf", pw, "--json", "--no-self-check").json["promise"]
    assert "page" in promise
    assert promise in printed_text("s.pdf")


def test_the_sheet_shows_neither_the_password_nor_the_contents_hash_or_size(pw):
    backup(CONTENT, "s.pdf", pw, "--no-self-check")
    shown = printed_text("s.pdf") + tool("pdfinfo", "s.pdf").decode()
    digests = [hashlib.new(name, CONTENT).digest() for name in ("md5", "sha1", "sha256", "sha512")]
    hashes = [text[:10] for digest in digests for text in (digest.hex(), base64.b64encode(digest).decode())]
    assert "set ID" in shown and "document.bin" not in shown
    for secret in (*PASSWORD.split(), *hashes, "30011", "30,011", "29.3 K"):
        assert secret.lower() not in shown.lower()


def test_an_heir_is_told_what_to_do_on_the_sheet_and_in_errors(pw):
    backup(b"my will", "s.pdf", pw)
    assert all(
        words in printed_text("s.pdf")
        for words in ("coldpress.html", "coldpress restore", "password", "photo")
    )
    refusal = run("restore", write("letter.txt", "Dear all"), "--password-file", pw, status=3).stderr
    assert "photo" in refusal.lower()
    assert not re.search(r"(?i)\b(parse|frame|shard|payload|crc|exception)", refusal)


def test_capacity_is_published_and_a_printer_can_be_tried_first(made):
    manual = (ROOT / "docs/usage.md").read_text()
    published = re.search(r"^\| `standard` \|.*?([\d,]{6,})", manual, re.MULTILINE)[1]
    frame_bytes = (len(made.codes[0][0]) - len("CP1-")) // 17 * 7
    assert int(published.replace(",", "")) == len(made.codes[0]) * (frame_bytes - 25)
    run("calibrate", "-o", "test-sheet.pdf")
    assert "density" in printed_text("test-sheet.pdf").lower()
    verdict = run("verify", *made.pages)
    assert "password not tested" in (verdict.text + verdict.stderr).lower()
