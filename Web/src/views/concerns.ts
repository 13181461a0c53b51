/** The facts that keep a headline from being all good. */

import type { SetCheck } from "../core/boundary.ts";
import type { Gathering } from "../gather/gathering.ts";

/** Each completes "but ...", and tells of something that was given and served no set. */
export function looseEnds({ status: { typos, stray, rivalry }, skipped, blindSpots }: Gathering): string[] {
  return [
    typos.length > 0 && "a key sheet or a typed line does not fit these pages",
    !!rivalry && "the indexes do not show which sets are the newer",
    !!stray && "some codes could not be used",
    skipped + blindSpots.length > 0 && "not everything that you added could be read",
  ].filter((clause) => clause !== false);
}

/** Each completes "but ...", and tells of a fault in a set that its verdict leaves room for. */
export function flaws({ pages, unseenKeySheets }: SetCheck): string[] {
  return [
    pages.some(({ condition }) => condition !== "good") && "not every page is good",
    unseenKeySheets.length > 0 && "not every key sheet was seen",
  ].filter((clause) => clause !== false);
}
