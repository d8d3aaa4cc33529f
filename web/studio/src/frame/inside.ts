/** Runs in an answer's frame, before the page's own policy and script. The sandbox leaves it only messages. */

const { theme: firstTheme, scroll: firstScroll } = document.currentScript?.dataset ?? {};
const darkRules = new Set<CSSMediaRule>();
const tell = (message: object): void => parent.postMessage(message, "*");

/** A page follows the system's theme, and the studio's may be the other. */
function showTheme(theme: string | undefined): void {
  for (const rule of Array.from(document.styleSheets).flatMap((sheet) => Array.from(sheet.cssRules))) {
    if (rule instanceof CSSMediaRule && rule.conditionText === "(prefers-color-scheme: dark)") darkRules.add(rule);
  }
  for (const rule of darkRules) rule.media.mediaText = theme === "dark" ? "all" : "not all";
  document.documentElement.style.colorScheme = theme ?? "";
}

function settle(): void {
  // A frame in a process of its own may load before it is told its size.
  if (!innerHeight) return addEventListener("resize", settle, { once: true });
  scrollTo({ top: Number(firstScroll), behavior: "instant" });
  addEventListener("scroll", () => tell({ turnwright: "scroll", top: scrollY }));
  tell({ turnwright: "ready" });
}

addEventListener("DOMContentLoaded", () => {
  showTheme(firstTheme);
  settle();
});

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if ("top" in data) scrollTo({ top: data.top, behavior: "instant" });
  else showTheme(data.theme);
});

// A link within the page would be taken from the studio's address, and load that in the frame.
addEventListener("click", (event) => {
  const address = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
  if (!address) return;
  event.preventDefault();
  document.getElementById(address.slice(1))?.scrollIntoView();
});

addEventListener("dragenter", (event) => event.dataTransfer?.types.includes("Files") && tell({ turnwright: "drag" }));

export {};
