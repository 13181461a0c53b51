/** Making sheets. */

import type { Bytes, Derivation, Int, Password, Secret } from "../boundary.ts";

export type MakingCalls = {
  /** Checks all that can be told without their content. That then comes in their order, in one piece or more each. */
  beginFiles(request: { files: ChosenFile[]; isFolder: boolean }): void;
  addContent(request: { piece: Bytes }): void;

  choices(request: { country: string }): Choices;
  /** Of the text, or else of the files. */
  plan(request: { wishes: Wishes; now: number; day: string }): Plan;
  generatePassword(): Secret;
  /** Fails for a weak one. Answers with what the eye would miss in it, as a sentence. */
  judgePassword(request: { password: Password; knownWords: string[] }): string | null;
  /** With a key file, the password is the one that opens it. */
  beginKey(request: { password: Password; keyFile?: Bytes }): KeyStep;
  /** Without a `key`, the core derives it. */
  takeOwnKey(request: { key?: Secret }): KeyStep;
  /** Locks what was planned with the key, if there is one, and with any key sheets of its own. */
  seal(request: { keySheets?: { needed: Int; total: Int } }): Sealed;

  /** Of the set that was sealed, or else of the family key. */
  layOutKeySheet(request: { number: Int; paper: Stationery }): Part;
  layOutKit(request: { app: Bytes; paper: Stationery }): Part;
  /** From the pile, with the very same codes: a set, and the index and owner's page where those are worn. */
  layOutSetAgain(request: { id: string; paper: Stationery; day: string }): Part;
  layOutWornPages(request: { paper: Stationery; day: string }): Part;
  /** A page, from 0, of the part that was laid out last. */
  draw(request: { page: Int }): Drawing;
  /** The texts of the codes in a picture of a drawn page. */
  readBack(request: { pixels: Bytes; width: Int; height: Int }): string[];
  /** Fails unless those are the texts of all its codes. */
  checkPage(request: { page: Int; codes: string[] }): void;
  zipStick(
    request: { app: Bytes; kit: Bytes; script: Bytes; formats: Bytes; paper: Stationery; now: number },
  ): Bytes;
};

/** `head` is its first 4,096 bytes. */
export type ChosenFile = { path: string; size: number; modified: number; head: Bytes };
export type KeyStep = { step: "derive"; derivation: Derivation | null } | { step: "ready"; key: Secret };
/** The size of the paper, and the packs of the languages of the pages and of each key sheet. English has an empty one. */
export type Stationery = { size: string; language: string; holderLanguages: string[]; appAddress: string };
/** Pages to draw. If it `isChecked`, each is to be read back. */
export type Part = { pages: Int; isChecked: boolean; title: string | null };

/** An empty text asks for the default. */
export type Wishes = {
  /** Empty if files were chosen. */
  text: string;
  title: string;
  note: string;
  hidesTitle: boolean;
  paper: Stationery;
  density: string;
  ink: string;
  appAddress: string;
  /** Negative for the default. */
  sparePages: Int;
  hasTwoLocks: boolean;
};

/** What the form offers: the country's paper, and for each density the bytes of a document on a page. */
export type Choices = {
  paper: string;
  mostKeySheets: Int;
  mostSparePages: Int;
  densities: { name: string; bytes: Int }[];
};
/** The `knownWords` would make a poor password. */
export type Plan = { pages: Int; promise: string; knownWords: string[] };
export type Sealed = { id: string; promise: string; fileName: string | null; part: Part };

/** In points. `alignment` is the share of a line's spare room that goes on its left. */
export type Text = {
  spans: { string: string; face: "serif" | "sans" | "bold" | "mono" }[];
  size: number;
  lineHeight: number;
  baseline: number;
  width: number | null;
  mostLines: Int | null;
  tracking: number;
  alignment: number;
  language: string | null;
  isRightToLeft: boolean;
};

export type Box = [x: number, y: number, width: number, height: number];

/** The paper and the codes are in dots, and the rest in points. */
export type Drawing = {
  width: Int;
  height: Int;
  /** The coarsest resolution at which the codes are whole pixels. */
  exactDPI: Int;
  /** QR codes and the kit's tiles. `bits` has one for each cell, with each row in whole bytes. */
  codes: { x: Int; y: Int; columns: Int; rows: Int; cell: Int; quiet: Int; bits: Bytes }[];
  texts: { text: Text; x: number; y: number }[];
  rules: Box[];
};
