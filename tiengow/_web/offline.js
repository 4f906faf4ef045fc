// The offline file: the book's host, one section at a time.

import { mountAll } from "./page.js";
import { Place } from "./place.js";

const darkness = matchMedia("(prefers-color-scheme: dark)");
darkness.onchange = () => (document.documentElement.dataset.theme = darkness.matches ? "dark" : "light");
darkness.onchange();

function showSection(chosen) {
  for (const button of chosen.parentElement.children) {
    button.setAttribute("aria-pressed", button === chosen);
    document.getElementById(button.getAttribute("aria-controls")).hidden = button !== chosen;
  }
  mountAll(document);
  // An activity with shortcuts takes the keyboard at once, and one for a projector takes the whole window.
  const activity = document.querySelector("section:not([hidden]) .tg-activity:has([data-keys])");
  activity?.focus({ preventScroll: true });
  if (activity?.querySelector("[data-fullscreen]")) activity.scrollIntoView({ block: "nearest" });
}

const sectionPlace = new Place(location.pathname);

document.addEventListener("click", ({ target }) => {
  const chosen = target.closest("nav [aria-controls]");
  if (!chosen) return;
  sectionPlace.keep({ section: chosen.getAttribute("aria-controls") });
  showSection(chosen);
});

document.addEventListener("DOMContentLoaded", () => {
  const chosen = document.querySelector(`nav [aria-controls="${sectionPlace.kept.section}"]`);
  if (chosen) showSection(chosen);
});
