import { deepStrictEqual as same } from "node:assert";
import { createHash } from "node:crypto";
import { unpacked } from "../../../Web/src/loader/lzma.ts";
import { sha256 } from "../../../Web/src/loader/sha256.ts";
import { mix } from "../../../Web/src/loader/tile.ts";

const noise = (length) => Uint8Array.from({ length }, (_, at) => mix(length + at));

Deno.test("the loader's SHA-256 is the library's, at every length of the last block", () => {
  for (const length of [...Array(200).keys(), 70_000]) {
    const digest = createHash("sha256").update(noise(length)).digest();
    same(sha256(noise(length)), Array.from({ length: 8 }, (_, at) => digest.readInt32BE(4 * at)).join());
  }
});

Deno.test("the loader unpacks what xz packs", async () => {
  const text = await Deno.readFile(new URL("../../../Formats.md", import.meta.url));
  const original = new Uint8Array([
    ...text,
    ...noise(5000),
    ...new Uint8Array(1000),
    ...text.slice(100, 9000),
  ]);
  const args = ["--format=raw", "--lzma1=lc=3,lp=0,pb=0", "--stdout"];
  const xz = new Deno.Command("xz", { args, stdin: "piped", stdout: "piped" }).spawn();
  const [, { stdout }] = await Promise.all([new Blob([original]).stream().pipeTo(xz.stdin), xz.output()]);
  same(unpacked(new Uint8Array(stdout), original.length), original);
});
