"""Writes one tiny picture of each kind into a folder, for the `pictures` target to start from."""

import sys
import zipfile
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


def box(kind: bytes, body: bytes) -> bytes:
    return (8 + len(body)).to_bytes(4, "big") + kind + body


def main(folder: Path) -> None:
    picture = Image.radial_gradient("L").resize((13, 9))
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = 6
    for kind, modes in MODES.items():
        for mode in modes:
            picture.convert(mode).save(folder / f"seed-{mode}.{kind}", kind, exif=exif.tobytes())
    picture.convert("1").save(folder / "seed-g4.tiff", compression="group4", save_all=True)
    (folder / "seed-plain.pgm").write_text("P2\n# comment\n2 2\n9\n0 9\n3 4\n")
    for name in ("L.ppm", "1.png", "L.jpeg"):
        (folder / f"seed-stream-{name}").write_bytes(2 * (folder / f"seed-{name}").read_bytes())
    (folder / "seed.y4m").write_bytes(b"YUV4MPEG2 W2 H2 C420\n" + 2 * b"FRAME\nabcdef")
    (folder / "seed.eml").write_text('Subject: Scan\nContent-Type: image/png; name="a.png"\n\nAAAA\n')
    (folder / "seed.pdf").write_bytes(b" %PDF-1.4\nstream\n" + (folder / "seed-L.jpeg").read_bytes())
    references = box(b"auxl", b"\0\2\0\2\0\1\0\3") + box(b"cdsc", b"\0\4\0\1\0\3")
    items = box(b"pitm", bytes(5) + b"\1") + box(b"iref", bytes(4) + references)
    (folder / "seed.heic").write_bytes(box(b"ftyp", b"heic") + box(b"meta", bytes(4) + items))
    with zipfile.ZipFile(folder / "seed.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(folder / "seed-L.bmp", "a/b.bmp")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
