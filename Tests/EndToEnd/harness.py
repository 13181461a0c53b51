"""Drives the built program as a user or a script would.

The programs come from COLDPRESS_BIN (default: .build/release). Unless a test asks for `real=True` it gets
coldpress-quick, which differs only in making keys with a cheap derivation.
"""

import fcntl
import json
import os
import random
import re
import resource
import select
import shutil
import struct
import subprocess
import termios
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

ROOT = Path(__file__).resolve().parents[2]
BIN = (ROOT / os.environ.get("COLDPRESS_BIN", ".build/release")).resolve()
PASSWORD = "tundra violin marble ostrich"
# Only there to end a hang: no test measures time.
PATIENCE_SECONDS = 300

Argument = str | bytes | int | Path
Environment = Mapping[str, str | Path | None]


def program(real: bool = False) -> Path:
    return BIN / ("coldpress" if real else "coldpress-quick")


def _command(arguments: Sequence[Argument], real: bool) -> list[str]:
    return [str(program(real)), *(os.fsdecode(a) if isinstance(a, bytes) else str(a) for a in arguments)]


def _environment(changes: Environment | None) -> dict[str, str]:
    return {
        name: str(value) for name, value in {**os.environ, **(changes or {})}.items() if value is not None
    }


@dataclass(frozen=True)
class Result:
    status: int
    stdout: bytes
    stderr: str

    @property
    def text(self) -> str:
        return self.stdout.decode()

    @property
    def json(self) -> Any:
        """Standard output, which must be exactly one JSON document."""
        return json.loads(self.stdout)


def start(
    *arguments: Argument,
    real: bool = False,
    env: Environment | None = None,
    limits: Mapping[int, int] | None = None,
    under: Sequence[str | Path] = (),
    **options: Any,
) -> subprocess.Popen[bytes]:
    """Starts the program on pipes, with no controlling terminal.

    `env` changes the environment (None removes a name), `limits` sets resource limits, `under` is a command
    such as strace to run it under, and the other options go to Popen.
    """

    def set_limits() -> None:
        for limit, value in (limits or {}).items():
            resource.setrlimit(limit, (value, value))

    streams: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        [*under, *_command(arguments, real)],
        env=_environment(env),
        start_new_session=True,
        preexec_fn=set_limits if limits else None,
        **(streams | options),
    )


def run(*arguments: Argument, stdin: bytes | str = b"", status: int | None = 0, **options: Any) -> Result:
    """Runs the program to its end and checks its exit status, unless `status` is None. See `start`."""
    with start(*arguments, **options) as process:
        try:
            stdout, stderr = process.communicate(
                stdin.encode() if isinstance(stdin, str) else stdin, timeout=PATIENCE_SECONDS
            )
        finally:
            process.kill()
    result = Result(process.returncode, stdout or b"", (stderr or b"").decode(errors="replace"))
    assert status in (None, result.status), f"exit status {result.status}, not {status}:\n{result.stderr}"
    return result


def commands(*parents: str) -> list[tuple[str, ...]]:
    """Every command under `parents`, as help lists them."""
    section = re.search(r"Commands:\n(.*?)\n\n", run(*parents, "--help").text, re.DOTALL)
    names = re.findall(r"^  (\w+)", section[1], re.MULTILINE) if section else []
    return [found for name in names for found in [(*parents, name), *commands(*parents, name)]]


class Terminal:
    """The program on a pseudo-terminal: `with Terminal("backup", "f") as t: t.answer("password: ", ...)`.

    `stdin` and `stdout` name files that take the terminal's place for those streams.
    """

    def __init__(
        self,
        *arguments: Argument,
        stdin: Path | None = None,
        stdout: Path | None = None,
        real: bool = False,
        env: Environment | None = None,
        size: tuple[int, int] = (40, 100),
    ) -> None:
        self._keyboard, self._device = os.openpty()
        fcntl.ioctl(self._device, termios.TIOCSWINSZ, struct.pack("4H", *size, 0, 0))
        os.set_blocking(self._keyboard, False)
        self._settings = termios.tcgetattr(self._device)
        self.raw = b""
        self._seen = 0
        source = os.open(stdin, os.O_RDONLY) if stdin else os.dup(self._device)
        sink = os.open(stdout, os.O_WRONLY | os.O_CREAT | os.O_TRUNC) if stdout else os.dup(self._device)
        self.process = subprocess.Popen(
            _command(arguments, real),
            stdin=source,
            stdout=sink,
            stderr=self._device,
            env=_environment({"TERM": "xterm", **(env or {})}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(2, termios.TIOCSCTTY, 0),
        )
        os.close(source)
        os.close(sink)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)
        os.close(self._device)

    @property
    def text(self) -> str:
        """All that was shown so far, without escape sequences or carriage returns."""
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\r", "", self.raw.decode(errors="replace"))

    @property
    def is_restored(self) -> bool:
        """Whether the terminal's settings, echo among them, are as they were at the start."""
        return termios.tcgetattr(self._device) == self._settings

    def expect(self, pattern: str) -> re.Match[str]:
        """Waits for a regular expression to show, after whatever was expected last."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (match := re.compile(pattern).search(self.text, self._seen)):
            has_ended = self.process.poll() is not None
            is_alive = self._read() or not has_ended
            assert is_alive and time.monotonic() < deadline, f"never saw {pattern!r} in:\n{self.text}"
        self._seen = match.end()
        return match

    def send(self, keys: str | bytes) -> None:
        """Types or pastes any amount."""
        rest = keys.encode() if isinstance(keys, str) else keys
        while rest and self.process.poll() is None:
            self._read(wait=0)
            if select.select([], [self._keyboard], [], 0.05)[1]:
                rest = rest[os.write(self._keyboard, rest[:1024]) :]

    def answer(self, prompt: str, line: str) -> None:
        self.expect(prompt)
        self.send(line + "\r")

    def finish(self, status: int | None = 0) -> str:
        """Waits for the end, checks the exit status (negative after a signal) and returns `text`."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.poll() is None:
            self._read()
            assert time.monotonic() < deadline, f"still running after:\n{self.text}"
        while self._read():
            pass
        code = self.process.returncode
        assert status in (None, code), f"exit status {code}, not {status}:\n{self.text}"
        return self.text

    def _read(self, wait: float = 0.05) -> bool:
        if not select.select([self._keyboard], [], [], wait)[0]:
            return False
        self.raw += os.read(self._keyboard, 1 << 16)
        return True


def noise(size: int, seed: int = 0) -> bytes:
    """Bytes that do not compress."""
    return random.Random(seed).randbytes(size)


def write(path: str | Path, content: bytes | str) -> Path:
    """Writes a file, and the folders above it."""
    file = Path(path)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return file


def listing(folder: str | Path = ".") -> list[str]:
    """Every name under a folder, hidden ones too."""
    return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("*"))


def tool(name: str, *arguments: str | int | Path, stdin: bytes = b"") -> bytes:
    """The output of another program, such as zbarimg or pdftotext, which must succeed."""
    assert shutil.which(name), f"{name} is missing: run scripts/install-packages.sh build test"
    result = subprocess.run([name, *map(str, arguments)], input=stdin, capture_output=True, check=False)
    assert result.returncode == 0, f"{name} failed:\n{result.stderr.decode(errors='replace')}"
    return result.stdout
