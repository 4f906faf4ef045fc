// The book inside another site's page, which may forbid downloads and printing without saying so.

import { element } from "./elements.js";
import { copyBox, HANDED_OVER } from "./files.js";
import { showNote } from "./note.js";
import { gettext } from "./words.js";

const HANDOUT = /^([\w-]+\/)?handouts\//;

export const isFramed = window.top !== window;

function ownTabLink(className) {
  const link = element("a", { className, href: location.href, target: "_blank" }, gettext("Open in its own tab"));
  link.onpointerdown = () => {
    link.href = location.href;
  };
  link.onclick = (event) => {
    event.preventDefault();
    if (!open(location.href)) showNote(gettext("No tab opened. Copy this address into one."), copyBox(location.href));
  };
  return link;
}

// A tab of its own may have other storage, so the file's text is given too.
function explainHandOver({ detail: { name, text } }) {
  const link = ownTabLink("tg-button");
  if (!name) {
    showNote(gettext("If nothing happens, try it in a tab of its own."), link);
    return;
  }
  const words = gettext(
    "If {file} did not download, copy its text from here. A tab of its own may not have your work.",
    { file: name },
  );
  showNote(words, copyBox(text), link);
}

export function offerOwnTab(site) {
  document.querySelector("main").prepend(element("p", { className: "tg-framed" }, ownTabLink("")));
  addEventListener(HANDED_OVER, explainHandOver);
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const isHandout = link?.href.startsWith(site) && HANDOUT.test(link.href.slice(site.length));
    if (link?.hasAttribute("download")) explainHandOver({ detail: {} });
    else if (isHandout && open(link.href)) event.preventDefault(); // or Print would print the page around it
  });
}
