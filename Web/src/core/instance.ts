/** One instance of the Swift core. Sources/Apps/ColdpressWasm/Call.swift is the other side. */

export type Bytes = Uint8Array<ArrayBuffer>;
/** `undefined` leaves an input out. */
export type Input = Bytes | string | undefined;

/** A failure that the core has named. Anything else that a call throws has spoiled the instance. */
export class CoreError extends Error {
  constructor(readonly kind: string, message: string, readonly hint: string | null) {
    super(message);
  }
}

type Failure = { error: { kind: string; message: string; hint: string | null } };

/** The most that `getRandomValues` gives at once. */
const MOST_RANDOM_BYTES = 65_536;

/** What only some calls need from their host. */
export type Services = {
  readFile?(offset: number, count: number): Bytes;
  measure?(json: string): [width: number, lines: number];
};

export class Instance {
  readonly services: Services = {};
  #exports: WebAssembly.Exports = {};
  #inputs: (Bytes | undefined)[] = [];
  #outputs: Bytes[] = [];

  static async start(module: WebAssembly.Module): Promise<Instance> {
    const core = new Instance();
    core.#exports = (await WebAssembly.instantiate(module, { host: core.#host() })).exports;
    (core.#exports._initialize as () => void)();
    return core;
  }

  /** Returns the answer's JSON, and the parts in bytes that came before it. */
  call<Answer>(name: string, inputs: Input[] = [], ...numbers: number[]): [Answer, ...Bytes[]] {
    this.#inputs = inputs.map((input) => typeof input === "string" ? new TextEncoder().encode(input) : input);
    const parts: Bytes[] = this.#outputs = [];
    try {
      (this.#exports[name] as (...numbers: number[]) => void)(...numbers);
    } finally {
      [this.#inputs, this.#outputs] = [[], []];
    }
    const answer = JSON.parse(new TextDecoder().decode(parts.pop()));
    const error = (answer as Failure | null)?.error;
    if (error) throw new CoreError(error.kind, error.message, error.hint);
    return [answer, ...parts];
  }

  /** Addresses above 2 GiB arrive as negative numbers. */
  #memory(address: number, count: number): Bytes {
    return new Uint8Array((this.#exports.memory as WebAssembly.Memory).buffer, address >>> 0, count);
  }

  #host(): WebAssembly.ModuleImports {
    return {
      inputSize: (number: number) => this.#inputs[number]?.length ?? -1,
      copyInput: (number: number, address: number) => {
        const input = this.#inputs[number];
        if (input) this.#memory(address, input.length).set(input);
      },
      output: (address: number, count: number) => this.#outputs.push(this.#memory(address, count).slice()),
      clock: () => performance.now(),
      readFile: (offset: number, address: number, count: number) =>
        this.#memory(address, count).set(this.services.readFile!(offset, count)),
      measure: (address: number, count: number, result: number) => {
        const measure = this.services.measure!(new TextDecoder().decode(this.#memory(address, count)));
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
