"""A WebKit window whose print dialog always answers "to a file", which WebKit's own driver cannot do.

Usage: /usr/bin/python3 webkit_printer.py PDF PAPER, since only Debian's Python has the bindings. Each line of
input is ["navigate", URL] or ["run", SCRIPT], and gets a line of JSON. Margins are those that GTK proposes.
"""

import json
import sys
from pathlib import Path
from typing import Any

import gi  # type: ignore[import-not-found]

gi.require_version("WebKit2", "4.1")

from gi.repository import GLib, Gtk, WebKit2  # type: ignore[import-not-found]  # noqa: E402


def answer(text: str | None = None) -> None:
    print(text or "null", flush=True)


def obey(*_: object) -> bool:
    if not (line := sys.stdin.readline()):
        Gtk.main_quit()
        return False
    command, text = json.loads(line)
    if command == "navigate":
        view.load_uri(text)
    else:
        view.evaluate_javascript(text, -1, None, None, None, evaluated)
    return True


def loaded(_: object, stage: object) -> None:
    if stage == WebKit2.LoadEvent.FINISHED:
        answer()


def evaluated(_: object, result: object) -> None:
    value = None
    try:
        value = view.evaluate_javascript_finish(result).to_json(0)
    finally:
        answer(value)


def print_to_file(_: object, operation: Any) -> bool:
    pdf, paper = Path(sys.argv[1]), Gtk.PaperSize.new({"A4": "iso_a4", "Letter": "na_letter"}[sys.argv[2]])
    settings, setup, unfinished = Gtk.PrintSettings(), Gtk.PageSetup(), pdf.with_suffix(".part")
    settings.set_printer("Print to File")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_FILE_FORMAT, "pdf")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, unfinished.as_uri())
    setup.set_paper_size_and_default_margins(paper)
    operation.set_print_settings(settings)
    operation.set_page_setup(setup)
    operation.connect("finished", lambda _: unfinished.rename(pdf))
    operation.print_()
    return True


if __name__ == "__main__":
    view, window = WebKit2.WebView(), Gtk.Window(default_width=1000, default_height=700)
    view.connect("print", print_to_file)
    view.connect("load-changed", loaded)
    window.add(view)
    window.show_all()
    GLib.io_add_watch(0, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, obey)
    Gtk.main()
