/** One instance of the Swift core. Sources/Apps/ColdpressWasm/Call.swift is the other side. */

import type { Bytes, Calls, Failure, Words } from "./boundary.ts";
import { noteGarbage } from "./garbage.ts";

export type Name = keyof Calls;
/** A call's name, and its request if it takes one. */
export type Call<Of extends Name = Name> = { [One in Of]: [One, ...Parameters<Calls[One]>] }[Of];
export type Answer<Of extends Name> = ReturnType<Calls[Of]>;

/** A failure that the core has named. Anything else that a call throws has spoiled the instance. */
export class CoreError extends Error {
  readonly hint: string | null;

  constructor(readonly kind: string, words: Words | string) {
    super(typeof words === "string" ? words : words.message);
    this.hint = typeof words === "string" ? null : words.hint;
  }

  static from(failure: Failure): CoreError {
    return new CoreError(failure.kind, failure);
  }
}

/** The most that `getRandomValues` gives at once. */
const MOST_RANDOM_BYTES = 65_536;

const [ENCODER, DECODER] = [new TextEncoder(), new TextDecoder()];

/** What only some calls need from their host. */
export type Services = {
  readFile?(offset: number, count: number): Bytes;
  measure?(json: string): [width: number, lines: number];
};

export class Instance {
  readonly services: Services = {};
  #exports: WebAssembly.Exports = {};
  #message: unknown;
  /** What the core has last asked about. */
  #input?: Bytes;
  #outputs: Bytes[] = [];

  static async start(module: WebAssembly.Module): Promise<Instance> {
    const core = new Instance();
    core.#exports = (await WebAssembly.instantiate(module, { host: core.#host() })).exports;
    (core.#exports._initialize as () => void)();
    return core;
  }

  call<Of extends Name>(name: Of, ...[request]: Parameters<Calls[Of]>): Answer<Of> {
    const parts: Bytes[] = this.#outputs = [];
    this.#message = { name, request };
    try {
      (this.#exports.call as () => void)();
    } finally {
      [this.#message, this.#input, this.#outputs] = [undefined, undefined, []];
    }
    const json = DECODER.decode(parts.pop());
    const { value, failure } = JSON.parse(json, (_, value) => parts[value?.$part] ?? value);
    if (failure) throw CoreError.from(failure);
    return value;
  }

  /** What CHost.h says of `host_input`. */
  #find(path: string): number {
    const within = (value: unknown, key: string): unknown => (value as Record<string, unknown>)?.[key];
    const found = path.split("/").slice(1).reduce(within, this.#message) ?? NaN;
    const value = typeof found === "string" ? ENCODER.encode(found) : found;
    if (value instanceof Uint8Array) this.#input = value as Bytes;
    return typeof value === "object" ? (value as unknown[]).length ?? 0 : Number(value);
  }

  #text(address: number, count: number): string {
    return DECODER.decode(this.#memory(address, count));
  }

  /** Addresses above 2 GiB arrive as negative numbers. */
  #memory(address: number, count: number): Bytes {
    return new Uint8Array((this.#exports.memory as WebAssembly.Memory).buffer, address >>> 0, count);
  }

  #host(): WebAssembly.ModuleImports {
    return {
      input: (address: number, count: number) => this.#find(this.#text(address, count)),
      copyInput: (address: number) => {
        this.#memory(address, this.#input!.length).set(this.#input!);
        if (!IS_ON_PAPER) noteGarbage(this.#input!.length);
      },
      output: (address: number, count: number) =>
        this.#outputs.push(this.#memory(address, count).slice()) - 1,
      clock: () => performance.now(),
      readFile: (offset: number, address: number, count: number) =>
        this.#memory(address, count).set(this.services.readFile!(offset, count)),
      measure: (address: number, count: number, result: number) => {
        const measure = this.services.measure!(this.#text(address, count));
        this.#memory(result, 16).set(new Uint8Array(new Float64Array(measure).buffer));
      },
      random: (address: number, count: number) => {
        for (let done = 0; done < count; done += MOST_RANDOM_BYTES) {
          crypto.getRandomValues(this.#memory(address + done, Math.min(MOST_RANDOM_BYTES, count - done)));
        }
      },
    };
  }
}
