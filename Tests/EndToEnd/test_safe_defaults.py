"""What happens when no option is given: nothing secret is printed, and nothing false is taken for true."""

import itertools
import json
import os
import plistlib
import re
import zipfile
from pathlib import Path

import pytest

from binders import batch, ids, thaw
from harness import PASSWORD, Terminal, listing, run, tool, write
from odd_files import zip64_without_disks
from sheets import printed_text, restored
from trees import plant
from vaults import Vault

RTF = "{\\rtf1\\ansi\\ansicpg1252\\cocoartf2761\n\\f0 " + PASSWORD + "}"


def shown(pdf):
    """All that a PDF gives away without its codes."""
    return printed_text(pdf) + tool("pdfinfo", pdf).decode()


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (RTF, "rich text"),
        (RTF.replace("\n", " "), "rich text"),
        ("-----BEGIN OPENSSH PRIVATE KEY-----\nbm90IGEga2V5\n", "PEM"),
        ('<?xml version="1.0" encoding="UTF-8"?><key>x</key>', "XML"),
        ("# created: 2031-04-09T10:00:00Z\nAGE-SECRET-KEY-1QQQQ\n", "age identity"),
        (f"{PASSWORD}\nuser: me\n", "more than one line"),
        (f"{PASSWORD}\r\n\r\nuser: me".encode("utf-16"), "more than one line"),
    ],
)
def test_a_new_password_comes_only_from_one_line_of_text(saved, cause):
    write("saved", saved), write("in/a", "a")
    for command in (
        ["backup", "in/a"],
        ["batch", "in", "-o", "out"],
        ["vault", "init", "--vault", "store"],
        ["key", "new", "family.key", "--shares", "2/2", "--shares-dir", "keys"],
    ):
        assert cause in run(*command, "--password-file", "saved", "--allow-weak-password", status=2).stderr
    assert cause in run("backup", "in/a", "--password-file", "-", stdin=saved, status=2).stderr
    assert listing() == ["in", "in/a", "saved"]


def test_blank_lines_or_an_open_pipe_after_a_new_password_do_no_harm(pw):
    run("backup", write("a", "a"), "--password-file", write("saved", f"{PASSWORD}\r\n\r\n".encode("utf-16")))
    reader, writer = os.pipe()
    os.write(writer, f"{PASSWORD}\n".encode())
    run("backup", write("b", "b"), "--password-file", f"/dev/fd/{reader}", pass_fds=[reader])
    os.close(reader)
    os.close(writer)
    assert (restored(pw, "a.sheets.pdf"), restored(pw, "b.sheets.pdf")) == (b"a", b"b")


def test_a_batch_goes_on_with_a_password_that_a_new_one_would_refuse():
    plant("in", {"a": "a"})
    batch(write("weak", "Geburtstag"), "--allow-weak-password")
    write("in/b", "b")
    batch(write("weak", "Geburtstag\nand a second line"))
    assert restored(Path("weak"), "out/in/b.sheets.pdf") == b"b"
    assert (
        "too easy" in run("backup", "in/a", "--password-file", write("weak", "Geburtstag"), status=2).stderr
    )


def test_generated_words_are_the_first_offer():
    with Terminal("backup", write("a", "a")) as terminal:
        terminal.expect("Press Enter for eight generated words")
        terminal.answer("New password: ", "")
        words = terminal.expect(r"    ((?:[a-z]+ ){7}[a-z]+)\n")[1]
        terminal.answer("back: ", words)
        terminal.finish()
    assert restored(write("words", words), "a.sheets.pdf") == b"a"


def test_a_phones_spelling_of_a_password_opens_everything():
    straight = write("straight", "Granny's plinth--47 quokkas")
    curly = write("curly", "Granny’s plinth—47 quokkas")
    plant("in", {"a": "a"})
    batch(curly)
    run("vault", "init", "--vault", "store", "--password-file", straight)
    run("key", "new", "family.key", "--shares", "2/2", "--shares-dir", "keys", "--password-file", straight)
    batch(straight)
    run("vault", "list", "--vault", "store", "--password-file", curly)
    run("backup", "in/a", "--key", "family.key", "--password-file", curly)
    assert restored(straight, "out/in/a.sheets.pdf") == restored(curly, "a.sheets.pdf") == b"a"


def test_only_words_that_were_typed_are_printed(pw):
    plant("wallets", {"wallet-seed.txt": "words", "wallet-pin.txt": "1234"})
    seed, key = "wallets/wallet-seed.txt", ("--password-file", pw)
    for inputs in ([seed], ["wallets"], [seed, "wallets/wallet-pin.txt"]):
        run("backup", *inputs, *key, "--shares", "2/2", "--shares-dir", "keys", "-o", "s.pdf", "--force")
        assert "wallet" not in shown("s.pdf") + shown("keys/share-1.pdf")
    for option in (["--print-names"], ["--title", "wallet-seed.txt"]):
        run("backup", seed, *key, *option, "--force")
        assert "wallet-seed.txt" in printed_text("wallet-seed.txt.sheets.pdf")

    vault = Vault.made()
    vault("add", seed)
    vault.add("Recovery codes", "1")
    vault("print", "--all", "-o", "vault.pdf")
    assert "wallet" not in shown("vault.pdf") and "Recovery codes" in shown("vault.pdf")


def test_reprint_shows_a_stored_title_only_on_request(pw):
    run(
        "backup", write("a", "a"), "--title", "Offshore", "--hide-title", "--password-file", pw, "-o", "s.pdf"
    )
    run("reprint", "s.pdf", "--password-file", pw, "-o", "again.pdf")
    run("reprint", "s.pdf", "--password-file", pw, "-o", "named.pdf", "--print-names")
    assert "Offshore" not in shown("again.pdf") and "Offshore" in shown("named.pdf")


def test_a_batch_remembers_what_becomes_of_names(pw):
    plant("in", {"wallet": "words"})
    for option, is_printed, is_on_disk in [
        ([], False, True),
        (["--print-names"], True, True),
        (["--hide-title"], False, False),
        (["--defaults"], False, True),
    ]:
        batch(pw, *option)
        made = json.loads(Path("out/index.json").read_text())["sets"]
        batch(pw, "--pending", "all.pdf", "--force")
        assert json.loads(Path("out/index.json").read_text())["sets"] == made
        codes = run("verify", "out/index.pdf", "--json", status=3).json["absent"]
        assert ("wallet" in shown("all.pdf"), codes[0]["title"] == "wallet") == (is_printed, is_printed)
        assert ("wallet" in made[0]["file"]) == is_on_disk


def test_a_released_batch_keeps_its_names():
    pw = thaw()
    before = ids()
    write("in/zoo.txt", "zoo")
    batch(pw)
    assert before.items() < ids().items() and "zoo.txt" in printed_text("out/in/zoo.txt.sheets.pdf")


@pytest.mark.parametrize(("option", "sides"), [([], "Simplex"), (["--duplex"], "DuplexFlipLongEdge")])
def test_every_pdf_asks_for_its_sides_and_no_scaling(option, sides):
    run("backup", write("a", "a"), "--shares", "2/2", "--shares-dir", "keys", "--title", "(é) >>", *option)
    for pdf, wanted in [("a.sheets.pdf", sides), ("keys/share-1.pdf", "Simplex")]:
        tool("qpdf", "--check", pdf)
        catalogue = tool("qpdf", "--qdf", "--object-streams=disable", pdf, "-").decode("latin-1")
        assert re.search(rf"/ViewerPreferences <<\s*/Duplex /{wanted}\s*/PrintScaling /None", catalogue)


@pytest.fixture
def wills():
    """The true will, and a later one with key sheets of its own."""
    for name, heir in [("true", "children"), ("false", "lodger")]:
        write("will.txt", heir)
        run("backup", "will.txt", "--shares", "2/2", "--shares-dir", name, "-o", f"{name}.pdf")
    os.remove("will.txt")
    return ("--share-file", "true/share-1.pdf", "--share-file", "true/share-2.pdf")


def contents(folder):
    return {re.sub("-.*", "", file.name) + " " + file.read_text() for file in Path(folder).iterdir()}


def test_a_slipped_in_set_neither_vouches_for_a_file_nor_supersedes_the_true_one(wills):
    for heir, true_sheets in itertools.product(["children", "lodger"], [wills, ["true"]]):
        write("in/will.txt", heir)
        result = run(
            "verify", "true.pdf", "false.pdf", "false", *true_sheets, "--against", "in", "--json", status=1
        )
        assert [file["state"] for file in result.json["files"]] == ["differs"]
        assert "superseded" not in result.stderr


def test_a_slipped_in_set_never_takes_the_name(wills):
    result = run("restore", "true.pdf", "false.pdf", "false", *wills, "--into", "given", "--json", status=4)
    assert contents("given") == {"will.txt children", "will.disputed lodger"}
    (forged,) = result.json["disputed"]
    assert "clash over will.txt" in result.stderr and forged in result.json["error"]["message"]

    run("restore", "true.pdf", "false.pdf", "false", "true", "--into", "mixed", status=4)
    assert contents("mixed") == {"will.disputed children", "will.disputed lodger"}

    alone = run("restore", "false.pdf", "false", *wills, "-o", "will.txt", status=4)
    assert "key sheets that were given" in alone.stderr and not Path("will.txt").exists()


def test_a_slipped_in_set_never_takes_the_name_in_a_vault(wills):
    vault = Vault.made()
    assert "clash" in vault("import", "false.pdf", "false", "true.pdf", *wills, status=4).stderr
    assert vault("show", "will.txt").text == "children"

    run("backup", write("will.txt", "cat"), "--no-encrypt", "-o", "open.pdf")
    assert "clash" in vault("import", "open.pdf", "--no-encrypt", status=4).stderr
    assert vault("show", "will.txt").text == "children" and len(vault.listed(field="id")) == 3


@pytest.mark.parametrize(
    ("name", "stub", "service"),
    [
        (".deed.pdf.icloud", plistlib.dumps({"NSURLNameKey": "deed.pdf"}, fmt=plistlib.FMT_BINARY), "iCloud"),
        ("deed.gdoc", '{"doc_id": "1abc"}', "Google Drive"),
    ],
)
def test_a_placeholder_is_not_taken_for_its_file(name, stub, service):
    write(f"in/{name}", stub), write("in/.notes.icloud", "only a name")
    for command in (["backup", f"in/{name}"], ["backup", "in"], ["batch", "in", "-o", "out"]):
        result = run(*command, "--no-encrypt", status=1)
        assert service in result.stderr and "notes" not in result.stderr
    assert list(ids()) == [".notes.icloud"]


@pytest.fixture
def lines():
    run("backup", write("will", "The house goes to the children."), "--no-encrypt", "-o", "will.pdf")
    text = tool("pdftotext", "-layout", "will.pdf", "-").decode()
    return [line.strip() for line in text.splitlines() if line.strip()[:3].isdigit()]


def opened(source, **how):
    return run("restore", source, "--no-encrypt", "-o", "-", **how)


def test_wide_characters_and_unicodes_line_ends_are_read(lines):
    wide = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
    for text in (
        "\n".join(lines).translate(wide),
        "\u2028".join(lines),
        "\u2029".join(lines),
        run("scan", "will.pdf").text.translate(wide),
    ):
        assert opened(write("typed", text)).text == opened("-", stdin=text).text == Path("will").read_text()

    run("backup", "will", "--shares", "2/2", "--shares-dir", "keys", "-o", "locked.pdf")
    words = write("words", run("scan", "keys").text.translate(wide))
    assert run("restore", "locked.pdf", words, "-o", "-").text == Path("will").read_text()


def test_what_wraps_the_lines_or_the_pages_is_named(lines):
    write("typed.rtf", "{\\rtf1\\ansi " + "\\par ".join(lines) + "}")
    tool("pdftoppm", "-r", 20, "-png", "-singlefile", "will.pdf", "thumbnail")
    for name, pictures in [("plain.docx", []), ("with-thumbnail.docx", ["thumbnail.png"])]:
        with zipfile.ZipFile(name, "w") as document:
            document.writestr("[Content_Types].xml", "<Types/>")
            document.writestr("word/document.xml", "".join(f"<w:t>{line}</w:t>" for line in lines))
            for picture in pictures:
                document.write(picture)
    for name in ("typed.rtf", "plain.docx", "with-thumbnail.docx"):
        assert "as plain text" in opened(name, status=3).stderr

    run("calibrate", "-o", "cover.pdf")
    tool("qpdf", "cover.pdf", "--add-attachment", "will.pdf", "--", "portfolio.pdf")
    assert "save the attached files" in opened("portfolio.pdf", status=3).stderr


def test_a_zip64_that_counts_no_disks_is_read(lines):
    assert opened(zip64_without_disks("photos.zip", "will.pdf")).text == Path("will").read_text()
