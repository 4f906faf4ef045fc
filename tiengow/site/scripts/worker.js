// Loads Pyodide and the package, then passes JSON between the page and Python.

const OFFLINE = "https://offline.invalid/"; // stands for the embedded files, and is never requested
// `site/publish/runtime.py` does the packing. The standard library is imported from its zip, and the rest from a folder.
const UNPACK = `
import io, lzma, os, sys, zipfile

def unpack(pack):
    files = zipfile.ZipFile(io.BytesIO(lzma.decompress(zipfile.ZipFile(io.BytesIO(pack.to_bytes())).read("files.zip.xz"))))
    standard = [name for name in files.namelist() if not name.startswith(("tiengow/", "chardet/", "qrcodegen."))]
    files.extractall("/home/pyodide", set(files.namelist()) - set(standard))
    if standard:
        with zipfile.ZipFile(os.path.dirname(os.__file__), "a") as library:
            for name in set(standard) - set(library.namelist()):
                library.writestr(name, files.read(name))
    for finder in filter(None, sys.path_importer_cache.values()):
        finder.invalidate_caches()  # importlib's own would import more than is here

unpack
`;
const WEIGHTS = "/home/pyodide/tiengow/bots/master/weights.zip";
const INPUT_OUTPUT_ERROR = 29;
let loaded = false;
const reportFatal = (error, address) => postMessage({ fatal: String(error), address });
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  reportFatal(event.reason);
});

const reportAndRethrow = (address) => (error) => {
  if (!loaded) reportFatal(error, address);
  throw error;
};

// Pyodide waits for ever if a file is missing or damaged, so watch its downloads.
function watchDownloads(embedded, cache) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = async (resource, options) => {
    const address = String(resource);
    if (address.startsWith(OFFLINE)) return new Response(embedded[address.slice(OFFLINE.length)]);
    const response = await fetch(address, { ...options, cache }).catch(reportAndRethrow(address));
    const isFiltersPage = response.headers.get("Content-Type")?.startsWith("text/html");
    if (!response.ok || isFiltersPage) reportAndRethrow(address)(new Error(`${address}: ${response.status}`));
    countBytes(address, response.clone().body.getReader()).catch((error) => {
      if (!loaded) reportFatal(error, address);
    });
    return response;
  };
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const headers = { "Content-Type": "application/wasm" };
    let response = await source;
    if (response.headers.get("Content-Type") !== headers["Content-Type"]) {
      response = new Response(response.body, { headers });
    }
    return instantiateStreaming(response, imports).catch(reportAndRethrow());
  };
}

async function countBytes(address, reader) {
  let bytes = 0;
  while (true) {
    const { done, value } = await reader.read();
    if (done) return;
    bytes += value.length;
    postMessage({ address, bytes });
  }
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

async function load({ addresses, embedded, cache }) {
  const addressOf = (role) => addresses[role] ?? `${OFFLINE}${role}.zip`;
  const { pyodide: indexURL = OFFLINE } = addresses;
  watchDownloads(embedded, cache);
  const asData = (bytes) => new FileReaderSync().readAsDataURL(new Blob([bytes], { type: "text/javascript" }));
  const loadModule = (name) =>
    import(name in embedded ? asData(embedded[name]) : indexURL + name).catch(reportAndRethrow(indexURL + name));
  const download = (role) => fetch(addressOf(role)).then((response) => response.arrayBuffer());
  const archives = [download("tiengow")];
  if (addresses.words || embedded["words.zip"]) archives.push(download("words"));
  const engine = loadModule("pyodide.asm.js");
  const { loadPyodide } = await loadModule("pyodide.js");
  const createPyodideModule = async (settings) => (await engine).default(settings);
  const pyodide = await loadPyodide({ indexURL, createPyodideModule });
  const unpack = pyodide.runPython(UNPACK, { globals: pyodide.toPy({}) });
  for (const archive of archives) unpack(await archive);
  fetchOnRead(pyodide.FS, WEIGHTS, addresses.master, embedded["master.zip"]);
  const handlers = {
    activity: pyodide.runPython("from tiengow.site.worker.page import worker_page; worker_page().handle"),
  };
  loaded = true;
  postMessage({ loaded });
  const unpacked = new Set();
  return {
    /** The Python function that answers an "activity" or a "cell". */
    handlerFor(name) {
      handlers[name] ??= pyodide.runPython("from tiengow.site.worker.cells import page_session; page_session().handle");
      return handlers[name];
    },
    /** Download and unpack a further archive, unless that has been done. Says whether it is there. */
    async loadArchive(role) {
      if (unpacked.has(role)) return true;
      postMessage({ fetching: addressOf(role) });
      try {
        unpack(await download(role));
        unpacked.add(role);
      } catch (error) {
        console.warn(error);
      }
      postMessage({ loaded });
      return unpacked.has(role);
    },
  };
}

let python = null;

/** The archive that a request needs beyond those that Python starts with, if any. */
function archiveNeeded({ name, request }) {
  if (name === "cell") return "library";
  return request?.file === undefined ? null : "chardet";
}

async function answer({ id, name, request }, archive) {
  const { handlerFor, loadArchive } = await python;
  if (name === "ready") return {};
  if (archive && !(await loadArchive(archive))) return { missing: archive };
  const extras = name === "cell" ? [(output) => postMessage({ id, output: JSON.parse(output) })] : [];
  try {
    return JSON.parse(handlerFor(name)(JSON.stringify(request), ...extras));
  } catch (error) {
    if (error.name !== "PythonError" || error.pyodide_fatal_error) throw error;
    if (error.type === "ModuleNotFoundError" && archive !== "library") return answer({ id, name, request }, "library");
    return { error: error.message };
  }
}

self.onmessage = async ({ data }) => {
  if (data.addresses) python = load(data);
  else postMessage({ id: data.id, reply: await answer(data, archiveNeeded(data)) });
};
