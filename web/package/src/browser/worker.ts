import { serve } from "../worker/serve.js";

const handle = serve((message) => postMessage(message));
addEventListener("message", ({ data }) => handle(data));
