/** The list of a binder's documents, and the ways to add to it. */

import { type Draft, type Entry, unused } from "../../binder/draft.ts";
import type { Listed } from "../../core/calls/binder.ts";
import { aside } from "../../core/remote.ts";
import { codeTaker } from "../../look/keeping/code-taker.ts";
import { pathOf, type Source } from "../../make/files.ts";
import { today } from "../../make/press.ts";
import {
  button,
  type Child,
  choice,
  dayOf,
  field,
  fileButton,
  fill,
  h,
  isolated,
  notice,
  PRIVATE,
  row,
  say,
  soft,
  stack,
} from "../dom.ts";
import { Shrink } from "../shrink.ts";
import { checklist } from "./checklist.ts";
import { worded } from "../../language/languages.ts";
import * as t from "../../words.ts";

export class Documents {
  readonly element: HTMLElement;
  readonly #list = h("ul", { class: "documents" });
  readonly #total = h("p", { class: "soft", role: "status" });
  readonly #advice = stack();
  readonly #shrinks = new WeakMap<Entry, Shrink>();
  /** Each makes a box show whether its text now has the old one's name. */
  readonly #ticks = new WeakMap<Entry, () => void>();
  readonly #choose = fileButton(t.chooseFiles(), (files) => this.take(files));
  /** Each keeps its element, so that a box which is being typed in keeps the focus. */
  readonly #rows = new Map<
    Entry | Listed,
    { item: HTMLElement; facts: HTMLElement; controls: HTMLElement }
  >();

  #advisedPages = 0;

  /** `listed` is what the binder holds so far. */
  constructor(private readonly draft: Draft, private readonly listed: Listed[] = []) {
    draft.onChange = (entry) => entry ? this.#entryRow(entry) : this.#show();
    this.element = stack(
      checklist(),
      this.#list,
      this.#total,
      this.#advice,
      h(
        "div",
        { class: "adders" },
        this.#choose,
        fileButton(t.chooseFolder(), (files) => this.take(files), "", { webkitdirectory: "" }),
        fileButton(t.takePhoto(), ([photo]) => this.#takePhoto(photo!), "", {
          accept: "image/*",
          capture: "environment",
        }),
        button(t.typeText(), () => this.#type(worded(t.textName()), "")),
        button(t.writeLetter(), () => this.#type(worded(t.letterName()), worded(t.letter()))),
      ),
      codeTaker((file) => draft.add([{ path: this.#unused(file.name), file }])),
    );
    this.#show();
  }

  take(files: File[]): void {
    this.draft.add(files.map((file) => ({ path: pathOf(file), file })));
  }

  /** Fails while a reduced copy has yet to be shown. */
  checkSeen(): void {
    for (const entry of this.draft.entries) this.#shrinks.get(entry)?.checkSeen();
  }

  /** Phones give every photo one name, and none is meant to replace another. */
  #takePhoto(file: File): void {
    const name = worded(t.photoName({ day: today() })).replace(/[\u2068\u2069]/g, "") +
      (file.name.match(/\.\w+$/)?.[0] ?? "");
    this.draft.add([{ path: this.#unused(name), file }]);
  }

  #unused(path: string): string {
    const taken = [...this.listed, ...this.draft.entries].map(({ path }) => path);
    return unused(path, (path) => taken.some((other) => other === path || other.endsWith(`/${path}`)));
  }

  /** A form that has not been filled in counts as empty. */
  #type(firstName: string, form: string): void {
    const name = h("input", {
      ...PRIVATE,
      type: "text",
      value: this.#unused(`${firstName}.txt`).slice(0, -4),
    });
    const text = h("textarea", { ...PRIVATE, rows: form ? 14 : 5, "data-gramm": "false" }, form);
    const path = (): string =>
      `${name.value.trim().replaceAll("/", "-").replace(/\.txt$/, "") || firstName}.txt`;
    const file = (): File => new File([text.value === form ? "" : text.value], path());
    const [entry] = this.draft.add([{ path: path(), file: file() }], true);
    const fields = stack(
      field(t.nameOfText(), name),
      this.#offerToReplace(entry!, firstName, name),
      field(form ? t.yourLetter() : t.textToKeep(), text),
    );
    fields.oninput = () =>
      this.draft.change(() => {
        Object.assign(entry!, {
          wanted: path().normalize("NFC"),
          file: file(),
          weight: undefined,
          fault: undefined,
        });
      });
    this.#rows.get(entry!)!.item.append(fields);
    text.focus();
    text.setSelectionRange(0, 0);
  }

  /** A text stands beside an older one of its kind, unless this box gives it that one's name. */
  #offerToReplace(entry: Entry, firstName: string, name: HTMLInputElement): HTMLElement | undefined {
    const old = this.listed.find(({ path }) => path === `${firstName}.txt`);
    if (!old) return undefined;
    const [tick, beside] = [h("input", { type: "checkbox" }), name.value];
    tick.oninput = () => name.value = tick.checked ? firstName : beside;
    this.#ticks.set(entry, () => tick.checked = entry.path === old.path);
    return choice(t.replaces({ number: old.number, name: isolated(old.path) }), tick);
  }

  #show(): void {
    const hadFocus = this.#list.contains(document.activeElement) && document.activeElement!.closest("li");
    const { entries } = this.draft;
    for (const entry of entries) this.#ticks.get(entry)?.();
    const covered = new Set(entries.map(({ fate }) => fate?.number));
    const untouched = this.listed.filter(({ number }) => !covered.has(number));
    fill(
      this.#list,
      ...untouched.map((set) => this.#listedRow(set)),
      ...entries.map((entry) => this.#entryRow(entry)),
    );
    const printed = entries.filter(({ weight, fate }) => weight && (fate?.step ?? "make") === "make");
    const pages = printed.reduce((sum, { weight }) => sum + weight!.pages, 0);
    const isKnown = printed.length > 0 && entries.every(({ weight, fault }) => weight || fault);
    if (isKnown || printed.length === 0) {
      say(this.#total, isKnown ? t.documentsToPrint({ count: printed.length, pages }) : "");
    }
    if (isKnown || printed.length === 0) this.#advise(printed, pages);
    if (hadFocus && document.activeElement === document.body) {
      (hadFocus.isConnected ? hadFocus : this.#choose).querySelector<HTMLElement>("button, input")?.focus();
    }
  }

  async #advise(printed: Entry[], pages: number): Promise<void> {
    if (pages === this.#advisedPages) return;
    this.#advisedPages = pages;
    const files = printed.map(({ path, weight }) => ({ path, pages: weight!.pages }));
    const advice = await aside("judgeCost", { files, pages }).catch(() => null);
    if (pages === this.#advisedPages) fill(this.#advice, advice && notice(advice));
  }

  #row(key: Entry | Listed, path: string, facts: Child[], controls: HTMLElement[]): HTMLElement {
    if (!this.#rows.has(key)) {
      const [facts, controls] = [h("div", {}), row()];
      this.#rows.set(key, {
        item: h("li", {}, h("div", { class: "entry" }, facts, controls)),
        facts,
        controls,
      });
    }
    const parts = this.#rows.get(key)!;
    fill(parts.facts, h("strong", {}, h("bdi", {}, path)), ...facts);
    // A control that stays is not made anew under a finger.
    const labels = (all: Iterable<Element>): string => [...all].map((one) => one.textContent).join();
    if (labels(parts.controls.children) !== labels(controls)) fill(parts.controls, ...controls);
    parts.controls.setAttribute("role", "group");
    parts.controls.setAttribute("aria-label", path);
    return parts.item;
  }

  #listedRow(set: Listed): HTMLElement {
    const { draft } = this;
    if (draft.removed.has(set.number)) {
      const keep = button(
        t.keepAfterAll(),
        () => draft.change(() => draft.removed.delete(set.number)),
        "small",
      );
      return this.#row(set, set.path, [tag(t.toBeTakenOut(), "warning")], [keep]);
    }
    const replace = fileButton(t.replace(), ([file]) => this.#replace(set, file!), "small", {});
    const remove = button(t.remove(), () => draft.change(() => draft.removed.add(set.number)), "small");
    return this.#row(set, set.path, [soft(t.listedSet({ ...set, day: dayOf(set.made) }))], [replace, remove]);
  }

  /** Under another name, it is another document. */
  #replace({ number, path }: Listed, file: File): void {
    const isSame = path.split("/").pop() === file.name.normalize("NFC");
    if (!isSame) this.draft.removed.add(number);
    this.draft.add([{ path: isSame ? path : this.#unused(file.name), file }])[0]!.displaces = !isSame;
  }

  #entryRow(entry: Entry): HTMLElement {
    const [facts, controls] = this.#describe(entry);
    const item = this.#row(entry, entry.path, [
      ...facts,
      ...(entry.warnings ?? []).map((warning) => notice(warning)),
    ], controls);
    if (entry.canShrink && !this.#shrinks.has(entry)) {
      const use = (copy?: Source): void =>
        this.draft.change(() => Object.assign(entry, { copy, weight: undefined, fault: undefined }));
      this.#shrinks.set(entry, new Shrink(() => entry, use));
      item.append(this.#shrinks.get(entry)!.element);
    }
    return item;
  }

  #describe(entry: Entry): [facts: Child[], controls: HTMLElement[]] {
    const { draft } = this;
    const { weight, fault, fate } = entry;
    const control = (label: string, edit: () => unknown): HTMLElement =>
      button(label, () => draft.change(edit), "small");
    const old = this.listed.find(({ number }) => number === fate?.number);
    const drop = control(
      old ? t.undo() : t.remove(),
      () => draft.entries = draft.entries.filter((other) => other !== entry),
    );
    if (fault) return [[notice(fault, "bad")], [drop]];
    const pages = soft(weight ? t.pageCount({ count: weight.pages }) : t.counting());
    if (!old) {
      return [[pages, this.listed.length > 0 && tag(t.isNew(), "good")], [drop]];
    }
    if (fate?.step === "hold") return [[notice(t.emptySoOldStays())], [drop]];
    if (fate?.step === "keep") {
      return [[soft(t.unchanged())], [
        control(t.printAnyway(), () => entry.isRenewed = true),
        drop,
      ]];
    }
    const both = control(t.keepBoth(), () => entry.wanted = this.#unused(entry.wanted));
    const facts = [pages, tag(t.replaces({ number: old.number, name: isolated(old.path) }), "warning")];
    return [facts, entry.isRenewed || entry.isTyped ? [drop] : [both, drop]];
  }
}

function tag(text: string, tone: string): HTMLElement {
  return h("p", {}, h("span", { class: `tag ${tone}` }, text));
}
