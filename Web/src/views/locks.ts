/** The part of the form that says what will open the sheets. */

import { CoreError } from "../core/instance.ts";
import type { Locks, Maker } from "../make/maker.ts";
import { choice, field, fileButton, fill, h, PRIVATE, say } from "./dom.ts";
import { NewPassword } from "./password.ts";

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
  readonly #password: NewPassword;
  readonly #filePassword = h("input", { ...PRIVATE, type: "password" });
  readonly #needed = h("input", { type: "number", min: 2, max: MOST_KEY_SHEETS, value: 2 });
  readonly #total = h("input", { type: "number", min: 2, max: MOST_KEY_SHEETS, value: 3 });

  constructor(maker: Maker, onChange: () => void) {
    this.#password = new NewPassword(maker);
    const password = this.#password.element;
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
    return { password: await this.#password.confirmed(), keySheets };
  }
}
