"""What the benchmarks share: timing a command, Markdown tables, and targets.

The programs come from COLDPRESS_BIN (default: .build/release).
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
BIN = (ROOT / os.environ.get("COLDPRESS_BIN", ".build/release")).resolve()
COLDPRESS = BIN / "coldpress"
# The same program, but its new keys cost nothing to derive.
QUICK = BIN / "coldpress-quick"
PASSWORD = "tundra violin marble ostrich"


@dataclass(frozen=True)
class Measurement:
    status: int
    stdout: bytes
    stderr: str
    wall_seconds: float
    cpu_seconds: float
    # The largest resident set of the command or of any one of its children.
    peak_mib: float


def measure(
    *command: str | int | Path, stdin: bytes = b"", check: bool = True, cwd: Path | None = None
) -> Measurement:
    """Runs a command with no terminal. With `check`, a failure ends the benchmark."""
    words = [str(word) for word in command]
    with tempfile.NamedTemporaryFile("r") as report:
        # A child's peak starts at its parent's size, so the small GNU time stands between it and Python.
        timed = ["time", "--quiet", "--format=%U %S %M", f"--output={report.name}", *words]
        started = time.perf_counter()
        done = subprocess.run(timed, input=stdin, capture_output=True, cwd=cwd, start_new_session=True)
        wall_seconds = time.perf_counter() - started
        user, system, peak_kib = map(float, report.read().split())
    stderr = done.stderr.decode(errors="replace")
    if check and done.returncode != 0:
        sys.exit(f"{' '.join(words[:8])} failed with status {done.returncode}:\n{stderr}")
    return Measurement(done.returncode, done.stdout, stderr, wall_seconds, user + system, peak_kib / 1024)


def table(heading: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a Markdown table, each row as soon as it comes."""
    print(f"\n### {heading}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(str(cell) for cell in row)} |", flush=True)


class Targets:
    """Collects what a benchmark must reach. `finish` lists it all, and fails if anything was missed."""

    def __init__(self) -> None:
        self._rows: list[tuple[str, str, str, bool]] = []

    def at_least(self, name: str, value: float, target: float, unit: str = "") -> None:
        self._rows.append((name, f"{value:.4g}{unit}", f"at least {target:g}{unit}", value >= target))

    def at_most(self, name: str, value: float, target: float, unit: str = "") -> None:
        self._rows.append((name, f"{value:.4g}{unit}", f"at most {target:g}{unit}", value <= target))

    def holds(self, name: str, is_true: bool) -> None:
        self._rows.append((name, "yes" if is_true else "no", "yes", is_true))

    def finish(self) -> NoReturn:
        rows = [(*cells, "met" if is_met else "**missed**") for *cells, is_met in self._rows]
        table("Targets", ["What", "Measured", "Target", "Result"], rows)
        sys.exit(0 if all(is_met for *_, is_met in self._rows) else 1)
