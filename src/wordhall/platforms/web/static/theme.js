// Light or dark. The choice belongs to this browser, and every page applies it by loading this.

import { recall, remember } from "./storage.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export const isDark = () => (recall("theme") ? recall("theme") === "dark" : systemIsDark.matches);

export function applyTheme() {
  document.documentElement.classList.toggle("dark", isDark());
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", isDark() ? "#12181c" : "#f5f1e8");
}

/** Choosing what the system has means following it. @param {boolean} dark */
export const chooseTheme = (dark) => remember("theme", dark === systemIsDark.matches ? "" : dark ? "dark" : "light");

systemIsDark.addEventListener("change", applyTheme);
applyTheme();
