"""One test vector, and the small document that most of them start from."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from writer import Lock, field, frames, payload, pbkdf2, plaintext

PASSWORD = "correct horse"
LOCK = pbkdf2(PASSWORD)
CONTENT = b"Hello, paper!\n"
FIELDS = field(0x82, b"\1") + field(0x03, b"hello.txt")
BODY = FIELDS + b"\0" + CONTENT
PAYLOAD = payload(plaintext(BODY), LOCK)


def document(content: bytes = CONTENT, **facts: object) -> dict[str, object]:
    """What a reader must find. A fact given as None is absent."""
    usual = {"kind": "file", "title": "hello.txt", "path": "hello.txt"}
    known = {**usual, **facts, "length": len(content), "sha256": hashlib.sha256(content).hexdigest()}
    return {name: value for name, value in known.items() if value is not None}


@dataclass(frozen=True)
class Case:
    name: str
    about: str
    text: Iterable[object]
    # A document, or the class of failure.
    expect: dict[str, object] | str
    password: str | None = PASSWORD
    shares: Sequence[str] = ()
    unencrypted: bool = False
    # An identity, and what age gives for the set's lock with it.
    age: tuple[str, bytes] | None = None

    def as_json(self) -> str:
        rule = self.name.split("-")[0]
        entries = {
            "about": self.about,
            "rule": rule.upper() if rule[-1].isdigit() else None,
            "password": self.password,
            "shares": list(self.shares) or None,
            "unencrypted": self.unencrypted or None,
            "identity": self.age and self.age[0],
            "age_key": self.age and list(self.age[1]),
            "failure" if isinstance(self.expect, str) else "document": self.expect,
            "text": [str(line) for line in self.text],
        }
        return (
            json.dumps({name: value for name, value in entries.items() if value is not None}, indent=1) + "\n"
        )


def sealed(text: bytes, lock: Lock = LOCK) -> Sequence[object]:
    """The codes of a plaintext."""
    return frames(payload(text, lock), length=192)


def with_fields(fields: bytes, content: bytes = CONTENT) -> Sequence[object]:
    return sealed(plaintext(fields + b"\0" + content))
