"""verify: margins, verdicts, passwords, comparisons and maps. Captures are simulated."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from captures import Sheets, blotted, boxes, capture, printed
from harness import PASSWORD, Terminal, listing, run, write
from trees import AS_ORDINARY_USER

GOOD, NOT_RESTORABLE, WRONG_PASSWORD, REPRINT_SOON = 0, 3, 4, 5


@pytest.fixture(scope="module")
def sheets(tmp_path_factory):
    """One page, of which any 19 of the 30 codes are enough."""
    return Sheets.make(tmp_path_factory.mktemp("one"), 15_000)


@pytest.fixture(scope="module")
def page(sheets):
    return sheets.picture(dpi=200)


@pytest.fixture(scope="module")
def places(page, tmp_path_factory):
    return boxes(page, tmp_path_factory.mktemp("places") / "page")


@pytest.fixture(scope="module")
def text(sheets, tmp_path_factory):
    return write(tmp_path_factory.mktemp("text") / "codes.txt", run("scan", sheets.pages[0]).stdout)


def checked(picture):
    picture.save("picture.pgm")
    result = run("verify", "picture.pgm", "--json", status=None)
    return result.status, result.json["sets"][0] if result.json["sets"] else None


def test_a_fresh_page_is_good_and_nothing_is_written(sheets):
    scan = Path(os.environ["TMPDIR"], "scan.pgm")
    sheets.picture().save(scan)
    report = run("verify", scan).text
    assert "30 of 30 codes read; any 11 more may be lost" in report
    assert "password not tested" in report
    assert report.splitlines()[-1].startswith("Verdict: good")
    quiet = run("verify", scan, "--quiet")
    assert (quiet.stdout, quiet.stderr) == (b"", "")
    assert listing() == []


def test_the_margin_falls_as_codes_are_lost(page, places):
    losses = [0, 2, 7, 11, 12]
    statuses, sets = zip(*(checked(blotted(page, places[8 : 8 + lost])) for lost in losses), strict=True)
    assert statuses == (GOOD, GOOD, REPRINT_SOON, REPRINT_SOON, NOT_RESTORABLE)
    assert [each["spare_codes"] for each in sets] == [11, 9, 4, 0, 0]
    margins = [each["margin"] for each in sets]
    assert margins == sorted(set(margins), reverse=True) and margins[-1] == 0
    assert sets[1]["pages"][0]["missing"] == ["D2", "E2"]
    assert [each["pages"][0]["condition"] for each in sets[:3]] == ["good", "good", "worn"]


def test_blur_brings_a_warning_before_any_code_is_lost(page):
    (_, sharp), (_, soft), (status, blurred) = (
        checked(page.filter(ImageFilter.GaussianBlur(radius))) for radius in (0, 1.2, 1.8)
    )
    assert sharp["margin"] > soft["margin"] > blurred["margin"]
    assert (status, blurred["verdict"], blurred["codes_read"]) == (REPRINT_SOON, "reprint-soon", 30)
    assert "coldpress reprint" in blurred["advice"]


def test_a_battered_sheet_calls_for_a_reprint_unless_a_better_picture_comes(sheets):
    battered = capture(printed(sheets.pages[0]), "scan200", "old.jpg", "fold,stain,pen,streak")
    assert "Verdict: reprint soon" in run("verify", battered, status=REPRINT_SOON).text
    sheets.picture().save("better.pgm")
    run("verify", battered, "better.pgm", status=GOOD)


def test_a_lost_page_calls_for_a_reprint_even_with_more_to_spare(pw):
    run("backup", write("f", "x" * 100), "-o", "s.pdf", "--spare-pages", 3, "--password-file", pw)
    lines = run("scan", "s.pdf").text.splitlines()
    whole = run("verify", "-", "--json", stdin="\n".join(lines)).json["sets"][0]
    assert whole["margin"] is None
    report = run(
        "verify", "-", stdin="\n".join(lines[whole["pages"][0]["codes"] :]), status=REPRINT_SOON
    ).text
    assert "page 1  not seen" in report and "Page 1 gave no codes" in report


def test_each_set_has_a_verdict_and_the_worst_decides(text):
    other = Sheets.make(Path("other"), 3000)
    stray = write("stray.txt", run("scan", other.pages[0]).text.split()[0])
    answer = run("verify", text, stray, "--json", status=NOT_RESTORABLE).json
    assert [each["verdict"] for each in answer["sets"]] == ["good", "not-restorable"]
    assert answer["verdict"] == "not-restorable" and answer["sets"][1]["pages_to_add"] == [1]
    run("verify", text, stray, "--set", answer["sets"][0]["set"])


def test_nothing_found_is_not_good():
    answer = run("verify", write("notes.txt", "hello\n"), "--json", status=NOT_RESTORABLE).json
    assert (answer["verdict"], answer["error"]["kind"]) == ("not-restorable", "incomplete")


def test_the_password_is_tested_in_memory(text, pw):
    [answer] = run("verify", text, "--password-file", pw, "--json").json["sets"]
    assert (answer["password"], answer["title"], answer["bytes"]) == ("right", "original.bin", 15_000)
    assert listing() == []
    wrong = run("verify", text, "--password-file", write("wrong", "no\n"), "--json", status=WRONG_PASSWORD)
    assert wrong.json["sets"][0]["password"] == "wrong"


def test_ask_password_on_a_terminal(text):
    with Terminal("verify", text, "--ask-password") as terminal:
        terminal.answer("Password for set", "not it")
        terminal.answer("Password for set", PASSWORD)
        assert "The password is right" in terminal.finish()
    run("verify", text, "--ask-password", status=2)


def test_against_a_file(sheets, text, pw):
    assert "It matches" in run("verify", text, "--against", sheets.original, "--password-file", pw).text
    changed = bytearray(sheets.content)
    changed[1233] ^= 1
    result = run("verify", text, "--against", "-", "--password-file", pw, stdin=bytes(changed), status=1)
    assert "byte 1,234" in result.text
    run("verify", text, "--against", sheets.original, status=2)


def test_against_a_folder(pw):
    write("keys/a", "one")
    write("keys/sub/b", "two")
    run("backup", "keys", "-o", "s.pdf", "--password-file", pw)
    codes = write("codes", run("scan", "s.pdf").stdout)
    shutil.move("keys", "renamed")
    run("verify", codes, "--against", "renamed", "--password-file", pw)
    write("renamed/sub/b", "owt")
    write("renamed/c", "")
    report = run("verify", codes, "--against", "renamed", "--password-file", pw, status=1).text
    assert "c is not on the sheets; sub/b has changed" in report


def test_against_an_archive_of_one_file():
    write("keys.txt", "old secret")
    write("draft.tmp", "draft")
    Path("empty").mkdir()
    run("backup", "keys.txt", "draft.tmp", "--exclude", "*.tmp", "--no-encrypt", "-o", "s.pdf")
    check = ("verify", write("codes", run("scan", "s.pdf").stdout), "--no-encrypt", "--against")
    both = ("keys.txt", "--against", "draft.tmp", "--exclude", "*.tmp")
    run(*check, "keys.txt")
    run(*check, *both)
    assert "keys.txt is only on the sheets" in run(*check, "empty", status=1).text
    write("keys.txt", "new secret")
    assert "keys.txt has changed" in run(*check, *both, status=1).text
    assert "has changed" in run(*check, "keys.txt", status=1).text


def test_an_unencrypted_set_does_not_pass_a_password_test(pw):
    run("backup", write("f", "open"), "-o", "s.pdf", "--no-encrypt")
    codes = write("codes", run("scan", "s.pdf").stdout)
    assert "Not encrypted" in run("verify", codes).text
    run("verify", codes, "--against", "f", "--no-encrypt")
    run("verify", codes, "--password-file", pw, status=WRONG_PASSWORD)


def test_the_map_colours_each_code_on_the_upright_picture(page, places):
    picture = blotted(page, [places[0]])
    weak = tuple(round(edge) for edge in places[7])
    picture.paste(page.filter(ImageFilter.GaussianBlur(1.9)).crop(weak), weak)
    exif = Image.Exif()
    exif[0x112] = 6
    Path("photos").mkdir()
    picture.rotate(90, expand=True).save("photos/a.jpg", exif=exif, quality=95)

    answer = run("verify", "photos", "--map", "photos/maps", "--json").json
    assert answer["maps"] == ["photos/maps/a.map.png"] and answer["sets"][0]["pages"][0]["weak"] == ["C2"]
    drawn = Image.open(answer["maps"][0])

    def colour(box):
        part = drawn.crop([round(edge * drawn.width / page.width) for edge in box])
        red, green, blue = np.asarray(part).mean(axis=(0, 1))
        return (
            "green"
            if green > red + 20
            else "amber"
            if green > blue + 20
            else "red"
            if red > blue + 20
            else ""
        )

    assert [colour(box) for box in places] == ["red", *["green"] * 6, "amber", *["green"] * 22]
    assert "--force" in run("verify", "photos", "--map", "photos/maps", status=1).stderr
    assert run("verify", "photos", "--map", "photos/maps", "--force", "--json").json == answer


def test_verify_never_calls_a_short_or_different_backup_good(pw):
    write("d/open", "a")
    write("d/closed", "b").chmod(0)
    run("backup", "d", "-o", "s.pdf", "--password-file", pw, under=AS_ORDINARY_USER, status=1)
    check = ("verify", "s.pdf", "--against", "d", "--password-file", pw)
    assert "closed" in run(*check, under=AS_ORDINARY_USER, status=1).stderr
    Path("d/closed").chmod(0o600)
    assert "Verdict: the content differs" in run(*check, status=1).text
    assert run(*check, "--json", status=1).json["verdict"] is None
