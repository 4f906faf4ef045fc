// A host may serve `book/play.html` as `book/play` or `book/play/`, and `book/index.html` as `book/` or `book`.

/** Returns the paths of the files that a host may serve at this path. */
export function pageFiles(path) {
  if (path.endsWith(".html")) return [path];
  const bare = path.replace(/\/$/, "");
  return path ? [`${bare}.html`, `${bare}/index.html`] : ["index.html"];
}

/** Returns the likelier of them. */
export const pageFile = (path) => pageFiles(path).at(path.endsWith("/") ? -1 : 0);
