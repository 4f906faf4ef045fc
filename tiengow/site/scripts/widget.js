// The notebook's host: events go to the kernel, and replies come back in the `_reply` trait.

import { element } from "./elements.js";
import { applySetting, SETTINGS } from "./settings.js";
import { View } from "./view.js";
import { gettext, translations } from "./words.js";

// JupyterLab would take a player's keys as commands. It may have those with Ctrl, but in a text field only the one that saves.
function isForJupyter({ ctrlKey, metaKey, key, target }) {
  return (ctrlKey || metaKey) && (key.toLowerCase() === "s" || !target.matches(":read-write"));
}

// Once a notebook is reloaded, JupyterLab no longer lets the kernel update its outputs.
function replaceOutput(model, mark, data) {
  for (const { outputs } of model.widget_manager?.context?.model.cells ?? []) {
    const at = outputs?.toJSON().findIndex((output) => `${output.data?.["text/html"]}`.includes(mark));
    if (at >= 0) outputs.set(at, { output_type: "display_data", data, metadata: {} });
  }
}

function render({ model, el }) {
  const view = element("div", { className: "tg-view", innerHTML: model.get("_reply").html ?? "" });
  const root = element("div", { className: "tg tg-activity" }, view);
  const { language, words } = model.get("_words") ?? {};
  if (language) root.lang = language;
  Object.assign(translations, words); // each widget has its own copy of this module
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", model.get("_title"));
  const guardKeys = (event) => root.toggleAttribute("data-lm-suppress-shortcuts", !isForJupyter(event));
  root.addEventListener("keydown", guardKeys, true);
  // The output before this one is a still view, for when there is no kernel. It stays in the saved notebook.
  const mark = `data-tg-still="${model.get("_still")}"`;
  const still = `[${mark}]`;
  const clearStill = () => {
    for (const output of document.querySelectorAll(still)) output.replaceChildren();
  };
  el.append(element("style", {}, `${still}, .jp-OutputArea-child:has(${still}) { display: none; }`), root);

  let awaited = null;
  const activity = new View(root, {
    ask: (event) =>
      new Promise((resolve) => {
        awaited = { id: event.entropy, resolve };
        try {
          model.send({ ...event, id: awaited.id });
        } catch {
          resolve({ failure: gettext("The kernel that ran this has stopped. Run the cell again.") });
        }
      }),
    slow: gettext("No answer yet. If another cell is running, wait for it. If not, run the cell again."),
    retry: () => activity.start(),
  });

  function receive() {
    const reply = model.get("_reply");
    if (reply.still && reply.to === awaited?.id) replaceOutput(model, mark, reply.still);
    clearStill();
    for (const name in SETTINGS) {
      if (`setting/${name}` in (reply.changes ?? {})) applySetting(name, reply.changes[`setting/${name}`]);
    }
    if (reply.to === awaited?.id) awaited.resolve(reply);
    else if (!reply.error) activity.show(reply.to ? { html: reply.html } : reply); // another view acts on its own effects
  }

  model.on("change:_reply", receive);
  clearStill();
  activity.start();
  return () => {
    model.off("change:_reply", receive);
    activity.stop();
  };
}

export default { render };
