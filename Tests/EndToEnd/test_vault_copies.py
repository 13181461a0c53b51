"""Neither a damaged vault nor a stale one takes the place of a good copy."""

from pathlib import Path

import pytest

from harness import run, write
from vaults import Vault


def flip(content):
    return content[:-1] + bytes([content[-1] ^ 1])


def lose_key(vault):
    next((vault.folder / "keys").iterdir()).unlink()


def alter_key(vault):
    key = next((vault.folder / "keys").iterdir())
    key.write_bytes(flip(key.read_bytes()))


def alter_content(vault):
    vault.sql("UPDATE contents SET content = ?", flip(vault.sql("SELECT content FROM contents")[0][0]))


def alter_metadata(vault):
    vault.sql("UPDATE documents SET metadata = ?", flip(vault.sql("SELECT metadata FROM documents")[0][0]))


def lose_rows(vault):
    for table in ("documents", "contents"):
        vault.sql(f"DELETE FROM {table}")


def zero_a_page(vault):
    with (vault.folder / "vault.sqlite").open("r+b") as database:
        database.seek(4096)
        database.write(bytes(4096))


HARMS = [lose_key, alter_key, alter_content, alter_metadata, lose_rows, zero_a_page]


@pytest.fixture
def vault():
    vault = Vault.made()
    vault.add("Note", "text")
    vault("copy", "copy")
    return vault


@pytest.mark.parametrize("harm", HARMS)
def test_the_earlier_copy_is_kept(vault, harm):
    harm(vault)
    assert "kept" in run(*vault.words("copy", "copy", "--force"), status=1).stderr
    assert "kept" in vault("copy", "copy", "--force", status=1).stderr
    assert Vault("copy")("show", "Note").text == "text"


def test_a_damaged_vault_can_be_copied_to_a_new_folder(vault):
    lose_key(vault)
    answer = run(*vault.words("copy", "new", "--json"), status=1).json
    assert len(answer["problems"]) == 1 and answer["error"]["kind"] == "damaged"
    assert Vault("new").files() == vault.files()


@pytest.mark.parametrize("harm", HARMS)
def test_a_sound_vault_replaces_a_damaged_copy(vault, harm):
    harm(Vault("copy"))
    vault("copy", "copy", "--force")
    assert Vault("copy")("show", "Note").text == "text"


def test_ordinary_changes_are_no_damage(vault):
    vault("print", "Note", "-o", "note.pdf", "--no-self-check")
    run(*vault.words("copy", "copy", "--force"))
    vault("edit", "Note", "--title", "Other")
    run(*vault.words("copy", "copy", "--force"))
    assert Vault("copy").listed(field="printed") == ["changed"]


CHANGES = {
    "add": ["add", "-", "--title", "New"],
    "edit": ["edit", "Note", "--from", "-"],
    "delete": ["delete", "Note", "--force"],
    "print": ["print", "Note", "-o", "note.pdf", "--force", "--no-self-check"],
    "passwd": ["passwd", "--generate-password", "--password-out", "new-password"],
}


def forget_history(vault):
    """Leaves the vault as an older program would have."""
    for kind, name in vault.sql(
        "SELECT type, name FROM sqlite_master WHERE type = 'trigger' OR name = 'history'"
    ):
        vault.sql(f"DROP {kind} {name}")


@pytest.mark.parametrize("change", CHANGES)
def test_only_the_newer_replaces_the_older(vault, change):
    vault(*CHANGES[change], stdin="newer")
    before = vault.files()
    refusal = run(*Vault("copy").words("copy", vault.folder, "--force", "--json"), status=1).json["error"]
    assert refusal["kind"] == "conflict" and vault.files() == before
    assert run(*vault.words("copy", "copy", "--force", "--json")).json["kept"] is None
    assert Vault("copy").files() == before and not list(Path().glob("*.replaced*"))


@pytest.mark.parametrize("change", CHANGES)
def test_a_copy_that_went_its_own_way_is_not_replaced(vault, change):
    Vault("copy")(*CHANGES[change], stdin="only here")
    for text in "abc":
        vault("edit", "Note", "--from", "-", stdin=text)
    before = Vault("copy").files()
    assert "never seen" in vault("copy", "copy", "--force", status=1).stderr
    assert Vault("copy").files() == before


@pytest.mark.parametrize("change", ["add", "edit", "delete"])
def test_without_a_history_a_newer_vault_is_kept_under_another_name(vault, change):
    vault(*CHANGES[change], stdin="newer")
    forget_history(vault)
    forget_history(Vault("copy"))
    newer = vault.contents()
    kept = Vault("copy")("copy", vault.folder, "--force", "--json").json["kept"]
    assert Vault(kept).contents() == newer


def test_what_cannot_be_told_is_kept_beside_the_copy(vault):
    for number, (old, new) in enumerate([("text", "newer"), ("newer", "newest")], 1):
        vault("edit", "Note", "--from", "-", stdin=new)
        forget_history(vault)
        forget_history(Vault("copy"))
        result = vault("copy", "copy", "--force", "--json", "--quiet")
        kept = Path(f"copy.replaced-{number}").resolve()
        assert result.json["kept"] == str(kept) and str(kept) in result.stderr
        assert (Vault(kept)("show", "Note").text, Vault("copy")("show", "Note").text) == (old, new)


def test_keys_whose_database_is_elsewhere_are_kept(vault):
    copy = Vault("copy")
    database = copy.files()["vault.sqlite"]
    key = copy.key_file(copy.add("New", "only here"))
    write(copy.folder / "vault.sqlite", database)
    assert Path(vault("copy", "copy", "--force", "--json").json["kept"], "keys", key.name).exists()
