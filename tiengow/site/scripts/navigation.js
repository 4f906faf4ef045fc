// Turning a page swaps its parts with swup, so that Python stays up. The rest is as a full load would leave it.

import { isEnter } from "./controls.js";
import { describeFailure } from "./describe-failure.js";
import { element } from "./elements.js";
import { fetchFile } from "./fetch-file.js";
import { showNote } from "./note.js";
import { tryStorage } from "./try-storage.js";
import { gettext } from "./words.js";

const SWAPPED_PARTS = [
  "article.bd-article",
  ".prev-next-footer",
  "#jb-print-docs-body",
  "a.navbar-brand",
  ".tg-switch",
  "nav.bd-links",
  ".sidebar-secondary-items",
];
const NEIGHBOURS = "link[rel=next], link[rel=prev]";
const COLLECT_GARBAGE_MS = 400;
const SCROLL_KEY = "tiengow/scroll/";

const pageOf = ({ pathname, search }) => pathname + search;

/**
 * `leave()` is called before the swap, and `arrive()` after it. Pages outside `folder`, or that start with one of
 * `apart` inside it, are loaded whole, as is any that lacks this `release`'s mark: so a new release comes with its own
 * runtime, and only between pages.
 * Returns a function that fetches the next page's HTML, if this page can be turned.
 */
export function enableNavigation({ folder, release, apart, leave, arrive }) {
  const releaseMark = `<meta name="tg-turns" content="${release}"`;
  // A page in a folder, or in a sandbox that gives it no origin, may not fetch another.
  if (!document.querySelector("meta[name=tg-turns]") || !self.origin.startsWith("http")) {
    listenToSearch(folder, (href) => location.assign(href));
    return;
  }
  // Make these addresses absolute, since they outlast the page that they are relative to.
  for (const link of document.querySelectorAll("link:not([rel=stylesheet], [rel=preload]), .tg-to-licences"))
    link.href += "";

  function canSwapTo(href) {
    const to = new URL(href, location.href);
    const name = to.href.startsWith(folder) && to.href.slice(folder.length);
    return (
      name &&
      to.pathname.endsWith(".html") &&
      !apart.some((start) => name.startsWith(start)) &&
      pageOf(to) !== pageOf(location)
    );
  }

  const swup = new Swup({
    animationSelector: false,
    ignoreVisit: (href, { el } = {}) => el?.matches("[data-no-swup]") || !canSwapTo(href),
    skipPopStateHandling: () => false, // an activity's steps are in the history too
  });

  async function fetchPage(url) {
    const html = await fetchFile(url, (response) => response.text(), { headers: { "Tiengow-Release": release } });
    if (!html.includes(releaseMark)) throw new Error(`${url} has to be loaded whole`);
    return { url, html };
  }

  // The address changes only once the page has come, and the page that is being left works until then.
  let pendingHref = null;
  function setPending(href) {
    pendingHref = href;
    document.documentElement.toggleAttribute("data-tg-turning", Boolean(href));
  }

  async function swapTo(href) {
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    if (href === pendingHref) return;
    setPending(href);
    const page = await fetchPage(pageOf(new URL(href))).catch((error) => error);
    if (href !== pendingHref) return;
    setPending(null);
    if (page.address) {
      const again = element("a", { className: "tg-button", href }, gettext("Try again"));
      again.dataset.noSwup = ""; // a whole load, in case the host wants a login
      showNote(describeFailure(page), again);
      return;
    }
    if (page instanceof Error) {
      location.assign(href);
      return;
    }
    swup.cache.set(page.url, page);
    swup.navigate(href, { animate: false });
  }

  swup.hooks.replace("link:click", (_visit, { el, event }) => {
    event.preventDefault();
    swapTo(el.href);
  });
  listenToSearch(folder, (href) => canSwapTo(href) && swapTo(href));
  addEventListener("popstate", () => setPending(null));

  // Back may lead to a page from before a reload, which this copy of the script has not seen.
  const reloadInstead = () => new Promise(() => location.reload()); // never settles, so swup does no more
  swup.hooks.replace("page:load", async ({ to }) => swup.cache.get(to.url) ?? fetchPage(to.url).catch(reloadInstead));

  const scrolls = watchScroll();
  const announcer = document.body.appendChild(element("div", { className: "tg-hidden", ariaLive: "assertive" }));
  swup.hooks.on("visit:start", () => {
    scrolls.save();
    leave();
  });
  swup.hooks.replace("content:replace", ({ to }) => {
    document.title = to.document.title;
    // Move the parts, where swup would copy them.
    for (const part of SWAPPED_PARTS) document.querySelector(part).replaceWith(to.document.querySelector(part));
    for (const link of document.querySelectorAll(NEIGHBOURS)) link.remove();
    document.head.append(...to.document.querySelectorAll(NEIGHBOURS));
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    document.dispatchEvent(new Event("tiengow:turned"));
    announcer.textContent = document.title;
  });
  swup.hooks.replace("content:scroll", ({ history, to }) => {
    focusTop();
    const target = !history.popstate && swup.getAnchorElement(to.hash);
    const top = history.popstate ? scrolls.saved() : 0;
    function scroll() {
      if (target) target.scrollIntoView({ behavior: "instant" });
      else scrollTo({ top, behavior: "instant" });
    }
    arrive().then(() => {
      if (history.popstate && scrollY < top) scroll(); // search results come late
    });
    scroll();
    if (target) location.replace(location.href); // gives it :target, and makes it the place that Tab goes on from
    scrolls.begin();
    highlightContents();
    setTimeout(promptGarbageCollection, COLLECT_GARBAGE_MS);
  });

  return async () => {
    const next = document.querySelector("link[rel=next]")?.href;
    if (!next || !canSwapTo(next)) return null;
    const page = await fetchPage(pageOf(new URL(next))).catch(() => null);
    return page?.html;
  };
}

// Chromium lets twenty old pages pile up, some 70 MB, before it frees any. A large buffer, never touched, prompts it.
const promptGarbageCollection = () => new ArrayBuffer(2 ** 26);

// A frame may forbid forms, so the browser is not left to send this one.
function listenToSearch(folder, goTo) {
  function search(event) {
    const form = event.target.closest("form.bd-search");
    if (!form) return;
    event.preventDefault();
    goTo(`${folder}search.html?${new URLSearchParams(new FormData(form))}`);
    if (form.closest("dialog")) form.reset(); // it outlasts the page, and would add to this query
  }
  document.addEventListener("submit", search);
  document.addEventListener("click", (event) => event.target.closest("button") && search(event));
  document.addEventListener("keydown", (event) => isEnter(event) && search(event));
}

function focusTop() {
  document.body.tabIndex = -1;
  document.body.focus({ preventScroll: true });
  document.body.removeAttribute("tabindex");
}

// On Back, some browsers scroll before they say so, and so the place is noted as the reader moves.
function watchScroll() {
  let page;
  let top;
  function begin() {
    page = pageOf(location);
    top = scrollY;
  }
  function onScroll() {
    if (page === pageOf(location)) top = scrollY;
  }
  const save = () => tryStorage(() => sessionStorage.setItem(SCROLL_KEY + page, top));
  const saved = () => tryStorage(() => Number(sessionStorage.getItem(SCROLL_KEY + pageOf(location)))) ?? 0;
  addEventListener("scroll", onScroll, { passive: true });
  addEventListener("pagehide", save);
  begin();
  return { begin, save, saved };
}

// The theme marks the reader's place in the Contents, but only on the page that it was loaded with.
function highlightContents() {
  const links = [...document.querySelectorAll("#pst-page-toc-nav a")];
  const reached = (link) =>
    document.getElementById(decodeURIComponent(link.hash.slice(1)))?.getBoundingClientRect().top < innerHeight / 3;
  const here = links.findLast(reached);
  for (const link of links) {
    link.classList.toggle("active", link === here);
    link.parentElement.classList.toggle("active", link.parentElement.contains(here));
    link.ariaCurrent = link === here ? "true" : null;
  }
  addEventListener("scroll", highlightContents, { passive: true });
}
