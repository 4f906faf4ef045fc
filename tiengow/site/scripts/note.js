// A note at the foot of the window. It stays until it is closed, another takes its place, or the page is turned.

import { element, makeButton } from "./elements.js";
import { gettext } from "./words.js";

let floatingNote = null;
export const closeNote = () => floatingNote?.remove();
document.addEventListener("tiengow:turned", closeNote);

export function showNote(words, ...extras) {
  closeNote();
  const parts = [element("span", {}, words), ...extras, makeButton(gettext("Close"), closeNote)];
  floatingNote = element("div", { className: "tg tg-loading", role: "alert" }, ...parts);
  (document.querySelector(".tg-activity:fullscreen") ?? document.body).append(floatingNote);
}
