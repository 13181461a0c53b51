/** The live camera. Its frames add up, as photos do. */

import type { Gain, Reading, Status, Words } from "../core/boundary.ts";
import { READER_COUNT } from "../core/readers.ts";
import type { Gathering } from "../gather/gathering.ts";
import { CoreError } from "../core/instance.ts";
import { button, fill, h, say, svg } from "./dom.ts";
import { outlines } from "./marks.ts";
import { pageMap } from "./sets.ts";
import * as t from "../words.ts";

/** A frame that takes longer shows where the camera no longer is. */
const FRAME_MILLISECONDS = 3000;

export class Camera {
  readonly element: HTMLElement;
  readonly #video = h("video", { playsinline: "", "aria-label": t.cameraView() });
  readonly #outlines = svg("svg", { "aria-hidden": "true" });
  readonly #map = h("ol", { class: "pages" });
  readonly #advice = h("p", { class: "next", role: "status" }, t.startingCamera());
  #stream?: MediaStream;
  #isStopped = false;
  #latest = 0;

  /** `onStop` hears why, if it was not asked for. */
  constructor(private readonly gathering: Gathering, private readonly onStop: (failure?: Words) => void) {
    this.element = h(
      "section",
      { class: "camera" },
      h("div", { class: "viewfinder" }, this.#video, this.#outlines, this.#map),
      this.#advice,
      button(t.stopCamera(), () => this.stop()),
    );
    this.#start().catch((error: Error) => this.stop(error instanceof CoreError ? error : explained(error)));
  }

  stop(failure?: Words): void {
    for (const track of this.#stream?.getTracks() ?? []) track.stop();
    if (this.#isStopped) return;
    this.#isStopped = true;
    this.onStop(failure);
  }

  async #start(): Promise<void> {
    const video = { facingMode: "environment", width: { ideal: 2560 }, height: { ideal: 1440 } };
    this.#stream = await navigator.mediaDevices.getUserMedia({ video });
    if (this.#isStopped) return this.stop();
    this.#stream.getVideoTracks()[0]!.onended = () => this.stop(explained(new Error()));
    [this.#video.srcObject, this.#video.muted] = [this.#stream, true];
    await this.#video.play();
    say(this.#advice, t.holdCamera());
    this.element.scrollIntoView({ block: "nearest" });
    // One core is left to the camera and the page.
    await Promise.all(Array.from({ length: Math.max(1, READER_COUNT - 1) }, () => this.#watch()));
  }

  async #watch(): Promise<void> {
    while (!this.#isStopped) {
      const taken = await new Promise(requestAnimationFrame);
      const [reading] = await this.gathering.readers.start(async (reader) => {
        const frame = await createImageBitmap(this.#video);
        return reader.run("readBitmap", [frame, { milliseconds: FRAME_MILLISECONDS }], [frame]);
      });
      // One frame may fail; a canvas that is spoiled will not get better.
      const scan = await reading.catch((error) =>
        error instanceof CoreError ? Promise.reject(error) : undefined
      );
      if (!scan) continue;
      const gain = await this.gathering.addScan(scan, t.theCamera());
      await this.gathering.refreshed();
      if (taken < this.#latest) continue;
      this.#latest = taken;
      this.#show(scan, gain);
    }
  }

  #show({ width, height, diagnosis }: Reading, gain: Gain): void {
    const { status } = this.gathering;
    this.#outlines.setAttribute("viewBox", `0 0 ${width} ${height}`);
    fill(
      this.#outlines,
      ...outlines(
        gain.marks.filter(({ mark }) => mark !== "unread").map((mark) => ({ ...mark, mark: "good" })),
      ),
    );
    const map = status.sets.find(({ id }) => id === gain.page?.set)?.map;
    if (map && gain.page) {
      fill(this.#map, pageMap(map.pages[gain.page.number - 1] ?? "", gain.page.number, map));
    }
    say(this.#advice, advice(status, gain, diagnosis?.kind));
  }
}

function explained(error: Error): Words {
  return error.name === "NotAllowedError" ? t.cameraRefused() : t.noCamera();
}

/** `trouble` is the kind of the frame's diagnosis. */
function advice({ sets }: Status, { page }: Gain, trouble = ""): string {
  const waiting = sets.find((set) => set.lock && !set.isReady)?.lock?.keySheets;
  if (waiting) return t.showKeySheets({ read: waiting.read.length, needed: waiting.needed });
  const cells = page && sets.find(({ id }) => id === page.set)?.map?.pages[page.number - 1];
  if (!cells) {
    const hints = {
      "too-small": t.moveCloser,
      indistinct: t.moveCloser,
      "out-of-focus": t.holdStill,
      obscured: t.avoidGlare,
    };
    return (hints[trouble as keyof typeof hints] ?? t.holdCamera)();
  }
  const read = cells.replaceAll("0", "").length;
  return read === cells.length
    ? t.pageDone(page)
    : t.pageSoFar({ number: page.number, read, total: cells.length });
}
