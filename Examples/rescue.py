#!/usr/bin/env python3
"""Restores a coldpress paper backup (format 1) without coldpress. Needs Python 3.8 or later.

Scan the square codes with any QR reader, or type in the numbered lines, and save the text in a
file. Add the words of the key sheets, if there are any. Order and repeats do not matter. Then run

    python3 rescue.py codes.txt

Exit status: 0 done, 1 failed, 2 wrong usage, 3 more is needed, 4 wrong password or altered data.
"""
# MIT licence. Formats.md, in the coldpress source, explains every step.

from __future__ import annotations

import argparse
import functools
import getpass
import hashlib
import hmac
import itertools
import lzma
import os
import re
import struct
import sys
import unicodedata
import zlib
from typing import Iterator

STATUS = {"usage": 2, "incomplete": 3, "wrong-password": 4}  # every other failure is 1


class Failure(Exception):
    """Raised with the class of the failure and a message."""


def need(condition: object, kind: str, message: str) -> None:
    if not condition:
        raise Failure(kind, message)


def say(message: str) -> None:
    print(message, file=sys.stderr)


def number(data: bytes) -> int:
    return int.from_bytes(data, "big")


def xor(a: bytes, b: bytes) -> bytes:
    return (number(a) ^ number(b)).to_bytes(len(a), "big")


# ---- Codes: text to frames, and frames to a payload ----

EXP = [1]  # the powers of 2 in GF(256)
while len(EXP) < 255:
    EXP.append(EXP[-1] * 2 ^ (0x11D if EXP[-1] > 127 else 0))
LOG = {value: power for power, value in enumerate(EXP)}
# data.translate(TIMES[e]) multiplies each byte by EXP[e], and TIMES[-e] divides by it.
TIMES = [bytes([0] + [EXP[(LOG[b] + e) % 255] for b in range(1, 256)]) for e in range(255)]


def unpack_digits(digits: str, size: int) -> bytes:
    groups = [int(group) for group in re.findall(".{17}", digits[: size // 7 * 17])]
    need(len(groups) * 7 == size and max(groups) < 2**56, "incomplete", "A code is garbled.")
    return b"".join(group.to_bytes(7, "big") for group in groups)


def read_frame(version: str, digits: str) -> tuple[bytes, int, bytes]:
    """Returns the header without its index, the index and the shard."""
    need(version == "1", "unsupported", f"A code is in format {version}; this script reads 1.")
    header = struct.unpack(">B8xHHHHBBH", unpack_digits(digits, 21))
    flags, index, k, n, stripes, rows, columns, length = header
    frame = unpack_digits(digits, length + 25)
    need(zlib.crc32(frame[:-4]) == number(frame[-4:]), "incomplete", "A code is garbled.")
    need(flags < 2, "unsupported", "A code has a flag that this script does not know.")
    valid = 1 <= stripes <= k <= n <= 256 * stripes and index < n and rows and columns and length
    need(valid, "incomplete", "A code has an impossible header.")
    return frame[:9] + frame[11:21], index, frame[21:-4]


def repair(shards: dict[int, bytes], count: int) -> dict[int, bytes]:
    """Completes a stripe that has `count` data positions. Shards are keyed by position."""
    lost = [t for t in range(count) if t not in shards]
    rows = []  # an equation is the factors of the lost shards, followed by their sum
    for j in [j for j in shards if j >= count][: len(lost)]:
        total = shards[j]
        for t in shards.keys() & range(count):
            total = xor(total, shards[t].translate(TIMES[-LOG[j ^ t]]))
        rows.append(bytes(EXP[-LOG[j ^ t]] for t in lost) + total)
    for c in range(len(lost)):  # Gaussian elimination
        rows[c] = rows[c].translate(TIMES[-LOG[rows[c][c]]])
        for r, row in enumerate(rows):
            if r != c and row[c]:
                rows[r] = xor(row, rows[c].translate(TIMES[LOG[row[c]]]))
    return {**shards, **{t: row[len(lost) :] for t, row in zip(lost, rows)}}


def trim(data: bytes, slack: int, set_id: str) -> bytes:
    """The payload in `data`, if it ends in the last `slack` bytes and is the set's. Else empty."""
    length = number(data[1:5])
    is_right = hashlib.sha256(data[:length]).hexdigest().upper().startswith(set_id)
    return data[:length] if is_right and 0 <= len(data) - length < slack else b""


def trials(rivals: dict[int, list[bytes]]) -> Iterator[dict[int, bytes]]:
    """The shards to try, by index. A code may be wrong in spite of its CRC."""
    for mix in itertools.islice(itertools.product(*rivals.values()), 256):
        yield dict(zip(rivals, mix))
    for suspect in rivals:
        yield {i: rivals[i][0] for i in rivals if i != suspect}


def join_codes(header: bytes, rivals: dict[int, list[bytes]]) -> bytes:
    k, n, count, rows, columns, length = struct.unpack(">HHHBBH", header[9:])
    sizes = [len(range(s, k, count)) for s in range(count)]
    for shards in trials(rivals):
        stripes: list[dict[int, bytes]] = [{} for _ in sizes]
        for i in shards:
            stripes[i % count][i // count] = shards[i]
        short = [max(0, size - len(stripe)) for stripe, size in zip(stripes, sizes)]
        if any(short) and len(shards) == len(rivals):
            wanted = [i for i in range(n) if i not in shards and short[i % count]]
            pages = ", ".join(map(str, sorted({i // (rows * columns) + 1 for i in wanted})))
            raise Failure("incomplete", f"Scan {sum(short)} more code(s), from page(s) {pages}.")
        if not any(short):
            stripes = [repair(stripe, size) for stripe, size in zip(stripes, sizes)]
            data = b"".join(stripes[i % count][i // count] for i in range(k))
            if payload := trim(data, length, header[1:9].hex().upper()):
                return payload
    raise Failure("damaged", "The codes do not match their set ID. Scan them all again.")


# ---- Typed lines ----

BASE32 = str.maketrans("OILABCDEFGHJKMNPQRSTVWXYZU", "011abcdefghijklmnopqrstuv?")


def base32(text: str) -> int:
    return int(text.translate(BASE32), 32)


def is_checked(line: str) -> bool:
    return "U" not in line and base32(line) % 1048573 == 0


def typed_lines(text: str) -> list[str]:
    lines = [re.sub("[^0-9A-Z]", "", line) for line in text.upper().splitlines()]
    return [line.translate(str.maketrans("OIL", "011")) for line in lines if len(line) < 60]


def join_lines(set_id: str, count: int, lines: list[str]) -> bytes:
    lines = [line for line in lines if re.fullmatch(r"\d{3}(.{8})+.{4}", line)]
    good = {int(line[:3]): line[3:-4] for line in lines if is_checked(set_id + line)}
    bad = ", ".join(f"{n:03}" for n in range(1, count + 1) if n not in good)
    need(not bad, "incomplete", f"Typed line(s) {bad}: missing or mistyped.")
    digits = "".join(good[n] for n in range(1, count + 1))
    payload = trim(base32(digits).to_bytes(len(digits) // 8 * 5, "big"), 5, set_id)
    need(payload, "damaged", "The typed lines do not match their set ID. Check them all.")
    return payload


def find_payloads(text: str) -> tuple[dict[str, bytes], list[tuple[str, Failure]]]:
    """Returns the complete payloads by set ID, and what is wrong with everything else."""
    cuts: dict[bytes, dict[int, list[bytes]]] = {}
    problems = []
    pieces = re.split(r"CP([1-9])-(?=\d{51})", re.sub(r"[\s>]", "", text.upper()))
    for version, rest in zip(pieces[1::2], pieces[2::2]):
        try:
            header, index, shard = read_frame(version, re.sub(r"\D", "", rest))
            rivals = cuts.setdefault(header, {}).setdefault(index, [])
            rivals += [shard] * (shard not in rivals)
        except Failure as failure:
            problems.append(("", failure))
    if cuts:  # a bad code matters only when there are no good ones
        problems.clear()
    jobs = [(h[1:9].hex().upper(), functools.partial(join_codes, h, cuts[h])) for h in cuts]
    lines = typed_lines(text)
    for line in dict.fromkeys(lines):
        match = re.fullmatch(r"000([0-9A-F]{16})(\d{3}).{4}", line)
        if match and is_checked(line) and 1 <= int(match[2]) <= 150:
            jobs.append((match[1], functools.partial(join_lines, match[1], int(match[2]), lines)))
    if not jobs and any(re.fullmatch(r"001(.{8})+.{4}", line) for line in lines):
        problems.append(("", Failure("incomplete", "Typed line 000: missing or mistyped.")))
    payloads = {}
    for set_id, job in jobs:
        try:
            payloads[set_id] = job()
        except Failure as failure:
            problems.append((set_id, failure))
    return payloads, [problem for problem in problems if problem[0] not in payloads]


# ---- Keys ----


def key_from_shares(text: str, identifier: int, needed: int) -> bytes:
    import shamir_mnemonic as slip39  # type: ignore[import-untyped, unused-ignore]

    known = {word[:4]: word for word in slip39.wordlist.WORDLIST}
    found = re.findall(r"(?:\b(\d\d?)\W*)?([a-z]+)", text.lower())
    start_words = [slip39.wordlist.WORDLIST[i] for i in divmod(identifier << 5 | 16, 1024)]
    shares, start = set(), 0
    while start + 30 <= len(found):
        run, start = found[start : start + 33], start + 1
        if {int(n or 0) for n, _ in run} == set(range(1, 34)):  # numbered, perhaps in columns
            run.sort(key=lambda pair: int(pair[0]))
        words = [known.get(word[:4], "?") for _, word in run]
        if words.count("?") > 5:
            continue
        name = f"The share that starts '{' '.join(word for _, word in run[:4])}'"
        try:
            share = slip39.Share.from_mnemonic(" ".join(words))
        except slip39.MnemonicError:
            if words[2] == "academic" or words[:2] == start_words:  # as every share starts
                where = f" at word {words.index('?') + 1}" if "?" in words else ""
                say(f"{name} is mistyped{where}.")
            continue
        start += 32
        if (share.identifier, share.member_threshold) == (identifier, needed):
            need(share.iteration_exponent <= 13, "over-limit", f"{name} is too costly to open.")
            shares.add(" ".join(words))
        else:
            say(f"{name} belongs to another set.")
    need(len(shares) >= needed, "incomplete", f"Add {needed - len(shares)} more key sheet(s).")
    for chosen in itertools.combinations(shares, needed):
        try:
            return bytes(slip39.combine_mnemonics(chosen))
        except slip39.MnemonicError:
            continue
    raise Failure("wrong-password", "The shares do not fit together.")


@functools.lru_cache(maxsize=None)
def read_password(path: str | None) -> bytes:
    if path is None:
        need(sys.stdin.isatty(), "usage", "A password is needed: use --password-file.")
        text = getpass.getpass("Password (it does not show as you type): ")
    else:
        raw = read_file(path)
        text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    return unicodedata.normalize("NFC", re.split("[\r\n]", text)[0]).encode()


@functools.lru_cache(maxsize=None)
def key_from_password(path: str | None, parameters: bytes) -> bytes:
    cost, salt = number(parameters[:4]), parameters[-16:]
    if len(parameters) == 20:
        return hashlib.pbkdf2_hmac("sha256", read_password(path), salt, cost)
    memory = number(parameters[4:8])
    from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

    argon2 = Argon2id(salt=salt, length=32, iterations=cost, lanes=1, memory_cost=memory)
    return argon2.derive(read_password(path))


# ---- ChaCha20-Poly1305 (RFC 8439), which Python's library lacks ----

COLUMNS = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
DIAGONALS = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]
STEPS = [  # add word b to word a, xor that into word d, and rotate word d
    step
    for a, b, c, d in (COLUMNS + DIAGONALS) * 10
    for step in ((a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7))
]


def chacha20(key: bytes, nonce: bytes, block: int) -> bytes:
    start = struct.unpack("<16I", b"expand 32-byte k" + key + struct.pack("<I", block) + nonce)
    x = list(start)
    for a, b, d, turn in STEPS:
        x[a] = (x[a] + x[b]) & 0xFFFFFFFF
        mixed = x[d] ^ x[a]
        x[d] = (mixed << turn | mixed >> (32 - turn)) & 0xFFFFFFFF
    return struct.pack("<16I", *((a + b) & 0xFFFFFFFF for a, b in zip(x, start)))


def poly1305(key: bytes, data: bytes) -> bytes:
    r = int.from_bytes(key[:16], "little") & 0x0FFFFFFC0FFFFFFC0FFFFFFC0FFFFFFF
    total = 0
    for i in range(0, len(data), 16):
        total = (total + int.from_bytes(data[i : i + 16] + b"\1", "little")) * r % (2**130 - 5)
    return (total + int.from_bytes(key[16:32], "little")).to_bytes(17, "little")[:16]


def decrypt(key: bytes, header: bytes, ciphertext: bytes, tag: bytes) -> bytes:
    nonce = header[-12:]
    signed = b"".join(part + bytes(-len(part) % 16) for part in (header, ciphertext))
    signed += struct.pack("<QQ", len(header), len(ciphertext))
    is_right = poly1305(chacha20(key, nonce, 0), signed) == tag
    need(is_right, "wrong-password", "The password or key is wrong, or the data was altered.")
    stream = b"".join(chacha20(key, nonce, 1 + i) for i in range(len(ciphertext) // 64 + 1))
    return xor(ciphertext, stream[: len(ciphertext)])


# ---- Payload to plaintext, to body, to document ----


SIZES = {"P": 20, "A": 24, "S": 4}  # of the parameters
ANYONE = "This set opens without a password, so anyone could have made it."
AGE_STEPS = """This set opens with an age identity. Add --age-out lock.age, then run
    age -d -i IDENTITY -o key.bin lock.age
and then run this with --age-key key.bin. Delete key.bin afterwards."""


def check_limits(kind: str, parameters: bytes) -> None:
    cost, memory = number(parameters[:4]), number(parameters[4:8])
    if kind == "S":
        identifier, k, n = struct.unpack(">HBB", parameters)
        need(identifier < 2**15 and 2 <= k <= n <= 16, "damaged", "The share counts are wrong.")
    else:
        is_usual = 1 <= cost <= 10**8 if kind == "P" else 1 <= cost <= 16 and 8 <= memory <= 2**22
        need(is_usual, "over-limit", "The key's cost is out of range.")


def secret(kind: str, parameters: bytes, text: str, options: argparse.Namespace) -> bytes:
    if kind != "S":
        return key_from_password(options.password_file, parameters)
    key = key_from_shares(text, number(parameters[:2]), parameters[2])
    say(f"{ANYONE} Trust it as far as you trust its key sheets.")
    return key


def read_locks(payload: bytes) -> tuple[dict[str, bytes], int]:
    """Returns the known locks by kind, and where the key check starts."""
    locks: dict[str, bytes] = {}
    at = 6
    need(number(payload[5:6]), "damaged", "The set has no locks.")
    for _ in range(payload[5]):
        end = at + 3 + number(payload[at + 1 : at + 3])
        need(end + 32 + 12 + 16 <= len(payload), "damaged", "The payload is too short.")
        kind, value, at = chr(payload[at]), payload[at + 3 : end], end
        rivals = {"P", "A"} if kind in "PA" else {kind}
        need(not rivals & locks.keys(), "damaged", "The set has two locks of one kind.")
        if kind in SIZES:
            need(len(value) == SIZES[kind] + 60, "damaged", "A lock has the wrong length.")
            check_limits(kind, value[:-60])
        elif kind == "R":
            is_age = value.startswith(b"age-encryption.org/v1\n") and b"\n-> scrypt " not in value
            need(is_age, "damaged", "The age lock is malformed.")
        else:
            continue
        locks[kind] = value
    need(locks, "unsupported", "The set has no lock that this script knows.")
    return locks, at


def set_key(locks: dict[str, bytes], text: str, options: argparse.Namespace) -> bytes:
    if options.age_key and "R" in locks:
        say(f"{ANYONE} Trust it as far as you trust where the pages came from.")
        return read_file(options.age_key)
    kind = "P" if "P" in locks else "A" if "A" in locks else ""
    if options.password_file:
        need(kind, "wrong-password", "This set has no password. To open it, give none.")
    elif "S" in locks and (not kind or re.search("(?<![a-z])acad", text.lower())):
        kind = "S"  # the third word of every share is "academic"
    need(kind, "usage", AGE_STEPS)
    lock = locks[kind]
    key = hmac.digest(secret(kind, lock[:-60], text, options), b"coldpress lock", "sha256")
    return decrypt(key, kind.encode() + lock[:-48], lock[-48:-16], lock[-16:])


def unlock(payload: bytes, text: str, options: argparse.Namespace) -> bytes:
    control = chr(payload[0])
    need(control in "PASKN", "unsupported", f"The key source {payload[0]:#x} is unknown.")
    expected = control in "PAK" or options.password_file is None
    warning = "This set has no password, so anyone could have made it."
    need(expected, "wrong-password", f"{warning} To open it, give no password.")
    if control == "N":
        agreed = options.no_encrypt
        if not agreed and sys.stdin.isatty():
            say(f"{warning} Type yes to open it.")
            agreed = input().strip().lower() in ("y", "yes")
        need(agreed, "wrong-password", f"{warning} To open it, add --no-encrypt.")
        return payload[5:]
    if control == "K":
        locks, at = read_locks(payload)
        key, end = set_key(locks, text, options), at + 32
        is_right = hmac.digest(key, b"coldpress key check", "sha256") == payload[at:end]
        need(is_right and len(key) == 32, "wrong-password", "That is not this set's key.")
        key = hmac.digest(key, b"coldpress payload", "sha256")
    else:
        end = 5 + SIZES[control]
        need(len(payload) >= end + 12 + 16, "damaged", "The payload is too short.")
        check_limits(control, payload[5:end])
        key = secret(control, payload[5:end], text, options)
    return decrypt(key, payload[: end + 12], payload[end + 12 : -16], payload[-16:])


def decompress(plaintext: bytes) -> bytes:
    need(len(plaintext) >= 9, "damaged", "The plaintext is too short.")
    flags, stored, original = struct.unpack(">BII", plaintext[:9])
    need(flags < 3, "unsupported", f"The compression {flags} is unknown.")
    need(original <= 2**28, "over-limit", "The document is larger than 256 MiB.")
    body = plaintext[9 : 9 + stored]
    is_whole = len(body) == stored
    if flags:
        lzma2 = [{"id": lzma.FILTER_LZMA2, "dict_size": 2**24}]
        inflate, unxz = zlib.decompressobj(-15), lzma.LZMADecompressor(lzma.FORMAT_RAW, None, lzma2)
        stream = inflate if flags == 1 else unxz
        try:
            body = stream.decompress(body, original + 1)
            is_whole = is_whole and stream.eof and not stream.unused_data
        except (zlib.error, lzma.LZMAError):
            is_whole = False
    need(is_whole and len(body) == original, "damaged", "The body does not match its lengths.")
    return body


def read_body(body: bytes) -> tuple[dict[int, bytes], bytes]:
    """Returns the known fields by tag, and the content."""
    sizes = {0x01: None, 0x82: 1, 0x03: None, 0x04: 2, 0x05: 12, 0x06: 12}
    fields: dict[int, bytes] = {}
    at = 0
    while body[at : at + 1] != b"\0":
        end = at + 3 + number(body[at + 1 : at + 3])
        need(end < len(body), "damaged", "The fields run past the end of the body.")
        tag, value, at = body[at], body[at + 3 : end], end
        need(tag in sizes or tag < 0x80, "unsupported", f"The field {tag:#x} is unknown.")
        if tag in sizes:
            is_right = tag not in fields and sizes[tag] in (None, len(value))
            is_right = is_right and (sizes[tag] != 12 or number(value[8:]) < 10**9)
            need(is_right, "damaged", f"The field {tag:#x} is repeated or malformed.")
            fields[tag] = value
    need(0x82 in fields, "damaged", "The document has no kind.")
    need(fields[0x82][0] < 3, "unsupported", "The kind of document is unknown.")
    return fields, body[at + 1 :]


# ---- Files ----


def read_file(path: str) -> bytes:
    if path == "-":
        return sys.stdin.buffer.read()
    need(not os.path.isdir(path), "usage", f"{path} is a folder. Name a text file of codes.")
    with open(path, "rb") as file:
        return file.read()


def own_name(set_id: str, fields: dict[int, bytes]) -> str:
    """A name that is safe on any system: the start of the set ID, then the stored name."""
    stored = fields.get(0x03, b"").split(b"\0")[0].split(b"/")[-1].decode("utf-8", "replace")
    name = re.sub(r"[^\w.-]", "_", stored)[-50:].strip(".") or "document"
    return f"{set_id[:8]}-{name}" + [".txt" * ("." not in name), "", ".tar"][fields[0x82][0]]


def write_new(path: str, content: bytes) -> None:
    if path == "-":
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    need(not os.path.lexists(path), "exists", f"{path} exists. Move it, or choose a name with -o.")
    file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))
    try:
        with file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        os.remove(path)
        raise
    say(f"Wrote {len(content)} bytes to {path}")


def report(set_id: str, error: Exception) -> int:
    kind, message = error.args if isinstance(error, Failure) else ("system", error)
    if isinstance(error, ImportError):
        package = "shamir-mnemonic" if "shamir" in str(error) else "cryptography"
        message = f"This set needs a package. Run: python3 -m pip install --upgrade {package}"
    label = "Set " + "-".join(re.findall("....", set_id)) if set_id else "Error"
    say(f"{label}: {message} [{kind}]")
    return STATUS.get(kind, 1)


def rescue(options: argparse.Namespace) -> int:
    need(not os.path.lexists(options.o or ""), "exists", f"{options.o} exists. Use another name.")
    raw = b"\n".join(read_file(path) for path in options.files + options.share_file)
    text = raw.replace(b"\0", b"").decode("ascii", "ignore")  # right for UTF-8 and UTF-16
    payloads, problems = find_payloads(text)
    wanted = options.set.upper().replace("-", "")
    payloads = {set_id: payloads[set_id] for set_id in payloads if set_id.startswith(wanted)}
    statuses = [report(*problem) for problem in problems if problem[0].startswith(wanted)]
    nothing = "No codes were found. This reads text, not pictures: scan those with a QR app first."
    need(payloads or statuses, "incomplete", nothing)
    if (options.o or options.age_out) and payloads:
        several = f"Choose a set with --set, or leave out the output: {', '.join(payloads)}"
        need(len(payloads) == 1, "usage", several)
        statuses.clear()  # stray codes of other sets do not matter
    for set_id, payload in payloads.items():
        try:
            if options.age_out:
                locks = read_locks(payload)[0] if payload[:1] == b"K" else {}
                need("R" in locks, "usage", "This set has no age lock.")
                write_new(options.age_out, locks["R"])
                continue
            fields, content = read_body(decompress(unlock(payload, text, options)))
            write_new(options.o or own_name(set_id, fields), content)
            if fields[0x82] == b"\2":
                say("It is a folder, packed as a tar archive. Unpack it with: tar -xf FILE")
        except (Failure, OSError, ImportError, MemoryError, UnicodeError) as error:
            statuses.append(report(set_id, error))
    return min(statuses, default=0)


def main() -> int:
    parser = argparse.ArgumentParser(usage="%(prog)s FILE... [options]", description=__doc__)
    parser.add_argument("files", nargs="+", metavar="FILE", help="scanned or typed text, or -")
    parser.add_argument("-o", metavar="OUT", help="the file to write (default: each set's name)")
    parser.add_argument("--password-file", metavar="F", help="take the password from F")
    parser.add_argument("--share-file", metavar="F", action="append", default=[], help="key words")
    parser.add_argument("--set", metavar="ID", default="", help="restore only this set")
    parser.add_argument("--no-encrypt", action="store_true", help="open an unencrypted set")
    parser.add_argument("--age-out", metavar="F", help="only write the set's age lock to F")
    parser.add_argument("--age-key", metavar="F", help="what age -d made of that lock")
    try:
        return rescue(parser.parse_intermixed_args())
    except (Failure, OSError) as error:
        return report("", error)


if __name__ == "__main__":
    sys.exit(main())
