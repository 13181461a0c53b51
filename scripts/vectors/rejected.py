"""The vectors that a reader must reject. Each name starts with its rule in Formats.md."""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import replace

from case import BODY, FIELDS, LOCK, PAYLOAD, Case, sealed, with_fields
from writer import (
    SALT,
    Lock,
    code_text,
    compress,
    field,
    frames,
    noise,
    payload,
    plaintext,
    set_id,
    shares,
    time,
    typed_copy,
    typed_line,
)

TEXT = plaintext(BODY)


def codes() -> Iterator[Case]:
    (frame,) = frames(PAYLOAD, length=94)
    text = str(frame)
    # Adding 2^56 leaves the group's seven bytes, and so the CRC, as they were.
    start = next(at for at in range(55, len(text), 17) if int(text[at : at + 17]) + 2**56 < 10**17)
    overflowing = text[:start] + str(int(text[start : start + 17]) + 2**56) + text[start + 17 :]
    yield Case("c1-version", "Format version 2.", ["CP2-" + text[4:]], "unsupported")
    yield Case("c1-last-version", "Format version 9.", ["CP9-" + text[4:55]], "unsupported")
    near = [start + text[4:] for start in ("CP0-", "CP01-", "CP10-", "CP1252-")] + ["CP2-" + text[4:54]]
    yield Case("c6-no-version", "Texts that only resemble a code of another version.", near, "incomplete")
    yield Case("c2-cut-short", "The last digit is lost.", [text[:-1]], "incomplete")
    yield Case("c2-overflow", "A group is 2^56 too large.", [overflowing], "incomplete")
    yield Case("c3-crc", "A wrong CRC.", [code_text(frame.packed()[:-4] + bytes(4))], "incomplete")
    yield Case("c4-flag", "Flag bit 1.", [replace(frame, flags=2)], "unsupported")
    for name, about, broken in [
        ("index", "The index is n.", replace(frame, index=1)),
        ("no-data", "k is 0.", replace(frame, data_codes=0)),
        ("too-much-data", "k is above n.", replace(frame, data_codes=2)),
        ("no-stripes", "S is 0.", replace(frame, stripes=0)),
        ("too-many-stripes", "S is above k.", replace(frame, stripes=2, all_codes=2)),
        ("long-stripe", "A stripe of 257.", replace(frame, all_codes=257)),
        ("no-rows", "No rows.", replace(frame, rows=0)),
        ("no-columns", "No columns.", replace(frame, columns=0)),
        ("length", "The frame is no multiple of 7 bytes.", replace(frame, shard=PAYLOAD)),
    ]:
        yield Case(f"c5-{name}", about, [broken], "incomplete")
    lopsided = [frame for frame in frames(PAYLOAD, 8, 10, stripes=2) if frame.index not in (0, 2, 4, 6, 8)]
    huge = replace(frame, data_codes=65_535, all_codes=65_535, stripes=256)
    yield Case("c6-nothing", "No code at all.", ["Dear reader,"], "incomplete")
    yield Case("c6-one-short", "One code too few, and a repeat.", frames(PAYLOAD, 2)[2:3] * 2, "incomplete")
    yield Case("c6-stripe", "More than k codes, but too few in one stripe.", lopsided, "incomplete")
    yield Case("c6-huge", "One code of the largest set.", [huge], "incomplete")
    halves = [frames(PAYLOAD)[0], frames(PAYLOAD, 1)[1]]
    yield Case("c6-two-cuts", "Frames whose headers differ do not mix.", halves, "incomplete")


def typed() -> Iterator[Case]:
    header, first, *rest = typed_copy(PAYLOAD)
    foreign = typed_copy(PAYLOAD, identity=bytes(8))[1]
    empty = typed_line(0, set_id(PAYLOAD).hex().upper(), count="000")
    for name, about, lines in [
        ("t1-character", "A wrong character in line 1.", [header, first[:4] + "Z" + first[5:], *rest]),
        (
            "t1-swap",
            "A swapped pair in line 1.",
            [header, first[:4] + first[5] + first[4] + first[6:], *rest],
        ),
        (
            "t1-numbers",
            "Lines 1 and 2 trade numbers.",
            [header, "002" + first[3:], "001" + rest[0][3:], *rest[1:]],
        ),
        ("t1-header", "A wrong count in the header.", [header.replace(" 004 ", " 003 "), first, *rest]),
        ("t1-other-set", "Line 1 has another set's check.", [header, foreign, *rest]),
        ("t2-line", "Line 1 is missing.", [header, *rest]),
        ("t2-header", "The header is missing.", [first, *rest]),
        ("t2-no-lines", "The header counts no lines.", [empty]),
        ("t2-too-long", "151 lines.", typed_copy(payload(TEXT + noise(4420), LOCK))),
    ]:
        yield Case(name, about, lines, "incomplete")


def key_shares() -> Iterator[Case]:
    lock, words = shares(2, 3, identifier=12345)
    text = sealed(TEXT, lock)
    for name, about, second in [
        ("s1-unknown-word", "A word that is not in the list.", words[1].replace("academic", "akademic")),
        ("s1-checksum", "A wrong word from the list.", words[1].replace("academic", "acid")),
        ("s1-length", "The last word is left out.", words[1].rsplit(" ", 1)[0]),
        ("s2-identifier", "A share of another set.", shares(2, 3, identifier=99)[1][1]),
        ("s2-threshold", "A share with another K.", shares(3, 3, identifier=12345)[1][1]),
        ("s3-repeat", "One share, twice.", words[0]),
    ]:
        yield Case(name, about, text, "incomplete", None, [words[0], second])
    yield Case("s3-none", "No shares.", text, "incomplete", None)
    others = shares(2, 3, identifier=12345, seed=7)[1]
    yield Case(
        "s4-digest", "Two keys with one identifier.", text, "wrong-password", None, [words[0], others[1]]
    )
    costly = shares(2, 3, identifier=12345, exponent=14)[1]
    yield Case("s5-exponent", "The iteration exponent 14.", text, "over-limit", None, costly)
    yield Case("p7-shares", "Sound shares of another key.", text, "wrong-password", None, others)
    yield Case("p8-shares", "A password for a set with shares.", [*text, *words], "wrong-password")
    for name, values in [
        ("identifier", (32768, 2, 3)),
        ("k-1", (1, 1, 3)),
        ("k-4", (1, 4, 3)),
        ("n-17", (1, 2, 17)),
    ]:
        text = sealed(TEXT, lock._replace(parameters=struct.pack(">HBB", *values)))
        yield Case(f"p6-{name}", f"Identifier, K and N are {values}.", text, "damaged", None, words)


def payloads() -> Iterator[Case]:
    identity, changed = set_id(PAYLOAD), PAYLOAD[:-1] + b"?"
    trailing = [replace(frame, set_id=identity) for frame in frames(PAYLOAD + bytes(52))]
    false = [replace(frame, set_id=identity) for frame in frames(changed)]
    yield Case("p1-early", "The payload ends before the last data shard.", trailing, "damaged")
    yield Case("p1-late", "The payload is longer than its shards.", frames(PAYLOAD[:52]), "damaged")
    yield Case(
        "p1-typed", "Seven spare bytes in a typed copy.", typed_copy(PAYLOAD + bytes(7), identity), "damaged"
    )
    yield Case("p2-codes", "A wrong shard under a right CRC, and no code to spare.", false, "damaged")
    yield Case("p2-typed", "A wrong line under a right check.", typed_copy(changed, identity), "damaged")
    yield Case("p3-control", "The control byte Q.", sealed(TEXT, LOCK._replace(control=b"Q")), "unsupported")
    yield Case(
        "p4-parameters", "It ends in the salt.", sealed(b"", Lock(b"P", LOCK.parameters[:9])), "damaged"
    )
    yield Case("p4-tag", "It ends in the tag.", sealed(bytes(27), Lock(b"P", LOCK.parameters)), "damaged")
    for name, control, costs in [
        ("no-rounds", b"P", [0]),
        ("many-rounds", b"P", [100_000_001]),
        ("no-passes", b"A", [0, 8]),
        ("many-passes", b"A", [17, 8]),
        ("little-memory", b"A", [1, 7]),
        ("much-memory", b"A", [1, (4 << 20) + 1]),
    ]:
        lock = Lock(control, b"".join(cost.to_bytes(4) for cost in costs) + SALT, LOCK.key)
        yield Case(f"p5-{name}", f"The costs are {costs}.", sealed(TEXT, lock), "over-limit")
    yield Case("p7-password", "A wrong password.", frames(PAYLOAD), "wrong-password", "Correct horse")
    for name, at in [("salt", 9), ("nonce", 25), ("ciphertext", 70), ("tag", len(PAYLOAD) - 1)]:
        flipped = PAYLOAD[:at] + bytes([PAYLOAD[at] ^ 1]) + PAYLOAD[at + 1 :]
        yield Case(
            f"p7-{name}",
            f"A bit of the {name} is flipped; the set ID agrees.",
            frames(flipped),
            "wrong-password",
        )
    unencrypted = sealed(TEXT, Lock(b"N"))
    yield Case("p8-password", "A password for an unencrypted set.", unencrypted, "wrong-password")
    yield Case(
        "p8-unexpected", "An unencrypted set that nobody expects.", unencrypted, "wrong-password", None
    )


def plaintexts() -> Iterator[Case]:
    yield Case("b1-header", "Eight bytes of plaintext.", sealed(TEXT[:8]), "damaged")
    yield Case("b1-stored-length", "The body runs past the end.", sealed(TEXT[:-1]), "damaged")
    yield Case("b2-flags", "Flags 3.", sealed(plaintext(BODY, 3)), "unsupported")
    yield Case("b2-high-flag", "Flags 0x80.", sealed(plaintext(BODY, 0x80)), "unsupported")
    yield Case(
        "b3-length", "256 MiB and a byte.", sealed(plaintext(BODY, 1, original=2**28 + 1)), "over-limit"
    )
    wrapped = plaintext(BODY, 1, stream=zlib.compress(BODY))
    yield Case("b4-stored", "The lengths differ.", sealed(plaintext(BODY, original=len(BODY) - 1)), "damaged")
    yield Case("b4-deflate-wrapped", "A zlib wrapper.", sealed(wrapped), "damaged")
    for flags, method in [(1, "deflate"), (2, "lzma2")]:
        stream = compress(BODY, flags)
        for name, about, text in [
            ("longer", "It yields a byte too many.", plaintext(BODY, flags, original=len(BODY) - 1)),
            ("shorter", "It yields a byte too few.", plaintext(BODY, flags, original=len(BODY) + 1)),
            (
                "unended",
                "Its last byte is in the padding.",
                plaintext(BODY, flags, stream=stream[:-1]) + stream[-1:],
            ),
            ("trailing", "A byte follows its end.", plaintext(BODY, flags, stream=stream + b"\0")),
            ("invalid", "It is no stream.", plaintext(BODY, flags, stream=b"\x7f" * 9)),
        ]:
            yield Case(f"b4-{method}-{name}", about, sealed(text), "damaged")


def bodies() -> Iterator[Case]:
    yield Case("b5-empty", "An empty body.", sealed(plaintext(b"") + bytes(9)), "damaged")
    yield Case(
        "b5-unended", "The zero byte is in the padding.", sealed(plaintext(FIELDS) + bytes(9)), "damaged"
    )
    yield Case(
        "b5-overrun", "A field longer than the body.", with_fields(FIELDS + b"\x01\xff\xff"), "damaged"
    )
    for name, about, fields in [
        ("repeated", "Two paths.", FIELDS + field(3, b"hello.txt")),
        ("no-kind", "No kind.", field(3, b"hello.txt")),
        ("kind-length", "A kind of two bytes.", field(0x82, b"\1\0")),
        ("mode-length", "A mode of four bytes.", FIELDS + field(4, bytes(4))),
        ("modified-length", "A time of eight bytes.", FIELDS + field(5, bytes(8))),
        ("created-length", "A time of no bytes.", FIELDS + field(6, b"")),
        ("nanoseconds", "A whole second of nanoseconds.", FIELDS + field(5, time(0, 10**9))),
    ]:
        yield Case(f"b6-{name}", about, with_fields(fields), "damaged")
    yield Case(
        "b7-critical", "The critical tag 0x81.", with_fields(FIELDS + field(0x81, b"x")), "unsupported"
    )
    yield Case("b7-kind", "Kind 3.", with_fields(field(0x82, b"\3")), "unsupported")


def wide_numbers() -> Iterator[Case]:
    """Numbers that are negative, or do not fit, in a signed integer of 32 bits."""
    for name, number in [("2-31", 2**31), ("2-32", 2**32 - 1)]:
        about, wide = f"is {number}.", number.to_bytes(4)
        claiming = PAYLOAD[:1] + wide + PAYLOAD[5:]
        yield Case(f"p1-length-{name}", f"The payload's length {about}", frames(claiming), "damaged")
        yield Case(f"p1-typed-{name}", f"The payload's length {about}", typed_copy(claiming), "damaged")
        for cost, control, parameters in [
            ("rounds", b"P", wide),
            ("passes", b"A", wide + (8).to_bytes(4)),
            ("memory", b"A", (1).to_bytes(4) + wide),
        ]:
            codes = sealed(TEXT, Lock(control, parameters + SALT, LOCK.key))
            yield Case(f"p5-{cost}-{name}", f"The cost in {cost} {about}", codes, "over-limit")
        yield Case(
            f"b1-stored-{name}", f"The stored length {about}", sealed(TEXT[:1] + wide + TEXT[5:]), "damaged"
        )
        yield Case(
            f"b3-length-{name}",
            f"The original length {about}",
            sealed(plaintext(BODY, 2, original=number)),
            "over-limit",
        )
        yield Case(
            f"b6-nanoseconds-{name}",
            f"The count of nanoseconds {about}",
            with_fields(FIELDS + field(6, time(0, number))),
            "damaged",
        )
    (frame,) = frames(PAYLOAD, length=32_770)
    vast = [
        replace(frame, data_codes=65_535, all_codes=65_535, stripes=stripes, rows=255, columns=255)
        for stripes in (256, 65_535)
    ]
    yield Case("c6-vast", "Two cuts that each claim more than 2^31 bytes.", vast, "incomplete")


def choices() -> Iterator[Case]:
    two = [*frames(PAYLOAD), *sealed(TEXT + b"another")]
    yield Case("u1-two-sets", "Two complete sets, and one document is asked for.", two, "usage")
    yield Case("u2-no-password", "A password set, and no password.", frames(PAYLOAD), "usage", None)


def cases() -> Iterator[Case]:
    for group in (codes, typed, key_shares, payloads, plaintexts, bodies, wide_numbers, choices):
        yield from group()
