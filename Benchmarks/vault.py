"""The vault under random kills, and what unlocking and listing cost.

Usage: vault.py [KILLS [DOCUMENTS]]
"""

import json
import os
import random
import shutil
import sqlite3
import struct
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from hashlib import pbkdf2_hmac
from pathlib import Path

from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.keywrap import aes_key_unwrap, aes_key_wrap

from measure import COLDPRESS, PASSWORD, QUICK, ROOT, Measurement, Targets, measure, table

OTHER_PASSWORD = "ample quince lattice harbour"
COMMANDS = ("init", "add", "edit", "delete", "passwd")
# Large enough that SQLite writes hundreds of pages.
KILLED_BYTES = 2 << 20
LISTED_BYTES = (100, 65_536)
REPEATS = 5
POLL_SECONDS = 0.0001


class Vault:
    def __init__(self, folder: Path, program: Path = QUICK) -> None:
        self.folder = folder
        self.program = program

    def command(self, *words: str | Path) -> list[str | Path]:
        return [self.program, "vault", *words, "--vault", self.folder, "--password-file", "-"]

    def run(self, *words: str | Path, password: str = PASSWORD, check: bool = True) -> Measurement:
        return measure(*self.command(*words), stdin=password.encode(), check=check)

    def seconds(self, *words: str | Path) -> float:
        return min(self.run(*words).wall_seconds for _ in range(REPEATS))

    def state(self) -> tuple[str, dict[str, bytes]] | None:
        """The password that opens it and every document, or None unless `check` finds it sound."""
        for password in (PASSWORD, OTHER_PASSWORD):
            if self.run("check", password=password, check=False).status == 0:
                listed = json.loads(self.run("list", "--json", password=password).stdout)["documents"]
                return password, {
                    d["title"]: self.run("show", d["id"], password=password).stdout for d in listed
                }
        return None

    def names(self) -> set[str]:
        """Those in the folder, but for turns, which reading takes too."""
        return {path.name for path in self.folder.glob("*") if path.suffix not in (".turn", ".lock")}

    def is_mid_write(self) -> bool:
        """Whether a kill left something to roll back or to finish."""
        names = self.names()
        is_claimed = any(name.startswith("claim.") for name in names)
        if is_claimed or "vault.sqlite-journal" in names or "vault.json" not in names:
            return bool(names)
        with closing(sqlite3.connect(self.folder / "vault.sqlite")) as database:
            return bool(database.execute("SELECT * FROM doomed_keys").fetchall())


def kill_at_random(work: Path, kills: int) -> Counter[tuple[str, str]]:
    """Kills each command at a random moment after its first write. A run that ends first is not counted."""
    dice = random.Random(1)
    old, new = dice.randbytes(KILLED_BYTES), dice.randbytes(KILLED_BYTES)
    for name, content in [("old", old), ("new", new), ("other", OTHER_PASSWORD.encode())]:
        (work / name).write_bytes(content)
    (work / "password").write_text(PASSWORD)
    start, vault = Vault(work / "start"), Vault(work / "killed")
    start.run("init")
    start.run("add", work / "old", "--title", "Doc")
    start.run("add", work / "other", "--title", "Kept")
    kept = {"Kept": OTHER_PASSWORD.encode()}
    before = (PASSWORD, kept | {"Doc": old})
    cases: dict[str, tuple[list[str | Path], tuple[str, dict[str, bytes]]]] = {
        "init": ([], (PASSWORD, {})),
        "add": ([work / "new", "--title", "New"], (PASSWORD, before[1] | {"New": new})),
        "edit": (["Doc", "--from", work / "new"], (PASSWORD, kept | {"Doc": new})),
        "delete": (["Doc", "--force"], (PASSWORD, kept)),
        "passwd": (["--new-password-file", work / "other"], (OTHER_PASSWORD, before[1])),
    }

    def attempt(name: str, delay: float | None) -> tuple[int, float]:
        shutil.rmtree(vault.folder, ignore_errors=True)
        if name != "init":
            shutil.copytree(start.folder, vault.folder)
        untouched = vault.names()
        with (work / "password").open() as password:
            command = vault.command(name, *cases[name][0])
            process = subprocess.Popen(
                command, stdin=password, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
        while vault.names() == untouched and process.poll() is None:
            time.sleep(POLL_SECONDS)
        began = time.perf_counter()
        if delay is not None:
            time.sleep(delay)
            process.kill()
        if process.wait() not in (0, -9):
            sys.exit(f"vault {name} failed with status {process.returncode}")
        return process.returncode, time.perf_counter() - began

    durations = {name: min(attempt(name, None)[1] for _ in range(3)) for name in COMMANDS}
    counts: Counter[tuple[str, str]] = Counter()
    for number in range(kills):
        name = COMMANDS[number % len(COMMANDS)]
        while attempt(name, dice.uniform(0, durations[name]))[0] != -9:
            pass
        counts[name, "mid-write"] += vault.is_mid_write()
        if name == "init" and not (vault.folder / "vault.json").exists():
            vault.run("init", check=False)
            outcome = "old" if vault.state() == cases[name][1] else "broken"
        else:
            state = vault.state()
            outcome = "new" if state == cases[name][1] else "old" if state == before else "broken"
        counts[name, outcome] += 1
    return counts


def fill(vault: Vault, count: int, size: int) -> None:
    """Writes documents as Formats.md describes them, which is far quicker than thousands of commands."""
    header = json.loads((vault.folder / "vault.json").read_text())
    derived = pbkdf2_hmac("sha256", PASSWORD.encode(), bytes.fromhex(header["salt"]), header["rounds"])
    global_key = aes_key_unwrap(derived, bytes.fromhex(header["wrapped_key"]))

    def fields(*pairs: tuple[int, bytes]) -> bytes:
        return b"".join(struct.pack(">BH", tag, len(value)) + value for tag, value in pairs) + b"\0"

    def seal(plaintext: bytes, key: bytes, place: str) -> bytes:
        nonce, associated = os.urandom(12), bytes.fromhex(header["id"]) + place.encode()
        return nonce + ChaCha20Poly1305(key).encrypt(nonce, plaintext.ljust(288, b"\0"), associated)

    with closing(sqlite3.connect(vault.folder / "vault.sqlite")) as database, database:
        for number in range(count):
            name, key_name, key = os.urandom(8).hex(), os.urandom(16).hex(), os.urandom(32)
            (vault.folder / "keys" / key_name).write_bytes(aes_key_wrap(global_key, key))
            when, length = struct.pack(">qI", 1_800_000_000 + number, 0), size.to_bytes(4)
            metadata = fields((0x81, (1).to_bytes(4)), (0x02, when), (0x03, when), (0x04, length))
            metadata += fields((0x82, b"\1"), (0x03, f"papers/Document {number}.txt".encode()))
            row = (name, key_name, seal(metadata, key, name + "metadata"))
            database.execute("INSERT INTO documents VALUES (?, ?, ?)", row)
            content = seal(length + bytes(size), key, name + "content")
            database.execute("INSERT INTO contents VALUES (?, ?)", (name, content))


def measure_kills(work: Path, kills: int, targets: Targets) -> None:
    counts = kill_at_random(work, kills)
    columns = ("mid-write", "old", "new", "broken")
    rows = [[name, *(counts[name, column] for column in columns)] for name in COMMANDS]
    table(
        f"The vault after {kills} random kills", ["Command", "Caught mid-write", "Old", "New", "Broken"], rows
    )
    targets.at_most("Vaults broken by a kill", sum(counts[name, "broken"] for name in COMMANDS), 0)
    targets.at_least("Kills that caught a write", sum(counts[name, "mid-write"] for name in COMMANDS), 1)


def measure_unlocking(work: Path, targets: Targets) -> float:
    """Returns the time of one derivation: that of `init`, less what `init` takes with a cheap one."""
    real, cheap = ([Vault(work / f"{p.name}{n}", p) for n in range(3)] for p in (COLDPRESS, QUICK))
    slow, quick = (min(vault.run("init").wall_seconds for vault in group) for group in (real, cheap))
    derivation = slow - quick
    note = work / "note"
    note.write_text("text")
    commands: list[list[str | Path]] = [
        ["add", note],
        ["list"],
        ["show", "note"],
        ["edit", "note", "--title", "x"],
        ["check"],
    ]
    ratios = {words[0]: min(v.run(*words).wall_seconds for v in real) / derivation for words in commands}
    rows = [[name, f"{ratio:.2f}"] for name, ratio in ratios.items()]
    table(f"Vault commands, against one derivation of {derivation:.2f} s", ["Command", "Derivations"], rows)
    targets.at_most("Slowest vault command", max(ratios.values()), 1.5, " derivations")
    return derivation


def measure_listing(work: Path, count: int, derivation: float, targets: Targets) -> None:
    rows = []
    added = []
    for size in LISTED_BYTES:
        vault = Vault(work / f"listed-{size}")
        vault.run("init")
        empty = vault.seconds("list")
        fill(vault, count, size)
        os.sync()
        listed = json.loads(vault.run("list", "--json").stdout)["documents"]
        targets.holds(f"All documents of {size:,} bytes are listed", len(listed) == count)
        seconds = [vault.seconds("list", *options) - empty for options in ([], ["--json"])]
        added.append(max(seconds))
        rows.append([f"{size:,}", *(f"{s:.3f} s" for s in seconds), f"{added[-1] / derivation:.2f}"])
        shutil.rmtree(vault.folder)
    table(f"What listing {count:,} documents adds", ["Bytes each", "Table", "JSON", "Derivations"], rows)
    targets.at_most("Listing adds", max(added) / derivation, 1, " derivations")
    targets.at_most("Listing large contents against small", added[1] / added[0], 1.25, "x")


def main() -> None:
    kills = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 10_000
    targets = Targets()
    # Beside the build, since the temporary folder may be in memory, where a sync takes no time.
    with tempfile.TemporaryDirectory(dir=ROOT / ".build") as folder:
        work = Path(folder)
        measure_kills(work, kills, targets)
        measure_listing(work, count, measure_unlocking(work, targets), targets)
    targets.finish()


if __name__ == "__main__":
    main()
