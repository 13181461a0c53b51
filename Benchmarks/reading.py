#!/usr/bin/env python3
"""How many codes coldpress reads, and how fast, beside zbar and zxing-cpp on the same pictures.

Prints Markdown tables, and exits with 1 if a target is missed. Needs a release build. The first run
spends most of its time making pictures, which later runs take from the cache (see corpus.py).
"""

from __future__ import annotations

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import numpy as np

import camera
import corpus
import desk
import readers
import real_photos
from corpus import Shot
from measure import COLDPRESS, Targets, measure, table
from page_pictures import CODES_A_PAGE, is_frame, save_jpeg

MOST_TIME_OF_ZBAR = 0.25
MOST_MEGABYTES = 400
MOST_SECONDS_TO_FAIL = 3
# Of the sample of BoofCV's hardest photos.
LEAST_HARD_CODES = 70
# CPU time as a multiple of zxing-cpp's in the same run, with decoding included.
MOST_TIME_OF_ZXING_ON_PHOTOS = 1.5
MOST_TIME_OF_ZXING_ON_PAGES = 0.5


@dataclass(frozen=True)
class Row:
    density: str
    capture: str
    target: float  # per cent of codes, or 0 in a row that is only for comparison
    damage: str = ""
    ink: str = ""

    def shots(self, seeds: int) -> list[Shot]:
        return [Shot(self.density, self.capture, seed, self.damage, self.ink) for seed in range(1, seeds + 1)]


FAIR_CAPTURES = ("scan200", "scan300", "scan300-bw", "photo", "messenger")
CAMERA_ROWS = [
    *(Row("safe", capture, 99.5) for capture in FAIR_CAPTURES),
    Row("safe", "photo-poor", 98),
    *(Row("standard", capture, 99.5) for capture in FAIR_CAPTURES),
    Row("standard", "photo-poor", 98),
    *(Row("standard", "photo", 97, damage) for damage in ("fold,stain,pen", "streak,fade", "tear")),
    *(Row("dense", capture, 99) for capture in ("scan200", "scan300", "photo")),
    *(Row("max", capture, 97) for capture in ("scan600", "scan300", "photo")),
]
# Their target holds for each picture, and not just for the row.
LINE_ROWS = [Row("standard", "scan300", 90, way) for way in camera.LINES]
DESK_ROWS = [
    *(Row("standard", scene, 98) for scene in desk.SCENES),
    Row("safe", "desk", 99.5),
    Row("dense", "desk", 99),
    # This printer loses lone modules of light ink, so `calibrate` recommends full ink for it.
    Row("max", "overhead", 97, ink="full"),
    Row("max", "overhead", 0, ink="light"),
]


Cells = Sequence[object]


def frames(result: readers.Result) -> set[bytes]:
    return {code for code in result.codes if is_frame(code.decode("latin-1"))}


def own_pages(targets: Targets) -> Iterator[Cells]:
    for density, codes in CODES_A_PAGE.items():
        for name, suffix in (("PNG", ""), ("PDF", ".pdf")):
            result = readers.coldpress(corpus.backup(density, suffix))
            read, printed = len(frames(result)), codes * corpus.PAGES
            targets.holds(f"{density} {name}: every code, and no other", read == printed == len(result.codes))
            yield density, name, f"{read} of {printed}", round(1000 * result.seconds / corpus.PAGES)


def codes_shown(row: Row, results: Sequence[readers.Result]) -> int:
    """How many codes one picture holds. A close-up cuts some off, so there it is all that anyone read."""
    if row.capture == "close-up":
        return len(set().union(*map(frames, results)))
    return CODES_A_PAGE[row.density] * (2 if row.capture == "two-pages" else 1)


def captures(rows: Sequence[Row], seeds: int, targets: Targets) -> Iterator[Cells]:
    wrong = 0
    for row in rows:
        by_picture = [[read(shot.path) for read in readers.READERS.values()] for shot in row.shots(seeds)]
        by_reader = list(zip(*by_picture, strict=True))
        shown = sum(codes_shown(row, results) for results in by_picture)
        rates = [100 * sum(len(frames(result)) for result in results) / shown for results in by_reader]
        times = [round(1000 * mean(result.seconds for result in results)) for results in by_reader]
        wrong += sum(len(result.codes) - len(frames(result)) for result in by_reader[0])
        capture = f"{row.capture} with {row.damage.replace(',', ', ')}" if row.damage else row.capture
        capture += f" in {row.ink} ink" if row.ink else ""
        if row.target:
            targets.at_least(f"{row.density}, {capture}", rates[0], row.target, "%")
        yield row.density, capture, *(f"{round(rate, 1):g}%" for rate in rates), " / ".join(map(str, times))
    targets.at_most("Wrong or repeated texts in those rows", wrong, 0)


def lines(seeds: int, targets: Targets) -> Iterator[Cells]:
    for row in LINE_ROWS:
        results = [readers.coldpress(shot.path) for shot in row.shots(seeds)]
        rates = [100 * len(frames(result)) / CODES_A_PAGE[row.density] for result in results]
        targets.at_least(f"{row.damage}, the worst picture", min(rates), row.target, "%")
        milliseconds = round(1000 * mean(result.seconds for result in results))
        yield row.damage.removeprefix("lines-"), f"{mean(rates):.4g}%", f"{min(rates):.4g}%", milliseconds


def without_codes(count: int, targets: Targets) -> Iterator[Cells]:
    rng = np.random.default_rng(0)

    def blocks() -> desk.Plane:
        """Modules without finders, which come nearest to a code."""
        return desk.plane(np.kron(rng.integers(0, 2, (150, 200)), np.ones((5, 5))))

    def hollow_codes() -> desk.Plane:
        """Codes whose patterns can still be found, and whose data is beyond repair."""
        page = corpus.load_page("standard", int(rng.integers(1, corpus.PAGES)))[::2, ::2] / 255
        flips = np.kron(
            rng.random((-(-page.shape[0] // 12), -(-page.shape[1] // 12))) < 0.2, np.ones((12, 12))
        )
        return desk.plane(np.abs(page - flips[: page.shape[0], : page.shape[1]]))

    kinds = {
        "A cluttered desk": lambda: desk.clutter((1500, 2000), rng),
        "Random modules": blocks,
        "A page with a fifth of its area inverted": hollow_codes,
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, make in kinds.items():
            ours, own, zbar = [], [], []
            for _ in range(count):
                save_jpeg(path := Path(folder, "picture.jpg"), (255 * make()).astype(np.uint8), 90)
                ours.append(readers.coldpress(path, "auto"))
                own.append(readers.coldpress(path))
                zbar.append(readers.zbar(path))
            texts = sum(len(result.codes) for result in ours)
            seconds = [mean(result.seconds for result in results) for results in (ours, own, zbar)]
            targets.at_most(f"{name}: texts", texts, 0)
            targets.at_most(f"{name}: CPU time", seconds[0], MOST_SECONDS_TO_FAIL, " s")
            yield name, count, texts, *(round(1000 * each) for each in seconds)


def seconds_in_one_run(pictures: Sequence[Path]) -> tuple[float, float]:
    """Ours and zxing-cpp's, the least of three. Only ours pays for starting, so it starts once."""
    rounds = [
        (
            measure(COLDPRESS, "scan", "--jobs", 1, *pictures).cpu_seconds,
            sum(readers.zxing(picture).seconds for picture in pictures),
        )
        for _ in range(3)
    ]
    ours, theirs = map(min, zip(*rounds, strict=True))
    return ours, theirs


def speed(seeds: int, targets: Targets) -> Iterator[Cells]:
    paths = [shot.path for shot in Row("standard", "photo", 0).shots(seeds)]
    runs = [(readers.coldpress(path, "auto"), readers.zbar(path), readers.zxing(path)) for path in paths]
    ours, zbar, zxing = (mean(result.seconds for result in results) for results in zip(*runs, strict=True))
    targets.at_most("CPU time as a share of zbarimg's", ours / zbar, MOST_TIME_OF_ZBAR)
    yield "CPU time of `coldpress scan` on a `standard` photo", f"{1000 * ours:.0f} ms"
    yield "As a share of zbarimg's", f"{ours / zbar:.2f}"
    yield "As a share of zxing-cpp's", f"{ours / zxing:.2f}"
    ours, zxing = seconds_in_one_run(paths)
    targets.at_most("CPU time as a share of zxing-cpp's", ours / zxing, MOST_TIME_OF_ZXING_ON_PAGES)
    yield "The same, started once for all photos", f"{ours / zxing:.2f}"

    photos = [shot.path for row in CAMERA_ROWS if "photo" in row.capture for shot in row.shots(seeds)]
    megabytes = measure(COLDPRESS, "scan", "--jobs", 2, *photos).peak_mib * 2**20 / 1e6
    targets.at_most("Peak memory", megabytes, MOST_MEGABYTES, " MB")
    yield f"Peak memory on {len(photos)} photos in one run, two jobs", f"{megabytes:.0f} MB"


def photo_set(name: str, pictures: Sequence[Path], targets: Targets, least: int = 0) -> Cells:
    counts = [0, 0, 0, 0]
    only_zbar = wrong = 0
    for picture in pictures:
        results = [readers.coldpress(picture, "auto"), *(read(picture) for read in readers.READERS.values())]
        right = [any(real_photos.is_content(code, picture) for code in result.codes) for result in results]
        counts = [count + is_right for count, is_right in zip(counts, right, strict=True)]
        ours, _, zbar, zxing = results
        only_zbar += len(ours.codes) < len(set(zbar.codes)) or right[2] > right[0]
        # Some pictures hold a second code; the peers bear witness to those.
        others = {code for code in ours.codes if not real_photos.is_content(code, picture)}
        wrong += len(others - {*zbar.codes, *zxing.codes})
    if least:
        targets.at_least(f"{name}: read", counts[0], least)
    targets.holds(f"{name}: all that zbar reads, and no wrong text", only_zbar == wrong == 0)
    return name, len(pictures), *counts


def photo_sets(photos: Path, targets: Targets) -> Iterator[Cells]:
    large = real_photos.pictures(photos / "high-version")
    yield photo_set("BoofCV, versions 25 to 40", large, targets, least=10)
    with tempfile.TemporaryDirectory() as folder:
        shrunk = [real_photos.shrink(picture, Path(folder)) for picture in large]
        yield photo_set("BoofCV, shrunk to 1.8 pixels a module", shrunk, targets, least=9)
    yield photo_set("ZXing", real_photos.pictures(photos / "zxing"), targets)
    samples = real_photos.pictures(photos / "zxing-cpp")
    yield photo_set("zxing-cpp", samples, targets)
    yield photo_set("Of those, `high-res-1.jpg`", [p for p in samples if p.stem == "high-res-1"], targets, 1)


def hard_photos(folder: Path, targets: Targets) -> Iterator[Cells]:
    """Their labels give no contents, so a code counts if it is reported, up to the number labelled."""
    pictures = real_photos.pictures(folder)
    results = {
        picture: [readers.coldpress(picture, "auto"), *(read(picture) for read in readers.READERS.values())]
        for picture in pictures
    }

    def counts(group: Sequence[Path]) -> list[int]:
        labelled = [real_photos.labelled_codes(picture) for picture in group]
        by_reader = zip(*(results[picture] for picture in group), strict=True)
        return [sum(labelled), *(sum(map(min, labelled, (len(r.codes) for r in each))) for each in by_reader)]

    for kind in sorted({picture.parent for picture in pictures}):
        yield kind.name.replace("_", " "), *counts(real_photos.pictures(kind))
    yield "All", *counts(pictures)
    targets.at_least("Hard photos: read by our own reader", counts(pictures)[2], LEAST_HARD_CODES)
    missed = sum((Counter(zxing.codes) - Counter(own.codes)).total() for _, own, _, zxing in results.values())
    targets.at_most("Hard photos: codes that zxing-cpp reads and ours does not", missed, 0)
    excess = sum(len(results[picture][0].codes) > real_photos.labelled_codes(picture) for picture in pictures)
    targets.at_most("Hard photos: with more texts than codes", excess, 0)

    each = [sum(result.seconds for result in by_reader) for by_reader in zip(*results.values(), strict=True)]
    yield "CPU seconds, starting a program for each", "", *(f"{seconds:.1f}" for seconds in each[:3]), ""
    ours, theirs = seconds_in_one_run(pictures)
    yield "CPU seconds in one run, the least of three", "", f"{ours:.1f}", "", "", f"{theirs:.1f}"
    name = "Hard photos: CPU time as a multiple of zxing-cpp's"
    targets.at_most(name, ours / theirs, MOST_TIME_OF_ZXING_ON_PHOTOS)


def photo_speed(photos: Path, targets: Targets) -> Iterator[Cells]:
    pictures = real_photos.pictures(photos)
    ours, theirs = seconds_in_one_run(pictures)
    name = "All real photos: CPU time as a multiple of zxing-cpp's"
    targets.at_most(name, ours / theirs, MOST_TIME_OF_ZXING_ON_PHOTOS)
    yield len(pictures), f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}"


def main() -> None:
    parts = ("pages", "camera", "lines", "desk", "empty", "speed", "real", "hard")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="measure just this; repeatable")
    parser.add_argument("--seeds", type=int, default=10, help="pictures a row from camera.py")
    parser.add_argument("--desk-seeds", type=int, default=3, help="pictures a row from desk.py")
    parser.add_argument("--jobs", type=int, default=2, help="pictures made at once; each takes about 2 GB")
    args = parser.parse_args()
    chosen, targets = set(args.only or parts), Targets()

    if chosen & {"camera", "speed"}:
        corpus.prepare([shot for row in CAMERA_ROWS for shot in row.shots(args.seeds)], args.jobs)
    if "lines" in chosen:
        corpus.prepare([shot for row in LINE_ROWS for shot in row.shots(args.seeds)], args.jobs)
    if "desk" in chosen:
        corpus.prepare([shot for row in DESK_ROWS for shot in row.shots(args.desk_seeds)], args.jobs)
    columns = ["Density", "Capture", *readers.READERS, "CPU ms, in that order"]
    if "pages" in chosen:
        table("Pages as written", ["Density", "Format", "Codes read", "CPU ms a page"], own_pages(targets))
    if "camera" in chosen:
        table("Simulated by camera.py", columns, captures(CAMERA_ROWS, args.seeds, targets))
    if "lines" in chosen:
        headings = ["Lines", "Codes read", "In the worst picture", "CPU ms"]
        table("Dark lines through the finders, simulated", headings, lines(args.seeds, targets))
    if "desk" in chosen:
        table("Simulated by desk.py", columns, captures(DESK_ROWS, args.desk_seeds, targets))
    if "empty" in chosen:
        headings = ["Picture", "Pictures", "Texts reported", "CPU ms", "With `--reader own`", "zbar"]
        table("Pictures with nothing to read", headings, without_codes(args.seeds, targets))
    if "speed" in chosen:
        table("Speed and memory on 12 MP photos", ["Measure", "Result"], speed(args.seeds, targets))
    photos, names = real_photos.folder(), ["coldpress", "With `--reader own`", "zbar", "zxing-cpp"]
    if photos and "real" in chosen:
        table("Real photos", ["Set", "Pictures", *names], photo_sets(photos, targets))
        headings = ["Pictures", "coldpress", "zxing-cpp", "Ratio"]
        table("CPU seconds on all real photos, the least of three", headings, photo_speed(photos, targets))
    if photos and "hard" in chosen:
        table("Hard real photos", ["Kind", "Codes", *names], hard_photos(photos / "hard", targets))
    if not photos and chosen & {"real", "hard"}:
        print("\nReal photos: skipped, since COLDPRESS_OUTSIDE_DATA is not set.")
    targets.finish()


if __name__ == "__main__":
    main()
