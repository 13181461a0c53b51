"""A batch with a family key goes on from its paper, after its folder and its key file are lost."""

import hashlib
import shutil
from pathlib import Path

import pytest

from binders import scanned
from harness import listing, run, write

KEY = ("--key", "family.key")


@pytest.fixture
def paper(pw):
    """Scans of the index, the owner's page, and the sets of a, b and c."""
    run("key", "new", "family.key", "--shares", "2/2", "--shares-dir", "keys", "--password-file", pw)
    for name in "abc":
        write(f"in/{name}", name)
    batch(pw, "in", "-o", "lost", *KEY, "--title", "Ours", "--pending", "all.pdf")
    shutil.rmtree("lost")
    return scanned("all.pdf", "paper/page")


def batch(pw, *arguments, **how):
    return run("batch", *arguments, "--password-file", pw, "--no-self-check", **how)


def names(answer, field):
    by_set = {entry["set"]: entry["name"] for entry in answer["sets"] + answer["destroy"]}
    return [by_set[each] for each in answer[field]]


def test_only_what_has_changed_is_printed_and_the_old_set_goes_once_that_is_seen(paper, pw):
    index, owners_page, a, _, c = paper
    original = Path("family.key").read_bytes()
    run("key", "recover", owners_page, "-o", "family.key", "--force", "--password-file", pw)
    assert Path("family.key").read_bytes() == original

    write("in/b", "changed")
    command = ("in", "-o", "out", *KEY, "--from", index, "--json")
    answer = batch(pw, *command, "--pending", "new.pdf").json
    assert names(answer, "pending") == ["in/b"] and answer["disposable"] == []
    assert [entry["file"] for entry in answer["sets"]] == [None, "in/b.sheets.pdf", None]
    assert batch(pw, *command).json["sets"] == answer["sets"]
    new = scanned("new.pdf", "new")
    assert len(new) == 2 and '"Ours"' in Path("out/index.json").read_text()
    run("verify", *new, "--index", "out/index.json", "--confirm", "--only-new")
    assert names(batch(pw, *command).json, "disposable") == ["in/b"]

    # What an audit does not see is made again, though this folder never had its pages.
    run("verify", *new, a, "--index", "out/index.json", "--confirm", status=3)
    assert names(run("batch", "-o", "out", "--json").json, "pending") == ["in/c"]
    run("restore", *new, a, c, "keys", "--into", "back")
    assert [Path("back/in", name).read_text() for name in "abc"] == ["a", "changed", "c"]


def test_an_unchanged_binder_is_up_to_date_and_a_file_that_is_not_given_keeps_its_set(paper, pw):
    assert batch(pw, "in", "-o", "out", *KEY, "--from", paper[0], "--json").json["pending"] == []
    batch(pw, "-o", "out", *KEY, "in", "--status")
    Path("in/c").unlink()
    answer = batch(pw, "in", "-o", "other", *KEY, "--from", paper[0], "--json").json
    assert [entry["name"] for entry in answer["kept"]] == ["in/c"] and answer["destroy"] == []


def test_what_does_not_fit_is_refused_and_nothing_is_written(paper, pw):
    index, _, a, *_ = paper
    run("key", "new", "other.key", "--shares", "2/2", "--shares-dir", "others", "--password-file", pw)
    run("backup", "in/a", "-o", "later.pdf", *KEY, "--password-file", pw)
    before = listing()
    for words, status, arguments in [
        ("--key the file of key", 4, ["in", "--key", "other.key", "--from", index]),
        ("No index was found", 3, ["in", *KEY, "--from", a]),
        ("out of date", 1, ["in", *KEY, "--from", index, "--from", "later.pdf"]),
        ("No path is the same", 2, ["in/a", "in/b", *KEY, "--from", index]),
    ]:
        assert words in batch(pw, *arguments, "-o", "out", status=status).stderr
    assert listing() == before
    batch(pw, "in", "-o", "out", *KEY)
    assert "another batch" in batch(pw, "in", "-o", "out", *KEY, "--from", index, status=1).stderr


def test_the_owners_page_is_printed_until_the_binder_is_on_paper_and_then_on_request(paper, pw):
    batch(pw, "in", "-o", "out", *KEY)
    batch(pw, "-o", "out", *KEY, "in", "--printed")
    write("in/a", "changed")
    assert batch(pw, "in", "-o", "out", *KEY, "--pending", "new.pdf", "--json").json["pending_pages"] == 2
    run("key", "page", "family.key", "-o", "owner.pdf", "--password-file", pw)
    assert sorted(run("scan", "owner.pdf").text.split()) == sorted(run("scan", paper[1]).text.split())
    assert "holds no document" in run("restore", paper[1], status=3).stderr


def test_a_folder_that_is_behind_the_paper_or_was_begun_without_it_takes_no_index(paper, pw):
    batch(pw, "in", "-o", "one", *KEY, "--from", paper[0])
    write("in/b", "changed")
    batch(pw, "in", "-o", "two", *KEY, "--from", paper[0], "--pending", "new.pdf")
    assert (
        "in a new folder"
        in batch(pw, "in", "-o", "one", *KEY, "--from", scanned("new.pdf", "new")[0], status=1).stderr
    )

    # As after an interruption, the folder has sets and no edition.
    batch(pw, "in", "-o", "begun", *KEY)
    empty = b"coldpress binder 1\n\x81\x00\x10" + bytes(16) + b"\0"
    write("begun/.coldpress-batch/binder", empty + hashlib.sha256(empty).digest())
    assert "in a new folder" in batch(pw, "in", "-o", "begun", *KEY, "--from", paper[0], status=1).stderr


def test_force_does_not_put_the_new_pages_in_the_place_of_the_index_that_was_given(paper, pw):
    given = Path("all.pdf").read_bytes()
    refusal = batch(
        pw, "in", "-o", "out", *KEY, "--from", "all.pdf", "--pending", "all.pdf", "--force", status=2
    )
    assert "is an input" in refusal.stderr and Path("all.pdf").read_bytes() == given


def test_pictures_of_the_sets_are_an_audit_so_a_set_that_never_reached_paper_is_pending(paper, pw):
    write("in/b", "changed")
    batch(pw, "in", "-o", "one", *KEY, "--from", paper[0], "--pending", "new.pdf")
    scanned("new.pdf", "jammed/page")[1].unlink()
    answer = batch(pw, "in", "-o", "two", *KEY, "--from", "paper", "--from", "jammed", "--json").json
    assert names(answer, "pending") == ["in/b"] and answer["disposable"] == []

    # The index alone is taken at its word, which frees no set that an earlier edition replaced.
    batch(pw, "in", "-o", "three", *KEY, "--from", "jammed")
    check = run(
        "verify", "jammed", paper[3], "--index", "three/index.json", "--confirm", "--only-new", "--json"
    )
    assert check.json["destroy"] == [] and "Destroy it" not in check.stderr
    answer = batch(pw, "in", "-o", "three", *KEY, "--from", "paper", "--from", "jammed", "--json").json
    assert names(answer, "pending") == ["in/b"]


def test_a_lost_set_with_neither_a_file_nor_a_pdf_is_not_said_to_have_one(paper, pw):
    Path("in/c").unlink()
    given = [word for page in paper[:4] for word in ("--from", page)]
    said = batch(pw, "in", "-o", "out", *KEY, *given, "--pending", "new.pdf").stderr
    assert "Set 3 cannot be drawn again" in said and "c.sheets.pdf" not in said


def test_a_password_file_alone_keeps_the_remembered_key(paper, pw):
    batch(pw, "in", "-o", "out", *KEY, "--from", paper[0])
    assert batch(pw, "-o", "out", "--status", "--json").json["up_to_date"]
