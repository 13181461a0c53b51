/** All that has been photographed, scanned or typed, and the work of reading it. */

import type { Bytes, Gain, Mark, Reading, Status, Words } from "../core/boundary.ts";
import { noteGarbage } from "../core/garbage.ts";
import { type Call, CoreError } from "../core/instance.ts";
import { Readers } from "../core/readers.ts";
import { Cancelled, Remote } from "../core/remote.ts";
import type { Job } from "./job.ts";
import { isClutter, jobsIn } from "./sources.ts";
import * as t from "../words.ts";

/** A file that could not be read, or a picture that gave little. */
export type Trouble = Words & { name: string; isFile: boolean; isBlank?: boolean; gaveNothing: boolean };
/** The marks are in pixels of the whole picture, which is `fullWidth` wide. */
export type Preview = { name: string; pixels: Bytes; width: number; fullWidth: number; marks: Mark[] };

const NOTHING: Status = {
  sets: [],
  absent: [],
  rivalry: null,
  edition: null,
  lacksIndex: false,
  hasOwnersPage: false,
  takesBlanksForBacks: false,
  superseded: [],
  typos: [],
  lines: [],
  stray: null,
  checks: [],
  kit: null,
  hasVerdict: false,
  remarks: [],
  hasWornPages: false,
  headline: "",
  tone: "bad",
  nextStep: "",
  looseEnd: null,
};
/** Those that show the most wear are kept. */
const MOST_PREVIEWS = 12;

export class Gathering {
  status = NOTHING;
  readonly troubles: Trouble[] = [];
  readonly previews: Preview[] = [];
  readonly readers = new Readers();
  /** In files, since the last time that there was nothing to read. */
  progress?: { done: number; total: number; name: string };
  /** How many files the last reading left out, because it was cancelled. */
  skipped = 0;
  /** Goes up whenever codes, lines or shares may have come. */
  version = 0;
  onChange = (): void => {};

  /** All that gave something new. No failure in a worker can lose it. */
  readonly #history: Call[] = [];
  readonly #core = new Remote(() => this.#history);
  #typed = { text: "", line: -1 };
  #reading: Promise<void> = Promise.resolve();
  #cancel = new AbortController();
  #refreshing?: Promise<void>;
  #isStale = false;

  get isEmpty(): boolean {
    return this.#history.length === 0 && this.#typed.text.trim() === "";
  }

  /** What gave no code at all, and so may have shown a backup of which nothing else is known. */
  get blindSpots(): Trouble[] {
    return this.troubles.filter(({ gaveNothing, isBlank }) => gaveNothing && !isBlank);
  }

  add(chosen: File[]): void {
    if (chosen.length === 0) return;
    const { signal } = this.#cancel;
    this.skipped = 0;
    const progress = this.progress ??= { done: 0, total: 0, name: chosen[0]!.name };
    progress.total += chosen.length;
    this.onChange();
    this.#reading = this.#reading.then(async () => {
      const wanted: File[] = [];
      for (const file of chosen) if (!await isClutter(file, file.name, this.#core)) wanted.push(file);
      // Chosen by itself, even clutter gets an answer.
      const files = wanted.length > 0 ? wanted : chosen;
      progress.total -= chosen.length - files.length;
      const filesInHand: Promise<unknown>[] = [];
      for (const file of files) {
        const jobs: Promise<void>[] = [];
        for await (const job of signal.aborted ? [] : jobsIn(file, file.name, this.#core)) {
          jobs.push(...await this.readers.start((reader) => this.#do(job, reader, signal)));
          if (signal.aborted) break;
        }
        filesInHand.push(Promise.all(jobs).then(() => progress.done++));
      }
      await Promise.all(filesInHand);
      await this.#refresh();
      if (this.progress === progress && progress.done === progress.total) this.progress = undefined;
      this.onChange();
    });
  }

  /** Drops the files that have yet to be read. */
  cancel(): void {
    this.#cancel.abort();
    this.#cancel = new AbortController();
    this.readers.stop();
    if (this.progress) this.skipped = this.progress.total - this.progress.done;
    this.progress = undefined;
    this.#refresh();
    this.onChange();
  }

  /** The same, and frees all memory. */
  close(): void {
    this.onChange = () => {};
    this.#cancel.abort();
    this.readers.stop();
    this.#core.stop();
  }

  /** `line` is the one with the caret, from 0. */
  type(text: string, line: number): void {
    if (text !== this.#typed.text) this.version++;
    this.#typed = { text, line };
    this.#refresh();
  }

  async addScan({ record }: Reading, name: string): Promise<Gain> {
    const gain = await this.#core.call("addScan", { record, name });
    if (gain.newCodes > 0) this.#keep(["addScan", { record: gain.record, name }]);
    this.#refresh();
    return gain;
  }

  /** Waits until all that was added has been read, and `status` tells of it. */
  async settled(): Promise<void> {
    await this.#reading;
    await this.refreshed();
  }

  /** Waits until `status` tells of all that has been read. */
  async refreshed(): Promise<void> {
    await this.#refreshing;
  }

  /** Another instance of the core, with all that there is now. */
  copy(): Remote {
    const file = new TextEncoder().encode(this.#typed.text);
    const history: Call[] = [...this.#history, ["addText", { file, name: "typed" }]];
    return new Remote(() => history);
  }

  /** Of the core that has all that was read. `question` must change nothing there. */
  ask<Answer>(question: (core: Remote) => Promise<Answer>): Promise<Answer> {
    return question(this.#core);
  }

  wordList(): Promise<string[]> {
    return this.#core.call("wordList");
  }

  async #do(job: Job, reader: Remote, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const { name } = job;
    if (this.progress) this.progress.name = name;
    try {
      if ("failure" in job) throw job.failure;
      if ("text" in job) await this.#addText(job.text, name);
      else await this.#addPicture(await job.read(reader), name);
    } catch (error) {
      if (error instanceof Cancelled) return;
      const { message, hint } = error instanceof CoreError ? error : t.unreadableFile();
      this.troubles.push({ name, message, hint, isFile: true, gaveNothing: true });
    }
    this.#refresh();
  }

  async #addText(file: Bytes, name: string): Promise<void> {
    const { isOurs, failure } = await this.#core.call("addText", { file, name });
    if (isOurs) this.#keep(["addText", { file, name }]);
    if (failure) throw CoreError.from(failure);
  }

  async #addPicture(scan: Reading, name: string): Promise<void> {
    const { codes, diagnosis, width, preview: pixels, previewWidth, isOwnFile } = scan;
    if (!IS_ON_PAPER) noteGarbage(2 * pixels.length);
    const { isTroubled, isBlank, marks } = await this.addScan(scan, name);
    if (isTroubled && diagnosis && !isOwnFile) {
      this.troubles.push({ ...diagnosis, name, isFile: false, isBlank, gaveNothing: codes.length === 0 });
    }
    if (marks.length === 0 || isOwnFile) return;
    const wear = (preview: Preview): number => preview.marks.filter(({ mark }) => mark !== "good").length;
    this.previews.push({ name, pixels, width: previewWidth, fullWidth: width, marks });
    this.previews.sort((one, other) => wear(other) - wear(one)).splice(MOST_PREVIEWS);
  }

  #keep(call: Call): void {
    this.#history.push(call);
    this.version++;
  }

  /** However many ask while the core is busy, it is asked once more. */
  #refresh(): Promise<void> {
    this.#isStale = true;
    return this.#refreshing ??= (async () => {
      while (this.#isStale) {
        this.#isStale = false;
        try {
          this.status = await this.#core.call("status", {
            typed: this.#typed.text,
            lineBeingTyped: this.#typed.line,
            hasUnread: this.skipped + this.blindSpots.length > 0,
          });
        } catch {
          this.status = {
            ...this.status,
            stray: t.outOfMemory(),
            tone: "bad",
            headline: t.outOfMemory().message,
          };
        }
        this.onChange();
      }
      this.#refreshing = undefined;
    })();
  }
}
