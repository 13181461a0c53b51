/** Starts the app, or leaves the sentence for browsers that cannot run it. */

import { FILE_FROM_PAPER, HOSTED_AT } from "./core/hosting.ts";
import { loadCore, unpacked } from "./core/remote.ts";
import { App } from "./views/app.ts";
import { h } from "./views/dom.ts";
import * as t from "./words.ts";

async function start(): Promise<void> {
  // Without the browser's generator there are no secrets, so nothing is offered.
  crypto.getRandomValues(new Uint8Array(1));
  await loadCore();
  new App(document.querySelector("nav")!, document.querySelector("main")!);
}

// On a slow computer, that sentence must not show while the core is still loading.
const cannotRun = document.getElementById("cannot-run")!;
const starting = h("p", { role: "status" }, t.starting());
cannotRun.replaceWith(starting);
start().catch(() => {
  cannotRun.classList.remove("late");
  starting.replaceWith(cannotRun);
});

const licences = document.querySelector<HTMLDetailsElement>("footer details")!;
licences.ontoggle = async () => {
  licences.querySelector("pre")!.textContent ||= await unpacked("licences");
};

if (FILE_FROM_PAPER) {
  const save = h("a", { href: FILE_FROM_PAPER, download: "coldpress.html" }, t.saveApp());
  licences.before(h("p", {}, t.keepTheApp(), " ", save));
}
if (HOSTED_AT) {
  const save = h("a", { href: HOSTED_AT, download: "coldpress.html" }, t.saveApp());
  const reason = " " + t.whySaveApp();
  licences.before(h("p", {}, save, reason));
}

if (HOSTED_AT && document.querySelector("link[rel=manifest]")) {
  navigator.serviceWorker?.register("service-worker.js");
}
