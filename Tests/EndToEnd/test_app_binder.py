"""A binder that is made and kept in the browser. Every photo and scan is simulated."""

import hashlib
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image, ImageDraw

import browsers
from apps import saved, unlock, unzipped
from binders import scanned
from family_binder import (
    KIT_PAGES,
    fill_in,
    make_binder,
    open_binder,
    print_update,
    printed,
    scans,
    to_take_out,
)
from harness import PASSWORD, ROOT, listing, noise, run, write
from paper_kit import start_text

SIZES = {"phone": {"width": 390, "height": 800}, "desktop": {"width": 1200, "height": 800}}
LETTER = "Dear all,\nthe key is under the <b>mat</b>. Zoë"


@pytest.fixture(params=SIZES)
def visit(request, engine):
    """Opens the app anew, as in another year."""
    tabs = []

    def visit():
        if tabs and not engine:
            tabs[-1].context.close()
        tabs.append(
            browsers.ScriptedTab(engine) if engine else browsers.Tab(request.getfixturevalue("browser"))
        )
        (engine.set_window_rect if engine else tabs[-1].resize)(**SIZES[request.param])
        return tabs[-1]

    yield visit
    if not engine:
        tabs[-1].context.close()
        assert [error for tab in tabs for error in tab.errors] == []


def restored(pictures, pw):
    """By the program, which must find the binder whole."""
    folder = Path(f"restored-{len(listing())}")
    answer = run("restore", *pictures, "--into", folder, "--password-file", pw, "--json").json
    assert answer["absent"] == []
    return {file.name: file.read_bytes() for file in folder.iterdir()}, {
        e["name"]: e["set"] for e in answer["restored"]
    }


def blotted(sheet):
    picture = Image.open(sheet.scan)
    ImageDraw.Draw(picture).rectangle(
        (0, picture.height // 2, picture.width * 38 // 100, picture.height), fill=250
    )
    picture.save(path := Path(f"worn-{sheet.number}.png"))
    return path


def test_three_years(visit, pw):
    files = {
        "codes.txt": b"1234 5678",
        "will.txt": b"the cat gets all",
        "lease.txt": noise(1500),
        "deed.pdf": noise(30_000),
    }
    app = visit()
    fill_in(app, *(write(f"year-1/{name}", content).resolve() for name, content in files.items()))
    app.click("Write to your heirs")
    app.fill("Your letter", LETTER)
    app.fill("Title", "The Bell family")
    files["Letter to my heirs.txt"] = LETTER.encode()
    sheets, keys = make_binder(app, "first")
    cover, index, *rest = sheets
    # The smallest come first.
    sets = {
        name: rest[2 * n : 2 * n + 2]
        for n, name in enumerate(sorted(files, key=lambda name: len(files[name]))[:4])
    }
    sets["deed.pdf"], owners_page = rest[8:11], rest[11]
    assert len(rest[12:]) in KIT_PAGES

    def binder():
        return [
            cover.scan,
            index.photo,
            owners_page.photo,
            *scans(page for pages in sets.values() for page in pages),
        ]

    content, ids = restored(binder(), pw)
    assert content == files

    # The second year: one small file has changed.
    app = visit()
    open_binder(app, index.photo, owners_page.photo)
    app.wait_for("This is edition 1")
    assert all(name in app.text for name in files)
    files["will.txt"] = b"the dog gets all"
    app.choose(
        "Choose files",
        *(write(f"year-2/{name}", files[name]).resolve() for name in ("will.txt", "codes.txt")),
    )
    app.wait_for("It is on paper already")
    stale, (index, *sets["will.txt"]) = index, print_update(app, "second")
    assert len(sets["will.txt"]) <= 2
    app.choose("Add photos", index.photo, sets["will.txt"][0].photo)
    app.wait_for("not been read well yet")
    assert "Take nothing out" in app.text and to_take_out(app) == []
    app.choose("Add photos", sets["will.txt"][1].photo)
    app.wait_for("take these out")
    assert to_take_out(app) == [ids["will.txt"]] and "The index of edition 1" in app.text
    content, ids = restored(binder(), pw)
    assert content == files

    # The third: one document leaves and one comes. A page and a key sheet are lost.
    app = visit()
    open_binder(app, stale.photo, index.photo, owners_page.photo)
    app.wait_for("This is edition 2")
    again = printed("key-again.pdf", app.save("Save key sheet 2")[1])[0]
    assert run("scan", again.scan).text == run("scan", keys[1].scan).text
    app.click("Remove", within="lease.txt")
    del files["lease.txt"], sets["lease.txt"]
    files["pension.txt"] = b"policy 77"
    app.choose("Choose files", write("year-3/pension.txt", files["pension.txt"]).resolve())
    index, *sets["pension.txt"] = print_update(app, "third")
    app.choose("Add photos", index.photo, *(page.photo for page in sets["pension.txt"]))
    app.wait_for("take these out")
    assert to_take_out(app) == [ids["lease.txt"]]

    lost = sets["deed.pdf"].pop(1)
    assert run("verify", *binder(), "--json", status=None).json["verdict"] == "reprint-soon"
    app = visit()
    app.click("Check my printout")
    app.choose("Add photos", *binder())
    app.wait_for("Mend it")
    [fresh] = printed("fresh.pdf", app.save("Save the fresh pages")[1])
    assert sorted(run("scan", fresh.scan).text.split()) == sorted(run("scan", lost.scan).text.split())
    sets["deed.pdf"].append(fresh)
    app.choose("Add photos", fresh.scan)
    app.wait_for("The paper is good")
    assert run("verify", *binder(), "--json").json["verdict"] == "good"

    # An heir, with two key sheets of the first year.
    app = visit()
    app.choose("Add photos", *binder(), keys[0].photo, keys[2].photo)
    assert unzipped(saved(app)[1]) == files and "Every document that the index lists is here" in app.text
    assert "It is restored" in app.text
    run("restore", *binder(), keys[0].photo, keys[2].photo, "--into", "heir")
    assert {file.name: file.read_bytes() for file in Path("heir").iterdir()} == files


@pytest.fixture(scope="module")
def first(tmp_path_factory, browser):
    """A binder of two small documents, from Chromium."""
    folder = tmp_path_factory.mktemp("binder")
    tab = browsers.Tab(browser)
    fill_in(tab, write(folder / "a.txt", "a"), write(folder / "secret-name.txt", "bb"))
    tab.fill("Title", "Ours")
    sheets, keys = make_binder(tab, folder / "first")
    stick = unzipped(tab.save("Save the stick's files")[1])
    tab.context.close()
    return SimpleNamespace(
        index=sheets[1], sets=sheets[2:6], owner=sheets[6], kit=sheets[7:], keys=keys, stick=stick
    )


def test_the_stick_has_what_the_programs_has_and_the_kit_is_whole(first):
    run("kit", "--stick", "stick")
    for name, content in first.stick.items():
        same = hashlib.sha256(content).digest() == hashlib.sha256(Path("stick", name).read_bytes()).digest()
        assert same or name == "rescue-kit.pdf", name
    assert (
        sorted(first.stick) == listing("stick")
        and first.stick["rescue.py"] == (ROOT / "Examples/rescue.py").read_bytes()
    )
    kit = printed("kit.pdf", first.stick["rescue-kit.pdf"])
    assert len(kit) == len(first.kit)
    subprocess.run(["pdftoppm", "-r", "300", "-gray", "-f", "8", first.index.pdf, "kit"], check=True)
    pages = sorted(Path().glob("kit-*.pgm"))
    assert run("verify", *pages, "--json").json["verdict"] == "good"
    # A start code ends with its app's name. The loaders' names differ, as zlib packs unlike zlib-ng.
    ours, theirs = start_text(pages[0]), start_text(scanned("stick/rescue-kit.pdf", "theirs")[0])
    assert ours[-11:] == theirs[-11:]


def test_what_does_not_fit_is_named_and_opens_nothing(tab, first, pw):
    def refused(words, *pictures, password=PASSWORD):
        open_binder(tab, *pictures, password=password)
        tab.page.get_by_role("alert").get_by_text(words).wait_for()
        assert "secret-name" not in tab.text and "Make the binder" not in tab.text
        tab.click("Start again")

    refused("That password is not right", first.index.scan, first.owner.scan, password="not the right one")
    refused("The owner's page is not among", first.index.scan)
    refused("The index is not among", first.owner.scan)
    run("key", "new", "other.key", "--shares", "2/2", "--shares-dir", "keys", "--password-file", pw)
    run("key", "page", "other.key", "-o", "other.pdf", "--password-file", pw)
    refused("of another binder", first.index.scan, *scanned("other.pdf", "other"))

    open_binder(tab, first.index.scan, first.owner.scan)
    tab.click("Make the binder")
    tab.wait_for("Nothing has changed")
    tab.choose("Choose files", write("a.txt", "new"))
    index, page, last = print_update(tab, "second")
    tab.choose("Add photos", blotted(index), page.scan, last.scan)
    tab.wait_for("The index of edition 2")
    assert "Take nothing out" in tab.text
    tab.choose("Add photos", index.scan)
    tab.wait_for("take these out")
    run("backup", "a.txt", "-o", "unknown.pdf", "--password-file", pw)
    tab.choose("Add photos", *scanned("unknown.pdf", "unknown"))
    tab.wait_for("from an old index")
    assert to_take_out(tab) == []
    tab.click("Close the binder")
    refused("seems to be out of date", first.index.scan, first.owner.scan, page.scan)


def test_no_chosen_file_is_lost_or_replaced_unseen(tab, first, pw):
    open_binder(tab, first.index.scan, first.owner.scan)
    twins = [write("x/scan.txt", "x"), write("y/scan.txt", "y"), write("z/scan.txt", "x")]
    tab.choose(
        "Choose files",
        *twins,
        write("a.txt", "another a"),
        write("secret-name.txt", ""),
        write("w.nextcloud", " "),
    )
    tab.wait_for("so the old one stays")
    tab.click("Keep both", within="a.txt")
    tab.click("Make the binder")
    tab.wait_for("cannot go in the binder")
    tab.click("Remove", within="w.nextcloud")
    tab.click("Undo", within="secret-name.txt")
    tab.page.get_by_role("group", name="secret-name.txt").get_by_label("Replace").set_input_files(
        write("export", "")
    )
    tab.click("Make the binder")
    tab.wait_for("cannot take the place of a document")
    tab.click("Remove", within="export")
    tab.click("Keep it", within="secret-name.txt")
    tab.click("Write to your heirs")
    tab.click("Make the binder")
    tab.wait_for("Nothing has been written")
    tab.click("Remove", within="Letter to my heirs.txt")
    tab.choose("Take a photo", write("image.jpg", "first"))
    tab.choose("Take a photo", write("later/image.jpg", "second"))
    content, _ = restored(scans(print_update(tab, "second") + first.sets), pw)
    photos = [
        content.pop(name) for name in list(content) if re.fullmatch(r"Photo [\d-]+( \(2\))?\.jpg", name)
    ]
    assert sorted(photos) == [b"first", b"second"]
    assert content == {
        "a.txt": b"a",
        "a (2).txt": b"another a",
        "secret-name.txt": b"bb",
        "scan.txt": b"x",
        "scan (2).txt": b"y",
    }


def test_a_document_whose_pages_are_all_lost_is_printed_from_its_file(tab, first, pw):
    tab.click("Check my printout")
    tab.choose("Add photos", *scans([first.index, *first.sets[2:]]))
    tab.wait_for("give it that file again")
    open_binder(tab, first.index.scan, first.owner.scan)
    tab.choose("Choose files", write("a.txt", "a"))
    tab.click("Print it anyway")
    assert restored(scans(print_update(tab, "second") + first.sets[2:]), pw)[0]["a.txt"] == b"a"


def test_a_binder_is_not_called_good_without_its_index(tab, first):
    tab.click("Check my printout")
    tab.choose("Add photos", *(page.scan for page in first.sets))
    tab.wait_for("but no index shows whether these are all the documents")
    tab.choose("Add photos", first.index.scan)
    tab.wait_for("The paper is good")
    assert tab.page.locator(".documents .tag").all_text_contents() == ["read", "not yet", "not yet"]


def test_a_check_names_sets_as_the_index_does_and_says_what_opened_them(tab, first):
    def try_keys():
        tab.click("Check my printout")
        tab.choose("Add photos", first.index.scan, *scans(first.sets))
        tab.wait_for("The paper is good")
        assert {"Set 1", "Set 2"} <= set(tab.page.locator("h2").all_inner_texts())
        tab.click("Try the password or key sheets")
        tab.wait_for("Enter the password, or add key sheets")

    try_keys()
    unlock(tab)
    tab.wait_for("The password works")
    assert "key sheets" not in tab.text
    saved(tab)
    tab.click("Start again")
    try_keys()
    tab.choose("Add photos of key sheets", *scans(first.keys[1:]))
    tab.wait_for("These key sheets work")
    assert "The password works" not in tab.text and "delete any pictures" in tab.text


def test_a_new_letter_stands_beside_the_old_one_unless_it_is_to_replace_it(tab, pw):
    def write_letter(text):
        tab.click("Write to your heirs")
        tab.page.get_by_label("Your letter").last.fill(text)

    fill_in(tab, write("a.txt", "a"))
    write_letter("old")
    _, index, *sets, owners_page = make_binder(tab, "first")[0][:7]
    open_binder(tab, index.scan, owners_page.scan)
    write_letter("beside")
    write_letter("new")
    tab.page.get_by_role("checkbox", name="Replaces set 2").last.check()
    assert restored(scans(print_update(tab, "second") + sets[:2]), pw)[0] == {
        "a.txt": b"a",
        "Letter to my heirs.txt": b"new",
        "Letter to my heirs (2).txt": b"beside",
    }


def test_a_holder_checks_one_key_sheet_and_learns_nothing(tab, first):
    tab.click("Check my printout")
    tab.choose("Add photos", first.keys[1].photo)
    tab.wait_for("key sheet 2 reads well")
    assert " ".join(run("scan", first.keys[1].scan).text.split()[4:6]) not in tab.page.content()


def test_a_worn_index_and_owners_page_come_back_with_the_same_codes(tab, first):
    tab.click("Check my printout")
    tab.choose("Add photos", blotted(first.index), blotted(first.owner), *scans(first.sets))
    tab.wait_for("needs a look")
    fresh = printed("fresh.pdf", tab.save("Save the fresh pages")[1])
    old, new = (
        sorted(run("scan", *scans(sheets)).text.split()) for sheets in ([first.index, first.owner], fresh)
    )
    assert old == new


def test_the_program_goes_on_with_the_apps_binder_and_the_app_with_that(tab, first, pw):
    secret = ("--password-file", pw)
    assert "secret-name" not in run("scan", first.index.scan).text
    run("restore", *scans(first.sets), "--into", "papers", *secret)
    run("key", "recover", first.owner.scan, "-o", "family.key", *secret)
    write("papers/a.txt", "from the program")
    answer = run(
        "batch", *Path("papers").iterdir(), "-o", "out", "--key", "family.key", "--from", first.index.scan,
        "--pending", "new.pdf", "--json", *secret,
    ).json  # fmt: skip
    index, page = scanned("new.pdf", "new")
    assert [entry["name"] for entry in answer["destroy"]] == ["a.txt"]

    open_binder(tab, index, first.owner.scan)
    tab.wait_for("This is edition 2")
    assert "Ours" in tab.text
    tab.choose("Choose files", write("secret-name.txt", "from the app"))
    tab.wait_for("Replaces set 2")
    pictures = [*scans(print_update(tab, "third")), page]
    tab.click("Restore")
    tab.choose("Add photos", *pictures, *scans(first.keys[:2]))
    assert unzipped(saved(tab)[1]) == {"a.txt": b"from the program", "secret-name.txt": b"from the app"}


def test_the_app_goes_on_with_a_binder_that_the_program_began(tab, pw):
    secret = ("--password-file", pw)
    run("key", "new", "family.key", "--shares", "2/2", "--shares-dir", "keys", *secret)
    write("papers/deep/will.txt", "old"), write("papers/other.txt", "stays")
    run("batch", "papers", "-o", "out", "--key", "family.key", "--pending", "all.pdf", *secret)
    index, owners_page, *pages = scanned("all.pdf", "all")
    open_binder(tab, index, owners_page)
    tab.choose("Choose files", write("will.txt", "new"))
    tab.wait_for("papers/deep/will.txt")
    new = scans(print_update(tab, "second"))
    run("restore", *new, pages[1], "keys", "--into", "back")
    assert [Path("back/papers", name).read_text() for name in ("deep/will.txt", "other.txt")] == [
        "new",
        "stays",
    ]
    tab.click("Restore")
    tab.choose("Add photos", *new, pages[1])
    unlock(tab)
    assert len(unzipped(saved(tab)[1])) == 2


def test_back_and_a_reload_lose_no_work_in_silence_and_nothing_is_stored(tab):
    page, asked = tab.page, []

    def wait_for_guard():
        page.evaluate("new Promise((done) => setInterval(() => history.state?.hasWork && done(), 50))")

    fill_in(tab, write("secret-name.txt", "secret"))
    wait_for_guard()
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.evaluate("new Promise((done) => { addEventListener('popstate', () => done()); history.back(); })")
    wait_for_guard()
    assert "Leave this page?" in asked[0] and "secret-name.txt" in tab.text
    assert page.evaluate("[history.state, localStorage.length, sessionStorage.length]") == [
        {"hasWork": True},
        0,
        0,
    ]
    page.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.reload()
    tab.wait_for("has been loaded anew")
    assert asked[1] == "beforeunload"
