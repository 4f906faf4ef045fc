// Turn what the reader does into actions.

import { element } from "./elements.js";
import { isTickable } from "./redraw.js";
import { speak, watchVoices } from "./speech.js";

export const TYPED_FIELD =
  ":is(textarea, input:is(:not([type]), [type=text], [type=search], [type=range]))[data-action]";
const IME_KEY_CODE = 229; // how Safari marks the Enter that ends an input method's word
const DOUBLE_CLICK_MS = 500;
const DOUBLE_TAP = { ms: 300, pixels: 24 };

export const isEnter = (event) => event.key === "Enter" && !event.isComposing && event.keyCode !== IME_KEY_CODE;
export const isUsable = (control) => !control.matches(":disabled") && control.getClientRects().length > 0;
/** What a control does, as text. It identifies the control from one redraw to the next. */
export const controlKey = (control) => JSON.stringify([control.dataset.action, control.dataset.value]);

/** Returns the values of those `fields` that are named inputs, by name. */
export function namedValues(fields) {
  const values = {};
  for (const field of fields) {
    if (!field.matches(":is(input, select, textarea)[name]")) continue;
    const name = field.getAttribute("name");
    if (field.type !== "radio") values[name] = fieldValue(field);
    else values[name] = field.checked ? field.value : (values[name] ?? "");
  }
  return values;
}

function fieldValue(field) {
  if (field.type === "checkbox") return field.checked ? "on" : "";
  return field.value;
}

/** Returns a test for one control's clicks, which every click passes but the second of a double click or tap. */
export function firstClickTest() {
  let last = null;
  return (event) => {
    if (last && isSecondClick(event, last)) return false;
    last = event;
    return true;
  };
}

/** Returns whether a click ends a double click or tap. Browsers count a mouse's clicks, but not all count taps. */
function isSecondClick(event, first) {
  const elapsed = event.timeStamp - first.timeStamp;
  if (event.detail > 1) return elapsed < DOUBLE_CLICK_MS;
  const distance = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
  return event.pointerType === "touch" && elapsed < DOUBLE_TAP.ms && distance < DOUBLE_TAP.pixels;
}

let lastPress = null; // the latest press of a button, in any activity

// An activity that has shrunk may have brought a link under the pointer.
function ignoreSecondClickOnLink(event) {
  if (!lastPress || !event.target.closest?.("a[href]") || !isSecondClick(event, lastPress.event)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Returns the button under `root` whose `data-keys` has the key that was pressed, if any. */
export function shortcutFor(root, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return null;
  const key = event.key === " " ? "space" : event.key?.toLowerCase();
  const { target } = event;
  if (target.matches("input, textarea, select") && !(isTickable(target) && key?.length === 1)) return null;
  if ((key === "space" || key === "enter") && target.matches("button, a, summary")) return null;
  const buttons = [...root.querySelectorAll("button[data-keys]")];
  return buttons.find((button) => button.dataset.keys.toLowerCase().split(" ").includes(key) && isUsable(button));
}

// In a grid, the arrows go up and down a column, and Enter goes to the next row's first count.
function gridNeighbour({ target, key, shiftKey, isComposing }) {
  const row = !isComposing && target.matches("input[data-column]") && target.closest("tr");
  if (!row || !["Enter", "ArrowUp", "ArrowDown"].includes(key)) return null;
  const goesUp = key === "ArrowUp" || (key === "Enter" && shiftKey);
  const other = goesUp ? row.previousElementSibling : row.nextElementSibling;
  const { column, enter = column } = target.dataset;
  return other?.querySelector(`[data-column="${key === "Enter" ? enter : column}"]`) ?? target;
}

// Python has still to draw the next row. Until it has, typing must not replace the count that was just entered.
function awaitNextRow(event) {
  event.target.blur();
  const rows = new MutationObserver(() => {
    rows.disconnect();
    if (document.activeElement === document.body) gridNeighbour(event)?.focus();
  });
  rows.observe(event.target.closest("tbody"), { childList: true });
}

function toggleFullScreen(root) {
  if (document.fullscreenElement === root) document.exitFullscreen();
  else if (root.classList.contains("tg-full") || !document.fullscreenEnabled) root.classList.toggle("tg-full");
  else root.requestFullscreen().catch(() => root.classList.add("tg-full"));
  const primary = root.querySelector("[data-primary]:enabled") ?? root;
  primary.focus();
}

// A dialog covers even a full screen. The key that lifts it does nothing else, so no answer is revealed by accident.
function blankScreen(root, pressed) {
  const blank = element("dialog", { className: "tg-blanked" }, "Any key or a click brings the screen back.");
  blank.onclose = () => {
    if (!blank.open) blank.remove();
  };
  // A full screen that was asked for a moment ago arrives on top, so the dialog goes up again.
  root.onfullscreenchange = () => {
    if (!blank.open) return;
    blank.close();
    blank.showModal();
  };
  blank.onclick = (event) => {
    if (!isSecondClick(event, pressed)) blank.close();
  };
  blank.onkeydown = (event) => {
    event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.altKey) return; // the teacher may be going to another window
    event.preventDefault();
    if (!event.repeat) blank.close();
  };
  addEventListener("popstate", () => blank.close(), { once: true }); // or Back would hide it, still holding the page
  root.appendChild(blank).showModal();
}

/** Call `act(control, value, more)` for each use of a control under `root`, and `choose(control, file)` for a file. */
export function listenToControls(root, { act, choose }) {
  // A frame may forbid forms, and JupyterLab takes their Enter, so the browser is not left to send them.
  function submit(form) {
    if (form.matches("[data-action]") && form.reportValidity()) act(form, form.dataset.value ?? "");
  }

  watchVoices();
  document.addEventListener("click", ignoreSecondClickOnLink, true);
  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    // The first half of a double click may have put another control under the pointer, or have sent a form already.
    const mayRepeat = button.type !== "submit" && lastPress?.controlKey === controlKey(button);
    if (lastPress && !mayRepeat && isSecondClick(event, lastPress.event)) {
      event.preventDefault();
      return;
    }
    lastPress = { event, controlKey: controlKey(button) };
    if (button.matches("[data-fullscreen]")) toggleFullScreen(root);
    else if (button.matches("[data-blank]")) blankScreen(root, event);
    else if (button.matches("[data-speak]")) speak(button.dataset.speak);
    else if (button.matches("[data-action]")) act(button, button.dataset.value ?? "");
    else if (button.type === "submit" && button.form) submit(button.form);
    else return;
    event.preventDefault();
  });

  const onTyping = ({ target, isComposing }) => {
    if (target.matches(TYPED_FIELD) && !isComposing) act(target, target.value);
  };
  root.addEventListener("input", onTyping);
  root.addEventListener("compositionend", onTyping);

  root.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-action]") || target.matches(TYPED_FIELD)) return;
    if (target.type !== "file") {
      act(target, target.dataset.value ?? fieldValue(target));
      return;
    }
    if (target.files.length) choose(target, target.files[0]);
    target.value = ""; // so that the same file can be chosen again
  });

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(event.target);
  });

  // A field would run several cells together, so they go whole to the grid's own action.
  root.addEventListener("paste", (event) => {
    const grid = event.target.closest?.("[data-paste]");
    const text = event.clipboardData.getData("text");
    if (!grid || !/[\t\n\r]/.test(text.trim())) return;
    event.preventDefault();
    act(grid, text, { action: grid.dataset.paste });
  });

  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape") root.classList.remove("tg-full");
    const neighbour = gridNeighbour(event);
    if (neighbour) {
      event.preventDefault();
      neighbour.focus();
      neighbour.select();
      const wantsNextRow = event.key === "Enter" && !event.shiftKey;
      if (wantsNextRow && neighbour === event.target && root.hasAttribute("data-busy")) awaitNextRow(event);
      return;
    }
    if (isEnter(event) && event.target.matches("form[data-action] input[type=text]")) {
      event.preventDefault();
      submit(event.target.form);
      return;
    }
    const button = shortcutFor(root, event);
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    button.click();
  });
}
