/** The form that makes sheets. */

import { HOSTED_AT } from "../core/hosting.ts";
import { CoreError } from "../core/instance.ts";
import { Cancelled } from "../core/remote.ts";
import { Maker, pathOf, type Wishes } from "../make/maker.ts";
import {
  button,
  choice,
  counting,
  field,
  fileButton,
  fill,
  h,
  heading,
  notice,
  PRIVATE,
  say,
  sizeOf,
  wordsFor,
} from "./dom.ts";
import { LockChoice } from "./locks.ts";
import { MadeView } from "./made.ts";
import { Working } from "./working.ts";

const PLANNING_DELAY_MILLISECONDS = 150;
const MOST_NAMES_SHOWN = 20;

function select(options: Record<string, string>): HTMLSelectElement {
  return h("select", {}, ...Object.entries(options).map(([value, label]) => h("option", { value }, label)));
}

export class Make {
  readonly element = h("div", { class: "stack" });
  readonly #maker = new Maker();
  readonly #heading = heading("Put it on paper");
  readonly #text = h("textarea", { ...PRIVATE, rows: 5, "data-gramm": "false" });
  readonly #textField = field(
    "Text to keep",
    this.#text,
    "Recovery codes, a seed phrase, a letter. Or choose files instead.",
  );
  readonly #content = h("div", { class: "stack" }, this.#textField);
  readonly #title = h("input", { ...PRIVATE, type: "text" });
  readonly #note = h("input", { ...PRIVATE, type: "text" });
  readonly #hidesTitle = h("input", { type: "checkbox" });
  readonly #paper = select({ a4: "A4", letter: "US Letter" });
  readonly #density = select({
    auto: "Automatic",
    safe: "Safe: 10 KB a page, for any printer",
    standard: "Standard: 24 KB a page",
    dense: "Dense: 44 KB a page, for good photos",
    max: "Max: 105 KB a page, for very good photos",
    scanner: "Scanner: 231 KB a page, for a laser printer and 600 dpi scans",
  });
  readonly #ink = select({ "": "Automatic", full: "Full", light: "Light, for ink that spreads" });
  readonly #appAddress = h("input", { ...PRIVATE, type: "text", value: HOSTED_AT });
  readonly #spare = h("input", { type: "number", min: 0, max: 100, placeholder: "Automatic" });
  readonly #locks = new LockChoice(this.#maker, () => this.#replan());
  readonly #summary = h("p", { class: "next", role: "status" });
  readonly #failure = notice("", "bad");
  readonly #submit = h("button", { class: "button main" }, "Make the PDF");
  readonly #action = h("div", { class: "stack" }, this.#submit);
  readonly #working = new Working(() => this.#cancel());
  readonly #fields = h("fieldset", { class: "stack" });
  readonly #form: HTMLElement;
  #files: File[] = [];
  #made?: MadeView;
  /** Goes up with each change and each cancellation, so that a late answer can tell that it is stale. */
  #turn = 0;
  #planning: Promise<unknown> = Promise.resolve();

  constructor(private readonly check: () => void, private readonly startAgain: () => void) {
    const choose = (files: File[]): Promise<void> => this.choose(files);
    const what = h(
      "fieldset",
      { class: "card" },
      h("legend", {}, "What to keep"),
      this.#content,
      h(
        "div",
        { class: "row" },
        fileButton("Choose files", choose),
        fileButton("Choose a folder", choose, "", { webkitdirectory: "" }),
      ),
      field(
        "Title",
        this.#title,
        "Printed on the pages, where anyone can read it. Left empty, it is the file's name.",
      ),
    );
    const more = h(
      "details",
      { class: "card" },
      h("summary", {}, "More options"),
      h(
        "div",
        { class: "stack" },
        field("Note", this.#note, "Printed too, such as where the originals are."),
        choice("Leave the title off the pages", this.#hidesTitle),
        field("Paper", this.#paper),
        field(
          "Density",
          this.#density,
          "Before you rely on Max or Scanner, print a page and check it. The program's calibrate command tests them all.",
        ),
        field("Ink", this.#ink),
        field(
          "Web address of this app",
          this.#appAddress,
          "Printed on every page, for anyone who has no copy of the app. It may be left empty.",
        ),
        field("Spare pages", this.#spare, "How many whole pages may be lost."),
      ),
    );
    what.oninput = more.oninput = (event) =>
      (event.target as HTMLInputElement).type !== "file" && this.#replan();
    fill(this.#fields, what, this.#locks.element, more);
    this.#form = h(
      "form",
      { class: "stack" },
      this.#fields,
      this.#summary,
      h("div", { role: "alert" }, this.#failure),
      this.#action,
    );
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#make();
    };
    this.#planning = this.#maker.usualPaper().then((paper) => this.#paper.value = paper, () => {});
    fill(this.element, this.#heading, this.#form);
  }

  get hasUnsavedWork(): boolean {
    return this.#made ? !this.#made.isKept : this.#hasFiles || this.#text.value !== "";
  }

  /** Adds to what was chosen before. */
  choose(files: File[]): Promise<void> {
    return this.#take([...this.#files, ...files]);
  }

  get #hasFiles(): boolean {
    return this.#files.length > 0;
  }

  async #take(files: File[]): Promise<void> {
    if (this.#made || this.#fields.disabled) return;
    const choosing = this.#maker.choose(files);
    this.#planning = Promise.allSettled([this.#planning, choosing]);
    try {
      await choosing;
    } catch (error) {
      return this.#fail(error);
    }
    this.#files = files;
    const tops = [...new Set(files.map((file) => pathOf(file).split("/")[0]))];
    const names = tops.slice(0, MOST_NAMES_SHOWN).join(", ") + (tops.length > MOST_NAMES_SHOWN ? ", …" : "");
    const count = files.length > 1 ? `: ${counting(files.length, "file")}` : "";
    const size = sizeOf(files.reduce((sum, file) => sum + file.size, 0));
    const remove = button("Remove", () => this.#take([]).then(() => this.#text.focus()), "small");
    const chosen = h(
      "div",
      { class: "row" },
      h("p", {}, h("strong", {}, h("bdi", {}, names + count)), `, ${size}`),
      remove,
    );
    const unused = this.#text.value !== "" &&
      notice("The text that you typed is not included while files are chosen.");
    fill(this.#content, ...this.#hasFiles ? [chosen, unused] : [this.#textField]);
    this.#replan();
  }

  get #wishes(): Wishes {
    return {
      text: this.#hasFiles ? "" : this.#text.value,
      title: this.#title.value.trim(),
      note: this.#note.value.trim(),
      hidesTitle: this.#hidesTitle.checked,
      paper: this.#paper.value,
      density: this.#density.value,
      ink: this.#ink.value,
      appAddress: this.#appAddress.value,
      sparePages: this.#spare.value === "" ? -1 : Number(this.#spare.value),
      hasTwoLocks: this.#locks.hasTwoLocks,
    };
  }

  /** One plan at a time, of the form as it is by then. */
  #replan(): void {
    const turn = ++this.#turn;
    say(this.#failure, "");
    if (!this.#hasFiles) this.#title.placeholder = "";
    const pause = new Promise((resolve) => setTimeout(resolve, PLANNING_DELAY_MILLISECONDS));
    this.#planning = Promise.allSettled([this.#planning, pause]).then(async () => {
      if (turn !== this.#turn) return;
      if (!this.#hasFiles && this.#text.value === "") return say(this.#summary, "");
      const { pages, promise, title } = await this.#maker.plan(this.#wishes);
      if (turn !== this.#turn) return;
      say(this.#summary, `${counting(pages, "page")}. ${promise}`);
      this.#title.placeholder = title;
    }).catch((error) => {
      if (turn !== this.#turn) return;
      say(this.#summary, "");
      this.#fail(error);
    });
  }

  async #make(): Promise<void> {
    say(this.#failure, "");
    await this.#planning.catch(() => {});
    const turn = ++this.#turn;
    const progress = (stage: string, share?: number): void => {
      if (turn !== this.#turn) throw new Cancelled();
      this.#fields.disabled = true;
      fill(this.#action, this.#working.show(stage, share));
    };
    try {
      if (!this.#hasFiles && this.#text.value === "") {
        throw new CoreError("usage", "Type a text, or choose files.", null);
      }
      progress("Getting ready.");
      await this.#maker.plan(this.#wishes);
      const made = await this.#maker.make(await this.#locks.locks(), progress);
      progress("Done.");
      this.#made = new MadeView(made, this.check, this.startAgain);
      fill(this.element, this.#made.element);
      this.element.querySelector("h1")?.focus();
    } catch (error) {
      if (turn !== this.#turn) return;
      this.#cancel();
      this.#fail(error);
    }
  }

  #cancel(): void {
    this.#turn++;
    this.#maker.stop();
    this.#fields.disabled = false;
    fill(this.#action, this.#submit);
    this.#submit.focus();
  }

  #fail(error: unknown): void {
    if (error instanceof Cancelled) return;
    const { message, hint } = wordsFor(error);
    say(this.#failure, `${message} ${hint ?? ""}`);
    this.#failure.scrollIntoView({ block: "nearest" });
  }
}
