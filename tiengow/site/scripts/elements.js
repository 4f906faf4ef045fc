// Shorthands for making DOM elements.

/** A new element, with these DOM properties and children. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A button in the book's style. */
export function makeButton(label, onclick, properties = {}) {
  return element("button", { type: "button", className: "tg-button", onclick, ...properties }, label);
}
