// Where the book is saved for use with no signal. The pages fill this cache, and the service worker reads it.

/** Lists a release's files, each with its checksum. Saved last, it makes the whole release current at once. */
export const FILE_LIST = "saved-book.json";

export const cacheName = (site) => `tiengow ${site}`;
/** Where `unpack.js` keeps the runtime. */
export const unpackedCacheName = (site) => `tiengow unpacked ${site}`;

/** A file's key holds its checksum, so that the next release can be saved beside this one. */
export const savedKey = (site, name, checksum) => `${site}${name.split("?")[0]}?${encodeURIComponent(checksum)}`;

export const savedList = async (site) => (await caches.match(site + FILE_LIST, { cacheName: cacheName(site) }))?.json();

/** How a page's stamp begins. A host may add to a page, so a page is known by its stamp, and not by its checksum. */
export const stampStart = (name) => `tiengow-page:${name}:`;
