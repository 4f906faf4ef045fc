// One activity on the screen. Both hosts use this; they differ only in how an event reaches Python.

import { controlKey, isUsable, listen, namedValues, TYPED_FIELD } from "./controls.js";
import { element, makeButton } from "./elements.js";
import { copyText, printDocument, readFile, saveText } from "./files.js";
import { editedFields, isTickable, readFields, redraw, rememberMarkup, restoreTyped } from "./redraw.js";
import { withTileAnimation } from "./tile-animation.js";
import { gettext } from "./words.js";

const SLOW_SECONDS = 8;
export const HEADER_ROOM = 80;
const QUEUE_LIMIT = 50;
const ANSWER = ".tg-note:is(.tg-right, .tg-wrong), [data-answer]";
const FOCUSABLE = "button, input, select, textarea, summary, a[href], [tabindex]";

const isAboveTheWindow = (part) =>
  part.getBoundingClientRect().top < parseFloat(getComputedStyle(part).scrollMarginTop) - 1;

export class View {
  #queue = [];
  #waiting = null; // the event that Python has now
  #later = 0;
  #slow = 0;
  #composing = null;

  /**
   * `host.ask(event, byReader)` promises Python's reply, and may have `heard()` and `answered()` to follow each event.
   * `host.retry()` is called when the reader asks to try again. While `host.loading()`, a wait is the host's to explain.
   * `host.slow` is its own words for a long one.
   */
  constructor(root, host) {
    this.root = root;
    this.host = host;
    this.view = root.querySelector(".tg-view");
    this.status = element("div", { className: "tg-status" });
    this.voice = element("div", { className: "tg-voice" });
    this.status.setAttribute("role", "status");
    this.voice.setAttribute("aria-live", "polite");
    root.append(this.status, this.voice);
    root.tabIndex = -1; // a click anywhere inside turns the shortcuts on
    rememberMarkup(this.view);
    root.addEventListener("compositionstart", ({ target }) => {
      this.#composing = target;
    });
    root.addEventListener("compositionend", () => {
      this.#composing = null;
    });
    listen(root, {
      act: (control, value, more) => this.#act(control, { action: control.dataset.action, value, ...more }),
      choose: (control, file) =>
        readFile(file).then(
          (content) => this.#act(control, { action: control.dataset.action, file: content }),
          (error) => this.tell(error.message),
        ),
    });
  }

  get state() {
    return this.root.dataset.state;
  }

  get isWithheld() {
    return "withheld" in this.root.dataset;
  }

  /** Put `words` in place of the view until the next reply. What was tapped or typed in it is dropped, and no more is taken. */
  withhold(words) {
    this.root.dataset.withheld = words;
    this.#queue = this.#queue.filter(({ control }) => !control);
    if (this.#waiting?.control) Object.assign(this.#waiting, { action: "", control: undefined });
    this.#markHeard([]);
    this.view.innerHTML += ""; // each field goes back to its markup
    rememberMarkup(this.view);
  }

  /** Begin, or begin again. What was typed is kept, and so are clicks made before the activity was ever live. */
  start() {
    this.#interrupt();
    const kept = this.#queue.filter(({ control }) => control && (!this.wasLive || control.matches(TYPED_FIELD)));
    this.root.dataset.state = "starting";
    this.tell("");
    this.#queue = [{ action: "start", fresh: true }, ...kept];
    this.#next();
  }

  /** Forget the event that is under way, and all timers. */
  stop() {
    this.#waiting = null;
    clearTimeout(this.#later);
    clearInterval(this.#slow);
    this.root.removeAttribute("data-busy");
    this.#markHeard([]);
  }

  /** Say why nothing will be answered. Trying again is offered, unless one of the `remedies` takes its place. */
  fail(message, ...remedies) {
    this.#interrupt();
    this.root.dataset.state = "failed";
    if (!remedies.some((remedy) => remedy.matches(".tg-retry"))) remedies.push(this.#retryButton());
    this.tell(message, ...remedies);
  }

  /** Send an action that no control made. With no action, only redraw. */
  send(action = "", value = "") {
    if (action || !this.#queue.length) this.#enqueue({ action, value });
  }

  /** What the reader has done that is still to be answered, as JSON for `resume`. A chosen file is too big. */
  get unanswered() {
    const events = [this.#waiting, ...this.#queue].filter((event) => event?.control && event.file === undefined);
    return events.map(({ control, seen, ...event }) => ({ ...event, by: controlKey(control) }));
  }

  /** Put back what was typed before a reload, and tell Python whatever it had not yet heard. */
  resume(typed, unanswered) {
    const changed = restoreTyped(this.view, typed).filter((field) => field.matches("[data-action]"));
    for (const { by, ...event } of unanswered) {
      const control = [...this.view.querySelectorAll("[data-action]")].find((found) => controlKey(found) === by);
      this.#queue.push({ ...event, control: control ?? element("button"), seen: readFields(this.view) });
    }
    if (unanswered.length) return this.#next();
    for (const field of changed)
      field.dispatchEvent(new Event(field.matches(TYPED_FIELD) ? "input" : "change", { bubbles: true }));
  }

  /** Show a message from the host under the activity, until the reader next does something. */
  tell(message, ...extras) {
    const hadFocus = this.status.contains(document.activeElement);
    this.status.replaceChildren(...(message ? [element("span", {}, message), ...extras] : []));
    if (hadFocus) this.root.focus({ preventScroll: true });
  }

  #interrupt() {
    if (this.#waiting?.control && !this.wasLive) this.#queue.unshift(this.#waiting); // it never reached Python
    this.stop();
  }

  #retryButton() {
    return makeButton(gettext("Try again"), () => this.host.retry(), { className: "tg-button tg-retry" });
  }

  #act(control, event) {
    if (this.isWithheld) return;
    if (this.state !== "failed" && !this.#waiting) this.tell("");
    // Of several keystrokes that are waiting, only the last matters.
    if (control.matches(TYPED_FIELD) && this.#queue.at(-1)?.control === control) this.#queue.pop();
    const pressed = control.matches("button") && controlKey(control);
    if (!pressed || this.#queue.length < QUEUE_LIMIT) this.#enqueue({ ...event, control, pressed });
  }

  #enqueue(event) {
    this.#queue.push({ ...event, edited: namedValues(editedFields(this.view).keys()), seen: readFields(this.view) });
    this.#next();
    this.host.heard?.();
  }

  // A control whose answer is still to come shows that it was heard, and how often.
  #markHeard(events) {
    for (const control of this.view.querySelectorAll("[data-heard]")) control.removeAttribute("data-heard");
    for (const event of events) {
      const control = event?.control;
      if (control) control.dataset.heard = Number(control.dataset.heard ?? 0) + 1;
    }
  }

  #stillOffered(pressed) {
    return [...this.view.querySelectorAll("button[data-action]:enabled")].some(
      (button) => controlKey(button) === pressed,
    );
  }

  async #next() {
    if (this.state === "failed") return;
    if (this.#waiting) return this.#markHeard([this.#waiting, ...this.#queue]);
    // A click that waited is dropped if its button has gone meanwhile.
    while (this.#queue[0]?.pressed && !this.#stillOffered(this.#queue[0].pressed)) this.#queue.shift();
    const event = this.#queue.shift();
    this.#waiting = event;
    this.root.toggleAttribute("data-busy", Boolean(event));
    this.#markHeard([event, ...this.#queue]);
    if (!event) return;

    let seconds = 0;
    this.#slow = setInterval(() => {
      if (this.host.loading?.()) return;
      seconds += 1;
      if (seconds !== SLOW_SECONDS) return;
      this.tell(this.host.slow ?? gettext("This is taking a long time."), this.#retryButton());
    }, 1000);
    const { action, value = "", file, fresh = false } = event;
    // A field that the reader left alone is read only now, since a saved value may have been drawn in it meanwhile.
    const fields = { ...namedValues(readFields(this.view).keys()), ...event.edited };
    const [entropy] = crypto.getRandomValues(new Uint32Array(1));
    const reply = await this.host.ask({ action, value, file, fields, entropy, fresh }, Boolean(event.control));
    if (this.#waiting !== event) return;
    clearInterval(this.#slow);
    if (seconds >= SLOW_SECONDS) this.tell("");

    if (reply.error) {
      console.error(reply.error);
      if (fresh) return this.fail(gettext("This activity could not start."));
      this.tell(
        gettext("Something went wrong with that step. You can carry on, or start afresh."),
        this.#retryButton(),
      );
    } else if (reply.failure) {
      if (fresh) return this.fail(reply.failure);
      this.tell(reply.failure);
    } else {
      this.wasLive ||= !reply.early;
      if (!reply.early) this.root.dataset.state = "live";
      this.show(reply, event);
    }
    this.#waiting = null;
    this.#next();
    this.host.answered?.();
  }

  /** Draw a reply, and do what it asks. */
  show({ html, effects = {}, refused, notice }, { control, seen, fresh } = {}) {
    delete this.root.dataset.withheld;
    const typedEarly = fresh && editedFields(this.view);
    const focused = this.view.contains(document.activeElement) ? document.activeElement : null;
    const was = focused && { ...focused.dataset, controlKey: controlKey(focused) };
    const answered = this.view.querySelector(ANSWER)?.textContent;
    const submitted = control?.matches("form") && !refused;
    const chosen = control && (isTickable(control) || control.matches("select"));
    const fields = {
      // Python has the last word on a form that it accepted, and on a choice that it was told of.
      overrule: (field) =>
        (submitted && field.form === control) ||
        (chosen && (field === control || (field.type === "radio" && field.name === control.name))),
      inUse: (field, value) =>
        field === this.#composing || (fresh ? typedEarly.has(field) : seen?.has(field) && seen.get(field) !== value),
    };
    withTileAnimation(this.root, this.view, () => redraw(this.view, html, fields));

    // On a phone the answer to a tap may lie below the screen.
    const answer = control && this.view.querySelector(ANSWER);
    const isNew = answer && (refused || submitted || answer.textContent !== answered);
    if (isNew) answer.scrollIntoView({ block: "nearest" });

    // Timers and other tabs must not pull the keyboard away from wherever the reader is now.
    const asked = effects.focus && (control || focused) && this.view.querySelector(effects.focus);
    if (asked) {
      const keepsAnswerInSight = isNew && asked.matches("[data-primary]") && this.#wouldHide(asked, answer);
      if (asked.matches("[data-opening]")) this.#openAt(asked);
      else this.#focus(asked, Boolean(keepsAnswerInSight));
    } else if (focused) {
      this.#focus(focused.isConnected && isUsable(focused) ? focused : this.#nextToFocus(was), true);
    } else if (document.activeElement === this.root) {
      this.#primary()?.focus({ preventScroll: true });
    }

    // A new screen may begin above the window, if the tap was low on a longer one.
    if (asked && control && !isNew && isAboveTheWindow(asked)) asked.scrollIntoView({ block: "start" });

    if (notice) this.tell(notice);
    this.#applyEffects(effects);
  }

  #applyEffects(effects) {
    if (effects.say) this.voice.replaceChildren(element("p", {}, effects.say));
    if (effects.download) saveText(...effects.download);
    if (effects.print) printDocument(effects.print);
    if (effects.copy) this.#copy(effects.copy);
    if (effects.later) {
      const [action, delay] = effects.later;
      clearTimeout(this.#later);
      this.#later = setTimeout(() => this.send(action), delay);
    }
  }

  // A new question gets as much of the screen as it needs: from the activity's top, or failing that from its own.
  #openAt(words) {
    this.#focus(words, true);
    const { top, bottom, height } = this.root.getBoundingClientRect();
    if (top >= HEADER_ROOM && bottom <= innerHeight) return;
    const start = height > innerHeight - HEADER_ROOM ? words : this.root;
    start.scrollIntoView({ block: "start" });
  }

  // Going to the next button must not carry a new answer out of sight.
  #wouldHide(below, above) {
    return below.getBoundingClientRect().bottom - above.getBoundingClientRect().top > innerHeight - HEADER_ROOM;
  }

  #primary() {
    return [...this.view.querySelectorAll("[data-primary]")].find(isUsable);
  }

  // Who takes the keyboard from a control that has gone: itself in a new place, the main button, or its like.
  #nextToFocus(was) {
    const controls = [...this.view.querySelectorAll("[data-action]:not(form)")].filter(isUsable);
    return (
      controls.find((control) => controlKey(control) === was.controlKey) ??
      this.#primary() ??
      controls.find((control) => control.dataset.action === was.action) ??
      this.root
    );
  }

  #focus(target, preventScroll) {
    if (!target.matches(FOCUSABLE)) target.tabIndex = -1;
    if (target !== document.activeElement) target.focus({ preventScroll });
  }

  async #copy(text) {
    if (await copyText(text)) return;
    const box = element("textarea", { value: text, readOnly: true, ariaLabel: gettext("Text to copy") });
    this.tell(gettext("The browser would not copy this. Please copy it from here."), box);
    box.select();
  }
}
