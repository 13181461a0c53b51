/** Pages as a PDF of one-bit stencils, at their exact size. It needs no fonts, and holds no date. */

import type { Box } from "../core/calls/making.ts";
import type { Bytes } from "../core/boundary.ts";
import { DOTS_A_POINT, type Page, type Placed, type Stencil } from "./page.ts";

const [CATALOG, PAGES, INFO] = [1, 2, 3];

const HEADER = "%PDF-1.7\n%âãÏÓ\n";

/** The largest code at a bit a module, which is noise. To deflate each such would cost much time and memory. */
const MOST_PLAIN_BYTES = 4096;

/** Each page goes into a Blob as it comes, which the browser may keep outside the page's memory. */
export class PDF {
  readonly #written: Blob[] = [new Blob([HEADER])];
  #unwritten: Bytes[] = [];
  #length = this.#written[0]!.size;
  /** Of the objects, by number from 1. */
  readonly #offsets = [0, 0, 0];
  readonly #shared = new Map<string, number>();

  /** Answers with the page's place, for `finish`. */
  async add(page: Page): Promise<number> {
    const images = new Set<number>();
    const fill = (box: Box): string => `${box.join(" ")} re f\n`;
    const stamps = async (all: Placed[]): Promise<string> => {
      let commands = "";
      for (const { stencil, box: [x, y, width, height] } of all) {
        const number = await this.#image(stencil);
        images.add(number);
        commands += `q ${width} 0 0 ${-height} ${x} ${y + height} cm /I${number} Do Q\n`;
      }
      return commands;
    };
    const [scale, width, height] = [1, page.width, page.height].map((dots) =>
      (dots / DOTS_A_POINT).toFixed(2)
    );
    const commands = `${scale} 0 0 -${scale} 0 ${height} cm\n` + await stamps(page.words) +
      page.rules.map(fill).join("") +
      `1 g\n${page.codes.map(({ ground }) => fill(ground)).join("")}0 g\n` + await stamps(page.codes);
    const content = this.#put("", new TextEncoder().encode(commands));
    const resources = `<</XObject<<${[...images].map((number) => `/I${number} ${number} 0 R`).join("")}>>>>`;
    const place = this.#put(
      `/Type/Page/Parent ${PAGES} 0 R/MediaBox[0 0 ${width} ${height}]/Resources${resources}/Contents ${content} 0 R`,
    );
    this.#written.push(new Blob(this.#unwritten));
    this.#unwritten = [];
    return place;
  }

  /** The pages come in the order of their `places`. */
  finish(places: number[], title: string | null): Blob {
    const kids = places.map((number) => `${number} 0 R`).join(" ");
    const preferences = "<</Duplex/Simplex/PrintScaling/None>>";
    this.#put(`/Type/Catalog/Pages ${PAGES} 0 R/ViewerPreferences${preferences}`, undefined, CATALOG);
    this.#put(`/Type/Pages/Count ${places.length}/Kids[${kids}]`, undefined, PAGES);
    this.#put(`/Creator(coldpress)${title ? `/Title<FEFF${utf16(title)}>` : ""}`, undefined, INFO);
    const count = this.#offsets.length + 1;
    const rows = this.#offsets.map((offset) => `${String(offset).padStart(10, "0")} 00000 n \n`);
    const table = `xref\n0 ${count}\n0000000000 65535 f \n${rows.join("")}`;
    const trailer =
      `trailer\n<</Size ${count}/Root ${CATALOG} 0 R/Info ${INFO} 0 R>>\nstartxref\n${this.#length}\n%%EOF\n`;
    return new Blob([...this.#written, ...this.#unwritten, table, trailer], { type: "application/pdf" });
  }

  #put(dictionary: string, stream?: Bytes, number = this.#offsets.length + 1): number {
    const start = `${number} 0 obj\n<<${dictionary}${stream ? `/Length ${stream.length}>>\nstream\n` : ">>"}`;
    const end = `${stream ? "\nendstream" : ""}\nendobj\n`;
    this.#offsets[number - 1] = this.#length;
    for (
      const part of [
        new TextEncoder().encode(start),
        stream ?? new Uint8Array(),
        new TextEncoder().encode(end),
      ]
    ) {
      this.#unwritten.push(part);
      this.#length += part.length;
    }
    return number;
  }

  async #image({ width, height, bits, key }: Stencil): Promise<number> {
    const known = this.#shared.get(key ?? "");
    if (known) return known;
    const mask =
      `/Subtype/Image/ImageMask true/Decode[1 0]/Interpolate false/Width ${width}/Height ${height}`;
    const number = bits.length <= MOST_PLAIN_BYTES
      ? this.#put(mask, bits)
      : this.#put(`${mask}/Filter/FlateDecode`, await deflated(bits));
    if (key) this.#shared.set(key, number);
    return number;
  }
}

async function deflated(bytes: Bytes): Promise<Bytes> {
  const stream = new Blob([bytes]).stream().pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function utf16(text: string): string {
  return text.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0")).join("");
}
