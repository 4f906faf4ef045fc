// A chapter's folded code. It opens again for a reader who left it open, or who has changed a cell in it.

import { tryStorage } from "./try-storage.js";

const FOLD_KEY = "tiengow/fold/";

export function restoreFold(lab) {
  const fold = document.querySelector(".tg-try");
  if (!fold) return;
  const key = FOLD_KEY + location.pathname;
  const left = tryStorage(() => sessionStorage.getItem(key));
  fold.open ||= left ? left === "open" : lab.cells.some((cell) => cell.isEdited);
  fold.ontoggle = () => tryStorage(() => sessionStorage.setItem(key, fold.open ? "open" : "closed"));
}
