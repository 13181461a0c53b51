"""Fixtures for the tests of sources: a small set, and a strip of its page that just restores it.

conftest.py offers them.
"""

import pytest

from captures import Sheets, boxes
from harness import run
from pictures import saved


@pytest.fixture(scope="module")
def sheets(tmp_path_factory, pw):
    """A set that needs three codes."""
    return Sheets.make(tmp_path_factory.mktemp("small"), 2000)


@pytest.fixture(scope="module")
def places(sheets, tmp_path_factory):
    return boxes(sheets.picture(), tmp_path_factory.mktemp("places") / "page")


@pytest.fixture(scope="module")
def strip(sheets, places):
    """Just three codes, so that a restore proves that each was read. The odd width tests rows' padding."""
    left, top = int(places[0][0]) - 30, int(places[0][1]) - 30
    return sheets.picture().crop((left, top, left + 1421, top + 500))


@pytest.fixture(scope="module")
def codes(strip):
    return run("scan", "-", stdin=saved(strip, "PNG")).text.split()


@pytest.fixture
def restores(sheets, pw):
    def check(*sources, **options):
        result = run("restore", *sources, "-o", "-", "--password-file", pw, **options)
        assert result.stdout == sheets.content
        return result

    return check


@pytest.fixture(scope="module")
def thirds(strip):
    """Three pictures of one code each, all in the same place."""
    return [strip.crop((left, 0, left + 490, 500)) for left in (0, 452, 904)]
