/** Starts the app, or leaves the sentence for browsers that cannot run it. */

import { embedded } from "./core/embedded.ts";
import { HOSTED_AT } from "./core/hosting.ts";
import { loadCore } from "./core/remote.ts";
import { App } from "./views/app.ts";

async function start(): Promise<void> {
  // Without the browser's generator there are no secrets, so nothing is offered.
  crypto.getRandomValues(new Uint8Array(1));
  await loadCore();
  new App(document.querySelector("nav")!, document.querySelector("main")!);
}

start().catch(() => document.getElementById("cannot-run")?.classList.remove("late"));

const licences = document.querySelector<HTMLDetailsElement>("footer details")!;
licences.ontoggle = async () => {
  licences.querySelector("pre")!.textContent ||= await (await embedded("licences", "")).text();
};

if (HOSTED_AT && document.querySelector("link[rel=manifest]")) {
  navigator.serviceWorker?.register("service-worker.js");
}
