// Tiles that travel. An element with data-from arrives from what that selects, or if it is empty from the tile that was chosen.
// One with data-to leaves for what that selects.

const TRIP = { duration: 380, easing: "cubic-bezier(.3, .7, .3, 1)" };

function offset(from, to) {
  const [x, y] = [to.x + to.width / 2 - from.x - from.width / 2, to.y + to.height / 2 - from.y - from.height / 2];
  return `translate(${x}px, ${y}px)`;
}

// A stand-in goes outside the view, where a redraw will not take it away in mid-flight.
function leave(root, { copy, box, width }, target) {
  const origin = root.getBoundingClientRect();
  copy.className = "tg-leaving";
  copy.inert = true;
  copy.style.cssText = `left: ${box.x - origin.x}px; top: ${box.y - origin.y}px; --tg-tile: ${width}`;
  root.append(copy);
  const there = { transform: `${offset(box, target.getBoundingClientRect())} scale(.25)`, opacity: 0.2 };
  const flight = copy.animate([{}, there], { ...TRIP, easing: "ease-in" });
  flight.onfinish = flight.oncancel = () => copy.remove();
}

/** Call `redraw`, and move whatever it has added to `view` or taken from it. */
export function withTravel(root, view, redraw) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || !view.querySelector(".tg-table")) return redraw();
  const lying = new Set(view.querySelectorAll("[data-from]"));
  const leavers = [...view.querySelectorAll("[data-to]")].map((each) => ({
    each,
    copy: each.cloneNode(true),
    box: each.getBoundingClientRect(),
    width: getComputedStyle(each.querySelector("svg")).width,
  }));
  const chosen = view.querySelector(".tg-pick[aria-pressed=true]")?.getBoundingClientRect();
  redraw();

  let delay = 0;
  for (const leaver of leavers) {
    const target = !leaver.each.isConnected && view.querySelector(leaver.copy.dataset.to);
    if (!target) continue;
    leave(root, leaver, target);
    delay = TRIP.duration / 2;
  }
  for (const each of view.querySelectorAll("[data-from]")) {
    const source = !lying.has(each) && (each.dataset.from ? view.querySelector(each.dataset.from)?.getBoundingClientRect() : chosen);
    if (!source) continue;
    const start = { transform: offset(each.getBoundingClientRect(), source) };
    const away = source === chosen ? start : { transform: `${start.transform} scale(.3)`, opacity: 0 };
    each.animate([away, {}], { ...TRIP, delay: source === chosen ? 0 : delay, fill: "backwards" });
  }
}
