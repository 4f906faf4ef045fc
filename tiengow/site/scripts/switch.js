// The switch between languages, which is remembered, and its one offer to a browser that prefers another.

import { element, makeButton } from "./elements.js";
import { CHOSEN_KEY, language, SWITCH_KEY } from "./language.js";
import { pageFiles } from "./page-path.js";
import { Store } from "./store.js";
import { tryStorage } from "./try-storage.js";
import { HEADER_HEIGHT } from "./view.js";
import { gettext } from "./words.js";

const offered = new Store("tiengow/offered-1/");

const landmarks = () => [...document.querySelectorAll("article section section, article .tg-activity")];
const nameOf = (landmark) => landmark.id || landmark.dataset.activity;

/** `leave()` is called when the reader takes the switch. */
export function watchSwitch(leave) {
  const linkOf = ({ target }) => target.closest?.(".tg-switch a");
  function onPress(event) {
    const link = linkOf(event);
    if (!link) return;
    carryAddress(link);
    if (event.type !== "contextmenu") choose(link.hreflang);
  }
  for (const type of ["click", "auxclick", "contextmenu"]) document.addEventListener(type, onPress, true);
  document.addEventListener("click", (event) => {
    const link = linkOf(event);
    if (!link) return;
    leave();
    saveScroll(link);
  });
  restoreScroll();
  offerOnce();
  if (!tryStorage(() => localStorage.getItem(CHOSEN_KEY))) choose(language);
}

const choose = (tag) => tryStorage(() => localStorage.setItem(CHOSEN_KEY, tag));

// A link that an activity has, or a search, goes with the reader. A section's address may be far from where they are.
function carryAddress(link) {
  const hash = document.getElementById(location.hash.slice(1)) ? "" : location.hash;
  if ("twin" in link.dataset) Object.assign(link, { hash, search: location.search });
}

function saveScroll(link) {
  const here = landmarks().findLast((landmark) => landmark.getBoundingClientRect().top < HEADER_HEIGHT);
  const { top, height } = here?.getBoundingClientRect() ?? {};
  const place =
    "twin" in link.dataset ? { name: here && nameOf(here), share: (HEADER_HEIGHT - top) / height } : { noTwin: true };
  tryStorage(() => sessionStorage.setItem(SWITCH_KEY, JSON.stringify({ to: link.pathname, ...place })));
}

function restoreScroll() {
  const from = tryStorage(() => JSON.parse(sessionStorage.getItem(SWITCH_KEY))) ?? {};
  tryStorage(() => sessionStorage.removeItem(SWITCH_KEY));
  if (!from.to || !pageFiles(from.to).includes(location.pathname)) return;
  if (from.noTwin) {
    const back = makeButton(gettext("Back to it"), () => history.back());
    showOffer(gettext("That page is in English alone."), back, gettext("Close"));
    return;
  }
  const here = landmarks().find((landmark) => nameOf(landmark) === from.name);
  const { top, height } = here?.getBoundingClientRect() ?? {};
  if (height) scrollBy({ top: top + from.share * height - HEADER_HEIGHT, behavior: "instant" });
}

/** Whether the browser asks for one of these languages before English. */
function prefers(languages) {
  const asked = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  return languages.includes(asked.find((tag) => tag === "en" || languages.includes(tag)));
}

function offerOnce() {
  if (language !== "en") {
    offered.write({ [language]: "yes" });
    return;
  }
  const links = [...document.querySelectorAll(".tg-switch [data-offered-to]")];
  const link = links.find(({ dataset }) => prefers(dataset.offeredTo.split(" ")));
  if (!link || offered.read()[link.hreflang]) return;
  offered.write({ [link.hreflang]: "yes" });
  const [words, yes, no] = JSON.parse(link.dataset.offer);
  const accept = Object.assign(link.cloneNode(), { className: "tg-button tg-primary", textContent: yes });
  showOffer(words, accept, no).lang = link.lang;
}

// It goes with the switch, when the page is turned.
function showOffer(words, control, dismissal) {
  const offer = element("p", { className: "tg tg-offer", role: "status" }, element("span", {}, words), control);
  offer.append(makeButton(dismissal, () => offer.remove()));
  return document.querySelector(".tg-switch").appendChild(offer);
}
