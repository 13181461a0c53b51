"""What the vault's tests share."""

import hashlib
import os
import re
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from harness import PASSWORD, ROOT, run, start, write

VECTORS = ROOT / "Tests/Vectors"
sys.path.insert(0, str(VECTORS))

import open_vault  # noqa: E402


def digest(content):
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


class Vault:
    """A vault's folder. Calling it runs `coldpress vault ...` there, with the password in a file."""

    def __init__(self, folder="vault", password=PASSWORD):
        self.folder = Path(folder).resolve()
        self.password = password
        self.password_file = write(Path(f"password-{digest(password)[:8]}").resolve(), password + "\n")

    @classmethod
    def made(cls, folder="vault"):
        vault = cls(folder)
        vault("init")
        return vault

    def words(self, command, *arguments):
        """A command line without the password."""
        return ("vault", command, "--vault", self.folder, *arguments)

    def __call__(self, command, *arguments, **options):
        return run(*self.words(command, "--password-file", self.password_file, *arguments), **options)

    def start(self, command, *arguments, **options):
        return start(*self.words(command, "--password-file", self.password_file, *arguments), **options)

    def add(self, title, content):
        return self("add", "-", "--title", title, stdin=content).text.strip()

    def listed(self, *words, field="title"):
        return [document[field] for document in self("list", "--json", *words).json["documents"]]

    def contents(self):
        """Each document's title and the hash of its content, as the independent reader finds them."""
        found = open_vault.documents(self.folder, self.password).values()
        return sorted((document["title"], document["sha256"]) for document in found)

    def files(self):
        """All but the lock's file, which holds nothing."""
        paths = [p for p in self.folder.rglob("*") if p.is_file() and p.name != "vault.lock"]
        return {str(p.relative_to(self.folder)): p.read_bytes() for p in paths}

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.folder / "vault.sqlite")) as database, database:
            return database.execute(statement, values).fetchall()

    def key_file(self, document_id):
        return (
            self.folder / "keys" / self.sql("SELECT key_name FROM documents WHERE id = ?", document_id)[0][0]
        )


SESSION = """
printf login-password | gnome-keyring-daemon --unlock --components=secrets > /dev/null
gnome-keyring-daemon --start --components=secrets > /dev/null
echo "$DBUS_SESSION_BUS_ADDRESS"
read -r _
"""


@contextmanager
def desktop_keyring():
    """A real keyring on a session bus of its own. Gives the environment that reaches it."""
    # A socket's path must be short.
    with tempfile.TemporaryDirectory(dir="/tmp") as runtime:
        desktop = ("DISPLAY", "WAYLAND_DISPLAY", "GNOME_KEYRING_CONTROL")
        with subprocess.Popen(
            ["dbus-run-session", "--", "sh", "-ec", SESSION],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
            env={name: value for name, value in os.environ.items() if name not in desktop}
            | {"XDG_RUNTIME_DIR": runtime},
        ) as session:
            address = session.stdout.readline().strip()
            assert address, "the keyring did not start"
            try:
                yield {"XDG_RUNTIME_DIR": runtime, "DBUS_SESSION_BUS_ADDRESS": address} | dict.fromkeys(
                    desktop
                )
            finally:
                # The daemon ends with its bus.
                os.killpg(session.pid, signal.SIGTERM)


def editor(script):
    """The environment for an editor that is a shell script, with the file as $1."""
    path = write(Path(f"my editor {digest(script)[:8]}").resolve(), f"#!/bin/sh\n{script}\n")
    path.chmod(0o700)
    return {"EDITOR": f"'{path}'"}


def strace(log, *options):
    """The start of a command line that traces the program into `log`.

    The program forbids inspection, which would hide its paths from a tracer that is not root, so that
    one call is made to do nothing. Every `trace=` must therefore include prctl.
    """
    return ["strace", "-f", "-qq", "-y", "-o", log, "-e", "inject=prctl:retval=0", *options]


def traced(log):
    """The log, with each call on one line, although strace breaks off when another thread makes one."""
    lines, unfinished = [], {}
    for line in Path(log).read_text().splitlines():
        thread = line.split()[0]
        if (resumed := re.search(r"<\.\.\. \w+ resumed>(.*)", line)) and thread in unfinished:
            lines[unfinished.pop(thread)] += resumed[1]
            continue
        if line.endswith(" <unfinished ...>"):
            unfinished[thread] = len(lines)
        lines.append(line.removesuffix(" <unfinished ...>"))
    return "\n".join(lines)
