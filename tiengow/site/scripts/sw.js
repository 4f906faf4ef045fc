// The service worker: answers from the saved book. It is the same in every release, so it cannot go stale.

import { pageFiles } from "./page-path.js";
import { cacheName, savedKey, savedList, stampStart } from "./saved-files.js";

const TIMEOUT_MS = 3000;
const RELOAD_TIMEOUT_MS = 10_000;
const { scope } = registration;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { method, url, cache, mode } = event.request;
  const wantsTheSite = cache === "no-store" || (cache === "reload" && mode !== "navigate");
  if (method === "GET" && url.startsWith(scope) && !wantsTheSite) event.respondWith(respond(event.request));
});

async function findSavedCopy(request) {
  const list = (await savedList(scope)) ?? {};
  const files = { ...list.earlier, ...list.files };
  const path = request.url.slice(scope.length).split("#")[0];
  const isImmutable = /^_(runtime|static)\//.test(path); // a change would give these another address
  const [bare] = path.split("?");
  const name = [isImmutable ? path : bare, ...pageFiles(bare)].find((file) => file in files);
  const copy = name && (await caches.match(savedKey(scope, name, files[name]), { cacheName: cacheName(scope) }));
  return { name, files, copy, isCurrent: isImmutable || request.headers.get("Tiengow-Release") === list.release };
}

const isFile = ({ ok, headers }) => ok && !headers.get("Content-Type")?.startsWith("text/html");

/** Whether this is the named page, and its runtime is saved or is on the site. An upload may be half done. */
async function isWholePage(html, name, files) {
  if (!html.includes(stampStart(name))) return false;
  const unsaved = [...new Set(html.match(/_runtime\/[\w-]+\.\w+/g))].filter((file) => !(file in files));
  const answers = await Promise.all(unsaved.map((file) => fetch(scope + file, { method: "HEAD" })));
  return answers.every(isFile);
}

/** The site's own answer, if it is what was asked for: not an error, a login page or a filter's notice. */
async function fetchGenuine(request, name, files) {
  const response = await fetch(request, { redirect: "follow" });
  const content = await response.blob();
  const isGenuine = name.endsWith(".html") ? await isWholePage(await content.text(), name, files) : isFile(response);
  return isGenuine && new Response(content, { headers: response.headers }); // forgets any redirect
}

// A page that is loaded whole comes from the site if that has it, so a reload always leads to the newest release.
async function respond(request) {
  const { name, files, copy, isCurrent } = await findSavedCopy(request).catch(() => ({}));
  if (!copy && request.mode === "navigate") return fetch(request).catch(() => noSignalPage(request.url));
  if (!copy) return fetch(request);
  if (isCurrent) return copy;
  const live = fetchGenuine(request, name, files).then(
    (response) => response || copy,
    () => copy,
  );
  const isReload = request.mode === "navigate" && request.cache !== "default" && request.cache !== "force-cache";
  const timeout = isReload ? RELOAD_TIMEOUT_MS : TIMEOUT_MS;
  const copyAfterWaiting = new Promise((resolve) => setTimeout(resolve, timeout, copy));
  return Promise.race([live, copyAfterWaiting]);
}

// `site/publish/saved_book.py` puts NO_SIGNAL before this script: the words for each edition's folder, English last.
function noSignalPage(url) {
  const { language, title, reason, back } = NO_SIGNAL.find(({ folder }) => url.startsWith(scope + folder));
  const head = `<!DOCTYPE html><html lang="${language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">`;
  const words = `<title>${title}</title><p>${reason}<p><a href="${scope}">${back}</a>`;
  const style = "<style>body { margin: 2rem; font: 1.1rem/1.5 system-ui, sans-serif }</style>";
  return new Response(head + style + words, { status: 503, headers: { "Content-Type": "text/html" } });
}
