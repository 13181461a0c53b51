"""Sets for public keys, with the real age."""

import os
from pathlib import Path

import pytest

from harness import PASSWORD, Terminal, listing, run, tool, write
from rescue_harness import rescue
from trees import snapshot
from vaults import Vault

QUICK = ("--no-self-check", "--json")


def native(name):
    """Makes an identity, and returns its recipient."""
    return tool("age-keygen", "-y", write(name, tool("age-keygen"))).decode().strip()


def ssh(name, kind="ed25519", passphrase=""):
    tool("ssh-keygen", "-q", "-t", kind, "-N", passphrase, "-C", "me at home", "-f", name)
    return Path(f"{name}.pub").read_text().strip()


def codes(*options):
    run("backup", "-", "-o", "s.pdf", *options, *QUICK, stdin="cat")
    return write("codes.txt", run("scan", "s.pdf").stdout)


def test_every_recipient_opens_it_however_the_files_were_saved():
    lines = ["# ours", "", f"  {native('a')}\t", ssh("b") + " ", ssh("c", "rsa")]
    text = codes("-R", write("list", "\ufeff" + "\r\n".join(lines)), "-r", native("d"))
    write("a", ("\ufeff" + Path("a").read_text().replace("\n", " \r\n")).encode("utf-16-le"))
    for identity in "abcd":
        result = run("restore", text, "-i", identity, "-o", "-")
        assert result.stdout == b"cat" and "anyone who knows its public key" in result.stderr
    native("stranger")
    piped = run("restore", text, "-i", "stranger", "-i", "-", "-o", "-", stdin=Path("b").read_bytes())
    assert piped.stdout == b"cat"


def test_age_asks_for_the_passphrase_of_an_ssh_key():
    with Terminal(
        "restore", codes("-r", ssh("id", passphrase=PASSWORD)), "-i", "id", "-o", "out"
    ) as terminal:
        terminal.answer("passphrase", PASSWORD)
        terminal.finish()
    assert Path("out").read_text() == "cat"


def test_without_the_right_identity_nothing_is_written(pw):
    text, _ = codes("-r", native("id")), native("other")
    write("public", native("unused"))
    write("garbled", Path("id").read_text()[:-3])
    before = listing()
    for options, status, message in [
        (["-i", "other"], 4, "No identity that was given"),
        ([], 2, "--identity"),
        (["--password-file", pw], 4, "does not prove"),
        (["-i", "public"], 2, "not an age identity"),
        (["-i", "garbled"], 2, "cannot use garbled"),
        (["-i", "absent"], 1, "absent"),
    ]:
        told = run("restore", text, *options, "-o", "out", status=status).stderr
        assert message in told and "AGE-SECRET-KEY-1" not in told
    assert listing() == before


@pytest.mark.parametrize("command", [("backup", "in", "-o", "s.pdf"), ("batch", "in", "-o", "out")])
def test_bad_recipients_and_a_missing_age_stop_it_at_once(command):
    write("in/a", "a")
    recipient, secret = native("id"), Path("id").read_text().splitlines()[-1]
    write("empty", "# nobody\n")
    before = listing()
    for options, message in [
        (["-r", recipient[:-1]], "age does not take"),
        (["-r", "anna@example.org"], "Recipient 1 is not"),
        (["-r", recipient + "q" * 2000], "age does not take"),
        (["-r", ""], "Recipient 1 is not"),
        (["-r", secret], "a secret key"),
        (["-R", "id"], "Line 3 of id is a secret key"),
        (["-R", "empty"], "names no recipient"),
        (["-r", recipient, "--no-encrypt"], "cannot be used together"),
    ]:
        told = run(*command, *options, status=2).stderr
        assert message in told and secret not in told and len(told) < 500
    for words in [(*command, "-r", recipient), ("restore", "in", "-i", "id")]:
        assert "apt install age" in run(*words, env={"PATH": "/nowhere"}, status=1).stderr
    assert listing() == before and listing(os.environ["HOME"]) == []


def test_a_password_stands_beside_a_recipient(pw):
    text = codes("-r", native("id"), "--password-file", pw)
    for options, way in [(["-i", "id"], "identity"), (["--password-file", pw], "password")]:
        assert run("verify", text, *options, "--json").json["sets"][0]["opened_with"] == way
    both = (text, "-i", "id", "--password-file", write("wrong", "x"))
    assert run("restore", *both, "-o", "-").stdout == b"cat"
    assert run("verify", *both, "--json", status=4).json["sets"][0]["password"] == "wrong"
    assert run("reprint", text, "-i", "id", "-o", "again.pdf", *QUICK).json["locks"] == ["pbkdf2", "age"]


def test_the_script_hands_the_lock_to_stock_age():
    text = codes("-r", native("id"))
    assert "--age-out" in rescue(text, status=2).stderr
    rescue(text, "--age-out", "lock.age")
    tool("age", "-d", "-i", "id", "-o", "key.bin", "lock.age")
    assert rescue(text, "--age-key", "key.bin", "-o", "-").stdout == b"cat"
    rescue(text, "--age-key", write("wrong.bin", bytes(32)), status=4)


def test_an_unattended_batch_remakes_only_what_changed():
    write("ca/root.key", "root")
    write("ca/serial", "1")
    recipient = native("id")
    batch = ("batch", "ca", "-o", "sheets", "--json")
    run(*batch, "-r", recipient, "--dry-run")
    assert listing(os.environ["HOME"]) == []
    first = run(*batch, "-r", recipient).json
    run(*batch, "-r", recipient, "--printed")
    assert run(*batch, "-R", write("list", f"{recipient}\n{recipient}\n")).json["print"] == []
    write("ca/serial", "2")
    second = run(*batch, "-r", recipient).json
    assert second["sets"][0] == first["sets"][0] and second["print"] == [second["sets"][1]["set"]]
    restored = run("restore", "sheets/ca", "-i", "id", "--into", "back", "--json").json["restored"]
    assert [Path("back/ca", name).read_text() for name in ("root.key", "serial")] == ["root", "2"]
    assert {r["payload_sha256"] for r in restored} == {s["payload_sha256"] for s in second["sets"]}

    (secret,) = Path.home().glob(".local/state/coldpress/batches/*")
    assert secret.stat().st_mode & 0o777 == 0o600
    rescue(write("codes", run("scan", "sheets/ca/serial.sheets.pdf").stdout), "--age-key", secret, status=4)
    assert "other recipients" in run(*batch, "-r", native("other"), status=2).stderr
    assert "recipients alone" in run(*batch, "--no-encrypt", status=4).stderr


def test_a_secret_that_is_away_changes_nothing(tmp_path):
    write("ca/a", "a")
    batch, env = (
        ("batch", "ca", "-o", "sheets", "-r", native("id"), *QUICK),
        {"XDG_STATE_HOME": tmp_path / "state"},
    )
    first = run(*batch, "--combine", env=env).json
    Path("state").rename("away")
    before = snapshot("sheets")
    assert "Nothing was changed" in run(*batch, env=env, status=1).stderr
    assert snapshot("sheets") == before
    Path("away").rename("state")
    assert run(*batch, env=env).json["sets"] == first["sets"]


def test_a_batch_with_a_password_too_keeps_no_secret(pw):
    write("ca/a", "a")
    batch = ("batch", "ca", "-o", "sheets", "-r", native("id"), *QUICK)
    (made,) = run(*batch, "--password-file", pw).json["print"]
    assert run(*batch, "--password-file", pw).json["print"] == [made]
    run(*batch, status=4)
    assert "different password" in run(*batch, "--password-file", write("wrong", "x"), status=4).stderr
    assert not Path.home().joinpath(".local/state/coldpress/batches").exists()
    assert run("restore", "sheets/ca", "--password-file", pw, "-o", "-").stdout == b"a"


def test_a_vault_prints_for_a_recipient_and_imports_with_its_identity():
    recipient, vault = native("id"), Vault()
    vault("init")
    vault("import", codes("-r", recipient), status=2)
    assert "age identity" in vault("import", "codes.txt", "-i", "id").stderr
    vault("print", "--all", "-o", "all.pdf", "-r", recipient, *QUICK)
    assert run("restore", "all.pdf", "-i", "id", "-o", "-").stdout == b"cat"
    assert not Path.home().joinpath(".local/state").exists()
