// A form for the fields of one Go value.

import { draw } from "./app.js";
import { h } from "./dom.js";
import { editable, icon } from "./widgets.js";

// Groups with more fields than this start folded.
const OPEN_UP_TO = 4;

// Form remembers what was refused, and which groups were folded or unfolded.
export class Form {
  refused = new Map();
  flipped = new Set();

  // save({path, text, json}) throws if the value is refused.
  // extra(field) may add something to the row of each top-level field.
  constructor(save, extra = () => null) {
    Object.assign(this, { save, extra });
  }

  view(root, disabled = false) {
    if (root.kind !== "group") return h(".fields", this.row({ ...root, name: "value" }, [], disabled));
    const isRecord = root.text === "" || (root.text.startsWith("{") && !root.type.startsWith("map"));
    if (isRecord && !root.fields) return null;
    return h(".fields", this.parts(isRecord ? { ...root, text: "" } : root, [], disabled));
  }

  parts(group, path, disabled) {
    return [
      group.fields?.map((field) => this.row(field, [...path, field.name], disabled)),
      group.more > 0 && h(".field-note", `and ${group.more} more`),
      group.text && !disabled && this.row({ name: "as JSON", kind: "json", text: group.text, whole: true }, path, disabled),
    ];
  }

  row(field, path, disabled) {
    if (field.kind === "group" && !field.fields && field.text) field = { ...field, kind: "json" }; // an empty list or map
    const key = JSON.stringify([field.whole ?? false, ...path]);
    const extra = path.length === 1 && !field.whole && this.extra(field);
    if (field.kind === "group") return this.group(field, path, key, disabled, extra);
    const refusal = this.refused.get(key);
    return h(".field", { key, class: field.whole && "whole" },
      h("label.field-line",
        h("span.field-name", { title: `${field.name} ${field.type ?? ""}` }, field.name),
        this.input(field, path, key, disabled),
        field.kind === "entity" && field.text !== "0"
          ? h("a.field-type", { href: `#entities/${field.text}`, title: "Show this entity" }, field.note || "show")
          : h("span.field-type", { title: field.type }, field.type)),
      extra,
      refusal && h(".field-error", { role: "alert" }, refusal.message));
  }

  group(field, path, key, disabled, extra) {
    const size = (field.fields?.length ?? 0) + (field.more ?? 0);
    const open = (size <= OPEN_UP_TO && path.length < 3) !== this.flipped.has(key);
    const flip = () => {
      if (!this.flipped.delete(key)) this.flipped.add(key);
      draw();
    };
    return h(".field.field-group", { key },
      h("button.field-line", { "aria-expanded": String(open), onclick: flip },
        h("span.field-name", icon("chevron"), field.name),
        h("span.field-preview", open ? "" : preview(field)),
        h("span.field-type", { title: field.type }, field.type)),
      extra,
      open && h(".field-parts", this.parts(field, path, disabled)));
  }

  input(field, path, key, disabled) {
    if (field.kind === "fixed") return h("span.field-fixed", { title: "This cannot be edited" }, field.text);
    const commit = (text) => this.commit(key, { path, text, json: field.kind === "json" });
    const name = path.join(".");
    if (field.kind === "bool") {
      return h("span.field-check", h("input", { type: "checkbox", name, disabled, checked: field.text === "true", onchange: (e) => commit(String(e.target.checked)) }));
    }
    const refusal = this.refused.get(key);
    const multiline = field.kind === "text" && field.text.includes("\n"); // an input would drop the breaks
    return h(multiline ? "textarea" : "input", {
      name, readonly: disabled, spellcheck: "false", autocomplete: "off", "aria-invalid": refusal && "true",
      value: refusal?.text ?? shorten(field),
      ...editable(refusal?.text ?? field.text, commit, () => this.refused.delete(key) && draw(), field.text),
    });
  }

  async commit(key, edit) {
    try {
      await this.save(edit);
      this.refused.delete(key);
    } catch (error) {
      this.refused.set(key, { text: edit.text, message: error.message });
    }
    draw();
  }
}

// A live fraction with seventeen digits is unreadable.
function shorten({ kind, text }) {
  if (kind !== "number" || text.length < 10 || !/^-?\d+\.\d+$/.test(text)) return text;
  const n = Number(text);
  return Math.abs(n) >= 1 ? n.toFixed(4) : n.toPrecision(4);
}

function preview(field) {
  if (field.kind !== "group") return shorten(field);
  return `[${(field.fields ?? []).slice(0, 8).map(preview).join(", ")}]`;
}
