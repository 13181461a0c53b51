/**
 * All that passes between the app and the core: each call, what it takes and what it answers.
 *
 * scripts/wasm/boundary.py turns this file and those in calls/ into the Swift side, so a mismatch fails to compile on either.
 */

import type { BinderCalls } from "./calls/binder.ts";
import type { LookingCalls } from "./calls/looking.ts";
import type { MakingCalls } from "./calls/making.ts";
import type { ShrinkingCalls } from "./calls/shrinking.ts";

export type Int = number;
export type Bytes = Uint8Array<ArrayBuffer>;
/** The core wipes its copies of these two. A password is in normal form C. */
export type Secret = Bytes;
export type Password = string;

export type Calls = PaperCalls & FullCalls;
/** All that the app on paper has. */
export type PaperCalls = RestoringCalls & LookingCalls;
export type FullCalls = FileCalls & MakingCalls & BinderCalls & ShrinkingCalls;

export type RestoringCalls = {
  /** From then on, messages come as phrases that language/phrase.ts words, and not in English. */
  takeMark(request: { mark: string }): void;
  sniff(request: { head: Bytes }): Sniffed;
  /** Whether a file is passed over among others. */
  isClutter(request: { head: Bytes; path: string }): boolean;

  /** `head` is the start of the picture's file. A camera's frame has a limit in `milliseconds`. */
  readPixels(request: {
    pixels: Bytes;
    width: Int;
    height: Int;
    head?: Bytes;
    isOwnFile?: boolean;
    isCutShort?: boolean;
    milliseconds?: Int;
  }): Reading;

  /** Whether anything of ours was in a text file, and what is amiss with it. */
  addText(request: { file: Bytes; name: string }): { isOurs: boolean; failure: Failure | null };
  addScan(request: { record: Bytes; name: string }): Gain;
  /** What is `typed` counts without joining the pile, since it may yet be mended. */
  status(request: { typed: string; lineBeingTyped: Int; hasUnread: boolean }): Status;
  wordList(): string[];

  /** Takes the pile as it is now. Answers with the sets that are whole, in the order in which to open them. */
  beginOpening(request: { password?: Password; prefersPassword: boolean }): string[];
  /** With no `id`, the only set that is whole. Each step but the last asks for one of the four calls below. */
  open(request: { id?: string }): Step;
  /** Without a `key`, the core derives it. */
  takeKey(request: { key?: Secret }): void;
  takePassword(request: { password?: Password }): void;
  takeAgeKey(request: { key?: Secret }): void;
  takeConsent(request: { isGiven: boolean }): void;
};

/** Reading other files than photos. */
export type FileCalls = {
  /** A part of the app's own page, from raw LZMA2. With browsers' gzip the page would be too large. */
  unpack(request: { packed: Bytes; length: Int }): Bytes;
  /** A PNG file that lacks its end marker, made whole. Null if it has no pixels, or too many. */
  mendPNG(request: { file: Bytes; mostPixels: Int }): { file: Bytes; isCutShort: boolean } | null;
  /** The heights that the JPEGs in the host's PDF lack, and where each belongs. */
  lateHeights(request: { size: Int; most: Int }): { offset: Int; height: Int }[];
  /** Begins on the host's ZIP, of which one member at a time is in memory. */
  openZIP(request: { name: string; size: Int; mostMemberBytes: Int }): void;
  nextInZIP(): { name: string; content: Bytes | null; failure: Failure | null } | null;
  /** Null if the browser has to decode it. */
  readJPEG(request: { file: Bytes }): Reading | null;
};

export type Words = { message: string; hint: string | null };
export type Failure = { kind: string; message: string; hint: string | null };

/** What to do with a file. One that is `other` is refused with those words, unless the browser `mayDecode` it. */
export type Sniffed =
  | { kind: "jpeg" }
  | { kind: "zip" }
  | { kind: "text" }
  | { kind: "pdf"; start: Int }
  | { kind: "other"; isPNG: boolean; isPicture: boolean; mayDecode: boolean; refusal: Failure };

export type Corner = [x: number, y: number];
export type Mark = { corners: Corner[]; mark: "good" | "weak" | "unread" };
export type Tone = "good" | "warning" | "bad";

export type Reading = {
  width: Int;
  height: Int;
  /** For `addScan`. */
  record: Bytes;
  /** Grey pixels. */
  preview: Bytes;
  previewWidth: Int;
  isOwnFile: boolean;
  codes: string[];
  diagnosis: Failure | null;
};

/** What a picture did for the pile. */
export type Gain = {
  /** Its record again, with what earlier pictures helped to read. */
  record: Bytes;
  newCodes: Int;
  isTroubled: boolean;
  isBlank: boolean;
  page: { set: string; number: Int } | null;
  marks: Mark[];
};

export type Lock = {
  password: boolean;
  keySheets: { read: Int[]; needed: Int } | null;
  age: boolean;
  isUnlocked: boolean;
};

export type SetStatus = {
  id: string;
  /** As a printed index gives them. */
  number: Int | null;
  title: string | null;
  read: Int;
  count: Int;
  needed: Int;
  /** Whether no further picture is needed, of a page or of a key sheet. */
  isReady: boolean;
  typed: { read: Int; count: Int; problem: string | null } | null;

  damage: Words | null;
  /** Known once the set is whole. */
  lock: Lock | null;
  /** Each page is a text with "1" for a code that was read, and "0" for one that was not. */
  map: { rows: Int; columns: Int; pages: string[] } | null;
};

export type SetCheck = {
  id: string;
  verdict: string;
  tone: Tone;
  margin: number | null;
  spareCodes: Int;
  isFileOnly: boolean;
  advice: string | null;
  unseenKeySheets: Int[];
  /** Those that are lost or worn, and that the others give again. */
  pagesToReprint: Int[];
  pages: { number: Int; read: Int; count: Int; margin: number | null; condition: string }[];
};

export type Status = {
  sets: SetStatus[];

  /** What a printed index lists and no picture has shown. */
  absent: { number: Int; id: string; title: string | null }[];
  /** Of the newest index that was read. */
  edition: Int | null;
  /** The sets look like part of a binder, and there is no index. */
  lacksIndex: boolean;
  hasOwnersPage: boolean;
  /** Whether a blank page needs no explaining. */
  takesBlanksForBacks: boolean;
  /** The sets that the index knows as old ones. The `step` says whether one may be destroyed. */
  superseded: { id: string; fact: string; step: string; newer: string | null }[];
  /** Set if the indexes are of two histories of one binder. */
  rivalry: Words | null;
  typos: string[];
  /** For each typed line, whether it passes its check, if that can be told. */
  lines: (boolean | null)[];
  /** What came of codes that are of no use. */
  stray: Words | null;
  /** Of the sets that bear on the verdict. */
  checks: SetCheck[];
  /** Of the pages that hold the app. */
  kit: {
    verdict: string;
    tone: Tone;
    margin: number;
    read: Int;
    total: Int;
    advice: string | null;
    isAlone: boolean;
  } | null;
  /** Whether there is anything to check. */
  hasVerdict: boolean;
  /** On the pages round the sets. */
  remarks: string[];
  /** Whether the index or an owner's page should be printed again. */
  hasWornPages: boolean;
  /** What a check of the paper comes to. */
  headline: string;
  tone: Tone;
  /** What to do next in order to restore. */
  nextStep: string;
  /** Something that was given and served no set. It completes "but ...". */
  looseEnd: string | null;
};

/** PBKDF2, which a browser does faster than the core. */
export type Derivation = { rounds: Int; password: Secret; salt: Bytes };

export type Step =
  | { step: "opened"; opened: Opened; content: Bytes }
  | { step: "derive"; derivation: Derivation | null }
  | { step: "password"; failedAttempts: Int }
  | { step: "consent" }
  | { step: "age"; file: Bytes };

/** The seconds are a text, since JavaScript's numbers cannot hold them all. */
export type Time = { seconds: string; nanoseconds: Int };

export type Opened = {
  title: string;
  fileName: string;
  /** How many of its files are those. */
  reducedCopies: Int;
  openedBy: "password" | "key-sheets" | "identity" | "none";
  /** What that way in leaves in doubt. */
  caveat: string | null;
  /** Of the payload. */
  sha256: string;
  /** As it is stored. */
  document: {
    kind: "text" | "file" | "folder";
    title: string;
    path: string | null;
    mode: Int | null;
    modified: Time | null;
    created: Time | null;
  };
};
