// The page's language, and the English page that it stands for.

import { pageFile } from "./page-path.js";

export const language = document.documentElement.lang;

/** The switch leaves a note under this key, for the page that it opens. */
export const SWITCH_KEY = "tiengow/switched";

/** The reader's language is kept under this key. */
export const CHOSEN_KEY = "tiengow/language-1/chosen";

/** This page's path in the English book, under which every language keeps the reader's place. */
export const englishPath = () => pageFile((document.querySelector(".tg-switch [hreflang=en]") ?? location).pathname);
