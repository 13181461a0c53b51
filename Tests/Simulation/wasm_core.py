"""Runs the core's WebAssembly build, in the engine that Chromium has."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
WASM = ROOT / ".build/wasm/coldpress.wasm"


def drive(command: str, *files: Path) -> list[Any]:
    """The outcome for each file. See drive.ts."""
    deno: list[str | Path] = [Path(sys.executable).parent / "deno", "run", "--allow-read", "--no-config"]
    # Left to itself, V8 compiles twice, and goes on with that in the background of the calls that are timed.
    deno.append("--v8-flags=--no-liftoff")
    script = ROOT / "Tests/Apps/ColdpressWasm/drive.ts"
    environment = {**os.environ, "DENO_NO_UPDATE_CHECK": "1"}
    done = subprocess.run(
        [*deno, script, WASM, command, *files], stdout=subprocess.PIPE, env=environment, check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]
