"""The vectors of `K` payloads, both those to restore and those to reject."""

import base64
import struct
from collections.abc import Iterator, Sequence

from case import BODY, LOCK, PASSWORD, Case, document, sealed
from writer import SALT, Lock, argon2id, box, field, frames, locked, noise, payload, plaintext, shares

SET_KEY, OTHER_KEY = noise(32, 11), noise(32, 12)
# age draws its own randomness, so its files are kept here: of SET_KEY, and of that key and one more byte.
IDENTITY = "AGE-SECRET-KEY-1Z9ZAFSSFXMHY3PG8L8VG932EH9W8L90RR6W9CCL03LP5YSFL88TSZPYZ7P"
AGE_FILE = base64.b64decode(
    "YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBibXV3dVBNbGVXY0FuaXBOY294WFVuRjl3Zy8xZW1hMzJoT2hRYllOaFM0"
    "ClJ5bmM1Vm9KSzc2a3l3NDBDcXZFaHI4WUZOWks0SGtNd2dmVEpHQ09DV2sKLS0tICsxQW1aM2xkNmtoZlZ3cTM1UzE2MCtqTUJ1"
    "ekhGUkMwMU9VVnFvZlROdTQK0Z90mqBAzdOAVImJlDRUId8xZZepwPUq2H+ZDlrPgCagg2pgp7Vlv/UHImrwvbn+3rZygs4IXvy2"
    "iCyj29TTXw=="
)
LONG_AGE_FILE = base64.b64decode(
    "YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBRTnV0cDYrT0hjbHhVN3JKd0k5NEdaZFBNaDV0dmltZGtRNWRWSVdqdXgw"
    "CjZJTWh3MWl0VHJOaWN4YlI2c1NlYTB1QTc4aGRsSFJaVTREb3c3VTBPaUUKLS0tIDRrMndRb1hIL1lHeUsvMmh0SHg4MkNjcm5l"
    "L3NuTUFPZjlFU2JQNTM2NXcKEXetcV7N9O/p+en5wWOAyTU8TTc6QJlIIORQkzsUT50SLbErrBhsoX1H58QKrcu+Rgo0aidUR1mU"
    "czPytNkyBhc="
)

TEXT = plaintext(BODY)
SHARES, WORDS = shares(2, 3, identifier=12345)
BY_PASSWORD, BY_SHARES, BY_AGE = box(LOCK, SET_KEY), box(SHARES, SET_KEY), field(ord("R"), AGE_FILE)
UNKNOWN = field(ord("Z"), b"from a later version")
BOTH = [BY_PASSWORD, BY_SHARES]


def codes(locks: Sequence[bytes]) -> Sequence[object]:
    return sealed(TEXT, locked(locks, SET_KEY))


def relocked(locks: Sequence[bytes]) -> Sequence[object]:
    """The set with both locks, after someone without its key has put these in their place."""
    original, parameters = locked(BOTH, SET_KEY), locked(locks, SET_KEY).parameters
    rest = parameters + payload(TEXT, original)[5 + len(original.parameters) :]
    return frames(b"K" + struct.pack(">I", 5 + len(rest)) + rest, length=192)


def accepted() -> Iterator[Case]:
    hello, every = document(), codes([BY_AGE, BY_SHARES, BY_PASSWORD])
    yield Case("lock-password", "The password lock of two.", codes(BOTH), hello)
    yield Case("lock-shares", "The shares lock of two.", codes(BOTH), hello, None, WORDS[1:])
    yield Case("lock-any-order", "The password lock, last of three.", every, hello)
    yield Case("lock-shares-of-three", "The shares lock of three.", every, hello, None, WORDS[:2])
    yield Case("lock-one", "A single lock.", codes([BY_PASSWORD]), hello)
    yield Case(
        "lock-argon2id", "Argon2id.", codes([box(argon2id(PASSWORD, 2, 16), SET_KEY), BY_SHARES]), hello
    )
    yield Case("lock-unknown", "Unknown kinds may repeat.", codes([UNKNOWN, BY_PASSWORD, UNKNOWN]), hello)
    yield Case("lock-most", "255 locks.", codes([field(0, b"")] * 254 + [BY_PASSWORD]), hello)
    yield Case(
        "lock-few-shares", "The password, beside too few shares.", codes(BOTH), hello, shares=WORDS[:1]
    )
    yield Case("lock-age", "An age lock.", codes([BY_AGE]), hello, None, age=(IDENTITY, SET_KEY))


def malformed() -> Iterator[Case]:
    scrypt = b"age-encryption.org/v1\n-> scrypt AAAAAAAAAAAAAAAAAAAAAA 30\n" + AGE_FILE.split(b"\n", 2)[2]
    for name, about, locks in [
        ("k1-none", "No locks.", []),
        ("k1-short", "A password lock that lacks a byte.", [field(ord("P"), BY_PASSWORD[3:-1])]),
        (
            "k1-long",
            "A byte too many, in a lock that is not used.",
            [BY_PASSWORD, field(ord("S"), BY_SHARES[3:] + b"x")],
        ),
        ("k1-two-passwords", "A P and an A lock.", [BY_PASSWORD, box(argon2id(PASSWORD, 1, 8), SET_KEY)]),
        ("k1-two-of-s", "Two S locks.", [*BOTH, BY_SHARES]),
        ("k1-two-of-r", "Two R locks.", [BY_PASSWORD, BY_AGE, BY_AGE]),
        ("k2-not-age", "An R lock that is no age file.", [BY_PASSWORD, field(ord("R"), AGE_FILE[1:])]),
        ("k2-passphrase", "A passphrase stanza.", [BY_PASSWORD, field(ord("R"), scrypt)]),
        ("p4-lock", "A lock that runs past the end.", [BY_PASSWORD, b"Z\xff\xff"]),
        ("p6-lock", "A lock for 1 of 3.", [BY_PASSWORD, box(Lock(b"S", b"\0\1\1\3", OTHER_KEY), SET_KEY)]),
    ]:
        yield Case(name, about, codes(locks), "damaged")
    short = Lock(b"K", locked([BY_PASSWORD], SET_KEY).parameters)
    yield Case("p4-key-check", "It ends in the tag after a key check.", sealed(bytes(27), short), "damaged")
    yield Case("k3-unknown", "Only an unknown lock.", codes([UNKNOWN]), "unsupported")
    costly = box(Lock(b"P", struct.pack(">I", 100_000_001) + SALT, OTHER_KEY), SET_KEY)
    yield Case("p5-lock", "Too many rounds in a lock.", codes([costly, BY_SHARES]), "over-limit")


def shut() -> Iterator[Case]:
    wrong = "wrong-password"
    yield Case("k4-password", "A wrong password.", codes(BOTH), wrong, "Correct horse")
    yield Case(
        "k4-no-fallback-to-shares", "A wrong password, and enough shares.", codes(BOTH), wrong, "x", WORDS
    )
    others = shares(2, 3, identifier=12345, seed=7)[1]
    yield Case("k4-shares", "Sound shares of another key.", codes(BOTH), wrong, None, others)
    long = codes([field(ord("R"), LONG_AGE_FILE)])
    yield Case("k4-age-length", "An age file of 33 bytes.", long, wrong, None, age=(IDENTITY, SET_KEY + b"x"))
    two_keys = codes([box(LOCK, OTHER_KEY), BY_SHARES])
    yield Case("k5-two-keys", "The locks hold different keys.", two_keys, wrong)
    checked = locked(BOTH, SET_KEY)._replace(parameters=locked(BOTH, OTHER_KEY).parameters)
    yield Case(
        "k5-check", "The tag is right, and the key check is another key's.", sealed(TEXT, checked), wrong
    )
    yield Case("k6-shares", "A password, and only a shares lock.", codes([BY_SHARES]), wrong, shares=WORDS)
    yield Case("k6-age", "A password, and only an age lock.", codes([BY_AGE]), wrong)
    yield Case("k7-no-identity", "An age lock, and nothing is given.", codes([BY_AGE]), "usage", None)
    yield Case("u2-locks", "Two locks, and nothing is given.", codes(BOTH), "usage", None)
    yield Case("s3-lock", "One share too few.", codes(BOTH), "incomplete", None, WORDS[:1])
    for name, about, locks in [
        ("dropped", "The other lock is dropped.", [BY_PASSWORD]),
        ("swapped", "The locks change places.", [BY_SHARES, BY_PASSWORD]),
        ("added", "A lock is added.", [*BOTH, UNKNOWN]),
        ("replaced", "The other lock is replaced.", [BY_PASSWORD, box(SHARES, OTHER_KEY)]),
    ]:
        yield Case(f"p7-lock-{name}", about, relocked(locks), wrong)


def rejected() -> Iterator[Case]:
    yield from malformed()
    yield from shut()
