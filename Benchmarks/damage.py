"""The damage campaign: seeded trials of spoilt codes and of damaged, simulated photos.

Each trial must end in the exact document or in a refusal that writes nothing, and every loss within the
printed promise must restore.
"""

import argparse
import json
import random
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

import camera
from measure import PASSWORD, QUICK, Targets, measure, table

# The size of each document, and its options.
SETS = [
    (300, []),
    (18_000, []),
    (100 << 10, []),
    (260_000, []),
    (70_000, ["--density", "safe", "--duplex"]),
    (90_000, ["--density", "dense", "--spare-pages", "2"]),
    (412_000, ["--density", "max"]),
]
EXACT, REFUSED, WRONG = "exact", "refused", "wrong"
# A code of a standard page, and the step to the next, in 600 dpi dots.
CODE_DOTS, PITCH_DOTS, COLUMNS, ROWS = 872, 904, 5, 6


@dataclass(frozen=True)
class Sheets:
    content: bytes
    codes: list[str]
    codes_a_page: int
    codes_a_sheet: int
    spare_sheets: int
    spare_codes: int


def frame_of(text: str) -> bytes:
    return b"".join(int(text[at : at + 17]).to_bytes(7) for at in range(4, len(text), 17))


def back_up(work: Path, size: int, options: list[str], output: str) -> Sheets:
    content = random.Random(size).randbytes(size)
    (work / "document").write_bytes(content)
    command = ["backup", "document", "-o", output, "--password-file", "pw", "--json", "--force", *options]
    made = json.loads(measure(QUICK, *command, cwd=work).stdout)
    texts = measure(QUICK, "scan", work / output).stdout.decode().split()
    codes = sorted(texts, key=lambda text: frame_of(text)[9:11])
    a_page = frame_of(codes[0])[17] * frame_of(codes[0])[18]
    a_sheet = a_page * (2 if made["duplex"] else 1)
    return Sheets(content, codes, a_page, a_sheet, made["spare_sheets"], made["spare_codes"])


def outcome(work: Path, source: Path, content: bytes) -> str:
    output = source.with_suffix(".out")
    status = measure(
        QUICK, "restore", source, "-o", output, "--password-file", work / "pw", check=False
    ).status
    written = output.read_bytes() if output.exists() else None
    source.unlink()
    output.unlink(missing_ok=True)
    if status == 0 and written == content:
        return EXACT
    # Damage must never be called a wrong password, which is 4.
    return REFUSED if status in (1, 3) and written is None else WRONG


def garbled(text: str, rng: random.Random) -> str:
    """One digit changed, or the end cut off."""
    at = rng.randrange(4, len(text))
    return text[:at] + rng.choice(["", str((int(text[at]) + rng.randint(1, 9)) % 10) + text[at + 1 :]])


def forged(text: str, rng: random.Random, anywhere: bool = False) -> str:
    """One byte of the shard changed, or of the whole frame, with a CRC to match."""
    frame = bytearray(frame_of(text)[:-4])
    frame[rng.randrange(0 if anywhere and rng.random() < 0.5 else 21, len(frame))] ^= rng.randint(1, 255)
    frame += zlib.crc32(frame).to_bytes(4)
    return "CP1-" + "".join(f"{int.from_bytes(frame[at : at + 7]):017}" for at in range(0, len(frame), 7))


def lost_sheets(sheets: Sheets, rng: random.Random) -> list[str]:
    lost = rng.sample(range(-(-len(sheets.codes) // sheets.codes_a_sheet)), sheets.spare_sheets)
    return [code for index, code in enumerate(sheets.codes) if index // sheets.codes_a_sheet not in lost]


def lost_place(sheets: Sheets, rng: random.Random) -> list[str]:
    place = rng.randrange(sheets.codes_a_page)
    return [code for index, code in enumerate(sheets.codes) if index % sheets.codes_a_page != place]


def lost_or_garbled(sheets: Sheets, rng: random.Random) -> list[str]:
    codes = rng.sample(sheets.codes, len(sheets.codes))
    spoilt = [garbled(code, rng) for code in codes[: sheets.spare_codes] if rng.random() < 0.5]
    return spoilt + codes[sheets.spare_codes :]


def one_forged(sheets: Sheets, rng: random.Random) -> list[str]:
    first, *rest = rng.sample(sheets.codes, len(sheets.codes) - rng.randrange(sheets.spare_codes))
    return [forged(first, rng), *rest]


def heavy_loss(sheets: Sheets, rng: random.Random) -> list[str]:
    kept = rng.uniform(0.4, 0.9)
    return [code for code in sheets.codes if rng.random() < kept]


def many_forged(sheets: Sheets, rng: random.Random) -> list[str]:
    share = rng.uniform(0.005, 0.1)
    return [forged(code, rng, anywhere=True) if rng.random() < share else code for code in sheets.codes]


Harm = Callable[[Sheets, random.Random], list[str]]
# Each kind of harm, and whether it is within the promise.
HARMS: list[tuple[str, Harm, bool]] = [
    ("As many sheets lost as promised", lost_sheets, True),
    ("The same place lost on every page", lost_place, True),
    ("As many codes lost or garbled as promised", lost_or_garbled, True),
    ("One false code with a valid CRC, others lost", one_forged, True),
    ("10% to 60% of the codes lost", heavy_loss, False),
    ("Up to 10% false codes with valid CRCs", many_forged, False),
]


def code_trials(work: Path, trials: int) -> Iterator[tuple[str, bool, Counter[str]]]:
    sets = [back_up(work, size, options, "sheets.pdf") for size, options in SETS]
    strays = [*back_up(work, 9000, [], "sheets.pdf").codes[:5], "https://example.org/", "CP1-"]
    for name, harm, is_promised in HARMS:

        def trial(seed: int, name: str = name, harm: Harm = harm) -> str:
            rng, sheets = random.Random(f"{name} {seed}"), sets[seed % len(sets)]
            codes = harm(sheets, rng)
            codes += rng.sample(codes, rng.randrange(len(codes) // 3 + 1)) + rng.sample(strays, 3)
            rng.shuffle(codes)
            source = work / f"trial-{seed}.txt"
            source.write_text("\n".join(codes))
            return outcome(work, source, sheets.content)

        with ThreadPoolExecutor(2) as pool:
            yield name, is_promised, Counter(pool.map(trial, range(trials // len(HARMS))))


def blotted(sheet: camera.Plane, count: int, rng: np.random.Generator) -> camera.Plane:
    """The sheet with whole codes under ink, or rubbed white."""
    sheet = sheet.copy()
    for place in rng.choice(ROWS * COLUMNS, count, replace=False):
        top = (sheet.shape[0] - (ROWS - 1) * PITCH_DOTS - CODE_DOTS) // 2 + place // COLUMNS * PITCH_DOTS
        left = (sheet.shape[1] - (COLUMNS - 1) * PITCH_DOTS - CODE_DOTS) // 2 + place % COLUMNS * PITCH_DOTS
        sheet[top : top + CODE_DOTS, left : left + CODE_DOTS] = rng.choice([0.1, 0.8])
    return sheet


def photo_trials(work: Path, trials: int) -> Iterator[tuple[str, bool, Counter[str]]]:
    sheets = back_up(work, 18_000, [], "pages/")
    page = np.asarray(cv2.imread(str(work / "pages/page-001.png"), cv2.IMREAD_GRAYSCALE), np.uint8)
    printed = camera.print_page(page, 210, np.random.default_rng(0))

    def trial(seed: int, is_promised: bool) -> str:
        rng = np.random.default_rng([seed, is_promised])
        kinds = ["fold", "stain", "tear", "pen", "streak", "fade"]
        damage = "" if is_promised else ",".join(rng.choice(kinds, rng.integers(2, 6), replace=False))
        profile = camera.PROFILES[
            rng.choice(["photo", "messenger", "scan200" if is_promised else "photo-poor"])
        ]
        blots = sheets.spare_codes if is_promised else int(rng.integers(sheets.spare_codes + 2))
        picture = camera.capture(blotted(printed, blots, rng), profile, damage, rng)
        source = work / f"trial-{seed}.jpg"
        cv2.imwrite(str(source), np.rot90(picture, seed % 4), [cv2.IMWRITE_JPEG_QUALITY, profile.jpeg])
        return outcome(work, source, sheets.content)

    names = {
        True: "Photo: as many codes blotted out as promised",
        False: "Photo: blots and 2 to 5 kinds of damage",
    }
    for is_promised, name in names.items():
        with ThreadPoolExecutor(2) as pool:
            yield name, is_promised, Counter(pool.map(trial, range(trials // 2), [is_promised] * trials))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--codes", type=int, default=1200, help="trials with spoilt codes")
    parser.add_argument("--photos", type=int, default=100, help="trials with simulated photos")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        (work / "pw").write_text(PASSWORD)
        results = [*code_trials(work, arguments.codes), *photo_trials(work, arguments.photos)]

    table(
        "Damage campaign (photos are simulated)",
        ["Harm", "Within the promise", "Trials", "Exact", "Refused", "Wrong"],
        (
            [
                name,
                "yes" if is_promised else "no",
                counts.total(),
                counts[EXACT],
                counts[REFUSED],
                counts[WRONG],
            ]
            for name, is_promised, counts in results
        ),
    )
    targets = Targets()
    targets.at_most("Wrong output, or a crash", sum(counts[WRONG] for *_, counts in results), 0)
    broken = sum(counts.total() - counts[EXACT] for _, is_promised, counts in results if is_promised)
    targets.at_most("Promises broken", broken, 0)
    targets.finish()


if __name__ == "__main__":
    main()
