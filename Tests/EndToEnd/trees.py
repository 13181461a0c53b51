"""Trees of files, for the tests of folders and batches."""

import os
import shutil
import stat
from pathlib import Path

from harness import write

AWKWARD_NAMES = [
    "with space",
    "caf\u00e9",
    "cafe\u0301",
    "日本語",
    "-dash",
    "two\nlines",
    os.fsdecode(b"\xe9\xff"),
]

# Root reads everything, unless it gives up the capabilities that let it.
AS_ORDINARY_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []


def snapshot(folder: str | Path, folders: bool = True) -> dict[str, tuple[object, ...]]:
    """The kind, mode, time and content of everything under a folder."""
    found: dict[str, tuple[object, ...]] = {}
    for path in Path(folder).rglob("*"):
        status = path.lstat()
        if folders or not stat.S_ISDIR(status.st_mode):
            content = (
                os.readlink(path) if path.is_symlink() else path.read_bytes() if path.is_file() else None
            )
            found[str(path.relative_to(folder))] = (status.st_mode, status.st_mtime_ns, content)
    return found


def plant(folder: str | Path, files: dict[str, str | bytes]) -> None:
    """Makes `folder` hold just these files."""
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in files.items():
        write(Path(folder, name), content)


def texts(folder: str | Path) -> dict[str, str]:
    return {
        str(path.relative_to(folder)): path.read_text() for path in Path(folder).rglob("*") if path.is_file()
    }
