"""The names in a batch's folder meet nothing else there, and suit any disk."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from harness import listing, run, tool, write
from trees import plant, texts

UNPORTABLE = [
    *("a:b", "a?b", 'x<>|*"\\', "two\nlines", os.fsdecode(b"\xe9\xff"), "aux.txt", "dot./f", "space /f"),
    *("README", "readme", "Tax/x", "tax/x", "tax/y", "\u03c3", "\u03c2"),
]


def batch(*inputs, out="out", options=()):
    return run("batch", *inputs, "-o", out, "--no-encrypt", "--no-self-check", "--json", *options).json


def restore(*sources):
    run("restore", *sources, "--into", "back", "--no-encrypt")


@pytest.fixture
def stick():
    """An empty exFAT disk."""
    if os.geteuid() != 0 or not all(os.access(path, os.W_OK) for path in ("/dev/fuse", "/dev/loop-control")):
        pytest.skip("mounting needs root, FUSE and loop devices")
    folder = Path("stick").absolute()
    folder.mkdir()
    os.truncate(write("stick.img", ""), 16 << 20)
    tool("mkfs.exfat", "stick.img")
    tool("mount", "-t", "exfat-fuse", "-o", "loop", "stick.img", folder)
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_inputs_may_be_named_like_the_batchs_own_files():
    names = ["index.pdf", "index.json", "combined.pdf", "INDEX.PDF", ".coldpress-batch"]
    plant("in", {f"{name}/state": name for name in names})
    inputs = [f"in/{name}" for name in names]
    made = batch(*inputs, options=["--combine"])["print"]
    assert len(made) == len(names) and batch(*inputs, options=["--combine"])["print"] == made
    restore("out/combined.pdf")
    assert texts("back") == texts("in")


@pytest.mark.parametrize("kind", ["pdf", "png"])
def test_a_folder_may_be_named_like_the_output_of_a_file(kind):
    long = "n" * 255
    folders = ["a.sheets.pdf", "a.sheets/page-001.png"] if kind == "png" else ["a.sheets.pdf"]
    plant("in", {name: name for name in ["a", *(f"{f}/b" for f in folders), long, long[1:] + "m"]})
    assert batch("in", options=["--format", kind])["failed"] == []
    restore("out/in")
    assert texts("back/in") == texts("in")


def test_a_path_that_only_just_fits_gets_a_set():
    deep = "in/" + "/".join(["d" * 200] * 20)
    Path(deep).mkdir(parents=True)
    name = f"{deep}/{'f' * (4090 - len(deep))}"
    Path(name).write_text("deep")
    (entry,) = batch("in")["sets"]
    assert entry["name"] == name
    assert run("restore", f"out/{entry['file']}", "-o", "-", "--no-encrypt").text == "deep"


def test_made_up_names_suit_any_disk():
    plant("in", dict.fromkeys(UNPORTABLE, "x"))
    batch("in")
    paths = listing("out")
    assert len({path.upper() for path in paths}) == len(paths)
    assert [p for p in paths if re.search(r'[:?*<>|"\\\x00-\x1f\udc80-\udcff]|[. ]$|/aux\.', p)] == []


def test_a_batch_lives_on_a_memory_stick(stick):
    plant("in", {name: str(number) for number, name in enumerate(UNPORTABLE)})
    plant("Index.PDF", {"f": "f"})
    how = {"out": stick / "out"}
    first = batch("in", "Index.PDF", **how)
    assert len(first["print"]) == len(UNPORTABLE) + 1
    batch("in", "Index.PDF", options=["--printed"], **how)
    assert batch("in", "Index.PDF", **how)["print"] == []
    write("in/readme", "changed")
    Path("in/Tax/x").rename("in/Tax/X")
    second = batch("in", "Index.PDF", **how)
    assert len(second["print"]) == len(second["destroy"]) == 2
    restore(stick / "out")
    assert texts("back/in") == texts("in") and texts("back/Index.PDF") == {"f": "f"}
