// Shorthands for making DOM elements.

/** Returns a new element, with these DOM properties and children. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Returns a button in the book's style. */
export function makeButton(label, onclick, properties = {}) {
  return element("button", { type: "button", className: "tg-button", onclick, ...properties }, label);
}
