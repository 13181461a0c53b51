"""Writing to a real exFAT disk, which ignores case, refuses some names and keeps no links or permissions."""

import os
import re
import shutil
from pathlib import Path

import pytest

from harness import listing, run, write
from trees import plant, texts

PLAIN = ("--no-encrypt", "--no-self-check")


def restore(*arguments, **options):
    return run("restore", *arguments, "--no-encrypt", "--json", "--quiet", **options)


def sheets(name, content, output):
    run("backup", "-", "--name", name, "-o", output, *PLAIN, stdin=content)
    return output


def changes(result, kind):
    """Where each stored path with such a change is now. Every one must have been told in words too."""
    reports = [report for entry in result.json["restored"] for report in entry["reports"]]
    assert all(report["message"] in result.stderr for report in reports)
    return {report["stored"]: Path(report["path"]) for report in reports if report["change"] == kind}


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_a_folder_comes_back_whole(stick, force):
    kept = ["README", "a_b", "Docs/x", "caf\u00e9", "cafe\u0301", "日本語"]
    odd = ["readme", "a:b", "a?b", "two\nlines", "x|y.txt", os.fsdecode(b"\xe9"), os.fsdecode(b"a\xc0\xafb")]
    files = {name: str(number) for number, name in enumerate([*kept, *odd, "docs/x", "why?/inner"])}
    plant("t", files)
    Path("t/latest").symlink_to("README")
    run("backup", "t", "-o", "s.pdf", *PLAIN)
    for _ in range(2):
        result = restore("s.pdf", "--into", stick, *force)
        found = texts(stick / "t")
        assert sorted(found.values()) == sorted([*files.values(), "README\n"])
        assert all(found[name] == files[name] for name in kept)
        moved = changes(result, "name")
        assert len(moved) == len(odd) + 2
        assert all(moved[f"t/{name}"].read_text() == files[name] for name in odd[:5])
        assert (moved["t/docs"] / "x").read_text() == files["docs/x"]
        assert re.fullmatch(r"x_y\.renamed-[0-9A-F]{8}\.txt", moved["t/x|y.txt"].name)
        assert changes(result, "link")["t/latest"].read_text() == "README\n"
        assert os.listdir(stick) == ["t"]
    assert result.json["restored"][0]["already_there"] == (not force)


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_no_set_of_a_stack_lands_on_another(stick, force):
    names = ["README", "readme", "d/a", "D/a", "d/A", "q?/a", "q?/b", "q_/a"]
    pile = [sheets(name, name, f"{number}.pdf") for number, name in enumerate(names)]
    places = []
    for order in (pile, pile[::-1]):
        restored = restore(*order, "--into", stick, *force).json["restored"]
        assert {entry["name"]: Path(entry["path"]).read_text() for entry in restored} == {n: n for n in names}
        assert sorted(texts(stick).values()) == sorted(names)
        assert not any(entry["superseded_by"] for entry in restored)
        places.append({entry["name"]: Path(entry["path"]) for entry in restored})
    assert places[0] == places[1] and places[0]["q?/a"].parent == places[0]["q?/b"].parent


@pytest.mark.parametrize("into", [[], ["--into", "."]])
def test_force_replaces_only_what_has_the_very_same_name(stick, into):
    names = ["README", "readme", "a_b", "a:b", "a?b"]
    for number, name in enumerate(names):
        pdf = Path(sheets(name, name, f"{number}.pdf")).resolve()
        result = restore(pdf, *into, "--force", cwd=stick)
        assert (stick / result.json["restored"][0]["path"]).read_text() == name
        assert list(changes(result, "name")) == ([] if name in ("README", "a_b") else [name])
    assert sorted(texts(stick).values()) == sorted(names)


def test_versions_of_an_altered_name_are_still_versions(stick):
    old, new = sheets("a:b.txt", "old", "old.pdf"), sheets("a:b.txt", "new", "new.pdf")
    restore(old, "--into", stick)
    [name] = os.listdir(stick)
    result = restore(old, new, "--into", stick)
    [older] = [entry for entry in result.json["restored"] if entry["superseded_by"]]
    assert texts(stick) == {name: "new", Path(older["path"]).name: "old"}
    assert {report["path"] for report in older["reports"]} == {older["path"]}


@pytest.mark.parametrize("arguments", [[], ["-o", "key"], ["--into", "."]])
def test_lost_permissions_are_reported(stick, arguments):
    write("key", "secret").chmod(0o600)
    run("backup", "key", "-o", "s.pdf", *PLAIN)
    result = restore(Path("s.pdf").resolve(), *arguments, cwd=stick)
    assert changes(result, "permissions") == {"key": Path("key")} and not changes(result, "time")
    assert "0777, not 0600" in result.stderr and "Other users" in result.stderr
    assert texts(stick) == {"key": "secret"}


def test_key_sheets_that_cannot_be_private_get_a_warning(stick):
    for folder, is_exposed in [(stick / "keys", True), (Path("keys"), False)]:
        options = ("--shares", "2/2", "--shares-dir", folder, "--no-self-check", "--force", "--json", "-q")
        result = run("backup", "-", "-o", "s.pdf", *options, stdin="x")
        for told in (result.stderr, " ".join(result.json["warnings"])):
            assert ("does not keep permissions" in told) == is_exposed
    assert listing(stick) == ["keys", "keys/share-1.pdf", "keys/share-2.pdf"]


def test_a_name_that_was_asked_for_is_refused_with_the_cause(stick):
    pdf = sheets("n", "x", "s.pdf")
    for option in ("-o", "--into"):
        assert "does not take that name" in restore(pdf, option, stick / "a:b", status=1).stderr
    assert listing(stick) == []


def test_names_that_are_made_up_suit_any_disk():
    for title, name in [("Bank: PIN?", "Bank_ PIN_"), ("con", "_con"), ("etc.", "etc_")]:
        made = run("backup", "-", "--title", title, "--json", *PLAIN, stdin="x").json
        assert made["files"] == [f"{name}.sheets.pdf"]
        assert restore(*made["files"]).json["restored"][0]["path"] == name


def test_every_picture_gets_its_own_map(stick):
    run("backup", "-", "-o", "pages/", *PLAIN, stdin="x")
    pictures = [shutil.copy("pages/page-001.png", name) for name in ("IMG.png", "img.png", "12:30.png")]
    run("verify", *pictures, "--map", stick, "--force")
    assert len(listing(stick)) == 3
