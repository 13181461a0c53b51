/** The last steps of an update: print the new pages, show that they read, and only then take old ones out. */

import type { Edition } from "../../binder/editions.ts";
import type { Filing as Judged, Shelf } from "../../core/calls/binder.ts";
import { card, type Child, fill, h, notice, p, section, soft, wordsFor } from "../dom.ts";
import { Photos } from "./photos.ts";
import { SaveEdition } from "./save.ts";
import * as t from "../../words.ts";

export class Filing {
  readonly element: HTMLElement;
  readonly #save: SaveEdition;
  readonly #photos: Photos<Judged>;
  readonly #wanted = h("div", { class: "stack", role: "status" });
  readonly #advice = h("div", { class: "stack", role: "status" }, p(t.takeNothingOut()));

  /** `before` is the binder as it was. */
  constructor(private readonly edition: Edition, private readonly before: Shelf) {
    this.#save = new SaveEdition(edition, t.printUpdate({ pages: edition.pageCount }));
    this.#photos = new Photos(
      (core) => core.call("judgeEdition", { record: edition.record }),
      (answer) =>
        answer.then(
          (judged) => this.#show(judged),
          (error) => fill(this.#wanted, notice(wordsFor(error), "bad")),
        ),
    );
    this.element = h(
      "div",
      { class: "stack numbered" },
      this.#save.element,
      section(t.photographNewHeading(), t.photographNew(), this.#photos.element, this.#wanted),
      card(h("h2", {}, t.fileHeading()), this.#advice),
    );
  }

  hasUnsavedWork(): boolean {
    return !this.#save.isSaved;
  }

  take(files: File[]): void {
    this.#photos.gathering.add(files);
  }

  leave(): void {
    this.#photos.stopCamera();
  }

  #show(judged: Judged): void {
    const { edition } = this.edition;
    if (judged.step !== "onPaper") {
      fill(this.#wanted, judged.step === "conflict" ? notice(judged.words, "bad") : this.#unseen(judged));
      return fill(this.#advice, p(t.takeNothingOut()));
    }
    const { oldIndex, mayGo, toKeep } = judged;
    const pulled = mayGo.map((id) => this.#item(id));
    if (oldIndex !== null) pulled.unshift(h("li", {}, t.indexOfEdition({ edition: oldIndex })));
    this.#photos.stopCamera();
    fill(this.#wanted, notice(t.newPagesRead(), "good"));
    fill(
      this.#advice,
      p(t.putNewPagesIn({ edition })),
      pulled.length > 0 && h("p", { class: "next" }, t.takeTheseOut()),
      pulled.length > 0 && h("ul", { class: "pull" }, ...pulled),
      ...toKeep.map(({ id, step }) => notice(t.oldSet({ set: id, step }))),
      mayGo.length > 0 && soft(t.goByTheID()),
    );
  }

  #unseen({ sets, isIndexUnseen, isFileOnly }: Judged & { step: "waiting" }): Child {
    if (isFileOnly) return notice(t.fileNotPaper());
    const index = isIndexUnseen && h("li", {}, t.indexOfEdition(this.edition));
    const list = h("ul", {}, index, ...sets.map((id) => this.#item(id)));
    return h("div", { class: "notice warning" }, p(t.notSeenWell()), list);
  }

  #item(id: string): Child {
    const old = this.before.documents.find((set) => set.id === id);
    const { number } = old ?? this.edition.sets.find((set) => set.id === id)!;
    const name = old?.path ?? this.edition.paths.get(number);
    return h(
      "li",
      {},
      t.setName({ set: number }),
      h("bdi", {}, `, ${name}`),
      h("div", { class: "id" }, id),
      old && soft(t.pageCount({ count: old.pages })),
    );
  }
}
