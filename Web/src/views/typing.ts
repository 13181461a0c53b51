/** A box for typed lines, the words of key sheets and the text of codes. Lines are judged as they come. */

import type { Status } from "../core/boundary.ts";
import type { Gathering } from "../gather/gathering.ts";
import { button, card, field, fill, h, notice, PRIVATE, say } from "./dom.ts";
import * as t from "../words.ts";

const MOST_SUGGESTIONS = 4;
/** A text that grows by more than a word's length at once was pasted. */
const LONGEST_WORD = 8;
/** Pasted code text can run to megabytes, and has no lines to mark. */
const MOST_MARKED_CHARACTERS = 60_000;

/** A sentence for each fault in typed lines or words, whether they came through the box or in a file. */
export function slips({ sets, typos }: Status): string[] {
  return [...sets.flatMap((set) => set.lock ? [] : set.typed?.problem ?? []), ...typos];
}

export class Typing {
  readonly element: HTMLElement;
  readonly box = h("textarea", { ...PRIVATE, rows: 8 });
  /** The same text behind the box, where a line can have a colour. */
  readonly #marks = h("div", { class: "marks", "aria-hidden": "true" });
  readonly #suggestions = h("div", { class: "row", role: "group", "aria-label": t.suggestions() });
  readonly #typos = notice("");
  #words: string[] = [];
  #text = "";
  #isKeyed = false;

  constructor(private readonly gathering: Gathering) {
    const help = t.typingHelp();
    const labelled = field(t.typeHere(), this.box, help);
    labelled.append(h("div", { class: "typed" }, this.#marks, this.box));
    this.element = card(labelled, this.#suggestions, h("div", { role: "status" }, this.#typos));
    this.box.oninput =
      this.box.onkeyup =
      this.box.onclick =
      this.box.onblur =
        () => this.#changed();
    this.box.onscroll = () => this.#marks.scrollTop = this.box.scrollTop;
    gathering.wordList().then((words) => this.#words = words, () => {});
    this.update();
  }

  /** Four letters are enough for the core, but the person may be reaching for the rest of the word. */
  get isMidWord(): boolean {
    return this.#isKeyed && this.#suggestions.childElementCount > 0;
  }

  update(): void {
    const { status } = this.gathering;
    const { lines } = status;
    const texts = this.box.value.length > MOST_MARKED_CHARACTERS ? [] : this.box.value.split("\n");
    const style = (passes?: boolean | null): string =>
      passes === true ? "right" : passes === false ? "wrong" : "";
    fill(this.#marks, ...texts.map((text, number) => h("div", { class: style(lines[number]) }, text || " ")));
    this.#marks.scrollTop = this.box.scrollTop;
    // While a line is still on its way, "it has a typo" would be rude.
    const isMidLine = document.activeElement === this.box && lines[this.#line] === null &&
      !!texts[this.#line]?.trim();
    say(this.#typos, (isMidLine && !lines.includes(false) ? status.typos : slips(status)).join(" "));
  }

  get #line(): number {
    return document.activeElement === this.box
      ? this.box.value.slice(0, this.box.selectionStart).split("\n").length - 1
      : -1;
  }

  #changed(): void {
    const { value, selectionStart: caret } = this.box;
    if (value !== this.#text) this.#isKeyed = value.length - this.#text.length <= LONGEST_WORD;
    this.#text = value;
    const before = value.slice(Math.max(0, caret - 300), caret).split("\n").at(-1) ?? "";
    const start = /^\s*\d{3}/.test(before)
      ? undefined
      : /(?<![a-z])[a-z]{2,}$/i.exec(before)?.[0].toLowerCase();
    const words = start ? this.#words.filter((word) => word.startsWith(start) && word !== start) : [];
    // The buttons must outlast the press that takes the focus from the box.
    if (document.activeElement === this.box) {
      fill(
        this.#suggestions,
        ...words.slice(0, MOST_SUGGESTIONS).map((word) =>
          button(word, () => {
            this.box.setRangeText(`${word} `, caret - start!.length, caret, "end");
            this.box.focus();
            this.#changed();
          }, "small")
        ),
      );
    }
    this.gathering.type(value, this.#line);
  }
}
