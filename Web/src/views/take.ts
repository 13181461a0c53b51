/** What was restored, and the way to keep it. */

import type { Status } from "../core/boundary.ts";
import type { RestoredFile } from "../look/views/file.ts";
import type { Outcome, Restored } from "../open/opening.ts";
import { button, card, dayOf, download, fill, h, isolated, notice, row, sizeOf, soft } from "./dom.ts";
import * as t from "../words.ts";

const MOST_NOTES = 50;
const MOST_NOTES_IN_VIEW = 5;

export class Take {
  readonly element: HTMLElement;
  /** Of a stack, whose documents are too many to stand above the files. */
  readonly documentList?: HTMLElement;
  readonly files: RestoredFile[];
  readonly ids: string[];
  /** Each completes "but ...". */
  readonly concerns: string[];
  readonly hasKeyPhotos: boolean;
  /** For one who came to try the password or the key sheets. */
  readonly proofs: string[];
  isSaved = false;

  constructor({ documents, file }: Outcome, superseded: Status["superseded"]) {
    const { name, content, isZIP, members, notes, places, clashes } = file!;
    const ways = new Set(documents.map(({ openedBy }) => openedBy));
    this.hasKeyPhotos = ways.has("key-sheets");
    this.proofs = IS_ON_PAPER
      ? []
      : [ways.has("password") && t.passwordWorks(), this.hasKeyPhotos && t.keySheetsWork()].filter((proof) =>
        proof !== false
      );
    const done = h("p", { class: "soft", role: "status" }, members.length > 0 && t.lookInstead());
    const save = button(t.save(), () => {
      download(content, name);
      this.isSaved = true;
      fill(done, t.lookInDownloads({ name: isolated(name) }), this.hasKeyPhotos && " " + t.deleteKeyPhotos());
    }, "main");
    const cautions = new Set(documents.map(({ caveat }) => caveat));
    const isMixed = cautions.size > 1;
    const placeOf = new Map(places.map(({ id, path }) => [id, path]));
    const old = new Map(superseded.map(({ id, newer }) => [id, whyOld(newer, documents)]));
    for (const { id, isOlder } of places) if (isOlder) old.set(id, t.newerIsHere());
    this.ids = documents.map(({ id }) => id);
    const disputed = new Set(clashes.flatMap(({ disputed }) => disputed));
    this.concerns = [
      clashes.length > 0 && t.mayBeForged(),
      this.ids.some((id) => old.has(id) && old.get(id) !== t.newerIsHere()) && t.hasOldDocument(),
      ways.has("none") && t.anyoneCouldHaveMadeIt(),
    ].filter((clause) => clause !== false);
    const oldLast = [...documents].sort((one, other) => Number(old.has(one.id)) - Number(old.has(other.id)));
    const described = oldLast.map((restored) =>
      details(restored, isMixed, placeOf.get(restored.id), old.get(restored.id), disputed.has(restored.id))
    );
    const isStack = documents.length > 1;
    if (isStack) this.documentList = card(...described);
    const membersOf = new Map(documents.map(({ id }) => [id, [] as typeof members]));
    for (const member of members) membersOf.get(member.id)!.push(member);
    this.files = oldLast.flatMap(({ id, title, document, caveat }) => {
      const doubts = [
        disputed.has(id) && t.fileDisputed(),
        old.has(id) && t.fileIsOld(),
        isMixed && !!caveat && t.fileHasCaveat(),
      ].filter((doubt) => doubt !== false);
      return membersOf.get(id)!.map(({ path, content }) => ({
        path,
        title: document.kind === "folder" ? "" : title,
        content,
        doubts: isStack ? doubts : [],
        isWhole: !isZIP,
      }));
    });
    this.element = card(
      ...clashes.slice(0, MOST_NOTES).map(({ words }) => notice(words, "bad")),
      ...isStack ? [] : described,
      ...isMixed ? [] : [...cautions].map((caution) => caution && notice(caution)),
      row(save, soft(h("bdi", {}, name), `, ${sizeOf(content.size)}`)),
      done,
      notes.length > 0 &&
        h(
          "details",
          notes.length <= MOST_NOTES_IN_VIEW ? { open: "" } : {},
          h("summary", {}, t.zipNotes({ count: notes.length })),
          h(
            "ul",
            {},
            ...notes.slice(0, MOST_NOTES).map((note) => h("li", {}, note)),
            notes.length > MOST_NOTES && h("li", {}, t.andMore()),
          ),
        ),
    );
  }
}

function whyOld(newer: string | null, documents: Restored[]): string {
  if (newer === null) return t.takenOut();
  return documents.some(({ id }) => id === newer) ? t.newerIsHere() : t.addNewer({ set: newer });
}

function details(
  { id, title, fileName, document, openedBy, caveat, sha256, reducedCopies }: Restored,
  hasOwnCaution: boolean,
  place: string | undefined,
  age: string | undefined,
  isDisputed: boolean,
): HTMLElement {
  const made = new Date(1000 * Number(document.created?.seconds));
  const dated = {
    hasDay: !Number.isNaN(made.getTime()),
    day: dayOf(made.getTime()),
  };
  const caution = hasOwnCaution && caveat;
  return h(
    "div",
    { class: "document" },
    h("h2", {}, h("bdi", {}, title || fileName)),
    soft({ text: t.aText, file: t.aFile, folder: t.aFolder }[document.kind](dated)),
    !!place && soft(t.inZIPAs({ path: isolated(place) })),
    isDisputed && notice(t.disputed({ set: id }), "bad"),
    !!age && notice(t.oldVersion({ step: age })),
    reducedCopies > 0 && notice(t.holdsReducedCopies({ count: reducedCopies })),
    openedBy === "identity" && h("p", { class: "id" }, `SHA-256 ${sha256}`),
    caution && notice(caution),
  );
}
