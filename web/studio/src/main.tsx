import "./theme.css";
import { render } from "preact";
import { warmUp } from "./engine.js";
import { App } from "./shell/app.js";
import { followAddress, screen } from "./shell/navigation.js";

followAddress();
// If the engine can't start, the app says so.
if (screen.value.kind === "gallery") warmUp().catch(() => {});
render(<App />, document.getElementById("studio")!);
