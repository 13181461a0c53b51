"""A batch's state: what it accepts, runs that are cut off or crossed, clocks, and folders of version 1."""

import base64
import hashlib
import hmac
import json
import lzma
import os
import shutil
import signal
import subprocess
import time
import zlib
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from harness import PASSWORD, PATIENCE_SECONDS, ROOT, run, start, tool, write
from trees import plant, snapshot, texts

FROZEN = ROOT / "Tests/Vectors/batch-1"
STATE = Path("out/.coldpress-batch/state")
SETS = Path("out/.coldpress-batch/sets")
# In the frozen folder: the set of claim.json, and those that its last run failed to list.
CLAIM = "7331-B4FC-77C4-FF95"
TO_PRINT = ["CA19-33C8-D16B-01FD"]
TO_DESTROY = ["208A-D180-0FDA-3D4F"]
VANISHED = "AEF8-0394-34BF-2F2E"
LONG_AGO = ["faketime", "2001-01-01 12:00:00"]


def command(pw, out="out"):
    return ("batch", "in", "-o", out, "--password-file", pw, "--no-self-check", "--json")


def batch(pw, *options, **how):
    return run(*command(pw), *options, **how).json


def ids(answer):
    return {entry["name"]: entry["set"] for entry in answer["sets"]}


def lists(answer):
    return answer["print"], [entry["set"] for entry in answer["destroy"]], answer["print_index"]


def thaw():
    """Copies the frozen folder here, and gives its password file. No time or mode is kept."""
    shutil.copytree(FROZEN, ".", dirs_exist_ok=True, copy_function=shutil.copyfile)
    return "password.txt"


def payloads(data):
    """Those at the start of `data`, end to end."""
    found = []
    while length := int.from_bytes(data[1:5]):
        found.append(data[:length])
        data = data[length:]
    return found


def entries():
    return payloads(STATE.read_bytes()[32:])


def payload_of(set_id):
    data = (SETS / set_id).read_bytes()
    return data[: int.from_bytes(data[1:5])]


def restored(pw, *sources):
    run("restore", *sources, "--into", "back", "--password-file", pw)
    return texts("back/in")


def open_once_read(fifo, reader):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while reader.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            return open(os.open(fifo, os.O_WRONLY | os.O_NONBLOCK), "wb")
        time.sleep(0.005)
    reader.kill()
    pytest.fail(f"the run never read {fifo}")


@contextmanager
def held(pw, set_id, *options):
    """A run that stands still where it reads the shards of a lost set, and a function that lets it go on."""
    file = SETS / set_id
    shards = file.read_bytes()
    file.unlink()
    os.mkfifo(file)
    with start(*command(pw), "--jobs", 1, *options) as process, open_once_read(file, process) as pipe:
        write("shards", shards).rename(file)

        def resume():
            pipe.write(shards)
            pipe.close()
            return process.communicate(timeout=PATIENCE_SECONDS)[1].decode()

        try:
            yield process, resume
        finally:
            process.kill()


@contextmanager
def second_mount(*options):
    if os.geteuid() != 0 or not os.access("/dev/fuse", os.W_OK):
        pytest.skip("mounting needs root and FUSE")
    Path("mounted").mkdir()
    tool("bindfs", *options, "out", "mounted")
    try:
        yield "mounted"
    finally:
        subprocess.run(["umount", "--lazy", "mounted"], check=True)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_is_taken_up(pw, how):
    plant("in", {"3": "3"})
    (lost,) = batch(pw)["print"]
    Path("out/in/3.sheets.pdf").unlink()
    plant("in", {str(number): str(number) for number in range(6)})
    with held(pw, lost, "--combine") as (process, _):
        process.send_signal(how)
        assert process.wait(PATIENCE_SECONDS) == -how
    assert sorted(os.listdir("out/in")) == [f"{number}.sheets.pdf" for number in range(3)]
    finished = Path("out/in/0.sheets.pdf").read_bytes()
    write("out/in/.coldpress-half.part", "half a PDF")
    with STATE.open("ab") as state:
        state.write(b"P\0\0\1\0 cut short")
    answer = batch(pw, "--combine")
    assert (len(answer["print"]), answer["destroy"]) == (6, [])
    assert Path("out/in/0.sheets.pdf").read_bytes() == finished
    assert not list(Path("out").rglob("*.part"))
    assert restored(pw, "out/combined.pdf") == texts("in")


@pytest.mark.parametrize("shares_locks", [True, False])
def test_of_two_runs_through_two_mounts_only_one_writes_the_state(pw, shares_locks):
    plant("in", {"a": "a"})
    (lost,) = batch(pw)["print"]
    Path("out/in/a.sheets.pdf").unlink()
    options = ["--multithreaded", "--enable-lock-forwarding"] if shares_locks else []
    with second_mount(*options) as mounted, held(pw, lost) as (first, resume):
        write("in/b", "b")
        second = run(*command(pw, mounted), status=1 if shares_locks else 0)
        said = resume()
    if shares_locks:
        assert "Another batch" in second.stderr and first.returncode == 0
    else:
        assert "Another run" in said and first.returncode == 1
        assert ids(batch(pw)) == ids(second.json) and len(list(SETS.iterdir())) == 2


def test_the_state_is_as_documented(pw):
    plant("in", {"a": "a"})
    with open("/dev/full", "wb") as full:
        run(*command(pw), stdout=full, status=1)
    previous, first = b"coldpress batch state 3\n", entries()[0]
    assert STATE.read_bytes().startswith(previous + hashlib.sha256(first).digest()[:8])
    sheets_key = hashlib.pbkdf2_hmac("sha256", PASSWORD.encode(), first[9:25], int.from_bytes(first[5:9]))
    cipher = ChaCha20Poly1305(hmac.digest(sheets_key, b"coldpress batch state 3", "sha256"))
    changes = []
    for payload in entries():
        plain = cipher.decrypt(payload[25:37], payload[37:], payload[:37])
        body = plain[9 : 9 + int.from_bytes(plain[1:5])]
        if plain[0] == 1:
            body = zlib.decompress(body, -15)
        elif plain[0] == 2:
            body = lzma.decompress(body, lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA2}])
        entry = json.loads(body[body.index(b"{") :])
        assert base64.b64decode(entry["previous"]) == hashlib.sha256(previous).digest()
        previous = payload
        changes.append(entry["change"])
    assert [base64.b64decode(s["path"]) for change in changes for s in change["sets"]] == [b"in/a"]


@pytest.mark.parametrize("made", ["now", "now, in the clear", "by version 1"])
def test_a_set_appended_to_the_state_is_no_record(pw, made):
    protection = ["--no-encrypt"] if "clear" in made else ["--password-file", pw]
    if made == "by version 1":
        protection, claim = ["--password-file", thaw()], CLAIM
    else:
        write("in/claim.json", (FROZEN / "in/claim.json").read_bytes())
        (claim,) = run("batch", "in", "-o", "out", "--json", *protection).json["print"]
    STATE.write_bytes(STATE.read_bytes() + payload_of(claim))
    write("in/new.txt", "new")
    mine = write("out/in/new.txt.sheets.pdf", "mine")
    answer = run("batch", "in", "-o", "out", "--json", *protection, status=1).json
    assert mine.read_text() == "mine" and [entry["name"] for entry in answer["failed"]] == ["in/new.txt"]


@pytest.mark.parametrize("version", [1, 2])
def test_a_set_cannot_take_the_place_of_the_state(version):
    pw = thaw()
    batch(pw)
    payload = payload_of(CLAIM)
    STATE.write_bytes(
        b"coldpress batch state %d\n" % version + hashlib.sha256(payload).digest()[:8] + payload
    )
    write("in/new.txt", "new")
    write("out/in/new.txt.sheets.pdf", "mine")
    before = snapshot("out", folders=False)
    batch(pw, status=1 if version == 1 else 4)
    assert snapshot("out", folders=False) == before


def test_an_old_entry_cannot_be_played_again(pw):
    plant("in", {"a": "old"})
    batch(pw)
    (old,) = entries()
    plant("in", {"a": "new"})
    current = ids(batch(pw))
    STATE.write_bytes(STATE.read_bytes() + old)
    answer = batch(pw)
    assert ids(answer) == current and lists(answer) == ([current["in/a"]], [], True)


def test_a_folder_of_version_1_carries_on():
    pw = thaw()
    before = snapshot("out", folders=False)
    assert batch(pw, "--dry-run")["sets_to_make"] == 0
    batch(write("wrong", "walnut ferry candle thunder"), status=4)
    assert snapshot("out", folders=False) == before

    assert lists(batch(pw)) == (TO_PRINT, TO_DESTROY, True)
    assert [kept["set"] for kept in batch(pw)["kept"]] == [VANISHED]
    assert STATE.read_bytes().startswith(b"coldpress batch state 3\n")
    changed = {name for name, facts in snapshot("out", folders=False).items() if before.get(name) != facts}
    assert changed == {
        ".coldpress-batch/state",
        ".coldpress-batch/binder",
        "index.json",
        "index.pdf",
        "in/gone.txt.sheets.pdf",
    }


@pytest.mark.parametrize("is_halfway", [False, True])
def test_a_crash_during_the_upgrade_costs_nothing(is_halfway):
    pw = thaw()
    old = STATE.read_bytes()
    crash = ["strace", "-f", "-o", "calls", "-e", "trace=/^rename", "-e", "inject=/^rename:signal=KILL"]
    run(*command(pw), under=crash, env={"XDG_STATE_HOME": "/dev/null"}, status=-signal.SIGKILL)
    assert STATE.read_bytes() == old
    if is_halfway:
        # That rename would have put the record of the paper in place, which comes before the new state.
        (record,) = STATE.parent.glob("*.part")
        assert record.rename(STATE.with_name("binder")).read_bytes().startswith(b"coldpress binder 1\n")
    assert lists(batch(pw)) == (TO_PRINT, TO_DESTROY, True)
    assert not list(Path("out").rglob("*.part"))


def test_a_name_from_version_1_goes_when_its_file_is_written_anew():
    pw = thaw()
    before = ids(batch(pw))
    Path("out/in/to do: soon.txt.sheets.pdf").unlink()
    answer = batch(pw)
    assert ids(answer) == before and lists(answer)[1] == TO_DESTROY
    assert restored(pw, "out/in/to do_ soon.txt.sheets.pdf") == {"to do: soon.txt": "Feed the cat.\n"}


def test_sets_that_version_1_put_in_the_place_of_the_paperwork_are_moved():
    thaw()
    drawn = Path("blocked/combined.pdf/note.txt.sheets.pdf").read_bytes()
    answer = run("batch", "combined.pdf", "-o", "blocked", "--no-encrypt", "--combine", "--json").json
    assert lists(answer) == ([], [], False) and Path("blocked/combined.pdf").is_file()
    assert Path("blocked", answer["sets"][0]["file"]).read_bytes() == drawn


def test_replacements_restore_as_newer_after_the_clock_is_set_back(pw):
    plant("in", {"notes": "0", "returns": "old", "was-file": "old", "was-folder/a": "old"})
    batch(pw)
    write("old.txt", run("scan", "out/in").stdout)
    plant("in", {"notes": "1"})
    assert "clock" in batch(pw, under=LONG_AGO)["warnings"][0]
    write("between.txt", run("scan", "out/in").stdout)
    plant("in", {"notes": "2", "returns": "new", "was-file/b": "new", "was-folder": "new"})
    batch(pw, under=["faketime", "2000-01-01 12:00:00"])
    assert texts("in").items() < restored(pw, "out/in", "between.txt", "old.txt").items()


def test_a_clock_that_ran_ahead_dates_no_unrelated_set(pw):
    plant("in", {"a": "a"})
    batch(pw, under=["faketime", "2037-01-01 12:00:00"])
    write("in/b", "b")
    assert batch(pw, under=LONG_AGO)["warnings"] == []


@pytest.mark.parametrize("has_shards", [True, False])
def test_a_replacement_of_a_set_of_version_1_restores_as_newer(has_shards):
    pw = thaw()
    shutil.copy("out/in/will.txt.sheets.pdf", "old.pdf")
    if not has_shards:
        shutil.rmtree(SETS)
    write("in/will.txt", "new")
    write("in/gone.txt", "back again")
    batch(pw, under=LONG_AGO, env={"NO_FAKE_STAT": "1"})
    new = ("out/in/will.txt.sheets.pdf", "out/in/gone.txt.sheets.pdf")
    back = restored(pw, "old.pdf", FROZEN / "out/.coldpress-batch/removed", *new)
    assert (len(back), back["will.txt"], back["gone.txt"]) == (4, "new", "back again")


def test_the_date_of_a_set_of_version_1_comes_from_the_set_itself():
    pw = thaw()
    shutil.rmtree("out/.coldpress-batch/removed")
    write("in/will.txt", "new")
    batch(pw, under=LONG_AGO)
    answer = run(
        "restore", "out/in/will.txt.sheets.pdf", "--into", "back", "--password-file", pw, "--json"
    ).json
    assert answer["restored"][0]["backed_up"].startswith("2024-03-01")
