"""A pile that holds more than one set."""

from pathlib import Path

from harness import listing, noise, run, write
from sheets import backup, codes, restored


def test_two_complete_sets(pw):
    older = backup(b"older", "pile/1/", pw, "--json", name="notes.txt").json["set"]
    newer = backup(b"newer", "pile/2/", pw, "--json", name="notes.txt").json["set"]
    pile = write("codes.txt", "\n".join(codes("pile")))

    refusal = run("restore", pile, "-o", "-", "--password-file", pw, status=2)
    assert all(word in refusal.stderr for word in (older, newer, "--set"))
    assert restored(pw, pile, "--set", older) == b"older"

    run("restore", pile, "--into", "back", "--password-file", pw)
    assert Path("back/notes.txt").read_bytes() == b"newer"
    assert sorted(path.read_bytes() for path in Path("back").iterdir()) == [b"newer", b"older"]

    before = set(Path().iterdir())
    run("restore", pile, "--password-file", pw)
    (folder,) = set(Path().iterdir()) - before
    assert listing(folder) == listing("back")


def test_into_restores_what_it_can_and_the_lowest_status_wins(pw):
    backup(b"open", "open/", pw, name="open.txt")
    backup(b"locked", "locked/", write("other", "glacier walnut trombone saffron"))
    backup(noise(5000), "partial/", pw)
    stray = write("stray.txt", codes("partial")[0])
    run("restore", "open", "locked", "--into", "a", "--password-file", pw, status=4)
    run("restore", "open", "locked", stray, "--into", "b", "--password-file", pw, status=3)
    assert listing("a") == listing("b") == ["open.txt"]
