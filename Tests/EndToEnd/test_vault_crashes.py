"""A crash and a full disk at every write step, SQLite's included, injected into the real program by strace.

No kill shows what a power cut would lose, so the order of the syncs is checked as well.
"""

import re
import shutil
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest

from harness import PASSWORD, noise, write
from vaults import Vault, digest, strace, traced

NEW_PASSWORD = "ample quince lattice harbour"
OLD, NEW = noise(300, 1), noise(5000, 2)
KEPT = ("Kept", digest("bystander"))
START = [("Doc", digest(OLD)), KEPT]
# Each command, and what the vault holds once it has run.
COMMANDS = {
    "init": (["init"], []),
    "add": (["add", "new", "--title", "New"], [*START, ("New", digest(NEW))]),
    "edit": (["edit", "Doc", "--from", "new"], [("Doc", digest(NEW)), KEPT]),
    "delete": (["delete", "Doc", "--force"], [KEPT]),
    "passwd": (["passwd", "--new-password-file", "new-password"], START),
}
# A question mark lets strace pass over a call that this processor does not have.
WRITING_CALLS = (
    "openat,write,pwrite64,writev,pwritev,ftruncate,fallocate,fsync,fdatasync,"
    "?mkdir,mkdirat,?rename,?renameat,renameat2,?unlink,unlinkat,?link,linkat"
)


@dataclass(frozen=True)
class Step:
    call: str
    # Its place among the thread's calls of that name, which is how strace counts.
    number: int
    number_for_path: int
    page_writes_before: int
    paths: list[str]

    @property
    def kind(self):
        return next((k for k in ("sync", "write", "rename", "unlink") if k in self.call), "create")


@pytest.fixture
def vault():
    """In memory, where the thousands of syncs cost nothing."""
    write("new", NEW)
    write("new-password", NEW_PASSWORD)
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        yield Vault(Path(folder) / "vault")


def prepare(vault, name):
    """Makes the state before the command, and returns a function that brings it back."""
    if name != "init":
        vault("init")
        vault.add("Doc", OLD)
        vault.add("Kept", "bystander")
        shutil.copytree(vault.folder, "start")

    def reset():
        shutil.rmtree(vault.folder, ignore_errors=True)
        if name != "init":
            shutil.copytree("start", vault.folder)

    return reset


def on_one_thread(vault, name, reset, options):
    """Runs a command under strace, which counts calls by thread. Now and then the program moves to another
    thread after its first write, and then the counts mean something else: such a run is made again."""
    for _ in range(50):
        reset()
        result = vault(*COMMANDS[name][0], under=strace("log", *options), status=None)
        if len(set(re.findall(r"^(\d+) +write\(", traced("log"), re.MULTILINE))) <= 1:
            return result
    raise AssertionError("the program never stays on one thread")


def trace(vault, name, reset):
    """Runs a command to its end, and returns every call of it that changes or syncs the vault."""
    assert on_one_thread(vault, name, reset, ["-s", "0", "-e", f"trace=prctl,{WRITING_CALLS}"]).status == 0
    counts = Counter()
    steps = []
    for thread, call, rest in re.findall(r"^(\d+) +(\w+)\((.*)", traced("log"), re.MULTILINE):
        counts[thread, call] += 1
        paths = re.findall(rf'{vault.folder.parent}[^">]*', rest.partition(" = ")[0])
        counts[thread, call, *paths[:1]] += bool(paths)
        # Turns and locks hold nothing. A fault at the next step finds them in place.
        if paths and paths[0].endswith((".turn", "vault.lock")):
            continue
        if paths and "ENOENT" not in rest and (call != "openat" or "O_CREAT" in rest or "O_WRONLY" in rest):
            before = counts[thread, "pwrite64"] - (call == "pwrite64")
            steps.append(Step(call, counts[thread, call], counts[thread, call, paths[0]], before, paths))
    return steps


def injection(step, fault):
    calls = ["-e", f"trace=prctl,write,pwrite64,{step.call}"]
    # Each thread is counted by itself, so the loader's openat of the same number is hit too. A crash is kept
    # from it by naming the path, and an error by giving it a long list of places to search in vain.
    if fault == "crash" and step.call == "openat":
        return [*calls, "-P", step.paths[0], "-e", f"inject=openat:signal=KILL:when={step.number_for_path}"]
    if step.call == "openat":
        calls += ["-E", "LD_LIBRARY_PATH=" + ":".join(f"{Path.cwd()}/none{n}" for n in range(step.number))]
    if fault == "crash":
        return [*calls, "-e", f"inject={step.call}:signal=KILL:when={step.number}"]
    # The disk stays full: no later page can be written either, not even to roll back.
    faults = {step.call: step.number, "pwrite64": f"{step.page_writes_before + 1}+"}
    return [*calls, "--seccomp-bpf", *(f"--inject={c}:error=ENOSPC:when={n}" for c, n in faults.items())]


def recover(vault, name):
    """Whether the command took effect, after checking that the vault is sound and wholly old or new."""
    if name == "init" and not (vault.folder / "vault.json").exists():
        vault("init")
        assert vault("check", "--json").json == {"sound": 0, "problems": []}
        return False
    if name == "passwd" and vault("check", status=None).status == 4:
        vault = Vault(vault.folder, NEW_PASSWORD)
    vault("check")
    contents = vault.contents()
    assert contents in (START, COMMANDS[name][1])
    assert len(list((vault.folder / "keys").iterdir())) == len(contents)
    assert not list(vault.folder.glob("claim.*"))
    return vault.password != PASSWORD if name == "passwd" else contents != START


@pytest.mark.parametrize("fault", ["crash", "full disk"])
@pytest.mark.parametrize("name", COMMANDS)
def test_a_fault_at_every_write_step(vault, name, fault):
    reset = prepare(vault, name)
    steps = trace(vault, name, reset)
    outcomes = []
    for previous, step in zip([None, *steps], steps, strict=False):
        if fault == "crash" and re.search(r"/keys/|/claim\.", step.paths[0]) and step.call == "openat":
            # These names cannot be foreseen. A crash here leaves what one at the sync before it does, if any.
            assert previous is None or previous.kind == "sync"
            continue
        result = on_one_thread(vault, name, reset, injection(step, fault))
        log = traced("log")
        if fault == "crash":
            assert result.status == -9, step
            assert str(vault.folder.parent) in re.findall(rf" {step.call}\(.*", log)[-1], step
        else:
            assert re.search(rf"{step.call}\(.*{vault.folder.parent}.*ENOSPC", log), step
            # SQLite does not pass on why a sync failed.
            is_explained = re.search("space|disk I/O error", result.stderr)
            assert result.status == 0 or (result.status == 1 and is_explained), (step, result)
        outcomes.append(recover(vault, name))
        if fault != "crash":
            assert outcomes[-1] == (result.status == 0 or "change is made" in result.stderr), (step, result)
    # The faults fell on both sides of the one moment at which the change takes effect.
    assert outcomes == sorted(outcomes) and not outcomes[0] and outcomes[-1]


@pytest.mark.parametrize("name", COMMANDS)
def test_nothing_is_relied_on_before_it_is_synced(vault, name):
    reset = prepare(vault, name)
    old_keys = {str(path) for path in vault.folder.glob("keys/*")}
    journal = f"{vault.folder}/vault.sqlite-journal"
    unsynced = set()
    events = []
    for step in trace(vault, name, reset):
        path, folder = step.paths[0], str(Path(step.paths[0]).parent)
        event = None
        if step.kind == "unlink" and "/claim." in path:
            continue  # A claim that a power cut brings back is removed again.
        if step.kind == "rename":
            event = "header"
            assert unsynced <= {folder}, step
        elif step.kind == "unlink" and path == journal:
            event = "commit"
        elif path in old_keys and step.kind in ("write", "unlink"):
            event = f"{step.kind} old key"
        elif folder.endswith("/keys") and step.kind == "write":
            event = "write new key"
            assert unsynced <= {folder}, step
        if event in ("commit", "write old key", "unlink old key"):
            assert not unsynced, step
        events += [event] if event else []

        if step.kind == "sync":
            unsynced.discard(path)
        elif step.kind == "write":
            unsynced.add(path)
        elif not (step.kind == "create" and path in old_keys):
            unsynced.add(folder)
    assert not unsynced
    destroy = ["commit", "write old key", "unlink old key", "commit"]
    expected = {
        "init": ["commit", "header"],
        "add": ["commit", "write new key", "commit"],
        "edit": ["commit", "write new key", *destroy],
        "delete": destroy,
        "passwd": ["header"],
    }
    assert events == expected[name]


def test_a_full_disk_does_not_keep_anyone_from_reading(vault):
    prepare(vault, "edit")
    vault.sql("INSERT INTO doomed_keys VALUES (?)", write(vault.folder / "keys" / ("ab" * 16), "key").name)
    full = strace("log", "-e", "trace=prctl,pwrite64,fsync", "-e", "inject=pwrite64,fsync:error=ENOSPC")
    assert vault("show", "Doc", under=full).stdout == OLD
    assert "cannot be destroyed" in vault("check", under=full, status=1).stderr
    vault("check")
