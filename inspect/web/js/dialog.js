// The one modal dialog.

import { h, patch } from "./dom.js";

// ask resolves to whether the user chose the action. Without one it only informs.
export function ask(title, body, action) {
  const dialog = document.getElementById("dialog");
  patch(dialog, [
    h("h2", title),
    h(".dialog-body", body),
    h("footer",
      h("button", { id: "dialog-cancel", autofocus: true, onclick: () => dialog.close("") }, action ? "Cancel" : "Close"),
      action && h("button.danger", { id: "dialog-confirm", onclick: () => dialog.close("yes") }, action)),
  ]);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}
