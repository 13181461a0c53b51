"""Runs Examples/rescue.py as someone without coldpress would, and reads the test vectors."""

import json
import os
import select
import subprocess
import sys
from pathlib import Path
from typing import Any

from harness import PATIENCE_SECONDS, ROOT, Argument, Result, tool

SCRIPT = ROOT / "Examples" / "rescue.py"
VECTORS = ROOT / "Tests" / "Vectors"
# Set this to try the script on another interpreter, such as the oldest that it supports.
PYTHON = os.environ.get("COLDPRESS_RESCUE_PYTHON", sys.executable)


def rescue(
    *arguments: Argument,
    stdin: bytes = b"",
    status: int | None = 0,
    packages: bool = False,
    programs: bool = False,
) -> Result:
    """The script finds other packages only with `packages`, and zbarimg only with `programs`."""
    python = [sys.executable] if packages else [PYTHON, "-I", "-S"]
    command = [*python, str(SCRIPT), *map(str, arguments)]
    env = {**os.environ, "PATH": os.environ["PATH"] if programs else "/nonexistent"}
    done = subprocess.run(
        command, input=stdin, env=env, capture_output=True, timeout=PATIENCE_SECONDS, check=False
    )
    result = Result(done.returncode, done.stdout, done.stderr.decode())
    assert status in (None, result.status) and "Traceback" not in result.stderr, result.stderr
    return result


def rescue_at_terminal(*arguments: Argument, passwords: list[str], status: int = 0) -> str:
    """Types each password when it is asked for, and returns all that the script said."""
    keyboard, device = os.openpty()
    command = [PYTHON, "-I", "-S", str(SCRIPT), *map(str, arguments)]
    said, left = b"", list(passwords)
    with subprocess.Popen(command, stdin=device, stderr=subprocess.PIPE, start_new_session=True) as process:
        assert process.stderr
        try:
            while select.select([process.stderr], [], [], PATIENCE_SECONDS)[0]:
                if not (more := os.read(process.stderr.fileno(), 4096)):
                    break
                said += more
                if said.endswith(b"): "):
                    assert left, said
                    os.write(keyboard, left.pop(0).encode() + b"\n")
            assert (process.wait(PATIENCE_SECONDS), left) == (status, []), said
        finally:
            process.kill()
            os.close(keyboard)
            os.close(device)
    return said.decode()


def zbar(pdf: Argument, dpi: int, first: int = 1, last: int = 999) -> bytes:
    """The text that a reader other than ours finds on some pages of a PDF."""
    tool("pdftoppm", "-gray", "-r", dpi, "-f", first, "-l", last, str(pdf), "zbar")
    pictures = sorted(Path().glob("zbar-*.pgm"))
    text = tool("zbarimg", "--nodbus", "-q", "--raw", "-Sdisable", "-Sqrcode.enable", *pictures)
    for picture in pictures:
        picture.unlink()
    return text


def vector(name: str) -> Any:
    """`name` is like "accept/example"."""
    return json.loads((VECTORS / f"{name}.json").read_text())


def vector_names(folder: str) -> list[str]:
    return sorted(f"{folder}/{path.stem}" for path in (VECTORS / folder).glob("*.json"))


def lay_out(case: Any, for_script: bool = False) -> list[Argument]:
    """Writes a vector's files, and returns the arguments that give them to either reader."""
    Path("codes.txt").write_bytes("".join(line + "\n" for line in case["text"]).encode())
    arguments: list[Argument] = ["codes.txt"]
    if "password" in case:
        Path("password.txt").write_bytes(case["password"].encode())
        arguments += ["--password-file", "password.txt"]
    for number, share in enumerate(case.get("shares", [])):
        Path(f"share-{number}.txt").write_text(share)
        arguments += ["--share-file", f"share-{number}.txt"]
    if "identity" in case:
        Path("age").write_bytes(bytes(case["age_key"]) if for_script else case["identity"].encode())
        arguments += ["--age-key" if for_script else "--identity", "age"]
    return arguments + ["--no-encrypt"] * case.get("unencrypted", False)
