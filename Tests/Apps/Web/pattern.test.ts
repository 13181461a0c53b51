import { strictEqual } from "node:assert";
import { test } from "node:test";
import * as t from "../../../Web/src/words.ts";

test("a count chooses its form, and is grouped", () => {
  strictEqual(t.pageCount({ count: 1 }), "1 page");
  strictEqual(t.pageCount({ count: 12345 }), "12,345 pages");
});

test("a flag chooses a branch", () => {
  strictEqual(t.aFile({ hasDay: true, day: "1 May 2031" }), "A file, backed up on 1 May 2031.");
  strictEqual(t.aFile({ hasDay: false, day: "" }), "A file.");
});

test("what a person wrote stays text", () => {
  strictEqual(t.fileUnread({ name: "{0} $& #" }).message, "{0} $& # could not be read.");
});
