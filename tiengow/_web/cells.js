// A lab's cells, editable and runnable in the page. Code runs only when the reader presses Run.

import { isSecondClick } from "./controls.js";
import { makeEditor } from "./editor.js";
import { UNSAVED } from "./store.js";
import { element } from "./view.js";

const EDITING = "Shift+Enter runs. Escape, then Tab, moves on.";
const EARLIER_KEPT = 10;

class Cell {
  ran = null; // the code as it was last run, while Python still has its names
  result = null; // the `outputs` of its last run, and the `codes` of the lab then
  #editor = null;
  #pressed = null;

  constructor(root, number, lab) {
    this.root = root;
    this.number = number;
    this.lab = lab;
    this.id = [...root.classList].find((name) => name.startsWith("tag_id-"))?.slice("tag_id-".length);
    this.isExercise = root.matches(".tag_exercise");
    this.input = root.querySelector(".cell_input");
    this.original = this.input.querySelector("pre").textContent.replace(/\n$/, "");
    this.key = `${location.pathname}\n${this.original}`; // an edit is not carried over to a cell that has been rewritten
    const button = (text, act, extra = "") =>
      element("button", { type: "button", className: `tg-button ${extra}`, onclick: (event) => this.#press(event, act) }, text);
    this.buttons = {
      run: button("Run", () => (lab.running?.target === this ? lab.stop() : lab.run(this)), "tg-run"),
      edit: button("Edit", () => this.edit().focus()),
      undo: button("Undo reset", () => this.undoReset()),
      reset: button("Reset", () => (this.reset(), this.buttons.run.focus()), "tg-reset"),
    };
    this.buttons.reset.hidden = true;
    this.note = element("span", { role: "status" });
    this.output = element("div", { className: "tg-cell-output", ariaLive: "polite" });
    const bar = element("div", { className: "tg tg-cell-bar", role: "group", ariaLabel: `Cell ${number}` });
    const label = element("small", { className: "tg-cell-number", ariaHidden: "true" }, `Cell ${number}`);
    bar.append(...Object.values(this.buttons), this.note, label);
    this.printed = element("pre", { className: "tg-code-on-paper", ariaHidden: "true" }); // a text area is cut at the paper's edge
    this.input.after(this.printed, bar, this.output);
    // The book cannot make an activity that holds the cell's own objects, so a tap on its still view runs the cell.
    root.addEventListener("click", ({ target }) => target.closest('[data-state="still"] button') && lab.run(this));
    this.recall();
  }

  /** Show what is stored, which another tab may have changed. */
  recall() {
    const saved = this.lab.edits.read()[this.key] ?? this.original;
    if (saved !== this.code && saved === this.original) this.#showOriginal();
    else if (saved !== this.code) this.edit(saved);
    this.#offerEarlier();
  }

  get code() {
    return this.#editor?.value ?? this.original;
  }

  /** What it last gave, unless it or a cell above it has changed since. */
  get outputs() {
    const isCurrent = this.result?.codes.slice(0, this.number).every((code, at) => code === this.lab.cells[at].code);
    return isCurrent ? this.result.outputs : null;
  }

  // Code that gave way, the latest first.
  get #earlier() {
    const stored = this.lab.edits.read();
    return Array.from({ length: EARLIER_KEPT }, (_, at) => stored[this.#earlierKey(at)]).filter((code) => code !== undefined);
  }

  #earlierKey(at) {
    return `reset${at || ""}\n${this.key}`;
  }

  #offerEarlier() {
    const textContent = this.code === this.original ? "Undo reset" : "Earlier code";
    Object.assign(this.buttons.undo, { textContent, hidden: !this.#earlier.length });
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
      this.#keep({ [this.key]: editor.value });
      this.#offerEarlier();
    });
    this.printed.textContent = code;
    this.#editor?.remove();
    this.input.after((this.#editor = editor));
    this.input.hidden = this.buttons.edit.hidden = true;
    this.buttons.reset.hidden = false;
    this.note.textContent = code === this.original ? EDITING : "This is your own version. Press Run to see its result.";
    if (code !== this.original) this.clear(); // the book's result is not this code's
    return editor;
  }

  reset() {
    this.lab.forget();
    this.#putAside(null);
    this.#showOriginal();
    this.#offerEarlier();
  }

  #showOriginal() {
    this.#editor?.remove();
    this.#editor = this.result = null;
    this.note.textContent = this.printed.textContent = "";
    this.input.hidden = this.buttons.edit.hidden = false;
    this.buttons.reset.hidden = true;
    this.root.classList.remove("tg-ran");
    this.output.replaceChildren();
  }

  /** Take the code from a reader's file, with the words of its outputs. Says whether code of theirs gave way. */
  take(code, outputs) {
    if (code === this.code) return false;
    const wasOwn = this.code !== this.original;
    this.#putAside(code);
    this.recall();
    if (code !== this.original) {
      this.note.textContent = "From your file.";
      for (const output of outputs) this.show(output);
    }
    return wasOwn;
  }

  /** Bring back the latest earlier code. What is here goes to the back, so that each press shows another. */
  undoReset() {
    const [code] = this.#earlier;
    if (code === undefined) return;
    this.#putAside(code, { last: true });
    this.edit(code).focus();
    this.#offerEarlier();
  }

  // Store `code` in place of the reader's own, which is never dropped.
  #putAside(code, { last = false } = {}) {
    const own = this.code === this.original ? [] : [this.code];
    const earlier = [...new Set(last ? [...this.#earlier, ...own] : [...own, ...this.#earlier])].filter((each) => each !== code);
    const slots = Array.from({ length: EARLIER_KEPT }, (_, at) => [this.#earlierKey(at), earlier[at] ?? null]);
    this.#keep({ [this.key]: code, ...Object.fromEntries(slots) });
  }

  #keep(changes) {
    if (!this.lab.edits.write(changes, this)) this.note.textContent = UNSAVED;
  }

  clear() {
    this.root.classList.add("tg-ran");
    this.output.replaceChildren();
    this.buttons.reset.hidden = false;
  }

  /** Say that an earlier cell failed, with a way to it. */
  blame(cell, error) {
    this.clear();
    this.show({ error: `Cell ${cell.number}, above, has to be mended first.\n${error}` });
    const onclick = () => {
      cell.root.scrollIntoView({ block: "center" });
      (cell.#editor ?? cell.buttons.edit).focus({ preventScroll: true });
    };
    const go = element("button", { type: "button", className: "tg-button", onclick }, `Go to cell ${cell.number}`);
    this.output.appendChild(element("div", { className: "tg" })).append(go);
  }

  show({ text, html, error }) {
    if (html) {
      this.lab.onDrawn(this.output.appendChild(element("div", { className: "tg-drawn", innerHTML: html })));
    } else if (error) {
      this.output.append(element("pre", { className: "tg-cell-error" }, error));
    } else {
      if (!this.output.lastChild?.matches(".tg-printed")) this.output.append(element("pre", { className: "tg-printed" }));
      const printed = this.output.lastChild;
      if (text.includes("\r")) printed.textContent = (printed.textContent + text).replace(/^[^\n]*\r(?!\n)/gm, "");
      else printed.append(text);
    }
  }
}

export class Lab {
  running = null;
  #stale = false;
  #turnedAway = []; // cells whose Run was pressed meanwhile

  /** `onDrawn(element)` is told of each drawn result, which may hold an activity. */
  constructor(runtime, onDrawn) {
    this.runtime = runtime;
    this.onDrawn = onDrawn;
    this.edits = window.tiengowEdits;
    const roots = [...document.querySelectorAll(".cell.tag_runnable:has(.cell_input pre)")];
    this.cells = roots.map((root, index) => new Cell(root, index + 1, this));
    this.edits.addEventListener("change", ({ detail: author }) => author || this.cells.forEach((cell) => cell.recall()));
    runtime.addEventListener("failed", ({ detail }) => this.#abandon(`${detail.message} Press Run to try again.`));
    runtime.addEventListener("restarted", () => this.#abandon("Stopped. Your code is as you left it."));
  }

  /**
   * Run a cell, after any earlier ones that have not been run as they now stand. An exercise only lends its names.
   * Settles when it has ended or been stopped.
   */
  async run(target) {
    if (this.running?.target === target) return;
    if (this.running) {
      target.note.textContent = "Another cell is running.";
      return void this.#turnedAway.push(target);
    }
    if (this.runtime.failed) this.runtime.restart();
    const job = (this.running = { target });
    return new Promise((resolve) => {
      job.resolve = resolve;
      this.#work(job);
    });
  }

  async #work(job) {
    const { target } = job;
    target.buttons.run.textContent = "Stop";
    target.root.toggleAttribute("data-busy", true);
    target.note.textContent = "Starting Python…";
    await this.runtime.call("ready");
    if (this.running !== job) return;
    const codes = this.cells.map((cell) => cell.code);
    const earlier = this.cells.slice(0, target.number - 1);
    const first = earlier.findIndex((cell) => !cell.isExercise && cell.ran !== cell.code);
    const due = [...earlier.filter((cell, index) => (first >= 0 && index >= first) || cell.ran !== cell.code), target];
    const lends = (cell) => cell.isExercise && cell !== target;
    for (const cell of due) cell.ran = null;
    for (const [index, cell] of due.entries()) {
      target.note.textContent = cell === target ? "Running…" : `Running cell ${cell.number} first…`;
      const error = lends(cell)
        ? await this.#lend(due.slice(index), lends)
        : await this.#runOne(cell, cell === target || cell.code !== cell.original, codes);
      if (this.running !== job) return;
      if (error && cell !== target) target.blame(cell, error);
      if (error) return this.#finish("");
    }
    this.#finish("Done.");
  }

  // An earlier cell that is as the book has it runs unseen, so that the page does not jump about.
  async #runOne(cell, shown, codes) {
    const { code } = cell;
    if (shown) cell.clear();
    const outputs = [];
    const { error, failure } = await this.#call({ code, number: cell.number }, (output) => outputs.push(output) && shown && cell.show(output));
    if (failure) return;
    cell.result = { codes, outputs: error ? [...outputs, { error }] : outputs };
    if (error && shown) cell.show({ error });
    if (error && !cell.root.matches(".tag_raises-exception")) return error;
    cell.ran = code;
  }

  // Python picks out the part of the first of these cells, an exercise, that the rest need.
  async #lend(cells, lends) {
    const above = this.cells.filter((cell) => cell.number < cells[0].number && !cell.isExercise).map((cell) => cell.code);
    const due = cells.map((cell) => ({ number: cell.number, code: cell.code, original: cell.original, lends: lends(cell) }));
    await this.#call({ lend: [above, due] }, () => {});
  }

  async #call(request, onOutput) {
    const reset = this.#stale;
    this.#stale = false;
    const reply = await this.runtime.call("cell", { ...request, reset }, onOutput);
    if (reply.failure) this.#abandon(reply.failure);
    return reply;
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
