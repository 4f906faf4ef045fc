// The book's host: connects each activity's static view to the one Python that the visit shares.

import { Lab } from "./cells.js";
import { shortcutFor } from "./controls.js";
import { enableDownload } from "./download.js";
import { restoreFold } from "./fold.js";
import { addHandInButtons } from "./hand-in.js";
import { recoveryButtons } from "./load-errors.js";
import { showLoading } from "./loading.js";
import { Mount } from "./mount.js";
import { closeNote, showNote } from "./note.js";
import { Runtime } from "./runtime.js";

const store = window.tiengowStore;
const mounts = new Set();
/** `site/publish/assets.py` writes this. Its addresses start from the book's `root`; the offline file has none. */
export const config = JSON.parse(document.currentScript.dataset.runtime);
export const site = config.root ? new URL(config.root, location.href).href : "";
const offlineFile = config.offline && site + config.offline;
export const runtime = new Runtime(config, site);

/** Start the activities under `parent` that are on show and have not been started. */
export function mountAll(parent) {
  const roots = [...parent.querySelectorAll(".tg-activity[data-recipe]:not([tabindex], [hidden] *)")];
  const newMounts = roots.map(
    (root) => new Mount(root, { runtime, store, site, offlineFile, release: config.release }),
  );
  runtime.startAfter(Promise.all(newMounts.map(({ prepared }) => prepared)));
  if (newMounts.length && runtime.failed) runtime.restart();
  for (const mount of newMounts) {
    mounts.add(mount);
    mount.start();
  }
}

/** Let go of the activities that are no longer in the page, or with `all` of every one. */
export function unmount(all = false) {
  for (const mount of mounts) {
    if (!all && mount.root.isConnected) continue;
    mounts.delete(mount);
    mount.leave();
  }
}

/** Give a link to the activities under `parent`, in a page whose address is not theirs. */
export function sendLink(parent, link) {
  for (const mount of liveMounts()) {
    if (parent.contains(mount.root)) mount.follow(link);
  }
}

/** Keep what each activity shows, for the same page in another language to show until Python is up. */
export function saveViews() {
  for (const { place, view } of liveMounts()) {
    if (view.state === "live" && !place.state.html) place.save({ html: view.view.innerHTML });
  }
}

/** The activities that are still in the page. */
function liveMounts() {
  unmount();
  return [...mounts];
}

// If the reader went on in another copy of the page, start again from there, or taps on the old view would go astray.
function remountIfOutdated({ root, view, place }) {
  if (!place.isOutdated()) return;
  view.status.remove();
  view.announcer.remove();
  root.removeAttribute("tabindex");
  root.replaceWith(root.cloneNode(true));
  mountAll(document);
}

showLoading(runtime);
runtime.addEventListener("loaded", () => {
  for (const mount of liveMounts()) mount.handOver();
});
runtime.addEventListener("failed", ({ detail }) => {
  const shown = liveMounts();
  for (const { view } of shown) view.fail(detail.message, detail);
  if (!shown.length && offlineFile) showNote(detail.message, ...recoveryButtons(detail, offlineFile));
});
runtime.addEventListener("restarted", () => {
  if (!mounts.size) closeNote();
  for (const { view } of liveMounts()) view.start();
});
store.addEventListener("change", ({ detail: author }) => {
  if (!runtime.loaded) liveMounts().forEach(remountIfOutdated); // the store speaks up on Back
  for (const mount of liveMounts()) {
    if (mount.view !== author) mount.refresh();
  }
});
addEventListener("hashchange", () => {
  for (const mount of liveMounts()) mount.follow();
});

let lab = null;

/** Start the activities and the cells of the page that is now on show. */
export function startPage() {
  mountAll(document);
  lab = new Lab(runtime, mountAll);
  addHandInButtons(lab);
  restoreFold(lab);
  enableDownload(lab, site);
}

/** Let go of all that `startPage` started. */
export function leavePage() {
  unmount(true);
  lab?.leave();
}

if (document.readyState === "loading") document.addEventListener("readystatechange", startPage, { once: true });
else startPage();

// Until something has the keyboard, the left and right arrows go to an activity in sight that uses them.
// A projector across the middle of the window takes all of its keys, even those that would scroll.
document.addEventListener("keydown", (event) => {
  if (event.target.matches(".tg-activity *, .tg-activity, dialog *")) return;
  for (const root of document.querySelectorAll(".tg-activity:has([data-keys])")) {
    const { top, bottom } = root.getBoundingClientRect();
    const isProjected = root.querySelector("[data-fullscreen]") && top < innerHeight / 2 && bottom > innerHeight / 2;
    const isArrowKey = event.target === document.body && ["ArrowLeft", "ArrowRight"].includes(event.key);
    const isVisible = bottom > 0 && top < innerHeight;
    const button = (isProjected || (isArrowKey && isVisible)) && shortcutFor(root, event);
    if (!button) continue;
    event.preventDefault();
    root.focus({ preventScroll: true });
    button.click();
    return;
  }
});
