/** Asks for what opens the sets that are whole, and opens them. */

import type { Bytes } from "../core/boundary.ts";
import { Cancelled, type Remote } from "../core/remote.ts";
import type { Gathering } from "../gather/gathering.ts";
import { open, type Outcome, type Questions } from "../open/opening.ts";
import { ageQuestion } from "./age.ts";
import { button, choice, field, fill, h, notice, PRIVATE, revealer, say, wordsFor } from "./dom.ts";
import { hasKeySheets, keySheetCount } from "./guidance.ts";
import { Working } from "./working.ts";

export class Unlock {
  readonly element = h("section", { class: "card unlock" });
  readonly #heading = h("h2", {});
  readonly #text = h("p", {});
  readonly #password = h("input", { ...PRIVATE, type: "password", required: "" });
  readonly #form: HTMLElement;
  readonly #typeWords: HTMLElement;
  readonly #skip = button("Skip this set", () => this.#answer(null));
  readonly #openRest = button(
    "I have no password: open what the key sheets can",
    () => this.#run({ hasNoPassword: true }),
  );
  readonly #open = button("Open", () => this.#run(), "main");
  readonly #openAnyway = button("Open it anyway", () => this.#run({ allowsUnlocked: true }), "main");
  readonly #working = new Working(() => this.cancel());
  readonly #failure = notice("", "bad");
  readonly #alert = h("div", { role: "alert" }, this.#failure);
  #core?: Remote;
  #isWorking = false;
  /** A question that an opening waits for. */
  #asking?: { id: string; answer(password: string | null): void };
  #ageQuestion?: HTMLElement;
  /** The gathering's version when an opening last began. */
  #tried = -1;

  constructor(
    private readonly gathering: Gathering,
    private readonly onOpened: (outcome: Outcome) => void,
    startTyping: () => void,
  ) {
    this.#typeWords = h("div", { class: "row" }, button("Type a key sheet's words", startTyping, "small"));
    const actions = h(
      "div",
      { class: "row" },
      h("button", { class: "button main" }, "Open"),
      this.#skip,
      this.#openRest,
    );
    this.#form = h(
      "form",
      { class: "stack" },
      field("Password", this.#password),
      choice("Show what I type", revealer(this.#password)),
      actions,
    );
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#asking) this.#answer(this.#password.value);
      else this.#run({ password: this.#password.value });
    };
  }

  /** Returns the panel, if there is anything to ask. Key sheets open a stack by themselves, once it `isSettled`. */
  update(isSettled = false): HTMLElement | undefined {
    const { status: { sets }, version } = this.gathering;
    if ((this.#asking || this.#ageQuestion) && version !== this.#tried) this.cancel();
    const locks = sets.flatMap(({ lock }) => lock ?? []);
    if (locks.length === 0) return undefined;
    if (
      isSettled && !this.#isWorking && version !== this.#tried && sets.every(({ lock }) => hasKeySheets(lock))
    ) this.#run();

    const needsPassword = !!this.#asking || locks.some((lock) => lock.password && !hasKeySheets(lock));
    const asked = sets.find(({ id }) => id === this.#asking?.id)?.lock;
    const sheets = (asked ? [asked] : locks)
      .find((lock) => lock.keySheets && !hasKeySheets(lock) && (lock.password || !needsPassword))?.keySheets;
    const here = sheets?.read.length ? ` (share ${sheets.read.join(", ")})` : "";
    const more = sheets
      ? `${keySheetCount(sheets)} so far${here}. Add photos of any ${sheets.needed - sheets.read.length}${
        here && " more"
      }.`
      : "";
    const it = sets.length > 1 ? "these backups" : "this backup";
    const [title, text, control] = needsPassword
      ? [
        "Enter the password",
        (this.#asking && sets.length > 1 ? `This is for set ${this.#asking.id}. ` : "") +
        (sheets ? `Key sheets open it too: ${more}` : "The pages may say where it is kept."),
        this.#form,
      ]
      : locks.some((lock) => lock.isUnlocked)
      ? [
        `There is no lock on ${sets.length > 1 ? "some of " : ""}${it}`,
        "Anyone could have made these pages. If you expected to need a password or key sheets, do not trust what is in them.",
        this.#openAnyway,
      ]
      : locks.some((lock) => hasKeySheets(lock) || lock.age || !lock.keySheets)
      ? ["Ready to open", more, this.#open]
      : [`Key sheets open ${it}`, more, undefined];
    say(this.#heading, title);
    say(this.#text, text);
    this.#skip.hidden = !this.#asking || locks.length < 2;
    this.#openRest.hidden = !!this.#asking || !locks.some(hasKeySheets);
    const isBusy = this.#isWorking && !this.#asking;
    const busy = this.gathering.progress
      ? "Reading the rest of the photos first."
      : "Opening. This is slow on purpose, to defeat guessing.";
    fill(
      this.element,
      this.#heading,
      !isBusy && this.#text,
      !isBusy && !!sheets && this.#typeWords,
      this.#alert,
      this.#ageQuestion ?? (isBusy ? this.#working.show(busy) : control),
    );
    return this.element;
  }

  cancel(): void {
    this.#core?.stop();
    [this.#core, this.#asking, this.#ageQuestion, this.#isWorking] = [undefined, undefined, undefined, false];
    this.#tried = this.gathering.version;
    say(this.#failure, "");
    queueMicrotask(() => this.gathering.onChange());
  }

  /** Opens one set by itself, which a password for the others had ruled out. */
  openAlone(id: string): void {
    this.#run({ allowsUnlocked: true, only: id });
  }

  #answer(password: string | null): void {
    this.#asking?.answer(password);
    this.#asking = undefined;
    say(this.#failure, "");
    this.gathering.onChange();
  }

  async #run(
    { password, hasNoPassword = false, allowsUnlocked = false, only }: {
      password?: string;
      hasNoPassword?: boolean;
      allowsUnlocked?: boolean;
      only?: string;
    } = {},
  ): Promise<void> {
    this.#isWorking = true;
    say(this.#failure, "");
    queueMicrotask(() => this.gathering.onChange());
    await this.gathering.settled();
    if (!this.#isWorking || this.#core) return;
    this.#tried = this.gathering.version;
    const core = this.#core = this.gathering.copy();
    const isCurrent = (): boolean => this.#core === core;
    const unused = password === undefined ? [] : [password];
    const questions: Questions = {
      allowsUnlocked,
      password: (id, failedAttempts) =>
        hasNoPassword || unused.length > 0
          ? Promise.resolve(unused.pop() ?? null)
          : this.#askPassword(id, failedAttempts),
      ageKey: async (id: string, file: Bytes) => {
        const key = await new Promise<Bytes | null>((answer) => {
          this.#ageQuestion = ageQuestion(id, file, answer);
          this.gathering.onChange();
        });
        this.#ageQuestion = undefined;
        return key;
      },
    };
    let failure = "";
    try {
      const outcome = await open(core, questions, {
        only,
        isCurrent,
        prefersPassword: password !== undefined,
      });
      failure = outcome.file
        ? ""
        : outcome.failures.map(({ message, hint }) => `${message} ${hint ?? ""}`).join(" ");
      if (outcome.file) {
        this.#password.value = "";
        this.onOpened(outcome);
      }
    } catch (error) {
      if (error instanceof Cancelled) return core.stop();
      const { message, hint } = wordsFor(error);
      failure = `${message} ${hint}`;
    }
    this.cancel();
    say(this.#failure, failure);
  }

  #askPassword(id: string, failedAttempts: number): Promise<string | null> {
    return new Promise((answer) => {
      this.#asking = { id, answer };
      const wrong =
        "That password is not right. Check capitals and spaces, and try again. Your photos are still here.";
      say(this.#failure, failedAttempts > 0 ? wrong : "Another set has a different password.");
      this.gathering.onChange();
      this.#password.focus();
      this.#password.select();
    });
  }
}
