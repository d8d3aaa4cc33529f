import { computed, signal } from "@preact/signals";
import { preference } from "../preference.js";

const query = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(query.matches);
query.addEventListener("change", () => (isSystemDark.value = query.matches));

const theme = preference("theme", ["system", "light", "dark"], "system");

export const isDark = computed(() => (theme.value === "system" ? isSystemDark.value : theme.value === "dark"));

/** Going back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const wantsDark = !isDark.value;
  theme.value = wantsDark === isSystemDark.value ? "system" : wantsDark ? "dark" : "light";
}
