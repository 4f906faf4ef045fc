// How far Python has got, at the foot of the window, while something in sight is waiting for it.

import { element, makeButton } from "./elements.js";
import { gettext } from "./words.js";

const TICK_MS = 200;
const QUIET_MS = 600; // a quick start says nothing
const STALLED_MS = 20_000;
const STUCK_MS = 60_000; // an old phone is slow to start Python even when it has the files

function isOnScreen(root) {
  const { top, bottom } = root.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

export function showLoading(runtime) {
  const status = element("span", { role: "status" });
  const percentage = element("span", { ariaHidden: "true" }); // a screen reader has the bar, and is spared each change
  const bar = element("progress", { ariaLabel: gettext("Loaded so far") });
  const retry = makeButton(gettext("Try again"), () => runtime.restart());
  const note = element("div", { className: "tg tg-loading", hidden: true }, status, percentage, bar, retry);
  let timer = 0;
  let waitingSince = 0;

  function update() {
    const { download } = runtime;
    let taps = 0;
    for (const button of document.querySelectorAll("button[data-heard]")) taps += Number(button.dataset.heard);
    const hasWaitingTap = Boolean(document.querySelector("[data-heard], .cell[data-busy]"));
    const isAwaited =
      download && (hasWaitingTap || [...document.querySelectorAll(".tg-activity[data-busy]")].some(isOnScreen));
    if (!isAwaited) waitingSince = performance.now();
    note.hidden = !isAwaited || performance.now() - waitingSince < (hasWaitingTap ? TICK_MS : QUIET_MS);
    if (!download) {
      clearInterval(timer);
      return;
    }
    const isDownloaded = download.share > 0.999;
    retry.hidden = performance.now() - download.lastProgressAt < (isDownloaded ? STUCK_MS : STALLED_MS);
    const doing = isDownloaded ? gettext("Starting the game…") : gettext("Loading the game…");
    const acknowledged =
      taps > 1 ? gettext("Got {count} taps. {doing}", { count: taps, doing }) : gettext("Got it. {doing}", { doing });
    const progress = hasWaitingTap ? acknowledged : doing;
    const text = retry.hidden ? progress : gettext("Nothing has arrived for a while.");
    if (status.textContent !== text) status.textContent = text;
    percentage.textContent = isDownloaded ? "" : `${Math.floor(download.share * 100)}%`;
    bar.value = download.share;
    const parent = document.querySelector(".tg-activity:fullscreen") ?? document.body;
    if (note.parentElement !== parent) parent?.append(note);
  }

  runtime.addEventListener("loading", () => {
    clearInterval(timer);
    waitingSince = performance.now();
    timer = setInterval(update, TICK_MS);
  });
}
