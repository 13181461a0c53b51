"""Damaged vaults, and vaults from later versions."""

import json
import os
import random
import shutil
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.keywrap import aes_key_unwrap

from harness import PASSWORD, run, write
from vaults import Vault, open_vault

PAGE_BYTES = 4096


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("original"))
        vault = Vault.made()
        return vault.folder, [vault.add(title, f"content of {title}") for title in "ABC"]


@pytest.fixture
def vault(original):
    return Vault(shutil.copytree(original[0], "vault"))


@pytest.fixture
def ids(original):
    return original[1]


def flipped(data):
    return data[:20] + bytes([data[20] ^ 1]) + data[21:]


def change(table, column, how):
    def damage(vault, a, _):
        [(value,)] = vault.sql(f"SELECT {column} FROM {table} WHERE id = ?", a)
        vault.sql(f"UPDATE {table} SET {column} = ? WHERE id = ?", how(value), a)

    return damage


def swap(*columns):
    def damage(vault, a, b):
        for table, column in (name.split(".") for name in columns):
            values = dict(vault.sql(f"SELECT id, {column} FROM {table}"))
            for target, source in [(a, b), (b, a)]:
                vault.sql(f"UPDATE {table} SET {column} = ? WHERE id = ?", values[source], target)

    return damage


def swap_key_files(vault, a, b):
    first, second = vault.key_file(a).read_bytes(), vault.key_file(b).read_bytes()
    write(vault.key_file(a), second)
    write(vault.key_file(b), first)


DAMAGE_TO_ONE = {
    "metadata": change("documents", "metadata", flipped),
    "metadata cut short": change("documents", "metadata", lambda data: data[:5]),
    "metadata of another type": change("documents", "metadata", lambda _: 7),
    "content": change("contents", "content", flipped),
    "empty content": change("contents", "content", lambda _: b""),
    "key name": change("documents", "key_name", lambda _: "../vault.json"),
    "no content": lambda vault, a, _: vault.sql("DELETE FROM contents WHERE id = ?", a),
    "no row": lambda vault, a, _: vault.sql("DELETE FROM documents WHERE id = ?", a),
    "roles": lambda vault, a, _: vault.sql(
        "UPDATE contents SET content = (SELECT metadata FROM documents WHERE id = ?) WHERE id = ?", a, a
    ),
    "another's key": lambda vault, a, b: vault.sql(
        "UPDATE documents SET key_name = ? WHERE id = ?", vault.key_file(b).name, a
    ),
    "key": lambda vault, a, _: write(vault.key_file(a), flipped(vault.key_file(a).read_bytes())),
    "empty key": lambda vault, a, _: write(vault.key_file(a), b""),
    "no key": lambda vault, a, _: vault.key_file(a).unlink(),
}
DAMAGE_TO_TWO = {
    "rows swapped": swap("documents.key_name", "documents.metadata", "contents.content"),
    "contents swapped": swap("contents.content"),
    "metadata swapped": swap("documents.key_name", "documents.metadata"),
    "keys swapped": swap_key_files,
}


@pytest.mark.parametrize("name", [*DAMAGE_TO_ONE, *DAMAGE_TO_TWO])
def test_damage_is_named_and_costs_only_its_documents(vault, ids, name):
    (DAMAGE_TO_ONE | DAMAGE_TO_TWO)[name](vault, *ids[:2])
    lost = ids[: 1 if name in DAMAGE_TO_ONE else 2]
    result = vault("check", "--json", status=1)
    assert {problem["id"] for problem in result.json["problems"]} - {None} == set(lost)
    assert result.json["sound"] == 3 - len(lost)
    assert "C" in [document["title"] for document in vault("list", "--json", status=None).json["documents"]]
    for document_id in lost:
        assert document_id in result.stderr
        assert vault("show", document_id, status=1).stdout == b""
        vault("delete", document_id, "--force")
    for title in "ABC"[len(lost) :]:
        assert vault("show", title).text == f"content of {title}"


def test_new_content_mends_damaged_content(vault, ids):
    DAMAGE_TO_ONE["content"](vault, *ids[:2])
    vault("edit", "A", "--title", "Renamed", status=1)
    vault("edit", "A", "--from", "-", stdin="mended")
    vault("check")


@pytest.mark.parametrize(
    "name", ["sqlite_autoindex_documents_1", "sqlite_autoindex_contents_1", "documents_by_key", "doomed_keys"]
)
def test_a_ruined_page_that_holds_no_document_costs_none(vault, name):
    [(page,)] = vault.sql("SELECT rootpage FROM sqlite_master WHERE name = ?", name)
    ruin(vault, (page - 1) * PAGE_BYTES)
    assert vault("check", "--json", status=1).json["sound"] == 3
    assert vault("show", "B").text == "content of B"


def test_a_ruined_page_of_rows_costs_only_those(vault, ids):
    for number in range(12):
        vault.add(f"Filler {number}", "text")
    rows = dict(vault.sql("SELECT id, metadata FROM documents"))
    database = vault.files()["vault.sqlite"]
    # The last copy of a row is the live one: the first is what a page split left behind.
    page = database.rindex(rows[ids[0]]) // PAGE_BYTES
    lost = {name for name, row in rows.items() if database.rindex(row) // PAGE_BYTES == page}
    ruin(vault, page * PAGE_BYTES)
    report = vault("check", "--json", status=1).json
    assert {problem["id"] for problem in report["problems"]} - {None} == lost
    assert report["sound"] == 15 - len(lost) > 0


def ruin(vault, offset):
    with (vault.folder / "vault.sqlite").open("r+b") as file:
        file.seek(offset)
        file.write(bytes(PAGE_BYTES))


def test_random_damage_never_crashes_the_program_or_costs_a_key(vault):
    before = vault.files()
    used = [offset for offset, byte in enumerate(before["vault.sqlite"]) if byte]
    for seed in range(30):
        dice = random.Random(seed)
        database = bytearray(before["vault.sqlite"])
        for offset in dice.sample(used, 4):
            database[offset] = dice.randrange(256)
        write(vault.folder / "vault.sqlite", bytes(database))
        assert vault("check", status=None).status in (0, 1)
        assert all(vault.files()[name] == data for name, data in before.items() if name.startswith("keys/"))


@pytest.mark.parametrize("content", [None, b"", b"not a database" * 100])
def test_a_lost_database_is_not_taken_for_an_empty_one(vault, content):
    (vault.folder / "vault.sqlite").unlink()
    if content is not None:
        write(vault.folder / "vault.sqlite", content)
    before = vault.files()
    for words in (["list"], ["check"], ["add", "-", "--title", "New"], ["copy", "copy"]):
        assert "vault.sqlite" in vault(*words, stdin="new", status=1).stderr
    assert vault.files() == before


def test_only_unused_well_formed_keys_are_destroyed(vault, ids):
    doomed = write(vault.folder / "keys" / ("ab" * 16), bytes(40))
    link = vault.folder / "keys" / ("cd" * 16)
    link.symlink_to(write("outside", "mine").resolve())
    for name in [doomed.name, link.name, vault.key_file(ids[0]).name, "../vault.json", "../../outside", ""]:
        vault.sql("INSERT INTO doomed_keys VALUES (?)", name)
    assert vault("check", "--json").json == {"sound": 3, "problems": []}
    assert not doomed.exists() and Path("outside").read_text() == "mine"


def edit_header(vault, **members):
    write(vault.folder / "vault.json", json.dumps(json.loads(vault.files()["vault.json"]) | members))


@pytest.mark.parametrize("novelty", ["version", "kdf", "user_version"])
def test_a_newer_vault_is_refused_untouched(vault, novelty):
    vault.sql("INSERT INTO doomed_keys VALUES (?)", write(vault.folder / "keys" / ("ab" * 16), "key").name)
    if novelty == "user_version":
        vault.sql("PRAGMA user_version = 2")
    else:
        edit_header(vault, **{novelty: 2 if novelty == "version" else "scrypt"})
    before = vault.files()
    for words in [
        ["list"],
        ["check"],
        ["add", vault.password_file],
        ["edit", "A", "--title", "B"],
        ["delete", "A", "--force"],
        ["passwd", "--new-password-file", vault.password_file],
        ["copy", "copy"],
        ["remember"],
        ["forget"],
    ]:
        assert vault(*words, "--json", status=1).json["error"]["kind"] == "unsupported"
    vault("init", status=1)
    assert vault.files() == before


@pytest.mark.parametrize(
    "members", [{"rounds": 0}, {"rounds": 2**32 - 1}, {"rounds": -1}, {"salt": "00" * 16}]
)
def test_a_damaged_header_is_told_before_any_password(vault, members):
    edit_header(vault, **members)
    run(*vault.words("list"), status=1)


def test_later_members_and_fields_are_kept_and_critical_ones_refused(vault, ids):
    vault_id, global_key = open_vault.unlock(vault.folder, PASSWORD)

    def key(document_id):
        return aes_key_unwrap(global_key, vault.key_file(document_id).read_bytes())

    def metadata(document_id):
        [(sealed,)] = vault.sql("SELECT metadata FROM documents WHERE id = ?", document_id)
        return open_vault.unseal(sealed, key(document_id), vault_id, document_id, "metadata")

    for document_id, field in [(ids[0], b"\x7f\0\5later"), (ids[1], b"\xff\0\5later")]:
        nonce, associated = os.urandom(12), vault_id + f"{document_id}metadata".encode()
        sealed = ChaCha20Poly1305(key(document_id)).encrypt(nonce, field + metadata(document_id), associated)
        vault.sql("UPDATE documents SET metadata = ? WHERE id = ?", nonce + sealed, document_id)
    later = {"list": [1, 2.5, None, True, {"a": "é"}]}
    edit_header(vault, later=later)

    vault("edit", "A", "--title", "Renamed")
    vault("passwd", "--new-password-file", vault.password_file)
    assert b"\x7f\0\5later" in metadata(ids[0])
    assert json.loads(vault.files()["vault.json"])["later"] == later
    [problem] = vault("check", "--json", status=1).json["problems"]
    assert (problem["id"], problem["kind"]) == (ids[1], "unsupported")
