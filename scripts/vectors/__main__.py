"""Writes Tests/Vectors/accept and Tests/Vectors/reject. Run it as `python3 scripts/vectors`."""

from pathlib import Path

import accepted
import locks
import rejected

VECTORS = Path(__file__).resolve().parents[2] / "Tests" / "Vectors"

for name, cases in [
    ("accept", [*accepted.cases(), *locks.accepted()]),
    ("reject", [*rejected.cases(), *locks.rejected()]),
]:
    (VECTORS / name).mkdir(exist_ok=True)
    for case in cases:
        (VECTORS / name / f"{case.name}.json").write_text(case.as_json())
