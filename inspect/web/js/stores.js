// A picture of each store: which instances update on this frame, which wait, and which are detached.

import { h } from "./dom.js";
import { count } from "./widgets.js";

const CELLS_UP_TO = 48; // a larger store is drawn to scale, and not cell by cell

function stretch(size, tone, title, asCells) {
  if (asCells) return h(".cells", { title }, Array.from({ length: size }, () => h("i.cell", { class: tone })));
  return h("i.stretch", { class: tone, title, style: { flexGrow: size } });
}

function store(s) {
  const asCells = s.attached + s.detached <= CELLS_UP_TO;
  const rates = [...new Set(s.lanes?.map((lane) => lane.every))].sort((a, b) => a - b);
  const pace = !s.updates ? "no update" : rates.length > 0 && (String(rates) === "1" ? "every frame" : `every ${rates.join(", ")} frames`);
  const lane = (l) => stretch(l.count, l.due ? "due" : "waiting", s.updates ? `${count(l.count)} that update together, every ${l.every}` : count(l.count), asCells);
  return h("tr.store", { key: s.name, "data-store": s.name },
    h("td", h(".clip", { title: s.name }, s.name), h(".hint", [`${count(s.bytes)} B`, pace].filter(Boolean).join(" · "))),
    h("td", h(".strip", { class: asCells && "small" }, s.lanes?.map(lane), s.detached > 0 && stretch(s.detached, "out", `${count(s.detached)} detached`, asCells))),
    h("td.number", s.updates ? count(s.due) : "–"),
    h("td.number", count(s.attached)),
    h("td.number", count(s.detached)));
}

export function stores(all) {
  const key = (tone, text) => h("span.key", h("i.cell", { class: tone }), text);
  return h("article.card.wide", { id: "stores" },
    h("header", h("h3", "Stores"), h("span.grow"), key("due", "due this frame"), key("waiting", "attached"), key("out", "detached")),
    h("table.data.stores",
      h("thead", h("tr", h("th", "Type"), h("th", "Instances, grouped by the frame on which they update"), ["Due", "Attached", "Detached"].map((name) => h("th.number", name)))),
      h("tbody", all.filter((s) => s.attached + s.detached > 0).sort((a, b) => b.updates - a.updates).map(store))),
    h("footer", "A frame walks only the bright stretches, each one a run of memory. Pause and step to watch them move."));
}
