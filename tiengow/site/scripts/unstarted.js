// Says so if the book's script does not start, which may be for this browser's age. So this one is written for any browser.

import { describeFailure } from "./describe-failure.js";
import { gettext } from "./words.js";

var note = document.getElementById("tg-unstarted");
var address = document.querySelector("script[data-runtime]").src;
var error = gettext("the browser did not run it");
note.hidden = true;

window.addEventListener("error", function (event) {
  if (event.filename === address) error = event.message;
});

function show(seen) {
  var fields = { seen: describeFailure(seen) };
  var reload = note.querySelector("button");
  note.querySelector("span").textContent = gettext("The interactive part could not be loaded. {seen}", fields);
  reload.hidden = false;
  reload.onclick = function () {
    location.reload();
  };
  note.hidden = false;
  var roots = document.querySelectorAll(".tg-activity");
  for (var at = 0; at < roots.length; at++) roots[at].setAttribute("data-state", "failed");
}

// A browser does not say how a script was answered, so ask for it again.
document.addEventListener("DOMContentLoaded", function () {
  if (window.tiengowStarted) return;
  var request = new XMLHttpRequest();
  request.onloadend = function () {
    var type = (request.getResponseHeader("Content-Type") || "").split(";")[0];
    show({ address: address, status: request.status, type: type, error: error });
  };
  request.open("GET", address);
  request.send();
});
