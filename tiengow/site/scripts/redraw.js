// Redraws a view with idiomorph, which changes only what differs, and keeps what the reader has put in its fields.

import { Idiomorph } from "./idiomorph.min.js";

const FIELDS = "input:not([type=file]), textarea, select, details";
// Every button is keyed, or idiomorph might make one that has the focus into its new neighbour.
const KEYED = "[data-key], [data-action], [name], button";

// What identifies an element from one redraw to the next: its data-key, or for a control what it does.
function keyOf(node) {
  const { key, action, value } = node.dataset;
  const choice = node.type === "radio" ? node.value : value;
  return JSON.stringify([node.nodeName, key ?? [action, node.getAttribute("name"), choice]]);
}

// Idiomorph matches by id alone. Each id includes those of the ancestors, so all that is under a new key is new.
function keysToIds(root) {
  const ids = new Map();
  const counts = new Map();
  for (const node of root.querySelectorAll(`:is(${KEYED}):not([id])`)) {
    const path = keyOf(node) + (ids.get(node.parentElement?.closest(KEYED)) ?? "");
    const count = (counts.get(path) ?? 0) + 1;
    counts.set(path, count);
    ids.set(node, path + count);
    node.setAttribute("id", path + count);
  }
}

const MORPH_OPTIONS = {
  morphStyle: "innerHTML",
  callbacks: {
    beforeNodeMorphed(old, wanted) {
      if (old.nodeName === "INPUT" && old.defaultValue !== wanted.defaultValue) old.defaultValue = wanted.defaultValue;
      return !old.isEqualNode(wanted);
    },
    // Idiomorph would write over what is being typed, and so move the caret. Only the default is changed, above.
    beforeAttributeUpdated: (name, node) => name !== "value" || !node.matches("input, textarea"),
  },
};

function patch(root, content) {
  keysToIds(root);
  keysToIds(content);
  Idiomorph.morph(root, content, MORPH_OPTIONS);
  for (const node of root.querySelectorAll('[id^="["]')) node.removeAttribute("id"); // two views may have the same
}

export const isTickable = (field) => field.type === "checkbox" || field.type === "radio";

function propertyOf(field) {
  if (field.matches("details")) return "open";
  return isTickable(field) ? "checked" : "value";
}

// What the markup says that a field holds, whatever the reader has done to it since.
function markupValue(field) {
  if (field.matches("details")) return field.open;
  if (field.matches("select")) return (field.querySelector("[selected]") ?? field.options[0])?.value ?? "";
  return isTickable(field) ? field.defaultChecked : field.defaultValue;
}

const lastMarkupValues = new WeakMap();

/** Returns what every field under `root` holds now. */
export function readFields(root) {
  return new Map([...root.querySelectorAll(FIELDS)].map((field) => [field, field[propertyOf(field)]]));
}

/** Returns the fields under `root` that the reader has changed from what their markup says, with what they hold. */
export function editedFields(root) {
  return new Map([...readFields(root)].filter(([field, value]) => value !== lastMarkupValues.get(field)));
}

// A field is found again after a reload by its name, and a fold by its place among the fields.
const handleOf = (field, at) => (field.matches("[name]") ? keyOf(field) : at);

/** Returns what the reader has typed, chosen or unfolded under `root`, as JSON for `restoreTyped`. */
export function typedFields(root) {
  const edited = editedFields(root);
  const fields = [...root.querySelectorAll(FIELDS)];
  return fields.flatMap((field, at) => (edited.has(field) ? [[handleOf(field, at), edited.get(field)]] : []));
}

/** Put back what `typedFields` found, and return the fields that changed. */
export function restoreTyped(root, typed) {
  const values = new Map(typed);
  return [...root.querySelectorAll(FIELDS)].filter((field, at) => {
    const property = propertyOf(field);
    const value = values.get(handleOf(field, at));
    if (typeof value !== typeof field[property] || value === field[property]) return false;
    field[property] = value;
    return true;
  });
}

/** Take note of the markup that is under `root` before the first redraw. */
export function rememberMarkup(root) {
  for (const field of root.querySelectorAll(FIELDS)) lastMarkupValues.set(field, markupValue(field));
}

/**
 * Make `root` hold `html`. A field keeps what the reader put there, unless the markup for it has changed or
 * `overrule(field)` is true. Even then it is left alone if `inUse(field, value)`.
 */
export function redraw(root, html, { overrule, inUse }) {
  const valuesBefore = readFields(root);
  const template = document.createElement("template");
  template.innerHTML = html;
  patch(root, template.content);
  for (const field of root.querySelectorAll(FIELDS)) {
    const value = markupValue(field);
    const markupWins = value !== lastMarkupValues.get(field) || overrule(field);
    lastMarkupValues.set(field, value);
    if (!valuesBefore.has(field)) continue;
    const wanted = markupWins && !inUse(field, valuesBefore.get(field)) ? value : valuesBefore.get(field);
    const property = propertyOf(field);
    if (field[property] !== wanted) field[property] = wanted;
    if (field.selectedIndex === -1) field.value = value; // the reader's option has gone
  }
}
