// One activity of a page, joined to the reader's store and address, and to whoever can answer it.

import { addressMoved, linkFollowed, pendingLink } from "./address.js";
import { AWAITING_LINK, AWAITING_WORK, basisOf, firstReads, NOTHING_STORED } from "./basis.js";
import { englishPath, language } from "./language.js";
import { recoveryButtons } from "./load-errors.js";
import { Place } from "./place.js";
import { fetchReplies, Prepared } from "./prepared.js";
import { markWonLevels } from "./progress-dots.js";
import { typedFields } from "./redraw.js";
import { partsOf } from "./runtime.js";
import { UNSAVED_NOTICE } from "./store.js";
import { View } from "./view.js";
import { recordVisit } from "./visit.js";

const NO_VIEW = { html: null, typed: [], unanswered: [] };
let slotCount = 0;
const newSlot = () => slotCount++;

// An activity that a lab's cell has drawn is made anew by each run, so it has no name to be kept under.
function placeName(root) {
  const at = [...document.querySelectorAll(".tg-activity:not(.tg-cell-output *)")].indexOf(root);
  return at < 0 ? null : `${englishPath()} ${at} ${root.dataset.recipe}`;
}

export class Mount {
  /** Settles when the prepared replies have come, or will not. */
  prepared = null;
  #slot = newSlot(); // what Python knows this activity by
  #link; // until the activity has acted on it
  #taps = []; // what was answered before Python had the activity
  #typedToRestore = null; // what was typed before a reload, in a view that has yet to be drawn again
  #stage = "waiting"; // then "early", if a prepared reply starts it; "made" once Python has it; "left"

  /** `site` is the book's address; the offline file has none. */
  constructor(root, { runtime, store, site, offlineFile, release }) {
    this.root = root;
    this.runtime = runtime;
    this.store = store;
    this.site = site;
    this.place = new Place(placeName(root), release);
    const { state } = this.place;
    this.#link = this.#newLink();
    if (this.#isStale) Object.assign(state, NO_VIEW);
    this.#updateBasis(firstReads(root));
    const showsSavedView = state.html && (this.#link === null || !this.#takesLinks);
    if (showsSavedView) root.querySelector(".tg-view").innerHTML = state.html;
    delete root.dataset.withheld; // `early.js` knew nothing of the saved view
    if (root.dataset.replies && !runtime.loaded && !state.snapshot) {
      this.prepared = fetchReplies(site + root.dataset.replies).then((file) => file && new Prepared(file, site));
    }
    this.view = new View(root, {
      ask: (event, byReader) => this.#ask(event, byReader),
      retry: () => this.#retry(),
      onQueued: () => {
        if (!runtime.loaded) this.#savePlace();
      },
      onAnswered: () => this.#onAnswered(),
      loading: () => runtime.download,
      recovery: (seen) => recoveryButtons(seen, offlineFile, root.dataset.activity),
    });
    for (const type of ["input", "toggle"]) root.addEventListener(type, () => this.#savePlace(), true);
    const isNewcomer = state.basis === NOTHING_STORED && !state.snapshot && !state.taps;
    if (this.#link && this.#takesLinks) this.#withholdForLink();
    else if (!showsSavedView && !isNewcomer) this.#withholdForWork();
  }

  start() {
    const { typed = [], unanswered = [] } = this.place.state;
    this.view.start();
    if (this.view.isWithheld) {
      this.#typedToRestore = typed;
      return;
    }
    this.view.resume(typed, unanswered);
    if (unanswered.length) this.#savePlace();
  }

  /** Python has come: let it take over from the prepared replies. */
  handOver() {
    if (this.place.state.unanswered?.length) this.#savePlace();
    if (this.#stage === "early") this.view.send();
  }

  /** Redraw, because another activity or tab has changed the store. */
  refresh() {
    if (this.#awaitsPython && this.#isStale) {
      this.#dropView();
      this.#updateBasis([]);
      this.#withholdForWork();
    }
    this.view.send();
  }

  /** Act on a link. With no argument, it is whatever is new in the page's address. */
  follow(arrived = this.#newLink()) {
    if (arrived === null) return;
    if (arrived && this.#takesLinks && this.#awaitsPython) this.#withholdForLink();
    if (this.#stage !== "waiting" && this.view.state !== "failed") this.view.send("link", arrived);
    else this.#link = arrived;
  }

  /** The activity has gone from the page, and Python may forget it. */
  leave() {
    this.#stage = "left";
    this.view.stop();
    if (this.runtime.loaded) this.runtime.call("activity", { forget: [this.#slot] });
  }

  get #takesLinks() {
    return "takesLinks" in this.root.dataset;
  }

  get #awaitsPython() {
    return !this.runtime.loaded || this.#stage !== "made";
  }

  // Whether the store has changed under the view that the reader last saw.
  get #isStale() {
    const { reads, basis } = this.place.state;
    return Boolean(basis) && basis !== basisOf(reads, this.store.read());
  }

  #updateBasis(newReads) {
    const { state } = this.place;
    state.reads = [...new Set([...(state.reads ?? []), ...newReads])];
    state.basis = basisOf(state.reads, this.store.read());
  }

  #dropView() {
    this.#typedToRestore = null;
    this.place.save(NO_VIEW);
  }

  #withholdForLink() {
    this.#dropView();
    this.view.withhold(AWAITING_LINK);
  }

  // The course's picture can be put right without Python, unless the reader is inside a stage.
  #withholdForWork() {
    const address = this.#link ?? this.place.state.address;
    if (address || !markWonLevels(this.root, this.store.read())) this.view.withhold(AWAITING_WORK);
  }

  #onAnswered() {
    const typed = !this.view.isWithheld && this.#typedToRestore;
    if (typed) {
      this.#typedToRestore = null;
      this.view.resume(typed, []);
    }
    this.#savePlace();
  }

  // Taps that wait for Python outlast a reload or a page turn. Those that it may have been given must not come again.
  #savePlace() {
    this.place.save({
      typed: this.#typedToRestore ?? typedFields(this.view.view),
      unanswered: this.runtime.loaded ? [] : this.view.unanswered,
    });
  }

  #newLink() {
    return this.site ? pendingLink(this.place.state.address) : null;
  }

  #retry() {
    if (!this.runtime.idle) {
      this.runtime.restart();
      return;
    }
    Object.assign(this.place.state, { snapshot: null, taps: null }); // Python is well, so the fault is in the activity
    this.view.start();
  }

  async #ask({ fresh, ...event }, byReader) {
    const { state } = this.place;
    if (fresh) {
      this.#stage = "waiting";
      this.#taps = state.taps ?? [];
    }
    let reply = this.#stage !== "made" && (await this.#askPrepared(event, fresh));
    // Ask nothing until Python is up, so that the store and the link are read as late as can be.
    if (!reply && this.#stage !== "made") await this.runtime.call("ready");
    if (this.#stage === "left") return {};
    if (byReader && this.view.isWithheld) event = { action: "" }; // the tap was meant for a view that has gone
    const sentLink = event.action === "link" ? event.value : null;
    const linkGiven = fresh ? this.#link : sentLink;
    reply ||= await this.#askPython(event, fresh);
    if (linkGiven === this.#link) this.#link = null;
    else if (fresh && this.#stage !== "left") this.view.send("link", this.#link); // it came while Python was answering
    if (!reply.effects) return reply;
    const saved = this.store.write(reply.changes, this.view);
    this.#updateBasis(reply.reads);
    if (fresh && reply.restored) reply.effects.later ??= state.later;

    const { html, snapshot, address, early } = reply;
    const isInUse = byReader || state.snapshot || state.taps;
    if (this.#stage !== "left") {
      this.#stage = early ? "early" : "made";
      if (this.site && isInUse) recordVisit(reply.changes, this.site);
      if (linkGiven !== null) linkFollowed(linkGiven, address);
      else if (this.site && address !== (state.address ?? "")) addressMoved(state.address ?? "", address, byReader);
    }
    // Until it has been used, an activity has no place to lose, and is better begun from what is stored.
    if (isInUse || linkGiven) {
      const later = reply.effects.later ?? (state.later?.[0] === event.action ? null : state.later);
      Object.assign(state, { html, snapshot, language, address, later, taps: early ? this.#taps : null });
      if (this.#stage === "left") this.place.save({}); // no drawing will follow
    } else {
      state.html = null; // `saveViews` lends one only until now
    }
    return saved ? reply : { ...reply, notice: UNSAVED_NOTICE };
  }

  async #askPrepared(event, fresh) {
    if (!this.prepared) return null;
    const pythonIsReady = this.runtime.call("ready").then(() => null);
    const prepared = await Promise.race([this.prepared, pythonIsReady]);
    if (!prepared || this.runtime.loaded || this.#link !== null || this.place.state.snapshot || event.file) return null;
    if (fresh && !prepared.rewind(this.#taps)) return null;
    const restored = fresh && this.#taps.length > 0;
    const reply = prepared.answer(restored ? {} : event, this.store.read());
    if (reply) this.#taps = prepared.taps;
    return reply && { ...reply, restored };
  }

  #askPython(event, fresh) {
    const { snapshot, language: savedLanguage } = this.place.state;
    const creation = this.#stage !== "made" && {
      recipe: this.root.dataset.recipe,
      snapshot,
      taps: this.#taps,
      retell: savedLanguage !== language,
    };
    const link = fresh ? this.#link : null;
    return this.runtime.call("activity", {
      ...event,
      ...creation,
      language,
      parts: partsOf(this.root),
      link,
      slot: this.#slot,
      store: this.store.read(),
      site: this.site,
    });
  }
}
