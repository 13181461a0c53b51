"""--print, through a real spooler to a real IPP printer."""

from pathlib import Path

import pytest

from binders import batch, states
from harness import listing, noise, run, start, tool, write
from printers import wait_for
from sheets import printed_text, restored
from trees import plant
from vaults import Vault


def code_sizes(pdf):
    """The page that each code is on, and its modules an inch."""
    rows = [line.split() for line in tool("pdfimages", "-list", pdf).decode().splitlines()[2:]]
    return [(row[0], row[-4], row[-3]) for row in rows]


def test_pages_arrive_at_actual_size_and_leave_no_file(pw, spooler):
    content = noise(100)
    key = ("--password-file", pw)
    result = run(
        "backup", "-", "--title", "Divorce", "--print", *key, "--json", stdin=content, env=spooler.env
    )
    (job,) = spooler.take()
    assert listing() == [] and result.json["files"] == []
    assert (
        result.json["print_jobs"] == [f"office-{spooler.taken}"]
        and result.json["print_jobs"][0] in result.stderr
    )
    assert job.attributes["IPP_SIDES"] == "one-sided"
    assert "Divorce" not in str(job.attributes) and b"(A4)" in tool("pdfinfo", job.pdf)
    assert restored(pw, job.pdf) == content

    options = ("--paper", "letter", "--density", "safe", "--duplex", "--print", "--printer", "office")
    run("reprint", job.pdf, "-o", "kept.pdf", *options, env=spooler.env)
    (job,) = spooler.take()
    assert job.attributes["IPP_SIDES"] == "two-sided-long-edge" and b"(letter)" in tool("pdfinfo", job.pdf)
    assert code_sizes(job.pdf) == code_sizes("kept.pdf") != []


def test_key_sheets_go_first_each_on_its_own_sheet_and_touch_no_disk(spooler):
    result = run("backup", "-", "--shares", "2/2", "--duplex", "--print", stdin="secret", env=spooler.env)
    *keys, pages = spooler.take(3)
    assert listing() == [] and "Count the sheets" in result.stderr
    spooled = [file.name for file in (spooler.folder / "requests").glob("d*")]
    assert f"d{spooler.taken:05}-001" in spooled
    assert not {f"d{spooler.taken - back:05}-001" for back in (1, 2)} & set(spooled)
    assert {job.attributes["IPP_SIDES"] for job in keys} == {"one-sided"}
    assert run("restore", pages.pdf, *(job.pdf for job in keys), "-o", "-").text == "secret"
    assert "--shares-dir" in run("backup", "-", "--shares", "2/2", stdin="secret", status=2).stderr


DRIVER = """*PPD-Adobe: "4.3"
*cupsFilter2: "application/pdf application/vnd.printer 0 {}"
*OpenUI *Duplex: PickOne
*DefaultDuplex: DuplexNoTumble
*Duplex None: ""
*Duplex DuplexNoTumble: ""
*CloseUI: *Duplex
"""


def test_a_drivers_own_duplex_setting_does_not_pair_the_pages(spooler):
    told = write(spooler.folder / "told", "")
    told.chmod(0o666)
    driver = write(spooler.folder / "driver", f'#!/bin/sh\necho "$5" > {told}\n')
    driver.chmod(0o755)
    description = write(spooler.folder / "driver.ppd", DRIVER.format(driver))
    spooler.run("lpadmin", "-p", "old", "-E", "-v", "file:///dev/null", "-P", str(description))
    spooler.run("lpadmin", "-p", "old", "-o", "Duplex-default=DuplexNoTumble")
    run("calibrate", "--print", "--printer", "old", env=spooler.env)
    spooler.skip()
    wait_for(lambda: told.read_text().endswith("\n"), spooler.folder / "errors")
    assert [word for word in told.read_text().split() if word.startswith("Duplex")] == ["Duplex=None"]


def test_an_interrupted_wait_leaves_no_key_sheet_in_the_spool(spooler):
    spooler.run("cupsdisable", "office")
    try:
        with start("backup", write("a", "a"), "--shares", "2/2", "--print", env=spooler.env) as process:
            spooled = spooler.folder / f"requests/d{spooler.taken + 1:05}-001"
            wait_for(spooled.exists, spooler.folder / "errors")
            process.terminate()
        assert not spooled.exists()
    finally:
        spooler.run("cancel", "-a", "-x")
        spooler.run("cupsenable", "office")
        spooler.skip()


def test_a_family_key_the_kit_and_the_test_sheet_print_too(pw, spooler):
    options = ("--print", "--password-file", pw, "--no-self-check")
    assert "spooler" in run("key", "new", "family.key", "--shares", "2/2", *options, env=spooler.env).stderr
    run("key", "sheets", "family.key", *options, env=spooler.env)
    first, second, again, _ = (printed_text(job.pdf) for job in spooler.take(4))
    assert first == again != second
    for command, words in [("kit", "rescue kit"), ("calibrate", "test sheet")]:
        run(command, "--print", env=spooler.env)
        assert words in printed_text(spooler.take()[0].pdf).lower()
    assert listing() == ["family.key"]


@pytest.mark.parametrize(
    ("printer", "env", "words"),
    [
        ("absent", {}, "Invalid destination"),
        ("jammed", {}, "not accepting jobs"),
        ("office", {"CUPS_SERVER": "/nonexistent/socket"}, "Cannot print on the printer office"),
        ("office", {"PATH": "/nonexistent"}, "cups-client"),
    ],
)
def test_a_printer_that_cannot_be_used_is_named_before_any_work(spooler, printer, env, words):
    write("in/a", "a")
    for command in (["backup", "in/a", "-o", "a.pdf"], ["batch", "in", "-o", "out"]):
        result = run(*command, "--print", "--printer", printer, env=spooler.env | env, status=1)
        assert words in result.stderr and listing() == ["in", "in/a"]
    spooler.take(0)


def test_the_file_of_a_refused_job_is_what_printed_speaks_of(pw, spooler):
    plant("in", {"early": "early"})
    refused = batch(pw, "--pending", "q.pdf", "--print", env=spooler.env | {"PRINTER": "jammed"}, status=1)
    assert "The pages are in q.pdf" in refused.stderr and states(pw) == {"early": "unprinted"}
    write("in/late", "late")
    batch(pw)
    batch(pw, "--printed")
    assert states(pw) == {"early": "current", "late": "unprinted"}


def test_a_refused_job_counts_as_nothing(pw, spooler):
    refused = {"env": spooler.env | {"PRINTER": "jammed"}, "status": 1}
    plant("in", {"a": "a"})
    command = ("batch", "in", "-o", "out", "--password-file", pw, "--no-self-check", "--json")
    message = run(*command, "--print", **refused).json["error"]["message"]
    assert "not accepting jobs" in message and "Nothing was printed." in message
    answer = run(*command).json
    assert answer["pending"] == answer["print"] == [answer["sets"][0]["set"]]

    vault = Vault.made()
    vault.add("One", "1")
    for selection in ("One", "--changed"):
        vault("print", selection, "--print", "--no-self-check", **refused)
    run("key", "new", "family.key", "--shares", "2/2", "--print", "--password-file", pw, **refused)
    assert vault.listed(field="printed") == ["never"] and not Path("family.key").exists()

    vault("print", "--changed", "--print", "--no-self-check", env=spooler.env)
    assert restored(pw, spooler.take()[0].pdf) == b"1" and vault.listed(field="printed") == ["current"]
