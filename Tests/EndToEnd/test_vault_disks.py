"""A vault on a memory stick, on a disk that cannot be written, and under a umask that leaves nothing."""

import os
import shutil
from pathlib import Path

import pytest

from harness import listing, run, write
from vaults import Vault, editor

# Root would otherwise pass over permissions.
UNPRIVILEGED = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []


def live_in(vault, copy, **options):
    vault("init", **options)
    for title in ("Kept", "Gone"):
        vault("add", "-", "--title", title, stdin="one", **options)
    vault("copy", copy, **options)
    vault("edit", "Kept", env=editor('printf two > "$1"'), **options)
    vault("delete", "Gone", "--force", **options)
    vault("passwd", "--new-password-file", vault.password_file, **options)
    assert vault("copy", copy, "--force", "--json", **options).json["kept"] is None
    assert Vault(copy)("show", "Kept", **options).text == "two"
    assert vault("check", "--json", **options).json == {"sound": 1, "problems": []}


def test_a_vault_lives_on_a_stick(stick):
    vault = Vault(stick / "vault")
    live_in(vault, stick / "copy")
    assert "does not keep permissions" in vault("show", "Kept", "-o", stick / "plain").stderr
    assert "no permissions" not in vault("show", "Kept", "-o", "plain").stderr


def test_any_title_prints_to_a_stick(stick, pw):
    vault = Vault.made()
    titles = ['a:b?*<>|"\\', "Bank", "bank", "BANK", "dot.", "space ", "tab\there", "NUL"]
    for title in titles:
        vault.add(title, title)
    vault("print", "--all", "-o", stick / "binder", "--no-self-check")
    assert len(list(stick.glob("binder/*.sheets.pdf"))) == len(titles)
    run("restore", stick / "binder", "--into", stick / "out", "--password-file", pw)
    assert sorted(path.read_text() for path in (stick / "out").iterdir()) == sorted(titles)


def test_a_vault_lives_under_any_umask():
    live_in(Vault("deep/vault"), "usb/copy", umask=0o277, under=UNPRIVILEGED)


@pytest.mark.parametrize("has_lock_file", [True, False])
def test_a_read_only_vault_is_read_printed_and_copied(has_lock_file):
    original = Vault.made()
    original.add("Note", "text")
    vault = Vault(shutil.copytree(original.folder, "snapshot"))
    # A snapshot can catch a turn, which will never end.
    write(vault.folder / "claim.computer-boot-lock-processes-1.turn", b"")
    if not has_lock_file:
        (vault.folder / "vault.lock").unlink(missing_ok=True)
    for path in [vault.folder, *vault.folder.rglob("*")]:
        path.chmod(0o500 if path.is_dir() else 0o400)
    before = listing(vault.folder)
    assert vault("show", "Note", under=UNPRIVILEGED).text == "text"
    vault("copy", "copy", under=UNPRIVILEGED)
    said = vault("print", "Note", "-o", "note.pdf", "--no-self-check", under=UNPRIVILEGED).stderr
    assert "could not note" in said and Path("note.pdf").exists()
    assert "Permission denied" in vault("delete", "Note", "--force", under=UNPRIVILEGED, status=1).stderr
    assert listing(vault.folder) == before
