// Says so if the book's script is missing, or too new for this browser. So this one is written for any browser.

import { gettext } from "./words.js";

var missing = false;

window.addEventListener(
  "error",
  function (event) {
    if (event.target.hasAttribute && event.target.hasAttribute("data-runtime")) missing = true;
  },
  true
);

document.addEventListener("DOMContentLoaded", function () {
  var note = document.getElementById("tg-unstarted");
  if (window.tiengowStarted || !note) return;
  note.firstChild.textContent = missing
    ? gettext(
        "The interactive part could not be loaded: its script did not arrive. The book may have been updated since this page was made."
      )
    : gettext("The interactive part could not start. It needs Safari 16.4, Chrome 117, Firefox 121 or anything newer.");
  note.lastChild.onclick = function () {
    location.reload();
  };
  note.hidden = false;
  var roots = document.querySelectorAll(".tg-activity");
  for (var at = 0; at < roots.length; at++) roots[at].setAttribute("data-state", "failed");
});
