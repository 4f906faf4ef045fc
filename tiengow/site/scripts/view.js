// One activity on the screen. Both hosts use this; they differ only in how an event reaches Python.

import { controlKey, isUsable, listenToControls, namedValues, TYPED_FIELD } from "./controls.js";
import { element, makeButton } from "./elements.js";
import { copyBox, copyText, printDocument, readFile, saveText } from "./files.js";
import { editedFields, isTickable, readFields, redraw, rememberMarkup, restoreTyped } from "./redraw.js";
import { withTileAnimation } from "./tile-animation.js";
import { gettext } from "./words.js";

const SLOW_SECONDS = 8;
export const HEADER_HEIGHT = 80;
const QUEUE_LIMIT = 50;
const ANSWER = ".tg-note:is(.tg-right, .tg-wrong), [data-answer]";
const FOCUSABLE = "button, input, select, textarea, summary, a[href], [tabindex]";

const isAboveTheWindow = (part) =>
  part.getBoundingClientRect().top < parseFloat(getComputedStyle(part).scrollMarginTop) - 1;

export class View {
  #queue = [];
  #inFlight = null; // the event that Python has now
  #laterTimer = 0;
  #slowTimer = 0;
  #composing = null;

  /**
   * `host.ask(event, byReader)` promises Python's reply, and may have `onQueued()` and `onAnswered()` to follow each event.
   * `host.retry()` is called when the reader asks to try again. While `host.loading()`, a wait is the host's to explain.
   * `host.slow` is its own words for a long one. `host.recovery(seen)` gives its buttons for a file that failed.
   */
  constructor(root, host) {
    this.root = root;
    this.host = host;
    this.view = root.querySelector(".tg-view");
    this.status = element("div", { className: "tg-status" });
    this.announcer = element("div", { className: "tg-voice" });
    this.status.setAttribute("role", "status");
    this.announcer.setAttribute("aria-live", "polite");
    root.append(this.status, this.announcer);
    root.tabIndex = -1; // a click anywhere inside turns the shortcuts on
    rememberMarkup(this.view);
    root.addEventListener("compositionstart", ({ target }) => {
      this.#composing = target;
    });
    root.addEventListener("compositionend", () => {
      this.#composing = null;
    });
    listenToControls(root, {
      act: (control, value, more) => this.#act(control, { action: control.dataset.action, value, ...more }),
      choose: (control, file) =>
        readFile(file).then(
          (content) => this.#act(control, { action: control.dataset.action, file: content }),
          (error) => this.showStatus(error.message),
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
    if (this.#inFlight?.control) Object.assign(this.#inFlight, { action: "", control: undefined });
    this.#markPending([]);
    this.view.innerHTML += ""; // each field goes back to its markup
    rememberMarkup(this.view);
  }

  /** Begin, or begin again. What was typed is kept, and so are clicks made before the activity was ever live. */
  start() {
    this.#interrupt();
    const carriedOver = this.#queue.filter(({ control }) => control && (!this.wasLive || control.matches(TYPED_FIELD)));
    this.root.dataset.state = "starting";
    this.showStatus("");
    this.#queue = [{ action: "start", fresh: true }, ...carriedOver];
    this.#sendNext();
  }

  /** Forget the event that is under way, and all timers. */
  stop() {
    this.#inFlight = null;
    clearTimeout(this.#laterTimer);
    clearInterval(this.#slowTimer);
    this.root.removeAttribute("data-busy");
    this.#markPending([]);
  }

  /** Say why nothing will be answered. Trying again is offered, unless one of the host's buttons takes its place. */
  fail(message, seen) {
    const buttons = seen ? this.host.recovery(seen) : [];
    this.#interrupt();
    this.root.dataset.state = "failed";
    if (!buttons.some((button) => button.matches(".tg-retry"))) buttons.push(this.#retryButton());
    this.showStatus(message, ...buttons);
  }

  /** Send an action that no control made. With no action, only redraw. */
  send(action = "", value = "") {
    if (action || !this.#queue.length) this.#enqueue({ action, value });
  }

  /** What the reader has done that is still to be answered, as JSON for `resume`. A chosen file is too big. */
  get unanswered() {
    const events = [this.#inFlight, ...this.#queue].filter((event) => event?.control && event.file === undefined);
    return events.map(({ control, valuesWhenSent, ...event }) => ({ ...event, by: controlKey(control) }));
  }

  /** Put back what was typed before a reload, and tell Python whatever it had not yet heard. */
  resume(typed, unanswered) {
    const changed = restoreTyped(this.view, typed).filter((field) => field.matches("[data-action]"));
    for (const { by, ...event } of unanswered) {
      const control = [...this.view.querySelectorAll("[data-action]")].find((found) => controlKey(found) === by);
      this.#queue.push({ ...event, control: control ?? element("button"), valuesWhenSent: readFields(this.view) });
    }
    if (unanswered.length) {
      this.#sendNext();
      return;
    }
    for (const field of changed) {
      const type = field.matches(TYPED_FIELD) ? "input" : "change";
      field.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }

  /** Show a message from the host under the activity, until the reader next does something. */
  showStatus(message, ...extras) {
    const hadFocus = this.status.contains(document.activeElement);
    this.status.replaceChildren(...(message ? [element("span", {}, message), ...extras] : []));
    if (hadFocus) this.root.focus({ preventScroll: true });
  }

  #interrupt() {
    if (this.#inFlight?.control && !this.wasLive) this.#queue.unshift(this.#inFlight); // it never reached Python
    this.stop();
  }

  #retryButton() {
    return makeButton(gettext("Try again"), () => this.host.retry(), { className: "tg-button tg-retry" });
  }

  #act(control, event) {
    if (this.isWithheld) return;
    if (this.state !== "failed" && !this.#inFlight) this.showStatus("");
    // Of several keystrokes that are waiting, only the last matters.
    if (control.matches(TYPED_FIELD) && this.#queue.at(-1)?.control === control) this.#queue.pop();
    const pressed = control.matches("button") && controlKey(control);
    if (!pressed || this.#queue.length < QUEUE_LIMIT) this.#enqueue({ ...event, control, pressed });
  }

  #enqueue(event) {
    this.#queue.push({
      ...event,
      edited: namedValues(editedFields(this.view).keys()),
      valuesWhenSent: readFields(this.view),
    });
    this.#sendNext();
    this.host.onQueued?.();
  }

  // A control whose answer is still to come shows that it was heard, and how often.
  #markPending(events) {
    for (const control of this.view.querySelectorAll("[data-heard]")) control.removeAttribute("data-heard");
    for (const event of events) {
      const control = event?.control;
      if (control) control.dataset.heard = Number(control.dataset.heard ?? 0) + 1;
    }
  }

  #isStillOffered(pressed) {
    return [...this.view.querySelectorAll("button[data-action]:enabled")].some(
      (button) => controlKey(button) === pressed,
    );
  }

  async #sendNext() {
    if (this.state === "failed") return;
    if (this.#inFlight) {
      this.#markPending([this.#inFlight, ...this.#queue]);
      return;
    }
    // A click that waited is dropped if its button has gone meanwhile.
    while (this.#queue[0]?.pressed && !this.#isStillOffered(this.#queue[0].pressed)) this.#queue.shift();
    const event = this.#queue.shift();
    this.#inFlight = event;
    this.root.toggleAttribute("data-busy", Boolean(event));
    this.#markPending([event, ...this.#queue]);
    if (!event) return;

    let seconds = 0;
    this.#slowTimer = setInterval(() => {
      if (this.host.loading?.()) return;
      seconds += 1;
      if (seconds !== SLOW_SECONDS) return;
      this.showStatus(this.host.slow ?? gettext("This is taking a long time."), this.#retryButton());
    }, 1000);
    const { action, value = "", file, fresh = false } = event;
    // A field that the reader left alone is read only now, since a saved value may have been drawn in it meanwhile.
    const fields = { ...namedValues(readFields(this.view).keys()), ...event.edited };
    const [entropy] = crypto.getRandomValues(new Uint32Array(1));
    const reply = await this.host.ask({ action, value, file, fields, entropy, fresh }, Boolean(event.control));
    if (this.#inFlight !== event) return;
    clearInterval(this.#slowTimer);
    if (seconds >= SLOW_SECONDS) this.showStatus("");

    if (reply.error) {
      console.error(reply.error);
      if (fresh) {
        this.fail(gettext("This activity could not start."));
        return;
      }
      this.showStatus(
        gettext("Something went wrong with that step. You can carry on, or start afresh."),
        this.#retryButton(),
      );
    } else if (reply.failure) {
      if (fresh) {
        this.fail(reply.failure, reply.seen);
        return;
      }
      this.showStatus(reply.failure, ...(reply.seen ? this.host.recovery(reply.seen) : []));
    } else {
      this.wasLive ||= !reply.early;
      if (!reply.early) this.root.dataset.state = "live";
      this.show(reply, event);
    }
    this.#inFlight = null;
    this.#sendNext();
    this.host.onAnswered?.();
  }

  /** Draw a reply, and do what it asks. */
  show({ html, effects = {}, refused, notice }, { control, valuesWhenSent, fresh } = {}) {
    delete this.root.dataset.withheld;
    const typedEarly = fresh && editedFields(this.view);
    const focused = this.view.contains(document.activeElement) ? document.activeElement : null;
    const previous = focused && { ...focused.dataset, controlKey: controlKey(focused) };
    const previousAnswer = this.view.querySelector(ANSWER)?.textContent;
    const submitted = control?.matches("form") && !refused;
    const chosen = control && (isTickable(control) || control.matches("select"));
    const fields = {
      // Python has the last word on a form that it accepted, and on a choice that it was told of.
      overrule: (field) =>
        (submitted && field.form === control) ||
        (chosen && (field === control || (field.type === "radio" && field.name === control.name))),
      inUse: (field, value) => {
        if (field === this.#composing) return true;
        if (fresh) return typedEarly.has(field);
        return valuesWhenSent?.has(field) && valuesWhenSent.get(field) !== value;
      },
    };
    withTileAnimation(this.root, this.view, () => redraw(this.view, html, fields));

    // On a phone the answer to a tap may lie below the screen.
    const answer = control && this.view.querySelector(ANSWER);
    const isNew = answer && (refused || submitted || answer.textContent !== previousAnswer);
    if (isNew) answer.scrollIntoView({ block: "nearest" });

    // Timers and other tabs must not pull the keyboard away from wherever the reader is now.
    const requested = effects.focus && (control || focused) && this.view.querySelector(effects.focus);
    if (requested) {
      const keepsAnswerInSight = isNew && requested.matches("[data-primary]") && this.#wouldHide(requested, answer);
      if (requested.matches("[data-opening]")) this.#showOpening(requested);
      else this.#focus(requested, Boolean(keepsAnswerInSight));
    } else if (focused) {
      this.#focus(focused.isConnected && isUsable(focused) ? focused : this.#nextToFocus(previous), true);
    } else if (document.activeElement === this.root) {
      this.#primary()?.focus({ preventScroll: true });
    }

    // A new screen may begin above the window, if the tap was low on a longer one.
    if (requested && control && !isNew && isAboveTheWindow(requested)) requested.scrollIntoView({ block: "start" });

    if (notice) this.showStatus(notice);
    this.#applyEffects(effects, control);
  }

  #say(words) {
    this.announcer.replaceChildren(element("p", {}, words));
  }

  #applyEffects(effects, control) {
    if (effects.copy) this.#copy(effects.copy, effects.say || gettext("Copied."), control);
    else if (effects.say) this.#say(effects.say);
    if (effects.download) saveText(...effects.download);
    if (effects.print) printDocument(effects.print);
    if (effects.later) {
      const [action, delay] = effects.later;
      clearTimeout(this.#laterTimer);
      this.#laterTimer = setTimeout(() => this.send(action), delay);
    }
  }

  // A new question gets as much of the screen as it needs: from the activity's top, or failing that from its own.
  #showOpening(words) {
    this.#focus(words, true);
    const { top, bottom, height } = this.root.getBoundingClientRect();
    if (top >= HEADER_HEIGHT && bottom <= innerHeight) return;
    const start = height > innerHeight - HEADER_HEIGHT ? words : this.root;
    start.scrollIntoView({ block: "start" });
  }

  // Going to the next button must not carry a new answer out of sight.
  #wouldHide(below, above) {
    return below.getBoundingClientRect().bottom - above.getBoundingClientRect().top > innerHeight - HEADER_HEIGHT;
  }

  #primary() {
    return [...this.view.querySelectorAll("[data-primary]")].find(isUsable);
  }

  // Who takes the keyboard from a control that has gone: itself in a new place, the main button, or its like.
  #nextToFocus(previous) {
    const controls = [...this.view.querySelectorAll("[data-action]:not(form)")].filter(isUsable);
    return (
      controls.find((control) => controlKey(control) === previous.controlKey) ??
      this.#primary() ??
      controls.find((control) => control.dataset.action === previous.action) ??
      this.root
    );
  }

  #focus(target, preventScroll) {
    if (!target.matches(FOCUSABLE)) target.tabIndex = -1;
    if (target !== document.activeElement) target.focus({ preventScroll });
  }

  // Only here is it known whether the text was copied. The note goes with the next redraw.
  async #copy(text, success, control) {
    if (await copyText(text)) {
      const note = element("p", { className: "tg-note tg-right" }, success);
      (control?.closest(".tg-buttons") ?? control)?.after(note);
      note.scrollIntoView({ block: "nearest" });
      this.#say(success);
      return;
    }
    const box = copyBox(text);
    this.showStatus(gettext("The browser would not copy this. Please copy it from here."), box);
    box.focus();
  }
}
