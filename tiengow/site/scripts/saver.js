// Saves the book's files. It is a worker, since checking them takes 40 MB that a page would not give back.

import { cacheName, FILE_LIST, savedKey } from "./saved-files.js";

const PARALLEL_DOWNLOADS = 3;

async function saveFile(cache, site, name, integrity) {
  // The browser may have a copy already; if that is not the right one, ask the site.
  const get = (mode) => fetch(site + name, { integrity, cache: mode, priority: "low" });
  const response = await get("default").catch(() => get("reload"));
  const headers = { "Content-Type": response.headers.get("Content-Type") };
  await cache.put(savedKey(site, name, integrity), new Response(response.body, { headers })); // forgets any redirect
}

/** Make the saved book the one that `list` names, and say whether that took any files. */
async function saveFiles({ site, list, release }) {
  const cache = await caches.open(cacheName(site));
  const savedKeys = new Set((await cache.keys()).map(({ url }) => url));
  const wanted = new Map(Object.entries(list.files).map((file) => [savedKey(site, ...file), file]));
  const missing = [...wanted].filter(([key]) => !savedKeys.has(key));
  const queue = missing.values();
  let done = 0;
  async function drainQueue() {
    for (const [, [name, integrity]] of queue) {
      await saveFile(cache, site, name, integrity);
      done += 1;
      postMessage({ share: done / missing.length });
    }
  }
  const outcomes = await Promise.allSettled(Array.from({ length: PARALLEL_DOWNLOADS }, drainQueue));
  const failure = outcomes.find(({ reason }) => reason);
  if (failure) throw failure.reason;
  await cache.put(site + FILE_LIST, new Response(JSON.stringify(list)));
  // A tab that is still on the release before may yet want that one's files.
  if (list.release === release) {
    for (const key of savedKeys) {
      if (!wanted.has(key) && key !== site + FILE_LIST) await cache.delete(key);
    }
  }
  return missing.length > 0;
}

self.onmessage = async ({ data }) => {
  try {
    postMessage({ savedAny: await saveFiles(data) });
  } catch (error) {
    postMessage({ failure: error.name });
  }
};
