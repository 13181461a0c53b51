"""What large documents may cost. The caps are the kernel's, and far from what the work needs."""

import filecmp
import resource
from pathlib import Path

import pytest

from harness import noise, run, write

MIB = 1 << 20
ONE_GIB = {resource.RLIMIT_AS: 1024 * MIB}


def large(path, block):
    """255 MiB, within the limit of 256."""
    with write(path, b"").open("wb") as file:
        for _ in range(255):
            file.write(block)


@pytest.mark.parametrize("source", ["folder/large", "folder"])
def test_the_largest_document_fits_in_one_gibibyte(source, pw):
    large("folder/large", bytes(MIB))
    options = ("--password-file", pw, "--jobs", 2)
    run("backup", source, "-o", "s.pdf", *options, limits=ONE_GIB)
    run("verify", "s.pdf", "--against", source, *options, limits=ONE_GIB)
    run("restore", "s.pdf", "--into", "out", *options, limits=ONE_GIB)
    assert filecmp.cmp("folder/large", next(Path("out").rglob("large")), shallow=False)


def test_planning_few_codes_a_page_does_not_search_for_ever():
    options = ("--dry-run", "--density", "safe", "--qr-version", 40, "--json")
    plan = run("backup", write("f", noise(12 * MIB)), *options, limits={resource.RLIMIT_CPU: 20}).json
    assert plan["spare_sheets"] >= 1 and plan["codes"] < 1.4 * plan["data_codes"]
