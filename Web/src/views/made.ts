/** Sheets that have passed the self-check, and the ways to get them onto paper. */

import { HOSTED_AT } from "../core/hosting.ts";
import type { Made } from "../make/maker.ts";
import { pictureOf, print } from "../paper/print.ts";
import type { Choosing } from "./choosing.ts";
import { button, counting, download, h, heading, notice } from "./dom.ts";
import { KeySheetView } from "./key-sheet.ts";

export class MadeView {
  readonly element: HTMLElement;
  readonly #keySheets: KeySheetView[];
  #isSaved = false;

  constructor(made: Made, chosen: Choosing, check: () => void, startAgain: () => void) {
    const stem = made.fileName ?? `backup-${made.id.slice(0, 9)}`;
    this.#keySheets = made.keySheets.map((sheet, index) => new KeySheetView(sheet, index + 1, stem));
    const again = (): unknown => (this.isKept || confirm(this.#lastQuestion)) && startAgain();
    this.element = h(
      "div",
      { class: "stack" },
      ...headlines(chosen),
      // The key comes first: key sheets without their set are waste paper, but a set without them is a trap.
      made.keySheets.length > 0 && card(
        counting(made.keySheets.length, "key sheet"),
        `Give one to each person. Any ${made.neededKeySheets} of them open the backup, and they cannot be made again: use a printer that you control, and delete any file afterwards.`,
        ...this.#keySheets.map(({ element }) => element),
      ),
      this.#setCard(made, stem),
      card(
        "Keep this app with the pages",
        "The pages tell whoever finds them to open coldpress.html from a memory stick. Copy that file, which is this app, to a stick, and mail it to relatives too. It holds nothing of yours.",
        ...HOSTED_AT
          ? [
            row(h("a", { class: "button", href: HOSTED_AT, download: "coldpress.html" }, "Download the app")),
          ]
          : [],
      ),
      card(
        "Then check the paper",
        "Only a photo can tell whether your printer did well.",
        row(button("Check it now", check), button("Make another", again, "quiet")),
      ),
    );
  }

  get isKept(): boolean {
    return this.#isSaved && this.#keySheets.every((sheet) => sheet.isKept);
  }

  get #lastQuestion(): string {
    const unkept = this.#keySheets.flatMap((sheet, index) => sheet.isKept ? [] : index + 1);
    return unkept.length > 0
      ? `You have not said that these key sheets are on paper: ${unkept.join(", ")}. Forget them for good?`
      : "The PDF has not been saved. Unless the pages are on paper, they will be lost. Forget them?";
  }

  #setCard({ set, promise }: Made, stem: string): HTMLElement {
    const save = button("Save the PDF", () => {
      download(set.pdf, `${stem}.sheets.pdf`);
      this.#isSaved = true;
    }, "main");
    return card(
      counting(set.pages.length, "page"),
      promise,
      row(save, button("Print", () => print(set.pages))),
      h("div", { class: "preview", role: "img", "aria-label": "The first page" }, pictureOf(set.pages[0]!)),
    );
  }
}

function headlines({ omissions, hasFolder }: Choosing): HTMLElement[] {
  if (omissions.length > 0) {
    return [
      heading("Your sheets are ready, but something is left out"),
      ...omissions.map((sentence) => notice(sentence, "bad")),
      h("p", {}, "Every page was read back and decrypted, and gave the rest."),
    ];
  }
  const content = hasFolder
    ? "the files that you put in. A browser passes on no empty folders, links or permissions"
    : "exactly what you put in";
  return [
    heading("Your sheets are ready"),
    notice(`Every page was read back and decrypted, and gave ${content}.`, "good"),
  ];
}

function card(title: string, text: string, ...parts: HTMLElement[]): HTMLElement {
  return h("section", { class: "card" }, h("h2", {}, title), h("p", {}, text), ...parts);
}

function row(...controls: HTMLElement[]): HTMLElement {
  return h("div", { class: "row" }, ...controls);
}
