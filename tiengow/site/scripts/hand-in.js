// A reader's work on a lab, as a notebook to hand in and to open again. The page carries the notebook to fill in.

import { cellNumbers } from "./cells.js";
import { isSecondClick } from "./controls.js";
import { element, makeButton } from "./elements.js";
import { saveText } from "./files.js";

const NOTEBOOK_LIMIT = 20_000_000;

const textOf = (lines) => [lines ?? ""].flat().join("").replace(/\r\n/g, "\n");
const gradeId = (cell) => cell.metadata?.nbgrader?.grade_id;
const isOwn = (cell) => cell.isOwn;
const isCode = (cell) => cell.cell_type === "code";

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

/** The blank notebook, with the code and outputs of the page's cells. */
function filledNotebook(blank, cells) {
  const fill = (stored, cell) => {
    const outputs = cell.outputs?.map(toNotebook);
    return { ...stored, source: cell.code, outputs: outputs ?? [], execution_count: outputs ? cell.number : null };
  };
  const byId = new Map(cells.map((cell) => [cell.id, cell]));
  const kept = blank.cells.map((stored) => (byId.has(stored.id) ? fill(stored, byId.get(stored.id)) : stored));
  // A student's copy has no answers, but one that the reader has rewritten is their work too.
  const extra = cells.filter((cell) => isOwn(cell) && !blank.cells.some(({ id }) => id === cell.id));
  return {
    ...blank,
    cells: [...kept, ...extra.map((cell) => fill({ cell_type: "code", id: cell.id, metadata: {} }, cell))],
  };
}

/** The cells of a file that are copies of `stored`. Other editors renew ids, and Jupyter gives a pasted copy a new one. */
function copiesOf(stored, theirs) {
  const sameId = (cell) => stored.id && cell.id === stored.id;
  const sameGradeId = (cell) => gradeId(stored) && gradeId(cell) === gradeId(stored);
  const sameText = (cell) => cell.cell_type === stored.cell_type && textOf(cell.source) === textOf(stored.source);
  const named = theirs.filter((cell) => sameId(cell) || sameGradeId(cell));
  return named.length ? named : theirs.filter(sameText);
}

/** The file's cell in the place of the blank notebook's cell `at`, if the known cells on both sides leave only one. */
function inPlaceOf(at, copies, theirs) {
  const before = copies.findLastIndex((found, index) => index < at && found.length);
  const after = copies.findIndex((found, index) => index > at && found.length);
  const start = before < 0 ? 0 : theirs.indexOf(copies[before].at(-1)) + 1;
  const end = after < 0 ? theirs.length : theirs.indexOf(copies[after][0]);
  const between = theirs.slice(start, end);
  const expected = copies.slice(before + 1, after < 0 ? copies.length : after);
  if (between.length !== expected.length || copies.flat().some((known) => between.includes(known))) return undefined;
  return between[at - before - 1];
}

class HandIn {
  #waiting = false;
  #pressed = null;

  constructor(lab, name, blank) {
    this.lab = lab;
    this.name = name;
    this.blank = blank;
    this.bars = [];
  }

  /** The buttons. There is one set at each end of the lab. */
  bar() {
    const download = makeButton("Download my work", (event) => this.#press(event));
    const skip = makeButton("Skip this cell", () => this.lab.stop(), { hidden: true });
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
    for (const { note, skip } of this.bars) {
      note.textContent = words;
      skip.hidden = !this.#waiting;
    }
  }

  #press(event) {
    if (this.#waiting || (this.#pressed && isSecondClick(event, this.#pressed))) return;
    this.#pressed = event;
    this.#download();
  }

  /** The file's cells whose result is the reader's own, and is not to hand. */
  get #unrun() {
    const isInFile = (cell) => cell.isOwn || this.blank.cells.some(({ id }) => id === cell.id);
    return this.lab.cells.filter((cell) => isInFile(cell) && cell.leading.some(isOwn) && !cell.outputs);
  }

  // Outputs do not outlast a reload, so the cells are run first. An exercise that never ends must not hold up the rest.
  async #download() {
    const { lab, name } = this;
    this.#waiting = true;
    for (const cell of this.#unrun) {
      if (lab.running || lab.cells.some((above) => above.isBroken && above.number < cell.number)) break;
      this.#tell(
        `Running cell ${cell.number}, so that the file has its output. If it does not end, skip it: its code is still saved.`,
      );
      await lab.run(cell);
      if (lab.runtime.failed || cell.leading.some((needed) => !needed.isExercise && !needed.outputs)) break;
    }
    this.#waiting = false;
    saveText(name, `${JSON.stringify(filledNotebook(this.blank, lab.cells), null, 1)}\n`);
    if (!lab.cells.some(isOwn)) return this.#tell(`Saved as ${name}. You have not changed any cell yet.`);
    const unrun = this.#unrun;
    const broken = lab.cells.find((cell) => cell.isBroken);
    const cure =
      broken?.number < unrun.at(-1)?.number
        ? `Mend the error in cell ${broken.number}, and download again.`
        : "To add it, download again.";
    const words = [
      `Saved as ${name}.`,
      unrun.length && `It has your code, but no output, for ${cellNumbers(unrun)}. ${cure}`,
      document.querySelector(".cell.tag_needs-kernel") && "Cells with no Run button have no output in it.",
    ];
    this.#tell(words.filter(Boolean).join(" "));
  }

  async #open(file) {
    const { blank } = this;
    const refuse = (why) => this.#tell(`${file.name} ${why} Nothing was changed.`);
    if (this.#waiting) return;
    if (file.size > NOTEBOOK_LIMIT) return refuse(`is too big, at over ${NOTEBOOK_LIMIT / 1e6} MB.`);
    const notebook = await new Response(file).json().catch(() => null);
    if (!Array.isArray(notebook?.cells)) return refuse(`is not a notebook, or is cut short. Choose your ${this.name}.`);
    const theirs = notebook.cells.filter(Boolean);
    const copies = blank.cells.map((stored) => copiesOf(stored, theirs));
    // Two labs may share a cell or a heading, but never an exercise.
    const hasExercise = blank.cells.some((stored, at) => stored.metadata.nbgrader?.solution && copies[at].length);
    const hasMostCells = copies.filter((found) => found.length).length > copies.length / 2;
    if (!hasExercise && !hasMostCells)
      return refuse(`is not a copy of this lab. Choose your ${this.name}, or go to that lab’s page.`);

    this.#takeCells(file.name, theirs, copies);
  }

  /** Make the page's cells like `theirs`, and say what was done. `copies` has the matches for each blank cell. */
  #takeCells(fileName, theirs, copies) {
    const { lab, blank } = this;
    lab.forget();
    const taken = new Map();
    const doubled = [];
    const placed = [];
    const displaced = [];
    for (const cell of lab.cells) {
      const at = blank.cells.findIndex(({ id }) => id === cell.id);
      const found = (copies[at] ?? copiesOf({ id: cell.id, cell_type: "code", source: cell.original }, theirs)).filter(
        isCode,
      );
      const changed = found.filter(({ source }) => textOf(source) !== cell.original);
      if (new Set(changed.map(({ source }) => textOf(source))).size > 1) {
        doubled.push(cell);
        continue;
      }
      const standIn = at >= 0 && !copies[at].length && inPlaceOf(at, copies, theirs);
      if (standIn && isCode(standIn)) placed.push(cell);
      const match = placed.includes(cell) ? standIn : (changed[0] ?? found[0]);
      if (match) taken.set(cell, match);
      if (cell.take(match ? textOf(match.source) : cell.original)) displaced.push(cell);
    }
    for (const [cell, { outputs }] of taken) cell.takeOutputs([outputs ?? []].flat().map(fromNotebook));

    const inPage = ["", ...lab.codes, ...blank.cells.map(({ source }) => textOf(source))].map((code) => code.trim());
    const left = theirs
      .filter(isCode)
      .map(({ source }) => textOf(source).trim())
      .filter((code) => !inPage.includes(code));
    const own = [...taken.keys()].filter(isOwn);
    const outcome = own.length ? `your code is in ${cellNumbers(own)}` : "no code of yours was taken from it";
    const words = [
      `Opened ${fileName}: ${outcome}.`,
      placed.length && `Check ${cellNumbers(placed)}, matched by position alone, since the file has other ids.`,
      doubled.length &&
        `The file has copies of ${cellNumbers(doubled)} that differ, so none was taken. Delete the extra copy in Jupyter, or paste your code in.`,
      displaced.length &&
        `Your earlier code in ${cellNumbers(displaced)} is kept: a button under the cell brings it back.`,
      left.length &&
        `This page has no place for ${left.length} of its cells, so keep the file. The first begins “${left[0].split("\n")[0].slice(0, 40)}”.`,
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
