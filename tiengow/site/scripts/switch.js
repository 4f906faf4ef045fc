// The switch between languages, and its one offer to a browser that prefers another.

import { SWITCHED, language, preferredLinks } from "./language.js";
import { Store, quietly } from "./store.js";
import { HEADER_ROOM, element } from "./view.js";
import { gettext } from "./words.js";

const offered = new Store("tiengow/offered-1/");

const landmarks = () => [...document.querySelectorAll("article section section, article .tg-activity")];
const nameOf = (landmark) => landmark.id || landmark.dataset.activity;

/** `leave()` is called when the reader takes the switch. */
export function watchSwitch(leave) {
  const onLink = (act) => ({ target }) => target.closest?.(".tg-switch a") && act(target.closest("a"));
  for (const type of ["click", "auxclick", "contextmenu"]) document.addEventListener(type, onLink(carryAddress), true);
  document.addEventListener("click", onLink((link) => {
    leave();
    noteScroll(link);
  }));
  arriveBySwitch();
  offerOnce();
}

// A link that an activity has, or a search, goes with the reader. A section's address may be far from where they are.
function carryAddress(link) {
  const hash = document.getElementById(location.hash.slice(1)) ? "" : location.hash;
  if ("twin" in link.dataset) Object.assign(link, { hash, search: location.search });
}

function noteScroll(link) {
  const here = landmarks().findLast((each) => each.getBoundingClientRect().top < HEADER_ROOM);
  const { top, height } = here?.getBoundingClientRect() ?? {};
  const place = "twin" in link.dataset ? { name: here && nameOf(here), share: (HEADER_ROOM - top) / height } : { noTwin: true };
  quietly(() => sessionStorage.setItem(SWITCHED, JSON.stringify({ to: link.pathname, ...place })));
}

function arriveBySwitch() {
  const from = quietly(() => JSON.parse(sessionStorage.getItem(SWITCHED))) ?? {};
  quietly(() => sessionStorage.removeItem(SWITCHED));
  if (from.to !== location.pathname) return;
  if (from.noTwin) return void bubble(gettext("That page is in English alone."), plainButton(gettext("Back to it"), () => history.back()), gettext("Close"));
  const { top, height } = landmarks().find((each) => nameOf(each) === from.name)?.getBoundingClientRect() ?? {};
  if (height) scrollBy({ top: top + from.share * height - HEADER_ROOM, behavior: "instant" });
}

function offerOnce() {
  if (language !== "en") return void offered.write({ [language]: "yes" });
  const [link] = preferredLinks();
  if (!link || offered.read()[link.hreflang]) return;
  offered.write({ [link.hreflang]: "yes" });
  const [words, yes, no] = JSON.parse(link.dataset.offer);
  const accept = Object.assign(link.cloneNode(), { className: "tg-button tg-primary", textContent: yes });
  bubble(words, accept, no).lang = link.lang;
}

const plainButton = (words, onclick) => element("button", { type: "button", className: "tg-button", onclick }, words);

// It goes with the switch, when the page is turned.
function bubble(words, control, dismissal) {
  const made = element("p", { className: "tg tg-offer", role: "status" }, element("span", {}, words), control, plainButton(dismissal, () => made.remove()));
  return document.querySelector(".tg-switch").appendChild(made);
}
