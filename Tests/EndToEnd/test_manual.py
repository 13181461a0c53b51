"""The manual: help, the man page and completions in the programs that read them, and every page of docs/."""

import fcntl
import json
import os
import re
import select
import shutil
import subprocess
import sys
import termios
from contextlib import suppress
from pathlib import Path

import pytest

import documents
from harness import PASSWORD, PATIENCE_SECONDS, ROOT, commands, noise, program, run, tool, write
from vaults import editor

PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "Examples/README.md",
    *sorted(ROOT.glob("docs/*.md")),
]
MOST_WORDS = 18_000
MOST_WORDS_FOR_THE_BINDER = 1_200
# These build or install, so CI has a script for each.
RUN_BY_CI = {
    "make demo": "scripts/demo.sh",
    "make test": "make test",
    "sudo apt install": "scripts/check-package.sh",
    "swift run": "scripts/check-library.sh",
}


def test_version():
    assert run("--version").text == "coldpress 2.0.0\n"


def test_no_command_shows_help_and_fails():
    result = run(status=2)
    assert "Commands:" in result.stderr
    assert result.stdout == b""


def test_every_command_has_help_that_the_man_page_repeats():
    page = write("coldpress.1", run("help", "--man-page").stdout)
    manual = tool("sh", "-c", f"man --warnings --local-file {page} 2>warnings").decode()
    assert tool("cat", "warnings") == b""
    assert ("completions",) in (found := commands())
    for command in found:
        text = run("help", *command).text
        assert text == run(*command, "-h").text
        assert f"Usage: coldpress {' '.join(command)}" in text
        assert f"coldpress {' '.join(command)}\n" in manual
        for option in re.findall(r"^  (?:-\w, )?(--[a-z-]+)", text, re.MULTILINE):
            assert option in manual


def complete_in_bash(line: str) -> list[str]:
    script = f"""source completions; COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _coldpress; printf '%s\\n' "${{COMPREPLY[@]}}" """
    return tool("bash", "-c", script).decode().split()


def complete_in_fish(line: str) -> list[str]:
    offers = tool("fish", "--no-config", "-c", f"source completions; complete -C '{line}'").decode()
    return [offer.split("\t")[0] for offer in offers.splitlines()]


def complete_in_zsh(line: str) -> list[str]:
    """zsh completes only at a terminal, so one zsh types at another."""
    write(
        ".zshrc",
        """autoload -U compinit; compinit -u -D; source ./completions
        show() { print -r -- "<<${${(z)BUFFER}[-1]}>>" }; zle -N show; bindkey '^B' show; print READY""",
    )
    script = f"""zmodload zsh/zpty; zpty shell 'TERM=xterm ZDOTDIR=. zsh -d -i'; zpty -r shell seen '*READY*'
        zpty -w -n shell $'{line}\\t\\x02'; zpty -r shell seen '*>>*'; print -r -- $seen"""
    return re.findall(r"<<(.*)>>", tool("timeout", 60, "zsh", "-f", "-c", script).decode())


@pytest.mark.parametrize(
    ("shell", "complete"), [("bash", complete_in_bash), ("fish", complete_in_fish), ("zsh", complete_in_zsh)]
)
def test_completions(shell, complete):
    write("completions", run("completions", shell).stdout)
    assert complete("coldpress comp") == ["completions"]
    assert complete("coldpress completions z") == ["zsh"]
    assert complete("coldpress help --man") == ["--man-page"]
    assert complete("coldpress backup notes --density st") == ["standard"]
    assert complete("coldpress restore compl") == ["completions"]
    assert complete("coldpress vault rem") == ["remember"]
    assert complete("coldpress vault passwd --new-password-f")[0].startswith("--new-password-file")


def test_every_zbar_command_that_we_give_keeps_off_the_system_bus():
    texts = [path.read_text() for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))]
    commands = re.findall(
        r"zbar(?:cam|img) -.*--raw.*|zbar(?:cam|img) --raw.*",
        "\n".join([*texts, run("help", "restore").text]),
    )
    assert len(commands) >= 3 and all("--nodbus" in command for command in commands)


def prose(page: Path) -> str:
    """A page without its blocks of code, on one line."""
    return " ".join(re.sub(r"(?ms)^```.*?^```", "", page.read_text()).split())


def examples(page: Path) -> list[tuple[str, str | None]]:
    """Each command that a page gives, with its output if that is shown."""
    found = []
    for language, block in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text()):
        assert language in ("sh", "console", "swift", "text"), f"{page.name} has a block that no test knows"
        if language == "sh":
            found += [(line, None) for line in block.splitlines()]
        elif language == "console":
            found += re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block)
    return found


def at_terminal(command: str) -> tuple[int, str]:
    """Runs a line in a shell, and answers each request for a password. Returns the status and the screen."""
    keyboard, device = os.openpty()
    shell = subprocess.Popen(
        ["bash", "-o", "pipefail", "-c", command],
        stdin=device,
        stdout=device,
        stderr=device,
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    )
    os.close(device)
    screen = b""
    # Reading fails once the last program has closed the terminal.
    with suppress(OSError):
        while select.select([keyboard], [], [], PATIENCE_SECONDS)[0]:
            screen += os.read(keyboard, 1 << 16)
            if re.search(rb"(?i)password.*: \Z", screen):
                os.write(keyboard, PASSWORD.encode() + b"\r")
        shell.kill()
    os.close(keyboard)
    return shell.wait(), re.sub(r" *\r\n", "\n", screen.decode(errors="replace"))


def masked(output: str) -> str:
    """Without what differs from run to run: IDs, margins and the spaces that align them."""
    return re.sub(r"\b[0-9A-F]{4}(-[0-9A-F]{4}){3}\b|\[[#-]+\]| *\d+%", "#", output)


class Reader:
    """Follows a page, typing its commands in order. The test does what the page says to do between them."""

    def __init__(self, page: Path) -> None:
        self._left = [example for example in examples(page) if not example[0].startswith(tuple(RUN_BY_CI))]

    def types(self, count: int = 1, status: int = 0) -> str:
        for _ in range(count):
            command, shown = self._left.pop(0)
            actual, screen = at_terminal(command)
            assert actual == status, f"{command}\n{screen}"
            if shown is not None:
                lines = masked(shown).splitlines()
                pattern = "".join(r"(.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)
                assert re.fullmatch(pattern, masked(screen)), f"{command}\n{screen}"
        return screen

    @property
    def is_done(self) -> bool:
        return not self._left


def scan(pdf: str | Path, folder: str, *pages: str | int) -> list[Path]:
    """Stands in for the printer and the scanner."""
    Path(folder).mkdir(exist_ok=True)
    tool("pdftoppm", "-r", 200, "-gray", "-jpeg", *pages, pdf, f"{folder}/{Path(pdf).stem}")
    return sorted(Path(folder).glob(f"{Path(pdf).stem}-*.jpg"))


def backed_up(*options: str | Path) -> None:
    """Puts pictures of the set of codes.txt in photos/."""
    run("backup", "codes.txt", "-o", "set.pdf", "--no-self-check", "--force", *options)
    scan("set.pdf", "photos")


def new_identity() -> str:
    return tool("age-keygen", "-y", write("identity.txt", tool("age-keygen"))).decode().strip()


def is_restored(path: str) -> bool:
    return Path(path).read_bytes() == Path("codes.txt").read_bytes()


def administrator(reader, pw, request):
    write("server/backup.conf", "keep = 7")
    write("server/ca.key", noise(1200))
    reader.types(4)
    scan("first.pdf", "scans")
    reader.types(3)
    assert Path("stick/coldpress.html").exists()
    write("server/backup.conf", "keep = 30")
    reader.types()
    record = json.loads(next(Path().glob("record-*.json")).read_text())
    reader.types(status=5)
    reader.types()
    scan("next.pdf", "new")
    reader.types()
    shutil.copytree("new", "binder")
    shutil.copy("scans/first-3.jpg", "binder")
    screen = reader.types()
    assert all(entry["payload_sha256"] in screen for entry in record["sets"])
    tool("diff", "-r", "server", "recovered/server")

    index = json.loads(Path("sheets/index.json").read_text())
    reference = (ROOT / "docs/json.md").read_text().partition("## index.json")[2].replace("[]", "")
    assert all(f"`{name}`" in reference for name in [*index, *index["sets"][0], *index["superseded"][0]])


def batch(reader, pw, request):
    spooler = request.getfixturevalue("spooler")
    request.getfixturevalue("monkeypatch").setenv("CUPS_SERVER", spooler.env["CUPS_SERVER"])
    run("key", "new", "family.key", "--shares", "2/2", "--shares-dir", "keys", "--password-file", pw)
    reader.types()
    index, owner, *_ = scan(spooler.take()[0].pdf, "scans")
    reader.types(3)
    shutil.copy(index, "index.jpg")
    shutil.copy(owner, "owner.jpg")
    write("papers/deed.txt", "A new document")
    assert "1 pending set" in reader.types(2)


def checking(reader, pw, request):
    backed_up("--password-file", pw)
    reader.types(2)
    scan("test-sheet.pdf", "test")[0].rename("photo.jpg")
    reader.types(2)
    assert Path("scanned.txt").read_text().count("CP1-") == 6


def files(reader, pw, request):
    write("papers/draft.tmp", "left out")
    reader.types()
    scan("all.pdf", "photos")
    reader.types(2)
    assert is_restored("home/codes.txt") and os.listdir("home/papers") == ["will.txt"]
    assert b"papers/will.txt" in tool("tar", "-tf", "all.tar")


def keys(reader, pw, request):
    write("will.txt", "All to the cat")
    reader.types(2)
    for pdf in ["will.txt.sheets.pdf", *Path("keys").iterdir()]:
        scan(pdf, "photos")
    assert "The key sheets open it (5 of 5" in reader.types()
    reader.types(3)


def kit(reader, pw, request):
    reader.types()
    run("kit", "--script", "-o", "script.pdf")
    texts = [json.loads(line)["text"] for line in run("scan", "--json", "script.pdf").text.splitlines()]
    write("join.txt", next(text for text in texts if text.startswith("++")))
    write("parts.txt", "\n".join(text for text in texts if text.startswith("Part")))
    reader.types()
    assert Path("rescue.py").read_bytes() == Path("stick/rescue.py").read_bytes()


def rescue(reader, pw, request):
    shutil.copy(ROOT / "Examples/rescue.py", ".")
    run("backup", "papers/will.txt", "-o", "locked.pdf", "-r", new_identity(), "--no-self-check")
    write("locked.txt", run("scan", "locked.pdf").stdout)
    backed_up("--password-file", pw)
    original = Path("codes.txt").read_bytes()
    reader.types(5)
    assert [file.read_bytes() for file in Path().glob("*-codes.txt")] == [original]
    assert len(list(Path().glob("*-will.txt"))) == 1


def sources(reader, pw, request):
    backed_up("--password-file", pw)
    write("bin/zbarcam", '#!/bin/sh\nexec zbarimg --quiet "$@" photos/*\n').chmod(0o755)
    reader.types()
    assert is_restored("keys.txt")


def usage(reader, pw, request):
    reader.types()
    scan("codes.txt.sheets.pdf", "photos")
    documents.will_page(1, is_signed=True).save("will.pdf", resolution=300)
    reader.types(2)
    assert Path("will (reduced copy).pdf").exists()
    reader.types(4)
    assert is_restored("recovered/codes.txt")


def vault(reader, pw, request):
    request.getfixturevalue("monkeypatch").setenv("EDITOR", editor('echo more >> "$1"')["EDITOR"])
    assert "changed since" in reader.types(5)
    reader.types(4)


def languages(reader, pw, request):
    reader.types()
    assert len(list(Path("keys-de").iterdir())) == 3


def samples(reader, pw, request):
    Path("Examples").symlink_to(ROOT / "Examples")
    assert (ROOT / "Examples/recovery-codes.txt").read_text() in reader.types()


WALKS = {
    f"docs/{walk.__name__}.md": walk
    for walk in (administrator, batch, checking, files, keys, kit, languages, rescue, sources, usage, vault)
} | {"Examples/README.md": samples}


@pytest.mark.parametrize("page", [str(page.relative_to(ROOT)) for page in PAGES if examples(page)])
def test_every_command_works_as_its_page_says(page, pw, request, monkeypatch):
    write("codes.txt", "4821-9930\n" * 21 + "1177-204")
    write("papers/will.txt", "All to the cat")
    Path("bin").mkdir()
    Path("bin/coldpress").symlink_to(program())
    monkeypatch.setenv("PATH", str(Path("bin").resolve()), prepend=os.pathsep)
    monkeypatch.setenv("TERM", "dumb")
    reader = Reader(ROOT / page)
    if page in WALKS:
        WALKS[page](reader, pw, request)
    assert reader.is_done


def test_ci_runs_the_commands_that_build():
    assert [step for step in RUN_BY_CI.values() if step not in (ROOT / ".ci/run").read_text()] == []


def test_the_generated_pages_are_fresh():
    tool(sys.executable, ROOT / "scripts/manual/reference.py", "--program", program(), "--into", ".")
    for name in ("options.md", "json.md"):
        assert Path(name).read_text() == (ROOT / "docs" / name).read_text(), "run scripts/manual/reference.py"


def test_the_prose_names_only_what_exists():
    """A command in a sentence is not run, so it may be no more than a name."""
    text = " ".join(prose(page) for page in PAGES)
    spans = re.findall(r"`([^`]+)`", text)
    script = (ROOT / "Examples/rescue.py").read_text()
    of_others = {"--nodbus", "--wait", *re.findall(r"--[a-z-]+", script)}
    options = set(re.findall(r"--[a-z-]+", run("help", "--man-page").text.replace("\\-", "-"))) | of_others
    names = {"coldpress " + " ".join(command) for command in commands()} | {"coldpress batch index 1"}
    targets = re.findall(r"(?m)^([a-z-]+):", (ROOT / "Makefile").read_text())
    sources = {file.name for file in ROOT.glob("Sources/**/*.swift")}

    unknown = {option for option in re.findall(r"--[a-z][a-z-]+", " ".join(spans)) if option not in options}
    unknown |= {span for span in spans if span.startswith("coldpress ") and span not in names}
    unknown |= {span for span in spans if span.startswith("make ") and span.split()[1] not in targets}
    unknown |= {span for span in spans if span.endswith(".swift") and span not in sources}
    paths = [span for span in spans if re.match(r"(Examples|Tests|Web|Words|scripts)/", span)]
    unknown |= {path for path in paths if not (ROOT / path).exists()}
    assert unknown == set()


def test_each_file_that_the_architecture_names_is_one_file():
    named = set(re.findall(r"`([\w+/]+\.(?:swift|ts))`", (ROOT / "docs/architecture.md").read_text()))
    files = [path.as_posix() for top in ("Sources", "Web/src") for path in (ROOT / top).rglob("*.*")]
    assert len(named) > 50
    assert [name for name in named if sum(file.endswith(f"/{name}") for file in files) != 1] == []


def test_the_controls_that_the_manual_names_are_the_apps():
    catalogue = (ROOT / "Words/en.properties").read_text().replace("{number}", "1")
    labels = set(re.findall(r"(?m)^app\.\w+ = (.*)", catalogue))
    text = " ".join(prose(page) for page in ROOT.glob("docs/*.md"))
    # Other bold words are a sentence or its start, and end in a mark.
    named = {
        bold for bold in re.findall(r"\*\*(.+?)\*\*", text) if bold[0].isupper() and bold[-1] not in ".,:"
    }
    assert named - labels == set()


def test_every_link_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    broken = []
    for page in [*PAGES, ROOT / "Formats.md"]:
        for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', prose(page)):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name}" not in readme] == []


def test_the_manual_stays_short():
    words = {page.name: len(page.read_text().split()) for page in ROOT.glob("docs/*.md")}
    assert sum(words.values()) <= MOST_WORDS
    assert words["batch.md"] < MOST_WORDS_FOR_THE_BINDER
