"""Whatever a backup accepts comes back: long paths, read-only folders, any umask, many names."""

import os
import stat
from pathlib import Path

import pytest

from harness import run, tool, write
from trees import AS_ORDINARY_USER, plant, snapshot, texts
from vaults import Vault, strace, traced

PLAIN = ("--no-encrypt", "--no-self-check")


def restore(*arguments, **options):
    return run("restore", *arguments, "--no-encrypt", "--json", under=AS_ORDINARY_USER, **options)


def long_path(length):
    folder = "/".join(["t", *["d" * 200] * 20])
    return f"{folder}/{'f' * (length - len(folder) - 1)}"


def contents(folder):
    """Of every file, however deep."""
    return sorted(tool("find", folder, "-type", "f", "-execdir", "cat", "{}", ";").split())


def test_the_longest_paths_come_back(monkeypatch):
    monkeypatch.setenv("PATH", os.defpath)
    write(long_path(4095), "old\n")
    Path(long_path(4094)).symlink_to("elsewhere")
    # The archive has a slash after a folder's name.
    Path(long_path(4094) + "g").mkdir()
    run("backup", "t", "-o", "old.pdf", *PLAIN)
    write(long_path(4095), "new\n")
    run("backup", "t", "-o", "new.pdf", *PLAIN)
    for arguments in (["old.pdf"], ["old.pdf"], ["old.pdf", "--force"], ["old.pdf", "new.pdf"]):
        assert not any(e["reports"] for e in restore(*arguments, "--into", "back").json["restored"])
    assert contents("back") == [b"new", b"old"] and len(os.listdir("back")) == 2

    run("backup", "-", "--name", long_path(4095), "-o", "one.pdf", *PLAIN, stdin="one")
    restore("one.pdf", "--into", "single")
    assert contents("single") == [b"one"]


def test_a_path_past_the_limit_is_reported_by_the_backup(monkeypatch):
    monkeypatch.chdir(write("folder/will", "will").parent)
    write(long_path(4095), "deep")
    made = run("backup", ".", "-o", "../s.pdf", "--json", *PLAIN, status=1)
    assert made.json["error"]["kind"] == "over-limit" and len(made.json["reports"]) == 1


@pytest.mark.parametrize("into", [[], ["--into", "."]])
def test_names_too_long_for_the_disk_are_cut_and_stay_apart(into):
    for ending in "ab":
        name = "長" * 100 + f"{ending}.txt"
        run("backup", "-", "--name", name, "-o", "s.pdf", "--force", *PLAIN, stdin=ending)
        [entry] = restore("s.pdf", *into).json["restored"]
        assert Path(entry["path"]).read_text() == ending and entry["path"].endswith(".txt")
        assert [(report["change"], report["stored"]) for report in entry["reports"]] == [("name", name)]


def test_a_read_only_folder_is_restored_again():
    plant("in/src", {"ro/f": "1", "ro/inner/g": "2"})
    for folder in ("src", "src/ro", "src/ro/inner"):
        Path("in", folder).chmod(0o555)
    run("backup", "in/src", "-o", "s.pdf", *PLAIN)
    for force in ([], ["--force"]):
        restore("s.pdf", "--into", "back", *force)
        assert snapshot("back") == snapshot("in")

    folder = Path("back/src/ro")
    folder.chmod(0o755)
    (folder / "f").unlink()
    folder.chmod(0o500)
    restore("s.pdf", "--into", "back")
    assert texts("back") == texts("in") and stat.S_IMODE(folder.stat().st_mode) == 0o500


@pytest.mark.parametrize("umask", [0o277, 0o777])
def test_the_umask_does_not_lock_the_program_out(pw, umask):
    plant("in/t", {"sub/f": "x"})
    options = {"umask": umask, "under": AS_ORDINARY_USER}
    quick = ("--password-file", pw, "--no-self-check")
    run("backup", "in/t", "-o", "a/pages/", "--password-file", pw, **options)
    run("restore", "a/pages", "--into", "b/back", "--password-file", pw, **options)
    assert snapshot("b/back") == snapshot("in")
    run("verify", "a/pages", "--map", "c/maps", **options)
    run("backup", "in/t", "--shares", "2/2", "--shares-dir", "d/keys", "--no-self-check", **options)
    for _ in range(2):
        run("batch", "in", "-o", "e/batch", *quick, **options)
    vault = Vault("f/vault")
    vault("init", **options)
    vault("add", "in/t/sub/f", **options)
    vault("copy", "copy", **options)


def test_an_older_version_steps_aside_in_one_go():
    """Not name by name, with a pass over all the others and a sync for each."""
    names = [f"f{number}" for number in range(60)]
    for version in ("old", "new"):
        plant("in", dict.fromkeys(names, version))
        run("backup", *names, "-o", f"../{version}.pdf", *PLAIN, cwd="in")
    tracer = strace("log", "-e", "trace=prctl,fsync")
    run("restore", "old.pdf", "new.pdf", "--no-encrypt", "--into", "back", under=tracer)
    found = texts("back")
    assert len(found) == 2 * len(names) and all((text == "new") == (n in names) for n, text in found.items())
    assert traced("log").count("fsync(") < len(found) + 10


@pytest.mark.parametrize("arguments", [[], ["-o", "out"], ["--into", "back"]])
def test_a_set_that_brings_its_own_key_sheets_proves_nothing(arguments):
    shares = ("--shares", "2/2", "--shares-dir", "pile", "--no-self-check")
    os.mkdir("pile")
    made = run("backup", "-", "--name", "will", "-o", "pile/s.pdf", *shares, "--json", stdin="x").json
    result = run("restore", "pile", *arguments, "--quiet", "--json")
    assert made["set"] in result.stderr and "anyone could have made" in result.stderr
    assert result.json["restored"][0]["key"] == "shares"
