// Joins the parts of the replay to its controls.
import { byId } from "../dom.js";
import { Chart } from "./chart.js";
import { Field, statItems } from "./field.js";
import { Story } from "./story.js";
import { Timeline } from "./timeline.js";
import { say } from "./words.js";
/** @import { ReplayData } from "./timeline.js" */

const STEP_MILLISECONDS = 800;

/** @type {ReplayData} */
const data = JSON.parse(byId("data", HTMLScriptElement).text);
const timeline = new Timeline(data);
const playButton = byId("play", HTMLButtonElement);
const scrubber = byId("scrub", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
const caption = byId("caption", HTMLElement);
const allStats = byId("all-stats", HTMLInputElement);
const field = new Field(byId("field", HTMLElement), data, timeline);
const story = new Story(byId("log", HTMLElement), data.steps, stopAt);
const chartParts = {
  title: byId("chart-title", HTMLElement),
  picker: byId("chart-view", HTMLSelectElement),
  root: byId("chart", HTMLElement),
};
const chart = new Chart(chartParts, data, stopAt);
/** @type {number | undefined} The timer of the next step, while the fight plays. */
let timer;

/** @param {number} goal */
function showStep(goal) {
  timeline.seek(goal);
  const { position, step, last } = timeline;
  field.show();
  story.show(position);
  chart.show(position);
  byId("variables", HTMLElement).replaceChildren(...statItems(timeline.fight.stat));
  byId("place", HTMLElement).textContent = say("player-place", { round: step.round, last: data.steps[last].round });
  caption.textContent = step.text;
  scrubber.valueAsNumber = position;
  scrubber.ariaValueText = say("player-step", { round: step.round, text: step.text });
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearTimeout(timer);
  timer = isPlaying ? setTimeout(advance, STEP_MILLISECONDS / Number(speed.value)) : undefined;
  playButton.ariaLabel = say(isPlaying ? "player-pause" : "player-play");
  playButton.classList.toggle("playing", isPlaying);
  // A screen reader can't keep up with a fight that is playing.
  caption.ariaLive = isPlaying ? "off" : "polite";
}

function advance() {
  showStep(timeline.position + 1);
  setPlaying(timeline.position < timeline.last);
}

function togglePlay() {
  if (timer !== undefined) setPlaying(false);
  else if (timeline.position < timeline.last) advance();
  else {
    showStep(0);
    setPlaying(true);
  }
}

/** @param {number} position */
function stopAt(position) {
  setPlaying(false);
  showStep(position);
}

/** @param {1 | -1} direction */
function skipRound(direction) {
  let position = timeline.position + direction;
  while (position > 0 && position < timeline.last && data.steps[position].kind !== "round") position += direction;
  stopAt(position);
}

/** Goes to the round that the address names, as in `#round-3`. */
function followAddress() {
  const round = Number(/^#round-(\d+)$/.exec(location.hash)?.[1] ?? 0);
  stopAt(data.steps.findIndex((step) => step.round === round));
}

/** @type {[button: string | null, key: string, act: () => void][]} */
const ACTIONS = [
  ["play", " ", togglePlay],
  ["back", "ArrowLeft", () => stopAt(timeline.position - 1)],
  ["forward", "ArrowRight", () => stopAt(timeline.position + 1)],
  ["round-back", "Shift+ArrowLeft", () => skipRound(-1)],
  ["round-forward", "Shift+ArrowRight", () => skipRound(1)],
  [null, "Home", () => stopAt(0)],
  [null, "End", () => stopAt(timeline.last)],
];

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  // Space plays and pauses wherever the focus is, so Enter stands in for it on a checkbox.
  if (event.key === "Enter" && event.target === allStats) allStats.click();
  if (event.key !== " " && event.target instanceof HTMLSelectElement) return;
  const action = ACTIONS.find(([, key]) => key === (event.shiftKey ? "Shift+" : "") + event.key);
  if (!action) return;
  event.preventDefault();
  if (event.key !== " " || !event.repeat) action[2]();
}

/** Tells the styles how much of the window the masthead takes. */
function fitWindow() {
  const replay = byId("replay", HTMLElement);
  replay.style.setProperty("--above", `${replay.offsetTop}px`);
  story.show(timeline.position);
}

for (const [id, , act] of ACTIONS) if (id) byId(id, HTMLButtonElement).addEventListener("click", act);
scrubber.max = String(timeline.last);
scrubber.addEventListener("input", () => stopAt(scrubber.valueAsNumber));
document.addEventListener("keydown", onKey);
// Some browsers press the focused control as Space comes up.
document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
window.addEventListener("hashchange", followAddress);
window.addEventListener("resize", fitWindow);
fitWindow();
followAddress();
