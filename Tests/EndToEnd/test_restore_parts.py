"""`restore --list` and `--only`: one file out of a folder or a binder, and nothing else on the disk."""

import os
from pathlib import Path

import pytest

from harness import listing, run, write

FILES = {
    "papers/vault.csv": "name,password",
    "papers/tax/2030.txt": "little",
    "papers/tax/[2031].txt": "less",
    "papers/Zoë.txt": "hi",
}


@pytest.fixture(params=["folder", "binder"])
def restore(request, pw):
    """Runs on the pages of all the files, in an empty folder."""
    for name, text in FILES.items():
        write(name, text)
    options = ("--password-file", pw, "--no-self-check")
    if request.param == "folder":
        run("backup", "papers", "-o", "all.pdf", *options)
    else:
        run("batch", "papers", "-o", "out", "--pending", "all.pdf", *options)
    codes = write("codes.txt", run("scan", "all.pdf").text).resolve()
    Path("empty").mkdir()
    os.chdir("empty")
    return lambda *arguments, **how: run("restore", codes, "--password-file", pw, *arguments, **how)


def written():
    return {str(file): file.read_text() for file in Path().rglob("*") if file.is_file()}


def test_a_list_names_every_file_and_writes_nothing(restore):
    listed = restore("--list", "--json").json["listed"]
    assert {file["name"]: file["bytes"] for file in listed} == {
        name: len(text) for name, text in FILES.items()
    }
    assert [line.split()[1:] for line in restore("--list", "--only", "*.csv").text.splitlines()] == [
        ["13", "papers/vault.csv"]
    ]
    assert listing() == []


def test_one_file_goes_to_standard_output_and_nothing_is_written(restore):
    assert restore("--only", "*.csv", "-o", "-").text == FILES["papers/vault.csv"]
    assert restore("--only", "[2031].txt", "-o", "-").text == "less"
    restore("--only", "./vault.csv", "-o", "-", status=1)
    assert restore("--only", "./papers/vault.csv", "-o", "-").text == FILES["papers/vault.csv"]
    several = restore("--only", "*.txt", "-o", "-", status=2)
    assert "3 match" in several.stderr and several.stdout == b""
    for place in [("-o", "-"), ()]:
        assert "--list" in restore("--only", "nothing", *place, status=1).stderr
    assert listing() == []


def test_a_folder_or_a_path_is_restored_by_itself(restore):
    restore("--only", "tax/", "--only", "papers/Zo?.txt")
    assert written() == {name: text for name, text in FILES.items() if "vault" not in name}


def test_a_hard_link_comes_back_without_the_name_that_it_was_stored_under(pw):
    os.link(write("papers/a", "both"), "papers/b")
    run("backup", "papers", "-o", "all.pdf", "--password-file", pw)
    assert run("restore", "all.pdf", "--only", "b", "-o", "-", "--password-file", pw).text == "both"


def test_the_newer_version_is_taken_and_a_binder_that_is_not_whole_says_so(pw):
    options = ("-o", "out", "--password-file", pw, "--no-self-check")
    write("papers/will", "old"), write("papers/deed", "deed")
    run("batch", "papers", *options, "--pending", "first.pdf")
    run("batch", "papers", *options, "--printed")
    write("papers/will", "new")
    run("batch", "papers", *options, "--pending", "second.pdf")
    will = ("--only", "will", "--password-file", pw)
    assert run("restore", "first.pdf", "second.pdf", *will, "-o", "-").text == "new"
    assert run("restore", "first.pdf", "second.pdf", *will, "--list").text.count("(an old version)") == 1
    assert run("restore", "second.pdf", *will, "-o", "-", status=3).text == "new"
