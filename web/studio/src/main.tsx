import "./theme.css";
import { render } from "preact";
import { App } from "./shell/app.js";
import { followAddress } from "./shell/navigation.js";

followAddress();
render(<App />, document.getElementById("studio")!);
