// Redraw by changing only what differs, so that focus, carets and running animations survive.

const FIELDS = "input:not([type=file]), textarea, select, details";

// A node with a key is only ever matched with a node of the same key. A control's key is what it does.
function keyOf(node) {
  if (!node.dataset) return "";
  const { key, action, value } = node.dataset;
  const name = node.getAttribute("name");
  if (key === undefined && action === undefined && name === null) return "";
  const choice = node.type === "radio" ? node.value : value;
  return JSON.stringify([node.nodeName, key ?? [action, name, choice]]);
}

// A wrapper is known by the first field in it, so that a new neighbour does not take its place.
function kindOf(node) {
  const field = node.querySelector?.("input, textarea, select");
  return `${node.nodeName} ${field ? keyOf(field) : ""}`;
}

const exactly = (node) => keyOf(node) || `${kindOf(node)} ${node.getAttribute?.("class")}`;
const roughly = (node) => keyOf(node) || kindOf(node);

function pairUp(olds, news) {
  const partners = new Map();
  const spare = new Set(olds);
  for (const describe of [exactly, roughly]) {
    const waiting = new Map();
    for (const old of spare) {
      const description = describe(old);
      if (!waiting.has(description)) waiting.set(description, []);
      waiting.get(description).push(old);
    }
    for (const node of news) {
      const old = !partners.has(node) && waiting.get(describe(node))?.shift();
      if (!old) continue;
      partners.set(node, old);
      spare.delete(old);
    }
  }
  return { partners, spare };
}

function patchChildren(parent, wanted) {
  const news = [...wanted.childNodes];
  const { partners, spare } = pairUp(parent.childNodes, news);
  for (const old of spare) old.remove();
  let place = parent.firstChild;
  for (const node of news) {
    const old = partners.get(node);
    if (old && old === place) place = place.nextSibling;
    else if (old && parent.moveBefore && parent.isConnected) parent.moveBefore(old, place);
    else parent.insertBefore(old ?? node, place);
    if (old && !old.isEqualNode(node)) patch(old, node);
  }
}

function patch(old, node) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = node.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patchChildren(old, node);
}

export const isTickable = (field) => field.type === "checkbox" || field.type === "radio";
const propertyOf = (field) => (field.matches("details") ? "open" : isTickable(field) ? "checked" : "value");

// What the markup says that a field holds, whatever the reader has done to it since.
function written(field) {
  if (field.matches("details")) return field.open;
  if (field.matches("select")) return (field.querySelector("[selected]") ?? field.options[0])?.value ?? "";
  return isTickable(field) ? field.defaultChecked : field.defaultValue;
}

const lastWritten = new WeakMap();

/** What every field under `root` holds now. */
export function readFields(root) {
  return new Map([...root.querySelectorAll(FIELDS)].map((field) => [field, field[propertyOf(field)]]));
}

/** The fields under `root` that the reader has changed from what their markup says, with what they hold. */
export function editedFields(root) {
  return new Map([...readFields(root)].filter(([field, value]) => value !== lastWritten.get(field)));
}

// A field is found again after a reload by its name, and a fold by its place among the fields.
const handleOf = (field, at) => (field.matches("[name]") ? keyOf(field) : at);

/** What the reader has typed, chosen or unfolded under `root`, as JSON for `retype`. */
export function typedFields(root) {
  const edited = editedFields(root);
  const fields = [...root.querySelectorAll(FIELDS)];
  return fields.flatMap((field, at) => (edited.has(field) ? [[handleOf(field, at), edited.get(field)]] : []));
}

/** Put back what `typedFields` found, and give the fields that changed. */
export function retype(root, typed) {
  const values = new Map(typed);
  return [...root.querySelectorAll(FIELDS)].filter((field, at) => {
    const [property, value] = [propertyOf(field), values.get(handleOf(field, at))];
    if (typeof value !== typeof field[property] || value === field[property]) return false;
    field[property] = value;
    return true;
  });
}

/** Take note of the markup that is under `root` before the first redraw. */
export function adopt(root) {
  for (const field of root.querySelectorAll(FIELDS)) lastWritten.set(field, written(field));
}

/**
 * Make `root` hold `html`. A field keeps what the reader put there, unless the markup for it has changed or
 * `overrule(field)` is true. Even then it is left alone if `inUse(field, value)`.
 */
export function morph(root, html, { overrule, inUse }) {
  const held = readFields(root);
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(root, template.content);
  for (const field of root.querySelectorAll(FIELDS)) {
    const value = written(field);
    const imposed = value !== lastWritten.get(field) || overrule(field);
    lastWritten.set(field, value);
    if (!held.has(field)) continue;
    const wanted = imposed && !inUse(field, held.get(field)) ? value : held.get(field);
    const property = propertyOf(field);
    if (field[property] !== wanted) field[property] = wanted;
    if (field.selectedIndex === -1) field.value = value; // the reader's option has gone
  }
}
