/** The form that makes a binder, and then the steps that put it on paper. */

import { Draft } from "../../binder/draft.ts";
import { keySheet, makeEdition, open } from "../../binder/editions.ts";
import { stick } from "../../binder/stick.ts";
import type { Stationery } from "../../core/calls/making.ts";
import { CoreError } from "../../core/instance.ts";
import { takePassword } from "../../core/keys.ts";
import { type Press, type Printout, today } from "../../make/press.ts";
import {
  ask,
  button,
  choice,
  field,
  fill,
  h,
  heading,
  p,
  PRIVATE,
  row,
  section,
  soft,
  stack,
} from "../dom.ts";
import { KeySheetView } from "../key-sheet.ts";
import { NewPassword } from "../password.ts";
import { saver, Task } from "../task.ts";
import { Documents } from "./documents.ts";
import { Holders } from "./holders.ts";
import { LookChoice } from "./look.ts";
import { SaveEdition, verdict } from "./save.ts";
import * as t from "../../words.ts";

type Made = { save: SaveEdition; keySheets: KeySheetView[]; paper: Stationery };

export class NewBinder {
  readonly element = stack();
  readonly #title = h("input", { ...PRIVATE, type: "text", autocapitalize: "sentences" });
  readonly #printsNames = h("input", { type: "checkbox" });
  readonly #namesHolders = h("input", { type: "checkbox" });
  readonly #look: LookChoice = new LookChoice(
    () => this.#draft.reweigh(),
    choice(t.printNames(), this.#printsNames),
  );
  readonly #draft = new Draft(() => this.#look.look);
  readonly #documents = new Documents(this.#draft);
  readonly #holders = new Holders();
  readonly #password = new NewPassword(() => [
    this.#title.value.normalize("NFC"),
    ...this.#holders.names,
    ...this.#draft.entries.map(({ path }) => path),
  ]);
  readonly #fields = h("fieldset", { class: "stack" });
  #made?: Made;

  constructor(private readonly check: () => void, private readonly startAgain: () => void) {
    this.#look.choices.then(({ mostKeySheets }) => this.#holders.most = mostKeySheets);
    this.#holders.element.append(choice(t.nameHoldersOnCover(), this.#namesHolders));
    const card = (legend: string, ...parts: HTMLElement[]): HTMLElement =>
      h("fieldset", { class: "card" }, h("legend", {}, legend), ...parts);
    fill(
      this.#fields,
      card(
        t.whatGoesIn(),
        this.#documents.element,
        soft(t.aroundTheDocuments()),
        field(t.title(), this.#title, t.binderTitleHelp()),
      ),
      this.#holders.element,
      card(t.yourPassword(), p(t.yourPasswordHelp()), this.#password.element),
      this.#look.element,
    );
    const task: Task = new Task(
      row(button(t.makeTheBinder(), async () => {
        this.#made = await task.run((press) => this.#make(press));
        if (this.#made) this.#showSteps(this.#made);
      }, "main")),
      this.#fields,
    );
    fill(
      this.element,
      heading(t.newBinderHeading()),
      h("p", { class: "lead" }, t.newBinderLead()),
      this.#fields,
      task.element,
    );
  }

  get hasUnsavedWork(): boolean {
    const made = this.#made;
    return made ? !made.save.isSaved || made.keySheets.some(({ isKept }) => !isKept) : this.#draft.hasChanges;
  }

  take(files: File[]): void {
    if (!this.#made && !this.#fields.disabled) this.#documents.take(files);
  }

  async #make(press: Press): Promise<Made> {
    const [{ core }, { needed, total, names: holders }] = [press, this.#holders];
    this.#documents.checkSeen();
    await Promise.all([this.#draft.ready(), this.#look.choices]);
    if (!this.#draft.hasChanges) throw new CoreError("usage", t.needsDocument());
    const look = { ...this.#look.look, paper: this.#look.stationery(this.#holders.languageTags) };
    const title = this.#title.value.trim().normalize("NFC");
    const password = await this.#password.confirmed();
    press.progress(t.locking());
    const key = await takePassword(core, password);
    const keyFile = await core.call("makeFamilyKey", { holders, needed, total, title, day: today() });
    await open(core, { keyFile, key, title, printsNames: this.#printsNames.checked });
    key.fill(0);
    press.total = total;
    const edition = await makeEdition(press, this.#draft, look, { namesHolders: this.#namesHolders.checked });
    const sheets: Printout[] = [];
    while (sheets.length < total) sheets.push(await keySheet(press, sheets.length + 1, look.paper));
    const keySheets = sheets.map((sheet, position) =>
      new KeySheetView(() => Promise.resolve(sheet), position + 1, "binder", { holder: holders[position] })
    );
    return {
      save: new SaveEdition(edition, t.printBinder({ pages: edition.pageCount })),
      keySheets,
      paper: look.paper,
    };
  }

  #showSteps({ save, keySheets, paper }: Made): void {
    const title = heading(t.binderReady());
    const again = (): unknown => (!this.hasUnsavedWork || ask(t.askForgetBinder())) && this.startAgain();
    fill(
      this.element,
      title,
      ...verdict(this.#draft),
      h(
        "div",
        { class: "stack numbered" },
        save.element,
        section(
          t.handOutHeading(),
          t.handOut({ needed: this.#holders.needed }),
          ...keySheets.map(({ element }) => element),
        ),
        section(
          t.stickHeading(),
          t.fillStick(),
          saver(t.saveStick(), "memory-stick.zip", (press) => stick(press, paper)),
        ),
        section(t.checkBinderHeading(), t.checkBinder(), row(button(t.checkNow(), this.check))),
      ),
      button(t.makeAnother(), again, "quiet"),
    );
    title.focus();
  }
}
