/** Makes what a binder needs on paper: an edition, and the pages that no edition changes. */

import type { Bytes, Secret } from "../core/boundary.ts";
import type { Look, Published, Shelf } from "../core/calls/binder.ts";
import type { Part, Stationery } from "../core/calls/making.ts";
import type { Call } from "../core/instance.ts";
import { Remote } from "../core/remote.ts";
import { type Press, type Printout, today } from "../make/press.ts";
import { PDF } from "../paper/pdf.ts";
import type { Draft } from "./draft.ts";
import { layOutKit } from "./stick.ts";

/** All that it takes to go on with a binder. `key` is that of the password, and a new binder has no `index`. */
export type Opened = { keyFile: Bytes; key: Secret; index?: Bytes; title: string; printsNames: boolean };
/** `paths` has that of each new set, by its number. */
export type Edition = Omit<Published, "part"> & { pdf: Blob; pageCount: number; paths: Map<number, string> };
/** Whether the cover and the other lasting pages are printed too, and what the cover says. */
export type Wrapping = { namesHolders: boolean };

/** The cover, the owner's page and the kit, for showing progress. */
const WRAPPING_PAGES = 16;

export async function open(core: Remote, { keyFile, key, ...binder }: Opened): Promise<Shelf> {
  await core.call("takeOwner", { keyFile, key });
  return core.call("openBinder", binder);
}

/** An instance of the core that has the binder open whenever it is called. */
export function coreOf({ keyFile, key, ...binder }: Opened): Remote {
  const history: Call[] = [["takeOwner", { keyFile, key }], ["openBinder", binder]];
  return new Remote(() => history);
}

/** The press's core has the binder open. The sets come first, since the index lists them. */
export async function makeEdition(
  press: Press,
  draft: Draft,
  look: Look,
  wrapping?: Wrapping,
): Promise<Edition> {
  const [{ core }, { paper }, day, pdf] = [press, look, today(), new PDF()];
  const draw = async (part: Promise<Part>): Promise<number[]> => press.draw(await part, pdf);
  const entries = await draft.revise(core);
  const wanted = [...entries.entries()].filter(([, { fate }]) => fate?.step === "make");
  wanted.sort(([, one], [, other]) => one.fate!.number - other.fate!.number);
  press.total += wanted.reduce((sum, [, { weight }]) => sum + weight!.pages, 1) +
    (wrapping ? WRAPPING_PAGES : 0);
  const back = wrapping
    ? [...await draw(core.call("layOutOwnersPage", { paper })), ...await draw(layOutKit(core, paper))]
    : [];
  const cover = wrapping ? await draw(core.call("layOutCover", { ...wrapping, paper })) : [];
  const sets: number[] = [];
  for (const [choice, entry] of wanted) {
    await press.feed(entry.copy ?? entry);
    sets.push(
      ...await draw(
        core.call("layOutDocument", { choice, isReduced: !!entry.copy, look, now: Date.now(), day }),
      ),
    );
  }
  const { part, ...published } = await core.call("layOutIndex", { paper, day });
  const places = [...cover, ...await press.draw(part, pdf), ...sets, ...back];
  const paths = new Map(wanted.map(([, { fate, path }]) => [fate!.number, path]));
  return { ...published, pdf: pdf.finish(places, part.title), pageCount: places.length, paths };
}

export async function keySheet(press: Press, number: number, paper: Stationery): Promise<Printout> {
  return press.alone(await press.core.call("layOutKeySheet", { number, paper }));
}
