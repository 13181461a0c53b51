"""Holds Formats.md, the program and rescue.py to the same vectors, so that none can drift."""

import hashlib
import re
from pathlib import Path

import pytest

from harness import ROOT, listing, run, tool
from rescue_harness import lay_out, rescue, vector, vector_names

FORMATS = (ROOT / "Formats.md").read_text()
RULES = dict(re.findall(r"^\| ([A-Z]\d) \|.*\| `([a-z-]+)` \|$", FORMATS, re.MULTILINE))
STATUSES = {
    kind: int(status) for kind, status in re.findall(r"^\| `([a-z-]+)` \| (\d) \|", FORMATS, re.MULTILINE)
}


def needs_packages(name):
    return "argon2id" in name


def assert_holds(path, document):
    content = Path(path).read_bytes()
    assert (len(content), hashlib.sha256(content).hexdigest()) == (document["length"], document["sha256"])


@pytest.mark.parametrize("name", vector_names("accept"))
def test_the_program_restores(name):
    case = vector(name)
    document = case["document"]
    if document["kind"] == "folder" or name.endswith("strangers"):
        Path("out").write_bytes(run("restore", *lay_out(case), "-o", "-").stdout)
        assert_holds("out", document)
        return
    (restored,) = run("restore", *lay_out(case), "--into", "out", "--json").json["restored"]
    (file,) = [path for path in Path("out").rglob("*") if path.is_file()]
    assert_holds(file, document)
    name = document.get("path", document["title"] + ".txt" if document["title"] else "document")
    assert file.relative_to("out").as_posix() == name
    assert restored["title"] == document["title"]
    assert file.stat().st_mode & 0o7777 == document.get("mode", 0o600)
    if "modified" in document:
        assert list(divmod(file.stat().st_mtime_ns, 10**9)) == document["modified"]


@pytest.mark.parametrize("name", vector_names("reject"))
def test_the_program_rejects(name):
    case = vector(name)
    arguments, before = lay_out(case), listing()
    result = run("restore", *arguments, "-o", "out", "--json", status=STATUSES[case["failure"]])
    assert result.json["error"]["kind"] == case["failure"]
    assert listing() == before


@pytest.mark.parametrize("name", vector_names("accept"))
def test_the_script_restores(name):
    case = vector(name)
    rescue(*lay_out(case, for_script=True), "-o", "out", packages=needs_packages(name))
    assert_holds("out", case["document"])


@pytest.mark.parametrize("name", vector_names("reject"))
def test_the_script_rejects(name):
    case = vector(name)
    arguments, before = lay_out(case, for_script=True), listing()
    result = rescue(*arguments, "-o", "out", status=STATUSES[case["failure"]], packages=needs_packages(name))
    assert result.stderr.endswith(f"[{case['failure']}]\n")
    assert listing() == before


def test_every_rule_has_vectors_of_its_class():
    cases = [vector(name) for name in vector_names("reject")]
    assert {(case["rule"], case["failure"]) for case in cases} == set(RULES.items())


def test_the_worked_example_prints_what_it_shows():
    lines = "".join(re.findall(r"```console\n(.*?)```", FORMATS, re.DOTALL)).splitlines()
    commands = [line[2:] for line in lines if line.startswith("$ ")]
    shown = [line for line in lines if not line.startswith("$ ")]
    assert tool("bash", "-eu", stdin="\n".join(commands).encode()).decode().splitlines() == shown
    assert shown[-2:] == ["0", "0"]
    assert all(
        line in FORMATS for name in ("example", "typed-example") for line in vector(f"accept/{name}")["text"]
    )
