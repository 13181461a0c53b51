"""When an old set may leave the binder: never while it is the only paper of something that is still there."""

import os
import shutil
from pathlib import Path

import pytest

from binders import INDEX, batch, ids, scanned, sets, states, thaw
from harness import run, write
from rescue_harness import VECTORS
from trees import plant
from vaults import Vault


@pytest.fixture
def will(pw):
    """The ID of the set of `in/will`. That and `in/deed` are on paper, and `binder/` has the scans."""
    plant("in", {"deed": "deed", "will": "will"})
    batch(pw, "--pending", "first.pdf")
    batch(pw, "--printed")
    scanned("first.pdf", "binder/page")
    return ids()["will"]


def pending(pw, name, *options, **how):
    batch(pw, *options, "--pending", f"{name}.pdf", **how)
    return scanned(f"{name}.pdf", name)


def destroyed(*pages, status=0):
    """What `verify --confirm` lets go of, given new pages."""
    result = run("verify", *pages, *INDEX, "--confirm", "--only-new", "--json", status=status)
    assert result.json["destroy"] or "Destroy it" not in result.stderr
    return result.json["destroy"]


def needed(pw, status=5):
    return sets(batch(pw, "--status", "--json", status=status).json["superseded"])


@pytest.mark.parametrize("reason", ["gone", "emptied"])
def test_the_last_set_of_a_lost_file_goes_only_on_the_owners_word(pw, will, reason):
    Path("in/will").unlink() if reason == "gone" else write("in/will", "\n")
    answer = batch(pw, "--json").json
    assert [(kept["set"], kept["reason"]) for kept in answer["kept"]] == [(will, reason)]
    assert answer["destroy"] == answer["print"] == [] and states(pw)["will"] != "current"
    assert "nothing was changed" in batch(pw, "--forget", "in/deed", status=2).stderr
    assert destroyed(*pending(pw, "new", "--forget", "in/will")) == [will]
    assert set(states(pw, status=0).values()) == {"current"}


def test_a_file_that_was_away_for_a_night_keeps_its_set_and_its_number(pw, will):
    Path("in/will").rename("away")
    write("in/new", "new")
    assert [entry["number"] for entry in batch(pw, "--json").json["sets"]] == [1, 2, 3]
    Path("away").rename("in/will")
    assert batch(pw, "--json").json["print"] == [ids()["new"]] and ids()["will"] == will


def test_an_old_set_stays_named_until_an_audit_no_longer_sees_it(pw, will):
    write("in/will", "2")
    index, page = pending(pw, "new")
    assert destroyed(page) == [] and destroyed(index) == [will]
    assert batch(pw, "--json").json["disposable"] == [will]
    run("verify", index, page, "binder/page-2.jpg", *INDEX, "--confirm")
    assert batch(pw, "--json").json["destroy"] == []


def test_a_folder_from_an_old_copy_is_noticed_and_frees_nothing(pw, will):
    shutil.copytree("out", "backup")
    write("in/will", "2")
    lost = pending(pw, "lost")
    shutil.rmtree("out")
    Path("backup").rename("out")
    write("in/will", "3")
    result = run("verify", "binder", *lost, *pending(pw, "new"), *INDEX, "--confirm", "--json", status=1)
    assert result.json["destroy"] == [] and "two histories" in result.stderr
    assert destroyed(*pending(pw, "newer"), "binder/page-2.jpg") == [will]


def test_a_linked_file_without_a_set_is_not_up_to_date(pw, will):
    Path("in/link").symlink_to(write("elsewhere", "x").resolve())
    assert states(pw)["link"] == "new" and "link" not in states(pw, "--exclude", "link", status=0)


def test_a_file_that_fails_under_its_new_name_keeps_its_old_set(pw, will):
    os.truncate(Path("in/will").rename("in/renamed"), 257 << 20)
    assert sets(batch(pw, "--json", status=1).json["kept"]) == [will]
    write("in/renamed", "will")
    index, page = pending(pw, "new")
    assert needed(pw) == [will] and destroyed(index, page) == [will]


def test_a_rotated_file_keeps_its_old_set_until_its_content_is_on_paper_again(pw, will):
    Path("in/will").rename("in/will.old")
    write("in/will", "new")
    index, new, moved = pending(pw, "new")
    assert destroyed(index, new, "binder", status=3) == [] and needed(pw) == [will]
    assert destroyed(moved) == [will]


def test_a_rotated_file_that_fails_keeps_its_old_set(pw, will):
    Path("in/will").rename("in/will.old")
    write("in/will", "new")
    blocker = write("out/in/will.old.sheets.pdf", "not the batch's own")
    index, new = pending(pw, "new", status=1)
    assert destroyed(index, new) == [] and "Destroy" not in run("verify", index, new, "binder").stderr
    assert batch(pw, "--printed", "--json").json["destroy"] == [] and needed(pw) == [will]
    Path(blocker).unlink()
    index, moved = pending(pw, "newer")
    assert destroyed(index, status=3) == [] and destroyed(moved) == [will]


def test_the_run_in_which_nothing_fails_any_more_frees_an_old_set_and_says_so(pw, will):
    write("in/will", "new")
    os.truncate(write("in/huge", ""), 257 << 20)
    assert destroyed(*pending(pw, "new", status=1)) == []
    Path("in/huge").unlink()
    assert needed(pw, status=0) == [will]
    result = batch(pw, "--json")
    assert (result.json["disposable"], result.json["superseded"]) == ([will], [])
    assert "destroyed now" in result.stderr and needed(pw, status=0) == []


@pytest.mark.parametrize("name", ["will", "will.old"])
def test_an_old_set_stays_when_its_content_has_come_back_since_the_last_run(pw, will, name):
    write("in/will", "new")
    new = pending(pw, "new")
    write(f"in/{name}", "will")
    against = ("--against", "in", "--password-file", pw, "--json")
    audit = run("verify", "binder", *new, *against, status=1)
    assert audit.json["disposable"] == [] and "only paper" in audit.stderr
    assert batch(pw, "--printed", "--json").json["destroy"] == [] and needed(pw) == [will]
    assert will in destroyed(*pending(pw, "newer"))


@pytest.mark.parametrize("is_run_again", [False, True])
def test_a_file_that_starts_failing_after_a_clean_run_holds_the_old_sets_back(pw, will, is_run_again):
    write("in/will", "new")
    new = pending(pw, "new")
    os.truncate(write("in/huge", ""), 257 << 20)
    if is_run_again:
        batch(pw, status=1)
        assert destroyed(*new) == []
    assert batch(pw, "--printed", "--json", status=1).json["destroy"] == [] and needed(pw, 1) == [will]


def test_a_set_that_a_check_says_to_keep_stays_listed_until_it_can_go(pw, will):
    write("in/will", "new")
    new = pending(pw, "new")
    write("in/will.old", "will")
    against = ("--against", "in", "--password-file", pw, "--json")
    assert run("verify", "binder", *new, *INDEX, "--confirm", *against, status=1).json["destroy"] == []
    assert destroyed(*new) == [] and needed(pw) == [will]
    assert destroyed(*pending(pw, "newer")) == [will]


def test_a_binder_of_named_documents_is_not_held_back_for_ever():
    vault = Vault.made()
    vault("add", write("will", "first"))
    named = ("print", "will", "-o", "out/", "--no-self-check", "--json")
    vault(*named, "--pending", "first.pdf")
    vault(*named, "--printed")
    vault("edit", "will", "--from", "-", stdin="second")
    vault(*named)
    vault("edit", "will", "--from", "-", stdin="first")
    assert vault(*named, "--printed").json["destroy"] == []
    vault(*named)
    answer = vault(*named, "--printed").json
    assert (len(answer["destroy"]), answer["superseded"]) == (2, [])


def test_pages_with_nothing_pending_leave_no_word_to_be_given(pw, will):
    batch(pw, "--pending", "nothing.pdf")
    write("in/will", "new")
    batch(pw)
    assert sets(batch(pw, "--printed", "--json").json["destroy"]) == [will]


@pytest.mark.parametrize("new_name", ["will", "renamed"])
def test_an_old_set_stays_when_its_confirmed_replacement_is_not_in_the_binder(pw, will, new_name):
    Path("in/will").unlink()
    write(f"in/{new_name}", "2" if new_name == "will" else "will")
    index, page = pending(pw, "new")
    assert destroyed(index, page) == [will]
    audit = run("verify", index, "binder", *INDEX, "--confirm", "--json", status=3)
    assert audit.json["destroy"] == [] and "Keep it until" in audit.stderr


def test_the_frozen_folder_in_the_middle_of_a_rotation_carries_on():
    pw = thaw(VECTORS / "batch-2-rotated")
    old = needed(pw)
    assert len(old) == 1 and states(pw) == {"key": "unprinted", "key.old": "unprinted"}
    assert destroyed(*scanned("out/in/key.sheets.pdf", "new"), status=3) == []
    assert (
        destroyed(*scanned("out/in/key.old.sheets.pdf", "moved"), *scanned("out/index.pdf", "index")) == old
    )
    assert needed(pw, status=0) == [] and batch(pw, "--json").json["print"] == []


def test_an_edit_that_is_undone_after_printing_gets_a_set_that_restores_as_the_newest():
    vault = Vault.made()
    vault("add", write("will", "first"))
    folder = ("-o", "out/", "--no-self-check")
    vault("print", "--all", *folder, "--pending", "1.pdf")
    vault("edit", "will", "--from", "-", stdin="second")
    vault("print", "--changed", "-o", "2.pdf", "--no-self-check")
    vault("edit", "will", "--from", "-", stdin="first")
    answer = vault("print", "--all", *folder, "--pending", "3.pdf", "--json").json
    assert len(answer["print"]) == 1
    shutil.rmtree("out")
    audit = run("verify", "1.pdf", "2.pdf", "3.pdf", "--json").json
    assert [old["replaced_by"] for old in audit["superseded"]] == answer["print"] * 2
    run("restore", "1.pdf", "2.pdf", "3.pdf", "--into", "back", "--password-file", vault.password_file)
    assert Path("back/will").read_text() == "first"


def test_a_word_on_one_document_confirms_no_other():
    vault = Vault.made()
    for name in ("deed", "will"):
        vault("add", write(name, name))
    vault("print", "--all", "-o", "out/", "--no-self-check")
    answer = vault("print", "will", "-o", "out/", "--printed", "--json").json
    assert (len(answer["confirmed"]), len(answer["pending"])) == (1, 1)


def test_forgetting_one_folder_forgets_no_other_of_its_name():
    for name in ("taxes/2025", "taxes/keep", "archive/taxes/2010", "archive/keep"):
        write(name, name)
    run("batch", "taxes", "archive", "-o", "out", "--no-encrypt", "--no-self-check")
    Path("taxes/2025").unlink()
    run("batch", "-o", "out", "--duplex", "--forget", "archive/taxes", status=2)
    assert run("batch", "-o", "out", "--dry-run", "--json").json["sets_to_make"] == 0
    shutil.rmtree("archive/taxes")
    kept = run("batch", "-o", "out", "--forget", Path("archive/taxes").resolve(), "--json").json["kept"]
    assert [entry["name"] for entry in kept] == ["taxes/2025"]


def test_an_old_set_stays_while_its_content_waits_for_paper_again(pw, will):
    write("in/will", "new")
    new = pending(pw, "new")
    write("in/will", "will")
    batch(pw)
    assert destroyed(*new, status=3) == [] and will in destroyed(*pending(pw, "newer"))


def test_a_released_folder_keeps_the_set_of_a_file_that_it_saw_emptied():
    pw = thaw(VECTORS / "batch-2-emptied")
    answer = batch(pw, "--pending", "new.pdf", "--json").json
    assert [(kept["name"], kept["reason"]) for kept in answer["kept"]] == [("in/will", "emptied")]
    assert sets(answer["kept"])[0] not in sets(batch(pw, "--printed", "--json").json["destroy"])
    assert "--forget PATH" in batch(pw, "--status", status=5).text


def test_an_input_that_has_vanished_fails_until_it_is_forgotten(pw):
    command = ("batch", "-o", "out", "--password-file", pw, "--no-self-check", "--json")
    run(*command, write("will", "1"), write("codes", "2"))
    Path("codes").unlink()
    assert len(run(*command, status=1).json["sets"]) == 2
    run(*command, "--forget", "elsewhere/codes", status=1)
    assert [entry["name"] for entry in run(*command, "--forget", "codes").json["sets"]] == ["will"]
    run(*command)


def test_a_restore_names_a_set_that_the_index_does_not_know(pw, will):
    run("batch", write("other/in/will", "rival").parent, "-o", "rival", "--password-file", pw)
    result = run("restore", "binder", "rival/in/will.sheets.pdf", "--into", "back", "--password-file", pw)
    assert "Not in the index" in result.stderr and "compare the two" in result.stderr
