/** The part of the form that says what will open the sheets. */

import { CoreError } from "../core/instance.ts";
import type { Locks, Maker } from "../make/maker.ts";
import { button, choice, field, fileButton, fill, h, notice, PRIVATE, revealer, say } from "./dom.ts";

const WAYS = {
  password: "A password",
  sheets: "Key sheets, shared out among people you trust",
  both: "Either: a password for you, and key sheets for them",
  family: "A family key file that I made with the program",
};
const MOST_KEY_SHEETS = 16;

export class LockChoice {
  readonly element: HTMLElement;
  #way: keyof typeof WAYS = "password";
  #keyFile?: File;
  readonly #secret = { ...PRIVATE, type: "password", autocomplete: "new-password" };
  readonly #password = h("input", this.#secret);
  readonly #repeated = h("input", this.#secret);
  readonly #filePassword = h("input", { ...PRIVATE, type: "password" });
  readonly #needed = h("input", { type: "number", min: 2, max: MOST_KEY_SHEETS, value: 2 });
  readonly #total = h("input", { type: "number", min: 2, max: MOST_KEY_SHEETS, value: 3 });
  readonly #remark = notice("");

  constructor(private readonly maker: Maker, onChange: () => void) {
    const reveal = revealer(this.#password, this.#repeated);
    const suggest = button("Suggest one", async () => {
      [this.#password.value, this.#repeated.value] = [await maker.generatePassword(), ""];
      if (!reveal.checked) reveal.click();
      say(
        this.#remark,
        "Write these words down, away from the sheets. Then type them again from what you wrote.",
      );
      this.#repeated.focus();
    }, "small");
    this.#password.onchange = () =>
      this.#judge().catch((error) => error instanceof CoreError && say(this.#remark, error.message));
    const password = h(
      "div",
      { class: "stack" },
      field(
        "New password",
        this.#password,
        "Four or more unrelated words are good. If it is forgotten, nobody can recover it.",
      ),
      h("div", { role: "status" }, this.#remark),
      field("Repeat the password", this.#repeated),
      h("div", { class: "row" }, choice("Show what I type", reveal), suggest),
    );
    const sheets = h(
      "div",
      { class: "pair" },
      field("Key sheets to make", this.#total),
      field("Needed to open it", this.#needed),
    );
    const chosen = h("p", { class: "soft" });
    const choose = fileButton(
      "Choose the key file",
      ([file]) => say(chosen, (this.#keyFile = file)!.name),
      "",
      {},
    );
    const family = h(
      "div",
      { class: "stack" },
      h("div", { class: "row" }, choose, chosen),
      field("Password of the key file", this.#filePassword),
    );
    const parts = h("div", { class: "stack" }, password);
    const options = (Object.keys(WAYS) as (keyof typeof WAYS)[]).map((way) => {
      const radio = h("input", { type: "radio", name: "way" });
      radio.checked = way === this.#way;
      radio.onchange = () => {
        this.#way = way;
        onChange();
        fill(
          parts,
          ...{ password: [password], sheets: [sheets], both: [password, sheets], family: [family] }[way],
        );
      };
      return choice(WAYS[way], radio);
    });
    this.element = h(
      "fieldset",
      { class: "card" },
      h("legend", {}, "What will open it"),
      h("div", {}, ...options),
      parts,
    );
  }

  get hasTwoLocks(): boolean {
    return this.#way === "both" || this.#way === "family";
  }

  /** Fails, with the reason, unless they will do. The plan must be there, since it has the words to avoid. */
  async locks(): Promise<Locks> {
    const way = this.#way;
    if (way === "family") {
      if (!this.#keyFile) throw new CoreError("usage", "Choose the key file.", null);
      return { keyFile: this.#keyFile, password: this.#filePassword.value };
    }
    const keySheets = way === "password"
      ? undefined
      : { needed: Number(this.#needed.value), total: Number(this.#total.value) };
    if (way === "sheets") return { keySheets };
    if (this.#password.value === "") throw new CoreError("usage", "Choose a password.", null);
    await this.#judge();
    if (this.#password.value !== this.#repeated.value) {
      throw new CoreError("usage", "The two passwords do not match.", "Type them again.");
    }
    return { password: this.#password.value, keySheets };
  }

  async #judge(): Promise<void> {
    say(this.#remark, "");
    if (this.#password.value === "") return;
    const oddity = await this.maker.judge(this.#password.value).catch((error) => {
      throw error instanceof CoreError
        ? new CoreError(error.kind, error.message, "Use four or more unrelated words.")
        : error;
    });
    say(this.#remark, oddity ? `That password ${oddity}, which counts as part of it.` : "");
  }
}
