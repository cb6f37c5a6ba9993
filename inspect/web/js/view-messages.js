// The Messages view: a live log, and the chain of causes of the chosen message.

import { call } from "./api.js";
import { app, draw, go, poll, refresh, route, showing } from "./app.js";
import { chainPane, resetChain } from "./chain.js";
import { h } from "./dom.js";
import { actor, frameOf, merge, nothingRecorded, outcome, target } from "./message-parts.js";
import { badge, count, searchBox, toggle } from "./widgets.js";

const FETCHED = 100;
const KEPT = 200;

let filter = { query: "", deadOnly: false, hideLifecycle: false };
let rows = [];
let stale = true; // the rows are not those of the filter
let live = true;
let movedAt = 0; // rows hold still under a pointer that is aiming at one

const aiming = () => performance.now() - movedAt < 1500;

poll(showing("messages"), 300, async () => {
  const held = () => !stale && (!live || aiming());
  if (held()) return;
  const asked = filter;
  const fresh = await call("messages", { ...filter, limit: FETCHED });
  if (asked !== filter || held()) return;
  [rows, stale] = [merge(fresh, stale ? [] : rows, KEPT), false];
});

export function filterMessages(change) {
  [filter, stale] = [{ ...filter, ...change }, true];
  refresh();
}

function choose(m, options) {
  live = false;
  go("messages", m.number, options);
}

function onKey(event) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by || rows.length === 0) return;
  event.preventDefault();
  const next = rows[Math.max(0, rows.findIndex((m) => String(m.number) === route().selection) + by)];
  if (!next) return;
  choose(next, { replace: true });
  document.getElementById(`message-${next.number}`)?.scrollIntoView({ block: "nearest" });
}

function row(m) {
  return h("tr.message-row", { id: `message-${m.number}`, "aria-selected": String(String(m.number) === route().selection), onclick: () => choose(m) },
    h("td.id", frameOf(m)),
    h("td.message-text", { title: m.text }, m.text),
    h("td", actor(m.from)),
    h("td", target(m)),
    h("td.muted", m.route),
    h("td", outcome(m)));
}

function toolbar() {
  const dead = app.status?.deadLetters ?? 0;
  return h("header.bar",
    searchBox("message-search", "Filter by message, component, name or ID; -word hides", filter.query, (query) => filterMessages({ query }), { onkeydown: onKey }),
    toggle("dead-only", ["Dead letters", badge(count(dead), dead ? "bad" : "")], filter.deadOnly, (deadOnly) => filterMessages({ deadOnly })),
    toggle("lifecycle", "Lifecycle", !filter.hideLifecycle, (on) => filterMessages({ hideLifecycle: !on })),
    toggle("live", "Live", live, (on) => {
      live = on;
      draw();
    }));
}

function log() {
  const pointer = { onpointermove: (e) => (e.movementX || e.movementY) && (movedAt = performance.now()), onpointerleave: () => (movedAt = 0) };
  return h(".scroll", { id: "log", tabindex: 0, onkeydown: onKey, ...pointer },
    h("table.log", { role: "grid" },
      h("thead", h("tr", ["Frame", "Message", "From", "To", "Route", "Result"].map((name) => h("th", name)))),
      h("tbody", rows.map(row))),
    rows.length === 0 && !stale && nothingRecorded("No messages", "Those that pass the filter appear here as they are posted."));
}

export default {
  name: "messages",
  title: "Messages",
  enter() {
    [live, movedAt] = [true, 0];
  },
  reset() {
    [rows, stale, live] = [[], true, true];
    resetChain();
  },
  render: () => [h("section.pane", toolbar(), log()), chainPane()],
};
