// Runs in the head of every page, before the first paint: the store, the "Names" control and the front page's button.

import { withholdStaticViews } from "./basis.js";
import { element } from "./elements.js";
import { SWITCH_KEY } from "./language.js";
import { applySetting, SETTINGS } from "./settings.js";
import { Store, UNSAVED_NOTICE } from "./store.js";
import { tryStorage } from "./try-storage.js";
import { offerToContinue } from "./visit.js";

// Both are made before localStorage is replaced, below. The labs' store holds both versions of their format.
const store = new Store("tiengow/1/");
window.tiengowStore = store;
window.tiengowEdits = new Store("tiengow/cells-");
withholdStaticViews(store);

// The theme's own scripts throw if storage is blocked or full, and take the menu and the search down with them.
// Returns whether it had to stand in.
function standIn(name, probe) {
  try {
    probe(window[name]);
    return false;
  } catch {
    const items = new Map();
    const value = {
      getItem: (key) => items.get(key) ?? null,
      setItem: (key, text) => items.set(key, String(text)),
      removeItem: (key) => items.delete(key),
    };
    Object.defineProperty(window, name, { value, configurable: true });
    return true;
  }
}

// Many pages promise to keep the reader's work, so this stands above them all.
function warnOfNoStorage() {
  document.querySelector("main").prepend(element("p", { className: "tg tg-unkept" }, UNSAVED_NOTICE));
}

standIn("sessionStorage", (storage) => storage.getItem("tiengow/probe"));
const isUnkept = standIn("localStorage", (storage) => {
  storage.setItem("tiengow/probe", "room for the theme's settings");
  storage.removeItem("tiengow/probe");
});
if (isUnkept) document.addEventListener("DOMContentLoaded", warnOfNoStorage);

// The second half of a double tap on the language switch lands on the page that it has opened.
function dropSecondTap(event) {
  if (event.timeStamp > 500 || !event.target.closest(".bd-header-article")) return;
  event.preventDefault();
  event.stopPropagation();
}

if (tryStorage(() => sessionStorage.getItem(SWITCH_KEY))) addEventListener("click", dropSecondTap, true);

function showSettings() {
  const items = store.read();
  for (const name in SETTINGS) {
    const chosen = applySetting(name, items[`setting/${name}`]);
    for (const input of document.querySelectorAll(`[data-setting=${name}]`)) input.checked = input.value === chosen;
  }
}

showSettings();
store.addEventListener("change", showSettings);
document.addEventListener("DOMContentLoaded", showSettings);

const updateStartButton = () => offerToContinue(store);
store.addEventListener("change", updateStartButton);
for (const type of ["readystatechange", "tiengow:turned"]) document.addEventListener(type, updateStartButton);

// Paper is white, so a dark page would print pale. The theme's colours for code follow this mark too.
let screenTheme = null;
addEventListener("beforeprint", () => {
  screenTheme ??= document.documentElement.dataset.theme;
  document.documentElement.dataset.theme = "light";
});
addEventListener("afterprint", () => {
  if (screenTheme) document.documentElement.dataset.theme = screenTheme;
  screenTheme = null;
});

// The theme leaves its drawer open over the place that a Contents link has gone to.
document.addEventListener("click", ({ target }) =>
  target.closest("dialog[open] a[href^='#']")?.closest("dialog").close(),
);

addEventListener("pagehide", () => document.querySelector("dialog[open]")?.close()); // or Back finds it open

document.addEventListener("change", ({ target }) => {
  const name = target.dataset?.setting;
  if (!name) return;
  const saved = store.write({ [`setting/${name}`]: target.checked ? target.value : "off" });
  target.closest(".tg-names").querySelector(".tg-names-unsaved").hidden = saved;
});

document.addEventListener("click", ({ target }) => {
  const menu = document.querySelector(".tg-names[open]");
  if (menu && !menu.contains(target)) menu.open = false;
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".tg-names[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
