// The prefab file that is being edited, and what can be done to it.

import { call } from "./api.js";
import { act, draw, toast } from "./app.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";

const STORED = `herald-draft ${location.pathname}`;

// file is the name to save under. opened is {file, version} as read or last saved.
// at is the place of the node that is shown: the index of a prefab, then of each child.
const blank = () => ({ file: "prefab.json", opened: null, prefabs: [{ Name: "NewPrefab" }], at: [0], dirty: false, named: false });

export const draft = { ...blank(), ...restore(), view: null, tried: null };

// A reload of the page must not lose work, though storage may be turned off or full.
function restore() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED));
  } catch {
    return null;
  }
}

function store() {
  try {
    sessionStorage.setItem(STORED, JSON.stringify({ ...draft, view: null, tried: null }));
  } catch {}
}

export function nodeAt(place, prefabs = draft.prefabs) {
  return place.reduce((parent, i) => parent.Children[i], { Children: prefabs });
}

// Each step waits for the one before, so that quick edits build on each other.
let queue = Promise.resolve();

function inTurn(step) {
  const done = queue.then(step).finally(() => {
    store();
    draw();
  });
  queue = done.catch(() => {}); // the caller shows the error
  return done;
}

// Nothing is taken over until the program has answered, so a refusal changes nothing.
async function show(next, change) {
  const { prefabs, at, file } = { ...draft, ...next };
  const view = await call("draft", { prefabs, at, file, change });
  Object.assign(draft, next, { view, prefabs: view.prefabs });
}

export function select(at = draft.at) {
  return act(() => inTurn(() => show({ at })));
}

// edit has change(node, next) alter a copy of the shown node, or of the whole draft.
export function edit(change) {
  const at = draft.at;
  return act(() => inTurn(() => {
    const next = { prefabs: structuredClone(draft.prefabs), at, dirty: true };
    change(nodeAt(at, next.prefabs), next);
    // A new file is named after its first prefab, until the user names it.
    const stem = next.prefabs[0].Name?.replace(/[^\p{L}\p{N}_-]+/gu, "-").toLowerCase();
    if (!draft.named && stem) next.file = stem + draft.file.match(/\.\w+$/)[0];
    return show(next);
  }));
}

export function setField(change) {
  const at = draft.at;
  return inTurn(() => show({ at, dirty: true }, change));
}

export function setFile(file) {
  return act(() => inTurn(() => show({ file: file.trim(), named: true })));
}

export function setFormat(extension) {
  return act(() => inTurn(() => show({ file: draft.file.replace(/(\.(jsonc?|xml))?$/i, extension) })));
}

// open opens a file, or starts a new one.
export function open(file) {
  return act(() => inTurn(async () => {
    if (draft.dirty && !(await ask("Discard your changes?", `${draft.file} has changes that are not saved.`, "Discard"))) return;
    const next = { ...blank(), tried: null };
    if (file) {
      const { prefabs, version } = await call("open", { file });
      Object.assign(next, { file, opened: { file, version }, named: true }, prefabs && { prefabs });
    }
    await show(next);
  }));
}

export function tryOut() {
  return act(() => inTurn(async () => (draft.tried = await call("try", { prefabs: draft.prefabs, at: draft.at }))));
}

export function save() {
  return act(() => inTurn(async () => {
    const { prefabs, file, opened } = draft;
    let result = await call("save", { prefabs, file, version: opened?.file === file ? opened.version : "" });
    while (result.warnings) {
      if (!(await ask(`Save ${file}?`, result.warnings.map((warning) => h("p", warning)), "Save anyway"))) return;
      result = await call("save", { prefabs, file, version: result.version, confirmed: true });
    }
    Object.assign(draft, { opened: { file, version: result.version }, dirty: false, named: true });
    toast(result.note ? `Saved ${file}, but ${result.note}` : `Saved ${file}`);
  }));
}
