/** The shapes of the core's answers. Sources/Apps/ColdpressWasm makes them. */

export type Words = { message: string; hint: string | null };
export type Corners = [x: number, y: number][];
export type Mark = { corners: Corners; mark: "good" | "weak" | "unread" };
export type Verdict = "good" | "reprint soon" | "not restorable";

export type Reading = {
  width: number;
  height: number;
  previewWidth: number;
  isOwnFile: boolean;
  codes: { text: string }[];
  diagnosis: (Words & { kind: string }) | null;
};

/** What a picture did for the pile. */
export type Gain = {
  newCodes: number;
  isTroubled: boolean;
  isBlank: boolean;
  page: { set: string; number: number } | null;
  marks: Mark[];
};

export type Lock = {
  password: boolean;
  keySheets: { read: number[]; needed: number } | null;
  age: boolean;
  isUnlocked: boolean;
};

export type SetStatus = {
  id: string;
  /** As a printed index gives it. */
  title: string | null;
  read: number;
  count: number;
  needed: number;
  /** Whether no further picture is needed, of a page or of a key sheet. */
  isReady: boolean;
  typed: { read: number; count: number; problem: string | null } | null;
  /** Such as "page 4 or page 5". */
  advice: string | null;
  damage: Words | null;
  /** Known once the set is whole. */
  lock: Lock | null;
  map: { rows: number; columns: number; pages: string[] } | null;
};

export type SetCheck = {
  id: string;
  verdict: Verdict;
  margin: number | null;
  spareCodes: number;
  isFileOnly: boolean;
  advice: string | null;
  unseenKeySheets: number[];
  pages: { number: number; read: number; count: number; margin: number | null; condition: string }[];
};

export type Status = {
  sets: SetStatus[];
  /** How many different key sheets there are, and of how many keys. */
  keySheets: number;
  keys: number;
  /** What a printed index lists and no picture has shown. That is a fault if it `lacksSets`. */
  absent: { number: number; id: string; title: string | null }[];
  lacksSets: boolean;
  hasIndex: boolean;
  /** The sets that the index knows as old ones. */
  superseded: { id: string; fact: string; newer: string | null }[];
  typos: string[];
  /** For each typed line, whether it passes its check, if that can be told. */
  lines: (boolean | null)[];
  /** What came of codes that are of no use. */
  stray: Words | null;
  checks: SetCheck[];
  verdict: Verdict | null;
};

export type Opened = {
  step: "opened";
  title: string;
  fileName: string;
  isText: boolean;
  openedBy: "password" | "key-sheets" | "identity" | "none";
  /** Of the payload. */
  sha256: string;
  document: { kind: "text" | "file" | "folder"; created: { seconds: string } | null };
};

export type Step =
  | Opened
  | { step: "derive"; rounds: number | null }
  | { step: "password"; failedAttempts: number }
  | { step: "consent" }
  | { step: "age" };

/** Where the file of a set is in a ZIP. */
export type Place = { id: string; path: string; isOlder: boolean };

/** Sets under different locks that want one name. The `disputed` ones did not get it. */
export type Clash = { words: Words; disputed: string[] };

export type Plan = { pages: number; promise: string };

/** The first count is of the set's pages; each other is of a key sheet. */
export type Sealed = {
  id: string;
  promise: string;
  title: string | null;
  fileName: string | null;
  pageCounts: number[];
};
