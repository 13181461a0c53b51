import { button, h, p, say } from "./dom.ts";
import * as t from "../words.ts";

/** What is going on, how far it has come, and a way to stop it. */
export class Working {
  readonly element: HTMLElement;
  readonly #stage = p();
  readonly #bar = h("progress", { "aria-label": t.progress() });

  constructor(cancel: () => void) {
    this.element = h(
      "div",
      { class: "working" },
      h("div", {}, this.#stage, this.#bar),
      button(t.cancel(), cancel, "small"),
    );
  }

  show(stage: string, share?: number): HTMLElement {
    say(this.#stage, stage);
    if (share === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
    return this.element;
  }
}
