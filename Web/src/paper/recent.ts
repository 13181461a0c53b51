const MOST_KEPT = 500;

/** Remembers recent results, since most words are the same on every page of a set. */
export class Recent<Value> {
  readonly #known = new Map<string, Value>();

  get(key: string, make: () => Value): Value {
    if (!this.#known.has(key)) {
      if (this.#known.size === MOST_KEPT) this.#known.clear();
      this.#known.set(key, make());
    }
    return this.#known.get(key)!;
  }
}
