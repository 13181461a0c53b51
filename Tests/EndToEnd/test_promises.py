"""The Swift API, options, JSON and exit statuses, against Tests/Promised, which may only grow."""

import json
import re
from pathlib import Path

import pytest

from harness import BIN, ROOT, commands, run, tool
from json_tour import tour

PROMISED = ROOT / "Tests/Promised"


@pytest.fixture(scope="module")
def symbols(tmp_path_factory):
    """All that an app gets from `import ColdpressKit`."""
    output = tmp_path_factory.mktemp("symbols")
    target = json.loads(tool("swiftc", "-print-target-info"))["target"]["triple"]
    reexported = re.findall(r"import (\w+)\n", (ROOT / "Sources/ColdpressKit/Exports.swift").read_text())
    searched = [BIN / "Modules", *(ROOT / "Sources/Linux").glob("C[A-Z]*")]
    for_clang = tool("pkg-config", "--cflags-only-I", "pangocairo", "gdk-pixbuf-2.0").decode().split()
    for_clang += [f"-fmodule-map-file={path}" for path in BIN.glob("C[A-Z]*.build/module.modulemap")]
    tool(
        "swift-symbolgraph-extract",
        *("-module-name", "ColdpressKit", "-target", target, "-output-dir", output),
        *("-module-cache-path", tmp_path_factory.mktemp("modules"), "-skip-synthesized-members"),
        f"-experimental-allowed-reexported-modules={','.join(reexported)}",
        *(word for folder in searched for word in ("-I", folder)),
        *(word for flag in for_clang for word in ("-Xcc", flag)),
    )
    return [symbol for file in output.iterdir() for symbol in json.loads(file.read_text())["symbols"]]


def check(name, actual):
    promised = set((PROMISED / name).read_text().splitlines())
    Path(name).write_text("".join(f"{line}\n" for line in sorted(actual)))
    assert promised - actual == set(), "programs that were written against a release would break"
    assert actual - promised == set(), f"add these to Tests/Promised/{name} if they are to stay for ever"


def test_the_public_api_is_the_promised_one(symbols):
    def line(symbol):
        declaration = "".join(part["spelling"] for part in symbol["declarationFragments"])
        return f"{'.'.join(symbol['pathComponents'][:-1]) or 'ColdpressKit'}: {declaration}"

    check("api.txt", set(map(line, symbols)))


def test_every_public_name_has_a_doc_comment(symbols):
    assert symbols and [s["pathComponents"] for s in symbols if "docComment" not in s] == []


def test_the_commands_and_options_are_the_promised_ones():
    def options(command):
        spellings = re.findall(r"^  (?:(-\w), )?(--[a-z-]+)", run("help", *command).text, re.MULTILINE)
        return [spelling for pair in spellings for spelling in pair if spelling]

    check(
        "options.txt", {" ".join([*command, option]) for command in commands() for option in options(command)}
    )


def fields(value, path):
    """The path and the type of all that is in a JSON value."""
    kinds = {dict: "object", list: "array", str: "string", int: "integer", float: "number", bool: "boolean"}
    yield path, kinds.get(type(value))
    if isinstance(value, dict):
        for name, member in value.items():
            yield from fields(member, f"{path}.{name}")
    for item in value if isinstance(value, list) else []:
        yield from fields(item, f"{path}[]")


def test_the_json_and_the_exit_statuses_are_the_promised_ones(pw, spooler):
    found, statuses = set(), set()
    for command, result in tour(pw, spooler):
        answers = [json.loads(line) for line in result.text.splitlines()]
        found |= {field for answer in answers for field in fields(answer, f"{command}: ")}
        is_behind = answers[0].get("up_to_date") is False and "confirmed" not in answers[0]
        error = answers[0].get(
            "error", {"kind": answers[0].get("verdict", "behind" if is_behind else "done")}
        )
        statuses.add(f"{command}: {error['kind']}: {result.status}")
    typed = {path for path, kind in found if kind}
    # Such a field is pinned by its name alone.
    found |= {(path, "null") for path, _ in found if path not in typed}
    silent = {("help",), ("completions",), ("vault",), ("key",)}
    assert {path.split(":")[0] for path in typed} == {
        " ".join(command) for command in set(commands()) - silent
    }
    check(
        "json.txt", {f"{path.replace(': .', ': ')}: {kind}" for path, kind in found if kind and "." in path}
    )
    check("statuses.txt", statuses)
