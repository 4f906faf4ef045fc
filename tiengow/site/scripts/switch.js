// The switch between languages, and its one offer to a browser that prefers another.

import { element, makeButton } from "./elements.js";
import { language, preferredLinks, SWITCHED } from "./language.js";
import { Store, tryStorage } from "./store.js";
import { HEADER_ROOM } from "./view.js";
import { gettext } from "./words.js";

const offered = new Store("tiengow/offered-1/");

const landmarks = () => [...document.querySelectorAll("article section section, article .tg-activity")];
const nameOf = (landmark) => landmark.id || landmark.dataset.activity;

/** `leave()` is called when the reader takes the switch. */
export function watchSwitch(leave) {
  const onLink =
    (act) =>
    ({ target }) =>
      target.closest?.(".tg-switch a") && act(target.closest("a"));
  for (const type of ["click", "auxclick", "contextmenu"]) document.addEventListener(type, onLink(carryAddress), true);
  document.addEventListener(
    "click",
    onLink((link) => {
      leave();
      noteScroll(link);
    }),
  );
  arriveBySwitch();
  offerOnce();
}

// A link that an activity has, or a search, goes with the reader. A section's address may be far from where they are.
function carryAddress(link) {
  const hash = document.getElementById(location.hash.slice(1)) ? "" : location.hash;
  if ("twin" in link.dataset) Object.assign(link, { hash, search: location.search });
}

function noteScroll(link) {
  const here = landmarks().findLast((landmark) => landmark.getBoundingClientRect().top < HEADER_ROOM);
  const { top, height } = here?.getBoundingClientRect() ?? {};
  const place =
    "twin" in link.dataset ? { name: here && nameOf(here), share: (HEADER_ROOM - top) / height } : { noTwin: true };
  tryStorage(() => sessionStorage.setItem(SWITCHED, JSON.stringify({ to: link.pathname, ...place })));
}

function arriveBySwitch() {
  const from = tryStorage(() => JSON.parse(sessionStorage.getItem(SWITCHED))) ?? {};
  tryStorage(() => sessionStorage.removeItem(SWITCHED));
  if (from.to !== location.pathname) return;
  if (from.noTwin) {
    const back = makeButton(gettext("Back to it"), () => history.back());
    showOffer(gettext("That page is in English alone."), back, gettext("Close"));
    return;
  }
  const here = landmarks().find((landmark) => nameOf(landmark) === from.name);
  const { top, height } = here?.getBoundingClientRect() ?? {};
  if (height) scrollBy({ top: top + from.share * height - HEADER_ROOM, behavior: "instant" });
}

function offerOnce() {
  if (language !== "en") {
    offered.write({ [language]: "yes" });
    return;
  }
  const [link] = preferredLinks();
  if (!link || offered.read()[link.hreflang]) return;
  offered.write({ [link.hreflang]: "yes" });
  const [words, yes, no] = JSON.parse(link.dataset.offer);
  const accept = Object.assign(link.cloneNode(), { className: "tg-button tg-primary", textContent: yes });
  showOffer(words, accept, no).lang = link.lang;
}

// It goes with the switch, when the page is turned.
function showOffer(words, control, dismissal) {
  const made = element("p", { className: "tg tg-offer", role: "status" }, element("span", {}, words), control);
  made.append(makeButton(dismissal, () => made.remove()));
  return document.querySelector(".tg-switch").appendChild(made);
}
