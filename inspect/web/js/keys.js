// The keys that work everywhere outside a text box.

import { go, readOnly } from "./app.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { control, togglePause } from "./status.js";
import { toggleTheme } from "./theme.js";

const legend = [
  ["1 – 5", "Switch view"],
  ["/", "Search"],
  ["↑ ↓", "Move in a list"],
  ["← →", "Fold or unfold an entity's children"],
  ["Enter", "Set the field that you typed in"],
  ["Esc", "Take back what you typed, and leave the box"],
  ["P", "Pause or resume"],
  ["S", "Step one frame"],
  ["T", "Light or dark"],
];

export function showKeys() {
  ask("Keys", h("dl.keys", legend.map(([keys, meaning]) => [h("dt", h("kbd", keys)), h("dd", meaning)])));
}

export function listenForKeys(views) {
  const actions = {
    "/": () => document.querySelector("input.search")?.select(),
    "?": showKeys,
    p: () => readOnly() || togglePause(),
    s: () => readOnly() || control("step"),
    t: toggleTheme,
    ...Object.fromEntries(views.map((view, i) => [i + 1, () => go(view.name, view.selection)])),
  };
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.target.matches("input:not([type=checkbox]), textarea, select")) {
      if (event.key === "Escape") event.target.blur();
      return;
    }
    const action = actions[event.key?.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
