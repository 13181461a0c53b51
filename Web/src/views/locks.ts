/** The part of the form that says what will open the sheets. */

import { CoreError } from "../core/instance.ts";
import type { Locks, Maker } from "../make/maker.ts";
import { FEWEST_KEY_SHEETS, USUAL_SPLIT } from "../make/split.ts";
import { choice, field, fileButton, fill, h, PRIVATE, row, say, soft, stack } from "./dom.ts";
import { NewPassword } from "./password.ts";
import * as t from "../words.ts";

const WAYS = {
  password: t.lockPassword(),
  sheets: t.lockKeySheets(),
  both: t.lockBoth(),
  family: t.lockFamily(),
};

export class LockChoice {
  readonly element: HTMLElement;
  #way: keyof typeof WAYS = "password";
  #keyFile?: File;
  readonly #password: NewPassword;
  readonly #filePassword = h("input", { ...PRIVATE, type: "password" });
  readonly #needed = h("input", { type: "number", min: FEWEST_KEY_SHEETS, value: USUAL_SPLIT.needed });
  readonly #total = h("input", { type: "number", min: FEWEST_KEY_SHEETS, value: USUAL_SPLIT.total });

  constructor(maker: Maker, onChange: () => void) {
    this.#password = new NewPassword(() => maker.knownWords);
    const password = this.#password.element;
    const sheets = h(
      "div",
      { class: "pair" },
      field(t.keySheetsToMake(), this.#total),
      field(t.keySheetsNeeded(), this.#needed),
    );
    const chosen = soft();
    const choose = fileButton(
      t.chooseKeyFile(),
      ([file]) => say(chosen, (this.#keyFile = file)!.name),
      "",
      {},
    );
    const family = stack(row(choose, chosen), field(t.keyFilePassword(), this.#filePassword));
    const parts = stack(password);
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
      h("legend", {}, t.whatOpensIt()),
      h("div", {}, ...options),
      parts,
    );
  }

  limit(mostKeySheets: number): void {
    this.#needed.max = this.#total.max = String(mostKeySheets);
  }

  get hasTwoLocks(): boolean {
    return this.#way === "both" || this.#way === "family";
  }

  /** Fails, with the reason, unless they will do. The plan must be there, since it has the words to avoid. */
  async locks(): Promise<Locks> {
    const way = this.#way;
    if (way === "family") {
      if (!this.#keyFile) throw new CoreError("usage", t.needsKeyFile());
      return { keyFile: this.#keyFile, password: this.#filePassword.value };
    }
    const keySheets = way === "password"
      ? undefined
      : { needed: Number(this.#needed.value), total: Number(this.#total.value) };
    if (way === "sheets") return { keySheets };
    return { password: await this.#password.confirmed(), keySheets };
  }
}
