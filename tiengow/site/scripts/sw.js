// The service worker: answers from the saved book. It holds nothing of any release, so it cannot go stale.

import { cacheName, savedKey, savedList } from "./saved-files.js";

const PATIENCE_MS = 3000;
const RELOAD_PATIENCE_MS = 10_000;
const { scope } = registration;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { method, url, cache, mode, integrity } = event.request;
  const wantsTheSite = integrity || cache === "no-store" || (cache === "reload" && mode !== "navigate");
  if (method === "GET" && url.startsWith(scope) && !wantsTheSite) event.respondWith(respond(event.request));
});

async function saved(request) {
  const { files = {}, release } = (await savedList(scope)) ?? {};
  const asked = request.url.slice(scope.length).split("#")[0];
  const lasting = /^_(runtime|static)\//.test(asked); // a change would give these another address
  const name = lasting ? asked : asked.split("?")[0].replace(/(^|\/)$/, "$1index.html");
  const copy =
    name in files && (await caches.match(savedKey(scope, name, files[name]), { cacheName: cacheName(scope) }));
  return { copy, isCurrent: lasting || request.headers.get("Tiengow-Release") === release };
}

// A page that is loaded whole comes from the site if that answers, so a reload always leads to the newest release.
async function respond(request) {
  const { copy, isCurrent } = await saved(request).catch(() => ({}));
  if (!copy) return request.mode === "navigate" ? fetch(request).catch(() => notSaved(request.url)) : fetch(request);
  if (isCurrent) return copy;
  const live = fetch(request).then(
    (response) => (response.status < 500 ? response : copy),
    () => copy,
  );
  const isReload = request.mode === "navigate" && request.cache !== "default" && request.cache !== "force-cache";
  const patience = isReload ? RELOAD_PATIENCE_MS : PATIENCE_MS;
  const copyAfterWaiting = new Promise((resolve) => setTimeout(resolve, patience, copy));
  return Promise.race([live, copyAfterWaiting]);
}

// `site/publish/saved_book.py` puts NO_SIGNAL before this script: the words for each edition's folder, English last.
function notSaved(url) {
  const { language, title, reason, back } = NO_SIGNAL.find(({ folder }) => url.startsWith(scope + folder));
  const head = `<!DOCTYPE html><html lang="${language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">`;
  const words = `<title>${title}</title><p>${reason}<p><a href="${scope}">${back}</a>`;
  const style = "<style>body { margin: 2rem; font: 1.1rem/1.5 system-ui, sans-serif }</style>";
  return new Response(head + style + words, { status: 503, headers: { "Content-Type": "text/html" } });
}
