"""The vault's everyday commands, and what they keep secret."""

import base64
import json
import os
import re
import shutil
from pathlib import Path

import pytest
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.keywrap import aes_key_unwrap

from harness import PASSWORD, Terminal, listing, noise, run, write
from vaults import VECTORS, Vault, digest, editor, open_vault, strace, traced


@pytest.fixture
def vault():
    return Vault.made()


def test_init_warns_and_makes_private_files():
    vault = Vault("deep/er/vault")
    assert "cannot be recovered" in vault("init", "--quiet").stderr
    vault.add("Note", "text")
    for path in [vault.folder, *vault.folder.rglob("*")]:
        assert path.stat().st_mode & 0o777 == (0o700 if path.is_dir() else 0o600), path


def test_init_replaces_nothing(vault):
    vault.add("Note", "text")
    before = vault.files()
    assert "already" in vault("init", "--force", status=1).stderr
    assert vault.files() == before
    (vault.folder / "vault.json").unlink()
    assert "vault.json is missing" in vault("init", status=1).stderr
    shutil.rmtree(vault.folder / "keys")
    assert "vault.json is missing" in vault("init", status=1).stderr
    assert vault.files() == {"vault.sqlite": before["vault.sqlite"]}


def test_the_real_program_derives_with_ten_million_rounds():
    vault = Vault()
    vault("init", real=True)
    assert json.loads(vault.files()["vault.json"])["rounds"] == 10_000_000


def test_refusals_have_their_statuses(vault):
    Vault("weak", "password1")("init", status=2)
    assert not Path("weak").exists()
    assert "vault init" in Vault("absent")("list", status=1).stderr
    Vault(password="not the password")("list", status=4)
    run(*vault.words("list"), status=2)
    vault("add", "-", "--title", "Nothing", status=1)
    vault("show", "Nothing", status=1)


def test_the_folder_comes_from_the_environment(pw):
    here = Path.cwd()
    for env in [{}, {"XDG_DATA_HOME": here / "data"}, {"XDG_DATA_HOME": here, "COLDPRESS_VAULT": "mine"}]:
        run("vault", "init", "--password-file", pw, env=env)
    for folder in [Path.home() / ".local/share/coldpress", here / "data/coldpress", here / "mine"]:
        assert (folder / "vault.json").exists()


def test_files_streams_and_typed_text_come_back(vault):
    content = noise(300_000)
    file_id = vault("add", write("in/photo.bin", content)).text.strip()
    vault.add("Piped", "piped\n")
    with Terminal(*vault.words("add", "--title", "Typed")) as terminal:
        terminal.answer("Vault password: ", PASSWORD)
        terminal.expect("Ctrl-D")
        terminal.send("one\rtwo\r\x04")
        terminal.finish()
    assert vault("show", file_id).stdout == vault("show", "photo.bin").stdout == content
    assert vault("show", "typed").text == "one\ntwo\n"
    assert base64.b64decode(vault("show", "Piped", "--json").json["base64"]) == b"piped\n"
    vault("show", file_id, "-o", "out")
    assert Path("out").read_bytes() == content
    vault("show", "Piped", "-o", "out", status=1)
    assert vault.listed(field="bytes") == [300_000, 6, 8]


def test_a_terminal_gets_no_control_characters(vault):
    vault.add("Evil\x1b[2J", b"\x1b]0;owned\x07")
    for words, status in [(["list"], 0), (["show", "Evil\x1b[2J"], 2)]:
        with Terminal(*vault.words(*words, "--password-file", vault.password_file)) as terminal:
            terminal.finish(status)
        assert b"\x1b[2J" not in terminal.raw and b"\x1b]" not in terminal.raw


def test_list_searches_by_words(vault):
    for title in ["Bank of Zürich", "bank PIN", "Will"]:
        vault.add(title, "bank")
    assert vault.listed("BANK") == ["Bank of Zürich", "bank PIN"]
    assert vault.listed("zurich", "bank") == ["Bank of Zürich"]
    assert vault.listed("nothing") == []
    assert vault("list").text.count("never printed") == 3


def test_an_ambiguous_title_lists_its_matches(vault):
    ids = [vault.add("Twin", text) for text in ("one", "two")]
    for command in (["show"], ["delete", "--force"], ["edit", "--title", "X"]):
        refusal = vault(*command, "Twin", status=2).stderr
        assert all(document_id in refusal for document_id in ids)
    assert vault("show", ids[1]).text == "two"


def test_delete_asks_first(vault):
    vault.add("Note", "text")
    vault("delete", "Note", status=2)
    for answer, status, left in [("", 1, ["Note"]), ("y", 0, [])]:
        with Terminal(*vault.words("delete", "Note", "--password-file", vault.password_file)) as terminal:
            terminal.answer(r"\[y/N\] ", answer)
            terminal.finish(status)
        assert vault.listed() == left


def test_no_secret_is_written_to_any_file(vault):
    """Watches the writes themselves, so journals and files that are removed again count too."""
    secrets = ["SECRETTITLE", "SECRETNAME", "SECRETCONTENT", "SECRETPASSWORD", PASSWORD]
    file = write("SECRETNAME.txt", "SECRETCONTENT " * 2000)
    new = write("new", "ample SECRETPASSWORD quince lattice")
    written = set()
    for words in [
        ["add", file, "--title", "SECRETTITLE"],
        ["edit", "SECRETTITLE"],
        ["edit", "SECRETTITLE", "--title", "SECRETTITLE 2"],
        ["copy", "copy"],
        ["check"],
        ["delete", "SECRETTITLE 2", "--force"],
        ["passwd", "--new-password-file", new],
    ]:
        tracer = strace("log", "-s", "1000000", "-e", "trace=prctl,write,pwrite64,writev,pwritev")
        vault(*words, under=tracer, env=editor('echo more >> "$1"'))
        for path, data in re.findall(r"write\w*\(\d+<(/[^>]*)>(.*)", Path("log").read_text()):
            written.add(Path(path).name)
            if any(secret in path + data for secret in secrets):
                assert re.fullmatch(r"/dev/shm/coldpress-edit-\d+/\w+/document.txt", path)
                assert not Path(path).parent.exists()
    assert {"vault.sqlite", "vault.sqlite-journal", "vault.json.new", "document.txt"} <= written
    for name, data in (vault.files() | Vault("copy").files()).items():
        assert not any(secret.encode() in name.encode() + data for secret in secrets)
    assert listing(os.environ["TMPDIR"]) == listing(Path.home()) == []


@pytest.mark.parametrize(
    "change", [["delete", "--force"], ["edit", "--from", "-"], ["edit", "--title", "New"]]
)
def test_an_old_database_no_longer_opens_the_old_version(vault, change):
    gone, kept = vault.add("Gone", "old secret"), vault.add("Kept", "other")
    old_database = vault.files()["vault.sqlite"]
    os.link(vault.key_file(gone), "same-blocks")
    vault(*change, gone, stdin="new secret")
    assert Path("same-blocks").read_bytes() == bytes(40)

    write(vault.folder / "vault.sqlite", old_database)
    keys = listing(vault.folder / "keys")
    assert vault("show", gone, status=1).stdout == b""
    assert vault("show", kept).text == "other"
    # The keys of the newer database are reported, and left for when it comes back.
    assert vault("check", status=1).stderr.count("belongs to no document") == len(keys) - 1
    assert listing(vault.folder / "keys") == keys

    vault_id, global_key = open_vault.unlock(vault.folder, PASSWORD)
    [(sealed,)] = vault.sql("SELECT content FROM contents WHERE id = ?", gone)
    for key in [aes_key_unwrap(global_key, vault.files()[f"keys/{name}"]) for name in keys] + [global_key]:
        with pytest.raises(InvalidTag):
            open_vault.unseal(sealed, key, vault_id, gone, "content")


@pytest.mark.parametrize("kdf", ["pbkdf2", "argon2id"])
def test_passwd_changes_only_the_header(vault, kdf):
    vault.add("Note", "text")
    renewed = Vault(password="ample quince lattice harbour")

    def state():
        return {
            name: (data, (vault.folder / name).stat().st_mtime_ns) for name, data in vault.files().items()
        }

    before = state()
    said = vault("passwd", "--new-password-file", renewed.password_file, "--kdf", kdf).stderr
    assert "old copy of vault.json" in said and "already printed" in said
    assert {name for name, _ in before.items() ^ state().items()} == {"vault.json"}
    assert json.loads(vault.files()["vault.json"])["kdf"].startswith(kdf)
    vault("list", status=4)
    assert renewed("show", "Note").text == "text"
    assert renewed.contents() == [("Note", digest("text"))]


def test_eight_processes_adding_at_once_lose_nothing(vault):
    contents = {f"Note {n}": noise(50_000, n) for n in range(24)}
    processes = [vault.start("add", write(title, content)) for title, content in contents.items()]
    ids = {process.communicate()[0] for process in processes}
    assert [process.returncode for process in processes] == [0] * 24 and len(ids) == 24
    assert vault.contents() == sorted((title, digest(content)) for title, content in contents.items())
    vault("check")


def test_listing_reads_no_content(vault):
    def bytes_read():
        vault("list", under=strace("log", "-e", "trace=prctl,read,pread64"))
        calls = re.findall(rf"read\w*\(\d+<{vault.folder}/.* = (\d+)", traced("log"))
        return sum(map(int, calls))

    ids = [vault.add(f"Note {n}", "short") for n in range(4)]
    small = bytes_read()
    for document_id in ids:
        vault("edit", document_id, "--from", "-", stdin=noise(500_000))
    assert 0 < bytes_read() <= small


def test_a_copy_is_a_vault_of_its_own(vault):
    vault.add("Note", "one")
    run(*vault.words("copy", "usb/copy"))
    copy = Vault("usb/copy")
    vault("edit", "Note", "--from", "-", stdin="two")
    assert copy("show", "Note").text == "one"
    vault("copy", "usb/copy", status=1)
    vault("copy", "usb/copy", "--force")
    assert copy.files() == vault.files() and os.listdir("usb") == ["copy"]

    other = Vault.made("other")
    write("papers/will.txt", "mine")
    for target, status in [(other.folder, 1), ("papers", 1), ("papers/will.txt", 1), (vault.folder, 2)]:
        vault("copy", target, "--force", status=status)
    assert Path("papers/will.txt").read_text() == "mine" and other.listed() == []


def test_copies_made_amid_edits_are_whole(vault):
    ids = [vault.add(f"Note {n}", noise(100_000, n)) for n in range(4)]
    new = write("new", noise(100_000, 9))
    processes = []
    for number, document_id in enumerate(ids):
        processes += [vault.start("edit", document_id, "--from", new), vault.start("copy", f"copy{number}")]
    for process in processes:
        assert process.communicate() and process.returncode == 0
    for number in range(4):
        assert Vault(f"copy{number}")("check", "--json").json == {"sound": 4, "problems": []}


def test_the_frozen_vault_opens_with_both_readers():
    expected = json.loads((VECTORS / "vault.expected.json").read_text())
    vault = Vault(shutil.copytree(VECTORS / "vault", "vault"), expected["password"])
    assert open_vault.documents(vault.folder, vault.password) == expected["documents"]
    # One costly derivation is enough: from here on, the same key is wrapped cheaply.
    vault("passwd", "--kdf", "pbkdf2", "--new-password-file", vault.password_file)
    listed = {document["id"]: document for document in vault("list", "--json").json["documents"]}
    assert listed.keys() == expected["documents"].keys()
    for document_id, document in expected["documents"].items():
        found = listed[document_id]
        assert all(found[field] == document[field] for field in ("title", "name", "kind", "revision"))
        current = [set_id for _, set_id, revision in document["sets"] if revision == document["revision"]]
        assert found["current_sets"] == current and len(found["outdated_sets"] + current) == len(
            document["sets"]
        )
        assert digest(vault("show", document_id).stdout) == document["sha256"]
    vault("check")
