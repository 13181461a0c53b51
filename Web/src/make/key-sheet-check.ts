/** Tells whether a photo shows a key sheet that was just made. */

import type { Words } from "../core/boundary.ts";
import { Remote } from "../core/remote.ts";
import { jobsIn } from "../gather/sources.ts";
import type { Printout } from "./maker.ts";

/** Null if the photo gives every code of the sheet. */
export async function faultIn(photo: File, { codes }: Printout): Promise<Words | null> {
  const reader = new Remote();
  const read = new Set<string>();
  try {
    for await (const job of jobsIn(photo, photo.name, reader)) {
      if ("failure" in job) throw job.failure;
      if ("text" in job) continue;
      const reading = await job.read(reader);
      if (reading.isOwnFile) {
        return { message: "This is the file, not the paper.", hint: "Print it, and photograph that." };
      }
      for (const text of reading.codes) read.add(text);
    }
  } finally {
    reader.stop();
  }
  if (codes.every((code) => read.has(code))) return null;
  return read.size > 0
    ? { message: "This shows another sheet, or only a part of this one.", hint: "Look at its number." }
    : { message: "No code could be read in this.", hint: "Take another photo, or print the sheet again." };
}
