/** The workers that read pictures: one for each core, and none while there is nothing to read. */

import { Remote } from "./remote.ts";

/** Each takes about 60 MB for a phone's photo. */
export const READER_COUNT = Math.min(4, navigator.hardwareConcurrency || 2);
const IDLE_MILLISECONDS = 10_000;

export class Readers {
  readonly #all = Array.from({ length: READER_COUNT }, () => new Remote());
  readonly #free = [...this.#all];
  readonly #waiting: ((reader: Remote) => void)[] = [];
  #timer?: ReturnType<typeof setTimeout>;

  /** Waits for a free reader, and starts `work` on it. What comes of the work is in the array. */
  async start<Result>(work: (reader: Remote) => Promise<Result>): Promise<[Promise<Result>]> {
    clearTimeout(this.#timer);
    const reader = this.#free.pop() ?? await new Promise<Remote>((resolve) => this.#waiting.push(resolve));
    return [work(reader).finally(() => this.#release(reader))];
  }

  stop(): void {
    for (const reader of this.#all) reader.stop();
  }

  #release(reader: Remote): void {
    const next = this.#waiting.shift();
    if (next) next(reader);
    else if (this.#free.push(reader) === READER_COUNT) {
      this.#timer = setTimeout(() => this.stop(), IDLE_MILLISECONDS);
    }
  }
}
