// The notebook's host: events go to the kernel, and replies come back in the `_reply` trait.

import { SETTINGS, applySetting } from "./settings.js";
import { View, element } from "./view.js";

function render({ model, el }) {
  const view = element("div", { className: "tg-view", innerHTML: model.get("_reply").html ?? "" });
  const root = element("div", { className: "tg tg-activity" }, view);
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", model.get("_title"));
  root.setAttribute("data-lm-suppress-shortcuts", ""); // or JupyterLab takes the keys as commands
  el.append(root);

  let awaited = null;
  const activity = new View(root, {
    ask: (event) =>
      new Promise((resolve) => {
        awaited = { id: event.entropy, resolve };
        model.send({ ...event, id: awaited.id });
      }),
    retry: () => activity.start(),
  });

  function receive() {
    const reply = model.get("_reply");
    for (const name in SETTINGS) {
      if (`setting/${name}` in (reply.changes ?? {})) applySetting(name, reply.changes[`setting/${name}`]);
    }
    if (reply.to === awaited?.id) awaited.resolve(reply);
    else if (!reply.error) activity.show(reply.to ? { html: reply.html } : reply); // another view acts on its own effects
  }

  model.on("change:_reply", receive);
  activity.start();
  return () => {
    model.off("change:_reply", receive);
    activity.stop();
  };
}

export default { render };
