/** The loader, which the start code runs: reads the app's pages, says which are still wanted, and starts the app. */

import * as t from "../words.ts";
import { Collection } from "./collection.ts";
import { readCarefully } from "./equaliser.ts";
import { unpacked } from "./lzma.ts";
import { tilesIn } from "./photo.ts";

/** The build fills these in. Unpacked, the stream is so many bytes of the app's page, and then its core. */
declare const KIT: number, BLOCKS: number, HASH: string, PAGE_LENGTH: number, LENGTH: number;
/** All that the start code was given. */
declare const photos: File[];

document.body.innerHTML = `<meta name=viewport content="width=device-width"><style>
body{font:1.1rem/1.5 system-ui,sans-serif;max-width:34rem;margin:auto;padding:1rem;background:#f7f4ee;color:#222}
progress{width:100%;accent-color:#1f4a6e}small{display:block}input{position:absolute;opacity:0;width:1px}
label{display:block;padding:1rem;border-radius:.5rem;background:#1f4a6e;color:#fff;text-align:center}
label:focus-within{outline:solid #222}label:has(:disabled){opacity:.5}</style>
<main><h1>${t.loaderHeading()}</h1><progress aria-label="${t.progress()}"></progress><p role=status></p>
<label>${t.addPhotos()}<input type=file multiple></label><p><small></small></p></main>`;
const [bar, status, input, notes] = [
  document.querySelector("progress")!,
  document.querySelector("p")!,
  document.querySelector("input")!,
  document.querySelector("small")!,
];
const collection = new Collection(KIT, BLOCKS, HASH);

async function add(photos: File[]): Promise<void> {
  input.disabled = true;
  notes.innerText = "";
  for (const [at, photo] of photos.entries()) {
    status.innerText = t.readingOneOf({ name: photo.name, number: at + 1, total: photos.length });
    const note = collection.add(await tilesIn(photo, readCarefully, 2.1).catch(() => []), photo.name);
    if (note) notes.innerText += `${note}\n`;
    bar.value = collection.share;
    const stream = collection.stream();
    if (stream) return start(unpacked(stream, LENGTH));
  }
  status.innerText = collection.advice.join("\n\n");
  input.value = "";
  input.disabled = false;
}

function start(app: Uint8Array): void {
  const core = btoa(Array.from(app.subarray(PAGE_LENGTH), (byte) => String.fromCharCode(byte)).join(""));
  const page = new TextDecoder().decode(app.subarray(0, PAGE_LENGTH)).replace('id="core">', `$&${core}`);
  const file = URL.createObjectURL(new Blob([page], { type: "application/octet-stream" }));
  // The page offers its own file if it finds this.
  Object.assign(globalThis, { fileOfApp: file });
  document.write(page);
  document.close();
}

input.onchange = () => add([...input.files!]);
add(photos);
