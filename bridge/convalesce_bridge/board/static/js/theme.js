import { recall, remember } from "./preferences.js";

const root = document.documentElement;

/** Follow the device until the viewer chooses. */
export function applyTheme() {
  const prefersLight = matchMedia("(prefers-color-scheme: light)");
  const apply = () => {
    root.dataset.theme = recall("theme") ?? (prefersLight.matches ? "light" : "dark");
  };
  prefersLight.addEventListener("change", apply);
  apply();
}

export function switchTheme() {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  remember("theme", root.dataset.theme);
}
