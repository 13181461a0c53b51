"""The vectors that a reader must restore."""

import io
import itertools
import operator
import random
import tarfile
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from case import BODY, CONTENT, FIELDS, LOCK, PASSWORD, PAYLOAD, Case, document, sealed, with_fields
from writer import Lock, argon2id, field, frames, noise, payload, pbkdf2, plaintext, shares, time, typed_copy

HELLO = document()
WHITE_SPACE = [*"\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000", *map(chr, range(0x2000, 0x200B))]


def keys() -> Iterator[Case]:
    text = plaintext(BODY)
    yield Case("example", "The worked example of Formats.md.", frames(PAYLOAD, 1), HELLO)
    yield Case("key-one-round", "The least cost of PBKDF2.", sealed(text, pbkdf2(PASSWORD, 1)), HELLO)
    yield Case("key-argon2id", "Argon2id.", sealed(text, argon2id(PASSWORD, 3, 65)), HELLO)
    yield Case(
        "key-argon2id-least", "The least cost of Argon2id.", sealed(text, argon2id(PASSWORD, 1, 8)), HELLO
    )
    yield Case("key-none", "No encryption.", sealed(text, Lock(b"N")), HELLO, None, unencrypted=True)
    for name, about, password in [
        (
            "accents",
            "The password is given decomposed, and used in normal form C.",
            "cafe\u0301 \u1112\u1161\u11ab",
        ),
        ("spaces", "Spaces at either end belong to the password.", "  two  words "),
        ("long", "All of a long password counts.", "long " * 300 + "end"),
    ]:
        yield Case(f"password-{name}", about, sealed(text, pbkdf2(password)), HELLO, password)


def key_shares() -> Iterator[Case]:
    lock, words = shares(3, 5, identifier=12345)
    codes = sealed(plaintext(BODY), lock)
    numbered = " ".join(f"{number}. {word}" for number, word in enumerate(words[1].split(), 1))
    short = " ".join(word[:4] for word in words[2].split())
    stranger, mistyped = shares(3, 5, identifier=99, seed=5)[1][1], words[1].replace("academic", "acid")
    garbled = " ".join(word[:4] + "xq" for word in words[0].split())
    altered = shares(3, 5, identifier=12345, seed=7)[1][0]
    for name, about, given in [
        ("three-of-five", "Just enough shares, out of order.", [words[4], words[0], words[2]]),
        ("all", "More shares than are needed, and a repeat.", [*words, words[0]]),
        ("as-typed", "Capitals, numbers and four-letter prefixes.", [words[0].upper(), numbered, short]),
        (
            "amid-bad",
            "Enough good shares beside a foreign and a mistyped one.",
            [stranger, mistyped, *words[2:]],
        ),
        ("word-endings", "Letters after the fourth do not count.", [garbled, *words[3:]]),
        ("amid-altered", "Enough good shares beside one that fails the digest.", [altered, *words[2:]]),
    ]:
        yield Case(f"shares-{name}", about, codes, HELLO, None, given)
    yield Case("shares-scanned", "Shares amid the code text.", [words[3], *codes, *words[:2]], HELLO, None)
    first, *rest = frames(payload(plaintext(BODY), lock))
    between = ["Ada has this:", words[1], first, "From Ben:", words[4], *rest, words[2], "That is all."]
    yield Case("shares-between-codes", "Shares and prose between the codes.", between, HELLO, None)
    lock, words = shares(16, 16, identifier=32767)
    yield Case(
        "shares-most", "The largest counts and identifier.", sealed(plaintext(BODY), lock), HELLO, None, words
    )


def bodies() -> Iterator[Case]:
    long = b"".join(b"line %d\n" % (number % 50) for number in range(3000))
    far = noise(200) + bytes(70_000) + noise(200)
    for name, about, flags, content in [
        ("deflate", "Raw DEFLATE.", 1, long),
        ("lzma2", "Raw LZMA2.", 2, long),
        ("lzma2-short", "A body shorter than the least dictionary.", 2, CONTENT),
        ("lzma2-far", "A match that reaches back through the whole body.", 2, far),
        ("empty", "No content.", 0, b""),
        ("binary", "Every byte value.", 0, bytes(range(256))),
    ]:
        text = plaintext(FIELDS + b"\0" + content, flags) + noise(40)
        yield Case(f"body-{name}", f"{about} Padding follows.", sealed(text), document(content))


def folder() -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.PAX_FORMAT) as archive:
        entry = tarfile.TarInfo("hello.txt")
        entry.size = len(CONTENT)
        archive.addfile(entry, io.BytesIO(CONTENT))
    return buffer.getvalue()


def fields() -> Iterator[Case]:
    title, file = "Caf\u00e9 \u65e5\u672c", field(0x82, b"\1")
    every = field(6, time(1_900_000_000, 0)) + field(5, time(1_234_567_890, 999_999_999))
    every += field(4, b"\x01\xa0") + FIELDS + field(1, title.encode())
    full = document(
        title=title, mode=0o640, modified=[1_234_567_890, 999_999_999], created=[1_900_000_000, 0]
    )
    early, note = document(modified=[-86_400, 5]), document(kind="text", title="Note", path=None)
    nameless = document(title="", path=None)
    deep, tamed = document(path="a/b/hello.txt"), document(path="etc/hello.txt")
    for name, about, given, expected in [
        ("all", "Every field, in descending order.", every, full),
        ("text", "Text, with a title and no path.", field(0x82, b"\0") + field(1, b"Note"), note),
        ("no-title", "Neither a title nor a path.", file, nameless),
        ("path-empty", "A path of which nothing is left.", file + field(3, b"../."), nameless),
        ("early", "A time before 1970.", FIELDS + field(5, time(-86_400, 5)), early),
        (
            "mode",
            "Set-user-ID and other high bits are dropped.",
            FIELDS + field(4, b"\xff\xed"),
            document(mode=0o755),
        ),
        (
            "unknown",
            "Unknown fields are skipped, 0x02 among them.",
            field(2, b"xy") * 2 + FIELDS + field(0x7F, b""),
            HELLO,
        ),
        ("path-deep", "A path with folders.", file + field(3, b"a/b/hello.txt"), deep),
        (
            "path-hostile",
            "A path that tries to leave.",
            file + field(3, b"/.././/etc/../hello.txt\0/x"),
            tamed,
        ),
    ]:
        yield Case(f"field-{name}", about, with_fields(given), expected)
    for name, modified, created in [
        ("2038", 2**31, 2**31),
        ("2106", 2**32 + 5, 2**63 - 1),
        ("least", -(2**31), -(2**63)),
    ]:
        given = FIELDS + field(5, time(modified, 0)) + field(6, time(created, 0))
        expected = document(modified=[modified, 0], created=[created, 0])
        yield Case(f"field-time-{name}", "Times that 32 bits cannot hold.", with_fields(given), expected)
    body = field(0x82, b"\2") + field(3, b"papers") + b"\0" + folder()
    expected = document(folder(), kind="folder", title="papers", path="papers")
    yield Case("field-folder", "A folder.", sealed(plaintext(body, 1)), expected)


def parity() -> Iterator[Case]:
    yield Case("parity-only", "No data code at all.", frames(PAYLOAD, 2)[2:], HELLO)
    yield Case(
        "parity-one-code", "A single data code, from its last parity.", frames(PAYLOAD, 5, 94)[-1:], HELLO
    )
    exact = payload(plaintext(BODY) + noise(11), LOCK)
    yield Case("parity-no-filling", "The payload fills its last shard.", frames(exact, 1)[1:], HELLO)
    yield Case("parity-duplex", "The duplex flag.", [replace(f, flags=1) for f in frames(PAYLOAD)], HELLO)
    yield Case(
        "parity-position-255", "The last positions of a full stripe.", frames(PAYLOAD, 254)[-2:], HELLO
    )
    mixed = random.Random(1).sample(frames(PAYLOAD, 12, 10), 10)
    yield Case("parity-any-order", "Any 10 of 22 codes, shuffled, with repeats.", mixed + mixed[:3], HELLO)
    striped = frames(PAYLOAD, 8, 10, stripes=3)
    yield Case("parity-stripes", "Three stripes of 4, 3 and 3 data codes; page 1 lost.", striped[6:], HELLO)
    content = noise(720)
    large = frames(payload(plaintext(FIELDS + b"\0" + content), LOCK), 20, 3, stripes=2)
    yield Case(
        "parity-many-codes",
        "287 codes in two stripes; 20 lost.",
        large[:250] + large[270:],
        document(content),
    )
    first, *rest = frames(PAYLOAD, 1)
    forged = replace(first, shard=first.shard[:-1] + b"?")
    yield Case(
        "parity-false-code", "A wrong shard under a right CRC, with a code to spare.", [forged, *rest], HELLO
    )
    second, twin = rest[0], replace(rest[0], shard=b"?" + rest[0].shard[1:])
    for name, about, codes in [
        ("after", "a false twin after the true code", [first, second, forged]),
        ("before", "a false twin before the true code", [forged, first, second]),
        ("mixed", "a false twin before one code and after another", [forged, first, second, twin]),
    ]:
        yield Case(f"parity-twin-{name}", f"No code to spare, and {about}.", codes, HELLO)
    first, second, *rest = frames(PAYLOAD, 0, 10, stripes=2)
    twins = [replace(frame, shard=bytes(10)) for frame in (first, second)]
    codes = [twins[0], first, second, twins[1], *rest]
    yield Case("parity-twin-stripes", "A false twin in each of two stripes.", codes, HELLO)


def code_text() -> Iterator[Case]:
    codes = [str(frame) for frame in frames(PAYLOAD)]
    other = frames(payload(plaintext(BODY) + b"other", LOCK))[0]
    strangers = ["https://example.org/CP1-2", "WIFI:S:home;;", other, codes[0][:100], "CP2-" + codes[1][4:]]
    forms: list[tuple[str, str, Sequence[object]]] = [
        ("prefixed", "A scanner's prefix, and CRLF.", [f"QR-Code:{code}\r" for code in codes]),
        (
            "csv",
            "A phone app's export.",
            ["n,text,time", *(f'7,"{code}",2031-04-09 10:15' for code in codes)],
        ),
        (
            "wrapped",
            "Digits wrapped at 40 columns.",
            [line for code in codes for line in textwrap.wrap(code, 40)],
        ),
        (
            "spaces",
            "Lower case, and white space of every kind, in the prefix too.",
            ["".join(map(operator.add, code.lower(), itertools.cycle(WHITE_SPACE))) for code in codes],
        ),
        ("one-line", "Codes run together.", ["".join(codes)]),
        ("strangers", "Strangers, broken codes and part of another set.", [*strangers, *codes]),
        (
            "two-cuts",
            "One payload cut in two ways, of which one is complete.",
            [codes[0], *frames(PAYLOAD, 0, 31)],
        ),
    ]
    for name, about, lines in forms:
        yield Case(f"text-{name}", about, lines, HELLO)


def typed() -> Iterator[Case]:
    lines = typed_copy(PAYLOAD)
    sloppy = [line.lower().replace("0", "o").replace("1", "l").replace(" ", "") for line in lines[:2]]
    sloppy += ["Typed from page 1", *("  " + line.replace("1", "I").replace(" ", "-") for line in lines[2:])]
    full = typed_copy(payload(plaintext(BODY) + noise(27), LOCK))
    longest = typed_copy(payload(plaintext(BODY) + noise(4500 - len(PAYLOAD)), LOCK))
    yield Case("typed-example", "The worked example's typed copy.", lines, HELLO)
    yield Case("typed-sloppy", "Any case, spacing and order; O, I and L.", reversed(sloppy), HELLO)
    yield Case("typed-full-line", "The last line is full.", full, HELLO)
    yield Case("typed-longest", "150 data lines.", longest, HELLO)
    yield Case("typed-corrected", "A mistyped line, typed again.", [lines[2][:-1] + "U", *lines], HELLO)
    yield Case(
        "typed-and-codes", "Too few codes, and a whole typed copy.", [frames(PAYLOAD)[0], *lines], HELLO
    )


def cases() -> Iterator[Case]:
    for group in (keys, key_shares, bodies, fields, parity, code_text, typed):
        yield from group()
