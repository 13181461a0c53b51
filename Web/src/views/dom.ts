/** Building the page. A string always becomes a text node, so nothing from a sheet can become markup. */

import type { Words } from "../core/boundary.ts";
import { CoreError } from "../core/instance.ts";
import { keepWorded, worded } from "../language/languages.ts";
import { DAY, phrase } from "../language/phrase.ts";
import * as t from "../words.ts";

type Attributes = Record<string, string | number>;
export type Child = Node | string | false | null | undefined;

/** Keeps spell checkers, translators and autofill away from a box. */
export const PRIVATE = {
  autocomplete: "off",
  autocapitalize: "off",
  autocorrect: "off",
  spellcheck: "false",
  translate: "no",
};

function built<Built extends Element>(element: Built, attributes: Attributes, children: Child[]): Built {
  for (const [name, value] of Object.entries(attributes)) {
    keepWorded(element, name, String(value), (words) => element.setAttribute(name, words));
  }
  fill(element, ...children);
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return built(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return built(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const stack = (...children: Child[]): HTMLElement => h("div", { class: "stack" }, ...children);
export const row = (...children: Child[]): HTMLElement => h("div", { class: "row" }, ...children);
export const card = (...children: Child[]): HTMLElement => h("section", { class: "card" }, ...children);
export const p = (...children: Child[]): HTMLElement => h("p", {}, ...children);
export const soft = (...children: Child[]): HTMLElement => h("p", { class: "soft" }, ...children);

function textNode(text: string): Text {
  const node = new Text();
  keepWorded(node, "", text, (words) => node.data = words);
  return node;
}

/** Children that are there already stay in place, and so keep the focus. */
export function fill(parent: Element, ...children: Child[]): void {
  const nodes = children.filter((child) => !!child).map((child) =>
    typeof child === "string" ? textNode(child) : child as Node
  );
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** A screen reader says a live region again whenever it is set. */
export function say(element: Element, text: string): void {
  if (element.textContent !== worded(text)) fill(element, text);
}

export function ask(question: string): boolean {
  return confirm(worded(question));
}

export function button(label: string, action: () => unknown, style = ""): HTMLButtonElement {
  const element = h("button", { type: "button", class: `button ${style}` }, label);
  element.onclick = action;
  return element;
}

export function fileButton(
  label: string,
  take: (files: File[]) => unknown,
  style = "",
  attributes: Attributes = { multiple: "" },
): HTMLLabelElement {
  const input = h("input", { type: "file", class: "unseen", ...attributes });
  input.onchange = () => {
    const files = [...input.files ?? []];
    input.value = "";
    if (files.length > 0) take(files);
  };
  return h("label", { class: `button ${style}` }, label, input);
}

let fieldCount = 0;

export function field(label: string, control: HTMLElement, help?: string): HTMLElement {
  const id = control.id = `field-${++fieldCount}`;
  if (help) control.setAttribute("aria-describedby", `${id}-help`);
  return h(
    "div",
    { class: "field" },
    h("label", { for: id }, label),
    help && h("p", { id: `${id}-help`, class: "soft" }, help),
    control,
  );
}

export function select(options: Record<string, string>): HTMLSelectElement {
  return h("select", {}, ...Object.entries(options).map(([value, label]) => h("option", { value }, label)));
}

export function choice(label: string, input: HTMLInputElement): HTMLElement {
  return h("label", { class: "choice" }, input, h("span", {}, label));
}

/** A tick box that shows what is typed in these boxes. */
export function revealer(...boxes: HTMLInputElement[]): HTMLInputElement {
  const tick = h("input", { type: "checkbox" });
  tick.onchange = () => boxes.forEach((box) => box.type = tick.checked ? "text" : "password");
  return tick;
}

export function heading(text: string): HTMLElement {
  return h("h1", { tabindex: -1 }, text);
}

export function section(title: string, text: string, ...parts: Child[]): HTMLElement {
  return card(h("h2", {}, title), p(text), ...parts);
}

/** A message, and then its next step. */
export function inFull({ message, hint }: Words): string {
  return hint ? `${message} ${hint}` : message;
}

export function notice(words: Words | string, style = "warning"): HTMLElement {
  return h("p", { class: `notice ${style}` }, typeof words === "string" ? words : inFull(words));
}

/** Anything that the core has not named is a trap, for which want of memory is the known cause. */
export function wordsFor(error: unknown): Words {
  return error instanceof CoreError ? error : t.trapped();
}

/** A file is only ever downloaded: with this type, no browser shows it or runs it. */
export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content.slice(0, content.size, "application/octet-stream"));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function sizeOf(bytes: number): string {
  if (bytes < 1e3) return t.byteCount({ count: bytes });
  return bytes < 1e6
    ? t.kilobytes({ size: Math.round(bytes / 1e3) })
    : t.megabytes({ size: Math.round(bytes / 1e5) / 10 });
}

export function dayOf(time: number): string {
  return phrase(DAY, time);
}

/** The marks keep a name in any script from reordering the sentence round it. */
export function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}
