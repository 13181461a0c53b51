/** Asks for what opens the sets that are whole, and opens them. */

import type { Bytes, Lock } from "../core/boundary.ts";
import { Cancelled, type Remote } from "../core/remote.ts";
import type { Gathering } from "../gather/gathering.ts";
import { open, type Outcome, type Questions } from "../open/opening.ts";
import { ageQuestion } from "./age.ts";
import {
  button,
  choice,
  field,
  fileButton,
  fill,
  h,
  inFull,
  notice,
  p,
  PRIVATE,
  revealer,
  row,
  say,
  wordsFor,
} from "./dom.ts";
import { Working } from "./working.ts";
import * as t from "../words.ts";

export class Unlock {
  readonly element = h("section", { class: "card unlock" });
  readonly #heading = h("h2", {});
  readonly #text = p();
  readonly #password = h("input", { ...PRIVATE, type: "password", required: "" });
  readonly #form: HTMLElement;
  readonly #addKeySheets: HTMLElement;
  readonly #skip = button(t.skipSet(), () => this.#answer(null));
  readonly #openRest = button(t.openWithKeySheets(), () => this.#run({ hasNoPassword: true }));
  readonly #open = button(t.open(), () => this.#run(), "main");
  readonly #openAnyway = button(t.openAnyway(), () => this.#run({ allowsUnlocked: true }), "main");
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
    this.#addKeySheets = row(
      fileButton(t.addKeySheetPhotos(), (files) => gathering.add(files), "small"),
      button(t.typeKeySheet(), startTyping, "small"),
    );
    const actions = row(h("button", { class: "button main" }, t.open()), this.#skip, this.#openRest);
    this.#form = h(
      "form",
      { class: "stack" },
      field(t.password(), this.#password),
      choice(t.showTyping(), revealer(this.#password)),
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
    const more = sheets ? keySheetsWanted(sheets) : "";
    const isStack = sets.length > 1;
    const [title, text, control] = needsPassword
      ? [
        sheets ? t.passwordOrKeySheets() : t.enterPassword(),
        (this.#asking && sets.length > 1 ? t.passwordIsFor({ set: this.#asking.id }) + " " : "") +
        (sheets ? t.keySheetsOpenToo({ step: more }) : t.pagesMaySayWhere()),
        this.#form,
      ]
      : locks.some((lock) => lock.isUnlocked)
      ? [
        t.noLock({ isStack }),
        t.doNotTrust(),
        this.#openAnyway,
      ]
      : locks.some((lock) => hasKeySheets(lock) || lock.age || !lock.keySheets)
      ? [t.readyToOpen(), more, this.#open]
      : [t.keySheetsOpen({ isStack }), more, undefined];
    say(this.#heading, title);
    say(this.#text, text);
    this.#skip.hidden = !this.#asking || locks.length < 2;
    this.#openRest.hidden = !!this.#asking || !locks.some(hasKeySheets);
    const isBusy = this.#isWorking && !this.#asking;
    const busy = this.gathering.progress ? t.readingRest() : t.opening();
    fill(
      this.element,
      this.#heading,
      !isBusy && this.#text,
      !isBusy && !!sheets && this.#addKeySheets,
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

  async #run({ password, hasNoPassword = false, allowsUnlocked = false, only }: {
    password?: string;
    hasNoPassword?: boolean;
    allowsUnlocked?: boolean;
    only?: string;
  } = {}): Promise<void> {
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
      failure = outcome.file ? "" : outcome.failures.map(inFull).join(" ");
      if (outcome.file) {
        this.#password.value = "";
        this.onOpened(outcome);
      }
    } catch (error) {
      if (error instanceof Cancelled) return core.stop();
      failure = inFull(wordsFor(error));
    }
    this.cancel();
    say(this.#failure, failure);
  }

  #askPassword(id: string, failedAttempts: number): Promise<string | null> {
    return new Promise((answer) => {
      this.#asking = { id, answer };
      const wrong = t.wrongPassword();
      say(this.#failure, failedAttempts > 0 ? wrong : t.otherPassword());
      this.gathering.onChange();
      this.#password.focus();
      this.#password.select();
    });
  }
}

export function hasKeySheets(lock: Lock | null): boolean {
  return !!lock?.keySheets && lock.keySheets.read.length >= lock.keySheets.needed;
}

function keySheetsWanted({ read, needed }: NonNullable<Lock["keySheets"]>): string {
  if (read.length === 0) return t.noKeySheetYet({ needed });
  return t.keySheetsSoFar({
    read: read.length,
    needed,
    numbers: read.join(", "),
    more: needed - read.length,
  });
}
