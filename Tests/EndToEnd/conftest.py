"""Gives every test an empty working folder, and a home and a temporary folder of its own."""

import os
import signal
from pathlib import Path

import pytest

pytest.register_assert_rewrite("harness")

from harness import PASSWORD, program, write  # noqa: E402


def pytest_sessionstart() -> None:
    # A run in the background or under nohup inherits these ignored, and the program would keep them so.
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)
    if not program().exists():
        pytest.exit(f"{program()} is not built: run make test, or set COLDPRESS_BIN", returncode=2)


@pytest.fixture(autouse=True)
def isolated(
    tmp_path: Path, tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch
) -> None:
    """The working folder is `tmp_path`. Nothing of the developer's vault, keyring or locale shows through."""
    monkeypatch.chdir(tmp_path)
    personal = ("XDG_", "LC_", "DBUS_", "COLDPRESS_VAULT", "NO_COLOR", "VISUAL", "EDITOR", "PAPERSIZE")
    for name in [name for name in os.environ if name.startswith(personal)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("TMPDIR", str(tmp_path_factory.mktemp("tmp")))
    monkeypatch.setenv("LANG", "C.UTF-8")


@pytest.fixture(scope="session")
def pw(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A file that holds `PASSWORD`, outside the working folder."""
    return write(tmp_path_factory.mktemp("password") / "pw", PASSWORD + "\n")


@pytest.fixture(scope="session")
def outside_data() -> Path:
    """The folder of other people's photos and vectors. A test that takes it is skipped without it."""
    if not (folder := os.environ.get("COLDPRESS_OUTSIDE_DATA")):
        pytest.skip("COLDPRESS_OUTSIDE_DATA is not set")
    return Path(folder)
