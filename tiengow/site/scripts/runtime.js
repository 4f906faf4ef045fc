// The visit's one Python, in a worker. Events: "loading", "loaded", "failed" (with the load error as detail) and "restarted".

import { diagnoseLoadError, isSiteReachable, loadError, MISSING_PART_MESSAGES } from "./load-errors.js";

const HEAD_START_MS = 3000;

// The offline file carries the runtime as gzipped base64 in script elements.
async function inflate(script) {
  const packed = await fetch(`data:application/octet-stream;base64,${script.textContent}`);
  const bytes = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return [script.dataset.file, bytes];
}

export class Runtime extends EventTarget {
  /** Why Python is not running, if it has failed. */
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
  #retryDelay = 1500; // doubled by each lost connection, since each try may cost megabytes

  /**
   * `addresses` names the worker, the Pyodide folder and the packs; in the offline file, only the worker.
   * `sizes` gives each large file's bytes, as it is and as it is sent.
   */
  constructor({ addresses, sizes = {} }, site) {
    super();
    const absolute = (address) => site + address;
    this.addresses = Object.fromEntries(Object.entries(addresses).map(([role, address]) => [role, absolute(address)]));
    this.sizes = Object.fromEntries(Object.entries(sizes).map(([address, size]) => [absolute(address), size]));
    // A page that the browser keeps for Back would keep its worker too.
    addEventListener("pagehide", () => {
      if (!this.#ready) return;
      this.#halt();
      addEventListener("pageshow", () => this.restart(), { once: true });
    });
    addEventListener("online", () => {
      if (this.failed?.kind === "network") this.restart();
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
    const { pyodide, tiengow } = this.addresses;
    const isNeededToStart = (address) => address === tiengow || address.startsWith(pyodide);
    this.#trackDownloads(Object.keys(this.sizes).filter(isNeededToStart));
    const ready = Promise.resolve()
      .then(() => this.turn)
      .then(() => ready === this.#ready && this.#launch());
    this.#ready = ready;
    return ready.catch((error) => this.#fail(error));
  }

  async #launch() {
    const { addresses } = this;
    if (typeof WebAssembly === "undefined") {
      this.#fail("no WebAssembly");
      return;
    }
    const worker = new Worker(addresses.worker, { type: "module" });
    this.#worker = worker;
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.#worker) {
        this.#fail(event.message ?? "the worker's script did not load", !event.message && addresses.worker);
      }
    };
    worker.onmessage = ({ data }) => {
      if (worker === this.#worker) this.#onMessage(data);
    };
    const embedded = await Promise.all([...document.querySelectorAll("script[data-file]")].map(inflate));
    const setup = { addresses, embedded: Object.fromEntries(embedded), cache: this.#cache };
    worker.postMessage(setup, Object.values(setup.embedded));
  }

  #onMessage(data) {
    const call = this.#calls.get(data.id);
    if (data.fatal) this.#fail(data.fatal, data.address);
    else if (data.fetching) this.#trackDownloads([data.fetching]);
    else if (data.bytes) this.#onProgress(data.address, data.bytes);
    else if (data.output) call?.onOutput(data.output);
    else if (data.loaded) this.#onLoaded();
    else if (call) {
      this.#calls.delete(data.id);
      const { missing } = data.reply;
      call.resolve(missing ? { failure: MISSING_PART_MESSAGES[missing]() } : data.reply);
    }
  }

  #onLoaded() {
    const wasLoaded = this.loaded;
    this.loaded = true;
    this.download = null;
    if (!wasLoaded) this.dispatchEvent(new Event("loaded"));
  }

  #trackDownloads(files) {
    const shares = new Map(files.filter((address) => address in this.sizes).map((address) => [address, 0]));
    this.download = { shares, share: shares.size ? 0 : 1, lastProgressAt: performance.now() };
    this.dispatchEvent(new Event("loading"));
  }

  #onProgress(address, bytes) {
    const { download, sizes } = this;
    if (!download?.shares.has(address)) return;
    const [unpackedSize] = sizes[address];
    download.shares.set(address, bytes / unpackedSize);
    let arrived = 0;
    let total = 0;
    for (const [file, share] of download.shares) {
      const [, sentSize] = sizes[file];
      arrived += share * sentSize;
      total += sentSize;
    }
    download.share = arrived / total;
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

  async #fail(reason, address) {
    console.warn("Python failed:", reason);
    const ready = this.#ready;
    this.#worker?.terminate();
    this.#worker = null;
    const failure = this.loaded ? loadError("crash") : await diagnoseLoadError(address || null);
    if (ready !== this.#ready) return;
    this.#halt();
    this.failed = failure;
    // The browser may have kept a bad copy.
    this.#cache = ["blocked", "damaged"].includes(failure.kind) ? "reload" : "default";
    this.dispatchEvent(new CustomEvent("failed", { detail: failure }));
    if (failure.kind === "network") {
      this.#retryDelay *= 2;
      this.#restartWhenReachable(failure, this.#retryDelay);
    }
  }

  // A weak signal comes and goes with no "online" event.
  async #restartWhenReachable(failure, delay) {
    do {
      await new Promise((resolve) => setTimeout(resolve, delay));
    } while (this.failed === failure && !(await isSiteReachable()));
    if (this.failed === failure) this.restart();
  }
}
