"""What leads an heir to the app: the memory stick, the address on paper, and a kit that can be checked."""

import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from harness import BIN, ROOT, listing, run, tool, write
from sheets import printed_text

ADDRESS = "https://example.org/~a*b*/app?x=<1>"
STICK = ["Formats.md", "READ-ME-FIRST.txt", "coldpress.html", "rescue-kit.pdf", "rescue.py"]


@pytest.fixture(scope="module")
def stick(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stick")
    app = write(tmp_path_factory.mktemp("app") / "any-name.html", "<title>the app</title>")
    answer = run("kit", "--stick", folder, "--app-url", ADDRESS, "--json", env={"COLDPRESS_APP": app}).json
    assert sorted(Path(file).name for file in answer["stick"]) == STICK and answer["files"] == []
    return folder


@pytest.fixture(scope="module")
def kit_pages(stick, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    tool("pdftoppm", "-gray", "-r", 150, stick / "rescue-kit.pdf", folder / "page")
    return sorted(folder.iterdir())


def test_the_stick_holds_the_app_the_script_the_format_the_kit_and_a_note(stick):
    assert sorted(path.name for path in stick.iterdir()) == STICK
    assert (stick / "coldpress.html").read_text() == "<title>the app</title>"
    for source in (ROOT / "Examples/rescue.py", ROOT / "Formats.md"):
        assert (stick / source.name).read_bytes() == source.read_bytes()
    note = (stick / "READ-ME-FIRST.txt").read_text("ascii")
    assert all(name in note for name in set(STICK) - {"READ-ME-FIRST.txt"}) and ADDRESS in note
    assert "`" not in note and "Add photos" in " ".join(note.split())
    first_page = tool("pdftotext", "-l", 1, stick / "rescue-kit.pdf", "-").decode()
    assert (
        "coldpress.html" in first_page
        and "If that does not work" in first_page
        and "Python" not in first_page
    )


def test_the_sticks_own_texts_are_passed_over_among_the_photos(stick):
    Path("all").mkdir()
    for name in set(STICK) - {"rescue-kit.pdf"}:
        shutil.copy(stick / name, "all")
    run("backup", write("will", "cat"), "-o", "all/._will.pdf", "--no-encrypt", "--no-self-check")
    result = run("restore", "all", "--no-encrypt", "-o", "-")
    assert result.stdout == b"cat" and not any(name in result.stderr for name in STICK)


def test_the_kit_takes_no_place_on_the_stick():
    app = {"COLDPRESS_APP": write("app", "app")}
    assert "own files" in run("kit", "-o", "rescue-kit.pdf", "--stick", ".", env=app, status=2).stderr
    assert listing() == ["app"]


def test_the_installed_app_is_found_and_nothing_is_replaced_without_force():
    program = write("prefix/bin/coldpress", b"")
    shutil.copy(BIN / "coldpress", program)

    def kit(*options):
        return subprocess.run([program, "kit", "--stick", "stick", *options], capture_output=True, text=True)

    assert "COLDPRESS_APP" in kit().stderr and not Path("stick").exists()
    write("prefix/share/coldpress/coldpress.html", "installed")
    write("stick/rescue.py", "mine")
    assert "--force" in kit().stderr and listing("stick") == ["rescue.py"]
    assert kit("--force").returncode == 0 and Path("stick/coldpress.html").read_text() == "installed"


def test_every_kind_of_page_gives_the_address_as_text_and_as_a_code(pw, kit_pages):
    hosted = ("--app-url", f" {ADDRESS}\n")
    shares = ("--shares", "2/2", "--shares-dir")
    made = run("backup", write("tree/will", "cat"), "-o", "set.pdf", *shares, "keys", *hosted)
    assert "heirs will need" in made.stderr and "Test the key sheets before" in made.stderr
    run("key", "new", "family.key", *shares, "family", "--password-file", pw, *hosted)
    run("batch", "tree", "-o", "out", "--password-file", pw, "--density", "max", *hosted)
    for pdf in ["set.pdf", "keys/share-1.pdf", "family/share-2.pdf", *Path("out").glob("*.pdf")]:
        assert ADDRESS in printed_text(pdf).replace(" ", ""), pdf
        assert ADDRESS in run("scan", pdf).text.split(), pdf
    assert ADDRESS in run("scan", kit_pages[0]).text.split()
    assert run("restore", "set.pdf", "keys", *kit_pages[:2], "-o", "-").stdout == b"cat"


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("example.org", 2),
        ("https://", 2),
        ("https://a b", 2),
        ("javascript:1", 2),
        ("https://a/\u202e", 2),
        ("https://" + "a" * 93, 1),
    ],
)
def test_what_is_no_address_is_refused(address, status):
    assert (
        "address"
        in run("backup", write("a", "a"), "--no-encrypt", "--app-url", address, status=status).stderr
    )
    assert listing() == ["a"]


def test_verify_checks_a_printed_kit(kit_pages):
    whole = run("verify", *kit_pages, "--json")
    assert (whole.json["verdict"], whole.json["problems"], whole.stderr) == ("good", [], "")
    assert whole.json["kit"]["missing_parts"] == whole.json["kit"]["pages_unseen"] == []

    lost = sorted(
        int(text.split()[1])
        for text in run("scan", kit_pages[3]).text.splitlines()
        if text.startswith("Part")
    )
    rest = [*kit_pages[:3], *kit_pages[4:]]
    short = run("verify", *rest, "--json", status=3).json
    assert lost and (short["kit"]["missing_parts"], short["kit"]["pages_unseen"]) == (lost, [4])
    assert f"lacks parts {lost[0]}" in short["error"]["message"]


def test_a_kit_neither_spoils_nor_makes_up_for_the_sets_beside_it(kit_pages):
    run("backup", write("will", "cat"), "-o", "set.pdf", "--no-encrypt", "--no-self-check")
    for dpi in (150, 30):
        tool("pdftoppm", "-gray", "-r", dpi, "-singlefile", "set.pdf", dpi)
    assert "rescue kit lacks" in run("verify", "150.pgm", *kit_pages[:4], "--quiet").stderr
    answer = run("verify", "30.pgm", *kit_pages, "--json", status=3).json
    assert (answer["verdict"], answer["kit"]["verdict"]) == ("not-restorable", "good")
    assert "Besides the kit" in answer["error"]["message"]


def test_a_kit_for_a4_keeps_its_marks_on_letter_paper(kit_pages):
    page = Image.open(kit_pages[-1])
    page.crop((0, 0, page.width, page.height - 100)).save("cut.png")
    assert run("scan", "cut.png").text.startswith("coldpress kit ")


@pytest.mark.parametrize("edition", [1, 2, 3, 4])
def test_verify_checks_every_kit_that_was_ever_printed(edition):
    result = run("verify", ROOT / f"Tests/Vectors/frozen-pages/kit-{edition}.pdf")
    assert "Verdict on the kit: good" in result.text and "only the file was checked" in result.text
    assert edition > 1 or "another version" in result.text
