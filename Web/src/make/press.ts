/** One job of printing: the core lays pages out, and each is drawn, read back and put in a PDF. */

import type { Choices, Part } from "../core/calls/making.ts";
import { Readers } from "../core/readers.ts";
import { aside, Remote } from "../core/remote.ts";
import type { Page } from "../paper/page.ts";
import { noteGarbage, PAGE_BYTES } from "../core/garbage.ts";
import { PDF } from "../paper/pdf.ts";
import { CoreError } from "../core/instance.ts";
import { languages } from "../language/languages.ts";
import { lacksFont } from "../paper/typeset.ts";
import { feed, type Source } from "./files.ts";
import * as t from "../words.ts";

export type Progress = (stage: string, share?: number) => void;
/** A part by itself. Only a short one has all its `pages`, and the texts of the `codes` that were read back. */
export type Printout = { pdf: Blob; pageCount: number; pages: Page[]; codes: string[] };

/** More would take too much memory, here and in the browser's printing. */
const MOST_KEPT_PAGES = 300;
/** The core reads a longer job back by itself: it has memory to spare then, and the browser has none for readers. */
const MOST_SHARED_PAGES = 600;
const LARGE_BYTES = 1e6;

export class Press {
  /** How many pages the whole job has, if that is known. */
  total = 0;
  #done = 0;
  readonly #readers = new Readers();

  constructor(public progress: Progress = () => {}, readonly core = new Remote()) {}

  /** Adds pages of the part that was laid out last: those with these `numbers`, or all. Answers with their places. */
  async draw(
    part: Part,
    pdf: PDF,
    { numbers, keep }: { numbers?: number[]; keep?(page: Page, codes: string[]): void } = {},
  ): Promise<number[]> {
    const wanted = numbers?.map((number) => number - 1) ??
      Array.from({ length: part.pages }, (_, page) => page);
    const total = this.total = Math.max(this.total, this.#done + wanted.length);
    const [places, checks]: [number[], Promise<void>[]] = [[], []];
    for (const position of wanted) {
      this.progress(t.drawingPage({ number: ++this.#done, total }), this.#done / total);
      const page = await this.core.run("draw", [position]);
      for (const tag of page.languages) checkFont(tag);
      const readBack = async (reader: Remote): Promise<void> => {
        const codes = part.isChecked ? await reader.run("readBack", [page]) : [];
        if (part.isChecked) await this.core.call("checkPage", { page: position, codes });
        keep?.(page, codes);
      };
      if (total > MOST_SHARED_PAGES) await readBack(this.core);
      else checks.push(...await this.#readers.start(readBack));
      // A failure is met below, or no longer matters.
      checks.at(-1)?.catch(() => {});
      places.push(await pdf.add(page));
      noteGarbage(PAGE_BYTES);
    }
    await Promise.all(checks);
    return places;
  }

  async alone(part: Part): Promise<Printout> {
    const [pdf, pages, codes]: [PDF, Page[], string[]] = [new PDF(), [], []];
    const places = await this.draw(part, pdf, {
      keep(page, texts): void {
        if (part.pages > MOST_KEPT_PAGES && page.position > 0) return;
        pages[page.position] = page;
        codes.push(...texts);
      },
    });
    return { pdf: pdf.finish(places, part.title), pageCount: part.pages, pages, codes };
  }

  /** Hands a document to the core. Compressing a large one takes the memory that the readers had. */
  feed(source: Source): Promise<void> {
    if (source.file.size > LARGE_BYTES) this.#readers.stop();
    return feed(this.core, [source]);
  }

  /** Cancels any work, and forgets the keys. */
  close(): void {
    this.core.close();
    this.#readers.stop();
  }
}

/** A page whose own words would be empty boxes is refused. */
function checkFont(tag: string): void {
  const [, language, , fontPackage = ""] = languages.get(tag) as [string, string, string, string?];
  if (lacksFont(language)) throw new CoreError("system", t.fontMissing({ language: tag, fontPackage }));
}

/** The paper of the browser's country, and what else a form offers. */
export function choices(): Promise<Choices> {
  return aside("choices", { country: navigator.language.match(/-([A-Z]{2})\b/)?.[1] ?? "" });
}

/** The local day, as pages print it. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}
