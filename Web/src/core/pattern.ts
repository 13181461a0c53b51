/** Fills in a sentence of the catalogue, as Sources/Build/CompileWords has written it. */

/** A literal text, the fact at a position, that fact as a number, or a choice by it. */
type Piece = string | number | [position: number, choices?: Record<string, Piece[]>];

export function filled(pattern: Piece[], facts: (string | number | boolean)[]): string {
  return pattern.map((piece) => {
    if (typeof piece !== "object") return typeof piece === "string" ? piece : facts[piece];
    const [position, choices] = piece;
    const fact = facts[position]!;
    if (!choices) return fact.toLocaleString("en");
    return filled(
      choices[typeof fact === "number" ? new Intl.PluralRules("en").select(fact) : String(fact)] ??
        choices.other!,
      facts,
    );
  }).join("");
}
