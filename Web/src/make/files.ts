/** Hands chosen files to the core. */

import { CoreError } from "../core/instance.ts";
import type { Bytes } from "../core/boundary.ts";
import type { Remote } from "../core/remote.ts";
import * as t from "../words.ts";

/** A file, and the path that it is to be stored under. */
export type Source = { path: string; file: File };

const HEAD_BYTES = 4096;
const PIECE_BYTES = 1 << 20;

export function pathOf(file: File): string {
  return file.webkitRelativePath || file.name;
}

/** Fails for files that cannot be read or kept, before their content is looked at. */
export async function announce(core: Remote, sources: Source[], isFolder: boolean): Promise<void> {
  const files = [];
  for (const { path, file } of sources) {
    files.push({
      path,
      size: file.size,
      modified: file.lastModified,
      head: await piece(file, 0, HEAD_BYTES),
    });
  }
  await core.call("beginFiles", { files, isFolder });
}

export async function feed(core: Remote, sources: Source[], isFolder = false): Promise<void> {
  await announce(core, sources, isFolder);
  for (const { file } of sources) {
    for (let start = 0; start === 0 || start < file.size; start += PIECE_BYTES) {
      const bytes = await piece(file, start, PIECE_BYTES);
      await core.run("addContent", [bytes], [bytes.buffer]);
    }
  }
}

/** A file that fits one piece is read whole: only that fails for a folder, or a file that has changed, in every browser. */
async function piece(file: File, start: number, count: number): Promise<Bytes> {
  const content = await (file.size <= count ? file : file.slice(start, start + count)).arrayBuffer().catch(
    () => null,
  );
  if (content?.byteLength !== Math.min(count, file.size - start)) {
    throw new CoreError("system", t.fileUnread({ name: file.name }));
  }
  return new Uint8Array(content);
}
