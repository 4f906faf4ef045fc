// The course's picture is drawn for a newcomer. Until Python redraws it, light the levels that this reader has won.

/** Light the levels that are won in the store's `items`. Returns whether `root` holds that picture. */
export function markWonLevels(root, items) {
  const unlit = [...root.querySelectorAll(".tg-beads [data-level]:not([data-done])")];
  const won = unlit.filter((dot) => items[dot.dataset.level]);
  if (!won.length) return Boolean(root.querySelector(".tg-beads"));
  for (const dot of won) dot.dataset.done = "";
  for (const stop of root.querySelectorAll(".tg-stop")) stop.removeAttribute("aria-current");
  for (const count of root.querySelectorAll(".tg-beads + *, .tg-side-path > summary small, .tg-meter + .tg-aside")) {
    count.remove();
  }
  const done = root.querySelectorAll(".tg-part [data-level][data-done]").length;
  const all = root.querySelectorAll(".tg-part [data-level]").length;
  root.querySelector(".tg-meter small").textContent = `${done} of ${all} levels`;
  root.querySelector(".tg-meter [style]").style.width = `${(100 * done) / all}%`;
  const words = ["Welcome back", "Your progress is safe", "The levels that you have won are lit below.", "Continue"];
  root.querySelectorAll(".tg-banner > div > *, .tg-banner > button").forEach((part, at) => {
    part.textContent = words[at];
  });
  return true;
}
