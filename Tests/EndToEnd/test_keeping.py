"""No option, and no failure half-way, may cost a file, a password or a word about stale paper."""

import io
import resource
from pathlib import Path

from PIL import Image

from harness import run, tool, write
from trees import AS_ORDINARY_USER


def batch(pw, *options, **how):
    return run("batch", "in", "-o", "out", "--password-file", pw, "--no-self-check", *options, **how)


def test_force_does_not_clear_pages_out_of_an_input(pw):
    scan = write("scans/page-001.png", "mine")
    run("backup", "scans", "-o", "scans/", "--force", "--password-file", pw, status=2)
    assert scan.read_text() == "mine"


def test_a_failed_backup_keeps_the_earlier_password():
    command = ("backup", write("a", "a"), "-o", "a.pdf", "--generate-password", "--password-out", "pw")
    run(*command)
    run(*command, "--force", limits={resource.RLIMIT_FSIZE: 1000}, status=1)
    assert run("restore", "a.pdf", "-o", "-", "--password-file", "pw.old").stdout == b"a"


def test_an_exclusion_looks_at_names_and_not_at_how_an_input_was_spelt(pw):
    for name in ("a/kept", "a/.hidden", "b/kept", ".c"):
        write(name, name)
    made = run("backup", "./a", "b", ".c", "--exclude", ".*", "-o", "s.pdf", "--password-file", pw)
    assert ".c matches --exclude" in made.stderr
    tar = run("restore", "s.pdf", "-o", "-", "--password-file", pw).stdout
    assert tool("tar", "-t", stdin=tar).split() == [b"a/", b"a/kept", b"b/", b"b/kept"]


def test_verify_never_calls_a_short_or_different_backup_good(pw):
    write("d/open", "a")
    write("d/closed", "b").chmod(0)
    run("backup", "d", "-o", "s.pdf", "--password-file", pw, under=AS_ORDINARY_USER, status=1)
    check = ("verify", "s.pdf", "--against", "d", "--password-file", pw)
    assert "closed" in run(*check, under=AS_ORDINARY_USER, status=1).stderr
    Path("d/closed").chmod(0o600)
    assert "Verdict: the content differs" in run(*check, status=1).text
    assert run(*check, "--json", status=1).json["verdict"] is None


def test_a_batch_whose_summary_was_lost_says_it_again(pw):
    write("in/a", "old")
    (old,) = batch(pw, "--json").json["print"]
    write("in/a", "new")
    with open("/dev/full", "wb") as full:
        batch(pw, "--json", stdout=full, status=1)
    again = batch(pw, "--json").json
    assert len(again["print"]) == 1 and [entry["set"] for entry in again["destroy"]] == [old]


def test_no_two_sets_of_a_batch_share_a_file(pw):
    for name in (".a", "_.a.3"):
        write(f"in/{name}", name)
    batch(pw)
    write("in/_.a", "third")
    assert len({entry["file"] for entry in batch(pw, "--json").json["sets"]}) == 3


def test_a_batch_leaves_a_combined_pdf_that_it_did_not_write(pw):
    write("in/a", "old")
    batch(pw)
    mine = write("out/combined.pdf", "mine")
    write("in/a", "new")
    batch(pw)
    batch(pw, "--combine", status=1)
    assert mine.read_text() == "mine"


def test_a_batch_keeps_the_sets_of_a_disk_that_is_not_mounted(pw):
    write("in/a", "a")
    write("disk/b", "b")
    Path("in/link").symlink_to("../disk")
    batch(pw, "--follow-symlinks")
    Path("disk").rename("away")
    answer = batch(pw, "--follow-symlinks", "--json").json
    assert len(answer["sets"]) == 2 and answer["destroy"] == []


def test_a_set_that_cannot_be_made_again_stays_out_of_a_nameless_index(pw):
    write("in/a", "a")
    secret = write("in/divorce", "b")
    batch(pw)
    secret.chmod(0)
    assert "still shows its name" in batch(pw, "--hide-title", under=AS_ORDINARY_USER, status=1).stderr
    assert "divorce" not in Path("out/index.json").read_text()


def test_a_batch_refuses_a_password_that_its_pages_would_show():
    write("in/a", "a")
    write("in/Zanzibar-Quokka-Ledger-1987", "b")
    batch(write("pw", "Zanzibar-Quokka-Ledger-1987"), status=2)


def test_a_progressive_jpeg_that_ends_amid_a_table_still_reads(pw):
    run("backup", write("a", "a"), "-o", "pages/", "--password-file", pw)
    Image.open("pages/page-001.png").convert("L").reduce(4).save(
        jpeg := io.BytesIO(), "JPEG", progressive=True
    )
    write("cut.jpg", jpeg.getvalue()[: jpeg.getvalue().rindex(b"\xff\xc4") + 10])
    assert run("restore", "cut.jpg", "-o", "-", "--password-file", pw).stdout == b"a"


def test_the_finest_codes_of_the_test_sheet_are_found_among_the_coarse_ones():
    run("calibrate", "-o", "test.pdf")
    assert "--density max" in run("calibrate", "test.pdf").text
