"""From the vault to paper and back."""

import os
import shutil
from pathlib import Path

import pytest

from harness import PASSWORD, Terminal, listing, run, tool, write
from vaults import Vault, digest, strace

OWN_PASSWORD = "ample quince lattice harbour"


@pytest.fixture
def vault():
    vault = Vault.made()
    vault.add("Codes", "1234\n")
    return vault


@pytest.fixture
def own():
    return write("own", OWN_PASSWORD)


def sheets(name, content, *options):
    """A backup made without the vault."""
    run("backup", write(f"in/{name}", content), "-o", f"{name}.pdf", "--no-self-check", *options)
    return f"{name}.pdf"


def test_sheets_do_not_depend_on_the_vault(vault, pw, own):
    vault("print", "Codes", "-o", "main.pdf")
    vault("print", "Codes", "-o", "pages/", "--sheet-password-file", own)
    shutil.rmtree(vault.folder)
    assert run("restore", "main.pdf", "-o", "-", "--password-file", pw).text == "1234\n"
    assert run("restore", "pages/page-001.png", "-o", "-", "--password-file", own).text == "1234\n"
    run("restore", "pages", "-o", "-", "--password-file", pw, status=4)


def test_list_tells_what_needs_printing(vault):
    vault("print", "Codes", "-o", "codes.pdf", "--dry-run")
    vault("print", "Codes", "-o", "absent/codes.pdf", status=1)
    vault("print", "Codes", "-o", "codes.pdf", "--sheet-password-file", write("weak", "codes"), status=2)
    assert vault.listed(field="printed") == ["never"]
    first = vault("print", "Codes", "-o", "codes.pdf", "--json").json["set"]
    assert vault.listed(field="current_sets") == [[first]] and "up to date" in vault("list").text
    vault("edit", "Codes", "--from", "-", stdin="5678\n")
    assert vault.listed(field="outdated_sets") == [[first]] and "changed since" in vault("list").text

    # The old sheets bring the old version back, once, beside the new one.
    for _ in range(2):
        vault("import", "codes.pdf")
        assert vault.contents() == sorted([("Codes", digest("1234\n")), ("Codes", digest("5678\n"))])


def test_sheets_are_as_costly_to_attack_as_their_vault():
    vault = Vault()
    vault("init", "--kdf", "argon2id")
    vault.add("Codes", "1234")
    assert vault("print", "Codes", "-o", "codes.pdf", "--json", "--no-self-check").json["key"] == "argon2id"


def test_print_all_keeps_a_binder_up_to_date(vault, pw):
    twin = vault.add("Codes", "other")
    vault("add", write("will.txt", "all to the cat"))
    binder = ("-o", "binder", "--json", "--no-self-check")
    first = vault("print", "--all", *binder).json
    assert len(first["print"]) == 3 and vault.listed(field="printed") == ["pending"] * 3
    vault("print", "--all", *binder, "--printed")
    assert vault.listed(field="printed") == ["current"] * 3
    run("verify", "binder", "--index", "binder/index.json")

    vault("edit", "will.txt", "--from", "-", stdin="all to the dog")
    partial = vault("print", "will.txt", twin, *binder).json
    assert len(partial["print"]) == 1 and len(partial["sets"]) == 3
    assert [(old["name"], old["reason"]) for old in partial["destroy"]] == [("will.txt", "replaced")]
    assert sorted(vault.listed(field="printed")) == ["current", "current", "pending"]

    # The sheets of a damaged document may be all that is left of it.
    vault.key_file(twin).unlink()
    assert len(vault("print", "--all", *binder, status=1).json["sets"]) == 3
    vault("delete", twin, "--force")
    assert [kept["id"] for kept in vault("print", "--all", *binder).json["kept"]] == [twin]
    old = vault("print", "--all", *binder, "--forget", twin).json["destroy"]
    assert sorted(entry["reason"] for entry in old) == ["removed", "replaced"]
    run("restore", "binder", "--into", "out", "--password-file", pw)
    assert {path.read_text() for path in Path("out").iterdir()} == {"1234\n", "all to the dog"}


def test_a_document_that_fails_is_not_noted_as_printed(vault):
    broken = vault.add("Broken", "one")
    vault("print", "--all", "-o", "binder/", "--no-self-check")
    vault("print", "--all", "-o", "binder/", "--printed")
    vault("edit", "Broken", "--from", "-", stdin="two")
    vault.sql("UPDATE contents SET content = x'00' WHERE id = ?", broken)
    vault("print", "--all", "-o", "binder/", "--no-self-check", status=1)
    assert vault.listed(field="printed") == ["changed", "current"]


@pytest.mark.parametrize("output", ["all.pdf", "-"])
def test_several_documents_go_into_one_pdf_and_another_vault(vault, output):
    write("tree/a/b.txt", "deep")
    vault("add", "tree")
    before = listing()
    result = vault("print", "--all", "-o", output, "--no-self-check")
    if output == "-":
        write("all.pdf", result.stdout)
    assert listing() == sorted([*before, "all.pdf"])
    assert vault.listed(field="printed") == ["current"] * 2
    assert all(
        s.encode() in tool("pdftotext", "-l", 1, "all.pdf", "-") for [s] in vault.listed(field="current_sets")
    )

    other = Vault.made("other")
    assert len(other("import", "all.pdf").text.split()) == 2
    assert other.contents() == vault.contents()
    assert other.listed(field="kind") == ["file", "folder"]


def test_importing_twice_adds_once_and_writes_no_plaintext(vault, pw):
    pdf = sheets("letter.txt", "SECRETCONTENT", "--password-file", pw)
    tracer = strace("log", "-s", "100000", "-e", "trace=prctl,write,pwrite64")
    [first] = vault("import", pdf, "--json", under=tracer).json["imported"]
    assert "vault.sqlite" in (log := Path("log").read_text()) and "SECRETCONTENT" not in log
    assert listing(os.environ["TMPDIR"]) == []
    [second] = vault("import", pdf, pdf, "--json").json["imported"]
    assert (first["new"], second["new"], first["id"]) == (True, False, second["id"])
    assert vault.listed() == ["Codes", "letter.txt"] and first["printed"] == "current"

    # Paper mends what the disk lost.
    vault.sql("UPDATE contents SET content = x'00' WHERE id = ?", first["id"])
    assert vault("show", vault("import", pdf).text.strip()).text == "SECRETCONTENT"


def test_the_sheets_own_password_is_asked_for_only_when_needed(vault, pw, own):
    main, foreign = sheets("main", "one", "--password-file", pw), sheets("own", "two", "--password-file", own)
    assert "--sheet-password-file" in vault("import", foreign, status=4).stderr
    with Terminal(*vault.words("import", main, foreign)) as terminal:
        terminal.answer("Vault password: ", PASSWORD)
        terminal.answer("Password for set .*: ", OWN_PASSWORD)
        assert terminal.finish().count("Password for set") == 1
    other = Vault.made("other")
    other("import", main, foreign, "--sheet-password-file", own)
    assert other.listed() == ["main", "own"]


def test_sets_that_anyone_could_make_are_imported_only_on_request(vault):
    plain = sheets("plain", "planted", "--no-encrypt")
    shared = sheets("shared", "planted too", "--shares", "2/2", "--shares-dir", "keys")
    vault("import", plain, shared, "keys", status=4)
    with Terminal(*vault.words("import", plain)) as terminal:
        terminal.answer("Vault password: ", PASSWORD)
        terminal.answer(r"\[y/N\] ", "n")
        terminal.finish(4)
    assert vault.listed() == ["Codes"]
    vault("import", plain, "--no-encrypt")
    vault("import", shared, *(f"--share-file={path}" for path in Path("keys").glob("*.pdf")))
    assert vault.listed() == ["Codes", "plain", "shared"]


def test_missing_codes_are_explained(vault):
    assert "No coldpress codes" in vault("import", write("empty.txt", "nothing here"), status=3).stderr


def test_documents_that_share_a_name_come_back_side_by_side(vault):
    vault("add", write("a/codes.txt", "first"))
    later = vault("add", write("b/codes.txt", "second")).text.strip()
    assert later in [entry["id"] for entry in vault("print", "--all", "-o", "all.pdf", "--json").json["sets"]]
    run("restore", "all.pdf", "--into", "back", "--password-file", vault.password_file)
    assert Path("back/codes.txt").read_text() == "first"
    assert Path(f"back/codes.{later}.txt").read_text() == "second"
    vault("print", later, "-o", "alone.pdf")
    run("restore", "alone.pdf", "--password-file", vault.password_file)
    assert Path(f"codes.{later}.txt").read_text() == "second"


def test_a_binder_shows_titles_and_not_stored_names(vault):
    for name in ("swiss-account", "swiss-safe"):
        vault("add", write(name, name), "--title", "Recipes")
    vault("print", "--all", "-o", "binder/", "--no-self-check")
    assert "swiss" not in str(listing("binder")) + Path("binder/index.json").read_text()


def test_one_document_brings_its_binder_up_to_date(vault):
    vault.add("Other", "x")
    vault("print", "--all", "-o", "binder/", "--no-self-check")
    vault("print", "--all", "-o", "binder/", "--printed")
    vault("edit", "Codes", "--from", write("new", "5678"))
    assert vault("print", "--all", "-o", "binder/", "--dry-run", "--json").json["sets_to_make"] == 1
    answer = vault("print", "Codes", "-o", "binder/", "--no-self-check", "--json").json
    assert (len(answer["sets"]), len(answer["print"]), len(answer["destroy"])) == (2, 1, 1)


def clock(offset):
    if not shutil.which("faketime"):
        pytest.skip("setting the clock takes faketime")
    return {"under": ["faketime", "-f", offset], "env": {"FAKETIME_DONT_FAKE_MONOTONIC": "1"}}


def newest(pw, *sources):
    run("restore", *sources, "--into", "out", "--password-file", pw)
    text = Path("out/Codes").read_text()
    shutil.rmtree("out")
    return text


def test_later_sheets_are_the_newer_after_the_clock_is_set_back(vault, pw):
    printed = []
    for offset, choice, out in [
        ("+300d", "Codes", "a.pdf"),
        ("-100d", "Codes", "b.pdf"),
        ("-200d", "--all", "c.pdf"),
        ("-300d", "--all", "binder/"),
        ("-400d", "Codes", "d.pdf"),
    ]:
        vault("edit", "Codes", "--from", "-", stdin=out, **clock(offset))
        vault("print", choice, "-o", out, "--no-self-check", **clock(offset))
        printed.append(out)
        assert newest(pw, *printed) == out


def test_an_edit_is_newer_than_sheets_imported_from_a_clock_that_ran_ahead(pw):
    options = ("--password-file", pw, "--no-self-check")
    run("backup", write("Codes", "old"), "-o", "old.pdf", *options, **clock("+300d"))
    vault = Vault.made()
    vault("import", "old.pdf")
    vault("edit", "Codes", "--from", "-", stdin="new")
    vault("print", "Codes", "-o", "new.pdf", "--no-self-check")
    assert newest(pw, "old.pdf", "new.pdf") == "new"


def test_printing_what_has_changed_supersedes_the_earlier_sheets():
    vault = Vault.made()
    for title in ("One", "Two"):
        vault.add(title, title)

    def changed(name):
        answer = vault("print", "--changed", "-o", name, "--no-self-check", "--json").json
        return {entry["name"]: entry["set"] for entry in answer["sets"]}

    first = changed("first.pdf")
    assert changed("none.pdf") == {} and not Path("none.pdf").exists()
    vault("edit", "Two", "--from", "-", stdin="new")
    second = changed("second.pdf")
    assert (list(first), list(second)) == (["One", "Two"], ["Two"])
    answer = run("verify", "first.pdf", "second.pdf", "--json").json
    assert [(old["set"], old["replaced_by"]) for old in answer["superseded"]] == [
        (first["Two"], second["Two"])
    ]


def test_a_folder_of_the_vault_knows_what_is_pending():
    vault = Vault.made()
    vault.add("One", "1")
    binder = ("print", "--all", "-o", "binder/", "--no-self-check")
    vault(*binder, "--pending", "new.pdf")
    assert vault(*binder, "--status", status=5).text.startswith("unprinted  One\n")
    vault(*binder, "--printed")
    assert vault(*binder, "--status").text.startswith("current    One\n")
    vault("print", "--all", "-o", "all.pdf", "--status", status=2)


def test_a_document_that_takes_a_deleted_ones_name_is_noted_as_printed():
    vault = Vault.made()
    binder = ("print", "--all", "-o", "binder/", "--no-self-check")
    vault("add", write("will.txt", "1"), "--title", "Will")
    vault(*binder)
    vault("delete", "Will", "--force")
    vault("add", write("will.txt", "2"), "--title", "Will")
    vault(*binder)
    assert vault.listed(field="printed") == ["pending"]
    vault("edit", "Will", "--from", write("will.txt", "3"))
    vault(*binder)
