"""Our SLIP-39 against `shamir-mnemonic`, the standard's reference, in both directions."""

import random
import re
import struct

import pytest
import shamir_mnemonic as slip39

import writer
from harness import run, tool, write

BODY = writer.field(0x82, b"\1") + b"\0the will"


def counts(chance):
    total = chance.randint(2, 16)
    return chance.randint(2, total), total


@pytest.mark.parametrize("seed", range(40))
def test_we_combine_their_shares(seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(slip39.shamir, "RANDOM_BYTES", chance.randbytes)
    key, (needed, total) = chance.randbytes(32), counts(chance)
    (shares,) = slip39.generate_mnemonics(1, [(needed, total)], key, b"", bool(seed % 2), seed % 3)
    identifier = slip39.Share.from_mnemonic(shares[0]).identifier
    lock = writer.Lock(b"S", struct.pack(">HBB", identifier, needed, total), key)
    lines = [*writer.frames(writer.payload(writer.plaintext(BODY), lock)), *chance.sample(shares, needed)]
    assert run("restore", write("all", "\n".join(map(str, lines))), "-o", "-").stdout == b"the will"


@pytest.mark.parametrize("seed", range(8))
def test_they_combine_our_shares(seed):
    """The key is coldpress's own choice. It must be the one that opens the payload."""
    chance = random.Random(seed)
    needed, total = counts(chance)
    options = ("--shares", f"{needed}/{total}", "--shares-dir", "keys", "--no-self-check")
    run("backup", write("will", "the will"), "-o", "set.pdf", *options)
    shares = []
    for number in range(1, total + 1):
        text = tool("pdftotext", "-layout", f"keys/share-{number}.pdf", "-").decode()
        words = sorted(re.findall(r"\b(\d\d) ([a-z]{4,8})(?=  |$)", text, re.MULTILINE))
        shares.append(" ".join(word for _, word in words))
    (key,) = {slip39.combine_mnemonics(chance.sample(shares, needed)) for _ in range(5)}
    code = run("scan", "set.pdf").text.split()[0]
    shard = b"".join(int(group).to_bytes(7) for group in re.findall(r"\d{17}", code[4:]))[21:]
    payload = shard[: int.from_bytes(shard[1:5])]
    assert writer.ChaCha20Poly1305(key).decrypt(payload[9:21], payload[21:], payload[:21])
