/** A new password: generated words, unless the person types their own. */

import { CoreError } from "../core/instance.ts";
import type { Maker } from "../make/maker.ts";
import { button, choice, field, fill, h, notice, PRIVATE, revealer, say } from "./dom.ts";

const SECRET = { ...PRIVATE, type: "password", autocomplete: "new-password" };

export class NewPassword {
  readonly element: HTMLElement;
  readonly #password = h("input", SECRET);
  readonly #repeated = h("input", SECRET);
  readonly #remark = notice("");
  readonly #offer = h("div", { class: "stack" });
  readonly #suggest = h("div", { class: "row" }, button("Suggest one", () => this.#generate(true), "small"));

  constructor(private readonly maker: Maker) {
    this.#password.onfocus = () => this.#suggest.isConnected || this.#password.select();
    this.#password.oninput = () => fill(this.#offer, this.#suggest);
    this.#password.onchange = () =>
      this.#judge().catch((error) => error instanceof CoreError && say(this.#remark, error.message));
    fill(this.#offer, this.#suggest);
    this.element = h(
      "div",
      { class: "stack" },
      this.#offer,
      field("New password", this.#password, "If it is forgotten, nobody can recover it."),
      h("div", { role: "status" }, this.#remark),
      field("Repeat the password", this.#repeated),
      choice("Show what I type", revealer(this.#password, this.#repeated)),
    );
    this.#generate(false);
  }

  /** Fails, with the reason, unless it will do. The plan must be there, since it has the words to avoid. */
  async confirmed(): Promise<string> {
    if (this.#password.value === "") throw new CoreError("usage", "Choose a password.", null);
    await this.#judge();
    if (this.#password.value === this.#repeated.value) return this.#password.value;
    throw this.#repeated.value === ""
      ? new CoreError("usage", "Write the password down, and repeat it from what you wrote.", null)
      : new CoreError("usage", "The two passwords do not match.", "Type them again.");
  }

  /** Unless they were asked for, the words give way to anything that the person has begun meanwhile. */
  async #generate(isAskedFor: boolean): Promise<void> {
    const words = await this.maker.generatePassword();
    if (!isAskedFor && (this.#password.value !== "" || document.activeElement === this.#password)) return;
    this.#password.value = words;
    say(this.#remark, "");
    const own = button("Use my own password", () => {
      this.#password.value = this.#repeated.value = "";
      fill(this.#offer, this.#suggest);
      this.#password.focus();
    }, "small");
    fill(
      this.#offer,
      h(
        "p",
        {},
        "Write these words down, away from the sheets. Then repeat them below, from what you wrote.",
      ),
      h("p", { class: "text words", translate: "no" }, words),
      h("div", { class: "row" }, own),
    );
    if (!isAskedFor) return;
    this.#repeated.value = "";
    this.#repeated.focus();
  }

  async #judge(): Promise<void> {
    say(this.#remark, "");
    if (this.#password.value === "") return;
    const oddity = await this.maker.judge(this.#password.value).catch((error) => {
      throw error instanceof CoreError
        ? new CoreError(error.kind, error.message, "Choose “Suggest one”, or add more unrelated words.")
        : error;
    });
    say(this.#remark, oddity ? `That password ${oddity}, which counts as part of it.` : "");
  }
}
