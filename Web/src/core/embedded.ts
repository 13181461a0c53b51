/** The large parts of the page, which scripts/web/build.py has put in it as gzip in base 64. */

export async function embedded(id: string, type: string): Promise<Blob> {
  const packed = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Blob([await new Response(stream).arrayBuffer()], { type });
}

export async function workerAddress(id: string): Promise<string> {
  return URL.createObjectURL(await embedded(id, "text/javascript"));
}
