"""Opens a vault from Formats.md alone, sharing no code with coldpress. It changes nothing.

Usage: python3 open_vault.py FOLDER PASSWORD_FILE, which prints each document as a line of JSON.
"""

import hashlib
import json
import sqlite3
import struct
import sys
import unicodedata
from contextlib import closing
from pathlib import Path

from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from cryptography.hazmat.primitives.keywrap import aes_key_unwrap

Fields = list[tuple[int, bytes]]


def unlock(folder: Path, password: str) -> tuple[bytes, bytes]:
    """The vault ID and the global key."""
    header = json.loads((folder / "vault.json").read_bytes())
    if header["version"] != 1 or header["kdf"] not in ("pbkdf2-hmac-sha256", "argon2id"):
        raise ValueError("unsupported vault")
    vault_id, salt, wrapped = (bytes.fromhex(header[name]) for name in ("id", "salt", "wrapped_key"))
    secret = unicodedata.normalize("NFC", password).encode()
    if header["kdf"] == "argon2id":
        passes, memory = header["passes"], header["memory_kib"]
        costs = struct.pack(">II", passes, memory)
        key = Argon2id(salt=salt, length=32, iterations=passes, lanes=1, memory_cost=memory).derive(secret)
    else:
        costs = struct.pack(">I", header["rounds"])
        key = hashlib.pbkdf2_hmac("sha256", secret, salt, header["rounds"])
    if hashlib.sha256(vault_id + costs + salt + wrapped).digest()[:8] != bytes.fromhex(header["check"]):
        raise ValueError("vault.json is damaged")
    return vault_id, aes_key_unwrap(key, wrapped)


def unseal(sealed: bytes, key: bytes, vault_id: bytes, document_id: str, column: str) -> bytes:
    return ChaCha20Poly1305(key).decrypt(sealed[:12], sealed[12:], vault_id + (document_id + column).encode())


def take_fields(data: bytes, critical: int) -> tuple[Fields, bytes]:
    """The fields at the front of `data`, and what follows their end mark."""
    fields = []
    while tag := data[0]:
        if tag & 0x80 and tag != critical:
            raise ValueError(f"unsupported critical field {tag:#x}")
        end = 3 + int.from_bytes(data[1:3])
        fields.append((tag, data[3:end]))
        data = data[end:]
    return fields, data[1:]


def describe(metadata: bytes, plaintext: bytes) -> dict[str, object]:
    repeated, rest = take_fields(metadata, critical=0x81)
    history, body = dict(repeated), dict(take_fields(rest, critical=0x82)[0])
    if plaintext[:4] != history[0x04]:
        raise ValueError("the sizes disagree")
    path = body.get(0x03, b"")
    return {
        "title": body.get(0x01, path.split(b"/")[-1]).decode(errors="replace"),
        "name": path.decode(errors="replace") or None,
        "kind": ["text", "file", "folder"][body[0x82][0]],
        "revision": int.from_bytes(history[0x81]),
        "sets": [
            [
                {0x05: "printed", 0x06: "imported"}[tag],
                value[:8].hex("-", 2).upper(),
                int.from_bytes(value[8:12]),
            ]
            for tag, value in repeated
            if tag in (0x05, 0x06)
        ],
        "sha256": hashlib.sha256(plaintext[4 : 4 + int.from_bytes(plaintext[:4])]).hexdigest(),
    }


def documents(folder: Path, password: str) -> dict[str, dict[str, object]]:
    vault_id, global_key = unlock(folder, password)
    with closing(
        sqlite3.connect((folder / "vault.sqlite").resolve().as_uri() + "?mode=ro", uri=True)
    ) as database:
        rows = database.execute(
            "SELECT id, key_name, metadata, content FROM documents JOIN contents USING (id)"
        )
        found = {}
        for document_id, key_name, metadata, content in rows:
            key = aes_key_unwrap(global_key, (folder / "keys" / key_name).read_bytes())
            found[document_id] = describe(
                unseal(metadata, key, vault_id, document_id, "metadata"),
                unseal(content, key, vault_id, document_id, "content"),
            )
    return found


if __name__ == "__main__":
    first_line = Path(sys.argv[2]).read_text(encoding="utf-8").split("\n")[0]
    for name, document in documents(Path(sys.argv[1]), first_line).items():
        print(json.dumps({"id": name, **document}))
