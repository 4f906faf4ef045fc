// Animates tiles across the table. An element with data-from arrives from what that selects, or if it is empty from
// the tile that was chosen. One with data-to leaves for what that selects.

const FLIGHT = { duration: 380, easing: "cubic-bezier(.3, .7, .3, 1)" };

function offset(from, to) {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `translate(${x}px, ${y}px)`;
}

// A stand-in goes outside the view, where a redraw will not take it away in mid-flight.
function flyAway(root, { copy, box, width }, target) {
  const origin = root.getBoundingClientRect();
  copy.className = "tg-leaving";
  copy.inert = true;
  copy.style.cssText = `left: ${box.x - origin.x}px; top: ${box.y - origin.y}px; --tg-tile: ${width}`;
  root.append(copy);
  const end = { transform: `${offset(box, target.getBoundingClientRect())} scale(.25)`, opacity: 0.2 };
  const flight = copy.animate([{}, end], { ...FLIGHT, easing: "ease-in" });
  flight.onfinish = () => copy.remove();
  flight.oncancel = () => copy.remove();
}

/** Call `update`, and move whatever it has added to `view` or taken from it. */
export function withTileAnimation(root, view, update) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || !view.querySelector(".tg-table")) {
    update();
    return;
  }
  const alreadyPlayed = new Set(view.querySelectorAll("[data-from]"));
  const departures = [...view.querySelectorAll("[data-to]")].map((play) => ({
    play,
    copy: play.cloneNode(true),
    box: play.getBoundingClientRect(),
    width: getComputedStyle(play.querySelector("svg")).width,
  }));
  const chosen = view.querySelector(".tg-pick[aria-pressed=true]")?.getBoundingClientRect();
  update();

  let delay = 0;
  for (const departure of departures) {
    const target = !departure.play.isConnected && view.querySelector(departure.copy.dataset.to);
    if (!target) continue;
    flyAway(root, departure, target);
    delay = FLIGHT.duration / 2;
  }
  for (const play of view.querySelectorAll("[data-from]")) {
    if (alreadyPlayed.has(play)) continue;
    const source = play.dataset.from ? view.querySelector(play.dataset.from)?.getBoundingClientRect() : chosen;
    if (!source) continue;
    const start = { transform: offset(play.getBoundingClientRect(), source) };
    const away = source === chosen ? start : { transform: `${start.transform} scale(.3)`, opacity: 0 };
    play.animate([away, {}], { ...FLIGHT, delay: source === chosen ? 0 : delay, fill: "backwards" });
  }
}
