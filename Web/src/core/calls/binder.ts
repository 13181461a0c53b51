/** Making a binder, and its later editions from paper. */

import type { Bytes, Int, Secret, Words } from "../boundary.ts";
import type { Part, Stationery } from "./making.ts";

export type BinderCalls = {
  /** Under the key of a new password. Answers with the key's file. */
  makeFamilyKey(request: { holders: string[]; needed: Int; total: Int; title: string; day: string }): Bytes;
  /** In the pile. Fails if anything there says that these are not the ones to go on from. */
  findBinder(): FoundBinder;
  /** `key` is that of the file's password. */
  takeOwner(request: { keyFile: Bytes; key: Secret }): void;
  /** Without an `index` it is a new one, and only then do the other two count. */
  openBinder(request: { index?: Bytes; title: string; printsNames: boolean }): Shelf;

  /** Of the one file that has come. A reduced copy has the digest of its original. */
  weigh(request: { look: Look; isReduced: boolean }): Weight;
  /** Plans the next edition. `removed` has the numbers of sets. */
  revise(request: { choices: Choice[]; removed: Int[] }): Fate[];
  /** Seals the one file that has come, which is that of this `choice`. */
  layOutDocument(request: { choice: Int; isReduced: boolean; look: Look; now: number; day: string }): Part;
  layOutIndex(request: { paper: Stationery; day: string }): Published;
  layOutCover(request: { namesHolders: boolean; paper: Stationery }): Part;
  layOutOwnersPage(request: { paper: Stationery }): Part;
  /** What the pile shows of a new edition's pages, and so what may go. */
  judgeEdition(request: { record: Bytes }): Filing;
};

export type FoundBinder = { index: Bytes | null; keyFile: Bytes | null };

/** `made` is JavaScript's time. */
export type Listed = { number: Int; id: string; path: string; pages: Int; made: number };
export type Shelf = {
  title: string | null;
  edition: Int;
  holders: string[];
  needed: Int;
  total: Int;
  /** False if a file failed when the program made it. Then no old set may go. */
  isComplete: boolean;
  documents: Listed[];
};

export type Look = { paper: Stationery; hasSparePages: boolean; density?: string };
export type Weight = { pages: Int; digest: Bytes; isBlank: boolean };
export type Choice = {
  path: string;
  digest: Bytes;
  isBlank: boolean;
  isRenewed: boolean;
  isReduced: boolean;
};
/** A choice gets a new set, or the set of that number stays: it is the same, or the file is empty. */
export type Fate = { number: Int; step: "make" | "keep" | "hold" };

/** The `record` is for `judgeEdition`. */
export type Published = { edition: Int; record: Bytes; sets: { number: Int; id: string }[]; part: Part };
/** Sets are named by their IDs, and an index by its edition. */
export type Filing =
  | { step: "conflict"; words: Words }
  | { step: "waiting"; sets: string[]; isIndexUnseen: boolean; isFileOnly: boolean }
  | { step: "onPaper"; oldIndex: Int | null; mayGo: string[]; toKeep: KeptSet[] };
export type KeptSet = { id: string; step: string };
