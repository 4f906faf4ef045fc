// Text in and out of the page: files, the printer and the clipboard.

import { element } from "./elements.js";
import { gettext } from "./words.js";

const FILE_LIMIT = 4_000_000; // as in activities/kit/files.py, which refuses anything longer

/** The event for when the browser has been given a file, or a document to print. It never says what came of that. */
export const HANDED_OVER = "tiengow:handed-over";

/** A chosen file's bytes, in base64. Python makes them into text. */
export function readFile(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    const message = gettext("{file} could not be opened. Copy it to this device and try again.", { file: file.name });
    reader.onerror = () => reject(new Error(message));
    reader.readAsDataURL(file.slice(0, FILE_LIMIT + 1));
  });
}

export function saveText(name, text) {
  const link = document.createElement("a");
  const type = name.endsWith(".txt") ? "text/plain;charset=utf-8" : "application/octet-stream"; // or a phone may add .txt
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  dispatchEvent(new CustomEvent(HANDED_OVER, { detail: { name, text } }));
}

let printFrame = null;

/** Print a document of its own, so that none of the page's style reaches it. */
export function printDocument(html) {
  printFrame?.remove(); // not sooner, since some browsers return from print() while their window is still open
  printFrame = element("iframe", { srcdoc: html, title: "For the printer", inert: true });
  printFrame.style.cssText = "position: fixed; top: 0; left: -100vw; width: 1px; height: 1px; border: 0";
  printFrame.onload = ({ target }) => target.contentWindow.print();
  document.body.append(printFrame);
  dispatchEvent(new CustomEvent(HANDED_OVER, { detail: {} }));
}

/** Copy text, and return whether that worked. Browsers allow it only on secure pages, and may refuse even then. */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Returns a box from which the reader can copy text by hand. */
export function copyBox(text) {
  const box = element("textarea", { value: text, readOnly: true, ariaLabel: gettext("Text to copy") });
  box.onfocus = () => box.select();
  return box;
}
