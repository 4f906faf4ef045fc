// Loads Pyodide and the package, then passes JSON between the page and Python.

import { scriptFailure } from "./fetch-file.js";
import { fetchUnpacked, keepUnpacked, unxz } from "./unpack.js";

const IN_MEMORY = "https://pyodide.invalid/"; // where Pyodide is told that its files are; it is never requested
// `site/publish/runtime.py` does the packing. The standard library is imported from its zip, and the rest from a folder.
const INSTALL = `
import io, os, sys, zipfile

def install(archive):
    files = zipfile.ZipFile(io.BytesIO(archive.to_bytes()))
    standard = [name for name in files.namelist() if not name.startswith(("tiengow/", "chardet/", "qrcodegen."))]
    files.extractall("/home/pyodide", set(files.namelist()) - set(standard))
    if standard:
        with zipfile.ZipFile(os.path.dirname(os.__file__), "a") as library:
            for name in set(standard) - set(library.namelist()):
                library.writestr(name, files.read(name))
    for finder in filter(None, sys.path_importer_cache.values()):
        finder.invalidate_caches()  # importlib's own would import more than is here

install
`;
const WEIGHTS = "/home/pyodide/tiengow/bots/master/weights.zip";
const INPUT_OUTPUT_ERROR = 29;
const HEAD_START_MS = 200; // for the page's activities, before the rest of the package is fetched

const whatWasThrown = (reason) => (reason?.address ? reason : { error: String(reason) });
const reportFatal = (reason) => postMessage({ fatal: whatWasThrown(reason) });
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reportFatal(event.reason);
});

/** Call `start`, and meanwhile give Pyodide these bytes in place of the two files that it asks for. */
async function withFiles(wasm, stdlib, start) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = async (address) => new Response(String(address).endsWith(".zip") ? stdlib : null);
  WebAssembly.instantiateStreaming = (_source, imports) => {
    const instance = WebAssembly.instantiate(wasm, imports);
    instance.catch(reportFatal); // Pyodide would only log it, and then wait for ever
    return instance;
  };
  const started = await start();
  Object.assign(self, { fetch });
  Object.assign(WebAssembly, { instantiateStreaming });
  return started;
}

// Makes a file that is fetched when Python first reads it. A cell cannot be run twice, so the read waits for the bytes.
function fetchOnRead(FS, path, address, embeddedBytes) {
  let bytes = embeddedBytes && new Uint8Array(embeddedBytes);
  const device = FS.makedev(100, 0);
  FS.registerDevice(device, {
    read(_stream, buffer, offset, length, position) {
      bytes ??= downloadNow(address);
      if (!bytes) throw new FS.ErrnoError(INPUT_OUTPUT_ERROR);
      const part = bytes.subarray(position, position + length);
      buffer.set(part, offset);
      return part.length;
    },
  });
  FS.mkdev(path, device);
}

/** A file's bytes, or null if it did not come. */
function downloadNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.timeout = 30_000;
  try {
    request.send();
  } catch (error) {
    console.warn(error);
  }
  const isFiltersPage = request.getResponseHeader("Content-Type")?.startsWith("text/html");
  return request.status === 200 && !isFiltersPage ? new Uint8Array(request.response) : null;
}

/** Start Python with the archives that are wanted `first`. The other `parts` of the package follow. */
async function load({ addresses, embedded, cache, first, parts }) {
  // Not through a Blob, which WebKit will not read in the offline file's worker.
  const asData = (bytes) => `data:text/javascript;charset=utf-8,${encodeURIComponent(new TextDecoder().decode(bytes))}`;
  const loadModule = (role) =>
    role in embedded
      ? import(asData(embedded[role]))
      : import(addresses[role]).catch((error) => scriptFailure(addresses[role], error));
  const download = (role) =>
    role in embedded
      ? unxz(new Response(embedded[role]))
      : fetchUnpacked(addresses[role], { cache, onProgress: (bytes) => postMessage({ role, bytes }) });

  const [[{ loadPyodide }, { default: createPyodideModule }], archives] = await Promise.all([
    Promise.all(["pyodide", "pyodide-asm"].map(loadModule)),
    Promise.all(["wasm", "stdlib", ...first].map(download)),
  ]);
  const options = { indexURL: IN_MEMORY, createPyodideModule, lockFileContents: PYODIDE_LOCK };
  const pyodide = await withFiles(archives.shift(), archives.shift(), () => loadPyodide(options));
  const installFiles = pyodide.runPython(INSTALL, { globals: pyodide.toPy({}) });
  const installed = new Set();
  function install(role, archive) {
    installFiles(archive);
    // Not sooner, since Python would take an empty folder for an empty package.
    if (role === "table") fetchOnRead(pyodide.FS, WEIGHTS, addresses.master, embedded.master);
    installed.add(role);
  }
  for (const role of first) install(role, archives.shift());
  const handlers = {
    activity: pyodide.runPython("from tiengow.site.worker.page import worker_page; worker_page().handle"),
  };
  postMessage({ loaded: true });

  const arriving = new Map();
  const keep = () => keepUnpacked().catch(() => {});
  function fetchArchive(role) {
    async function fetchAndInstall() {
      try {
        install(role, await download(role));
        keep();
      } finally {
        arriving.delete(role);
      }
    }
    if (!installed.has(role) && !arriving.has(role)) arriving.set(role, fetchAndInstall());
    return arriving.get(role);
  }
  // One that fails now is fetched again when it is needed.
  setTimeout(async () => {
    keep();
    for (const part of parts) await fetchArchive(part)?.catch(console.warn);
  }, HEAD_START_MS);

  return {
    parts,
    lacking: (roles) => roles.filter((role) => !installed.has(role)),
    fetchArchive,
    /** The Python function that answers an "activity" or a "cell". */
    handlerFor(name) {
      handlers[name] ??= pyodide.runPython("from tiengow.site.worker.cells import page_session; page_session().handle");
      return handlers[name];
    },
  };
}

let python = null;

/** The archives that a request is known to need. */
function archivesNeeded({ name, request }, parts) {
  if (name === "cell") return [...parts, "library"];
  return [...(request.parts ?? []), ...(request.file === undefined ? [] : ["chardet"])];
}

async function answer({ id, name, request }, more = []) {
  const { parts, lacking, fetchArchive, handlerFor } = await python;
  if (name === "ready") return {};
  const fetching = lacking([...archivesNeeded({ name, request }, parts), ...more]);
  if (fetching.length) {
    postMessage({ fetching });
    try {
      await Promise.all(fetching.map(fetchArchive));
    } catch (reason) {
      return { missing: whatWasThrown(reason) };
    } finally {
      postMessage({ loaded: true });
    }
  }
  const extras = name === "cell" ? [(output) => postMessage({ id, output: JSON.parse(output) })] : [];
  try {
    return JSON.parse(handlerFor(name)(JSON.stringify(request), ...extras));
  } catch (error) {
    if (error.name !== "PythonError" || error.pyodide_fatal_error) throw error;
    const untried = [parts, ["library"]].find((roles) => lacking(roles).length);
    const lacksModule = ["ImportError", "ModuleNotFoundError"].includes(error.type);
    if (lacksModule && untried) return answer({ id, name, request }, untried);
    return { error: error.message };
  }
}

self.onmessage = async ({ data }) => {
  if (data.addresses) python = load(data);
  else postMessage({ id: data.id, reply: await answer(data) });
};
