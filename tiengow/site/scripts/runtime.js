// The visit's one Python, in a worker. Events: "loading", "loaded", "failed" (with `failed` as detail) and "restarted".

import { describeFailure } from "./describe-failure.js";
import { isServed, scriptFailure } from "./fetch-file.js";
import { language } from "./language.js";
import { crashMessage, loadErrorMessage, mayPass } from "./load-errors.js";
import { gettext } from "./words.js";

const HEAD_START_MS = 3000;

/** The parts of the package that an activity needs. `site/publish/reads.py` finds them. */
export const partsOf = (root) => root.dataset.parts?.match(/\w+/g) ?? [];

// The offline file carries the runtime as gzipped base64 in script elements.
async function inflate(script) {
  const packed = await fetch(`data:application/octet-stream;base64,${script.textContent}`);
  const bytes = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return [script.dataset.file, bytes];
}

export class Runtime extends EventTarget {
  /** If Python has failed: the `message` for the reader, and what was seen, as `fetchFile` gives it. */
  failed = null;
  /** Whether Python is up. */
  loaded = false;
  /** While files are on their way: the `share` that has come, and `lastProgressAt`, when any last came. */
  download = null;
  /** Settles when it is Python's turn to use the connection. */
  turn = Promise.resolve();
  #worker = null;
  #ready = null;
  #calls = new Map();
  #lastCallId = 0;
  #cache = "default";
  #retryDelay = 1500; // doubled by each failure, since each try may cost megabytes

  /**
   * `addresses` names the worker and its files, by role; in the offline file, only the worker.
   * `sizes` gives each large file's bytes, and `parts` lists the roles into which the package is split.
   */
  constructor({ addresses, sizes = {}, parts }, site) {
    super();
    this.addresses = Object.fromEntries(Object.entries(addresses).map(([role, address]) => [role, site + address]));
    this.sizes = sizes;
    this.parts = parts;
    // A page that the browser keeps for Back would keep its worker too.
    addEventListener("pagehide", () => {
      if (!this.#ready) return;
      this.#halt();
      addEventListener("pageshow", () => this.restart(), { once: true });
    });
    addEventListener("online", () => {
      if (this.failed && mayPass(this.failed)) this.restart();
    });
  }

  /** Whether Python is loaded and has nothing to do. */
  get idle() {
    return this.loaded && this.#calls.size === 0;
  }

  /** Let a small download go first, unless it takes too long. */
  startAfter(download) {
    this.turn = Promise.race([download, new Promise((resolve) => setTimeout(resolve, HEAD_START_MS))]);
  }

  restart() {
    this.#halt();
    this.failed = null;
    this.#start();
    this.dispatchEvent(new Event("restarted"));
  }

  /** Call one of the worker's Python functions. If the worker ends first, the promise is never settled. */
  call(name, request, onOutput) {
    const id = ++this.#lastCallId;
    return new Promise((resolve) => {
      this.#calls.set(id, { resolve, onOutput });
      this.#start().then(() => {
        if (this.#calls.has(id)) this.#worker?.postMessage({ id, name, request });
      });
    });
  }

  #start() {
    if (this.#ready) return this.#ready;
    const onShow = [...document.querySelectorAll(".tg-activity:not([hidden] *)")];
    const first = [...new Set(["tiengow", ...onShow.flatMap(partsOf), ...(language === "en" ? [] : ["words"])])];
    this.#trackDownloads(["wasm", "stdlib", ...first]);
    const ready = Promise.resolve()
      .then(() => this.turn)
      .then(() => ready === this.#ready && this.#launch(first));
    this.#ready = ready;
    return ready.catch((error) => this.#fail({ error: String(error) }));
  }

  async #launch(first) {
    const { addresses, parts } = this;
    if (typeof WebAssembly === "undefined") throw new Error("no WebAssembly");
    const worker = new Worker(addresses.worker, { type: "module" });
    this.#worker = worker;
    worker.onerror = async (event) => {
      event.preventDefault();
      const error = event.message ?? gettext("the browser did not run it");
      const isFetched = !event.message && addresses.worker.startsWith("http");
      const seen = isFetched ? await scriptFailure(addresses.worker, error).catch((thrown) => thrown) : { error };
      if (worker === this.#worker) this.#fail(seen);
    };
    worker.onmessage = ({ data }) => {
      if (worker === this.#worker) this.#onMessage(data);
    };
    const embedded = await Promise.all([...document.querySelectorAll("script[data-file]")].map(inflate));
    const setup = { addresses, embedded: Object.fromEntries(embedded), cache: this.#cache, first, parts };
    worker.postMessage(setup, Object.values(setup.embedded));
  }

  #onMessage(data) {
    const call = this.#calls.get(data.id);
    if (data.fatal) this.#fail(data.fatal);
    else if (data.fetching) this.#trackDownloads(data.fetching);
    else if (data.bytes) this.#onProgress(data.role, data.bytes);
    else if (data.output) call?.onOutput(data.output);
    else if (data.loaded) this.#onLoaded();
    else if (call) {
      this.#calls.delete(data.id);
      const { missing } = data.reply;
      const failure = missing && gettext("That step needs another file. {seen}", { seen: describeFailure(missing) });
      call.resolve(failure ? { failure, seen: missing } : data.reply);
    }
  }

  #onLoaded() {
    const wasLoaded = this.loaded;
    this.loaded = true;
    this.download = null;
    if (!wasLoaded) this.dispatchEvent(new Event("loaded"));
  }

  #trackDownloads(roles) {
    const arrived = new Map(roles.filter((role) => role in this.sizes).map((role) => [role, 0]));
    this.download = { arrived, share: arrived.size ? 0 : 1, lastProgressAt: performance.now() };
    this.dispatchEvent(new Event("loading"));
  }

  #onProgress(role, bytes) {
    const { download, sizes } = this;
    if (!download?.arrived.has(role)) return;
    download.arrived.set(role, Math.min(bytes, sizes[role]));
    const sum = (numbers) => numbers.reduce((total, number) => total + number);
    const expected = [...download.arrived.keys()].map((name) => sizes[name]);
    download.share = sum([...download.arrived.values()]) / sum(expected);
    download.lastProgressAt = performance.now();
  }

  #halt() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#ready = null;
    this.download = null;
    this.loaded = false;
    this.#calls.clear();
  }

  #fail(seen) {
    console.warn("Python failed:", seen);
    const failure = { ...seen, message: this.loaded ? crashMessage() : loadErrorMessage(seen) };
    // The browser may have kept a bad copy.
    this.#cache = this.loaded || mayPass(seen) ? "default" : "reload";
    this.#halt();
    this.failed = failure;
    this.dispatchEvent(new CustomEvent("failed", { detail: failure }));
    if (!mayPass(seen)) return;
    this.#retryDelay *= 2;
    this.#restartWhenServed(failure, this.#retryDelay);
  }

  // A weak signal comes and goes with no "online" event, and a busy site recovers with none.
  async #restartWhenServed(failure, delay) {
    do {
      await new Promise((resolve) => setTimeout(resolve, delay));
    } while (this.failed === failure && !(await isServed(failure.address)));
    if (this.failed === failure) this.restart();
  }
}
