"""Examples/rescue.py on several sets at once: it accounts for each, and finds each one's way in."""

import dataclasses
import re
from pathlib import Path

import pytest

import writer
from harness import run, write
from rescue_harness import rescue, rescue_at_terminal

PASSWORD = writer.pbkdf2("first")
SHARES, WORDS = writer.shares(2, 3, identifier=7)
SET_KEY = bytes(32)
EITHER = writer.locked([writer.box(PASSWORD, SET_KEY), writer.box(SHARES, SET_KEY)], SET_KEY)
JULY_2001 = 994_500_000
YEAR = 365 * 86_400


def sealed(path, lock=PASSWORD, made=JULY_2001):
    fields = (
        writer.field(0x82, b"\1") + writer.field(3, path.encode()) + writer.field(6, writer.time(made, 0))
    )
    return writer.payload(writer.plaintext(fields + b"\0" + writer.noise(99)), lock)


def codes(*payloads):
    return [str(frame) for payload in payloads for frame in writer.frames(payload)]


def short_id(payload):
    return writer.set_id(payload)[:4].hex().upper()


def pile(*lines):
    return write("pile.txt", "\n".join(lines))


def restore(*lines, status=0):
    return rescue(pile(*lines), "--password-file", write("pw", "first"), status=status).stderr


def test_files_of_one_name_are_told_apart():
    old, new = sealed("anna/pin"), sealed("anna/pin", made=JULY_2001 + YEAR)
    said = restore(*codes(new, old, sealed("ben/pin"), sealed("far", made=2**62), sealed("far", made=-1)))
    about = re.findall(r"\('(.*)', backed up .* (\d+)\)", said)
    assert about == [("anna/pin", "2002"), ("anna/pin", "2001"), ("ben/pin", "2001")]
    assert re.findall(r"(.*)-pin is an older version of (.*)-pin", said) == [(short_id(old), short_id(new))]
    assert said.count("older") == 1


def test_names_keep_their_letters_and_their_start():
    names = {"वसीयत-किताब.txt", "Letter" + "_to_my_children" * 6 + ".txt"}
    restore(*codes(*map(sealed, [*names, "始" + "語" * 80 + ".txt"])))
    assert {path.name[9:] for path in Path().glob("*-*")} == {*names, "始" + "語" * 45 + ".txt"}


def by_the_program(*lines, status=0):
    key = ("--password-file", write("pw", "first"))
    return run("restore", pile(*lines), "--into", "back", *key, status=status).stderr


either_reader = pytest.mark.parametrize("restore", [restore, by_the_program])


@either_reader
def test_a_set_that_is_barely_there_is_not_forgotten(restore):
    whole, other = codes(sealed("whole")), sealed("other")
    header, *lines = writer.typed_copy(other)
    assert "ine 000" in restore(*whole, header.replace("000", "008", 1), *lines, status=3)
    cut = restore(*whole, codes(other)[0][:-20], status=3)
    assert re.search(f"{short_id(other)[:4]}-.*(garbled|cut short)", cut)


@either_reader
def test_a_slip_in_the_digits_of_an_id_makes_no_new_set(restore):
    whole = codes(payload := sealed("whole"))
    code = whole[0]
    altered = [code[:at] + "12"[code[at] == "1"] + code[at + 1 :] for at in range(4, 40)]
    shortened = [code[:at] + code[at + 1 :] for at in range(4, 40)]
    restore(*altered, *shortened, *writer.typed_copy(payload)[1:], *whole)


def test_slips_that_cost_nothing_are_passed_over():
    typed, scanned = writer.typed_copy(sealed("typed")), sealed("scanned")
    corrected = [line[:-1] + "XY"[line[-1] == "X"] for line in typed[:3]] + typed
    spare = [codes(scanned)[0][:-20], *writer.typed_copy(scanned)[1:]]
    test_sheet = dataclasses.replace(writer.frames(scanned)[0], set_id=bytes.fromhex("CA11B4A7E0000001"))
    said = restore(*corrected, *spare, *codes(scanned), str(test_sheet))
    assert [line.split()[0] for line in said.splitlines()] == ["Wrote", "Wrote"]


def test_a_second_run_finishes_what_the_first_left():
    lines = codes(sealed("one"), sealed("two"))
    restore(*lines[:-1], status=3)
    assert re.match("Already wrote .*-one .*\nWrote .*-two ", restore(*lines))


def test_a_set_that_is_not_there_and_a_folder_named_like_a_text():
    write("scans/notes.txt/codes.txt", "\n".join(codes(sealed("one"))))
    assert "No set's ID starts with 1234" in rescue("scans", "--set", "1234", status=3).stderr


@pytest.mark.parametrize(("sheets", "status"), [(0, 2), (1, 3)])
def test_every_way_in_is_named(sheets, status):
    file = pile(*codes(sealed("will", EITHER)), *WORDS[:sheets])
    assert f"its password, or with 2 key sheets ({sheets} read)" in rescue(file, status=status).stderr
    assert "Wrote" in rescue_at_terminal(file, passwords=["first"])


def test_skipping_the_password_asks_for_the_missing_key_sheets():
    said = rescue_at_terminal(pile(*codes(sealed("will", EITHER)), WORDS[0]), passwords=[""], status=3)
    assert "Add 1 more key sheet" in said and "altered" not in said


def test_files_that_the_script_cannot_read_are_named():
    write("scans/codes.rtf", "text")
    said = rescue("scans", write("photos.zip", "PK"), status=3).stderr
    assert "scans has no pictures" in said and "photos.zip is passed over. Unpack it" in said


def test_enough_key_sheets_need_no_password():
    said = rescue_at_terminal(pile(*codes(sealed("will", EITHER)), *WORDS[:2]), passwords=[])
    assert "The key sheets fit. That does not prove who made the set." in said


def test_each_password_is_asked_for_until_it_is_right_or_skipped():
    second, third = writer.pbkdf2("second"), writer.pbkdf2("third")
    file = pile(*codes(sealed("a"), sealed("b", third), sealed("c", second), sealed("d", EITHER)))
    said = rescue_at_terminal(file, passwords=["frist", "first", "", "second"], status=4)
    assert sorted(path.name[9:] for path in Path().glob("*-?")) == ["a", "c", "d"]
    assert said.count("Try again") == 1 and "frist" not in said


def test_the_age_steps_name_their_set():
    locked = sealed("a", writer.locked([writer.field(ord("R"), b"age-encryption.org/v1\n")], SET_KEY))
    file = pile(*codes(locked, sealed("b")))
    write_lock, use_key = re.findall(r"--set \S+ --age-\w+ [\w.]+\w", rescue(file, status=2).stderr)
    rescue(file, *write_lock.split())
    write("key.bin", SET_KEY)
    assert f"{short_id(locked)}-a" in rescue(file, *use_key.split()).stderr


def test_sets_of_one_name_under_different_locks_are_not_called_versions(pw):
    for name in ("true", "false"):
        run("backup", write("will", name), "--shares", "2/2", "--shares-dir", name, "-o", f"{name}.pdf")
    said = rescue(write("codes.txt", run("scan", "true.pdf", "false.pdf", "true", "false").stdout)).stderr
    assert said.count("One may be forged") == 2 and "older" not in said


def test_a_phones_spelling_of_the_password_opens_the_set():
    run("backup", write("will", "text"), "--password-file", write("pw", "Granny's plinth--47 quokkas"))
    codes = write("codes.txt", run("scan", "will.sheets.pdf").stdout)
    curly = write("curly", "Granny\u2019s plinth\u201447 quokkas")
    assert rescue(codes, "--password-file", curly, "-o", "-").text == "text"
