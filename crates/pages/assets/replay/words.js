// The script's text, in the page's language. It comes from `player.ftl`.
import { byId } from "../dom.js";

/** @type {Record<string, string>} */
const MESSAGES = JSON.parse(byId("words", HTMLScriptElement).text);

/**
 * @param {string} id
 * @param {Record<string, string | number>} variables
 */
export function say(id, variables = {}) {
  return MESSAGES[id].replace(/\{\$(\w+)\}/g, (_, name) => String(variables[name]));
}
