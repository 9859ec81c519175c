// Light or dark, for every page and every book of the host.
const root = document.documentElement;

export function switchTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  try {
    localStorage.setItem("sarkad.theme", root.dataset.theme);
  } catch {
    // With storage blocked, the choice lasts for this page.
  }
}
