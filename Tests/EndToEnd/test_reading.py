"""Seeded simulated captures, which fail when reading gets worse. Benchmarks/reading.py has the full set."""

import base64
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest

import camera
import desk
import real_photos
from harness import noise, run
from page_pictures import A4_WIDTH_MM, BYTES_A_PAGE, CODES_A_PAGE, is_frame, load_grey, save_jpeg
from seeded import seeded_pages


@cache
def page(density: str) -> desk.Grey:
    content = noise(BYTES_A_PAGE[density] * 9 // 10)
    return load_grey(seeded_pages(content, "noise", Path(density), density, "--parity", 0)[0])


def scan(*pictures: Path | str) -> list[str]:
    result = run("scan", "--reader", "own", *pictures, status=None)
    assert result.status == (0 if result.stdout else 3), result.stderr
    return result.text.splitlines()


def count_frames(picture: desk.Grey, quality: int) -> int:
    save_jpeg(Path("picture.jpg"), picture, quality)
    texts = scan("picture.jpg")
    assert all(map(is_frame, texts))
    assert len(set(texts)) == len(texts)
    return len(texts)


@pytest.mark.parametrize("density", CODES_A_PAGE)
def test_pages_as_written(density):
    assert count_frames(page(density), 100) == CODES_A_PAGE[density]


@pytest.mark.parametrize(
    ("density", "capture", "damage", "seed"),
    [
        ("standard", "photo-poor", "", 1),
        ("standard", "messenger", "", 2),
        ("standard", "photo", "fold,stain,pen,tear", 3),
        ("max", "photo", "", 4),
    ],
)
def test_first_camera(density, capture, damage, seed):
    rng, profile = np.random.default_rng(seed), camera.PROFILES[capture]
    picture = camera.capture(camera.print_page(page(density), A4_WIDTH_MM, rng), profile, damage, rng)
    # One code may be under a blot.
    assert count_frames(np.rot90(picture, seed), profile.jpeg) >= CODES_A_PAGE[density] - 1


def test_a_sharp_fold_through_a_row_of_codes_costs_none():
    scene = desk.SCENES["creased"]
    assert count_frames(desk.photograph([page("standard")], scene, seed=2), scene.jpeg) == 30


@pytest.mark.parametrize("name", ["creased", "mirrored-negative"])
def test_second_camera(name):
    scene = desk.SCENES[name]
    assert count_frames(desk.photograph([page("standard")], scene, seed=1), scene.jpeg) >= 29


def test_clutter_alone_gives_no_text():
    cv2.imwrite("desk.png", (255 * desk.clutter((1500, 2000), np.random.default_rng(1))).astype(np.uint8))
    assert scan("desk.png") == []


def test_real_photos_of_large_codes(outside_data, tmp_path):
    photos = real_photos.pictures(outside_data / "photos/high-version")
    assert len(photos) == 10
    shrunk = [real_photos.shrink(photo, tmp_path) for photo in photos]
    for photo in [*photos, *shrunk, outside_data / "photos/zxing-cpp/qrcode-2/high-res-1.jpg"]:
        code = run("scan", "--json", "--reader", "own", photo).json
        assert real_photos.is_content(base64.b64decode(code["base64"]), photo)


def test_a_chance_match_under_glare_does_not_displace_the_true_code():
    """In these two pictures, grids of the wrong size match more patterns than the right ones do."""
    assert len(scan(Path(__file__).parent / "glare")) == 3


def test_a_chance_match_across_a_block_of_codes_does_not_rule_them_out():
    """On this clean page, one large grid over all six codes matches three quarters of its patterns."""
    assert len(scan(Path(__file__).parent / "block")) == 6
