import type { Bytes, Reading } from "../core/boundary.ts";
import type { Remote } from "../core/remote.ts";

/** One picture, page or text to be read, or the reason why a file gives none. */
export type Job =
  | { name: string; read(reader: Remote): Promise<Reading> }
  | { name: string; text: Bytes }
  | { name: string; failure: unknown };
