"""Help, the man page and completions, each tried in the program that reads it."""

import re

import pytest

from harness import ROOT, commands, run, tool, write


def test_version():
    assert run("--version").text == "coldpress 1.1.0\n"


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
