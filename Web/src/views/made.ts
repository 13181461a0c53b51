/** Sheets that have passed the self-check, and the ways to get them onto paper. */

import { HOSTED_AT } from "../core/hosting.ts";
import type { Made, Printout } from "../make/maker.ts";
import { pictureOf, print } from "../paper/print.ts";
import { button, counting, download, h, heading, notice } from "./dom.ts";

export class MadeView {
  readonly element: HTMLElement;
  /** What has been neither saved nor printed. */
  readonly #unkept = new Set<Printout>();

  constructor({ id, promise, fileName, set, keySheets }: Made, check: () => void, startAgain: () => void) {
    const stem = fileName ?? `backup-${id.slice(0, 9)}`;
    const again = (): unknown =>
      (this.isKept || confirm("These sheets have not been saved or printed. Forget them?")) && startAgain();
    this.element = h(
      "div",
      { class: "stack" },
      heading("Your sheets are ready"),
      notice("Every page was read back and decrypted, and gave exactly what you put in.", "good"),
      // The key comes first: key sheets without their set are waste paper, but a set without them is a trap.
      keySheets && this.#card(
        keySheets,
        counting(keySheets.pages.length, "key sheet"),
        `Print them on one side only, and give one to each person. Any ${keySheets.needed} of them open the backup, and this is the only copy: use a printer that you control, and delete any file afterwards.`,
        ["Download the key sheets", "Print the key sheets"],
        `${stem}.key-sheets.pdf`,
      ),
      this.#card(
        set,
        counting(set.pages.length, "page"),
        `${promise} Print at actual size, not “fit to page”.`,
        ["Save the PDF", "Print"],
        `${stem}.sheets.pdf`,
      ),
      h(
        "section",
        { class: "card" },
        h("h2", {}, "Keep this app with the pages"),
        h(
          "p",
          {},
          "The pages tell whoever finds them to open coldpress.html from a memory stick. Copy that file, which is this app, to a stick, and mail it to relatives too. It holds nothing of yours.",
        ),
        !!HOSTED_AT &&
          h(
            "div",
            { class: "row" },
            h("a", { class: "button", href: HOSTED_AT, download: "coldpress.html" }, "Download the app"),
          ),
      ),
      h(
        "section",
        { class: "card" },
        h("h2", {}, "Then check the paper"),
        h(
          "p",
          {},
          "Only a photo can tell whether your printer did well.",
        ),
        h("div", { class: "row" }, button("Check it now", check), button("Make another", again, "quiet")),
      ),
    );
  }

  get isKept(): boolean {
    return this.#unkept.size === 0;
  }

  #card(
    printout: Printout,
    title: string,
    text: string,
    labels: [save: string, print: string],
    name: string,
  ): HTMLElement {
    this.#unkept.add(printout);
    const keeping = (action: () => unknown) => (): void => {
      this.#unkept.delete(printout);
      action();
    };
    const save = button(labels[0], keeping(() => download(printout.pdf, name)), "main");
    const actions = h("div", { class: "row" }, save, button(labels[1], keeping(() => print(printout.pages))));
    // A key sheet's words are not put on the screen.
    const preview = labels[1] === "Print" &&
      h(
        "div",
        { class: "preview", role: "img", "aria-label": "The first page" },
        pictureOf(printout.pages[0]!),
      );
    return h("section", { class: "card" }, h("h2", {}, title), h("p", {}, text), actions, preview);
  }
}
