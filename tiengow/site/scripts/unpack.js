// The runtime's files are sent as xz. Unpacking is a fifth of the work of starting Python, so what it gives is kept.

import { fetchFile } from "./fetch-file.js";
import { unpackedCacheName } from "./saved-files.js";

const unkept = new Map();

/** Returns a response's unpacked bytes. A decoder takes one stream at a time, so each file has its own. */
export async function unxz({ body }) {
  const { XzReadableStream } = newXzDecoder();
  const chunks = [];
  // A Response could gather them, but it would report any error as a failed fetch.
  await new XzReadableStream(body).pipeTo(new WritableStream({ write: (chunk) => chunks.push(chunk) }));
  const bytes = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes.buffer;
}

// With no cache, as on an http address or in some frames, each visit unpacks.
const openCache = async () => caches.open(unpackedCacheName(new URL("..", location.href)));

/** Returns a file's unpacked bytes, from an earlier visit or from the site. The `options` are `fetchFile`'s. */
export async function fetchUnpacked(address, options) {
  const kept = options.cache !== "reload" && (await readKept(address).catch(() => null));
  if (kept) {
    options.onProgress(kept.byteLength);
    return kept;
  }
  const bytes = await fetchFile(address, unxz, options);
  unkept.set(address, bytes);
  return bytes;
}

async function readKept(address) {
  const response = await (await openCache()).match(address);
  return response?.arrayBuffer();
}

/** Keep what has been unpacked so far. Each file takes the place of any whose address differs only in its digest. */
export async function keepUnpacked() {
  const files = [...unkept];
  unkept.clear();
  const withoutDigest = (address) => address.slice(0, address.lastIndexOf("-"));
  const cache = await openCache();
  for (const [address, bytes] of files) {
    for (const { url } of await cache.keys()) {
      if (withoutDigest(url) === withoutDigest(address)) await cache.delete(url);
    }
    await cache.put(address, new Response(bytes));
  }
}
