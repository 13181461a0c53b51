"""This tree beside version 1.0, on each kind of work that the other benchmarks time.

The release is built from git, once, in .build/release-1.0; COLDPRESS_RELEASE_BIN names a folder that has its
programs already. A shared machine changes speed by more than the 5% that is allowed, so the two run at the
same time on one core, where that falls on both alike. The ratio of CPU times is the median of the rounds.
"""

import os
import random
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import cv2

import corpus
from corpus import Shot
from measure import BIN, PASSWORD, ROOT, Targets, measure, table
from page_pictures import save_jpeg

RELEASE = "43d8338"
MOST_TIME = 1.05
ROUNDS = 3
KEY = ("--password-file", "password")
Words = Sequence[str | int | Path]


def release() -> Path:
    if given := os.environ.get("COLDPRESS_RELEASE_BIN"):
        return Path(given)
    tree = ROOT / ".build/release-1.0"
    if not (tree / ".build/release/coldpress").exists():
        tree.mkdir(exist_ok=True)
        subprocess.run(
            ["tar", "-x", "-C", tree], input=measure("git", "archive", RELEASE, cwd=ROOT).stdout, check=True
        )
        subprocess.run(["make", "-C", tree, "build"], check=True)
    return tree / ".build/release"


def photos(density: str, capture: str) -> list[Path]:
    shots = [Shot(density, capture, seed) for seed in (1, 2, 3)]
    corpus.prepare(shots, 2)
    return [shot.path for shot in shots]


def workloads(work: Path, old: Path) -> Iterator[tuple[str, Words]]:
    """What is read was made by the release, so both read the same. Each side writes to its own `{out}`."""
    yield "Reading `standard` photos", ["scan", *photos("standard", "photo") * 3]
    yield "Reading poor photos", ["scan", *photos("standard", "photo-poor") * 2]
    yield "Reading `max` photos", ["scan", *photos("max", "photo")]
    save_jpeg(
        work / "large.jpg", cv2.resize(corpus.load_page("standard", 1), (6000, 8000)).astype("uint8"), 90
    )
    yield "Reading 48 MP pictures", ["scan", *["large.jpg"] * 4]
    yield "Verifying photos", ["verify", *photos("standard", "photo") * 3]

    (work / "document").write_bytes(random.Random(1).randbytes(1 << 20))
    yield "Backing up 1 MiB", ["backup", "document", "-o", "{out}/set.pdf", *KEY]
    measure(old, "backup", "document", "-o", "set.pdf", "--no-self-check", *KEY, cwd=work)
    yield "Restoring 1 MiB from its PDF", ["restore", "set.pdf", "--into", "{out}", *KEY]
    codes = measure(old, "scan", "set.pdf", cwd=work).stdout.splitlines()
    (work / "codes.txt").write_bytes(b"\n".join(random.Random(1).sample(codes, len(codes) * 9 // 10)))
    yield "Restoring it from 90% of its codes", ["restore", "codes.txt", "--into", "{out}", *KEY]

    (work / "tree").mkdir()
    for number in range(30):
        (work / "tree" / str(number)).write_bytes(random.Random(number).randbytes(number * 60))
    export = ("--format", "png", "--no-self-check", *KEY)
    yield "Exporting 30 files", ["batch", "tree", "-o", "{out}", *export]
    measure(old, "batch", "tree", "-o", "stack", *export, cwd=work)
    yield "Restoring that stack", ["restore", "stack", "--into", "{out}", *KEY]

    for side in (0, 1):
        measure(old, "vault", "init", "--vault", f"vault-{side}", *KEY, cwd=work)
    vault = ("--vault", "vault-{side}", *KEY)
    yield "Adding to a vault", ["vault", "add", "document", *vault]
    yield "Checking a vault", ["vault", "check", *vault]


def rows(work: Path, targets: Targets) -> Iterator[list[object]]:
    programs = [release() / "coldpress", BIN / "coldpress"]

    def seconds(side: int, words: Words) -> float:
        out = work / f"out-{side}"
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()
        words = [str(word).format(out=out, side=side) for word in words]
        done = measure(
            "taskset", "-c", min(os.sched_getaffinity(0)), programs[side], *words, cwd=work, check=False
        )
        # Three pages of ten do not restore, which `verify` rightly says.
        assert done.status == (3 if words[0] == "verify" else 0), done.stderr
        return done.cpu_seconds

    for name, words in workloads(work, programs[0]):
        with ThreadPoolExecutor(2) as pool:
            rounds = [list(pool.map(seconds, (0, 1), [words] * 2)) for _ in range(ROUNDS)]
        ratio = median(now / then for then, now in rounds)
        targets.at_most(name, ratio, MOST_TIME, "x")
        yield [name, f"{median(then for then, _ in rounds):.2f}", f"{ratio:.3f}"]


def main() -> None:
    targets = Targets()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(PASSWORD)
        table("Beside version 1.0", ["Work", "CPU seconds then", "Ratio"], rows(Path(folder), targets))
    targets.finish()


if __name__ == "__main__":
    main()
