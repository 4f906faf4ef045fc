// The page's one Python, in a worker. Events: "failed" (with the reason as detail) and "restarted".

const FAILURES = {
  load: "The interactive part could not be loaded. Check your connection, or reload the page.",
  crash: "The interactive part has stopped. Anything that was saved is safe.",
};

// The offline file carries the runtime as gzipped base64 in script elements.
async function inflate(script) {
  const packed = await fetch(`data:application/octet-stream;base64,${script.textContent}`);
  const bytes = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return [script.dataset.file, bytes];
}

export class Runtime extends EventTarget {
  /** Why Python is not running, if it has failed. */
  failed = "";
  #worker = null;
  #ready = null;
  #calls = new Map();
  #count = 0;

  /** `addresses` names the worker, the Pyodide folder and the package. In the offline file, only the worker. */
  constructor(addresses) {
    super();
    this.addresses = addresses;
  }

  /** Whether Python is loaded and has nothing to do. */
  get idle() {
    return Boolean(this.#worker) && this.#calls.size === 0;
  }

  start() {
    this.#ready ??= this.#launch().catch((error) => this.#fail("load", error));
    return this.#ready;
  }

  restart() {
    this.#halt();
    this.failed = "";
    this.start();
    this.dispatchEvent(new Event("restarted"));
  }

  /** Call one of the worker's Python functions. If the worker ends first, the promise is never settled. */
  call(name, request, onOutput) {
    const id = ++this.#count;
    return new Promise((resolve) => {
      this.#calls.set(id, { resolve, onOutput });
      this.start().then(() => this.#calls.has(id) && this.#worker.postMessage({ id, name, request }));
    });
  }

  async #launch() {
    await null; // let start() note the promise before anything can fail
    const absolute = ([name, address]) => [name, new URL(address, document.baseURI).href];
    const addresses = Object.fromEntries(Object.entries(this.addresses).map(absolute));
    const worker = (this.#worker = new Worker(addresses.worker, { type: "module" }));
    let loaded = false;
    const fail = (reason) => worker === this.#worker && this.#fail(loaded ? "crash" : "load", reason);
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message ?? "the worker's script did not load");
    };
    worker.onmessage = ({ data }) => {
      const call = this.#calls.get(data.id);
      if (data.loaded) loaded = true;
      else if (data.fatal) fail(data.fatal);
      else if (data.output) call?.onOutput(data.output);
      else if (this.#calls.delete(data.id)) call.resolve(data.reply);
    };
    const embedded = await Promise.all([...document.querySelectorAll("script[data-file]")].map(inflate));
    worker.postMessage({ addresses, embedded: Object.fromEntries(embedded) }, embedded.map(([, bytes]) => bytes));
  }

  #halt() {
    this.#worker?.terminate();
    this.#worker = this.#ready = null;
    this.#calls.clear();
  }

  #fail(kind, reason) {
    console.warn("Python failed:", reason);
    this.#halt();
    this.failed = FAILURES[kind];
    this.dispatchEvent(new CustomEvent("failed", { detail: this.failed }));
  }
}
