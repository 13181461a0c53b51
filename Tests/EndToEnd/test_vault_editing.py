"""`vault edit` with real editors: shell scripts that do what editors do."""

import os
import shlex
import signal
import time
from pathlib import Path

import pytest

from harness import PATIENCE_SECONDS, Terminal, program, tool, write
from trees import AS_ORDINARY_USER, plant
from vaults import Vault, editor

SWAP_FILE = 'echo "$1" > where; cp "$1" "$1.swp"; '


@pytest.fixture
def vault():
    vault = Vault.made()
    vault.add("Note", "old\n")
    return vault


def scratch_folder():
    """Waits for an editor that begins with SWAP_FILE."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (Path("where").exists() and (text := Path("where").read_text()).endswith("\n")):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return Path(text.strip()).parent


def test_the_file_is_private_in_memory_and_gone_afterwards(vault):
    look = 'stat -c %a "$1" "${1%/*}" > modes; stat -f -c %T "$1" > system; '
    vault(
        "edit",
        "Note",
        env=editor(SWAP_FILE + look + 'sed -i s/old/new/ "$1"') | {"XDG_RUNTIME_DIR": Path.cwd()},
    )
    assert Path("modes").read_text().split() == ["600", "700"]
    assert Path("system").read_text() == "tmpfs\n"
    assert not scratch_folder().exists()
    assert vault("show", "Note").text == "new\n"


def test_nothing_in_the_editors_command_is_expanded(vault):
    vault("edit", "Note", env={"EDITOR": r"""sh -c "echo secret >> \"$1\"" sh"""})
    assert vault("show", "Note").text == "old\nsecret\n"


def test_visual_comes_first_and_may_have_arguments(vault):
    vault(
        "edit",
        "Note",
        env={"VISUAL": r"""sed -i -e "s/old/a b/" -e 's/b/"c"/' -e s/a/x\ y/""", "EDITOR": "false"},
    )
    assert vault("show", "Note").text == 'x y "c"\n'


@pytest.mark.parametrize(
    ("ending", "status"),
    [("exit 3", 1), ("kill -9 $$", 1), ('rm "$1"', 1), (': > "$1"', 2), ('echo old > "$1"', 0)],
)
def test_a_failed_emptied_or_idle_edit_changes_nothing(vault, ending, status):
    before = vault.files()
    vault("edit", "Note", env=editor(SWAP_FILE + 'echo new > "$1"; ' + ending), status=status)
    assert vault.files() == before
    assert not scratch_folder().exists()


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_killed_edit_is_overwritten(vault, ending):
    with vault.start("edit", "Note", env=editor('echo "$1" > where; exec sleep 600')) as process:
        try:
            with (scratch_folder() / "document.txt").open("rb") as file:
                process.send_signal(ending)
                assert process.wait() == -ending
                if ending == signal.SIGKILL:
                    os.killpg(process.pid, signal.SIGKILL)
                    vault("edit", "Note", env={"EDITOR": "true"})
                assert file.read() == bytes(4)
        finally:
            process.kill()
    assert not scratch_folder().exists()


def test_an_interrupt_belongs_to_the_editor(vault):
    script = """trap 'echo kept > "$1"; exit 0' INT; echo ready; while :; do sleep 0.05; done"""
    words = vault.words("edit", "Note", "--password-file", vault.password_file)
    with Terminal(*words, env=editor(script)) as terminal:
        terminal.expect("ready")
        terminal.send("\x03")
        terminal.finish()
    assert vault("show", "Note").text == "kept\n"


@pytest.mark.parametrize("rival", [["edit", "Note"], ["delete", "Note", "--force"]])
def test_two_edits_never_overwrite_each_other(vault, rival):
    meanwhile = shlex.join(
        map(str, [program(), *vault.words(*rival, "--password-file", vault.password_file)])
    )
    script = f"""EDITOR='sed -i s/old/theirs/' {meanwhile} && sed -i s/old/mine/ "$1" """
    assert "meanwhile" in vault("edit", "Note", env=editor(script), status=1).stderr
    assert vault("show", "Note (conflicting edit)").text == "mine\n"
    assert vault("show", "Note", status=None).text == ("theirs\n" if rival[0] == "edit" else "")


def test_what_was_typed_outlasts_a_disk_that_fails(vault):
    (vault.folder / "vault.sqlite").rename("database")
    (vault.folder / "vault.sqlite").symlink_to(Path("database").resolve())
    script = 'echo typed > "$1"; mv database away; mkdir database'
    words = vault.words("edit", "Note", "--password-file", vault.password_file)
    with Terminal(*words, env=editor(script)) as terminal:
        terminal.expect(r"again\? .*\] ")
        Path("database").rmdir()
        Path("away").rename("database")
        terminal.send("\r")
        terminal.finish()
    assert vault("show", "Note").text == "typed\n"


def test_a_new_title_keeps_the_content_and_the_id(vault):
    [before] = vault.listed(field="id")
    renamed = vault("edit", "Note", "--title", "Letter", "--json").json
    assert (renamed["id"], renamed["title"], renamed["revision"]) == (before, "Letter", 2)
    assert vault("show", "Letter").text == "old\n"
    vault("edit", "Letter", "--from", "-", status=2)
    vault("edit", "Letter", "--from", "-", "--allow-empty")
    assert vault("show", "Letter").text == ""


def test_a_folder_stays_a_folder(vault):
    write("tree/a", "a")
    vault("add", "tree")
    vault("edit", "tree", "--from", write("plain", "no archive"), status=2)
    write("tree/b", "b")
    tool("tar", "-cf", "new.tar", "tree")
    assert vault("edit", "tree", "--from", "new.tar", "--json").json["kind"] == "folder"


def test_a_folder_is_edited_from_a_folder_whole_or_not_at_all():
    vault = Vault.made()
    plant("keys", {"a": "old"})
    vault("add", "keys")
    vault.add("Text", "text")
    assert "unchanged" in vault("edit", "keys", "--from", "keys").stderr
    plant("keys", {"a": "new", "b.tmp": "junk"})
    before = vault.contents()
    Path("keys/b.tmp").chmod(0)
    assert (
        "left as it was" in vault("edit", "keys", "--from", "keys", under=AS_ORDINARY_USER, status=1).stderr
    )
    assert "--allow-empty" in vault("edit", "keys", "--from", "keys", "--exclude", "[ab]*", status=2).stderr
    assert "is a folder" in vault("edit", "Text", "--from", "keys", status=2).stderr
    assert vault.contents() == before
    assert vault("edit", "keys", "--from", "keys", "--exclude", "*.tmp", "--json").json["revision"] == 2
    tar = vault("show", "keys").stdout
    assert (tool("tar", "-t", stdin=tar), tool("tar", "-xO", stdin=tar)) == (b"keys/\nkeys/a\n", b"new")


def test_adding_a_title_again_says_so_and_points_to_edit():
    vault = Vault.made()
    first = vault.add("Codes", "1")
    result = vault("add", "-", "--title", "codes", "--json", "-q", stdin="2")
    assert result.json["same_title"] == [first] and f"coldpress vault edit {first}" in result.stderr
    assert vault("add", "-", "--title", "Other", "-q", stdin="3").stderr == ""
