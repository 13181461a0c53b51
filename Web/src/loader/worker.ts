/** Reads photos for the loader, one at a time. */

import { readCarefully } from "./equaliser.ts";
import { tilesIn } from "./photo.ts";

/** In pixels. Nothing finer can be read. */
const LEAST_CELL = 2.1;

onmessage = async ({ data }: MessageEvent<File>) =>
  postMessage(await tilesIn(data, readCarefully, LEAST_CELL).catch(() => []));
