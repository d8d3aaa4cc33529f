// Plays a fight through `turnwright play --json`, always taking the first option.
// Usage: node examples/client.mjs [PATH_TO_TURNWRIGHT]
import { spawn } from "node:child_process";
import console from "node:console";
import process from "node:process";
import { createInterface } from "node:readline";

const engine = spawn(process.argv[2] ?? "turnwright", ["play", "--json"], { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();

async function send(request) {
  engine.stdin.write(JSON.stringify(request) + "\n");
  const reply = JSON.parse((await replies.next()).value);
  if (reply.error) throw new Error(reply.error.message);
  for (const { event, target, after } of reply.events) {
    if (event === "damage") console.log(`unit ${target} is down to ${after} HP`);
  }
  return reply;
}

let reply = await send({ do: "start", game: "ogre", params: { potions: 1 }, seed: 7 });
while (reply.menu) {
  console.log(`choosing ${reply.menu.options[0].label}`);
  reply = await send({ do: "choose", option: 0 });
}
console.log(`winner: ${reply.result.winner}, rounds: ${reply.result.rounds}`);
engine.stdin.end();
