/** The pages of a binder that the owner can have again at any time. */

import { coreOf, keySheet, type Opened } from "../../binder/editions.ts";
import { kit, stick } from "../../binder/stick.ts";
import type { Shelf } from "../../core/calls/binder.ts";
import type { Stationery } from "../../core/calls/making.ts";
import type { Remote } from "../../core/remote.ts";
import { Press, type Printout } from "../../make/press.ts";
import { field, h, section, stack } from "../dom.ts";
import { KeySheetView } from "../key-sheet.ts";
import { saver } from "../task.ts";
import { languageSelect } from "../language.ts";
import type { LookChoice } from "./look.ts";
import * as t from "../../words.ts";

export function spares(opened: Opened, { holders, total }: Shelf, look: LookChoice): HTMLElement {
  const languages = Array.from({ length: total }, () => languageSelect(t.languageOfPages()));
  const paper = (): Stationery => look.stationery(languages.map(({ value }) => value));
  const core = (): Remote => coreOf(opened);
  const sheet = (number: number): Promise<Printout> => {
    const press = new Press(undefined, core());
    return keySheet(press, number, paper()).finally(() => press.close());
  };
  const keySheets = Array.from(
    { length: total },
    (_, position) =>
      new KeySheetView(() => sheet(position + 1), position + 1, "binder", {
        holder: holders[position],
        isSpare: true,
      }).element,
  );
  const cover = async (press: Press): Promise<Blob> =>
    (await press.alone(await press.core.call("layOutCover", { namesHolders: false, paper: paper() }))).pdf;
  const ownersPage = async (press: Press): Promise<Blob> =>
    (await press.alone(await press.core.call("layOutOwnersPage", { paper: paper() }))).pdf;
  return section(
    t.sparesHeading(),
    t.sparesHelp(),
    ...keySheets,
    h(
      "details",
      {},
      h("summary", {}, t.otherLanguages()),
      stack(
        ...languages.map((language, position) => field(t.sheetLanguage({ number: position + 1 }), language)),
      ),
    ),
    h(
      "div",
      { class: "adders" },
      saver(t.saveCover(), "binder.cover.pdf", cover, core),
      saver(t.saveOwnersPage(), "binder.owners-page.pdf", ownersPage, core),
      saver(t.saveKit(), "rescue-kit.pdf", (press) => kit(press, paper())),
      saver(t.saveStick(), "memory-stick.zip", (press) => stick(press, paper())),
    ),
  );
}
