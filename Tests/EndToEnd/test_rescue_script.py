"""Examples/rescue.py on fresh sheets and untidy files. test_vectors.py holds it to the format."""

import ast
import io
import json
import os
import random
import re
import stat
import struct
import sys
import tarfile
from pathlib import Path

import pytest
import shamir_mnemonic as slip39

import writer
from harness import listing, noise, run, tool, write
from rescue_harness import PYTHON, SCRIPT, VECTORS, lay_out, rescue, vector, zbar
from trees import AWKWARD_NAMES, plant, texts

HELLO = b"Hello, paper!\n"
EXAMPLE = vector("accept/example")
SHARED = vector("accept/shares-three-of-five")


def test_it_is_fit_to_print_and_old_pythons_parse_it():
    source = SCRIPT.read_bytes().decode("ascii")
    assert max(map(len, source.splitlines())) <= 100
    ast.parse(source, feature_version=(3, 7))


def test_it_restores_fresh_sheets_that_lost_a_page(pw):
    content = noise(12_000) + b"compressible " * 2000
    run("backup", write("file", content), "-o", "set.pdf", "--density", "safe", "--password-file", pw)
    assert (
        rescue("-", "-o", "-", "--password-file", pw, stdin=zbar("set.pdf", 200, first=2)).stdout == content
    )
    short = rescue("-", "-o", "out", "--password-file", pw, stdin=zbar("set.pdf", 200, last=1), status=3)
    assert "more code(s), from page(s) 2" in short.stderr


def test_it_restores_several_sets_under_safe_names(pw):
    write("folder/inner.txt", "inner")
    write("a: b?.txt", "first")
    for number, name in enumerate(["a: b?.txt", "folder"]):
        run("backup", name, "-o", f"{number}.pdf", "--password-file", pw)
    write("typed.txt", tool("pdftotext", "0.pdf", "-") + tool("pdftotext", "1.pdf", "-"))
    assert "--set" in rescue("typed.txt", "-o", "out", "--password-file", pw, status=2).stderr

    rescue("typed.txt", "--password-file", pw)
    (file,), (archive,) = Path().glob("????????-a__b_.txt"), Path().glob("????????-folder.tar")
    assert file.read_text() == "first"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with tarfile.open(archive) as tar:
        assert any(name.endswith("inner.txt") for name in tar.getnames())
    assert rescue("typed.txt", "--set", file.name[:4], "-o", "-", "--password-file", pw).stdout == b"first"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_it_reads_files_as_windows_saves_them(encoding):
    write("codes.txt", "".join(f"\ufeff\u201c{line}\u201d\r\n" for line in EXAMPLE["text"]).encode(encoding))
    write("password", f"\ufeff{EXAMPLE['password']}\r\nmore".encode(encoding))
    assert rescue("codes.txt", "-o", "-", "--password-file", "password").stdout == HELLO


def test_it_passes_over_links_and_the_codes_of_an_index_or_a_kit():
    index = [code.replace("CP1-", "CPI1-") for code in SHARED["text"] if code.startswith("CP1-")]
    others = "\n".join(["https://example.org/coldpress.html", "coldpress kit 1 of 17", *index])
    result = rescue(write("others.txt", others), *lay_out(EXAMPLE))
    assert index and result.stderr == f"Wrote {len(HELLO)} bytes to 1C9B4A42-hello.txt ('hello.txt')\n"


def test_it_replaces_nothing():
    arguments = lay_out(EXAMPLE)
    rescue(*arguments)
    assert "Already wrote" in rescue(*arguments).stderr
    write("1C9B4A42-hello.txt", "mine")
    rescue(*arguments, status=1)
    rescue(*arguments, "-o", "1C9B4A42-hello.txt", status=1)
    assert Path("1C9B4A42-hello.txt").read_text() == "mine"
    assert listing() == ["1C9B4A42-hello.txt", "codes.txt", "password.txt"]


def test_it_says_what_it_lacks():
    write("example.txt", "\n".join(EXAMPLE["text"]))
    assert "--password-file" in rescue("example.txt", status=2).stderr
    assert "absent.txt" in rescue("absent.txt", status=1).stderr
    argon2id = rescue(*lay_out(vector("accept/key-argon2id")), status=1).stderr
    assert re.search(r"Run: (\S+) -m pip install .* cryptography", argon2id)[1] == PYTHON
    for slip in ("", "correct horse "):
        assert "a space" in rescue("example.txt", "--password-file", write("slip", slip), status=4).stderr
    assert "UTF-8" in rescue("example.txt", "--password-file", write("latin", b"caf\xe9"), status=1).stderr


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("t1-swap", "line(s) 001: missing or mistyped"),
        ("t1-header", "line 000: missing or mistyped"),
        ("s1-unknown-word", "is mistyped at word 3"),
        ("s1-length", "is mistyped at word 33"),
        ("s2-identifier", "belongs to another set"),
        ("s3-repeat", "Add 1 more key sheet"),
    ],
)
def test_it_names_the_line_or_share_at_fault(name, message):
    assert message in rescue(*lay_out(vector(f"reject/{name}")), status=3).stderr


def in_columns(words):
    """As a key sheet has them, read row by row."""
    numbered = [f"{number:02} {word}" for number, word in enumerate(words, 1)]
    return "\n".join("   ".join(numbered[row::11]) for row in range(11))


LAYOUTS = {
    "plain": " ".join,
    "numbered": lambda words: "\r\n".join(f"{number}. {word}" for number, word in enumerate(words, 1)),
    "in columns": in_columns,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("place", "typo"), [(1, "zero"), (3, "akademic"), (17, "zero"), (33, "oops")])
def test_one_typo_takes_one_line_and_accuses_no_other_sheet(layout, place, typo):
    sheets = [share.split() for share in SHARED["shares"]]
    faulty = 1 if place > 3 else 2  # a next sheet would lend the first words, which all have in common
    sheets[faulty][place - 1] = typo
    text = "\n".join([*SHARED["text"], *map(LAYOUTS[layout], sheets)])
    complaint, outcome = rescue(write("all.txt", text), status=3).stderr.splitlines()
    line, word = re.fullmatch(
        r"all.txt, line (\d+): this key sheet is mistyped at word (\d+).", complaint
    ).groups()
    height = len(LAYOUTS[layout](sheets[0]).splitlines())
    assert ((int(line) - len(SHARED["text"]) - 1) // height, int(word)) == (faulty, place)
    assert "Add 1 more key sheet" in outcome


@pytest.mark.parametrize("sheet", [0, 2])
@pytest.mark.parametrize("place", [1, 3, 33])
def test_a_word_left_out_is_traced_to_its_sheet(sheet, place):
    sheets = [share.split() for share in SHARED["shares"]]
    del sheets[sheet][place - 1]
    files = write("codes.txt", "\n".join(SHARED["text"])), write("keys.txt", "\n".join(map(" ".join, sheets)))
    complaint, _ = rescue(*files, status=3).stderr.splitlines()
    assert complaint.startswith(f"keys.txt, line {sheet + 1}: this key sheet is mistyped")


def test_columns_are_read_whatever_their_numbers_and_no_word_is_ever_shown():
    first, second, third = (in_columns(share.split()) for share in SHARED["shares"])
    sheets = [first.replace("05", "O5"), second.replace("17", "71"), re.sub(r"\d", "", third)]
    codes = write("codes.txt", "\n".join(SHARED["text"]))
    assert rescue(codes, write("keys.txt", "\n".join(sheets)), "-o", "-").stdout == HELLO
    write("keys.txt", "\n".join([first.replace("17 ", "17 ga me "), *sheets[1:]]))
    complaint, _ = rescue(codes, "keys.txt", status=3).stderr.splitlines()
    assert complaint == "keys.txt, line 1: this key sheet is mistyped. Type its 33 words in numbered order."


def test_a_sheet_that_lacks_words_does_not_spoil_the_next():
    short = " ".join(SHARED["shares"][0].split()[:25])
    text = "\n".join([*SHARED["text"], short, *SHARED["shares"]])
    result = rescue("-", "-o", "-", stdin=text.encode())
    assert result.stdout == HELLO and result.stderr.count("mistyped") == 1


@pytest.mark.parametrize(
    ("encoding", "space"), [("utf-8-sig", "\xa0"), ("utf-16", "\u3000"), ("cp1252", "\xa0")]
)
def test_any_space_parts_the_words_and_the_digits(encoding, space):
    codes = [space.join(re.findall(".{1,60}", code)) for code in SHARED["text"]]
    write("all.txt", "\r\n".join(codes + SHARED["shares"]).replace(" ", space).encode(encoding))
    assert rescue("all.txt", "-o", "-").stdout == HELLO


@pytest.mark.parametrize("dash", ["\u2013", "\u2011", "\u2212", "-=\r\n"])
def test_it_reads_the_dash_as_mail_leaves_it(dash):
    changed = {**EXAMPLE, "text": [code.replace("-", dash) for code in EXAMPLE["text"]]}
    assert rescue(*lay_out(changed), "-o", "-").stdout == HELLO


def test_its_word_list_is_the_standard_one():
    code = "import runpy, sys; print(*runpy.run_path(sys.argv[1])['WORDS'])"
    words = tool(sys.executable, "-c", code, SCRIPT).decode().split()
    assert words == [word[:4] for word in slip39.wordlist.WORDLIST]


def under_shares(key, first_words, needed, kind=b"\1", content=HELLO):
    """The codes of a set that shares open which start with these words."""
    body = writer.field(0x82, kind) + b"\0" + content
    high, low = map(slip39.wordlist.WORDLIST.index, first_words[:2])
    lock = writer.Lock(b"S", struct.pack(">HBB", high << 5 | low >> 5, needed, 16), key)
    return list(map(str, writer.frames(writer.payload(writer.plaintext(body), lock))))


@pytest.mark.parametrize("seed", range(6))
def test_it_combines_the_shares_of_the_reference(seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(slip39.shamir, "RANDOM_BYTES", chance.randbytes)
    key, needed = chance.randbytes(32), chance.randint(2, 16)
    (shares,) = slip39.generate_mnemonics(1, [(needed, 16)], key, b"", bool(seed % 2), seed % 3)
    lines = under_shares(key, shares[0].split(), needed) + chance.sample(shares, needed)
    assert rescue("-", "-o", "-", stdin="\n".join(lines).encode()).stdout == HELLO


def test_the_public_vectors_of_slip39(outside_data):
    """Those with 33 words, as a key has. Their passphrase is not ours, so the reference gives each key."""
    opened = refused = 0
    for about, shares, secret, _ in json.loads((outside_data / "vectors/slip39.json").read_text()):
        words = shares[0].split()
        needed = slip39.wordlist.WORDLIST.index(words[3]) % 16 + 1
        if len(words) != 33 or (secret and (words[2] != "academic" or needed == 1)):
            continue  # A set's key has one group, and takes at least two shares.
        key = slip39.combine_mnemonics(shares) if secret else bytes(32)
        text = "\n".join(under_shares(key, words, max(2, needed)) + shares).encode()
        if secret:
            assert slip39.combine_mnemonics(shares, b"TREZOR").hex() == secret
            assert rescue("-", "-o", "-", stdin=text).stdout == HELLO, about
            opened += 1
        else:
            assert "key sheet" in rescue("-", stdin=text, status=None).stderr.splitlines()[-1], about
            refused += 1
    assert (opened, refused) == (2, 6)


def test_a_key_file_opens_sets_whose_own_password_is_forgotten(pw):
    run("key", "new", "old.key", "--shares", "2/3", "--shares-dir", "keys", "--password-file", pw)
    run("backup", write("will", HELLO), "-o", "set.pdf", "--key", "old.key", "--password-file", pw)
    new = write("new", "another long password of mine")
    run("key", "recover", "keys", "-o", "new.key", "--password-file", new)
    codes = write("codes.txt", tool("pdftotext", "set.pdf", "-"))
    assert rescue(codes, "new.key", "--password-file", new, "-o", "-").stdout == HELLO
    rescue(codes, "--password-file", new, status=4)
    by_its_own = rescue(codes, "new.key", "--password-file", pw, "-o", "-")
    assert by_its_own.stdout == HELLO and "The key file did not open" in by_its_own.stderr
    for damaged in (
        Path("new.key").read_bytes()[:-1],
        (VECTORS / "frozen-locks/family.key").read_bytes()[:23],
    ):
        assert "key file is damaged" in rescue(codes, write("bad.key", damaged), status=1).stderr


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    """A page and two key sheets, a code that is not ours, and what else a folder of photos holds."""
    folder = tmp_path_factory.mktemp("photos")
    keys, pdf = tmp_path_factory.mktemp("keys"), folder / "set.pdf"
    run("backup", write(keys / "will", HELLO), "-o", pdf, "--shares", "2/2", "--shares-dir", keys)
    for number, source in enumerate([pdf, *keys.glob("share-*")]):
        tool("pdftoppm", "-gray", "-jpeg", "-r", 100, source, folder / f"-IMG {number}")
    tool("qrencode", "-o", folder / "link.PNG", "https://example.org/CP1-2031/coldpress.html")
    write(folder / "broken.jpg", b"\xff\xd8\xff" + noise(99))
    write(folder / "._IMG.jpg", noise(99))
    return folder


@pytest.mark.parametrize("reader", ["programs", "packages"], ids=["zbarimg", "zxing-cpp"])
def test_it_reads_pictures_with_either_reader(photos, reader):
    result = rescue(photos, "-o", "-", **{reader: True})
    assert result.stdout == HELLO
    assert re.findall(r"[\w.]+\.(?:jpg|PNG|pdf)", result.stderr) == ["broken.jpg", "set.pdf"]


def test_without_a_reader_it_says_how_to_get_one_and_still_reads_text(photos):
    hint = f'{PYTHON} -m pip install --upgrade --target "{Path.home()}/coldpress-packages" zxing-cpp pillow'
    said = rescue(photos, status=3).stderr
    assert said.count(hint) == 1 and "apt install zbar-tools" in said
    assert rescue(photos, *lay_out(EXAMPLE), "-o", "-").stdout == HELLO


def test_it_finds_packages_where_its_hint_puts_them():
    write(Path.home() / "coldpress-packages/cryptography.py", "raise SystemExit(42)")
    rescue(*lay_out(vector("accept/key-argon2id")), status=42)


def test_it_unpacks_a_folder_and_keeps_the_archive():
    kept = {f"deep/er/{name}": name for name in AWKWARD_NAMES[:5]}
    plant("papers", {**kept, "two\nlines": "1", os.fsdecode(b"\xe9"): "2"})
    Path("papers/empty").mkdir()
    Path("papers/link").symlink_to("deep")
    run("backup", "papers", "-o", "set.pdf", "--no-encrypt")
    codes = write("codes.txt", run("scan", "set.pdf").stdout)
    assert "'papers/link' is a link" in rescue(codes, "--no-encrypt").stderr
    (folder,) = Path().glob("????????-papers")
    assert texts(folder / "papers") == {**kept, "two_lines": "1", "_": "2"}
    assert (folder / "papers/empty").is_dir() and stat.S_IMODE(folder.stat().st_mode) == 0o700

    before = listing()
    assert "Already wrote" in rescue(codes, "--no-encrypt").stderr and listing() == before

    write(folder / "papers/two_lines", "edited")
    rescue(codes, "--no-encrypt")
    assert texts(folder / "papers") == {**kept, "two_lines": "edited", "_two_lines": "1", "_": "2"}

    (folder / "papers/deep").rename("elsewhere")
    (folder / "papers/deep").symlink_to(Path.cwd())
    assert "exists" in rescue(codes, "--no-encrypt", status=1).stderr and not Path("er").exists()


def unpack(*entries, status=0):
    """Restores an archive of (name, content) and (name, type, target)."""
    with tarfile.open(fileobj=(archive := io.BytesIO()), mode="w") as tar:
        for name, *rest in entries:
            entry, content = tarfile.TarInfo(name), rest[0] if len(rest) == 1 else b""
            entry.size = len(content)
            if len(rest) == 2:
                entry.type, entry.linkname = rest
            tar.addfile(entry, io.BytesIO(content))
    return restore_archive(archive.getvalue(), status)


def restore_archive(archive, status):
    shares = SHARED["shares"]
    lines = under_shares(slip39.combine_mnemonics(shares), shares[0].split(), 3, b"\2", archive) + shares
    return rescue("-", stdin="\n".join(lines).encode(), status=status).stderr


def test_no_entry_leaves_the_folder_or_replaces_another(monkeypatch):
    outside = write("outside/kept", "mine").resolve()
    Path("here").mkdir()
    monkeypatch.chdir("here")
    unpack(
        ("../../outside/kept", b"up"),
        (str(outside), b"absolute"),
        ("link", tarfile.SYMTYPE, str(outside.parent)),
        ("link/kept", b"through"),
        ("hard", tarfile.LNKTYPE, str(outside)),
        ("pipe", tarfile.FIFOTYPE, ""),
        ("C:..\\x", b"drive"),
        ("nul.txt", b"device"),
        ("twice", b"first"),
        ("twice", b"second"),
    )
    (folder,) = Path().glob("*-document")
    assert texts(outside.parent) == {"kept": "mine"}
    assert texts(folder) == {
        "._/._/outside/kept": "up",
        str(outside)[1:]: "absolute",
        "link/kept": "through",
        "C_.._x": "drive",
        "_nul.txt": "device",
        "twice": "first",
        "_twice": "second",
    }


def test_what_cannot_be_unpacked_is_named_and_fails_the_run():
    assert "'a/b' was not unpacked" in unpack(("a", b"1"), ("a/b", b"2"), ("c", b"3"), status=1)
    assert texts(next(Path().glob("*-document"))) == {"a": "1", "c": "3"}
    assert restore_archive(b"no archive" * 99, status=1).endswith("[damaged]\n")
    huge = tarfile.TarInfo("huge")
    huge.size = 2**28 + 1
    assert restore_archive(huge.tobuf() + bytes(1024), status=1).endswith("[over-limit]\n")
