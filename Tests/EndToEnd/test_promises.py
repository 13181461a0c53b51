"""The public Swift API and the options, against the lists in Tests/Promised, which may only grow."""

import json
import re
from pathlib import Path

import pytest

from harness import BIN, ROOT, commands, run, tool

PROMISED = ROOT / "Tests/Promised"


@pytest.fixture(scope="module")
def symbols(tmp_path_factory):
    """All that an app gets from `import ColdpressKit`."""
    output = tmp_path_factory.mktemp("symbols")
    target = json.loads(tool("swiftc", "-print-target-info"))["target"]["triple"]
    reexported = re.findall(r"import (\w+)\n", (ROOT / "Sources/ColdpressKit/Exports.swift").read_text())
    searched = [BIN / "Modules", *(ROOT / "Sources/System").iterdir()]
    for_clang = tool("pkg-config", "--cflags-only-I", "pangocairo").decode().split()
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
