import type { Bytes } from "../core/boundary.ts";
import { button, download, fileButton, h, p, row, stack } from "./dom.ts";
import * as t from "../words.ts";

/** A browser cannot run age, so the person does: they get the lock as a file, and bring back the key. */
export function ageQuestion(id: string, lock: Bytes, answer: (key: Bytes | null) => void): HTMLElement {
  const take = async ([file]: File[]): Promise<void> =>
    answer(new Uint8Array(await file!.slice(0, 1024).arrayBuffer()));
  return stack(
    p(t.ageLock({ set: id })),
    h("pre", { class: "text" }, "age -d -i IDENTITY -o set.key set.age"),
    row(
      button(t.downloadAgeLock(), () => download(new Blob([lock]), "set.age")),
      fileButton(t.chooseAgeKey(), take, "main", {}),
      button(t.skipSet(), () => answer(null)),
    ),
  );
}
