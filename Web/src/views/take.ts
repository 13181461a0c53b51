/** What was restored, and the way to keep it. */

import type { Status } from "../core/boundary.ts";
import type { Outcome, Restored } from "../open/opening.ts";
import { button, counting, download, fill, h, notice, sizeOf } from "./dom.ts";

const MOST_NOTES = 50;
const MOST_NOTES_IN_VIEW = 5;
const NEWER_IS_HERE = "A newer one is restored too.";
const CAUTIONS = {
  "password": null,
  "key-sheets":
    "Opened with key sheets. That proves it genuine only if they came from the people who were given them. If you found them together with the pages, anyone could have made both, so confirm anything important in another way.",
  "identity":
    "Opened with an age identity. Anyone could have made such pages, if they knew its public key, so compare the SHA-256 with your records.",
  "none": "This had no lock, so anyone could have made it.",
};

export class Take {
  readonly element: HTMLElement;
  readonly ids: string[];
  /** Each completes "but ...". */
  readonly concerns: string[];
  isSaved = false;

  constructor({ documents, file }: Outcome, superseded: Status["superseded"]) {
    const { name, content, notes, places, clashes } = file!;
    const hasKeyPhotos = documents.some(({ openedBy }) => openedBy === "key-sheets");
    const done = h("p", { class: "soft", role: "status" });
    const save = button("Save", () => {
      download(content, name);
      this.isSaved = true;
      fill(
        done,
        "Look for ",
        h("bdi", {}, name),
        " among your downloads. It is no longer encrypted, so keep it somewhere safe.",
        hasKeyPhotos && " Then delete any pictures of the key sheets.",
      );
    }, "main");
    const cautions = new Set(documents.map(({ openedBy }) => CAUTIONS[openedBy]));
    const isMixed = cautions.size > 1;
    const placeOf = new Map(places.map(({ id, path }) => [id, path]));
    const old = new Map(superseded.map(({ id, newer }) => [id, whyOld(newer, documents)]));
    for (const { id, isOlder } of places) if (isOlder) old.set(id, NEWER_IS_HERE);
    this.ids = documents.map(({ id }) => id);
    const disputed = new Set(clashes.flatMap(({ disputed }) => disputed));
    this.concerns = [
      clashes.length > 0 && "a document may be forged",
      this.ids.some((id) => old.has(id) && old.get(id) !== NEWER_IS_HERE) && "it has an out-of-date document",
      documents.some(({ openedBy }) => openedBy === "none") && "anyone could have made it",
    ].filter((clause) => clause !== false);
    const oldLast = [...documents].sort((one, other) => Number(old.has(one.id)) - Number(old.has(other.id)));
    this.element = h(
      "section",
      { class: "card" },
      ...clashes.slice(0, MOST_NOTES).map(({ words }) => notice(words, "bad")),
      ...oldLast.map((restored) =>
        details(restored, isMixed, placeOf.get(restored.id), old.get(restored.id), disputed.has(restored.id))
      ),
      ...isMixed ? [] : [...cautions].map((caution) => caution && notice(caution)),
      h(
        "div",
        { class: "row" },
        save,
        h("p", { class: "soft" }, h("bdi", {}, name), `, ${sizeOf(content.size)}`),
      ),
      done,
      notes.length > 0 && h(
        "details",
        notes.length <= MOST_NOTES_IN_VIEW ? { open: "" } : {},
        h(
          "summary",
          {},
          `${counting(notes.length, "note")} on what is in the ZIP`,
        ),
        h(
          "ul",
          {},
          ...notes.slice(0, MOST_NOTES).map((note) => h("li", {}, note)),
          notes.length > MOST_NOTES && h("li", {}, "And more."),
        ),
      ),
    );
  }
}

function whyOld(newer: string | null, documents: Restored[]): string {
  if (newer === null) return "Its owner has taken it out of the binder, or renamed it.";
  return documents.some(({ id }) => id === newer)
    ? NEWER_IS_HERE
    : `For the newer one, add the pages that bear the set ID ${newer}.`;
}

function details(
  { id, title, fileName, document, text, openedBy, sha256 }: Restored,
  hasOwnCaution: boolean,
  place: string | undefined,
  age: string | undefined,
  isDisputed: boolean,
): HTMLElement {
  const made = new Date(1000 * Number(document.created?.seconds));
  const date = Number.isNaN(made.getTime())
    ? ""
    : `, backed up on ${made.toLocaleDateString("en-GB", { dateStyle: "long" })}`;
  const caution = hasOwnCaution && CAUTIONS[openedBy];
  return h(
    "div",
    { class: "document" },
    h("h2", {}, h("bdi", {}, title || fileName)),
    h("p", { class: "soft" }, `A ${document.kind}${date}.`),
    !!place && h("p", { class: "soft" }, "In the ZIP as ", h("bdi", {}, place)),
    isDisputed && notice(`This is set ${id}, and it is disputed.`, "bad"),
    !!age && notice(`This is an old version. ${age}`),
    openedBy === "identity" && h("p", { class: "id" }, `SHA-256 ${sha256}`),
    caution && notice(caution),
    !!text && onRequest(text),
  );
}

/** The text is not in the page until it is asked for, since someone may be looking on. */
function onRequest(text: string): HTMLElement {
  const [holder, row] = [h("div", { class: "stack" }), h("div", { class: "row" })];
  const shown = h("pre", { class: "text", tabindex: 0, translate: "no" }, text);
  const copied = h("p", { class: "soft", role: "status" });
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(text);
      fill(copied, "Copied.");
    } catch {
      fill(copied, "The browser would not copy it. Select the text, and copy that.");
    }
  }, "small");
  const toggle = button("Show the text", () => {
    const isShown = !shown.isConnected;
    fill(toggle, isShown ? "Hide the text" : "Show the text");
    fill(row, toggle, isShown && copy, isShown && copied);
    fill(holder, row, isShown && shown);
  }, "small");
  fill(row, toggle);
  fill(holder, row);
  return holder;
}
