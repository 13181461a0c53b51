"""Videos, and streams of frames."""

import contextlib
import os
import time
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageFilter

from captures import found
from harness import PATIENCE_SECONDS, listing, run, start, tool, write
from pictures import saved

H264 = ["-c:v", "libx264", "-preset", "ultrafast", "-pix_fmt", "yuv420p", "-g", 30]


def stream(pictures, format="PPM"):
    return b"".join(saved(picture, format) for picture in pictures)


def turned(pages):
    """A second for each page: blurred at first, and never quite still."""
    for page in pages:
        yield from [page.filter(ImageFilter.GaussianBlur(5))] * 8
        yield from (ImageChops.offset(page, step % 5, step % 3) for step in range(22))


def filmed(pictures, name, *options, rate=30):
    source = ["-f", "image2pipe", "-c:v", "pgm", "-framerate", rate, "-i", "-"]
    tool("ffmpeg", "-v", "error", *source, *options, name, stdin=stream(pictures))
    return Path(name)


@pytest.fixture(scope="module")
def film(thirds, tmp_path_factory):
    return filmed(turned(thirds), tmp_path_factory.mktemp("film") / "film.mp4", *H264)


def test_a_film_gives_each_code_once_and_leaves_nothing(film, codes, restores):
    result = run("scan", film)
    assert (result.text.split(), result.stderr) == (codes, "")
    restores("-", stdin=film.read_bytes())
    assert listing() == listing(os.environ["TMPDIR"]) == []


@pytest.mark.parametrize("container", ["mkv", "ts", "avi"])
def test_other_containers(container, film, codes):
    tool("ffmpeg", "-v", "error", "-i", film, "-c", "copy", f"film.{container}")
    assert run("scan", f"film.{container}").text.split() == codes


def test_a_page_that_shows_only_between_key_frames_is_read(thirds, codes):
    pictures = [thirds[0]] * 33 + [thirds[1]] * 24 + [thirds[2]] * 33
    assert sorted(run("scan", filmed(pictures, "quick.mp4", *H264)).text.split()) == sorted(codes)


def test_photos_with_gain_maps_can_follow_one_another(thirds, restores):
    photos = [saved(third, "MPO", save_all=True, append_images=[third.reduce(4)]) for third in thirds]
    restores("-", stdin=b"".join(photos))


def test_a_slide_show_loses_no_page(thirds, codes):
    assert run("scan", filmed(thirds, "slides.mp4", *H264)).text.split() == codes


@pytest.mark.parametrize("format", ["PPM", "JPEG", "PNG", "BMP", "WEBP"])
def test_every_frame_of_a_stream_is_read(format, thirds, codes, restores):
    restores("-", stdin=stream(thirds, format))
    read = found(write("frames", stream(thirds, format)))
    assert [(code["page"], code["text"]) for code in read] == list(enumerate(codes, 1))


def test_a_y4m_stream(thirds, restores):
    restores("-", stdin=filmed(thirds, "frames.y4m", "-pix_fmt", "yuv420p").read_bytes())


def test_blurred_and_repeated_frames_are_not_read(thirds):
    run("verify", write("frames", stream(turned(thirds))), "--map", "maps/", status=None)
    # A map is drawn of each frame that was read and showed a code.
    assert 3 <= len(listing("maps")) <= 6


def test_one_soft_page_among_sharp_ones_is_read(thirds, codes):
    pages = [thirds[0], thirds[1].filter(ImageFilter.GaussianBlur(2)), thirds[2]]
    assert run("scan", "-", stdin=stream(pages)).text.split() == codes


@pytest.mark.parametrize("repeats", [False, True])
def test_a_camera_that_never_ends_is_not_waited_for(repeats, thirds, sheets, pw):
    with start("restore", "-", "-o", "out", "--password-file", pw, bufsize=0) as process:
        deadline, frames = time.monotonic() + PATIENCE_SECONDS, stream(thirds, "JPEG")
        process.stdin.write(frames)
        with contextlib.suppress(BrokenPipeError):
            while repeats and time.monotonic() < deadline:
                process.stdin.write(frames)
                time.sleep(0.1)
        assert process.wait(PATIENCE_SECONDS) == 0 and time.monotonic() < deadline
    assert Path("out").read_bytes() == sheets.content


def test_a_stream_that_breaks_off_gives_what_came(thirds, codes):
    result = run("scan", "-", stdin=stream(thirds[:2]) + b"Segmentation fault\n")
    assert result.text.split() == codes[:2] and "what follows frame 2" in result.stderr


def test_a_film_without_codes_is_explained_once():
    blanks = [Image.new("L", (64, 64), level) for level in (0, 100, 200)]
    result = run("restore", write("frames", stream(blanks)), "--json", status=3)
    assert [problem["kind"] for problem in result.json["problems"]] == ["no-codes"]


def test_ffmpeg_is_named_when_missing(film):
    result = run("scan", film, env={"PATH": "/nonexistent"}, status=3)
    assert "film.mp4" in result.stderr and "apt install ffmpeg" in result.stderr


def test_a_film_that_ends_early_says_so(film, codes):
    assert "ends early" in run("scan", write("cut.mp4", film.read_bytes()[:-3000]), status=1).stderr
    tool("ffmpeg", "-v", "error", "-i", film, "-c", "copy", "-movflags", "faststart", "whole.mp4")
    whole = Path("whole.mp4").read_bytes()
    result = run("scan", write("cut.mp4", whole[: len(whole) * 3 // 5]))
    assert result.text.split()[0] == codes[0] and "Cannot read all of cut.mp4" in result.stderr


def test_a_film_past_an_hour():
    long = filmed([Image.new("L", (64, 64))] * 62, "long.mp4", *H264, rate="1/60")
    assert "60 minutes" in run("scan", long, status=1).stderr


def test_the_film_of_a_live_photo_is_read_only_when_named(film):
    Path("photos").mkdir()
    tag = ["-movflags", "use_metadata_tags", "-metadata", "com.apple.quicktime.content.identifier=1"]
    tool("ffmpeg", "-v", "error", "-i", film, "-c", "copy", *tag, "photos/live.mov")
    assert "Live Photo" in run("scan", "photos", status=3).stderr
    assert len(found("photos/live.mov")) == 3
