// A report reads the same without this script. It adds a button to copy the command, and in a frame it lets the reader
// ask the host for a fight.
import { byId } from "./dom.js";

const command = byId("command", HTMLElement);
const copyButton = byId("copy", HTMLButtonElement);
const isFramed = parent !== window;

/** Copies the command, which is selected, and says whether it could. */
async function copy() {
  // A sandboxed frame may not use the clipboard's own interface.
  if (isFramed) return document.execCommand("copy");
  try {
    await navigator.clipboard.writeText(command.textContent ?? "");
    return true;
  } catch {
    return false;
  }
}

/** @param {HTMLElement} fight */
function offer(fight) {
  const ask = () => parent.postMessage({ turnwright: "run", command: fight.dataset.run }, "*");
  fight.role = "link";
  fight.tabIndex = 0;
  fight.title = command.dataset.watch ?? "";
  fight.addEventListener("click", ask);
  fight.addEventListener("keydown", (event) => event.key === "Enter" && ask());
}

/**
 * In a `srcdoc` frame, a link to a part of the page would load the host's own address.
 * @param {HTMLAnchorElement} link
 */
function keepWithin(link) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const part = byId(link.getAttribute("href")?.slice(1) ?? "", HTMLElement);
    part.tabIndex = -1;
    part.focus({ preventScroll: true });
    part.scrollIntoView();
  });
}

copyButton.hidden = false;
copyButton.addEventListener("click", async () => {
  getSelection()?.selectAllChildren(command);
  copyButton.textContent = copyButton.dataset[(await copy()) ? "copied" : "selected"] ?? "";
});
if (isFramed) {
  for (const fight of document.querySelectorAll("span")) if (fight.dataset.run) offer(fight);
  document.querySelectorAll("a").forEach(keepWithin);
}
