// The cells of a lab, or of a chapter's code to try: editable, and run only when the reader presses Run.

import { firstClickTest } from "./controls.js";
import { makeEditor } from "./editor.js";
import { Edits } from "./edits.js";
import { element, makeButton } from "./elements.js";
import { UNSAVED_NOTICE } from "./store.js";

const EDITOR_HINT = "Shift+Enter runs. Escape, then Tab, moves on.";
const MAX_EARLIER_VERSIONS = 10;
const MANY_PARTS = 12; // an output with more scrolls as a whole, and so takes the keyboard

const tagValue = (root, tag) => root.className.match(`(?:^| )tag_${tag}-(\\S+)`)?.[1];

/** Returns words such as "cell 3" or "cells 3 and 5". */
export function describeCells(cells) {
  const numbers = new Intl.ListFormat("en-GB").format(cells.map(({ number }) => `${number}`));
  return `${cells.length > 1 ? "cells" : "cell"} ${numbers}`;
}

/** Returns a line to stand over an output, and say whose it is. */
const makeOutputLabel = () => element("p", { className: "tg-output-mark", hidden: true });

function setOutputLabel(label, words) {
  label.hidden = !words;
  label.textContent = words;
}

/** Returns the label for the book's stored output. It is empty unless one of the cells that lead to it is edited. */
function storedOutputLabel(cells, advice) {
  const edited = cells.filter((cell) => cell.isEdited);
  return edited.length ? `The book’s result, not yours: you have changed ${describeCells(edited)}. ${advice}` : "";
}

/** One runnable cell: its editor, its buttons and its output. */
class Cell {
  codeLastRun = null; // the code as it was last run, while Python still has its names
  result = null; // the `outputs` of its last run, and the `codes` of the lab then
  #shown = null; // for an output in place of the book's: the `codes` of the lab then, and whether it `isFromFile`
  #label = makeOutputLabel();
  #editor = null;
  #isFirstClick = firstClickTest();

  constructor(root, number, lab) {
    this.root = root;
    this.number = number;
    this.lab = lab;
    this.id = tagValue(root, "id");
    this.isExercise = root.matches(".tag_exercise");
    this.input = root.querySelector(".cell_input");
    this.original = this.input.querySelector("pre").textContent.replace(/\n$/, "");
    this.edits = new Edits(this.id);
    this.edits.migrate(this.original, Number(tagValue(root, "released")));
    const button = (text, act, extraClass = "") => {
      const control = makeButton(text, (event) => this.#press(event, act));
      control.className += ` ${extraClass}`;
      return control;
    };
    const runOrStop = () => (lab.running?.target === this ? lab.stop() : lab.run(this));
    const reset = () => {
      this.reset();
      this.buttons.run.focus();
    };
    this.buttons = {
      run: button("Run", runOrStop, "tg-run"),
      edit: button("Edit", () => this.edit().focus()),
      undo: button("Undo reset", () => this.undoReset()),
      reset: button("Reset", reset, "tg-reset"),
    };
    this.buttons.reset.hidden = true;
    this.note = element("span", { role: "status" }, root.matches(".tag_predict") ? "Guess first, then Run." : "");
    this.output = element("div", { className: "tg-cell-output", ariaLive: "polite" });
    const bar = element("div", { className: "tg tg-cell-bar", role: "group", ariaLabel: `Cell ${number}` });
    const label = element("small", { className: "tg-cell-number", ariaHidden: "true" }, `Cell ${number}`);
    bar.append(...Object.values(this.buttons), this.note, label);
    // A text area is cut at the paper's edge, so this is printed in its place.
    this.printed = element("pre", { className: "tg-code-on-paper", ariaHidden: "true" });
    this.input.after(this.printed, bar, this.#label, this.output);
    // The book cannot make an activity that holds the cell's own objects, so a tap on its still view runs the cell.
    root.addEventListener("click", ({ target }) => {
      if (target.closest('[data-state="still"] button')) lab.run(this);
    });
  }

  /** Show what is stored, which another tab may have changed. */
  loadSaved() {
    const saved = this.edits.read().code ?? this.original;
    if (saved !== this.code) {
      if (saved === this.original) this.#showOriginal();
      else this.edit(saved);
    }
    this.#updateUndoButton();
  }

  get code() {
    return this.#editor?.value ?? this.original;
  }

  get isEdited() {
    return this.code !== this.original;
  }

  /** This cell and those above it, on which its result depends. */
  get upToHere() {
    return this.lab.cells.slice(0, this.number);
  }

  #changedSince({ codes }) {
    return this.upToHere.filter((cell, at) => cell.code !== codes[at]);
  }

  /** What it last gave, unless it or a cell above it has changed since. */
  get outputs() {
    return this.result && !this.#changedSince(this.result).length ? this.result.outputs : null;
  }

  /** Whether its code as it stands has ended in an error that holds up the cells below. */
  get isBroken() {
    return !this.isExercise && !this.root.matches(".tag_raises-exception") && Boolean(this.outputs?.at(-1)?.error);
  }

  /** Say whose output is on show, unless it is what the code in the page gives. */
  labelOutput() {
    setOutputLabel(this.#label, this.#describeOutput());
  }

  #describeOutput() {
    if (!this.#shown) {
      const advice = this.root.matches(".tag_unseen-input") ? "" : "Press Run for your own.";
      return this.root.querySelector(".cell_output > *") ? storedOutputLabel(this.upToHere, advice) : "";
    }
    if (!this.output.hasChildNodes()) return "";
    const changed = this.#changedSince(this.#shown);
    if (changed.length) return `Out of date: you have since changed ${describeCells(changed)}. Press Run again.`;
    return this.#shown.isFromFile ? "From your file. It has not been run here." : "";
  }

  #updateUndoButton() {
    this.buttons.undo.textContent = this.isEdited ? "Earlier code" : "Undo reset";
    this.buttons.undo.hidden = !this.edits.read().earlier.length;
  }

  // Run turns into Stop under the finger, so the second half of a double tap is passed over.
  #press(event, act) {
    if (this.#isFirstClick(event)) act();
  }

  edit(code = this.original) {
    const editor = makeEditor(code, `Code of cell ${this.number}`, () => this.lab.run(this));
    editor.addEventListener("input", () => {
      this.printed.textContent = editor.value;
      this.#save(editor.value, this.edits.read().earlier);
      this.#updateUndoButton();
      this.lab.labelOutputs();
    });
    this.printed.textContent = code;
    this.#editor?.remove();
    this.#editor = editor;
    this.input.after(editor);
    this.input.hidden = true;
    this.buttons.edit.hidden = true;
    this.buttons.reset.hidden = false;
    this.note.textContent =
      code === this.original ? EDITOR_HINT : "This is your own version. Press Run to see its result.";
    if (code !== this.original) this.clear(); // the book's result is not this code's
    this.lab.labelOutputs();
    return editor;
  }

  reset() {
    this.lab.forgetNames();
    this.#replaceCode(this.original);
    this.#showOriginal();
    this.#updateUndoButton();
  }

  #showOriginal() {
    this.#editor?.remove();
    this.#editor = null;
    this.#shown = null;
    this.result = null;
    this.note.textContent = "";
    this.printed.textContent = "";
    this.input.hidden = false;
    this.buttons.edit.hidden = false;
    this.buttons.reset.hidden = true;
    this.root.classList.remove("tg-ran");
    this.#emptyOutput();
    this.lab.labelOutputs();
  }

  #emptyOutput() {
    this.output.replaceChildren();
    this.output.removeAttribute("tabindex");
  }

  /** Use code from a reader's file. Returns whether it replaced an edit of theirs. */
  loadCode(code) {
    if (code === this.code) return false;
    const wasEdited = this.isEdited;
    this.#replaceCode(code);
    this.loadSaved();
    return wasEdited;
  }

  /** Show the outputs from a reader's file, once every cell has its code, unless the book's or a fresh one will do. */
  loadOutputs(outputs) {
    const showsCurrent = this.outputs && this.output.hasChildNodes() && !this.#changedSince(this.#shown).length;
    if (showsCurrent || !outputs.length || !this.upToHere.some((cell) => cell.isEdited)) return;
    this.clear({ isFromFile: true });
    for (const output of outputs) this.show(output);
  }

  /** Bring back the latest earlier code. What is here goes to the back, so that each press shows another. */
  undoReset() {
    const [code] = this.edits.read().earlier;
    if (code === undefined) return;
    this.#replaceCode(code, { last: true });
    this.edit(code).focus();
    this.#updateUndoButton();
  }

  // Store `code` in place of the reader's own, which is never dropped.
  #replaceCode(code, { last = false } = {}) {
    const edited = this.isEdited ? [this.code] : [];
    const { earlier } = this.edits.read();
    const ordered = last ? [...earlier, ...edited] : [...edited, ...earlier];
    const versions = [...new Set(ordered)].filter((version) => version !== code);
    this.#save(code, last ? versions : versions.slice(0, MAX_EARLIER_VERSIONS));
  }

  #save(code, earlier) {
    if (!this.edits.write({ code: code === this.original ? null : code, earlier })) {
      this.note.textContent = UNSAVED_NOTICE;
    }
  }

  /** Empty the output, ready for the result of running the lab's `codes`. */
  clear({ codes = this.lab.codes, isFromFile = false } = {}) {
    this.#shown = { codes, isFromFile };
    this.root.classList.add("tg-ran");
    this.#emptyOutput();
    this.buttons.reset.hidden = false;
    this.labelOutput();
  }

  /** Say that an earlier cell failed, with a way to it. */
  showUpstreamError(cell, error, codes) {
    this.clear({ codes });
    this.show({ error: `Cell ${cell.number}, above, has to be mended first.\n${error}` });
    const goToCell = () => {
      cell.root.scrollIntoView({ block: "center" });
      (cell.#editor ?? cell.buttons.edit).focus({ preventScroll: true });
    };
    this.output.append(element("div", { className: "tg" }, makeButton(`Go to cell ${cell.number}`, goToCell)));
  }

  show({ text, html, error }) {
    if (html) {
      const drawn = element("div", { className: "tg-drawn", innerHTML: html });
      this.output.append(drawn);
      this.lab.onDrawn(drawn);
    } else if (error) {
      this.output.append(element("pre", { className: "tg-cell-error" }, error));
    } else {
      if (!this.output.lastChild?.matches(".tg-printed")) {
        this.output.append(element("pre", { className: "tg-printed", tabIndex: 0 }));
      }
      const printed = this.output.lastChild;
      if (text.includes("\r")) printed.textContent = (printed.textContent + text).replace(/^[^\n]*\r(?!\n)/gm, "");
      else printed.append(text);
    }
    if (this.output.childElementCount > MANY_PARTS) this.output.tabIndex = 0;
    this.labelOutput();
  }
}

/** All the runnable cells of a page. They share one set of names, and only one runs at a time. */
export class Lab {
  running = null;
  #needsReset = true; // an earlier page's names may be in the same Python
  #ranEdits = false;
  #listening = new AbortController();
  #lastCodes = []; // as they stood when Run was last pressed
  #refusedCells = []; // cells whose Run was pressed meanwhile
  #kernelLabels = []; // for the outputs of cells that cannot be run here

  /** `onDrawn(element)` is told of each drawn result, which may hold an activity. */
  constructor(runtime, onDrawn) {
    this.runtime = runtime;
    this.onDrawn = onDrawn;
    const roots = [...document.querySelectorAll(".cell.tag_runnable:has(.cell_input pre)")];
    this.cells = roots.map((root, index) => new Cell(root, index + 1, this));
    for (const output of document.querySelectorAll(".cell.tag_needs-kernel .cell_output:has(*)")) {
      const above = this.cells.filter(
        ({ root }) => root.compareDocumentPosition(output) & Node.DOCUMENT_POSITION_FOLLOWING,
      );
      const label = makeOutputLabel();
      output.before(label);
      this.#kernelLabels.push({ label, above });
    }
    const loadAllSaved = () => {
      for (const cell of this.cells) cell.loadSaved();
    };
    loadAllSaved();
    const listen = (target, type, listener) => target.addEventListener(type, listener, this.#listening);
    listen(window.tiengowEdits, "change", ({ detail: author }) => {
      if (!author) loadAllSaved();
    });
    listen(runtime, "failed", ({ detail }) => this.#abandon(`${detail.message} Press Run to try again.`));
    listen(runtime, "restarted", () => this.#abandon("Stopped. Your code is as you left it."));
  }

  /** Let go of a page that is being turned. A reader's code may have changed anything, so it takes its Python too. */
  leave() {
    if (this.running || this.#ranEdits) this.stop();
    this.#listening.abort();
  }

  get codes() {
    return this.cells.map((cell) => cell.code);
  }

  /** Work out every label afresh, from the code and the outputs that are in the page. */
  labelOutputs() {
    for (const cell of this.cells) cell.labelOutput();
    for (const { label, above } of this.#kernelLabels) {
      setOutputLabel(label, storedOutputLabel(above, "This cell cannot be run in the page."));
    }
  }

  /**
   * Run a cell, after any earlier ones that have not been run as they now stand. Earlier exercises are skipped, since
   * they may be broken or endless. Settles when the cell has ended or been stopped.
   */
  async run(target) {
    target.root.classList.add("tg-asked"); // a result to predict is hidden until now
    if (this.running?.target === target) return;
    if (this.running) {
      target.note.textContent = "Another cell is running.";
      this.#refusedCells.push(target);
      return;
    }
    if (this.runtime.failed) this.runtime.restart();
    return new Promise((resolve) => {
      this.running = { target, resolve };
      this.#runJob(this.running);
    });
  }

  async #runJob(job) {
    const { target } = job;
    target.buttons.run.textContent = "Stop";
    target.root.toggleAttribute("data-busy", true);
    target.note.textContent = "Starting Python…";
    await this.runtime.call("ready");
    if (this.running !== job) return;
    const { codes } = this;
    for (const cell of this.#claimCellsToRun(target, codes)) {
      target.note.textContent = cell === target ? "Running…" : `Running cell ${cell.number} first…`;
      const error = await this.#runOne(cell, cell === target || cell.isEdited, codes);
      if (this.running !== job) return;
      if (!error) continue;
      if (cell !== target) target.showUpstreamError(cell, error, codes);
      this.#finish(cell === target ? this.#skippedExercisesHint(target) : "");
      return;
    }
    this.#finish(this.#skippedExercisesHint(target) || "Done.");
  }

  /** Returns the cells to run for `target`, in order and ending with it. They now count as not run. */
  #claimCellsToRun(target, codes) {
    // What the cells below a change made of the old code is no longer the reader's result.
    const firstChanged = codes.findIndex((code, at) => code !== this.#lastCodes[at]);
    if (firstChanged >= 0) {
      for (const cell of this.cells.slice(firstChanged)) cell.codeLastRun = null;
    }
    this.#lastCodes = codes;
    const earlier = this.cells.slice(0, target.number - 1).filter((cell) => !cell.isExercise);
    const firstUnrun = earlier.findIndex((cell) => cell.codeLastRun !== cell.code);
    const due = firstUnrun < 0 ? [target] : [...earlier.slice(firstUnrun), target];
    for (const cell of due) cell.codeLastRun = null;
    return due;
  }

  // A missing name may be one that the reader made in an earlier exercise. The checker reports it as a wrong answer.
  #skippedExercisesHint(target) {
    const isSkipped = (cell) => cell !== target && cell.isExercise && cell.isEdited && cell.codeLastRun !== cell.code;
    const skipped = target.upToHere.filter(isSkipped);
    if (!skipped.length || !target.output.textContent.includes("NameError")) return "";
    return `If that name is made in ${describeCells(skipped)}, press Run there first.`;
  }

  // An earlier cell that is as the book has it runs unseen, so that the page does not jump about.
  async #runOne(cell, shown, codes) {
    const code = codes[cell.number - 1]; // the reader may have typed since pressing Run
    if (shown) cell.clear({ codes });
    const outputs = [];
    const onOutput = (output) => {
      outputs.push(output);
      if (shown) cell.show(output);
    };
    const modules = JSON.parse(cell.root.closest(".tg-try")?.dataset.modules ?? "{}");
    const request = { code, number: cell.number, reset: this.#needsReset, modules };
    this.#ranEdits ||= code !== cell.original;
    this.#needsReset = false;
    const { error, failure } = await this.runtime.call("cell", request, onOutput);
    if (failure) {
      this.#abandon(failure);
      return;
    }
    cell.result = { codes, outputs: error ? [...outputs, { error }] : outputs };
    if (error && shown) cell.show({ error });
    if (error && !cell.root.matches(".tag_raises-exception")) return error;
    cell.codeLastRun = code;
  }

  stop() {
    this.runtime.restart(); // nothing gentler can end an endless loop
  }

  /** Forget every name, so that the next run starts from the first cell. */
  forgetNames() {
    if (this.running) this.stop();
    this.#needsReset = true;
    for (const cell of this.cells) cell.codeLastRun = null;
  }

  #abandon(message) {
    this.#finish(message);
    this.forgetNames();
  }

  #finish(message) {
    const { target, resolve } = this.running ?? {};
    this.running = null;
    if (!target) return;
    resolve();
    for (const cell of this.#refusedCells.splice(0)) cell.note.textContent = "";
    target.buttons.run.textContent = "Run";
    target.root.removeAttribute("data-busy");
    target.note.textContent = message;
  }
}
