"""One set of key sheets for many backups, which the owner's password opens too."""

import hashlib
import itertools
from pathlib import Path
from types import SimpleNamespace

import pytest
import shamir_mnemonic

from harness import PASSWORD, Terminal, listing, run, tool, write
from rescue_harness import VECTORS, rescue
from vaults import Vault

HOLDERS = ["Anna *Bell*", "`Ben` <b>", "Chloé"]
NEW_PASSWORD = "glacier walnut trombone saffron"


def words_of(folder):
    return run("scan", *sorted(Path(folder).iterdir())).text.splitlines()


def text_of(pdf):
    return " ".join(tool("pdftotext", pdf, "-").decode().split())


@pytest.fixture(scope="module")
def family(tmp_path_factory, pw):
    folder = tmp_path_factory.mktemp("family")
    file, sheets, pages = folder / "family.key", folder / "keys", folder / "will.pdf"
    holders = [word for name in HOLDERS for word in ("--holder", name)]
    made = run(
        "key",
        "new",
        file,
        "--shares",
        "2/3",
        "--shares-dir",
        sheets,
        *holders,
        "--password-file",
        pw,
        "--json",
    )
    words = words_of(sheets)
    key = ("--key", file, "--password-file", pw)
    backup = run("backup", write(folder / "will", "cat"), "-o", pages, *key, "--json").json
    return SimpleNamespace(
        file=file,
        sheets=sheets,
        name=made.json["name"],
        words=words,
        key=key,
        pages=pages,
        backup=backup,
        shares=[write(folder / f"{number}.txt", share) for number, share in enumerate(words)],
        codes=write(folder / "codes.txt", run("scan", pages).stdout),
    )


def test_the_password_or_any_two_sheets_open_a_backup_and_one_does_not(family, pw):
    (owner,) = run("restore", family.codes, "-o", "mine", "--password-file", pw, "--json").json["restored"]
    assert (Path("mine").read_text(), owner["opened_with"]) == ("cat", "password")
    assert rescue(family.codes, "--password-file", pw, "-o", "-").stdout == b"cat"
    for pair in itertools.combinations(family.shares, 2):
        result = run("restore", family.codes, *pair, "-o", "-")
        assert result.stdout == b"cat" and "opened with key sheets" in result.stderr
        assert rescue(family.codes, *pair, "-o", "-").stdout == b"cat"
    for share in family.shares:
        assert "add 1 more" in run("restore", family.codes, share, "-o", "out", status=3).stderr
    assert f"key sheets of key {family.name}" in run("restore", family.codes, "-o", "out", status=2).stderr
    assert listing() == ["mine"]


def test_the_owner_is_asked_again_after_a_slip(family):
    with Terminal("restore", family.codes, "-o", "out") as terminal:
        terminal.answer("Password for set", "a slip")
        terminal.answer("Password for set", PASSWORD)
        terminal.finish()
    assert Path("out").read_text() == "cat"


def test_pages_and_key_sheets_say_what_belongs_together(family):
    assert f"the password, or 2 of the 3 key sheets of key {family.name}" in text_of(family.pages)
    for sheet in family.sheets.iterdir():
        text = text_of(sheet)
        assert f"key {family.name}" in text and "password" in text
        assert all(name in text for name in HOLDERS)
    assert (family.backup["key"], family.backup["locks"]) == ("locks", ["pbkdf2", "shares"])
    assert family.backup["payload_sha256"].upper().startswith(family.backup["set"].replace("-", ""))
    assert family.file.stat().st_mode & 0o777 == 0o600
    assert b"academic" not in family.file.read_bytes()


def test_verify_says_which_lock_it_tested(family, pw):
    def check(*options):
        (found,) = run("verify", family.codes, *options, "--json").json["sets"]
        assert found["payload_sha256"] == family.backup["payload_sha256"]
        return found["opened_with"], found["password"], found["shares_unseen"]

    assert check() == (None, "not-tested", [])
    assert check("--password-file", pw) == ("password", "right", [])
    assert check(*family.shares[:2]) == ("key-sheets", "not-tested", [3])
    with Terminal("verify", family.codes, *family.shares, "--ask-password") as terminal:
        terminal.answer("Password for set", PASSWORD)
        assert "Not tested: the key sheets" in terminal.finish()


def test_a_batch_keeps_its_locks(family, pw):
    write("in/a", "a")
    write("in/b", "b")
    batch = ("batch", "in", "-o", "out", "--no-self-check", "--json")
    run(*batch, *family.key)
    run(*batch, *family.key, "--printed")
    write("in/b", "changed")
    assert run(*batch, *family.key, "--dry-run").json["sets_to_make"] == 1
    assert len(run(*batch, *family.key).json["print"]) == 1
    write("codes.txt", run("scan", "out/in").stdout)
    for folder, way in [("heirs", family.shares[1:]), ("owner", ["--password-file", pw])]:
        run("restore", "codes.txt", *way, "--into", folder)
        assert [Path(folder, "in", name).read_text() for name in "ab"] == ["a", "changed"]
    state = Path("out/.coldpress-batch/state").read_bytes()
    run(
        "key",
        "new",
        "other.key",
        "--shares",
        "2/2",
        "--shares-dir",
        "k",
        "--password-file",
        pw,
        "--no-self-check",
    )
    for other in ([], ["--key", "other.key"]):
        assert "Nothing was changed" in run(*batch, *other, "--password-file", pw, status=4).stderr
    assert Path("out/.coldpress-batch/state").read_bytes() == state


def test_vault_prints_open_both_ways_and_come_back(family, pw):
    vault = Vault()
    vault("init")
    for title in ("One", "Two"):
        vault("add", "-", "--name", title, stdin=title)
    key = ("--key", family.file, "--no-self-check")
    vault("print", "One", "-o", "one.pdf", *key)
    vault("print", "--all", "-o", "all.pdf", *key)
    assert run("restore", "one.pdf", "--password-file", pw, "-o", "-").stdout == b"One"
    run("restore", "all.pdf", *family.shares[:2], "--into", "back")
    assert [Path("back", name).read_text() for name in ("One", "Two")] == ["One", "Two"]
    assert vault("import", family.codes, "--json").json["imported"][0]["new"]


def test_two_sheets_rebuild_the_key_file_and_the_very_same_sheets(family, pw):
    new = ("--password-file", write("new", NEW_PASSWORD))
    assert "add 1 more" in run("key", "recover", family.shares[0], "-o", "new.key", *new, status=3).stderr
    run("key", "recover", family.sheets / "share-3.pdf", family.shares[0], "-o", "new.key", *new)
    run("key", "sheets", "new.key", "--shares-dir", "again", "--password-file", pw, status=4)
    assert listing() == ["new", "new.key"]
    assert "stolen" in run("key", "sheets", "new.key", "--shares-dir", "again", *new).stderr
    again = words_of("again")
    assert again == family.words
    assert shamir_mnemonic.combine_mnemonics([again[1], family.words[2]]).startswith(b"CPK\3")
    run("backup", "-", "-o", "later.pdf", "--key", "new.key", *new, "--no-self-check", stdin="dog")
    assert run("restore", "later.pdf", *family.shares[1:], "-o", "-").stdout == b"dog"


def test_one_set_can_have_its_own_sheets_beside_a_password(pw):
    key = ("--password-file", pw)
    result = run("backup", "-", "-o", "s.pdf", "--shares", "2/2", "--shares-dir", "keys", *key, stdin="cat")
    assert "no password" not in result.stderr and "its password" in text_of("keys/share-1.pdf")
    assert [run("restore", "s.pdf", *way, "-o", "-").stdout for way in (key, ["keys"])] == [b"cat"] * 2
    assert "one backup only" in run("key", "recover", "keys", "-o", "x.key", *key, status=2).stderr


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["k", "--holder", "Anna"], 2, "one holder for each"),
        (["k", "--holder", "Anna", "--holder", " "], 2, "empty"),
        (["k", "--holder", "Anna", "--holder", "n" * 61], 1, "60 characters"),
        (["taken"], 1, "exists already"),
        (["keys"], 2, "something else"),
        (["keys/k"], 2, "out of keys"),
        (["-"], 2, "into a file"),
    ],
)
def test_a_key_that_cannot_be_made_leaves_nothing(options, status, message, pw):
    write("taken", "mine")
    result = run(
        "key",
        "new",
        *options,
        "--shares",
        "2/2",
        "--shares-dir",
        "keys",
        "--password-file",
        pw,
        status=status,
    )
    assert message in result.stderr and listing() == ["taken"]


def test_a_bad_key_file_is_named_and_a_good_one_is_never_replaced(family, pw):
    whole = family.file.read_bytes()
    backup = ("backup", write("will", "cat"), "--password-file", pw, "--key")
    assert "not the file of a family key" in run(*backup, "will", status=2).stderr
    assert "key recover" in run(*backup, write("cut", whole[:-1]), status=1).stderr
    run(*backup, write("key.pdf", whole), "-o", "key.pdf", "--force", status=2)
    assert listing() == ["cut", "key.pdf", "will"] and Path("key.pdf").read_bytes() == whole


def test_the_frozen_set_and_key_file_open():
    frozen, password = VECTORS / "frozen-locks", ("--password-file", VECTORS / "frozen/password.txt")
    expected = hashlib.sha256((VECTORS / "frozen/document.txt").read_bytes()).digest()
    for way in (password, [frozen / "shares"], ["-i", frozen / "identity.txt"]):
        assert (
            hashlib.sha256(run("restore", frozen / "locks.pdf", *way, "-o", "-").stdout).digest() == expected
        )
    run("key", "sheets", frozen / "family.key", "--shares-dir", "again", *password)
    assert words_of("again") == words_of(frozen / "shares")
