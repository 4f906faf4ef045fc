// The book's host: brings each still view to life on the page's one Python.

import { followed, linkFor, moved } from "./address.js";
import { Lab } from "./cells.js";
import { typedFields } from "./morph.js";
import { Place } from "./place.js";
import { Runtime } from "./runtime.js";
import { UNSAVED } from "./store.js";
import { View } from "./view.js";
import { noteVisit } from "./visit.js";

const store = window.tiengowStore;
const { site, release, ...addresses } = JSON.parse(document.currentScript.dataset.runtime);
const runtime = new Runtime(addresses);
const views = new Map(); // each view, and how it hears that the address has changed
let slots = 0;

// An activity that a lab's cell has drawn is made anew by each run, so it has no name to be kept under.
function placeName(root) {
  const at = [...document.querySelectorAll(".tg-activity:not(.tg-cell-output *)")].indexOf(root);
  return at < 0 ? null : `${location.pathname} ${at} ${root.dataset.recipe}`;
}

function mount(root) {
  const slot = slots++;
  const place = new Place(placeName(root), release ?? addresses.tiengow);
  const { kept } = place;
  const newLink = () => (site ? linkFor(kept.address) : null); // the offline file has no address
  let link = newLink(); // until the activity has acted on it
  if (kept.html && link === null) root.querySelector(".tg-view").innerHTML = kept.html;

  async function ask({ fresh, ...event }, byReader) {
    // Ask nothing until Python is up, so that the store and the link are read as late as can be.
    if (fresh) await runtime.call("ready");
    const given = fresh ? link : event.action === "link" ? event.value : null;
    const reply = await runtime.call("activity", {
      ...event,
      ...(fresh && { recipe: root.dataset.recipe, snapshot: kept.snapshot, link }),
      slot,
      store: store.read(),
      site: site ? new URL(site, location.href).href : "",
    });
    if (given === link) link = null;
    else if (fresh) view.send("link", link); // it arrived while Python was answering
    if (!reply.effects) return reply;
    const saved = store.write(reply.changes, view);
    if (site && byReader) noteVisit(reply.changes, site);
    if (reply.restored) reply.effects.later ??= kept.later;

    const { html, snapshot, address } = reply;
    if (given !== null) followed(given, address);
    else if (site && address !== (kept.address ?? "")) moved(kept.address ?? "", address, byReader);
    // Until it has been used, an activity has no place to lose, and is better begun from what is stored.
    if (byReader || given || kept.snapshot) {
      const later = reply.effects.later ?? (kept.later?.[0] === event.action ? null : kept.later);
      Object.assign(kept, { html, snapshot, address, later });
    }
    return saved ? reply : { ...reply, notice: UNSAVED };
  }

  function retry() {
    if (!runtime.idle) return runtime.restart();
    kept.snapshot = null; // Python is well, so the fault is in the activity as it stands
    view.start();
  }

  const keep = () => place.keep({ typed: typedFields(view.view) });
  const view = new View(root, { ask, retry, shown: keep });
  views.set(view, () => {
    const arrived = newLink();
    if (arrived === null) return;
    if (view.state === "live") view.send("link", arrived);
    else link = arrived;
  });
  if (runtime.failed) view.fail(runtime.failed);
  else view.start();
  view.retype(kept.typed ?? []);
  for (const type of ["input", "toggle"]) root.addEventListener(type, keep, true);
}

/** Bring to life the activities under `parent` that are on show and still only a picture. */
export function mountAll(parent) {
  parent.querySelectorAll(".tg-activity[data-recipe]:not([tabindex], [hidden] *)").forEach(mount);
}

function eachView(act) {
  for (const view of views.keys()) {
    if (view.root.isConnected) act(view);
    else if (views.delete(view)) view.stop();
  }
}

runtime.addEventListener("failed", ({ detail }) => eachView((view) => view.fail(detail)));
runtime.addEventListener("restarted", () => eachView((view) => view.start()));
store.addEventListener("change", ({ detail: author }) => eachView((view) => view !== author && view.send()));
addEventListener("hashchange", () => eachView((view) => views.get(view)()));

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
