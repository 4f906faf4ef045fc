// A lab's cells, editable and runnable in the page. Code runs only when the reader presses Run.

import { isSecondClick } from "./controls.js";
import { makeEditor } from "./editor.js";
import { Edits } from "./edits.js";
import { element, makeButton } from "./elements.js";
import { UNSAVED } from "./store.js";

const EDITING = "Shift+Enter runs. Escape, then Tab, moves on.";
const EARLIER_KEPT = 10;
const MANY_PARTS = 12; // an output with more scrolls as a whole, and so takes the keyboard

const tagValue = (root, tag) => root.className.match(`(?:^| )tag_${tag}-(\\S+)`)?.[1];

/** "cell 3", or "cells 3 and 5". */
export function cellNumbers(cells) {
  const numbers = new Intl.ListFormat("en-GB").format(cells.map(({ number }) => `${number}`));
  return `${cells.length > 1 ? "cells" : "cell"} ${numbers}`;
}

/** A line to stand over an output, and say whose it is. */
const makeMark = () => element("p", { className: "tg-output-mark", hidden: true });

function setMark(mark, words) {
  mark.hidden = !words;
  mark.textContent = words;
}

/** The mark for the book's stored output, if any of the cells that lead to it is not as the book has it. */
function booksResult(cells, cure) {
  const own = cells.filter((cell) => cell.isOwn);
  return own.length ? `The book’s result, not yours: you have changed ${cellNumbers(own)}. ${cure}` : "";
}

class Cell {
  ran = null; // the code as it was last run, while Python still has its names
  result = null; // the `outputs` of its last run, and the `codes` of the lab then
  #shown = null; // for an output in place of the book's: the `codes` of the lab then, and whether it `isFromFile`
  #mark = makeMark();
  #editor = null;
  #pressed = null;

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
      const made = makeButton(text, (event) => this.#press(event, act));
      made.className += ` ${extraClass}`;
      return made;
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
    this.note = element("span", { role: "status" });
    this.output = element("div", { className: "tg-cell-output", ariaLive: "polite" });
    const bar = element("div", { className: "tg tg-cell-bar", role: "group", ariaLabel: `Cell ${number}` });
    const label = element("small", { className: "tg-cell-number", ariaHidden: "true" }, `Cell ${number}`);
    bar.append(...Object.values(this.buttons), this.note, label);
    // A text area is cut at the paper's edge, so this is printed in its place.
    this.printed = element("pre", { className: "tg-code-on-paper", ariaHidden: "true" });
    this.input.after(this.printed, bar, this.#mark, this.output);
    // The book cannot make an activity that holds the cell's own objects, so a tap on its still view runs the cell.
    root.addEventListener("click", ({ target }) => {
      if (target.closest('[data-state="still"] button')) lab.run(this);
    });
  }

  /** Show what is stored, which another tab may have changed. */
  recall() {
    const saved = this.edits.read().code ?? this.original;
    if (saved !== this.code && saved === this.original) this.#showOriginal();
    else if (saved !== this.code) this.edit(saved);
    this.#offerEarlier();
  }

  get code() {
    return this.#editor?.value ?? this.original;
  }

  get isOwn() {
    return this.code !== this.original;
  }

  /** This cell and those above it, on which its result depends. */
  get leading() {
    return this.lab.cells.slice(0, this.number);
  }

  #changedSince({ codes }) {
    return this.leading.filter((cell, at) => cell.code !== codes[at]);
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
  markOutput() {
    setMark(this.#mark, this.#outputLabel());
  }

  #outputLabel() {
    if (!this.#shown) {
      const cure = this.root.matches(".tag_unseen-input") ? "" : "Press Run for your own.";
      return this.root.querySelector(".cell_output > *") ? booksResult(this.leading, cure) : "";
    }
    if (!this.output.hasChildNodes()) return "";
    const changed = this.#changedSince(this.#shown);
    if (changed.length) return `Out of date: you have since changed ${cellNumbers(changed)}. Press Run again.`;
    return this.#shown.isFromFile ? "From your file. It has not been run here." : "";
  }

  #offerEarlier() {
    this.buttons.undo.textContent = this.isOwn ? "Earlier code" : "Undo reset";
    this.buttons.undo.hidden = !this.edits.read().earlier.length;
  }

  // Run turns into Stop under the finger, so the second half of a double tap is passed over.
  #press(event, act) {
    if (this.#pressed && isSecondClick(event, this.#pressed)) return;
    this.#pressed = event;
    act();
  }

  edit(code = this.original) {
    const editor = makeEditor(code, `Code of cell ${this.number}`, () => this.lab.run(this));
    editor.addEventListener("input", () => {
      this.printed.textContent = editor.value;
      this.#keep(editor.value, this.edits.read().earlier);
      this.#offerEarlier();
      this.lab.markOutputs();
    });
    this.printed.textContent = code;
    this.#editor?.remove();
    this.#editor = editor;
    this.input.after(editor);
    this.input.hidden = true;
    this.buttons.edit.hidden = true;
    this.buttons.reset.hidden = false;
    this.note.textContent = code === this.original ? EDITING : "This is your own version. Press Run to see its result.";
    if (code !== this.original) this.clear(); // the book's result is not this code's
    this.lab.markOutputs();
    return editor;
  }

  reset() {
    this.lab.forget();
    this.#putAside(this.original);
    this.#showOriginal();
    this.#offerEarlier();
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
    this.lab.markOutputs();
  }

  #emptyOutput() {
    this.output.replaceChildren();
    this.output.removeAttribute("tabindex");
  }

  /** Take the code from a reader's file. Says whether code of theirs gave way. */
  take(code) {
    if (code === this.code) return false;
    const wasOwn = this.isOwn;
    this.#putAside(code);
    this.recall();
    return wasOwn;
  }

  /** Show the outputs from a reader's file, once every cell has its code, unless the book's or a fresh one will do. */
  takeOutputs(outputs) {
    const showsCurrent = this.outputs && this.output.hasChildNodes() && !this.#changedSince(this.#shown).length;
    if (showsCurrent || !outputs.length || !this.leading.some((cell) => cell.isOwn)) return;
    this.clear({ isFromFile: true });
    for (const output of outputs) this.show(output);
  }

  /** Bring back the latest earlier code. What is here goes to the back, so that each press shows another. */
  undoReset() {
    const [code] = this.edits.read().earlier;
    if (code === undefined) return;
    this.#putAside(code, { last: true });
    this.edit(code).focus();
    this.#offerEarlier();
  }

  // Store `code` in place of the reader's own, which is never dropped.
  #putAside(code, { last = false } = {}) {
    const own = this.isOwn ? [this.code] : [];
    const { earlier } = this.edits.read();
    const ordered = last ? [...earlier, ...own] : [...own, ...earlier];
    const versions = [...new Set(ordered)].filter((version) => version !== code);
    this.#keep(code, last ? versions : versions.slice(0, EARLIER_KEPT));
  }

  #keep(code, earlier) {
    if (!this.edits.write({ code: code === this.original ? null : code, earlier })) this.note.textContent = UNSAVED;
  }

  /** Make way for an output of the lab's `codes`. */
  clear({ codes = this.lab.codes, isFromFile = false } = {}) {
    this.#shown = { codes, isFromFile };
    this.root.classList.add("tg-ran");
    this.#emptyOutput();
    this.buttons.reset.hidden = false;
    this.markOutput();
  }

  /** Say that an earlier cell failed, with a way to it. */
  blame(cell, error, codes) {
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
      if (!this.output.lastChild?.matches(".tg-printed"))
        this.output.append(element("pre", { className: "tg-printed", tabIndex: 0 }));
      const printed = this.output.lastChild;
      if (text.includes("\r")) printed.textContent = (printed.textContent + text).replace(/^[^\n]*\r(?!\n)/gm, "");
      else printed.append(text);
    }
    if (this.output.childElementCount > MANY_PARTS) this.output.tabIndex = 0;
    this.markOutput();
  }
}

export class Lab {
  running = null;
  #stale = false;
  #lastCodes = []; // as they stood when Run was last pressed
  #turnedAway = []; // cells whose Run was pressed meanwhile
  #kernelMarks = []; // for the outputs of cells that cannot be run here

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
      const mark = makeMark();
      output.before(mark);
      this.#kernelMarks.push({ mark, above });
    }
    const recallAll = () => {
      for (const cell of this.cells) cell.recall();
    };
    recallAll();
    window.tiengowEdits.addEventListener("change", ({ detail: author }) => {
      if (!author) recallAll();
    });
    runtime.addEventListener("failed", ({ detail }) => this.#abandon(`${detail.message} Press Run to try again.`));
    runtime.addEventListener("restarted", () => this.#abandon("Stopped. Your code is as you left it."));
  }

  get codes() {
    return this.cells.map((cell) => cell.code);
  }

  /** Work every mark out afresh, from the code and the outputs that are in the page. */
  markOutputs() {
    for (const cell of this.cells) cell.markOutput();
    for (const { mark, above } of this.#kernelMarks)
      setMark(mark, booksResult(above, "This cell cannot be run in the page."));
  }

  /**
   * Run a cell, after any earlier ones that have not been run as they now stand. Earlier exercises are skipped, since
   * they may be broken or endless. Settles when the cell has ended or been stopped.
   */
  async run(target) {
    if (this.running?.target === target) return;
    if (this.running) {
      target.note.textContent = "Another cell is running.";
      this.#turnedAway.push(target);
      return;
    }
    if (this.runtime.failed) this.runtime.restart();
    return new Promise((resolve) => {
      this.running = { target, resolve };
      this.#work(this.running);
    });
  }

  async #work(job) {
    const { target } = job;
    target.buttons.run.textContent = "Stop";
    target.root.toggleAttribute("data-busy", true);
    target.note.textContent = "Starting Python…";
    await this.runtime.call("ready");
    if (this.running !== job) return;
    const { codes } = this;
    for (const cell of this.#takeDueCells(target, codes)) {
      target.note.textContent = cell === target ? "Running…" : `Running cell ${cell.number} first…`;
      const error = await this.#runOne(cell, cell === target || cell.isOwn, codes);
      if (this.running !== job) return;
      if (!error) continue;
      if (cell !== target) target.blame(cell, error, codes);
      this.#finish(cell === target ? this.#skippedExercisesHint(target) : "");
      return;
    }
    this.#finish(this.#skippedExercisesHint(target) || "Done.");
  }

  /** The cells to run for `target`, in order and ending with it. They now count as not run. */
  #takeDueCells(target, codes) {
    // What the cells below a change made of the old code is no longer the reader's result.
    const firstChanged = codes.findIndex((code, at) => code !== this.#lastCodes[at]);
    if (firstChanged >= 0) {
      for (const cell of this.cells.slice(firstChanged)) cell.ran = null;
    }
    this.#lastCodes = codes;
    const earlier = this.cells.slice(0, target.number - 1).filter((cell) => !cell.isExercise);
    const firstUnrun = earlier.findIndex((cell) => cell.ran !== cell.code);
    const due = firstUnrun < 0 ? [target] : [...earlier.slice(firstUnrun), target];
    for (const cell of due) cell.ran = null;
    return due;
  }

  // A missing name may be one that the reader made in an earlier exercise. The checker reports it as a wrong answer.
  #skippedExercisesHint(target) {
    const isSkipped = (cell) => cell !== target && cell.isExercise && cell.isOwn && cell.ran !== cell.code;
    const skipped = target.leading.filter(isSkipped);
    if (!skipped.length || !target.output.textContent.includes("NameError")) return "";
    return `If that name is made in ${cellNumbers(skipped)}, press Run there first.`;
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
    const request = { code, number: cell.number, reset: this.#stale };
    this.#stale = false;
    const { error, failure } = await this.runtime.call("cell", request, onOutput);
    if (failure) {
      this.#abandon(failure);
      return;
    }
    cell.result = { codes, outputs: error ? [...outputs, { error }] : outputs };
    if (error && shown) cell.show({ error });
    if (error && !cell.root.matches(".tag_raises-exception")) return error;
    cell.ran = code;
  }

  stop() {
    this.runtime.restart(); // nothing gentler can end an endless loop
  }

  /** Forget every name, so that the next run starts from the first cell. */
  forget() {
    if (this.running) this.stop();
    this.#stale = true;
    for (const cell of this.cells) cell.ran = null;
  }

  #abandon(message) {
    this.#finish(message);
    this.forget();
  }

  #finish(message) {
    const { target, resolve } = this.running ?? {};
    this.running = null;
    if (!target) return;
    resolve();
    for (const cell of this.#turnedAway.splice(0)) cell.note.textContent = "";
    target.buttons.run.textContent = "Run";
    target.root.removeAttribute("data-busy");
    target.note.textContent = message;
  }
}
