"""The app in each browser, with a print dialog that sends what the browser really prints to a PDF."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import browsers

# The tab, and a function that presses the print button with this label and gives the PDF's bytes.
Printing = tuple[browsers.Tab | browsers.ScriptedTab, Callable[[str], bytes]]
INCHES = {"A4": (8.27, 11.69), "Letter": (8.5, 11.0)}


@contextmanager
def chromium(tab: browsers.Tab, paper: str) -> Iterator[Printing]:
    # The dialog would keep the page to itself.
    tab.page.evaluate("() => { window.print = () => window.isPrinting = true; }")

    def press(label: str) -> bytes:
        tab.page.evaluate("window.isPrinting = false")
        tab.click(label)
        tab.page.wait_for_function("() => window.isPrinting")
        return tab.page.pdf(format=paper)

    yield tab, press


@contextmanager
def firefox(pdf: Path, paper: str) -> Iterator[Printing]:
    width, height = INCHES[paper]
    settings = {
        "print_to_file": True,
        "print_to_filename": str(pdf),
        "print_paper_id": {"A4": "iso_a4", "Letter": "na_letter"}[paper],
        "print_paper_size_unit": 0,
        "print_paper_width": str(width),
        "print_paper_height": str(height),
    }
    preferences: dict[str, object] = {
        "print.always_print_silent": True,
        "print_printer": "Mozilla Save to PDF",
    }
    preferences |= {f"print.printer_Mozilla_Save_to_PDF.{name}": value for name, value in settings.items()}
    with browsers.firefox(preferences) as runner:
        yield printing_to(pdf, browsers.ScriptedTab(runner))


class WebKitPrinter:
    """Drives webkit_printer.py."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process = process

    def _ask(self, *request: str) -> Any:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        return json.loads(self._process.stdout.readline())

    def navigate(self, url: str) -> None:
        self._ask("navigate", url)

    def execute_script(self, script: str, script_args: Sequence[object], sandbox: None) -> Any:
        return self._ask("run", f"(function () {{ {script} }})(...{json.dumps(script_args)}) ?? null")


@contextmanager
def webkit(pdf: Path, paper: str) -> Iterator[Printing]:
    command = "/usr/bin/python3", Path(__file__).with_name("webkit_printer.py"), pdf, paper
    with browsers.running("xvfb-run", "--auto-servernum", *command, pipes=subprocess.PIPE) as process:
        yield printing_to(pdf, browsers.ScriptedTab(WebKitPrinter(process)))


def printing_to(pdf: Path, tab: browsers.ScriptedTab) -> Printing:
    def press(label: str) -> bytes:
        pdf.unlink(missing_ok=True)
        tab.click(label)
        deadline = time.monotonic() + browsers.PATIENCE_SECONDS
        while not (pdf.exists() and (content := pdf.read_bytes()).rstrip().endswith(b"%%EOF")):
            assert time.monotonic() < deadline, f"Nothing was printed, and the app says:\n{tab.text}"
            time.sleep(0.1)
        return content

    return tab, press
