// The recent mail of the selected entity.

import { call } from "./api.js";
import { go, poll, route, showing } from "./app.js";
import { h } from "./dom.js";
import { actor, frameOf, merge, nothingRecorded, outcome, target } from "./message-parts.js";

const MOST = 50;
const PER_TYPE = 8; // so that a message of every frame does not crowd out the rest

let mail = { id: null, rows: [] };

poll(() => showing("entities")() && !["", "0"].includes(route().selection), 400, async () => {
  const id = route().selection;
  const rows = await call("messages", { entity: id, limit: MOST, perType: PER_TYPE });
  const all = merge(rows, mail.id === id ? mail.rows : [], 2 * MOST);
  const byType = Map.groupBy(all, (m) => m.type);
  mail = { id, rows: all.filter((m) => byType.get(m.type).indexOf(m) < PER_TYPE).slice(0, MOST) };
});

export function resetMail() {
  mail = { id: null, rows: [] };
}

// lastDetached returns the latest Detached that a component got, if the trace saw it.
export function lastDetached(id, type) {
  return mail.id === id && mail.rows.find((m) => m.type === "Detached" && m.to?.id === id && m.receipts[0]?.code === type);
}

function letter(m) {
  const incoming = m.from.entity?.id !== mail.id || m.to?.id === mail.id;
  return h("li.letter", { key: m.number, onclick: () => go("messages", m.number) },
    h(".letter-line",
      h("a.message-text", { href: `#messages/${m.number}`, title: m.text, onclick: (e) => e.stopPropagation() }, m.text),
      h("span.id", `frame ${frameOf(m)}`)),
    h(".letter-line", h("span.clip", h("span.muted", incoming ? "from " : "to "), incoming ? actor(m.from) : target(m))),
    (m.dead || m.cancelled || m.route === "lifecycle" || m.receipts.some((r) => r.action !== "got")) && h(".letter-line", h("span.clip", !m.dead && m.receipts.some((r) => r.action === "got") && h("span.muted", "got by "), outcome(m))));
}

export function entityMail(entity) {
  const rows = mail.id === entity?.id ? mail.rows : [];
  return [
    h("h2.caption", "Recent mail"),
    h(".scroll", { id: "mail" },
      rows.length > 0 ? h("ol", rows.map(letter)) : entity && nothingRecorded("Nothing yet", "What it gets and posts appears here.")),
  ];
}
