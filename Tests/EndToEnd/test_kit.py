"""The script's kit, used as its pages say: with a QR reader and Python, and without coldpress."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from harness import ROOT, listing, noise, run, tool, write

SCRIPT = (ROOT / "Examples/rescue.py").read_bytes()
JOIN = "exec(open('join.txt','rb').read().split(b'++')[1])"


def scan(picture: Path) -> list[str]:
    """The text of each code. The joiner has several lines, so zbar's prefix tells where one starts."""
    command = ["zbarimg", "--nodbus", "-q", "-Sdisable", "-Sqrcode.enable", str(picture)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode in (0, 4), result.stderr  # 4: a page without codes
    return [text.strip() for text in result.stdout.split("QR-Code:")[1:]]


def python(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    """Python with its standard library and nothing else."""
    return subprocess.run(
        [sys.executable, "-I", "-S", *arguments], capture_output=True, text=True, check=False
    )


@pytest.fixture(scope="module")
def kit(tmp_path_factory) -> Path:
    pdf = tmp_path_factory.mktemp("kit") / "kit.pdf"
    run("kit", "--script", "-o", pdf, "--paper", "letter")
    return pdf


@pytest.fixture(scope="module")
def codes(kit) -> tuple[str, list[str]]:
    """The joiner, and the parts in order."""
    tool("pdftoppm", "-gray", "-r", 150, kit, kit.with_name("page"))
    texts = [text for page in kit.parent.glob("page-*") for text in scan(page)]
    [joiner] = [text for text in texts if text.startswith("++")]
    parts = {text for text in texts if text.startswith("Part")}
    return joiner, sorted(parts, key=lambda text: int(text.split()[1]))


def join(joiner: str, parts: str | bytes) -> subprocess.CompletedProcess[str]:
    write("join.txt", joiner)
    write("parts.txt", parts)
    return python("-c", JOIN)


def test_the_kit_alone_restores_a_set_that_has_lost_a_page(codes, pw):
    joiner, parts = codes
    assert join(joiner, "\n".join(parts)).stdout == "Made rescue.py\n"
    assert Path("rescue.py").read_bytes() == SCRIPT

    content = noise(12_000)
    run("backup", write("will.bin", content), "-o", "pages/", "--density", "safe", "--password-file", pw)
    _lost, *kept = sorted(Path("pages").iterdir())
    write("codes.txt", "\n".join(text for page in kept for text in scan(page)))
    result = python("rescue.py", "codes.txt", "-o", "out", "--password-file", pw)
    assert result.returncode == 0, result.stderr
    assert Path("out").read_bytes() == content


MISHAPS = {
    "run together": lambda parts: "".join(parts),
    "repeated among other words": lambda parts: "Hi (again),\n" + "\nSent from my phone\n".join(parts * 2),
    "wrapped and quoted by mail": lambda parts: "\r\n> ".join(re.findall(".{1,70}", " ".join(parts))),
    "with no-break spaces": lambda parts: "\n".join(parts).replace(" ", "\xa0"),
    "exported as CSV": lambda parts: "".join(f'2031-04-09,QR_CODE,"{part}"\n' for part in parts),
    "saved as UTF-16": lambda parts: "\r\n".join(parts).encode("utf-16"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_parts_survive_any_order_and_the_way_to_the_computer(codes, mishap):
    joiner, parts = codes
    assert join(joiner, MISHAPS[mishap](random.Random(1).sample(parts, len(parts)))).returncode == 0
    assert Path("rescue.py").read_bytes() == SCRIPT


@pytest.mark.parametrize("line_end", ["", " ", "\r\n", "\n\n"])
def test_the_joiner_survives_changed_line_breaks(codes, line_end):
    joiner, parts = codes
    assert join("\ufeff" + joiner.replace("\n", line_end), "\n".join(parts)).returncode == 0
    assert Path("rescue.py").read_bytes() == SCRIPT


@pytest.mark.parametrize("before", ["", "Hi Ann,\r\nhere's the thing (I hope): "])
@pytest.mark.parametrize(
    "after", [" Sent from my iPhone", "\r\n\r\n-- \r\nBen O'Neil, C++ trainer \U0001f44d\r\n"]
)
def test_the_joiner_survives_a_greeting_and_a_signature(codes, before, after):
    joiner, parts = codes
    assert join(before + joiner + after, "\n".join(parts)).returncode == 0
    assert Path("rescue.py").read_bytes() == SCRIPT


def test_the_joiner_runs_by_itself_and_asks_for_its_parts(codes):
    result = python(write("join.txt", codes[0]))
    assert (result.returncode, result.stderr) == (1, "No parts.txt. Save it as plain text.\n")


def test_the_joiner_says_when_its_parts_were_saved_as_rich_text(codes):
    joiner, parts = codes
    result = join(
        joiner, "{\\rtf1\\ansi " + "\\par ".join(part.replace("0", "}{\\lang0 0") for part in parts)
    )
    assert (result.returncode, result.stderr) == (1, "Save parts.txt as plain text\n")


def test_the_joiner_names_parts_that_are_missing_cut_short_or_altered(codes):
    joiner, parts = codes
    altered = parts[4][:100] + parts[4][100:].replace("7", "1", 1)
    result = join(joiner, "\n".join([parts[0], parts[2][:-50], parts[3], altered, *parts[5:]]))
    assert (result.returncode, result.stderr) == (1, "Scan these parts again: [2, 3, 5]\n")
    assert listing() == ["join.txt", "parts.txt"]


def test_the_script_and_the_joiner_are_legible_text(kit, codes):
    printed = re.sub(r"\s", "", tool("pdftotext", "-raw", kit, "-").decode())
    at = 0
    for line in [*codes[0].splitlines(), *SCRIPT.decode().splitlines()]:
        at = printed.index(re.sub(r"\s", "", line), at)
    for words in ["Windows", "Mac", f'python3-c"{JOIN}"', "python3rescue.pycodes.txt", "ChaCha20-Poly1305"]:
        assert words in printed


def test_png_pages_are_listed_in_json():
    report = run("kit", "--script", "-o", "kit/", "--json").json
    assert report["files"] == [f"kit/page-{n:03}.png" for n in range(1, report["pages"] + 1)]
    assert listing() == ["kit", *report["files"]]


def test_nothing_is_replaced_without_force():
    kept = write("kit.pdf", "mine")
    assert "--force" in run("kit", "-o", kept, status=1).stderr
    assert kept.read_text() == "mine"
    run("kit", "-o", kept, "--force")
    assert kept.read_bytes().startswith(b"%PDF")


def test_a_machine_without_fonts_gets_an_error_and_no_pages():
    settings = write("fonts.conf", "<fontconfig></fontconfig>").resolve()
    result = run("kit", "-o", "kit.pdf", env={"FONTCONFIG_FILE": settings}, status=1)
    assert "fonts-dejavu-core" in result.stderr
    assert listing() == ["fonts.conf"]
