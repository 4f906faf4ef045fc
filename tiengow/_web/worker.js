// Loads Pyodide and the package, then passes JSON between the page and Python.

const OFFLINE = "https://offline.invalid/"; // stands for the embedded files, and is never requested
const NO_DECODER = "The part that reads files could not be loaded. Check your connection, and choose the file again.";
let loaded = false;
const fatal = (error) => postMessage({ fatal: String(error) });
addEventListener("unhandledrejection", ({ reason }) => fatal(reason));

// Pyodide waits for ever if a file is missing or damaged, so watch its downloads.
function watchDownloads(embedded) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  const reported = (error) => {
    if (!loaded) fatal(error);
    throw error;
  };
  self.fetch = async (address, options) => {
    if (String(address).startsWith(OFFLINE)) return new Response(embedded[String(address).slice(OFFLINE.length)]);
    const response = await fetch(address, options).catch(reported);
    return response.ok ? response : reported(new Error(`${address}: ${response.status}`));
  };
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const headers = { "Content-Type": "application/wasm" };
    let response = await source;
    if (response.headers.get("Content-Type") !== headers["Content-Type"]) response = new Response(response.body, { headers });
    return instantiateStreaming(response, imports).catch(reported);
  };
}

async function load({ addresses, embedded }) {
  const { pyodide: indexURL = OFFLINE, tiengow = `${OFFLINE}tiengow.zip`, chardet = `${OFFLINE}chardet.zip` } = addresses;
  watchDownloads(embedded);
  const asData = (bytes) => new FileReaderSync().readAsDataURL(new Blob([bytes], { type: "text/javascript" }));
  const loadModule = (name) => import(name in embedded ? asData(embedded[name]) : indexURL + name);
  const download = (address) => fetch(address).then((response) => response.arrayBuffer());
  const archive = download(tiengow);
  const engine = loadModule("pyodide.asm.js");
  const { loadPyodide } = await loadModule("pyodide.js");
  const createPyodideModule = async (settings) => (await engine).default(settings);
  const pyodide = await loadPyodide({ indexURL, createPyodideModule });
  const unpack = (content) => pyodide.unpackArchive(content, "zip", { extractDir: "/home/pyodide" });
  unpack(await archive);
  const functions = { activity: pyodide.runPython("from tiengow._worker.page import Page; Page().handle") };
  postMessage({ loaded: (loaded = true) });
  let hasDecoder = false;
  return {
    find: (name) => (functions[name] ??= pyodide.runPython("from tiengow._worker.cells import page_session; page_session().handle")),
    fetchDecoder: async () => (hasDecoder ||= await download(chardet).then(unpack).then(() => true, () => false)),
  };
}

let python = null;

onmessage = async ({ data }) => {
  if (data.addresses) return void (python = load(data));
  const { id, name, request } = data;
  const { find, fetchDecoder } = await python;
  if (name === "ready") return postMessage({ id, reply: {} });
  if (request.file !== undefined && !(await fetchDecoder())) return postMessage({ id, reply: { failure: NO_DECODER } });
  const extras = name === "cell" ? [(output) => postMessage({ id, output: JSON.parse(output) })] : [];
  try {
    postMessage({ id, reply: JSON.parse(find(name)(JSON.stringify(request), ...extras)) });
  } catch (error) {
    if (error.name === "PythonError" && !error.pyodide_fatal_error) postMessage({ id, reply: { error: error.message } });
    else fatal(error);
  }
};
