"""Runs every command with --json, in enough ways to show each field with a value, and each exit status."""

import os
from pathlib import Path

from PIL import Image, ImageFilter

from binders import scanned
from captures import Sheets
from harness import noise, run, tool, write
from rescue_harness import lay_out, vector
from vaults import Vault, desktop_keyring


def tour(pw, spooler):
    """Returns each command's name and result."""
    results = []

    def step(*words, **options):
        result = run(*words, "--json", status=None, **{"env": spooler.env} | options)
        if "--print" in words:
            spooler.take(len(result.json["print_jobs"]))
        results.append((" ".join(words[: 2 if words[0] in ("vault", "key") else 1]), result))
        return result

    key = ("--password-file", pw)
    write("tree/a", "a")
    write("tree/b", "b")
    Path("tree/out").symlink_to("/")
    write("junk.png", b"\x89PNG\r\n")
    sheets = Sheets.make(Path("seeded"), 30_000)
    sheets.picture(dpi=20).save("tiny.png")
    troubles = ("junk.png", "tiny.png")
    for part in (making, restoring, checking, batches, keys, vaults):
        part(step, key, sheets, troubles)
    return results


def making(step, key, sheets, troubles):
    unprintable = ("--title", "\U0010fff0")
    step("backup", "tree", "-o", "tree.pdf", *key, *unprintable, "--print")
    step("backup", "tree", "--dry-run")
    step("backup", write("large", noise(700_000)), "--dry-run")
    Image.frombytes("RGB", (300, 300), noise(270_000)).save("photo.png")
    step("shrink", "photo.png", "tree/a")
    step("backup", "tree/a", "-o", "shared.pdf", "--shares", "2/3", "--shares-dir", "keys")
    step("backup", "tree", "-o", "tree.pdf", *key)
    step("backup", "tree/a", "-o", "x.pdf", "--password-file", write("weak", "letmein"))
    step("backup", "tree/a", "-o", "x.pdf", *key, "--note", "n" * 301)
    step("backup", "absent", *key)
    step("backup", "--unknown")
    step("reprint", "tree.pdf", "-o", "again.pdf", *key, "--print", "--print-names")
    step("reprint", sheets.pages[0], typed(), *troubles, "-o", "x.pdf")
    step("kit", "--script", "-o", "kit.pdf", "--print")
    step("kit", "--stick", "stick", env={"COLDPRESS_APP": "tree/a"})
    step("calibrate", "-o", "test.pdf", "--print")
    step("calibrate", "test.pdf")
    step("calibrate", "tiny.png")
    step("scan", "tree.pdf")


def typed():
    return write("typed.txt", "\n".join(vector("reject/t2-line")["text"]))


def case(name):
    return write(name.replace("/", "-"), "\n".join(vector(name)["text"]))


def restoring(step, key, sheets, troubles):
    step("restore", "tree.pdf", "--list", *key)
    long = "n" * 300
    for content in ("old", "new"):
        run("backup", "-", "--name", long, "-o", f"{content}.pdf", *key, stdin=content)
    sources = ("old.pdf", "new.pdf", "shared.pdf", case("reject/p2-codes"), sheets.pages[0], *troubles)
    step("restore", *sources, "--into", "stack", *key)
    step("restore", typed(), *key)
    step("restore", "old.pdf", "-o", "old", *key)
    for name in ("p3-control", "p5-no-rounds", "p7-password", "u1-two-sets"):
        step("restore", *lay_out(vector(f"reject/{name}")), "-o", "none")


def checking(step, key, sheets, troubles):
    sheets.picture(dpi=200).filter(ImageFilter.GaussianBlur(1.8)).save("worn.png")
    step("verify", "worn.png", typed(), *troubles, "--map", "maps")
    step("verify", *sheets.pages[:2])
    tool("pdftoppm", "-gray", "-f", 4, "-singlefile", "kit.pdf", "kit")
    step("verify", "kit.pgm")
    step("kit", "-o", "app.pdf")
    tool("pdftoppm", "-gray", "-r", 220, "-f", 2, "-singlefile", "app.pdf", "app")
    step("verify", "app.pgm")
    step("verify", "tree.pdf", "--against", "tree", *key)
    step("verify", "tree.pdf", "--against", "tree/a", *key)
    step("verify", "tree.pdf", "--password-file", "weak")
    step("verify", "shared.pdf", "keys/share-1.pdf", "keys/share-2.pdf")


def batches(step, key, sheets, troubles):
    batch = (
        "batch",
        "tree",
        "-o",
        "binder",
        "--combine",
        "--title",
        "\U0010fff0",
        "--note",
        "\U0010fff0",
        *key,
    )
    step(*batch, "--print")
    old = scanned("binder/tree/a.sheets.pdf", "old")
    step(*batch, "--printed")
    write("tree/a", "changed")
    Path("tree/b").unlink()
    os.truncate(write("tree/huge", ""), 257 << 20)
    step(*batch, "--dry-run")
    step(*batch)
    step("batch", "tree", "-o", "binder", "--password-file", "weak")
    step("verify", "tree.pdf", "--index", "binder/index.json")
    Path("tree/huge").unlink()
    step(*batch, "--status")
    step(*batch, "--printed")
    step(*batch, "--forget", "tree/b")
    pages = scanned("binder/combined.pdf", "new")
    step("verify", pages[0], "--index", "binder/index.json", "--confirm", "--only-new")
    step("verify", *old, pages[0], "--index", "binder/index.json", "--confirm", "--only-new")
    step("verify", *old, *pages, "--index", "binder/index.json", "--confirm", "--against", "tree", *key)
    step(*batch)
    write("tree/a", "and again")
    run(*(word for word in batch if word != "--combine"), "--quiet")
    step(*batch, "--printed")
    step(*batch, "--printed")
    write("tree/a", "once more")
    os.truncate(write("tree/huge", ""), 257 << 20)
    step(*batch)
    step(*batch, "--printed")
    Path("tree/huge").unlink()
    step(*batch)


def keys(step, key, sheets, troubles):
    holders = ("--holder", "Anna", "--holder", "Ben")
    step("key", "new", "family.key", "--shares", "2/2", "--shares-dir", "family", *holders, *key, "--print")
    step("key", "sheets", "family.key", "--shares-dir", "again", *key, "--print")
    step("key", "sheets", "family.key", "--shares-dir", "none", "--password-file", "weak")
    step("key", "page", "family.key", "-o", "owner.pdf", *key, "--print")
    step("key", "page", "family.key", "-o", "owner.pdf", *key)
    step("key", "recover", "family", "-o", "recovered.key", *holders, *key)
    step("key", "recover", "family/share-1.pdf", "-o", "none.key", *key)
    recipient = tool("age-keygen", "-y", write("identity", tool("age-keygen"))).decode().strip()
    step("backup", "tree/a", "-o", "locks.pdf", "--key", "family.key", "-r", recipient, *key)
    step("verify", "locks.pdf", "-i", "identity")


def vaults(step, key, sheets, troubles):
    vault = Vault()

    def do(*words, **options):
        return step(*vault.words(words[0], *key, *words[1:]), **options)

    do("list")
    do("init")
    do("add", "tree", "--title", "Tree")
    for title in ("One", "Two", "Three"):
        do("add", "-", "--name", title, stdin=noise(10))
    do("print", "--all", "-o", "vault-binder/", "--combine", "--note", "\U0010fff0", "--print")
    do("print", "--all", "-o", "vault-binder/", "--printed")
    do("edit", "One", "--from", "tree/a")
    do("delete", "Three", "--force")
    do("print", "--all", "-o", "vault-binder/")
    do("print", "--all", "-o", "vault-binder/", "--status")
    do("print", "--all", "-o", "vault-binder/", "--forget", "Three")
    do("print", "One", "Two", "-o", "two.pdf")
    do("print", "One", "-o", "one.pdf", "--print-names", "--note", "\U0010fff0")
    do("print", "One", "-o", "x.pdf", "--dry-run")
    do("show", "One")
    do("add", "tree/a", "--title", "Tree")
    do("import", "one.pdf", sheets.pages[0], typed(), *troubles)
    do("copy", "copy")
    with desktop_keyring() as session:
        do("remember", env=session)
        step(*vault.words("forget"), env=session)
    step(*vault.words("list", "--password-file", "weak"))
    two = vault.listed("Two", field="id")[0]
    vault.sql("UPDATE contents SET content = x'00' WHERE id = ?", two)
    do("check")
    do("print", "--all", "-o", "broken.pdf")
    do("copy", "broken")
    vault.key_file(two).unlink()
    do("list")
    do("passwd", "--new-password-file", write("new-password", "glacier walnut trombone saffron"))
