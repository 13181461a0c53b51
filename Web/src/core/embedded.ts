/** The large parts of the page, which scripts/web/build.py has put in it, compressed and in base 64. */

import type { Bytes } from "./instance.ts";

export function packed(id: string): Bytes {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/** One of the parts that start the core, which are gzip. */
export function gunzipped(id: string): Promise<ArrayBuffer> {
  return new Response(new Blob([packed(id)]).stream().pipeThrough(new DecompressionStream("gzip")))
    .arrayBuffer();
}

export function scriptAddress(script: BlobPart): string {
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}
