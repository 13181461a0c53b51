"""The tests' own CUPS spooler, and a printer on loopback that keeps what it receives."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest

from harness import PATIENCE_SECONDS, write

SEARCHED = os.environ["PATH"] + ":/usr/sbin"
FILES = """
ServerRoot {0}
RequestRoot {0}/requests
StateDir {0}/state
CacheDir {0}/cache
TempDir {0}/tmp
ErrorLog {0}/errors
AccessLog {0}/accesses
PageLog {0}/pages
Printcap {0}/printcap
"""
SETTINGS = """
Listen {0}/socket
Browsing No
WebInterface No
DefaultShared No
DefaultAuthType None
<Policy default>
<Limit All>
Order deny,allow
</Limit>
</Policy>
"""
# The printer runs this on each job. The description comes last, so a job that has one is whole.
KEEPER = """#!/bin/sh
cp "$1" "{0}/$IPP_JOB_ID.pdf"
env | grep ^IPP_ > "{0}/part" && mv "{0}/part" "{0}/$IPP_JOB_ID.job"
"""


@dataclass(frozen=True)
class Job:
    pdf: Path
    # As the printer got them, under names such as IPP_SIDES.
    attributes: dict[str, str]


@dataclass
class Spooler:
    """It has the printer `office`, which is its default, and `jammed`, which refuses every job."""

    folder: Path
    # How many jobs the spooler was given, and how many of those never reached the printer.
    taken: int = 0
    skipped: int = 0

    @property
    def env(self) -> dict[str, str | None]:
        return {"CUPS_SERVER": str(self.folder / "socket"), "LPDEST": None, "PRINTER": None}

    def run(self, name: str, *arguments: str) -> str:
        env = {"PATH": SEARCHED, "HOME": str(self.folder), "CUPS_SERVER": str(self.folder / "socket")}
        return subprocess.run([name, *arguments], env=env, check=True, capture_output=True, text=True).stdout

    def take(self, count: int = 1) -> list[Job]:
        """Waits for the next jobs to reach the printer, and checks that the spooler was given no others."""
        known = re.findall(r"^\w+-(\d+) ", self.run("lpstat", "-W", "all", "-o"), re.MULTILINE)
        assert all(int(number) <= self.taken + count for number in known)
        jobs = []
        for number in range(self.taken + 1, self.taken + count + 1):
            description = self.folder / f"received/{number - self.skipped}.job"
            wait_for(description.exists, self.folder / "errors")
            attributes = dict(re.findall(r"^(\w+)=(.*)", description.read_text(), re.MULTILINE))
            jobs.append(Job(description.with_suffix(".pdf"), attributes))
        self.taken += count
        return jobs

    def skip(self) -> None:
        """Passes over a job that did not go to `office`."""
        self.taken += 1
        self.skipped += 1


def wait_for(is_ready: Callable[[], bool], log: Path) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_ready():
        assert time.monotonic() < deadline, log.read_text()
        time.sleep(0.02)


@pytest.fixture(scope="session")
def spooler() -> Iterator[Spooler]:
    with ExitStack() as undo:
        # A socket's path must be short, and a spooler that root starts runs its filters as another user.
        folder = Path(undo.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        folder.chmod(0o755)
        for name in ("requests", "state", "cache", "tmp", "spool", "received"):
            (folder / name).mkdir()
        log = undo.enter_context((folder / "log").open("w"))
        # Both programs want a system bus to announce printers on. Nobody listens on this one.
        env = {"PATH": SEARCHED, "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/bus"}

        def serve(is_ready: Callable[[], bool], name: str, *arguments: str | Path) -> None:
            assert shutil.which(name, path=SEARCHED), (
                f"{name} is missing: run scripts/install-packages.sh test"
            )
            process = undo.enter_context(
                subprocess.Popen([name, *arguments], env=env, stdout=log, stderr=log)
            )
            undo.callback(process.terminate)
            wait_for(lambda: process.poll() is not None or is_ready(), folder / "log")
            assert process.poll() is None, (folder / "log").read_text()

        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]

        def listens() -> bool:
            with socket.socket() as client:
                return client.connect_ex(("127.0.0.1", port)) == 0

        keeper = write(folder / "keep", KEEPER.format(folder / "received"))
        keeper.chmod(0o755)
        bus = ("--session", "--nofork", f"--address=unix:path={folder}/bus")
        serve((folder / "bus").exists, "dbus-daemon", *bus)
        place = ("-n", "localhost", "-p", str(port), "-r", "off", "-d", folder / "spool")
        serve(
            listens,
            "ippeveprinter",
            *place,
            "-2",
            "-f",
            "application/pdf,image/pwg-raster",
            "-c",
            keeper,
            "office",
        )
        settings = write(folder / "cupsd.conf", SETTINGS.format(folder))
        files = write(folder / "cups-files.conf", FILES.format(folder))
        serve((folder / "socket").exists, "cupsd", "-f", "-c", settings, "-s", files)

        spooler = Spooler(folder)
        address = f"ipp://localhost:{port}/ipp/print"
        spooler.run("lpadmin", "-p", "office", "-E", "-v", address, "-m", "everywhere")
        wait_for((folder / "ppd/office.ppd").exists, folder / "errors")
        # As in many offices: pages that are not told otherwise are shrunk, paired and printed on both sides.
        habits = ("print-scaling-default=fit", "number-up-default=2", "sides-default=two-sided-long-edge")
        spooler.run("lpadmin", "-p", "office", *(word for habit in habits for word in ("-o", habit)))
        spooler.run("lpadmin", "-p", "office", "-o", "Duplex=DuplexNoTumble")
        spooler.run("lpadmin", "-d", "office")
        spooler.run("lpadmin", "-p", "jammed", "-v", address)
        yield spooler
