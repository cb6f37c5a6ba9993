// How a traced message is put into words, and a list of them that outlasts the trace.

import { app } from "./app.js";
import { h } from "./dom.js";
import { badge, count, empty, entityLink } from "./widgets.js";

// merge puts fresh rows ahead of older ones, so that a rare message stays in sight.
export function merge(fresh, older, most) {
  const numbers = new Set(fresh.map((m) => m.number));
  return [...fresh, ...older.filter((m) => !numbers.has(m.number))].slice(0, most);
}

// A timer belongs to the frame in which it fires.
export function frameOf(m) {
  return Math.max(m.frame, m.arrived);
}

export function actor({ code, entity }) {
  return [h("span.code-name", code), entity && [h("span.muted", " on "), entityLink(entity)]];
}

export function target(m) {
  if (m.to) return entityLink(m.to);
  return h("span.muted", { Emit: "listeners", Broadcast: "everyone", BroadcastNow: "everyone" }[m.route] ?? "nobody");
}

export function outcome(m) {
  if (m.dead) return badge(m.dead, "bad", "A dead letter");
  if (m.cancelled) return badge("cancelled", "warn");
  if (m.receipts.length === 0) return m.route === "lifecycle" ? null : badge("waiting");
  const takers = [...new Set(m.receipts.filter((r) => r.action === "got").map((r) => r.code))];
  const deeds = [...new Set(m.receipts.filter((r) => r.action !== "got").map((r) => `${r.code} ${r.action} it`))];
  return [takers.join(", "), m.more > 0 && h("span.muted", ` (${count(m.receipts.length + m.more)} in all)`), " ", deeds.map((deed) => badge(deed, "warn"))];
}

export function nothingRecorded(title, ...hint) {
  return app.status?.recording === false ? empty("Not recording", "Turn on Record, at the top, to trace messages and time updates.") : empty(title, hint);
}
