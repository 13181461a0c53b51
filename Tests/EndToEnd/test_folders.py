"""Folders, and several files, as one document."""

import os
import tarfile
from pathlib import Path

import pytest

from harness import Terminal, listing, noise, run, tool, write
from trees import AS_ORDINARY_USER, AWKWARD_NAMES, plant, snapshot, texts


@pytest.mark.parametrize("locales", [("C", "C.UTF-8"), ("C.UTF-8", "C")])
def test_a_tree_comes_back_as_it_was(pw: Path, locales: tuple[str, str]) -> None:
    plant("in/tree", {f"sub/{name}": str(number) for number, name in enumerate(AWKWARD_NAMES)})
    Path("in/tree/empty").mkdir(0o750)
    Path("in/tree/link").symlink_to("sub/日本語")
    write("in/tree/tool", "#!/bin/sh\n").chmod(0o755)
    os.utime("in/tree/tool", ns=(0, 1_234_567_890_123_456_789))
    Path("in/tree/sub").chmod(0o555)
    made = run("backup", "in/tree/", "--password-file", pw, env={"LC_ALL": locales[0]})
    assert "warning" not in made.stderr
    restoring = ("restore", "tree.sheets.pdf", "--into", "out", "--password-file", pw)
    run(*restoring, env={"LC_ALL": locales[1]}, under=AS_ORDINARY_USER)
    assert snapshot("out") == snapshot("in")


def test_several_inputs_keep_their_names_and_the_tar_is_an_ordinary_one(pw: Path) -> None:
    plant("in", {"a.txt": "a", "deep/b/café": "b"})
    made = run("backup", "in/a.txt", "in/deep/b", "-o", "s.pdf", "--password-file", pw, "--json").json
    assert made["title"] is None
    run("restore", "s.pdf", "--password-file", pw)
    assert (Path("a.txt").read_text(), texts("b")) == ("a", {"café": "b"})

    run("restore", "s.pdf", "-o", "all.tar", "--password-file", pw)
    assert tool("tar", "-tf", "all.tar").decode().split() == ["a.txt", "b/", "b/café"]
    with tarfile.open("all.tar") as archive:
        assert {(entry.uid, entry.gid, entry.uname, entry.gname) for entry in archive} == {(0, 0, "", "")}


def test_a_clash_unpacks_nothing_and_force_keeps_other_files(pw: Path) -> None:
    plant("tree", {"a": "stored", "z": "stored"})
    run("backup", "tree", "--password-file", pw)
    plant("tree", {"z": "edited", "new": "mine"})
    before = listing()
    refused = run("restore", "tree.sheets.pdf", "--password-file", pw, status=1)
    assert "tree/z exists already" in refused.stderr and "--force" in refused.stderr
    assert listing() == before
    run("restore", "tree.sheets.pdf", "--password-file", pw, "--force")
    assert texts("tree") == {"a": "stored", "z": "stored", "new": "mine"}


def test_what_is_left_out_is_reported(pw: Path) -> None:
    plant("tree", {"good": "good", "shut": "x", "closed/inner": "x", "skip.tmp": "x"})
    os.mkfifo("tree/pipe")
    Path("tree/away").symlink_to(write(Path("outside").resolve(), "outside"))
    for path in ("tree/shut", "tree/closed"):
        Path(path).chmod(0)
    arguments = ("--exclude", "*.tmp", "--password-file", pw, "--json", "--quiet")
    made = run("backup", "tree", *arguments, under=AS_ORDINARY_USER, status=1)
    reasons = {report["path"]: report["reason"] for report in made.json["reports"]}
    assert reasons == {
        "tree/away": "link-leads-out",
        "tree/closed": "unreadable",
        "tree/pipe": "special",
        "tree/shut": "unreadable",
    }
    assert all(path in made.stderr for path in reasons)
    run("restore", "tree.sheets.pdf", "--into", "out", "--password-file", pw)
    assert listing("out/tree") == ["away", "good"]


def test_following_links_takes_their_targets_and_survives_a_loop(pw: Path) -> None:
    plant("tree", {"file": "inside"})
    plant("elsewhere", {"key": "outside"})
    Path("tree/keys").symlink_to("../elsewhere")
    Path("elsewhere/back").symlink_to("../tree")
    assert "circle" in run("backup", "tree", "--follow-symlinks", "--password-file", pw).stderr
    run("restore", "tree.sheets.pdf", "--into", "out", "--password-file", pw)
    assert not Path("out/tree/keys").is_symlink()
    assert Path("out/tree/keys/key").read_text() == "outside"


def test_the_current_folder_has_its_own_name_and_not_its_own_sheets(pw: Path) -> None:
    plant("tree", {"file": "x"})
    for _ in range(2):
        run("backup", ".", "--force", "--password-file", pw, cwd="tree")
    run("restore", "tree/tree.sheets.pdf", "--into", "out", "--password-file", pw)
    assert listing("out") == ["tree", "tree/file"]


def test_two_backups_of_a_folder_are_both_kept(pw: Path) -> None:
    for version in ("old", "new"):
        plant("tree", {"file": version, version: ""})
        run("backup", "tree", "-o", f"{version}.pdf", "--password-file", pw)
    run("restore", "new.pdf", "old.pdf", "--into", "out", "--password-file", pw)
    [older] = Path("out").glob("tree.older-*")
    assert (texts("out/tree"), texts(older)) == ({"file": "new", "new": ""}, {"file": "old", "old": ""})


def test_limits_come_before_the_password() -> None:
    plant("huge", {"a": "", "b": ""})
    for name in "ab":
        os.truncate(f"huge/{name}", 129 << 20)
    plant("many", {"a": noise(4_000_000)})
    for arguments, limit in [(["huge"], "256 MiB"), (["many", "--qr-version", "5"], "65,535")]:
        with Terminal("backup", *arguments) as terminal:
            shown = terminal.finish(status=1)
        assert limit in shown and "batch" in shown and "password" not in shown.lower()
    assert not list(Path().glob("*.pdf"))


def test_an_exclusion_looks_at_names_and_not_at_how_an_input_was_spelt(pw):
    for name in ("a/kept", "a/.hidden", "b/kept", ".c"):
        write(name, name)
    made = run("backup", "./a", "b", ".c", "--exclude", ".*", "-o", "s.pdf", "--password-file", pw)
    assert ".c matches --exclude" in made.stderr
    tar = run("restore", "s.pdf", "-o", "-", "--password-file", pw).stdout
    assert tool("tar", "-t", stdin=tar).split() == [b"a/", b"a/kept", b"b/", b"b/kept"]


def test_a_pattern_for_names_does_not_match_a_path(pw):
    plant("photos", {"wedding.jpg": "w", "party.jpg": "p", "tag\U000e0041": "t"})
    options = ("--exclude", "p*.jpg", "--password-file", pw)
    run("backup", "photos", write("note", "n"), "-o", "s.pdf", *options)
    answer = run("verify", "s.pdf", "--against", "photos", "--against", "note", *options, "--json").json
    assert answer["sets"][0]["matches"]
    run("restore", "s.pdf", "--into", "back", "--password-file", pw)
    assert listing("back/photos") == ["tag\U000e0041", "wedding.jpg"]


def test_a_pattern_does_not_match_the_folders_above_an_input(pw):
    plant("x/old/docs", {"will.txt": "w", "old/draft.txt": "d"})
    run("backup", "x/old/docs", "--exclude", "*/old/*.txt", "-o", "s.pdf", "--password-file", pw)
    run("restore", "s.pdf", "--into", "back", "--password-file", pw)
    assert listing("back/docs") == ["old", "will.txt"]
