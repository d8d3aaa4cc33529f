import "./theme.css";
import { render } from "preact";
import { engine, warmUp } from "./engine.js";
import { App } from "./shell/app.js";
import { followAddress, screen } from "./shell/navigation.js";

followAddress();
// A game that is open by then must not wait behind the warm-up. If the engine can't start, the app says so.
engine.then(() => (screen.peek().kind === "gallery" ? warmUp() : undefined)).catch(() => {});
render(<App />, document.getElementById("studio")!);
