"""Writes one tiny picture of each kind into a folder, for the `pictures` target to start from."""

import sys
from pathlib import Path

from PIL import Image

MODES = {
    "bmp": ["1", "L", "P", "RGB", "RGBA"],
    "ppm": ["1", "L", "I;16", "RGB"],
    "png": ["1", "P", "I;16", "RGBA"],
    "jpeg": ["L", "RGB", "CMYK"],
    "tiff": ["1", "L", "RGBA"],
    "webp": ["RGB", "RGBA"],
}
ORIENTATION_TAG = 0x0112


def main(folder: Path) -> None:
    picture = Image.radial_gradient("L").resize((13, 9))
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = 6
    for kind, modes in MODES.items():
        for mode in modes:
            picture.convert(mode).save(folder / f"seed-{mode}.{kind}", kind, exif=exif.tobytes())
    picture.convert("1").save(folder / "seed-g4.tiff", compression="group4", save_all=True)
    (folder / "seed-plain.pgm").write_text("P2\n# comment\n2 2\n9\n0 9\n3 4\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
