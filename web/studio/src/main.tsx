import "./theme.css";
import { render } from "preact";
import { t } from "./i18n.js";
import "./engine.js";

render(<h1>{t("studio-name")}</h1>, document.getElementById("studio")!);
