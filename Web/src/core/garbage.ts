/** Only Chromium has this. WebKit might fill the buffer below with zeros, which would cost what it is to save. */
const IS_CHROMIUM = "deviceMemory" in navigator;
const MOST_BYTES = 8e6;
/** About what a page leaves behind in each thread that handles it. */
export const PAGE_BYTES = 1e6;

let waiting = 0;

/**
 * Counts bytes that are no longer needed. Now and then it has Chromium collect them, which would let 100 MB pile up.
 *
 * A large new buffer makes it collect, and one that is never touched takes no memory.
 */
export function noteGarbage(bytes: number): void {
  waiting += bytes;
  if (!IS_CHROMIUM || waiting < MOST_BYTES) return;
  waiting = 0;
  try {
    new ArrayBuffer(2 ** 27);
  } catch {
    // It has collected before it gave up.
  }
}
