// A plain text area that knows a little about Python's indentation.

import { element } from "./elements.js";

const INDENT = "    ";

function insertText(editor, text) {
  // The old command is still the only edit that can be undone.
  if (document.execCommand("insertText", false, text)) return;
  editor.setRangeText(text, editor.selectionStart, editor.selectionEnd, "end");
  editor.dispatchEvent(new Event("input"));
}

/** Returns a text area that holds `code`, and calls `run` on Shift+Enter. */
export function makeEditor(code, label, run) {
  const editor = element("textarea", { className: "tg-editor", value: code, wrap: "off", spellcheck: false });
  for (const name of ["autocapitalize", "autocomplete", "autocorrect"]) editor.setAttribute(name, "off");
  editor.setAttribute("aria-label", label);
  const fitRows = () => {
    editor.rows = editor.value.split("\n").length + 1;
  };
  fitRows();
  editor.addEventListener("input", fitRows);

  let escaped = false; // Escape and then Tab moves on, so the keyboard is never trapped
  editor.addEventListener("keydown", (event) => {
    const leaving = escaped;
    escaped = event.key === "Escape";
    if (event.isComposing) return;
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      run();
    } else if (event.key === "Tab" && !event.shiftKey && !leaving && editor.selectionStart === editor.selectionEnd) {
      insertText(editor, INDENT);
    } else if (event.key === "Enter") {
      const line = editor.value.slice(0, editor.selectionStart).split("\n").at(-1);
      insertText(editor, `\n${line.match(/^ */)[0]}${line.trimEnd().endsWith(":") ? INDENT : ""}`);
    } else {
      return;
    }
    event.preventDefault();
  });
  return editor;
}
