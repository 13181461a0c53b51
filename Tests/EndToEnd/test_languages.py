"""Pages in other languages, from the program."""

import os
import re
from pathlib import Path

import pytest

from apps import photograph
from catalogues import TAGS, catalogue, speaker
from harness import ROOT, noise, run, tool, write
from paper_kit import start_text

PLAIN = ("--no-encrypt", "--no-self-check")


def says(pdf, tag, key):
    """Poppler may space letters otherwise."""
    return "".join(speaker(tag)(key).split()) in "".join(tool("pdftotext", "-raw", pdf, "-").decode().split())


def test_no_sentence_bypasses_the_catalogue():
    """No literal in what paper and the app are made of reads like English."""
    folders = ["Sources/Core", "Sources/Apps/ColdpressWasm", "Web/src"]
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.*") if file.stem != "WordList"]
    prose = re.compile(r"[\"`](?:[A-Z][a-z]+ [a-z]+|[^\"`]*\b(?:and|or|the|is|not|your) )[^\"`]*[\"`]")
    found = [
        (file.name, match)
        for file in files
        for line in file.read_text().splitlines()
        if not re.match(r"\s*(//|/?\*)|.*(precondition|fatalError)", line)
        for literal in re.findall(r"\"(?:[^\"\\]|\\.)*\"|`[^`]*`", line)
        for match in prose.findall(literal)
    ]
    # Names of products, a mark in the bytes of a file, and the library's names for verdicts.
    allowed = ("Nextcloud or ownCloud", "Reduced by coldpress", "not restorable", "not seen")
    assert [(name, text) for name, text in found if not text[1:].startswith(allowed)] == []
    assert len(found) == len(allowed)


@pytest.mark.parametrize("tag", [tag for tag in TAGS if tag != "en"])
def test_a_photo_restores_and_the_kit_is_no_thicker(tag):
    assert catalogue(tag)["format.startAddPhotos"] == catalogue(tag)["app.addPhotos"]
    paper = ("--paper", ["a4", "letter"][TAGS.index(tag) % 2], "--language", tag)
    run("backup", write("will", noise(5000)), "-o", "set/", *paper, *PLAIN)
    photos = [photograph(page) for page in Path("set").iterdir()]
    assert run("restore", *photos, "--no-encrypt", "-o", "-").stdout == noise(5000)

    kit = run("kit", "-o", "kit.pdf", *paper, "--json")
    assert kit.json["pages"] == 14 and "no room" not in kit.stderr
    tool("pdftoppm", "-gray", "-r", 200, "-singlefile", "kit.pdf", "page")
    assert start_text(Path("page.pgm")).endswith("-->")


def test_the_locale_chooses_the_pages_language_and_messages_stay_english():
    german = {"LANG": "de_DE.UTF-8"}
    assert "coldpress verify" in run("backup", write("a", "x"), "-o", "de.pdf", *PLAIN, env=german).stderr
    run("backup", "a", "-o", "fr.pdf", "--language", "fr", *PLAIN, env=german)
    run("backup", "a", "-o", "sv.pdf", *PLAIN, env={"LANG": "sv_SE.UTF-8"})
    for pdf, tag in [("de.pdf", "de"), ("fr.pdf", "fr"), ("sv.pdf", "en")]:
        assert says(pdf, tag, "layout.untitledBackup")
    assert "zh-Hans" in run("backup", "a", "--language", "sv", status=2).stderr


def test_a_batch_remembers_its_language_and_another_outdates_no_paper():
    write("in/a.txt", "a")
    first = run("batch", "in", "-o", "out", "--json", *PLAIN, env={"LANG": "es_MX.UTF-8"}).json["sets"]
    write("in/b.txt", "b")
    run("batch", "-o", "out")
    [new] = Path("out").rglob("b.txt*.pdf")
    assert says(new, "es", "layout.untitledBackup")
    assert first[0]["set"] == run("batch", "-o", "out", "--language", "it", "--json").json["sets"][0]["set"]


def test_each_key_sheet_has_its_holders_language():
    languages = ("--language", "nl", "--holder-language", "ja", "--holder-language", "pl")
    run("backup", write("a", "x"), "-o", "set.pdf", "--shares", "2/3", "--shares-dir", "keys", *languages)
    for number, tag in enumerate(["ja", "pl", "nl"], start=1):
        assert says(f"keys/share-{number}.pdf", tag, "layout.setKeyTitle")
    assert run("restore", "set.pdf", "keys/share-1.pdf", "keys/share-2.pdf", "-o", "-").stdout == b"x"


@pytest.mark.parametrize("command", ["backup", "batch"])
def test_a_holders_language_is_refused_where_no_key_sheet_is_made(pw, command):
    words = (command, write("a", "x"), "-o", "out/", "--password-file", pw, "--holder-language", "ja")
    assert "--holder-language" in run(*words, status=2).stderr


def test_the_kit_has_room_for_the_three_longest_languages():
    holders = ("--holder-language", "uk", "--holder-language", "hi")
    made = run("kit", "-o", "kit.pdf", "--language", "ru", *holders, "--json")
    assert made.json["pages"] == 14 and "no room" not in made.stderr


def test_the_kit_names_the_languages_that_it_has_no_room_for_and_the_stick_has_all():
    holders = [word for tag in TAGS for word in ("--holder-language", tag)]
    made = run("kit", "--stick", "stick", "--language", "hi", *holders, "--json")
    assert made.json["pages"] == 14 and re.search("no room for (?!.*hi).*zh-Hans", made.stderr)
    note = " ".join(Path("stick/READ-ME-FIRST.txt").read_text().split())
    assert all(catalogue(tag)["layout.guideNoteTitle"] in note for tag in TAGS)


def test_without_a_font_no_boxes_are_printed():
    fonts = write("fonts.conf", "<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir></fontconfig>")
    bare = {"FONTCONFIG_FILE": fonts.resolve()}
    refused = run("backup", write("a", "x"), "-o", "ko.pdf", "--language", "ko", *PLAIN, env=bare, status=1)
    assert "fonts-noto-cjk" in refused.stderr and sorted(os.listdir()) == ["a", "fonts.conf"]
    local = run("backup", "a", "-o", "en.pdf", *PLAIN, env=bare | {"LANG": "hi_IN.UTF-8"})
    assert "fonts-noto-core" in local.stderr and says("en.pdf", "en", "layout.untitledBackup")


@pytest.mark.parametrize(
    ("printed", "typed"),
    [
        ("0123456789", "٠١٢٣٤٥٦٧٨٩"),
        ("0123456789", "०१२३४५६७८९"),
        ("0123456789ABC", "".join(chr(ord(plain) + 0xFEE0) for plain in "0123456789ABC")),
        ("ABEKMHPCTXY01", "АВЕКМНРСТХУОı"),  # noqa: RUF001
    ],
)
def test_typed_lines_may_come_from_any_keyboard(printed, typed):
    run("backup", write("a", noise(200)), "-o", "set.pdf", *PLAIN)
    lines = re.findall(r"^\d{3} .*", tool("pdftotext", "-raw", "set.pdf", "-").decode(), re.MULTILINE)
    text = write("typed.txt", "\n".join(lines).translate(str.maketrans(printed, typed)))
    assert run("restore", text, "--no-encrypt", "-o", "-").stdout == noise(200)
