"""Pages that are the same in every run, for tests whose outcome depends on the very pixels.

`backup` draws a fresh salt, nonce and padding. So the payload is sealed here, and `reprint` lays it out.
"""

from pathlib import Path

import writer
from harness import PASSWORD, Argument, run

ON_ONE_DAY = ("faketime", "-f", "@2031-04-09 12:00:00")


def seeded_pages(content: bytes, name: str, folder: Path, density: str, *options: Argument) -> list[Path]:
    """The PNG pages of a file under `PASSWORD`."""
    body = writer.field(0x82, b"\1") + writer.field(0x03, name.encode()) + b"\0" + content
    payload = writer.payload(writer.plaintext(body), writer.pbkdf2(PASSWORD))
    text = "\n".join(map(str, writer.frames(payload, length=815)))
    layout = ("--title", name, "--paper", "a4", "--density", density, "--no-typed-copy", "--no-self-check")
    run("reprint", "-", "-o", f"{folder}/", *layout, *options, stdin=text, under=ON_ONE_DAY)
    return sorted(folder.iterdir())
