// One activity of a page, joined to the reader's store and address, and to whoever can answer it.

import { addressMoved, linkFollowed, linkFor } from "./address.js";
import { basisOf, firstReads, LINK_TO_COME, NOTHING_STORED, WORK_TO_COME } from "./basis.js";
import { englishPath, language } from "./language.js";
import { Place } from "./place.js";
import { fetchReplies, Prepared } from "./prepared.js";
import { markWonLevels } from "./progress-dots.js";
import { typedFields } from "./redraw.js";
import { UNSAVED } from "./store.js";
import { View } from "./view.js";
import { noteVisit } from "./visit.js";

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
  #typedToCome = null; // what was typed before a reload, in a view that has yet to be drawn again
  #stage = "waiting"; // then "early", if a prepared reply starts it; "made" once Python has it; "left"

  /** `site` is the book's address; the offline file has none. */
  constructor(root, { runtime, store, site, release }) {
    this.root = root;
    this.runtime = runtime;
    this.store = store;
    this.site = site;
    this.place = new Place(placeName(root), release);
    const { kept } = this.place;
    this.#link = this.#newLink();
    if (this.#isStale) Object.assign(kept, NO_VIEW);
    this.#noteBasis(firstReads(root));
    const showsKept = kept.html && (this.#link === null || !this.#takesLinks);
    if (showsKept) root.querySelector(".tg-view").innerHTML = kept.html;
    delete root.dataset.withheld; // `early.js` knew nothing of the kept view
    if (root.dataset.replies && !runtime.loaded && !kept.snapshot) {
      this.prepared = fetchReplies(site + root.dataset.replies).then((file) => file && new Prepared(file, site));
    }
    this.view = new View(root, {
      ask: (event, byReader) => this.#ask(event, byReader),
      retry: () => this.#retry(),
      heard: () => {
        if (!runtime.loaded) this.#keep();
      },
      answered: () => this.#answered(),
      loading: () => runtime.download,
    });
    for (const type of ["input", "toggle"]) root.addEventListener(type, () => this.#keep(), true);
    const isNewcomer = kept.basis === NOTHING_STORED && !kept.snapshot && !kept.taps;
    if (this.#link && this.#takesLinks) this.#withholdForLink();
    else if (!showsKept && !isNewcomer) this.#withholdForWork();
  }

  start() {
    const { typed = [], unanswered = [] } = this.place.kept;
    this.view.start();
    if (this.view.isWithheld) {
      this.#typedToCome = typed;
      return;
    }
    this.view.resume(typed, unanswered);
    if (unanswered.length) this.#keep();
  }

  /** Python has come: let it take over from the prepared replies. */
  handOver() {
    if (this.place.kept.unanswered?.length) this.#keep();
    if (this.#stage === "early") this.view.send();
  }

  /** Hear that someone else has changed the store. */
  refresh() {
    if (this.#awaitsPython && this.#isStale) {
      this.#dropView();
      this.#noteBasis([]);
      this.#withholdForWork();
    }
    this.view.send();
  }

  /** Take a link, or else hear that the page's address has changed. */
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
    const { reads, basis } = this.place.kept;
    return Boolean(basis) && basis !== basisOf(reads, this.store.read());
  }

  #noteBasis(newReads) {
    const { kept } = this.place;
    kept.reads = [...new Set([...(kept.reads ?? []), ...newReads])];
    kept.basis = basisOf(kept.reads, this.store.read());
  }

  #dropView() {
    this.#typedToCome = null;
    this.place.keep(NO_VIEW);
  }

  #withholdForLink() {
    this.#dropView();
    this.view.withhold(LINK_TO_COME);
  }

  // The course's picture can be put right without Python, unless the reader is inside a stage.
  #withholdForWork() {
    const address = this.#link ?? this.place.kept.address;
    if (address || !markWonLevels(this.root, this.store.read())) this.view.withhold(WORK_TO_COME);
  }

  #answered() {
    const typed = !this.view.isWithheld && this.#typedToCome;
    if (typed) {
      this.#typedToCome = null;
      this.view.resume(typed, []);
    }
    this.#keep();
  }

  // Taps that wait for Python outlast a reload or a page turn. Those that it may have been given must not come again.
  #keep() {
    this.place.keep({
      typed: this.#typedToCome ?? typedFields(this.view.view),
      unanswered: this.runtime.loaded ? [] : this.view.unanswered,
    });
  }

  #newLink() {
    return this.site ? linkFor(this.place.kept.address) : null;
  }

  #retry() {
    if (!this.runtime.idle) return this.runtime.restart();
    Object.assign(this.place.kept, { snapshot: null, taps: null }); // Python is well, so the fault is in the activity
    this.view.start();
  }

  async #ask({ fresh, ...event }, byReader) {
    const { kept } = this.place;
    if (fresh) {
      this.#stage = "waiting";
      this.#taps = kept.taps ?? [];
    }
    let reply = this.#stage !== "made" && (await this.#askPrepared(event, fresh));
    // Ask nothing until Python is up, so that the store and the link are read as late as can be.
    if (!reply && this.#stage !== "made") await this.runtime.call("ready");
    if (this.#stage === "left") return {};
    if (byReader && this.view.isWithheld) event = { action: "" }; // the tap was meant for a view that has gone
    const sentLink = event.action === "link" ? event.value : null;
    const given = fresh ? this.#link : sentLink;
    reply ||= await this.#askPython(event, fresh);
    if (given === this.#link) this.#link = null;
    else if (fresh && this.#stage !== "left") this.view.send("link", this.#link); // it came while Python was answering
    if (!reply.effects) return reply;
    const saved = this.store.write(reply.changes, this.view);
    this.#noteBasis(reply.reads);
    if (fresh && reply.restored) reply.effects.later ??= kept.later;

    const { html, snapshot, address, early } = reply;
    if (this.#stage !== "left") {
      this.#stage = early ? "early" : "made";
      if (this.site && byReader) noteVisit(reply.changes, this.site);
      if (given !== null) linkFollowed(given, address);
      else if (this.site && address !== (kept.address ?? "")) addressMoved(kept.address ?? "", address, byReader);
    }
    // Until it has been used, an activity has no place to lose, and is better begun from what is stored.
    if (byReader || given || kept.snapshot || kept.taps) {
      const later = reply.effects.later ?? (kept.later?.[0] === event.action ? null : kept.later);
      Object.assign(kept, { html, snapshot, language, address, later, taps: early ? this.#taps : null });
      if (this.#stage === "left") this.place.keep({}); // no drawing will follow
    } else {
      kept.html = null; // `keepViews` lends one only until now
    }
    return saved ? reply : { ...reply, notice: UNSAVED };
  }

  async #askPrepared(event, fresh) {
    const prepared =
      this.prepared && (await Promise.race([this.prepared, this.runtime.call("ready").then(() => null)]));
    if (!prepared || this.runtime.loaded || this.#link !== null || this.place.kept.snapshot || event.file) return null;
    if (fresh && !prepared.rewind(this.#taps)) return null;
    const restored = fresh && this.#taps.length > 0;
    const reply = prepared.answer(restored ? {} : event, this.store.read());
    if (reply) this.#taps = prepared.taps;
    return reply && { ...reply, restored };
  }

  #askPython(event, fresh) {
    const { snapshot, language: keptIn } = this.place.kept;
    const making = this.#stage !== "made" && {
      recipe: this.root.dataset.recipe,
      snapshot,
      taps: this.#taps,
      retell: keptIn !== language,
    };
    const link = fresh ? this.#link : null;
    return this.runtime.call("activity", {
      ...event,
      ...making,
      language,
      link,
      slot: this.#slot,
      store: this.store.read(),
      site: this.site,
    });
  }
}
