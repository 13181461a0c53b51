"""A damaged vault never takes the place of a good copy."""

import pytest

from harness import run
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
