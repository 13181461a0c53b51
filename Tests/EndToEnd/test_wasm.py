"""The core as WebAssembly, where an `Int` has 32 bits, against the vectors and against the program."""

import json
import re
import struct
from pathlib import Path

import cv2
import numpy as np
import pytest

import camera
import writer
from harness import ROOT, noise, run, write
from page_pictures import A4_WIDTH_MM, BYTES_A_PAGE, load_grey
from rescue_harness import VECTORS, vector, vector_names
from seeded import seeded_pages
from wasm_core import drive


def test_every_vector_has_its_outcome():
    names = vector_names("accept") + vector_names("reject")
    outcomes = dict(zip(names, drive("restore", *(VECTORS / f"{name}.json" for name in names)), strict=True))
    for outcome in outcomes.values():
        if document := outcome.get("document"):
            for field in ("modified", "created"):
                document[field] = document[field] and [int(value) for value in document[field].values()]
            outcome["document"] = {field: value for field, value in document.items() if value is not None}
    assert outcomes == {
        name: {k: v for k, v in vector(name).items() if k in ("document", "failure")} for name in names
    }


@pytest.mark.parametrize("memory_kib", [2 << 20, 4 << 20])
def test_a_key_that_needs_more_memory_than_there_is_gets_an_error(memory_kib):
    lock = writer.Lock(b"A", struct.pack(">II", 1, memory_kib) + writer.SALT, bytes(32))
    text = [str(frame) for frame in writer.frames(writer.payload(b"", lock))]
    assert drive("restore", write("case.json", json.dumps({"password": "x", "text": text}))) == [
        {"failure": "system"}
    ]


@pytest.mark.parametrize("density", ["safe", "standard", "dense", "max"])
def test_it_reads_the_same_codes_as_the_program_until_both_give_out(density):
    content = noise(BYTES_A_PAGE[density] * 9 // 10)
    page = load_grey(seeded_pages(content, "noise", Path("pages"), density, "--parity", 0)[0])
    rng = np.random.default_rng(1)
    photo = camera.capture(camera.print_page(page, A4_WIDTH_MM, rng), camera.PROFILES["photo"], "", rng)
    top = photo[: photo.shape[0] // 2]
    # Ever fewer pixels, down to about one for each module.
    scales = [
        1,
        *(
            step / {"safe": 12, "standard": 8, "dense": 6, "max": 4}[density]
            for step in (2.0, 1.8, 1.7, 1.6, 1.4)
        ),
    ]
    files = [Path(f"{scale:.3f}.pgm") for scale in scales]
    for file, scale in zip(files, scales, strict=True):
        cv2.imwrite(str(file), cv2.resize(top, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    native = [sorted(run("scan", "--reader", "own", file, status=None).text.split()) for file in files]
    assert [sorted(outcome["codes"]) for outcome in drive("read", *files)] == native
    assert len(native[-1]) < len(native[0])


def test_the_core_knows_no_platform_and_no_option():
    for file in (ROOT / "Sources/Core").rglob("*.swift"):
        found = re.search(
            r"import (Foundation|Glibc|Dispatch|Synchronization)|#if|\basync\b|\W--[a-z]", file.read_text()
        )
        assert not found, file
