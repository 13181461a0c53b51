#!/usr/bin/env python3
"""Restores a coldpress paper backup (format 1) without coldpress. Needs Python 3.7 or later.

Scan the square codes with any QR reader, or type in the numbered lines, and save the text in a
file. Add the words of the key sheets, if there are any. Order and repeats do not matter. Then run

    python3 rescue.py codes.txt        (on Windows: py rescue.py codes.txt)

With zbarimg or zxing-cpp installed, you may name pictures too, or a folder of them.
Exit status: 0 done, 1 failed, 2 wrong usage, 3 more is needed, 4 wrong password or altered data.
"""
# MIT licence. Formats.md, in the coldpress source, explains every step.

from __future__ import annotations

import argparse
import getpass
import hashlib
import hmac
import io
import lzma
import os
import re
import shutil
import struct
import subprocess
import sys
import tarfile
import time
import zlib
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache, partial
from importlib.util import find_spec
from itertools import combinations, islice, product
from pathlib import Path
from typing import Callable, Iterator, Tuple
from unicodedata import category, normalize

STATUS = {"usage": 2, "incomplete": 3, "wrong-password": 4}  # else 1
PYTHON = f'"{sys.executable}"' if " " in sys.executable else sys.executable
sys.path.insert(0, os.path.expanduser("~/coldpress-packages"))  # pip may refuse any other place
INSTALL = f'{PYTHON} -m pip install --upgrade --target "{sys.path[0]}"'
CAN_ASK = sys.stdin and sys.stdin.isatty()
CALIBRATION = "CA11B4A7E0000001"  # the set ID of a printer's test sheet
args = argparse.Namespace(proven=set())  # the options, and the run's state
cache = lru_cache(None)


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


# ---- Codes: text to frames, and frames to a payload

EXP = [1]  # the powers of 2 in GF(256)
while len(EXP) < 255:
    EXP.append(EXP[-1] * 2 ^ (0x11D if EXP[-1] > 127 else 0))
LOG = {value: power for power, value in enumerate(EXP)}
# data.translate(TIMES[e]) multiplies each byte by EXP[e], and TIMES[-e] divides by it.
TIMES = [bytes([0] + [EXP[(LOG[b] + e) % 255] for b in range(1, 256)]) for e in range(255)]


def unpack_digits(digits: str, size: int) -> bytes:
    groups = [int(group) for group in re.findall(".{17}", digits[: size // 7 * 17])]
    need(len(groups) * 7 == size and max(groups) < 2**56, "incomplete", "Rescan a garbled code.")
    return b"".join(group.to_bytes(7, "big") for group in groups)


def read_frame(version: str, digits: str) -> tuple[bytes, int, bytes]:
    """The header without its index, the index and the shard."""
    need(version == "1", "unsupported", f"A code is in format {version}; this script reads 1.")
    header = struct.unpack(">B8xHHHHBBH", unpack_digits(digits, 21))
    flags, index, k, n, stripes, rows, columns, length = header
    frame = unpack_digits(digits, length + 25)
    need(zlib.crc32(frame[:-4]) == number(frame[-4:]), "incomplete", "Rescan a garbled code.")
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
    for mix in islice(product(*rivals.values()), 256):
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
            payload = trim(data, length, header[1:9].hex().upper())
            if payload:
                return payload
    raise Failure("damaged", "The codes do not match their set ID. Scan them all again.")


# ---- Typed lines

BASE32 = str.maketrans("OILABCDEFGHJKMNPQRSTVWXYZU", "011abcdefghijklmnopqrstuv?")
PRIME = 1048573


def base32(text: str) -> int:
    return int(text.translate(BASE32), 32)


def is_checked(line: str) -> bool:
    return "U" not in line and base32(line) % PRIME == 0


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
    """The complete payloads by set ID, and what is wrong with everything else."""
    cuts: dict[bytes, dict[int, list[bytes]]] = {}
    bad, heads = {}, set()
    pieces = re.split(r"CP([1-9])-?(?=\d{51})", re.sub(r"[\s>=]", "", text.upper()))
    for version, rest in zip(pieces[1::2], pieces[2::2]):
        try:
            header, index, shard = read_frame(version, re.sub(r"\D", "", rest))
            rivals = cuts.setdefault(header, {}).setdefault(index, [])
            rivals += [shard] * (shard not in rivals)
            heads.add(rest[:20])
        except Failure as failure:
            set_id = f"{int(rest[:17]):014X}{int(rest[17:34]):014X}"[2:18]
            bad[set_id if version == "1" else ""] = (rest[:20], failure)
    jobs = [(h[1:9].hex().upper(), partial(join_codes, h, cuts[h])) for h in cuts]
    lines, typed = typed_lines(text), []
    for line in dict.fromkeys(lines):
        match = re.fullmatch(r"000([0-9A-F]{16})(\d{3}).{4}", line)
        if match and is_checked(line) and 1 <= int(match[2]) <= 150:
            typed.append(match[1])
            jobs.append((match[1], partial(join_lines, match[1], int(match[2]), lines)))
    payloads, problems = {}, []
    for set_id, (head, error) in bad.items():  # a slip in the digits of an ID makes no new set
        if not set_id or not (set_id in typed or get_close_matches(head, heads, 1, 0.85)):
            problems.append((set_id, error))
    for set_id, job in jobs:
        try:
            payloads[set_id] = job()
        except Failure as failure:
            problems.append((set_id, failure))
    # Full lines that leave one remainder are of one copy, whatever its set ID.
    full = {line for line in lines if re.fullmatch(r"(?!\d+$)\d{3}[^U]{52}", line)}
    stray = [line for line in full if not any(is_checked(i + line) for i in [*typed, *payloads])]
    if len({base32(line) % PRIME for line in stray}) < len(stray):
        problems.append(("", Failure("incomplete", "Typed line 000: missing or mistyped.")))
    return payloads, [p for p in problems if p[0] not in (*payloads, CALIBRATION)]


# ---- Key sheets (SLIP-39)

# The first four letters of the 1,024 words, by their first two: acad, acid, acne and so on.
GROUPS = """
acadidnequrotitr adapeqjumiorulvavo afra agaienre aidercrlrp ajar alarbucoieivphretoumwa amazbiouus
analatcecigegrimswtexi apar aqua arcaengumetitw aspe auctgunt averiaoi awaray axisle
beamaravcodrhainlilonestyo bikeolrtsh blacanesiminue bodyltrirnthun bracanaveaieokotow
buckdgillblgmpndrdrnsyye cagelcmempnypapiptrbrdrergrprvteus ceilntra chamanarecemesewub cinevi
clasayeaieiminocogosotubus coalasdilumprnstunurvewb cradafazedicimisitowucunusys cubiltrirlst cyli
daismancrktaug deadalbrbuceciclcocrlimansnypapepiplscsesisksttatevivo
diagctetleminiplsascseshsmspstvevo documamemiugwn dragameaesifinovugye duckkera dwar dyna earlrtsesy
echoliol edgeituc eith elbodeecegemepevitse emaierispephplpt endidldoemerfogajolatrvevy epidis
equaui erasod escatati evalenidilok exacamcechclcuecerhaotpapeplprtetr eyeb
facictilinkelsmimoncngnttativown fibectltnandngrermscshtn flamasaveaexipoaoruf focurbrcrergrmrtrwun
fracageqesiaidieosotoz fumendrlse galamerbrdrlsoth geneninrnuolst gladanasenim goatld
gradanasavayeaieilinocosouowum guaresilitms hairmsndngrvvevowkza headalaratlprardsi hobolilymermspur
hugemamintsbshsk hybr ideaenle imagpaplprpu inclcocrdedidufafohejumasesisttetivavo iris islaol item
ivor jack jerkwe join judiicmpncninkryst kernyb kidnndtc knifit ladedldyirmpngrgseunws
leadafaravctgagegsndngve libebrceftkelalypsqustteviza loanbecasiudya lucknancngxu lyinri
machgaidilinkekimanandnsnurarcrkrvsotethxiyo meandadimbmontrcrithtr midsldlineniraxext
mobidediismernrtthunusve muchleltscsesist nailti neckgarvtwws nuclmbme nylo oasi obesjeseta ocea
ofte olym omit oralanbidediga ounc ovener owne pacecickidinjancntpapercrkrttetrymyr
peacanascanancrcrfrmti phanarotrays pickcteclenkpesttc plaianasatayeaotun
pracayeaedegemepesevieimioisivizobocofogomosovun publlsmpninyparcrp pyth quanaricie
racecidailinisndnkpisp reacalbobucacecogrgujelamemimondpapeplquscsesispsutatrunveviwa rhymyt
richvave robickmampstunya ruinlemo sackfalalolttitoveys scanaratenhoieourareriro seafascrcugmni
shadafamaparelerorouri sidelelvmimpngst skinun slapavedicimowus smareaeliritokug snakapif
sociftldluulur spacareaecelenewidiliniritrari squaue stadafanaratayeaepicilorrariyl
subjbmgaitnlperfrprv sweaiminit symbmpndst tackctdpleskstugxi teacamasmpnandnsrmstxt
thanateaeoerorreumun tickdymbmeng tofugeletaxi tracafaianasaveaeniaicipiuouueus twicin typepi ugly
ulti umbr uncodefafohaioivkiknuswr upgrst userheua valilumpniri vegalvntrdrirytexe
victdeewntolrasisuta vocaicluteti walnrmrntcvy wealapbclclfst widtldndneresdthts wolfmarkrt
wrapisitot yearlp yiel yoga zero
"""
WORDS = [group[:2] + end for group in GROUPS.split() for end in re.findall("..", group[2:])]
VALUES = {word: value for value, word in enumerate(WORDS)}
Share = Tuple[int, ...]  # the values of 33 words, with -1 for a word that is not in the list

GENERATOR = [0xE0E040, 0x1C1C080, 0x3838100, 0x7070200, 0xE0E0009]
GENERATOR += [0x1C0C2412, 0x38086C24, 0x3090FC48, 0x21B1F890, 0x3F3F120]
POWERS = [1]  # of 3, in another GF(256) than the codes use
while len(POWERS) < 255:
    POWERS.append(POWERS[-1] * 2 ^ POWERS[-1] ^ (0x11B if POWERS[-1] > 127 else 0))


def checksum(values: Share, total: int = 1) -> int:
    for value in values:
        top, total = total >> 20, total % 2**20 << 10 ^ value
        for bit, term in enumerate(GENERATOR):
            total ^= term * (top >> bit & 1)
    return total


def is_sound(share: Share) -> bool:
    label = b"shamir_extendable" if share[1] & 16 else b"shamir"
    return -1 not in share and share[4] < 64 and checksum((*label, *share)) == 1


def find_typo(share: Share) -> int:
    """The place, from 1, of the only wrong word. Else 0."""
    error = checksum((*b"shamir_extendable", *(max(value, 0) for value in share))) ^ 1
    if not error:  # an unknown word stands for "academic", whose value is 0
        return share.index(min(share)) + 1
    # Carried on over zeros, the error of a single word is 10 bits again 1,023 words after it.
    error = checksum((0,) * (1023 - 33), error)
    return next((place for place in range(1, 34) if checksum((0,) * place, error) < 1024), 0)


@cache
def read_shares(text: str) -> tuple[set[Share], list[str]]:
    """Returns the shares, and where others are mistyped. Never shows a word."""
    found = list(re.finditer(r"(?:\b(\d\d?)\W*)?([a-z]{2,})", text.lower() + " end"))
    words = [(int(match[1] or 0), VALUES.get(match[2][:4], -1)) for match in found]
    free = [value >= 0 for _, value in words]
    shares, typos = set(), []
    for stage, start in product(("sound", "typo", "worse"), range(len(words))):
        run, known = words[start : start + 33], free[start : start + 33]
        if sum(known[:20]) < 16:
            continue
        columns = run[::3] + run[1::3] + run[2::3]
        orders = [tuple(v for _, v in r) for r in (run, sorted(run), columns) if len(r) == 33]
        if stage == "sound" and any(map(is_sound, orders)):
            shares.add(max(orders, key=is_sound))
        else:
            place = stage == "typo" and sum(known) > 31 and max(map(find_typo, orders))
            if not (place or (stage == "worse" and all(known[:2]))):
                continue
            line = text.count("\n", 0, found[start + 1].end()) + 1
            how = f" at word {place}" if place else ". Type its 33 words in numbered order"
            typos.append(f"line {line}: this key sheet is mistyped{how}.")
        free[start : start + 33] = [False] * len(run)
    return shares, typos


def interpolate(points: dict[int, bytes], x: int) -> bytes:
    total, log = bytes(32), POWERS.index
    for i, value in points.items():
        weight = sum(log(x ^ j) - log(i ^ j) for j in points if j != i)
        total = xor(total, bytes(b and POWERS[(log(b) + weight) % 255] for b in value))
    return total


def combine(shares: tuple[Share, ...]) -> bytes:
    """The secret of the shares, or nothing if they do not fit together."""
    points = {}
    for share in shares:
        bits = "".join(f"{value:010b}" for value in share[4:30])
        points[share[3] >> 4 & 15] = int(bits, 2).to_bytes(32, "big")
    masked, digest = interpolate(points, 255), interpolate(points, 254)
    is_mixed = len({share[:3] for share in shares}) > 1
    if is_mixed or hmac.digest(digest[4:], masked, "sha256")[:4] != digest[:4]:
        return b""
    salt = b"" if share[1] & 16 else b"shamir" + identifier(share)
    left, right = masked[:16], masked[16:]
    for step in (b"\3", b"\2", b"\1", b"\0"):  # a Feistel cipher, backwards
        mask = hashlib.pbkdf2_hmac("sha256", step, salt + right, 2500 << (share[1] & 15), 16)
        left, right = right, xor(left, mask)
    return right + left


def identifier(share: Share) -> bytes:
    return struct.pack(">H", share[0] << 5 | share[1] >> 5)


def own_shares(text: str, params: bytes) -> list[Share]:
    shares = sorted(share for share in read_shares(text)[0] if share[2] == 0)  # of one group
    return [s for s in shares if identifier(s) + bytes([s[3] % 16 + 1]) == params[:3]]


def key_from_shares(text: str, params: bytes) -> bytes:
    shares, needed = own_shares(text, params), params[2]
    need(all(s[1] & 15 <= 13 for s in shares), "over-limit", "A key sheet is too costly to open.")
    if len(shares) < needed:
        for share in read_shares(text)[0] - set(shares):
            say(f"Key sheet {(share[3] >> 4 & 15) + 1} belongs to another set.")
        more = f"Add {needed - len(shares)} more key sheet(s): all 33 words, in numbered order."
        raise Failure("incomplete", more)
    key = next(filter(None, map(combine, combinations(shares, needed))), b"")
    need(key, "wrong-password", "The key sheets do not fit together.")
    return key


# ---- Passwords


@cache
def read_password(path: str) -> str:
    return re.split("[\r\n]", decode(read_file(path), "strict"))[0]


def spellings(typed: str) -> list[str]:
    """A phone makes quotes curly, and a dash of two hyphens."""
    plain = re.sub("[\u2018\u2019]", "'", re.sub("[\u201c-\u201e]", '"', typed))
    plain = re.sub("[\u2013\u2014]", "--", plain)
    curly = re.sub(r'(?<!\S)"', "\u201c", re.sub(r"(?<!\S)'", "\u2018", plain))
    curly = curly.replace("'", "\u2019").replace('"', "\u201d").replace("--", "\u2014")
    return list(dict.fromkeys([typed, plain, curly]))


def passwords() -> Iterator[str]:
    if args.password_file:
        yield read_password(args.password_file)
        return
    need(CAN_ASK, "usage", "A password is needed: use --password-file.")
    yield from args.proven  # on other sets
    prompt = f"Password for {args.title} (it does not show; Enter alone skips): "
    for text in iter(lambda: getpass.getpass(prompt), ""):
        yield text
        say("That password does not open it. Try again.")


@cache
def key_from_password(text: str, params: bytes) -> bytes:
    password = normalize("NFC", text).encode()
    cost, salt = number(params[:4]), params[-16:]
    if len(params) == 20:
        return hashlib.pbkdf2_hmac("sha256", password, salt, cost)
    memory = number(params[4:8])
    from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

    argon2 = Argon2id(salt=salt, length=32, iterations=cost, lanes=1, memory_cost=memory)
    return argon2.derive(password)


# ---- ChaCha20-Poly1305 (RFC 8439), which Python's library lacks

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
    need(is_right, "wrong-password", "The key is wrong, or the data was altered.")
    stream = b"".join(chacha20(key, nonce, 1 + i) for i in range(len(ciphertext) // 64 + 1))
    return xor(ciphertext, stream[: len(ciphertext)])


# ---- Payload to plaintext, to body, to document


SIZES = {"P": 20, "A": 24, "S": 4}  # of the parameters
KEY_FILE = b"coldpress family key 1"
UNPROVEN = "That does not prove who made the set."
AGE_STEPS = """It opens with an age identity. Add --set {0} --age-out lock.age, then run
    age -d -i IDENTITY -o key.bin lock.age
and then run this with --set {0} --age-key key.bin. Delete both files afterwards."""


def check_limits(kind: str, params: bytes) -> None:
    cost, memory = number(params[:4]), number(params[4:8])
    if kind == "S":
        identifier, k, n = struct.unpack(">HBB", params)
        need(identifier < 2**15 and 2 <= k <= n <= 16, "damaged", "The share counts are wrong.")
    else:
        is_usual = 1 <= cost <= 10**8 if kind == "P" else 1 <= cost <= 16 and 8 <= memory <= 2**22
        need(is_usual, "over-limit", "The key's cost is out of range.")


def try_keys(params: bytes, use: Callable[[bytes], bytes]) -> bytes:
    if len(params) == SIZES["S"]:
        args.secret = key_from_shares(args.text, params)
        opened = use(args.secret)
        say(f"The key sheets fit. {UNPROVEN}")
        return opened
    for password in passwords():
        for spelling in spellings(password):
            with suppress(Failure):
                opened = use(key_from_password(spelling, params))
                args.proven.add(password)
                args.secret = password.encode()
                return opened
        if not password or password != password.strip():
            say("The password is empty, or has a space at one end, which counts.")
    need(args.password_file, "wrong-password", "It stays locked without its password.")
    raise Failure("wrong-password", "The password is not right, or the data was altered.")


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


def open_key_file(data: bytes) -> str:
    """Returns the words of a family key."""
    payload = trim(data[31:], 1, data[23:31].hex().upper())
    need(payload[:1] in (b"P", b"A"), "damaged", "The key file is damaged. Leave it out.")
    say("Opening the key file.")
    args.title = "the key file"
    with suppress(Failure):
        return read_body(decompress(unlock(payload, KEY_FILE)))[1].decode("latin-1")
    say("The key file did not open. Going on without it.")
    return ""


def open_lock(kind: str, lock: bytes, key: bytes) -> bytes:
    key = hmac.digest(key, b"coldpress lock", "sha256")
    return decrypt(key, kind.encode() + lock[:-48], lock[-48:-16], lock[-16:])


def set_key(locks: dict[str, bytes]) -> bytes:
    if args.age_key and "R" in locks:
        say(f"Using the age key. {UNPROVEN}")
        return read_file(args.age_key)
    if "S" in locks and own_shares(args.family, locks["S"]):
        say("The key file has this set's key.")
        return open_lock("S", locks["S"], key_from_shares(args.family, locks["S"]))
    kind = "P" if "P" in locks else "A" if "A" in locks else ""
    needed = locks["S"][2] if "S" in locks else 0
    read = needed and len(own_shares(args.text, locks["S"]))
    ways = {kind: "its password", "S": f"{needed} key sheets ({read} read)", "R": "an age identity"}
    if len(locks) > 1:
        say(f"Set {args.title} opens with {', or with '.join(ways[k] for k in locks)}.")
    if args.password_file:
        need(kind, "wrong-password", "This set has no password. To open it, give none.")
    elif needed and (not kind or read >= needed or (any(read_shares(args.text)) and not CAN_ASK)):
        kind = "S"
    elif needed and CAN_ASK:
        with suppress(Failure):  # without the password, more key sheets are the way in
            return try_keys(locks[kind][:-60], partial(open_lock, kind, locks[kind]))
        kind = "S"
    need(kind, "usage", AGE_STEPS.format(args.title))
    return try_keys(locks[kind][:-60], partial(open_lock, kind, locks[kind]))


def unlock(payload: bytes, label: bytes = b"") -> bytes:
    control = chr(payload[0])
    need(control in "PASKN", "unsupported", f"The key source {payload[0]:#x} is unknown.")
    expected = control in "PAK" or args.password_file is None
    warning = "This set has no password, so anyone could have made it."
    need(expected, "wrong-password", f"{warning} To open it, give no password.")
    if control == "N":
        agreed = args.no_encrypt
        if not agreed and CAN_ASK:
            say(f"{warning} Type yes to open it.")
            agreed = input().strip().lower() in ("y", "yes")
        need(agreed, "wrong-password", f"{warning} To open it, add --no-encrypt.")
        return payload[5:]

    def use(key: bytes) -> bytes:
        key = hmac.digest(key, label, "sha256") if label else key
        return decrypt(key, payload[: end + 12], payload[end + 12 : -16], payload[-16:])

    if control == "K":
        locks, at = read_locks(payload)
        key, end, label = set_key(locks), at + 32, b"coldpress payload"
        is_right = hmac.digest(key, b"coldpress key check", "sha256") == payload[at:end]
        need(is_right and len(key) == 32, "wrong-password", "That is not this set's key.")
        return use(key)
    end = 5 + SIZES[control]
    need(len(payload) >= end + 12 + 16, "damaged", "The payload is too short.")
    check_limits(control, payload[5:end])
    return try_keys(payload[5:end], use)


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


# ---- Reading files

PICTURES = tuple(".bmp .gif .heic .jfif .jpeg .jpg .pbm .pgm .png .ppm .tif .tiff .webp".split())
ADVICE = {".pdf": "Save its pages as pictures, at 300 dpi or more.", ".zip": "Unpack it first."}


def read_file(path: str) -> bytes:
    return sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()


def decode(data: bytes, errors: str) -> str:
    return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors)


def scan(picture: Path) -> bytes:
    """The texts of the codes in a picture. Each reader finds some that the other misses."""
    texts = []
    if shutil.which("zbarimg"):
        private = ["--nodbus"] * (os.name != "nt")  # or it tells other programs what it has read
        command = ["zbarimg", *private, "--raw", "-Sdisable", "-Sqrcode.enable", str(picture)]
        texts += [subprocess.run(command, capture_output=True).stdout]
    with suppress(Exception):  # not installed, or Pillow cannot open the picture
        import zxingcpp
        from PIL import Image, ImageSequence

        Image.MAX_IMAGE_PIXELS = None
        with Image.open(picture) as image:
            for page in ImageSequence.Iterator(image):
                texts += [code.text.encode() for code in zxingcpp.read_barcodes(page.convert("L"))]
    if not any(texts):
        say(f"No code was read in {picture}. It should be sharp, and saved as JPEG or PNG.")
    return b"\n".join(texts)


def files_in(name: str) -> list[str]:
    """The pictures and texts in a folder, or else just the name."""
    if not os.path.isdir(name):
        return [name]
    files = sorted(str(p) for p in Path(name).absolute().rglob("[!.]*") if not p.is_dir())
    files = [f for f in files if f.lower().endswith((*PICTURES, *ADVICE, ".csv", ".txt"))]
    if not files:
        say(f"{name} has no pictures, and no .txt or .csv files.")
    return files


def read_sources(names: list[str]) -> Iterator[tuple[str, bytes]]:
    files = dict.fromkeys(f for name in names for f in files_in(name))
    pictures = [file for file in files if file.lower().endswith(PICTURES)]
    if shutil.which("zbarimg") or (find_spec("zxingcpp") and find_spec("PIL")):
        yield from ((file, scan(Path(file).resolve(strict=True))) for file in pictures)
    elif pictures:
        say(f"The pictures need a QR reader. Run: {INSTALL} zxing-cpp pillow")
        say("Or, on Debian or Ubuntu: sudo apt install zbar-tools")
    for file in files:
        if file[-4:].lower() in ADVICE:
            say(f"{file} is passed over. {ADVICE[file[-4:].lower()]}")
        elif file not in pictures:
            yield file, read_file(file)


def plain_text(data: bytes) -> str:
    """ASCII, with ordinary spaces and line ends for the many kinds that mail and editors make."""
    if data.startswith((b"{\\rtf", b"PK\3\4")):
        say("A file is in a word processor's format. If it fails, save it as plain text.")
    text = normalize("NFKC", decode(data, "replace")).replace("\ufffd", " ")
    return re.sub(r"[^\1-~]", "", "\n".join(text.splitlines()))


# ---- Writing files

# What Windows or a Mac cannot have in a name. The rule for the last dot also takes care of "..".
UNSAFE = r'(?i)[\0-\37<>:"\\|?*\ud800-\udfff]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))'


def own_name(set_id: str, fields: dict[int, bytes]) -> str:
    """A name that is safe on any system: the start of the set ID, then the stored name."""
    stored = fields.get(0x03, b"").split(b"\0")[0].split(b"/")[-1].decode("utf-8", "replace")
    name = "".join(c if category(c)[0] in "LMN" or c in ".-" else "_" for c in stored)
    name = (name if len(name.encode()) < 200 else name[:40] + name[-10:]).strip(".") or "document"
    return f"{set_id[:8]}-{name}" + [".txt" * ("." not in name), "", ".tar"][fields[0x82][0]]


def holds(path: str | Path, content: bytes) -> bool:
    return os.path.isfile(path) and Path(path).read_bytes() == content


def create(path: str | Path, content: bytes) -> None:
    if holds(path, content):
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


def write_new(path: str, content: bytes, about: str = "") -> None:
    if path == "-":
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    else:
        verb = "Already wrote" if holds(path, content) else "Wrote"
        create(path, content)
        say(f"{verb} {len(content)} bytes to {path}{about}")


def unpack(archive: bytes, folder: Path) -> None:
    """Makes only plain files and folders, in a folder without links, so none can lead out."""
    has_links = any(map(os.path.islink, [folder, *folder.rglob("*")]))
    need(not has_links, "exists", f"{folder} exists, and is or holds a link. Move it.")
    folder.mkdir(0o700, exist_ok=True)
    room, failed = 2**28, 0
    tar = tarfile.open(fileobj=io.BytesIO(archive), mode="r:", encoding="utf-8")
    for entry in tar:
        need(0 <= entry.size <= room, "over-limit", "The folder is larger than 256 MiB.")
        room -= entry.size
        names = [name for name in entry.name.split("/") if name not in ("", ".")]
        path = folder.joinpath(*(re.sub(UNSAFE, "_", name) for name in names))
        content = tar.extractfile(entry) if entry.isfile() and names else None
        try:
            if entry.isdir():
                path.mkdir(parents=True, exist_ok=True)
            elif content:
                data = content.read()
                path.parent.mkdir(parents=True, exist_ok=True)
                while path.exists() and not holds(path, data):  # "A" and "a" may be one name
                    path = path.with_name("_" + path.name)
                create(path, data)
                if path.parts[1:] != tuple(names):
                    say(f"{entry.name!r} is now {path}")
            else:
                say(f"{entry.name!r} is a link or a device, and is only in the archive.")
        except (OSError, UnicodeError) as error:
            say(f"{entry.name!r} was not unpacked: {error}")
            failed += 1
    need(not failed, "system", f"{folder} lacks {failed} item(s). The .tar file has them all.")
    say(f"Unpacked it into the folder {folder}")


# ---- The command

ERRORS = (Failure, OSError, ImportError, MemoryError, ValueError, tarfile.TarError)


def dashed(set_id: str) -> str:
    return "-".join(re.findall("....", set_id))


def report(set_id: str, error: Exception) -> int:
    kind, message = error.args if isinstance(error, Failure) else ("system", error)
    if isinstance(error, ImportError):
        message = f"It needs a package. Run: {INSTALL} cryptography"
        message += "\nNo pip? On Debian: sudo apt install python3-pip"
    elif isinstance(error, UnicodeDecodeError):
        message = "Save the password file as UTF-8, or leave it out and type the password."
    elif isinstance(error, tarfile.TarError):
        kind, message = "damaged", f"The .tar file cannot be unpacked: {error}."
    say(f"{'Set ' + dashed(set_id) if set_id else 'Error'}: {message} [{kind}]")
    return STATUS.get(kind, 1)


def rescue() -> int:
    need(not os.path.lexists(args.o or ""), "exists", f"{args.o} exists. Use another name.")
    files = dict(read_sources(args.files + args.share_file))
    keys = [data for data in files.values() if data.startswith(KEY_FILE)]
    args.family = "\n".join(map(open_key_file, keys))
    texts = {name: plain_text(data) for name, data in files.items() if data not in keys}
    for name in texts:
        for typo in read_shares(texts[name])[1]:
            say(f"{name}, {typo}")
    args.text = "\n".join(texts.values())
    payloads, problems = find_payloads(args.text)
    wanted = args.set.upper().replace("-", "")
    nothing = "No codes of a backup were found. Each is CP1- and a long row of digits."
    nothing += " Typed lines start with their number, from 000."
    need(payloads or problems, "incomplete", nothing)
    payloads = {set_id: payloads[set_id] for set_id in payloads if set_id.startswith(wanted)}
    statuses = [report(*p) for p in problems if p[0].startswith(wanted)]
    need(payloads or statuses, "incomplete", f"No set's ID starts with {wanted}. Leave out --set.")
    if (args.o or args.age_out) and payloads:
        several = f"Choose a set with --set, or leave out the output: {', '.join(payloads)}"
        need(len(payloads) == 1, "usage", several)
        statuses.clear()  # stray codes of other sets do not matter
    dated = []
    for set_id, payload in payloads.items():
        args.title = dashed(set_id)
        args.secret = b""  # what opens it
        try:
            if args.age_out:
                locks = read_locks(payload)[0] if payload[:1] == b"K" else {}
                need("R" in locks, "usage", "This set has no age lock.")
                write_new(args.age_out, locks["R"])
                continue
            fields, content = read_body(decompress(unlock(payload)))
            name = args.o or own_name(set_id, fields)
            path = fields.get(0x03, fields.get(0x01, b"")).decode("utf-8", "replace")
            made = number(fields.get(0x06, b"")[:8])
            about = f", backed up {time.ctime(made)}" if 0 < made < 2**34 else ""
            write_new(name, content, f" ({path!r}{about})")
            if path and about:
                dated.append((path, fields[0x06], name, args.secret))
            if fields[0x82] == b"\2" and args.o:
                say("It is a folder, packed as a tar archive. Without -o, it is unpacked too.")
            elif fields[0x82] == b"\2":
                unpack(content, Path(name[:-4]))
        except ERRORS as error:
            statuses.append(report(set_id, error))
    for path, date, name, secret in dated:
        _, last, newest, _ = max(file for file in dated if file[0] == path)
        if any(file[0] == path and file[3] != secret for file in dated):
            say(f"{name} shares its name with a set under another lock. One may be forged.")
        elif date < last:
            say(f"{name} is an older version of {newest}")
    return min(statuses, default=0)


def main() -> int:
    parser = argparse.ArgumentParser(usage="%(prog)s FILE... [options]", description=__doc__)
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="text, -, picture or key file")
    add("-o", metavar="OUT", help="the file to write (default: each set's name)")
    add("--password-file", metavar="F", help="take the password from F")
    add("--share-file", metavar="F", action="append", default=[], help="key words")
    add("--set", metavar="ID", default="", help="restore only this set")
    add("--no-encrypt", action="store_true", help="open an unencrypted set")
    add("--age-out", metavar="F", help="only write the set's age lock to F")
    add("--age-key", metavar="F", help="what age -d made of that lock")
    try:
        parser.parse_intermixed_args(None, args)
        return rescue()
    except ERRORS as error:
        return report("", error)
    except (KeyboardInterrupt, EOFError):
        return report("", Failure("system", "Stopped."))


if __name__ == "__main__":
    sys.exit(main())
