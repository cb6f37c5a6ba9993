// Puts the page together.

import { app, go, refresh, route, toast } from "./app.js";
import { h, patch } from "./dom.js";
import { header } from "./header.js";
import { listenForKeys } from "./keys.js";
import { watchStatus } from "./status.js";
import entities from "./view-entities.js";
import frame from "./view-frame.js";
import graph from "./view-graph.js";
import messages from "./view-messages.js";
import prefabs from "./view-prefabs.js";

// A view has a name, a title and render(). It may have enter(), called when it
// comes into sight, and reset(), called when the host replaces the world.
const views = [entities, messages, graph, frame, prefabs];
let current = null;

app.render = () => patch(document.getElementById("app"), [
  header(views),
  app.trouble && h(".banner", { id: "trouble", role: "alert" }, app.trouble),
  h("main", { key: current.name, class: `view-${current.name}` }, current.render()),
  h(".toasts", { role: "status" }, app.toast && h(".toast", { id: "toast", class: app.toast.failed && "failed" }, app.toast.text)),
]);

function follow() {
  const view = views.find((each) => each.name === route().view);
  if (!view) return go(views[0].name, "", { replace: true });
  if (view !== current) view.enter?.();
  current = Object.assign(view, { selection: route().selection });
  refresh();
}

watchStatus(() => {
  for (const view of views) {
    view.reset?.();
    view.selection = ""; // IDs and message numbers mean something else now
  }
  go(current.name, "", { replace: true });
  toast("The host has replaced the world");
});
listenForKeys(views);
addEventListener("hashchange", follow);
document.addEventListener("visibilitychange", refresh);
follow();
