"""When there are too few codes, the report must say truly what will complete the set."""

import random
import re
from pathlib import Path

import pytest

from code_sets import Sheets, made_once
from harness import listing, noise, run, write


@pytest.fixture(scope="module")
def six(tmp_path_factory, pw):
    return made_once(tmp_path_factory, pw, noise(100 << 10))


@pytest.fixture(scope="module")
def striped(tmp_path_factory, pw):
    """More than 256 codes, so not just any will do."""
    return made_once(tmp_path_factory, pw, noise(220 << 10))


def restore(sheets: Sheets, indices, pw, *options, status=0):
    write("photos/codes.txt", sheets.text(indices))
    return run("restore", "photos/", "-o", "out", "--password-file", pw, *options, status=status)


def test_the_report_names_pages_and_places(six, pw):
    kept = [*range(90), *(i for i in range(150, 180) if i not in (158, 159))]
    result = restore(six, kept, pw, status=3)
    assert result.stderr.splitlines() == [
        f"Set {six.id}: 118 of 180 codes read; any {six.data_codes - 118} more will do.",
        "  page 1  complete      page 4  not seen",
        "  page 2  complete      page 5  not seen",
        "  page 3  complete      page 6  28 of 30 (missing D2, E2)",
        "Photograph page 4 or page 5, add it to photos/ and run this again.",
    ]
    assert listing() == ["photos", "photos/codes.txt"]

    answer = restore(six, kept, pw, "--json", status=3).json
    (report,) = answer["sets"]
    assert (answer["restored"], answer["error"]["kind"]) == ([], "incomplete")
    assert (report["codes_read"], report["codes_needed"]) == (118, six.data_codes - 118)
    assert report["pages_that_suffice"] == [4, 5]
    assert report["pages"][5] == {"page": 6, "codes_read": 28, "codes": 30, "missing": ["D2", "E2"]}


@pytest.mark.parametrize("seed", range(6))
def test_following_the_printed_advice_completes_the_set(striped, pw, seed):
    generator = random.Random(seed)
    chances = [generator.choice([0, 0.3, 0.9]) for _ in range(len(striped.codes) // 30)]
    kept = [i for i in range(len(striped.codes)) if i == 0 or generator.random() < chances[i // 30]]
    advice = re.search(r"Photograph (.*), add", restore(striped, kept, pw, status=3).stderr)[1]
    runs = [[int(n) for n in span.split("-")] for span in re.findall(r"[\d-]+", advice)]
    pages = [page for span in runs for page in range(span[0], span[-1] + 1)]
    if " or " in advice or "any one" in advice:
        pages = pages[-1:]

    restore(striped, kept + striped.on_pages(pages[1:]), pw, status=3)
    restore(striped, kept + striped.on_pages(pages), pw)
    assert Path("out").read_bytes() == striped.content


def test_strays_do_not_stop_one_complete_set(six, striped, pw):
    write("photos/others.txt", striped.text(range(40)) + "https://example.org/menu\n" + six.codes[0][:900])
    assert striped.id in restore(six, range(179, 29, -1), pw).stderr
    assert Path("out").read_bytes() == six.content


def test_several_complete_sets_are_listed(six, striped, pw):
    write("photos/others.txt", striped.text())
    refusal = restore(six, range(180), pw, status=2).stderr
    assert six.id in refusal and striped.id in refusal and "--set" in refusal
    restore(six, range(180), pw, "--set", striped.id.lower())
    assert Path("out").read_bytes() == striped.content


def test_a_set_that_is_not_there_is_named(six, pw):
    assert "0000-0000-0000-0001" in restore(six, range(180), pw, "--set", "0000000000000001", status=3).stderr
