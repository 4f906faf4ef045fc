// The offline file: the book's host, one section at a time. Its address is #SECTION, #SECTION/LINK,
// an activity's class or a place in the text.

import { showNote } from "./note.js";
import { mountAll, sendLink } from "./page.js";
import { gettext } from "./words.js";

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
darkScheme.onchange = () => {
  document.documentElement.dataset.theme = darkScheme.matches ? "dark" : "light";
};
darkScheme.onchange();

const scrolls = new Map(); // so that a plan is found again where it was left
let shownSection = null;

// A hidden full screen would leave the whole page dead. It may arrive after its section has been left.
function leaveHiddenFullScreen() {
  if (document.fullscreenElement?.closest("[hidden]")) document.exitFullscreen();
}

function showSection() {
  const [id, link] = location.hash.slice(1).split("/");
  const activityAskedFor = [...document.querySelectorAll("[data-activity]")].find(
    ({ dataset }) => dataset.activity === id,
  );
  const target = document.getElementById(id) ?? activityAskedFor;
  if (/^[A-Z]/.test(id) && !target)
    showNote(gettext("This file has the main games, but not the one that you came from."));
  const section = target?.closest("main > section") ?? document.querySelector("main > section");
  if (shownSection && shownSection !== section) scrolls.set(shownSection, lastScroll);
  for (const tab of document.querySelectorAll("nav [aria-controls]")) {
    const panel = document.getElementById(tab.getAttribute("aria-controls"));
    panel.hidden = panel !== section;
    tab.setAttribute("aria-pressed", !panel.hidden);
  }
  leaveHiddenFullScreen();
  mountAll(document);
  if (link) {
    sendLink(section, link);
    history.replaceState(null, "", `#${id}`); // a link is acted on once
  }
  if (target && target !== section) target.scrollIntoView();
  else if (shownSection !== section) scrollTo(0, scrolls.get(section) ?? 0);
  shownSection = section;
  // An activity with shortcuts takes the keyboard at once, and the projector takes the whole window.
  const activity = section.querySelector(".tg-activity:has([data-keys])");
  activity?.focus({ preventScroll: true });
  activity?.querySelector(".tg-projector")?.scrollIntoView({ block: "nearest" });
}

let lastScroll = 0;
function noteLastScroll() {
  lastScroll = scrollY;
}

addEventListener("scroll", noteLastScroll, { passive: true });
addEventListener("hashchange", showSection);
document.addEventListener("DOMContentLoaded", showSection);
document.addEventListener("fullscreenchange", leaveHiddenFullScreen);

document.addEventListener("click", ({ target }) => {
  const tab = target.closest("nav [aria-controls]");
  if (!tab) return;
  const id = tab.getAttribute("aria-controls");
  if (location.hash !== `#${id}`) history.pushState(null, "", `#${id}`);
  scrolls.delete(document.getElementById(id));
  showSection();
});
