// A reader's work on a lab, as a notebook to hand in and to open again. The page carries the notebook to fill in.

import { isSecondClick } from "./controls.js";
import { saveText } from "./files.js";
import { element } from "./view.js";

const NOTEBOOK_LIMIT = 20_000_000;

const textOf = (lines) => [lines ?? ""].flat().join("").replace(/\r\n/g, "\n");
const numbered = (cells) => `${cells.length > 1 ? "cells" : "cell"} ${new Intl.ListFormat("en-GB").format(cells.map(({ number }) => `${number}`))}`;
const isOwn = (cell) => cell.code !== cell.original;
const isUnrun = (cell) => isOwn(cell) && !cell.outputs;

function toNotebook({ text, kept, error }) {
  if (kept) return { output_type: "display_data", data: kept, metadata: {} };
  if (!error) return { output_type: "stream", name: "stdout", text };
  const [, ename = "Error", evalue = ""] = error.match(/^(\w+): (.*)/m) ?? [];
  return { output_type: "error", ename, evalue, traceback: error.split("\n") };
}

// Only words are taken, since a file's markup could run in the page.
function fromNotebook(output) {
  if (output?.output_type === "error") return { error: `${output.ename}: ${output.evalue}` };
  return { text: output?.data ? `${textOf(output.data["text/plain"])}\n` : textOf(output?.text) };
}

function filled(blank, cells) {
  const fill = (stored, cell) => {
    const outputs = cell.outputs?.map(toNotebook);
    return { ...stored, source: cell.code, outputs: outputs ?? [], execution_count: outputs ? cell.number : null };
  };
  const byId = new Map(cells.map((cell) => [cell.id, cell]));
  const kept = blank.cells.map((stored) => (byId.has(stored.id) ? fill(stored, byId.get(stored.id)) : stored));
  // A student's copy has no answers, but one that the reader has rewritten is their work too.
  const extra = cells.filter((cell) => isOwn(cell) && !blank.cells.some(({ id }) => id === cell.id));
  return { ...blank, cells: [...kept, ...extra.map((cell) => fill({ cell_type: "code", id: cell.id, metadata: {} }, cell))] };
}

class HandIn {
  #waiting = false;
  #pressed = null;

  constructor(lab, name, blank) {
    Object.assign(this, { lab, name, blank, bars: [] });
  }

  /** The buttons. There is one set at each end of the lab. */
  bar() {
    const download = element("button", { type: "button", className: "tg-button", onclick: (event) => this.#press(event) }, "Download my work");
    const skip = element("button", { type: "button", className: "tg-button", hidden: true, onclick: () => this.lab.stop() }, "Skip this cell");
    const chooser = element("input", { type: "file", className: "tg-hidden" });
    chooser.onchange = () => {
      if (chooser.files.length) this.#open(chooser.files[0]);
      chooser.value = ""; // so that the same file can be chosen again
    };
    const open = element("label", { className: "tg-button tg-file" }, "Open my work", chooser);
    const note = element("p", { role: "status" });
    this.bars.push({ note, skip });
    return element("div", { className: "tg tg-hand-in" }, download, open, note, skip);
  }

  #tell(words) {
    for (const { note, skip } of this.bars) [note.textContent, skip.hidden] = [words, !this.#waiting];
  }

  #press(event) {
    if (this.#waiting || (this.#pressed && isSecondClick(event, this.#pressed))) return;
    this.#pressed = event;
    this.#download();
  }

  // Outputs do not outlast a reload, so the reader's cells are run first. One that never ends must not hold up the rest.
  async #download() {
    const { lab, name } = this;
    this.#waiting = true;
    for (const cell of lab.cells) {
      if (!isUnrun(cell) || lab.running) continue;
      this.#tell(`Running cell ${cell.number}, so that the file has its output. If it does not end, skip it: its code is still saved.`);
      await lab.run(cell);
      if (lab.runtime.failed) break;
    }
    this.#waiting = false;
    saveText(name, `${JSON.stringify(filled(this.blank, lab.cells), null, 1)}\n`);
    const unrun = lab.cells.filter(isUnrun);
    const broken = lab.cells.find((cell) => isOwn(cell) && !cell.isExercise && cell.outputs?.at(-1)?.error);
    const cure = broken?.number < unrun.at(-1)?.number ? `Mend the error in cell ${broken.number}, and download again.` : "To add it, download again.";
    const lacks = unrun.length ? ` It has your code, but no output, for ${numbered(unrun)}. ${cure}` : "";
    this.#tell(`Saved as ${name}.${lab.cells.some(isOwn) ? lacks : " You have not changed any cell yet."}`);
  }

  async #open(file) {
    const refuse = (why) => this.#tell(`${file.name} ${why} Nothing was changed.`);
    if (this.#waiting) return;
    if (file.size > NOTEBOOK_LIMIT) return refuse(`is too big, at over ${NOTEBOOK_LIMIT / 1e6} MB.`);
    const notebook = await new Response(file).json().catch(() => null);
    if (!Array.isArray(notebook?.cells)) return refuse(`is not a notebook, or is cut short. Choose your ${this.name}.`);
    const theirs = notebook.cells.filter((cell) => cell?.cell_type === "code");
    const found = new Map(theirs.map((cell) => [cell.id, cell]));
    if (!this.lab.cells.some(({ id }) => found.has(id))) return refuse(`is not a copy of this lab. Choose your ${this.name}, or go to that lab’s page.`);

    this.lab.forget();
    const take = (cell, { source = cell.original, outputs } = {}) => cell.take(textOf(source), [outputs ?? []].flat().map(fromNotebook));
    const displaced = this.lab.cells.filter((cell) => take(cell, found.get(cell.id)));
    const isShown = ({ id, source }) => this.lab.cells.some((cell) => cell.id === id) || !textOf(source).trim();
    const isBlank = ({ id, source }) => this.blank.cells.some((cell) => cell.id === id && textOf(cell.source) === textOf(source));
    const [own, left] = [this.lab.cells.filter(isOwn), theirs.filter((cell) => !isShown(cell) && !isBlank(cell)).length];
    const words = [
      `Opened ${file.name}: ${own.length ? `your code is in ${numbered(own)}` : "it has no changes to this page’s cells"}.`,
      displaced.length && `Your earlier code in ${numbered(displaced)} is kept: a button under the cell brings it back.`,
      left && `This page has no place for ${left} of its cells, so keep the file.`,
    ];
    this.#tell(words.filter(Boolean).join(" "));
  }
}

/** Give a lab's page its buttons. */
export function offerHandIn(lab) {
  const { name, notebook } = document.querySelector("[data-notebook]")?.dataset ?? {};
  if (!notebook || !lab.cells.length) return;
  const handIn = new HandIn(lab, name, JSON.parse(notebook));
  document.querySelector("article h1").after(handIn.bar());
  lab.cells.findLast((cell) => cell.isExercise)?.root.after(handIn.bar());
}
