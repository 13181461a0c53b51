/** The core's status, as the one sentence that says what to do next. */

import type { Gain, Lock, SetStatus, Status } from "../core/boundary.ts";
import type { Gathering } from "../gather/gathering.ts";
import { looseEnds } from "./concerns.ts";
import { counting } from "./dom.ts";

export function hasKeySheets(lock: Lock | null): boolean {
  return !!lock?.keySheets && lock.keySheets.read.length >= lock.keySheets.needed;
}

export function keySheetCount({ read, needed }: NonNullable<Lock["keySheets"]>): string {
  return `${Math.min(read.length, needed)} of ${needed} key sheets`;
}

/** The marks keep a title in any script from reordering the sentence round it. */
export function nameOf({ id, title }: SetStatus): string {
  return title === null ? id : `${id} (\u2068${title}\u2069)`;
}

export function nextStep(gathering: Gathering): string {
  const { sets, keySheets, keys, absent } = gathering.status;
  const short = sets.find((set) => !set.isReady);
  if (sets.length === 0) {
    const mixed = keys > 1 ? `, but they are of ${keys} different keys` : "";
    return keySheets > 0
      ? `${counting(keySheets, "key sheet")} so far${mixed}. Now add the pages of the backup.`
      : "";
  }
  if (!short) {
    return absent.length + looseEnds(gathering).length > 0
      ? "These pages are enough to open. There may be more documents: see below."
      : sets.some(({ lock }) => lock?.keySheets && !hasKeySheets(lock))
      ? "The pages are enough. If you have no other way to open them, add the key sheets."
      : "That is enough. You need no more photos.";
  }
  const which = sets.length > 1 && sets.some(({ lock }) => !lock) ? ` of set ${nameOf(short)}` : "";
  if (short.lock?.keySheets) {
    return `The pages${which} are enough. Now add the key sheets${
      short.lock.password ? ", or enter the password" : ""
    }.`;
  }
  if (short.damage) return `Some codes${which} do not fit the rest. Photograph its other pages.`;
  if (short.typed?.problem && !short.advice) {
    return "Some lines are missing or wrong. Add them, or correct them.";
  }
  return `Next, photograph ${short.advice ?? "more pages"}${which}.`;
}

const CAMERA_HINTS: Record<string, string> = {
  "too-small": "Move closer. A part of the page at a time is fine.",
  "out-of-focus": "Hold still, in more light.",
  "indistinct": "Move closer. A part of the page at a time is fine.",
  "obscured": "Move closer, and keep glare off the page.",
};

/** `trouble` is the kind of the frame's diagnosis. */
export function cameraAdvice(status: Status, { page }: Gain, trouble = ""): string {
  const set = status.sets.find(({ id }) => id === page?.set);
  const cells = page && set?.map?.pages[page.number - 1];
  const waiting = status.sets.find((set) => set.lock && !set.isReady)?.lock?.keySheets;
  if (waiting) return `Now show the key sheets, one at a time: ${keySheetCount(waiting)} so far.`;
  if (!cells) return CAMERA_HINTS[trouble] ?? "Hold the camera over a page.";
  const read = cells.replaceAll("0", "").length;
  if (read === cells.length) return `Page ${page.number} is done. Turn to the next page.`;
  return `Page ${page.number}: ${read} of ${cells.length} codes. Move slowly over the rest.`;
}
