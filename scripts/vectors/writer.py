"""Writes each layer of Formats.md, and lets a caller break any rule.

It shares no code with the Swift or with rescue.py.
"""

import hashlib
import hmac
import lzma
import random
import struct
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import shamir_mnemonic as slip39  # type: ignore[import-untyped, unused-ignore]
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from cryptography.hazmat.primitives.kdf.pbkdf2 import PBKDF2HMAC

SALT = bytes(range(16))
NONCE = bytes(range(0xA0, 0xAC))
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
PRIME = 1_048_573


def noise(count: int, seed: int = 0) -> bytes:
    return random.Random(seed).randbytes(count)


def field(tag: int, value: bytes) -> bytes:
    return struct.pack(">BH", tag, len(value)) + value


def time(seconds: int, nanoseconds: int) -> bytes:
    return struct.pack(">qI", seconds, nanoseconds)


def compress(body: bytes, flags: int) -> bytes:
    if flags == 1:
        return zlib.compress(body, 9, wbits=-15)
    if flags == 2:
        dictionary = min(max(len(body), 4 << 10), 16 << 20)
        return lzma.compress(
            body, lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA2, "dict_size": dictionary}]
        )
    return body


def plaintext(
    body: bytes, flags: int = 0, *, stream: bytes | None = None, original: int | None = None
) -> bytes:
    stream = compress(body, flags) if stream is None else stream
    return struct.pack(">BII", flags, len(stream), len(body) if original is None else original) + stream


class Lock(NamedTuple):
    control: bytes
    parameters: bytes = b""
    key: bytes | None = None


def pbkdf2(password: str, rounds: int = 1000) -> Lock:
    key = PBKDF2HMAC(SHA256(), 32, SALT, rounds).derive(unicodedata.normalize("NFC", password).encode())
    return Lock(b"P", struct.pack(">I", rounds) + SALT, key)


def argon2id(password: str, passes: int, memory: int) -> Lock:
    key = Argon2id(salt=SALT, length=32, iterations=passes, lanes=1, memory_cost=memory).derive(
        password.encode()
    )
    return Lock(b"A", struct.pack(">II", passes, memory) + SALT, key)


def shares(
    needed: int, total: int, identifier: int, seed: int = 0, exponent: int = 0
) -> tuple[Lock, list[str]]:
    key = noise(32, seed)
    slip39.shamir.RANDOM_BYTES = random.Random(seed + 1).randbytes
    secret = slip39.EncryptedMasterSecret.from_master_secret(key, b"", identifier, True, 0)
    secret = replace(secret, iteration_exponent=exponent)  # any but 0 is only claimed
    words = [share.mnemonic() for share in slip39.split_ems(1, [(needed, total)], secret)[0]]
    return Lock(b"S", struct.pack(">HBB", identifier, needed, total), key), words


def box(lock: Lock, set_key: bytes) -> bytes:
    """The lock of a `K` payload that the password or the shares of `lock` open."""
    assert lock.key is not None
    cipher, start = (
        ChaCha20Poly1305(hmac.digest(lock.key, b"coldpress lock", "sha256")),
        lock.parameters + NONCE,
    )
    return field(lock.control[0], start + cipher.encrypt(NONCE, set_key, lock.control + start))


def locked(locks: Sequence[bytes], set_key: bytes) -> Lock:
    parameters = (
        bytes([len(locks)]) + b"".join(locks) + hmac.digest(set_key, b"coldpress key check", "sha256")
    )
    return Lock(b"K", parameters, hmac.digest(set_key, b"coldpress payload", "sha256"))


def payload(text: bytes, lock: Lock) -> bytes:
    if lock.key is None:
        rest = lock.parameters + text
        return lock.control + struct.pack(">I", 5 + len(rest)) + rest
    length = 5 + len(lock.parameters) + len(NONCE) + len(text) + 16
    header = lock.control + struct.pack(">I", length) + lock.parameters + NONCE
    return header + ChaCha20Poly1305(lock.key).encrypt(NONCE, text, header)


def set_id(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:8]


def multiply(left: int, right: int) -> int:
    product = 0
    for bit in reversed(range(8)):
        product = product << 1 ^ (0x11D if product & 0x80 else 0) ^ (left if right >> bit & 1 else 0)
    return product


INVERSE = {a: b for a in range(256) for b in range(256) if multiply(a, b) == 1}


@dataclass(frozen=True)
class Frame:
    flags: int
    set_id: bytes
    index: int
    data_codes: int
    all_codes: int
    stripes: int
    rows: int
    columns: int
    shard: bytes

    def packed(self) -> bytes:
        counts = (self.index, self.data_codes, self.all_codes, self.stripes, self.rows, self.columns)
        start = struct.pack(">B8sHHHHBBH", self.flags, self.set_id, *counts, len(self.shard)) + self.shard
        return start + struct.pack(">I", zlib.crc32(start))

    def __str__(self) -> str:
        return code_text(self.packed())


def code_text(frame: bytes) -> str:
    return "CP1-" + "".join(f"{int.from_bytes(frame[at : at + 7]):017}" for at in range(0, len(frame), 7))


def frames(data: bytes, parity: int = 0, length: int = 52, stripes: int = 1) -> list[Frame]:
    filled = data + noise(-len(data) % length)
    shards = [filled[at : at + length] for at in range(0, len(filled), length)]
    count = len(shards)
    for index in range(count, count + parity):
        total = bytearray(length)
        for position, shard in enumerate(shards[index % stripes : count : stripes]):
            for at, byte in enumerate(shard):
                total[at] ^= multiply(byte, INVERSE[index // stripes ^ position])
        shards.append(bytes(total))
    return [Frame(0, set_id(data), i, count, len(shards), stripes, 3, 2, s) for i, s in enumerate(shards)]


def spell(value: int, digits: int) -> str:
    return "".join(ALPHABET[value >> 5 * place & 31] for place in reversed(range(digits)))


def typed_line(number: int, digits: str, *, count: str = "", hidden: str = "") -> str:
    groups = [f"{number:03}", *(digits[at : at + 4] for at in range(0, len(digits), 4)), *count.split()]
    characters = hidden + "".join(groups) + "0000"
    value = sum(ALPHABET.index(c) << 5 * place for place, c in enumerate(reversed(characters)))
    return " ".join([*groups, spell(-value % PRIME, 4)])


def typed_copy(data: bytes, identity: bytes | None = None) -> list[str]:
    name = (identity or set_id(data)).hex().upper()
    data += bytes(-len(data) % 5)
    pieces = [data[at : at + 30] for at in range(0, len(data), 30)]
    digits = [spell(int.from_bytes(piece), len(piece) // 5 * 8) for piece in pieces]
    header = typed_line(0, name, count=f"{len(pieces):03}")
    return [header, *(typed_line(number, line, hidden=name) for number, line in enumerate(digits, 1))]
