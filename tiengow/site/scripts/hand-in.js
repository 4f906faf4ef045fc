// A reader's work on a lab, as a notebook to hand in and to open again. The page carries the notebook to fill in.

import { describeCells } from "./cells.js";
import { firstClickTest } from "./controls.js";
import { element, makeButton } from "./elements.js";
import { saveText } from "./files.js";

const NOTEBOOK_LIMIT = 20_000_000;

const textOf = (lines) => [lines ?? ""].flat().join("").replace(/\r\n/g, "\n");
const gradeId = (cell) => cell.metadata?.nbgrader?.grade_id;
const isEdited = (cell) => cell.isEdited;
const isCode = (cell) => cell.cell_type === "code";

export function toNotebookOutput({ text, mimeBundle, error }) {
  if (mimeBundle) return { output_type: "display_data", data: mimeBundle, metadata: {} };
  if (!error) return { output_type: "stream", name: "stdout", text };
  const [, ename = "Error", evalue = ""] = error.match(/^(\w+): (.*)/m) ?? [];
  return { output_type: "error", ename, evalue, traceback: error.split("\n") };
}

// Only words are taken, since a file's markup could run in the page.
function fromNotebookOutput(output) {
  if (output?.output_type === "error") return { error: `${output.ename}: ${output.evalue}` };
  return { text: output?.data ? `${textOf(output.data["text/plain"])}\n` : textOf(output?.text) };
}

/** Returns the blank notebook, with the code and outputs of the page's cells. */
function filledNotebook(blank, cells) {
  const fill = (stored, cell) => {
    const outputs = cell.outputs?.map(toNotebookOutput);
    return { ...stored, source: cell.code, outputs: outputs ?? [], execution_count: outputs ? cell.number : null };
  };
  const byId = new Map(cells.map((cell) => [cell.id, cell]));
  const filled = blank.cells.map((stored) => (byId.has(stored.id) ? fill(stored, byId.get(stored.id)) : stored));
  // A student's copy has no answers, but one that the reader has rewritten is their work too.
  const extra = cells.filter((cell) => isEdited(cell) && !blank.cells.some(({ id }) => id === cell.id));
  return {
    ...blank,
    cells: [...filled, ...extra.map((cell) => fill({ cell_type: "code", id: cell.id, metadata: {} }, cell))],
  };
}

/** Returns a file's copies of the cell `stored`. Other editors renew ids, and Jupyter gives a pasted copy a new one. */
function copiesOf(stored, fileCells) {
  const sameId = (cell) => stored.id && cell.id === stored.id;
  const sameGradeId = (cell) => gradeId(stored) && gradeId(cell) === gradeId(stored);
  const sameText = (cell) => cell.cell_type === stored.cell_type && textOf(cell.source) === textOf(stored.source);
  const named = fileCells.filter((cell) => sameId(cell) || sameGradeId(cell));
  return named.length ? named : fileCells.filter(sameText);
}

/** Returns the file's cell in the place of the blank notebook's cell `at`, if the cells on both sides leave only one. */
function matchByPosition(at, copies, fileCells) {
  const before = copies.findLastIndex((found, index) => index < at && found.length);
  const after = copies.findIndex((found, index) => index > at && found.length);
  const start = before < 0 ? 0 : fileCells.indexOf(copies[before].at(-1)) + 1;
  const end = after < 0 ? fileCells.length : fileCells.indexOf(copies[after][0]);
  const between = fileCells.slice(start, end);
  const expected = copies.slice(before + 1, after < 0 ? copies.length : after);
  if (between.length !== expected.length || copies.flat().some((known) => between.includes(known))) return undefined;
  return between[at - before - 1];
}

class HandIn {
  #isRunningCells = false;
  #isFirstClick = firstClickTest();

  constructor(lab, name, blank) {
    this.lab = lab;
    this.name = name;
    this.blank = blank;
    this.bars = [];
  }

  /** Returns a new bar of buttons. There is one at each end of the lab. */
  makeBar() {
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

  #showStatus(words) {
    for (const { note, skip } of this.bars) {
      note.textContent = words;
      skip.hidden = !this.#isRunningCells;
    }
  }

  #press(event) {
    if (!this.#isRunningCells && this.#isFirstClick(event)) this.#download();
  }

  /** The file's cells whose result is the reader's own, and is not to hand. */
  get #cellsWithoutOutput() {
    const isInFile = (cell) => cell.isEdited || this.blank.cells.some(({ id }) => id === cell.id);
    return this.lab.cells.filter((cell) => isInFile(cell) && cell.upToHere.some(isEdited) && !cell.outputs);
  }

  // Outputs do not outlast a reload, so the cells are run first. An exercise that never ends must not hold up the rest.
  async #download() {
    const { lab, name } = this;
    this.#isRunningCells = true;
    for (const cell of this.#cellsWithoutOutput) {
      if (lab.running || lab.cells.some((above) => above.isBroken && above.number < cell.number)) break;
      this.#showStatus(
        `Running cell ${cell.number}, so that the file has its output. If it does not end, skip it: its code is still saved.`,
      );
      await lab.run(cell);
      if (lab.runtime.failed || cell.upToHere.some((needed) => !needed.isExercise && !needed.outputs)) break;
    }
    this.#isRunningCells = false;
    saveText(name, `${JSON.stringify(filledNotebook(this.blank, lab.cells), null, 1)}\n`);
    if (!lab.cells.some(isEdited)) {
      this.#showStatus(`Look for ${name} among your downloads. You have not changed any cell yet.`);
      return;
    }
    const withoutOutput = this.#cellsWithoutOutput;
    const broken = lab.cells.find((cell) => cell.isBroken);
    const advice =
      broken?.number < withoutOutput.at(-1)?.number
        ? `Mend the error in cell ${broken.number}, and download again.`
        : "To add it, download again.";
    const words = [
      `Look for ${name} among your downloads.`,
      withoutOutput.length && `It has your code, but no output, for ${describeCells(withoutOutput)}. ${advice}`,
      document.querySelector(".cell.tag_needs-kernel") && "Cells with no Run button have no output in it.",
    ];
    this.#showStatus(words.filter(Boolean).join(" "));
  }

  async #open(file) {
    const { blank } = this;
    const refuse = (why) => this.#showStatus(`${file.name} ${why} Nothing was changed.`);
    if (this.#isRunningCells) return;
    if (file.size > NOTEBOOK_LIMIT) {
      refuse(`is too big, at over ${NOTEBOOK_LIMIT / 1e6} MB.`);
      return;
    }
    const notebook = await new Response(file).json().catch(() => null);
    if (!Array.isArray(notebook?.cells)) {
      refuse(`is not a notebook, or is cut short. Choose your ${this.name}.`);
      return;
    }
    const fileCells = notebook.cells.filter(Boolean);
    const copies = blank.cells.map((stored) => copiesOf(stored, fileCells));
    // Two labs may share a cell or a heading, but never an exercise.
    const hasExercise = blank.cells.some((stored, at) => stored.metadata.nbgrader?.solution && copies[at].length);
    const hasMostCells = copies.filter((found) => found.length).length > copies.length / 2;
    if (!hasExercise && !hasMostCells) {
      refuse(`is not a copy of this lab. Choose your ${this.name}, or go to that lab’s page.`);
      return;
    }

    this.#loadCells(file.name, fileCells, copies);
  }

  /** Make the page's cells like `fileCells`, and say what was done. `copies` has the matches for each blank cell. */
  #loadCells(fileName, fileCells, copies) {
    const { lab, blank } = this;
    lab.forgetNames();
    const matches = new Map();
    const conflicting = [];
    const matchedByPosition = [];
    const replaced = [];
    for (const cell of lab.cells) {
      const at = blank.cells.findIndex(({ id }) => id === cell.id);
      const original = { id: cell.id, cell_type: "code", source: cell.original };
      const found = (copies[at] ?? copiesOf(original, fileCells)).filter(isCode);
      const changed = found.filter(({ source }) => textOf(source) !== cell.original);
      if (new Set(changed.map(({ source }) => textOf(source))).size > 1) {
        conflicting.push(cell);
        continue;
      }
      const positionMatch = at >= 0 && !copies[at].length && matchByPosition(at, copies, fileCells);
      if (positionMatch && isCode(positionMatch)) matchedByPosition.push(cell);
      const match = matchedByPosition.includes(cell) ? positionMatch : (changed[0] ?? found[0]);
      if (match) matches.set(cell, match);
      if (cell.loadCode(match ? textOf(match.source) : cell.original)) replaced.push(cell);
    }
    for (const [cell, { outputs }] of matches) cell.loadOutputs([outputs ?? []].flat().map(fromNotebookOutput));

    const inPage = ["", ...lab.codes, ...blank.cells.map(({ source }) => textOf(source))].map((code) => code.trim());
    const leftOver = fileCells
      .filter(isCode)
      .map(({ source }) => textOf(source).trim())
      .filter((code) => !inPage.includes(code));
    const edited = [...matches.keys()].filter(isEdited);
    const outcome = edited.length ? `your code is in ${describeCells(edited)}` : "no code of yours was taken from it";
    const words = [
      `Opened ${fileName}: ${outcome}.`,
      matchedByPosition.length &&
        `Check ${describeCells(matchedByPosition)}, matched by position alone, since the file has other ids.`,
      conflicting.length &&
        `The file has copies of ${describeCells(conflicting)} that differ, so none was taken. Delete the extra copy in Jupyter, or paste your code in.`,
      replaced.length &&
        `Your earlier code in ${describeCells(replaced)} is kept: a button under the cell brings it back.`,
      leftOver.length &&
        `This page has no place for ${leftOver.length} of its cells, so keep the file. The first begins “${leftOver[0].split("\n")[0].slice(0, 40)}”.`,
    ];
    this.#showStatus(words.filter(Boolean).join(" "));
  }
}

/** Give a lab's page its buttons. */
export function addHandInButtons(lab) {
  const { name, notebook } = document.querySelector("[data-notebook]")?.dataset ?? {};
  if (!notebook || !lab.cells.length) return;
  const handIn = new HandIn(lab, name, JSON.parse(notebook));
  document.querySelector("article h1").after(handIn.makeBar());
  lab.cells.findLast((cell) => cell.isExercise)?.root.after(handIn.makeBar());
}
