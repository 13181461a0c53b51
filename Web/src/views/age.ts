import type { Bytes } from "../core/boundary.ts";
import { button, download, fileButton, h } from "./dom.ts";

/** A browser cannot run age, so the person does: they get the lock as a file, and bring back the key. */
export function ageQuestion(id: string, lock: Bytes, answer: (key: Bytes | null) => void): HTMLElement {
  const take = async ([file]: File[]): Promise<void> =>
    answer(new Uint8Array(await file!.slice(0, 1024).arrayBuffer()));
  return h(
    "div",
    { class: "stack" },
    h(
      "p",
      {},
      `Set ${id} opens with an identity of the program age. Download its lock, run this where the identity is, and choose the key that comes out.`,
    ),
    h("pre", { class: "text" }, "age -d -i IDENTITY -o set.key set.age"),
    h(
      "div",
      { class: "row" },
      button("Download set.age", () => download(new Blob([lock]), "set.age")),
      fileButton("Choose set.key", take, "main", {}),
      button("Skip this set", () => answer(null)),
    ),
  );
}
