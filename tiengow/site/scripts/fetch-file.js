// Fetching a file, and noting what was seen if that fails. `describe-failure.js` puts it into words.

const PROBE_TIMEOUT_MS = 6000;

/**
 * Returns what `use` makes of a file's response. Otherwise it throws what was seen: the `address`, the `error`, and
 * the `status` and `type` of an answer that was a refusal or came whole.
 */
export async function fetchFile(address, use, { onProgress, ...options } = {}) {
  const seen = { address };
  try {
    const response = await fetch(address, options);
    const answer = { status: response.status, type: response.headers.get("Content-Type")?.split(";")[0] };
    const arrived = response.ok && countBytes(response.clone(), onProgress);
    const used = response.ok ? use(response) : Promise.reject(response.statusText);
    used.catch(() => {}); // it is awaited below, unless the connection is lost
    await arrived;
    Object.assign(seen, answer);
    return await used;
  } catch (error) {
    throw { ...seen, error: String(error) };
  }
}

async function countBytes({ body }, onProgress) {
  const reader = body?.getReader();
  let bytes = 0;
  while (reader) {
    const { done, value } = await reader.read();
    if (done) return;
    bytes += value.length;
    onProgress?.(bytes);
  }
}

export const asJson = (response) => response.json();

// "no-store" also goes past the service worker.
const probeOptions = () => ({ cache: "no-store", signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) });

/** A browser does not say how a script was answered, so ask for it again. Throws what was seen, as `fetchFile` does. */
export const scriptFailure = (address, error) => fetchFile(address, () => Promise.reject(error), probeOptions());

export const isServed = (address) =>
  fetchFile(address, async () => true, { ...probeOptions(), method: "HEAD" }).catch(() => false);
