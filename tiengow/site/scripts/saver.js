// Saves the book's files. It is a worker, since checking them takes 40 MB that a page would not give back.

import { fetchFile } from "./fetch-file.js";
import { cacheName, FILE_LIST, savedKey, savedList } from "./saved-files.js";

const PARALLEL_DOWNLOADS = 3;
// A wrong type from the host would outlast its mending.
const TYPES = { css: "text/css", html: "text/html", js: "text/javascript" };

async function checksumOf(content) {
  const digest = await crypto.subtle.digest("SHA-256", await content.arrayBuffer());
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}

async function saveFile(cache, site, name, { files, stamps }) {
  async function check(response) {
    const content = await response.blob();
    const stamp = stamps[name];
    const isListed = stamp ? (await content.text()).includes(stamp) : (await checksumOf(content)) === files[name];
    if (!isListed) throw new Error(`not as in ${FILE_LIST}`);
    const type = TYPES[name.match(/\.(\w+)(\?|$)/)?.[1]] ?? response.headers.get("Content-Type");
    return new Response(content, { headers: { "Content-Type": type } });
  }
  // The browser may have a copy already; if that is not the right one, ask the site.
  const get = (mode) => fetchFile(site + name, check, { cache: mode, priority: "low" });
  await cache.put(savedKey(site, name, files[name]), await get("default").catch(() => get("reload")));
}

// A tab that is still on the release before may yet want that one's runtime, so it stays until the release after.
function earlierRuntime(saved, list) {
  if (saved?.release === list.release) return saved.earlier ?? {};
  return Object.fromEntries(Object.entries(saved?.files ?? {}).filter(([name]) => name.startsWith("_runtime/")));
}

/** Make the saved book the one that `list` names, and say whether that took any files. */
async function saveFiles({ site, list }) {
  const cache = await caches.open(cacheName(site));
  const savedKeys = new Set((await cache.keys()).map(({ url }) => url));
  const wanted = new Map(Object.entries(list.files).map((file) => [savedKey(site, ...file), file]));
  const missing = [...wanted].filter(([key]) => !savedKeys.has(key));
  const queue = missing.values();
  let done = 0;
  async function drainQueue() {
    for (const [, [name]] of queue) {
      const saved = saveFile(cache, site, name, list);
      await (list.optional.includes(name) ? saved.catch(console.warn) : saved);
      done += 1;
      postMessage({ share: done / missing.length });
    }
  }
  const outcomes = await Promise.allSettled(Array.from({ length: PARALLEL_DOWNLOADS }, drainQueue));
  const failure = outcomes.find(({ reason }) => reason);
  if (failure) throw failure.reason;
  const earlier = earlierRuntime(await savedList(site), list);
  await cache.put(site + FILE_LIST, new Response(JSON.stringify({ ...list, earlier })));
  const kept = new Set([
    site + FILE_LIST,
    ...wanted.keys(),
    ...Object.entries(earlier).map((file) => savedKey(site, ...file)),
  ]);
  for (const key of savedKeys) {
    if (!kept.has(key)) await cache.delete(key);
  }
  return missing.some(([, [name]]) => !list.optional.includes(name));
}

self.onmessage = async ({ data }) => {
  try {
    postMessage({ savedAny: await saveFiles(data) });
  } catch (error) {
    postMessage({ failure: error.address ? error : { name: error.name, error: String(error) } });
  }
};
