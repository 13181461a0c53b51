"""Builds the app: FOLDER/coldpress.html, and the same as a site in FOLDER/site.

Usage: build.py WASM_FOLDER PACKS FOLDER. The same sources and packages give the same bytes.
APP_URL, in the environment, says where the publisher hosts the site. The app then prints it on its sheets,
and the program finds it in FOLDER/app-url.txt.
"""

import base64
import hashlib
import io
import json
import lzma
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Template

import languages
import paper
from PIL import Image, ImageDraw

PROJECT = Path(__file__).resolve().parents[2]
WEB = PROJECT / "Web"
PDF_JS = Path("/usr/share/javascript/pdf/build")
SEED_WORDS = Path("/usr/lib/python3/dist-packages/mnemonic/wordlist")
APP_URL = os.environ.get("APP_URL", "")
# Directions.swift accepts all of these.
PRINTABLE_URL = re.compile(r"(?=.{,100}$)https://[A-Za-z0-9._~:/%-]+")
MOST_BYTES = 6_000_000
PAPER, INK = "#f7f4ee", "#1f4a6e"


def esbuild(source: Path, *options: str) -> str:
    command = ["esbuild", str(source), "--minify", "--log-level=error", "--target=es2022", *options]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def script(name: str, *options: str, is_on_paper: bool = False) -> str:
    edition = f"--define:IS_ON_PAPER={json.dumps(is_on_paper)}"
    address = f"--define:PUBLISHED_AT={json.dumps('' if is_on_paper else APP_URL)}"
    return esbuild(WEB / "src" / name, "--bundle", "--format=iife", edition, address, *options)


def licences(sources: Path, left_out: tuple[str, ...] = ()) -> str:
    swift = Path(shutil.which("swiftc") or "").resolve().parents[1]
    files = {
        "coldpress": [PROJECT / "LICENSE"],
        "The Swift standard library": [swift / "share/swift/LICENSE.txt"],
        "wasi-libc": [Path("/usr/share/doc/wasi-libc/copyright")],
        "PDF.js": [Path("/usr/share/common-licenses/Apache-2.0")],
        "d3-dsv": [Path("/usr/share/doc/node-d3-dsv/copyright")],
        "BIP-39's word lists": [Path("/usr/share/doc/python3-mnemonic/copyright")],
        "libarchive": [sources / "libarchive/COPYING"],
        "libjpeg-turbo": [sources / "libjpeg-turbo/LICENSE.md", sources / "libjpeg-turbo/README.ijg"],
        "libsodium": [sources / "libsodium/LICENSE"],
        "libtiff": [sources / "tiff/LICENSE.md"],
        "nettle and libqrencode": [sources / "nettle/COPYING.LESSERv3", sources / "nettle/COPYINGv3"],
        "XZ Utils": [sources / "xz-utils/COPYING"],
        "zlib-ng": [sources / "zlib-ng/src/zlib_ng/zlib-ng/LICENSE.md"],
        "zxcvbn-c": [sources / "zxcvbn-c/LICENSE.txt"],
    }
    lead = (
        "`make web`, in coldpress's source, builds this page with any version of the libraries below.\n"
        "It is based in part on the work of the Independent JPEG Group.\n"
        "The word list is SLIP-39's, by SatoshiLabs, under the MIT licence."
    )
    parts = (
        f"=== {name} ===\n\n" + "\n".join(map(Path.read_text, paths))
        for name, paths in files.items()
        if name not in left_out
    )
    return "\n\n".join([lead, *parts])


def icon(side: int) -> bytes:
    """A QR code's corner square."""
    picture = Image.new("RGB", (side, side), PAPER)
    for ring, colour in enumerate([INK, PAPER, INK], start=3):
        inset = side * ring // 13
        ImageDraw.Draw(picture).rectangle((inset, inset, side - inset - 1, side - inset - 1), fill=colour)
    picture.save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def base_64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def base_85(content: bytes) -> str:
    """It is 6% shorter than base 64. Its digits run from "#" to "x", less the "<" that could end a script."""
    usual = bytes(base64.b85encode(digit.to_bytes(4))[-1] for digit in range(85))
    digits = bytes(range(ord("#"), ord("x") + 1)).replace(b"<", b"")
    return base64.b85encode(content).translate(bytes.maketrans(usual, digits)).decode()


def packed(name: str, content: bytes) -> str:
    """What starts the core is gzip (libdeflate saves 100 KB over zlib). The core unpacks the rest."""
    if name in ("core", "worker"):
        done = subprocess.run(["libdeflate-gzip", "-12"], input=content, stdout=subprocess.PIPE, check=True)
        return f'<script type="application/gzip" id="{name}">{base_85(done.stdout)}</script>'
    settings = {"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "dict_size": 1 << 22, "pb": 0}
    text = base_85(lzma.compress(content, lzma.FORMAT_RAW, filters=[settings]))
    return f'<script type="application/x-lzma" id="{name}" data-length="{len(content)}">{text}</script>'


def page(style: str, scripts: list[str], tags: list[str], is_site: bool = False) -> bytes:
    """The first script is the app. The policy lets only these run, and lets nothing be fetched or sent."""

    def hashes(texts: list[str]) -> str:
        return " ".join(f"'sha256-{base_64(hashlib.sha256(text.encode()).digest())}'" for text in texts)

    own = " 'self'" if is_site else ""
    policy = (
        f"default-src 'none'; script-src {hashes(scripts)} 'wasm-unsafe-eval'; style-src {hashes([style])}; "
        f"worker-src blob:{own}; img-src blob: data:{own}; form-action 'none'; base-uri 'none'"
        + ("; manifest-src 'self'" if is_site else "")
    )
    links = [f'<link rel="icon" href="data:image/png;base64,{base_64(icon(52))}">']
    if is_site:
        links += [
            '<link rel="manifest" href="manifest.json">',
            '<link rel="apple-touch-icon" href="icon-192.png">',
        ]
    tags = [*tags, f"<script>{scripts[0]}</script>"]
    template = Template((WEB / "page.html").read_text())
    return template.substitute(
        policy=policy, links="\n".join(links), style=style, scripts="\n".join(tags)
    ).encode()


def site(index: bytes) -> dict[str, bytes]:
    icons = {f"icon-{side}.png": side for side in (192, 512)}
    manifest = {
        "name": "coldpress",
        "start_url": ".",
        "display": "standalone",
        "background_color": PAPER,
        "icons": [
            {"src": name, "sizes": f"{side}x{side}", "type": "image/png"} for name, side in icons.items()
        ],
    }
    files = {"index.html": index, "manifest.json": json.dumps(manifest).encode()}
    files |= {name: icon(side) for name, side in icons.items()}
    cache = "coldpress-" + hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    settings = f"--define:CACHE={json.dumps(cache)}", f"--define:FILES={json.dumps(['.', *files])}"
    return files | {"service-worker.js": script("service-worker.ts", *settings).encode()}


def for_paper(style: str, wasm: Path, packs: list[str]) -> bytes:
    """The loader puts the core and the languages in their tags."""
    parts = {
        "core": "",
        "languages": "",
        "worker": script("worker/main.ts", is_on_paper=True),
        "licences": licences(
            wasm / "sources", ("PDF.js", "libjpeg-turbo", "libtiff", "BIP-39's word lists", "zxcvbn-c")
        ),
    }
    tags = [f'<script type="text/plain" id="{name}">{text}</script>' for name, text in parts.items()]
    bare = page(style, [script("main.ts", is_on_paper=True)], tags)
    core = (wasm / "paper.wasm").read_bytes()
    return paper.packed(bare, core, languages.records_for(packs, bare, core), script)


def main(wasm: Path, packs: list[str], folder: Path) -> None:
    if APP_URL and not PRINTABLE_URL.fullmatch(APP_URL):
        sys.exit("APP_URL must be a plain https:// address of at most 100 characters.")
    sheets = [WEB / "style/page.css", *sorted((WEB / "style/parts").iterdir())]
    style = "".join(map(esbuild, sheets))
    paper_style = "".join(esbuild(file) for file in sheets if file.name != "making.css")
    app = script("main.ts")
    parts = {
        "core": (wasm / "coldpress.wasm").read_bytes(),
        "worker": script("worker/main.ts").encode(),
        "pdf": esbuild(PDF_JS / "pdf.js").encode(),
        "pdf-worker": esbuild(PDF_JS / "pdf.worker.js").encode(),
        "seed-words": b"\n\n".join(file.read_bytes().strip() for file in sorted(SEED_WORDS.glob("*.txt"))),
        "licences": licences(wasm / "sources").encode(),
        "script": (PROJECT / "Examples/rescue.py").read_bytes(),
        "formats": (PROJECT / "Formats.md").read_bytes(),
    }
    tags = [packed(name, content) for name, content in parts.items()]
    tags.append(
        f'<script type="text/plain" id="paper">{base_64(for_paper(paper_style, wasm, packs))}</script>'
    )
    words = base_85(b"".join(map(languages.record, packs)))
    tags.append(f'<script type="text/plain" id="languages">{words}</script>')
    scripts = [app, parts["pdf"].decode()]
    # From this, Web/src/binder/stick.ts puts the page's own file together again.
    tags.append(
        packed(
            "shell", page(style, scripts, [f"@@{name}" for name in (*parts, "paper", "languages", "shell")])
        )
    )
    single = page(style, scripts, tags)
    if len(single) > MOST_BYTES:
        sys.exit(f"The page would have {len(single):,} bytes, and the limit is {MOST_BYTES:,}.")
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "site").mkdir(parents=True)
    (folder / "coldpress.html").write_bytes(single)
    if APP_URL:
        (folder / "app-url.txt").write_text(APP_URL)
    for name, content in site(page(style, scripts, tags, is_site=True)).items():
        (folder / "site" / name).write_bytes(content)
    for file in (folder / "coldpress.html", folder / "site/index.html"):
        print(f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file} ({file.stat().st_size:,} bytes)")


if __name__ == "__main__":
    main(Path(sys.argv[1]), json.loads(Path(sys.argv[2]).read_text()), Path(sys.argv[3]))
