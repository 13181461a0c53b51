// Drives the wasm build for the tests and the benchmarks, and prints one line of JSON for each file.
//
//     drive.ts WASM restore VECTOR.json...
//     drive.ts WASM read PICTURE.pgm...

import process from "node:process";
import { readFileSync } from "node:fs";
import { createHash } from "node:crypto";
import { CoreError, Instance } from "../../../Web/src/core/instance.ts";

type Vector = {
  text: string[];
  password?: string;
  shares?: string[];
  unencrypted?: boolean;
  age_key?: number[];
};

// The app's bundler defines this.
Object.assign(globalThis, { IS_ON_PAPER: false });

const [wasm, command, ...files] = process.argv.slice(2);
const module = await WebAssembly.compile(readFileSync(wasm));

function restore(core: Instance, vector: Vector): object {
  for (const text of [...vector.shares ?? [], vector.text.join("\n")]) {
    core.call("addText", { file: new TextEncoder().encode(text), name: "the text" });
  }
  core.call("beginOpening", { password: vector.password?.normalize("NFC"), prefersPassword: false });
  while (true) {
    const answer = core.call("open", {});
    const { step } = answer;
    if (step === "opened") {
      const sha256 = createHash("sha256").update(answer.content).digest("hex");
      return { document: { ...answer.opened.document, length: answer.content.length, sha256 } };
    }
    if (step === "password" && vector.password === undefined) return { failure: "usage" };
    if (step === "age" && vector.age_key === undefined) return { failure: "usage" };
    if (step === "age") core.call("takeAgeKey", { key: new Uint8Array(vector.age_key ?? []) });
    else if (step === "consent") core.call("takeConsent", { isGiven: vector.unencrypted ?? false });
    else core.call(step === "derive" ? "takeKey" : "takePassword", {});
  }
}

function read(core: Instance, file: string): object {
  const bytes = new Uint8Array(readFileSync(file));
  const [width, height] = new TextDecoder().decode(bytes.subarray(0, 40)).split(/\s+/).slice(1, 3).map(
    Number,
  );
  const before = process.cpuUsage();
  const { codes } = core.call("readPixels", { pixels: bytes.subarray(-width * height), width, height });
  const { user, system } = process.cpuUsage(before);
  return { codes, seconds: (user + system) / 1e6 };
}

for (const file of files) {
  const core = await Instance.start(module);
  try {
    console.log(
      JSON.stringify(
        command === "read" ? read(core, file) : restore(core, JSON.parse(readFileSync(file, "utf8"))),
      ),
    );
  } catch (error) {
    console.log(JSON.stringify({ failure: error instanceof CoreError ? error.kind : `trap: ${error}` }));
  }
}
