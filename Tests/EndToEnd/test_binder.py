"""Keeping a binder true: what is pending, what has reached paper, and what the printed index tells."""

import hashlib
import json
import lzma
import os
import shutil
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageFilter

from binders import FROZEN, INDEX, back_of, batch, ids, scanned, sets, states, thaw
from harness import run, tool, write
from rescue_harness import VECTORS, rescue, zbar
from trees import AS_ORDINARY_USER, plant, snapshot, texts


def test_a_year_with_a_binder(pw, spooler):
    # January: export, print, and confirm from the paper.
    plant("in", {"codes": "1", "deed": "1", "lease": "1", "will": "1"})
    assert states(pw) == dict.fromkeys(["codes", "deed", "lease", "will"], "new") and not Path("out").exists()
    said = batch(pw, "--print", env=spooler.env).stderr
    assert "The index and 4 pending sets, 5 pages in all, went to the default printer." in said
    january = ids()
    assert set(states(pw).values()) == {"unprinted"}
    old_index, old_codes, deed, lease, old_will = first = scanned(spooler.take()[0].pdf, "january/page")
    assert "Confirmed as printed: 4 sets, and the index." in run("verify", *first, *INDEX, "--confirm").text
    assert batch(pw, "--status").text.endswith("current    in/will\nThe paper is up to date, for 4 files.\n")
    assert batch(pw, "--status", "-q").text == ""

    # The nights of spring: files change, and nobody reads what the runs say.
    write("in/will", "2")
    batch(pw, "-q")
    write("in/will", "3")
    write("in/policy", "1")
    batch(pw, "--json")
    write("in/codes", "2")
    Path("in/lease").unlink()
    before = snapshot("out")
    behind = {
        "codes": "changed",
        "deed": "current",
        "lease": "gone",
        "policy": "unprinted",
        "will": "unprinted",
    }
    assert states(pw) == behind
    report = batch(pw, "--status", "-q", status=5).text
    assert report.startswith(
        "changed    in/codes\ngone       in/lease\nunprinted  in/policy\nunprinted  in/will\n"
    )
    assert january["will"] in report and "behind: 2 unprinted, 1 changed and 1 gone." in report
    assert "changed    in/codes\n" in batch(pw, "--dry-run").text
    assert snapshot("out") == before
    batch(pw, "--json")
    said = batch(pw).stderr
    assert "Print 3 sets on 3 pages, and out/index.pdf:" in said and '--forget "in/lease"' in said
    assert january["codes"] in said and january["will"] in said and january["lease"] not in said
    assert states(pw) == behind | {"codes": "unprinted"}

    # April: one PDF has all that the paper lacks. The file alone confirms nothing.
    answer = batch(pw, "--forget", "in/lease", "--pending", "april.pdf", "--json").json
    april = ids()
    assert (answer["print"], answer["pending_pages"]) == (answer["pending"], 4)
    assert answer["pending"] == [april[name] for name in ("codes", "will", "policy")]
    assert {entry["set"]: entry["replaced_by"] for entry in answer["superseded"]} == {
        january["will"]: april["will"],
        january["codes"]: april["codes"],
        january["lease"]: None,
    }
    assert run("verify", "april.pdf", *INDEX, "--confirm", "--json", status=3).json["confirmed"] == []
    index, codes, will, policy = scanned("april.pdf", "april/page")

    # The audit, with no file at hand: the old will was left in, and the new codes were never filed.
    binder = [index, deed, old_will, will, policy]
    binder += [back_of(page) for page in binder[:3]]
    audit = run("verify", *binder, "-q", status=3)
    assert "Found 3 of the index's 4 sets.\n" in audit.text and f"{april['codes']}  1 page\n" in audit.text
    assert audit.stderr == (
        f"warning: Set {january['will']} is superseded: set 4 is now {april['will']}. "
        "Keep it until the index and all its sets have been read well from paper.\n"
    )
    against = ("--against", "in", "--password-file", pw)
    answer = run("verify", *binder, *INDEX, "--confirm", *against, "--json", status=1).json
    assert (sets(answer["absent"]), sets(answer["superseded"])) == ([april["codes"]], [january["will"]])
    assert answer["problems"] == []
    assert (answer["blank_pages"], answer["destroy"]) == (3, [])
    assert [(file["name"], file["state"]) for file in answer["files"] if file["state"] != "matches"] == [
        ("in/codes", "missing")
    ]
    answer = batch(pw, "--status", "--json", status=5).json
    assert answer["pending"] == [april["codes"]]
    assert sets(answer["superseded"]) == sorted(january[name] for name in ("codes", "lease", "will"))

    # The lost page turns up, with more of January's.
    audit = run("verify", old_index, old_codes, lease, index, deed, will, policy, *against, status=1)
    assert "Different on the paper:\n  in/codes\nGone from the disk:\n  in/lease\n" in audit.text
    assert "edition 1 is out of date" in audit.stderr and "Destroy it" not in audit.stderr
    assert "the document that was set 3 has left the batch" in audit.stderr
    report = run("verify", *binder, codes, *INDEX, "--confirm", *against).text
    assert "The paper matches in in 4 of 4 files." in report
    assert report.endswith(
        f"  set 1  {january['codes']}\n  set 3  {january['lease']}\n  set 4  {january['will']}\n"
    )
    assert states(pw, status=0) == dict.fromkeys(["codes", "deed", "policy", "will"], "current")
    assert "No set is pending. Nothing was printed." in batch(pw, "--print", env=spooler.env).stderr
    spooler.take(0)

    # December: the disk is lost.
    result = run("restore", *binder, codes, "--into", "back", "--password-file", pw, "--json")
    assert (result.json["problems"], len(result.json["restored"])) == ([], 5)
    assert texts("back/in") == texts("in") | {f"will.older-{january['will'][:9]}": "1"}
    said = run(
        "restore", index, deed, old_codes, "--into", "stale", "--password-file", pw, "-q", status=3
    ).stderr
    assert "is from an older backup" in said and "numbers 1, 4 and 5" in said
    assert sorted(texts("stale/in")) == [f"codes.older-{january['codes'][:9]}", "deed"]


def test_saying_printed_covers_only_what_was_given_to_print(pw):
    plant("in", {"a": "1", "b": "1"})
    assert "holds no batch" in batch(pw, "--printed", status=1).stderr
    batch(pw, "-q")
    assert len(batch(pw, "--printed", "--json").json["confirmed"]) == 2
    first = ids()["a"]
    write("in/a", "2")
    assert batch(pw, "--pending", "-").stdout.startswith(b"%PDF")
    second = ids()["a"]
    plant("in", {"a": "3", "b": "2"})
    batch(pw, "-q")
    result = batch(pw, "--printed", "--json")
    assert (result.json["confirmed"], sets(result.json["destroy"])) == ([second], [first])
    assert "in/a and in/b" in result.stderr and second in sets(result.json["superseded"])
    assert states(pw) == {"a": "unprinted", "b": "unprinted"}


def test_saying_printed_after_the_combined_file_covers_no_set_made_since(pw):
    plant("in", {"a": "1"})
    batch(pw, "-q")
    batch(pw, "--printed")
    write("in/a", "2")
    batch(pw, "--combine")
    given = ids()["a"]
    write("in/a", "3")
    batch(pw, "-q")
    answer = batch(pw, "--printed", "--json").json
    assert answer["confirmed"] == [given] and given not in answer["disposable"]
    assert states(pw) == {"a": "unprinted"}
    assert batch(pw, "--printed", "--json").json["confirmed"] == [ids()["a"]]


def test_only_good_pictures_of_paper_confirm():
    pw = thaw()
    pending = "out/in/will.txt.sheets.pdf"
    (page,) = scanned(pending, "page")
    worn = Image.open(page).convert("L")
    worn.paste(255, (0, worn.height // 2, worn.width, worn.height))
    worn.paste(255, (0, 0, 4 * worn.width // 11, worn.height))
    worn.save("worn.png")
    tool("pdfunite", pending, "out/index.pdf", "joined.pdf")
    codes = write("codes.txt", run("scan", pending).stdout)
    for sources in (["joined.pdf"], [codes], ["worn.png"], ["worn.png", codes], ["worn.png", pending]):
        answer = run("verify", *sources, *INDEX, "--confirm", "--json", status=3).json
        assert (answer["confirmed"], answer["index_confirmed"]) == ([], False)
        assert [found["complete"] for found in answer["sets"]] == [True]
    assert states(pw)["will.txt"] == "unprinted"
    shutil.copy("out/index.json", "copy.json")
    assert "not a copy" in run("verify", page, "--index", "copy.json", "--confirm", status=2).stderr
    batch(pw, "-q")
    batch(pw, "--pending", "all.pdf")
    batch(pw, "--printed")
    answer = run("verify", page, *INDEX, "--confirm", "--only-new", "--json").json
    assert answer["verdict"] == "good" and sets(answer["absent"]) == answer["unchecked"] != []
    run("verify", page, *INDEX, "--confirm", status=3)
    assert [name for name, state in states(pw).items() if state == "current"] == ["will.txt"]
    (index,) = scanned("out/index.pdf", "index")
    run("verify", index, *INDEX, "--confirm", "--only-new", "--password-file", pw, status=3)


def test_a_part_of_a_binder_passes_only_when_it_is_called_a_part(pw):
    plant("in", {"a": "1", "b": "1", "c": "1", "d": "1"})
    batch(pw)
    batch(pw, "--printed")
    plant("in", {"a": "1", "b": "1", "c": "2", "d": "2"})
    batch(pw, "--combine")
    index, c, d = scanned("out/combined.pdf", "new")
    assert "add --only-new" in run("verify", index, c, d, status=3).text
    assert "Not looked for: sets 1 and 2." in run("verify", index, c, d, "--only-new").text
    run("verify", index, c, *INDEX, "--only-new", status=3)
    answer = run("restore", index, c, d, "--into", "back", "--password-file", pw, "--json", status=3).json
    assert [entry["number"] for entry in answer["absent"]] == [1, 2] and sorted(texts("back/in")) == [
        "c",
        "d",
    ]


def test_a_word_on_sets_that_nobody_was_told_to_print_is_taken_with_a_warning(pw):
    plant("in", {"a": "1"})
    batch(pw)
    assert "Destroy nothing" not in batch(pw, "--printed").stderr
    write("in/a", "2")
    batch(pw, "-q")
    result = batch(pw, "--printed", "--json")
    assert f"Destroy nothing until you have seen these IDs on paper: {ids()['a']}" in result.stderr
    assert result.json["unannounced"] == [ids()["a"]]


def test_no_files_and_no_batch_are_not_up_to_date(pw):
    Path("in").mkdir()
    assert "no file to back up" in batch(pw, "--status", status=1).stderr


def test_a_status_says_what_it_cannot_know_and_needs_no_right_to_write():
    pw = thaw()
    Path("out").chmod(0o500)
    Path("in/deed.txt").chmod(0)
    answer = batch(pw, "--status", "--json", under=AS_ORDINARY_USER, status=1).json
    assert [failure["name"] for failure in answer["failed"]] == ["in/deed.txt"]
    assert "in/deed.txt" not in [file["name"] for file in answer["files"]]
    assert set(states(pw, "--exclude", "*.txt").values()) == {"gone"}
    assert {
        file["state"] for file in run("batch", "in", "-o", "out", "--dry-run", "--json").json["files"]
    } == {None}


@pytest.mark.parametrize("name", ["out/index.pdf", "out/in/deed.txt.sheets.pdf", "in/new.pdf", "pages/"])
def test_the_pending_sets_take_no_place_of_the_batch(name):
    pw = thaw()
    before = snapshot("out")
    batch(pw, "--pending", name, "--force", status=2)
    assert snapshot("out") == before


def test_in_a_folder_of_version_1_what_was_announced_is_printed():
    pw = thaw(VECTORS / "batch-1")
    waiting = [name for name, state in states(pw).items() if state != "current"]
    assert len(waiting) == 2 and "gone.txt" in waiting
    assert batch(pw, "--forget", "in/gone.txt", "--pending", "new.pdf", "--json").json["pending"] == [
        "CA19-33C8-D16B-01FD"
    ]
    assert len(run("verify", "new.pdf", "--only-new", "--json").json["indexes"]) == 1
    assert len(batch(pw, "--printed", "--json").json["destroy"]) == 2
    assert len(states(pw, status=0)) == 4


def test_the_frozen_folder_and_its_printed_index_still_open():
    pw = thaw()
    expected = json.loads(Path("expected.json").read_text())
    assert states(pw) == expected["states"]
    answer = run("verify", "out/index.pdf", "old-will.pdf", "--json", status=3).json
    assert [index.pop("rival") for index in answer["indexes"]] == [False]
    assert {name: answer[name] for name in expected["audit"]} == expected["audit"]
    answer = batch(pw, "--json").json
    assert answer["print"] == [ids()["will.txt"]] and sets(answer["kept"]) == [ids()["lease.txt"]]
    run("restore", "out/index.pdf", "out/in", "--into", "back", "--password-file", pw)
    back = texts("back/in")
    assert back.pop("lease.txt") and back == texts("in")


def index_in(text):
    """The fields of an index in one code's worth of data, read by Formats.md alone."""
    digits = text.removeprefix("CPI1-")
    frame = b"".join(int(digits[at : at + 17]).to_bytes(7) for at in range(0, len(digits), 17))
    payload = frame[21 : 21 + int.from_bytes(frame[22:26])]
    assert payload[:1] == b"N" and hashlib.sha256(payload).digest()[:8] == frame[1:9]
    body = payload[14:]
    if payload[5]:
        filters = [{"id": lzma.FILTER_LZMA2}]
        body = (
            zlib.decompress(body, -15)
            if payload[5] == 1
            else lzma.decompress(body, lzma.FORMAT_RAW, filters=filters)
        )
    fields, ends = [], 0
    while ends < 2:
        size = 3 + int.from_bytes(body[1:3]) if body[0] else 1
        fields += [(body[0], body[3:size])] if body[0] else []
        ends, body = ends + (size == 1), body[size:]
    return fields


def test_the_codes_of_an_index_are_as_documented_and_keep_hidden_titles_hidden(pw):
    plant("in", {"divorce.txt": "x"})
    hidden = ("--hide-title", "--title", "Secrets")
    (old,) = batch(pw, *hidden, "--json").json["print"]
    write("in/divorce.txt", "y")
    (new,) = batch(pw, *hidden, "--json").json["print"]
    name = bytes.fromhex(json.loads(Path("out/index.json").read_text())["batch"])
    one, two = (1).to_bytes(4), (2).to_bytes(4)
    assert index_in(min(zbar("out/index.pdf", 150).decode().split())) == [
        (0x82, b"\1"),
        (0x81, name + two),
        (0x82, bytes.fromhex(new.replace("-", "")) + one + one),
        (0x03, bytes.fromhex(old.replace("-", "")) + one),
        (0x06, hashlib.sha256(name + bytes(8) + one + bytes.fromhex(old.replace("-", ""))).digest()[:8]),
    ]


def test_the_rescue_script_passes_over_an_index():
    pw = thaw()
    text = zbar("out/index.pdf", 150)
    assert text.count(b"CPI1-") == 3
    codes = write("codes.txt", text + zbar("out/in/deed.txt.sheets.pdf", 150) + text)
    rescue(codes, "--password-file", pw, "-o", "deed")
    assert Path("deed").read_text() == Path("in/deed.txt").read_text()


def test_a_page_that_gave_nothing_is_not_taken_for_a_blank_back():
    (page,) = scanned(FROZEN / "out/in/deed.txt.sheets.pdf", "page")
    picture = Image.open(page).convert("L")
    picture.filter(ImageFilter.GaussianBlur(12)).save("blurred.png")
    picture.crop((0, 0, picture.width, picture.height // 5)).resize(picture.size).save("words.png")
    Image.new("L", picture.size, 10).save("dark.png")
    others = ["blurred.png", "dark.png", "words.png"]
    answer = run("verify", page, back_of(page), *others, "--json").json
    assert (sorted(problem["source"] for problem in answer["problems"]), answer["blank_pages"]) == (others, 1)


def test_sets_are_matched_by_path_in_a_renamed_folder_and_the_newest_counts():
    pw = thaw()
    key = ("--password-file", pw)
    Path("in").rename("moved")
    assert "It matches moved/deed.txt." in run("verify", "out/in", "--against", "moved", *key).text
    write("moved/will.txt", run("restore", "old-will.pdf", "-o", "-", *key).stdout)
    os.truncate(write("moved/huge", ""), 257 << 20)
    result = run("verify", "out/in", "old-will.pdf", "--against", "moved", *key, "--json", "-q", status=1)
    assert [(file["name"], file["state"]) for file in result.json["files"] if file["state"] != "matches"] == [
        ("moved/huge", "missing"),
        ("moved/will.txt", "differs"),
    ]
    assert result.json["verdict"] is None and "is a newer one of moved/will.txt" in result.stderr


def test_a_file_is_gone_whichever_folder_it_was_backed_up_from(pw):
    plant("home/in", {"a": "1", "b": "2"})
    key = ("--password-file", pw)
    run("batch", "home/in", "-o", "whole", *key, "--no-self-check")
    run("batch", "home/in/a", "home/in/b", "-o", "single", *key, "--no-self-check")
    Path("home/in/b").unlink()
    for sources in (["whole/in", "--against", "home"], ["single", "--against", "home/in"]):
        files = run("verify", *sources, *key, "--json", status=1).json["files"]
        assert [file["state"] for file in files] == ["matches", "gone"]
