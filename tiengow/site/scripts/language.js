// The page's language, and the English page that it stands for.

export const language = document.documentElement.lang;

/** The switch leaves a note under this key, for the page that it opens. */
export const SWITCH_KEY = "tiengow/switched";

/** This page's path in the English book, under which every language keeps the reader's place. */
export const englishPath = () => (document.querySelector(".tg-switch [hreflang=en]") ?? location).pathname;

/** Whether the browser asks for one of these languages before English. */
function prefers(languages) {
  const asked = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  return languages.includes(asked.find((tag) => tag === "en" || languages.includes(tag)));
}

/** The switch's links to the editions that the browser prefers. */
export function preferredLinks() {
  const links = [...document.querySelectorAll(".tg-switch [data-offered-to]")];
  return links.filter((link) => prefers(link.dataset.offeredTo.split(" ")));
}
