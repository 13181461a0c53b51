"""A vault that is reached through two mounts, between which no lock may cross."""

import fcntl
import itertools
import os
import re
import shutil
import signal
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness import PATIENCE_SECONDS, listing, noise, tool, write
from vaults import Vault, digest, strace

OLD, NEW = noise(300, 1), noise(50_000, 2)
HOURS_AGO = (time.time() - 7200,) * 2
FOREIGN = "claim.computer-boot-lock-processes-1"


@pytest.fixture
def vault():
    vault = Vault.made("share/vault")
    vault.add("Doc", OLD)
    write("new", NEW)
    return vault


@pytest.fixture
def mounted(vault, request):
    """The same vault through bindfs, which forwards no lock, not even SQLite's."""
    if os.geteuid() != 0 or not os.path.exists("/dev/fuse") or not shutil.which("bindfs"):
        pytest.skip("a second mount takes root, /dev/fuse and bindfs")
    mount = Path("mounted").resolve()
    mount.mkdir()
    tool("bindfs", *getattr(request, "param", ()), "share", mount)
    yield Vault(mount / "vault")
    tool("umount", "--lazy", mount)


def wait_for(process, pattern, log):
    """Whether the pattern showed in the log before the process ended."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None:
        if Path(log).exists() and re.search(pattern, Path(log).read_text()):
            return True
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return False


@contextmanager
def suspended(vault, *words, call="fsync", number=1, only=()):
    """A command that stands still at a call until the block ends. None if it made no such call."""
    Path("held").unlink(missing_ok=True)
    stop = ("-e", f"trace=prctl,{call}", "-e", f"inject={call}:signal=STOP:when={number}", *only)
    with vault.start(*words, under=strace("held", *stop)) as process:
        try:
            yield process if wait_for(process, "stopped by SIGSTOP", "held") else None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGCONT)
            process.said = process.communicate()[1].decode()


def amid_an_edit(vault):
    """The new key is on the disk, and its row is not."""
    return suspended(vault, "edit", "Doc", "--from", "new", only=("-P", vault.folder / "keys"))


def claims(vault):
    return sorted(vault.folder.glob("claim.*"))


@pytest.mark.parametrize("call", ["fsync", "fdatasync"])
@pytest.mark.parametrize("words", [["check"], ["add", "new"]])
def test_a_command_amid_every_sync_of_an_edit(vault, mounted, call, words):
    for number in itertools.count(1):
        content = write("edited", noise(5000, number))
        Path("log").unlink(missing_ok=True)
        with suspended(vault, "edit", "Doc", "--from", content, call=call, number=number) as edit:
            if not edit:
                break
            other = mounted.start(*words, under=strace("log", "-e", "trace=prctl,?unlink,unlinkat"))
            # It has met the edit, and stepped back.
            assert wait_for(other, r'\.turn".*= 0', "log")
        said = other.communicate()[1]
        assert (edit.returncode, other.returncode) == (0, 0), (edit.said, said)
        assert vault("show", "Doc").stdout == content.read_bytes()
    assert number > 1 and claims(vault) == []
    assert vault("check", "--json").json["sound"] == (number if words[0] == "add" else 1)


def test_writers_on_both_mounts_lose_nothing(vault, mounted):
    contents = {f"Note {n}": noise(50_000, n) for n in range(16)}
    sides = itertools.cycle([vault, mounted])
    processes = [next(sides).start("add", write(title, content)) for title, content in contents.items()]
    assert [(p.communicate()[1], p.returncode) for p in processes if p.wait() != 0] == []
    assert vault.contents() == sorted((t, digest(c)) for t, c in (contents | {"Doc": OLD}).items())
    mounted("check")


@pytest.mark.parametrize("mounted", [("-o", "ro,attr_timeout=600,entry_timeout=600")], indirect=True)
def test_what_grew_through_one_mount_is_whole_through_the_other(vault, mounted):
    for number in range(3):
        mounted("list")
        vault("add", "new")
        mounted("copy", f"copy{number}")


def test_a_kill_on_one_mount_is_mended_on_the_other(vault, mounted):
    kill = ("-e", "trace=prctl,fdatasync", "-e", "inject=fdatasync:signal=KILL:when=3")
    vault("edit", "Doc", "--from", "new", under=strace("log", *kill), status=-9)
    assert mounted("check", "--json").json == {"sound": 1, "problems": []}
    assert len(listing(vault.folder / "keys")) == 1 and claims(vault) == []


def test_an_edit_that_loses_its_turn_changes_nothing(vault, mounted):
    with amid_an_edit(vault) as edit:
        for claim in vault.folder.glob("claim.*.turn"):
            claim.unlink()
        mounted("check")
        mounted("edit", "Doc", "--from", "-", stdin="rival")
    assert edit.returncode == 1 and "took over" in edit.said
    vault("check")
    assert vault.contents() == [("Doc", digest("rival"))] and len(listing(vault.folder / "keys")) == 1


def test_a_regular_file_is_locked_too(vault):
    for words in (["list"], ["add", "new"]):
        with (vault.folder / "vault.lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            process = vault.start(*words)
            assert wait_for(process, rf"-> FLOCK.* {process.pid} ", "/proc/locks")
        assert process.communicate() and process.returncode == 0


def test_the_claim_of_another_computer_holds_for_an_hour(vault):
    claim = write(vault.folder / f"{FOREIGN}.turn", b"")
    assert str(claim) in vault("delete", "Doc", "--force", status=1).stderr
    os.utime(claim, HOURS_AGO)
    assert vault.listed() == ["Doc"] and claims(vault) == []


# Older programs make no claims. They destroy every unused key in doomed_keys, and any vault.json.new.


def test_an_edit_gives_way_to_one_that_no_turn_kept_out(vault):
    rival = Vault(shutil.copytree(vault.folder, "rival"))
    rival("edit", "Doc", "--from", "-", stdin="rival")
    with amid_an_edit(vault) as edit:
        shutil.copytree(rival.folder, vault.folder, dirs_exist_ok=True)
    assert edit.returncode == 1 and "changed by something else" in edit.said
    assert vault.contents() == [("Doc", digest("rival"))]


@pytest.mark.parametrize("writer", ["older", "foreign"])
def test_a_key_that_a_crash_of_a_released_version_left_is_destroyed(vault, writer):
    key = write(vault.folder / "keys" / ("ab" * 16), noise(40))
    if writer == "older":
        vault.sql("INSERT INTO doomed_keys VALUES (?)", key.name)
    else:
        write(vault.folder / f"{FOREIGN}.{key.name}", b"")
    vault("check")
    assert not key.exists() and claims(vault) == []
