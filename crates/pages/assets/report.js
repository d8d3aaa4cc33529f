// A report reads the same without this script, which only adds a button to copy the command.
import { byId } from "./dom.js";

const command = byId("command", HTMLElement);
const copyButton = byId("copy", HTMLButtonElement);

copyButton.hidden = false;
copyButton.addEventListener("click", async () => {
  getSelection()?.selectAllChildren(command);
  try {
    await navigator.clipboard.writeText(command.textContent ?? "");
    copyButton.textContent = "Copied";
  } catch {
    copyButton.textContent = "Selected";
  }
});
