#!/usr/bin/env python3
"""Peak memory on two cores for the largest pictures that people bring, two of each at once."""

import random
import tempfile
from pathlib import Path

from PIL import Image

from measure import QUICK, Targets, measure, table

MOST_MIB = 400e6 / 2**20
CODES_A_PAGE = 30
PHONE, A4_AT_1200_DPI, AT_THE_LIMIT = (6000, 8000), (9920, 14032), (12_200, 17_200)
CASES: list[tuple[str, tuple[int, int], str, str, dict[str, object]]] = [
    ("48 MP JPEG", PHONE, "RGB", "JPEG", {}),
    ("48 MP progressive JPEG", PHONE, "RGB", "JPEG", {"progressive": True}),
    ("48 MP WebP", PHONE, "RGB", "WEBP", {"method": 0}),
    ("1200 dpi G4 TIFF", A4_AT_1200_DPI, "1", "TIFF", {"compression": "group4"}),
    ("1200 dpi PDF", A4_AT_1200_DPI, "L", "PDF", {"resolution": 1200}),
    ("209.8 MP JPEG", AT_THE_LIMIT, "L", "JPEG", {}),
    ("209.8 MP PNG", AT_THE_LIMIT, "1", "PNG", {}),
]


def main() -> None:
    targets, rows = Targets(), []
    with tempfile.TemporaryDirectory() as folder:
        content = random.Random(0).randbytes(15_000)
        measure(QUICK, "backup", "-", "--no-encrypt", "--density", "standard", "-o", folder, stdin=content)
        page, path = Image.open(Path(folder, "page-001.png")), Path(folder, "picture")
        for name, size, mode, kind, options in CASES:
            page.convert(mode).resize(size, Image.Resampling.NEAREST).save(path, kind, **options)
            run = measure(QUICK, "scan", "--jobs", 2, path, path)
            codes = len(run.stdout.split())
            rows.append((name, codes, f"{run.cpu_seconds / 2:.1f}", f"{run.peak_mib:.0f}"))
            targets.holds(f"{name}: every code read", codes == 2 * CODES_A_PAGE)
            targets.at_most(f"{name}: peak memory", run.peak_mib, round(MOST_MIB), " MiB")
    table("Large pictures", ["Two of", "Codes read", "CPU seconds each", "Peak MiB"], rows)
    targets.finish()


if __name__ == "__main__":
    main()
