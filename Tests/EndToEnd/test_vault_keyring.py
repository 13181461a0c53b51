"""`vault remember` and `forget`, against a real gnome-keyring-daemon on a session bus of its own."""

import json
import os
import shutil
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.keywrap import aes_key_unwrap

from harness import PASSWORD, Terminal, run, tool
from vaults import Vault, desktop_keyring, open_vault


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "GNOME_KEYRING_CONTROL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def keyring(monkeypatch):
    with desktop_keyring() as environment:
        for name in ("XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"):
            monkeypatch.setenv(name, environment[name])
        yield


@pytest.fixture
def vault(keyring):
    vault = Vault.made()
    vault.add("Note", "text")
    vault("remember")
    return vault


def header(vault):
    return json.loads(vault.files()["vault.json"])


def entry(vault):
    return ["application", "coldpress", "vault", header(vault)["id"]]


def test_the_keyring_holds_a_key_and_never_the_password(vault):
    assert run(*vault.words("show", "Note")).text == "text"
    key = bytes.fromhex(tool("secret-tool", "lookup", *entry(vault)).decode())
    global_key = open_vault.unlock(vault.folder, PASSWORD)[1]
    assert aes_key_unwrap(key, bytes.fromhex(header(vault)["keyring_wrapped_key"])) == global_key != key
    assert tool("secret-tool", "search", "--all", "application", "coldpress").count(b"secret = ") == 1

    Vault(password="not the password")("list", status=4)
    run(*vault.words("passwd", "--new-password-file", vault.password_file), status=2)
    vault("passwd", "--new-password-file", Vault(password="ample quince lattice harbour").password_file)
    run(*vault.words("list"))
    run(*vault.words("copy", "copy"))
    run(*Vault("copy").words("list"), status=2)

    run(*vault.words("forget"))
    assert "keyring_wrapped_key" not in header(vault)
    assert tool("secret-tool", "search", "--all", "application", "coldpress") == b""
    run(*vault.words("list"), status=2)


@pytest.mark.parametrize("trouble", ["locked", "stale", "garbled", "cleared", "no bus", "no secret-tool"])
def test_a_keyring_that_fails_means_a_prompt(vault, trouble):
    env = {}
    if trouble == "locked":
        service = ["--dest=org.freedesktop.secrets", "/org/freedesktop/secrets"]
        lock = [
            "org.freedesktop.Secret.Service.Lock",
            "array:objpath:/org/freedesktop/secrets/collection/login",
        ]
        tool("dbus-send", "--session", "--print-reply", *service, *lock)
    elif trouble in ("stale", "garbled"):
        secret = b"ab" * 32 if trouble == "stale" else b"junk"
        tool("secret-tool", "store", "--label=old", *entry(vault), stdin=secret)
    elif trouble == "cleared":
        tool("secret-tool", "clear", *entry(vault))
    elif trouble == "no bus":
        env = {"DBUS_SESSION_BUS_ADDRESS": f"unix:path={os.environ['XDG_RUNTIME_DIR']}/absent"}
    else:
        env = {"PATH": Path.cwd()}
    with Terminal(*vault.words("show", "Note"), env=env) as terminal:
        terminal.answer("Vault password: ", PASSWORD)
        assert "text" in terminal.finish()
    run(*vault.words("forget"), env=env)
    assert "keyring_wrapped_key" not in header(vault)


def test_an_earlier_vaults_entry_is_ignored(vault):
    shutil.rmtree(vault.folder)
    vault("init")
    run(*vault.words("list"), status=2)
    vault("remember")
    run(*vault.words("list"))


def test_printing_under_the_main_password_always_asks_for_it(vault):
    run(*vault.words("print", "Note", "-o", "main.pdf"), status=2)
    own = Vault(password="ample quince lattice harbour").password_file
    run(*vault.words("print", "Note", "-o", "own.pdf", "--sheet-password-file", own, "--no-self-check"))
    assert Path("own.pdf").exists() and not Path("main.pdf").exists()


def test_remember_without_a_keyring_changes_nothing():
    vault = Vault.made()
    before = vault.files()
    assert "keyring" in vault("remember", env={"DBUS_SESSION_BUS_ADDRESS": "disabled:"}, status=1).stderr
    assert "libsecret-tools" in vault("remember", env={"PATH": Path.cwd()}, status=1).stderr
    assert vault.files() == before


def test_a_copy_has_an_entry_of_its_own(vault):
    vault("copy", "copy")
    copy = Vault("copy")
    for command in ("forget", "remember", "forget"):
        copy(command)
        assert run(*vault.words("show", "Note")).text == "text"
