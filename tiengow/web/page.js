// The book's host: brings each still view to life on the page's one Python.

import { Lab } from "./cells.js";
import { Runtime } from "./runtime.js";
import { View } from "./view.js";

const UNSAVED = "This browser is not saving: its storage is blocked or full. Your progress lasts until you leave the page.";

const store = window.tiengowStore;
const { site, ...addresses } = JSON.parse(document.currentScript.dataset.runtime);
const runtime = new Runtime(addresses);
const views = new Set();
let slots = 0;

function linkText() {
  const fragment = location.hash.slice(1);
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

function mount(root) {
  const slot = slots++;
  const view = new View(root, {
    async ask({ fresh, ...event }) {
      // Ask nothing until Python is up, so that the store and the link are read as late as can be.
      if (fresh) await runtime.call("ready");
      const reply = await runtime.call("activity", {
        ...event,
        slot,
        recipe: fresh ? root.dataset.recipe : null,
        store: store.read(),
        link: linkText(),
        site: site ? new URL(site, location.href).href : "",
      });
      return store.write(reply.changes ?? {}, view) ? reply : { ...reply, notice: UNSAVED };
    },
    retry: () => (runtime.idle ? view.start() : runtime.restart()),
  });
  views.add(view);
  if (runtime.failed) view.fail(runtime.failed);
  else view.start();
}

/** Bring to life the activities under `parent` that are on show and still only a picture. */
export function mountAll(parent) {
  parent.querySelectorAll(".tg-activity[data-recipe]:not([tabindex], [hidden] *)").forEach(mount);
}

function eachView(act) {
  for (const view of views) {
    if (view.root.isConnected) act(view);
    else if (views.delete(view)) view.stop();
  }
}

runtime.addEventListener("failed", ({ detail }) => eachView((view) => view.fail(detail)));
runtime.addEventListener("restarted", () => eachView((view) => view.start()));
store.addEventListener("change", ({ detail: author }) => eachView((view) => view !== author && view.send()));
addEventListener("hashchange", () => eachView((view) => view.state === "live" && view.send("start")));

function begin() {
  mountAll(document);
  new Lab(runtime, mountAll);
}

// This script loads alongside the page, and Python is the slow part: start it at once.
if ("eager" in document.currentScript.dataset) runtime.start();
if (document.readyState === "loading") document.addEventListener("readystatechange", begin, { once: true });
else begin();

// Until something has the keyboard, the left and right arrows go to an activity in sight that uses them.
document.addEventListener("keydown", ({ target, key, altKey, ctrlKey, metaKey }) => {
  if (target !== document.body || altKey || ctrlKey || metaKey || !["ArrowLeft", "ArrowRight"].includes(key)) return;
  for (const button of document.querySelectorAll(`button[data-keys~="${key}"]:enabled`)) {
    const root = button.closest(".tg-activity");
    const { top, bottom } = root.getBoundingClientRect();
    if (bottom <= 0 || top >= innerHeight) continue;
    root.focus({ preventScroll: true });
    return button.click();
  }
});
