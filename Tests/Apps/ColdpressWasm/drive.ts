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

const [wasm, command, ...files] = process.argv.slice(2);
const module = await WebAssembly.compile(readFileSync(wasm));

function restore(core: Instance, vector: Vector): object {
  for (const text of [...vector.shares ?? [], vector.text.join("\n")]) {
    core.call("addText", [text, "the text"]);
  }
  core.call("beginOpening", [vector.password?.normalize("NFC")]);
  while (true) {
    const [{ step, document }, content] = core.call<{ step: string; document: object }>("open");
    if (step === "opened") {
      return {
        document: {
          ...document,
          length: content.length,
          sha256: createHash("sha256").update(content).digest("hex"),
        },
      };
    }
    if (step === "password" && vector.password === undefined) return { failure: "usage" };
    if (step === "age" && vector.age_key === undefined) return { failure: "usage" };
    if (step === "age") core.call("takeAgeKey", [new Uint8Array(vector.age_key ?? [])]);
    else if (step === "consent") core.call("takeConsent", [], Number(vector.unencrypted ?? false));
    else core.call(step === "derive" ? "takeKey" : "takePassword");
  }
}

function read(core: Instance, file: string): object {
  const bytes = new Uint8Array(readFileSync(file));
  const [width, height] = new TextDecoder().decode(bytes.subarray(0, 40)).split(/\s+/).slice(1, 3).map(
    Number,
  );
  const before = process.cpuUsage();
  const [answer] = core.call<object>("readPixels", [bytes.subarray(-width * height)], width, height);
  const { user, system } = process.cpuUsage(before);
  return { ...answer, seconds: (user + system) / 1e6 };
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
