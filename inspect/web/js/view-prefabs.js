// The Prefabs view: the files, the prefab that is being edited, and its text.

import { call } from "./api.js";
import { app, poll, readOnly, showing } from "./app.js";
import { h } from "./dom.js";
import { draft, edit, open, save, select, setFile, setFormat, tryOut } from "./draft.js";
import { prefabNode } from "./prefab-node.js";
import { badge, download, editable, empty, entityLink } from "./widgets.js";

let folder = { files: null, trouble: "" };

const reload = poll(showing("prefabs"), 1500, async () => {
  if (!app.status) return void setTimeout(reload, 50);
  if (readOnly()) return;
  folder = await call("files");
  if (!draft.view) await select();
});

function outline(nodes, above) {
  return nodes?.map((node, i) => {
    const at = [...above, i];
    const style = { paddingLeft: `${12 + 14 * above.length}px` };
    return [
      h("button.choice", { key: String(at), style, "aria-current": String(at) === String(draft.at) && "true", onclick: () => select(at) },
        h("span.clip", { class: !node.Name && "unnamed" }, node.Name || node.Extends || "unnamed")),
      outline(node.Children, at),
    ];
  });
}

function files() {
  const addPrefab = () => edit((_, next) => (next.at = [next.prefabs.push({ Name: `NewPrefab${next.prefabs.length + 1}` }) - 1]));
  return h("nav.pane",
    h(".scroll",
      h("h2.caption", "In this file"),
      h(".outline", { id: "outline" }, outline(draft.prefabs, [])),
      h("h2.caption", "Files"),
      h(".files", { id: "files" }, folder.files?.map((file) =>
        h("button.choice", { key: file, title: file, "aria-current": file === draft.opened?.file && "true", onclick: () => open(file) }, h("span.clip", file)))),
      !folder.files && h("p.hint.inset", folder.trouble ? `Nothing can be saved here: ${folder.trouble}.` : "The folder has no prefab files yet.")),
    h("footer.bar", h("button", { id: "new-file", onclick: () => open() }, "New file"), h("button", { onclick: addPrefab }, "Add prefab")));
}

// A line that wraps hangs under its own indentation.
function line(text) {
  const hang = `${text.search(/\S|$/) + 2}ch`;
  return h("div", { style: { paddingLeft: hang, textIndent: `-${hang}` } }, text);
}

function source() {
  const { text, faults } = draft.view;
  const isXML = /\.xml$/i.test(draft.file);
  const format = (label, extension, chosen) => h("button", { key: label, "aria-pressed": String(chosen), onclick: () => setFormat(extension) }, label);
  return h("aside.pane",
    h("header.bar",
      h("input.grow", { id: "file-name", "aria-label": "File name", spellcheck: "false", value: draft.file, ...editable(draft.file, setFile) }),
      h(".segments", format("JSON", ".json", !isXML), format("XML", ".xml", isXML))),
    faults && h("p.fault", { id: "faults", role: "alert" }, faults),
    h("pre.scroll.source", { id: "source" }, text.split("\n").map(line)),
    h("footer.bar",
      h("button", { id: "try", disabled: Boolean(faults), title: "Spawn it in the running world, without saving", onclick: tryOut }, "Try"),
      h("span.clip.grow.muted", { id: "tried" }, draft.tried && ["Spawned ", entityLink({ ...draft.tried, name: "" })]),
      draft.dirty && badge("unsaved", "warn"),
      folder.trouble
        ? h("button.primary", { id: "download", disabled: Boolean(faults), onclick: () => download(draft.file, text) }, "Download")
        : h("button.primary", { id: "save", disabled: Boolean(faults), onclick: save }, "Save")));
}

export default {
  name: "prefabs",
  title: "Prefabs",
  reset: () => Object.assign(draft, { view: null, tried: null }),
  render() {
    if (app.status?.readOnly) return h("section.pane.whole-view", empty("The editor is off", "The host has made this inspector read-only."));
    return draft.view && [files(), prefabNode(), source()];
  },
};
