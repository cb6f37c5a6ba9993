// Keys are known by position, so WASD works on any layout.
const buttons = {
  KeyW: "Up", KeyA: "Left", KeyS: "Down", KeyD: "Right",
  ArrowUp: "Up", ArrowLeft: "Left", ArrowDown: "Down", ArrowRight: "Right",
  Space: "Attack", KeyF: "Fire",
};
const commands = { KeyP: "pause", KeyK: "save", KeyL: "load", KeyR: "restart" };

// watchKeys calls send with the buttons that are held, whenever that changes.
export function watchKeys(send) {
  const held = new Set();
  const report = (Command) => send({ Buttons: Object.fromEntries([...held].map((code) => [buttons[code], true])), Command });

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !(buttons[event.code] || commands[event.code])) return;
    event.preventDefault();
    if (event.repeat) return;
    if (buttons[event.code]) held.add(event.code);
    report(commands[event.code]);
  });
  addEventListener("keyup", (event) => {
    if (held.delete(event.code)) report();
  });
  addEventListener("blur", () => {
    held.clear();
    report();
  });
}
