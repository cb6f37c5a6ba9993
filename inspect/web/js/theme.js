// Light or dark: the system's choice, until the user makes one.

const root = document.documentElement;

function remember(theme) {
  try {
    if (theme) localStorage.setItem("herald-theme", theme);
    return localStorage.getItem("herald-theme");
  } catch {
    return null; // storage may be turned off
  }
}

root.style.colorScheme = remember() ?? "";

export function toggleTheme() {
  const dark = root.style.colorScheme ? root.style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.style.colorScheme = dark ? "light" : "dark";
  remember(root.style.colorScheme);
}
