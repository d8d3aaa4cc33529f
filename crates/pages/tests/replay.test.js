import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { HOSTILE, PHONE, Workshop, gameNamed } from "./harness.js";

let shop;
before(async () => (shop = await Workshop.open()));
after(() => shop.close());

const caption = (page) => page.textContent("#caption");
const position = async (page) => Number(await page.inputValue("#scrub"));

/** An exact number of a log, or a figure of a page, as a float. */
function valueOf(figure) {
  const [top, bottom = 1] = String(figure).split("/");
  return top / bottom;
}

/** Every unit's HP at the start and after each hit, from the log. */
function hpInLog([header, ...events]) {
  const states = [header.units.map((unit) => valueOf(unit.hp))];
  for (const { event, target, after } of events) {
    if (event !== "damage" && event !== "heal") continue;
    states.push(states.at(-1).map((hp, id) => (id === target ? valueOf(after) : hp)));
  }
  return states;
}

/** The same from the page, which is stepped with this button until it stops. */
async function hpOnPage(page, button) {
  const states = await page.evaluate((button) => {
    const [scrubber, states] = [document.querySelector("#scrub"), []];
    for (let last; last !== scrubber.value; document.querySelector(button).click()) {
      last = scrubber.value;
      if (!document.querySelector("#log > [aria-current]:is(.start, .damage, .heal)")) continue;
      const cards = [...document.querySelectorAll(".unit")].sort((a, b) => a.dataset.unit - b.dataset.unit);
      states.push(cards.map((card) => card.querySelector(".hp output").firstChild.textContent));
    }
    return states;
  }, button);
  return states.map((state) => state.map(valueOf));
}

function duelOf(teamA, teamB) {
  return ["run", "duel", "--params", shop.write("teams.json", JSON.stringify({ team_a: teamA, team_b: teamB }))];
}

for (const game of ["duel", "jrpg"]) {
  test(`the HP shown is the log's at every step of ${game}, forward and back`, async () => {
    shop.exec(["run", game, "--seed", "1", "--log", "fight.jsonl"]);
    shop.exec(["view", "fight.jsonl", "--html", "page.html"]);
    const expected = hpInLog(shop.readLog("fight.jsonl"));
    assert.ok(expected.length > 5);
    await shop.visit(async (page) => {
      assert.match(await page.textContent(".facts"), /Log verified/);
      assert.deepEqual(await hpOnPage(page, "#forward"), expected);
      assert.deepEqual(await hpOnPage(page, "#back"), expected.reverse());
    });
  });
}

test("keys, the scrubber, the log, the chart and the address all move the fight", async () => {
  const { rounds } = shop.make("solve", "boss");
  await shop.visit(async (page) => {
    for (const key of ["Shift+ArrowRight", "Shift+ArrowRight", "ArrowRight", "ArrowLeft"])
      await page.keyboard.press(key);
    assert.equal(await caption(page), "Round 2");
    await page.keyboard.press("End");
    assert.equal(await caption(page), `Victory for player after ${rounds} rounds.`);
    assert.equal(await page.textContent(".unit.dead h3"), "Boss");
    await page.locator("#scrub").fill("7");
    assert.equal(await page.textContent("#log > [aria-current] .line"), await caption(page));
    await page.getByRole("button", { name: "Round 4", exact: true }).click();
    assert.equal(await page.textContent("#place"), `Round 4 of ${rounds}`);
    await page.click("#chart .plot");
    assert.ok(Math.abs((await position(page)) - (await page.getAttribute("#scrub", "max")) / 2) <= 1);
    await page.goto(`${page.url()}#round-11`);
    await page.locator("#caption", { hasText: "Round 11" }).waitFor();
  });
});

test("it plays, pauses, and stops at the end", async () => {
  shop.make("solve", "boss");
  await shop.visit(async (page) => {
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.keyboard.press("Space");
    await page.clock.runFor(2000);
    await page.getByLabel("Pause", { exact: true }).click();
    await page.clock.runFor(2000);
    assert.equal(await position(page), 3);
    await page.selectOption("#speed", "16");
    await page.click("#play");
    await page.clock.runFor(60_000);
    assert.match(await caption(page), /Victory for player/);
    assert.equal(await page.getAttribute("#play", "aria-label"), "Play");
  });
});

test("a status shows its time left, and a figure shows how it came about", async () => {
  shop.make("run", shop.write("game.toml", gameNamed("Imp")), "--seed", "1", "--log", "fight.jsonl");
  const { before, after } = shop.readLog("fight.jsonl").find(({ event }) => event === "modifier");
  await shop.visit(async (page) => {
    await page.getByRole("button", { name: "Round 2", exact: true }).click();
    assert.deepEqual(await page.locator(".status").allTextContents(), ["Imp · 1 left", "Imp · 1 left"]);
    await page.locator("#log .figure").nth(2).click();
    const figures = await page.locator(".working dd").allTextContents();
    assert.deepEqual(figures, [`${before}`, `${before} → ${after}`, `${after}`]);
  });
});

test("a change with no reason given is not put down to the limits on HP", async () => {
  const script = "let amount = 10; amount *= 3 because 'rage'; damage(target, amount - 4)";
  const game = gameNamed("Imp").replace("damage(target, power + 1d4)", script).replace("hp = {}", "hp = { min = 10 }");
  shop.make("run", shop.write("game.toml", game));
  await shop.visit(async (page) => {
    await page.locator("#log .figure").first().click();
    const stages = ["Base10", "Imp's rage10 → 30", "Other rules30 → 26", "The limits on HP26 → 20", "Applied20"];
    assert.deepEqual(await page.locator(".working div").allTextContents(), stages);
  });
});

test("a hostile name stays text, even on a phone", async () => {
  shop.make("run", shop.write("game.toml", gameNamed(HOSTILE)), "--seed", "1");
  const look = async (page) => {
    await page.locator("#log .figure").nth(2).click();
    assert.equal(await page.textContent(".unit h3"), HOSTILE);
    for (const part of ["title", ".subject", ".status", "#caption", ".working"]) {
      assert.ok((await page.textContent(part)).includes(HOSTILE), part);
    }
    assert.equal(await page.locator("img").count(), 0);
  };
  await shop.visit(look, { viewport: PHONE, colorScheme: "dark" });
});

test("stats that never change wait behind a switch", async () => {
  shop.make("run", "jrpg", "--seed", "1");
  await shop.visit(async (page) => {
    const level = page.locator(".unit .stats li", { hasText: "level" }).first();
    assert.equal(await level.isVisible(), false);
    await page.getByLabel("All stats").press("Enter");
    assert.deepEqual([await level.isVisible(), await position(page)], [true, 0]);
  });
});

test("reserves and later waves wait until they step in", async () => {
  const pair = (name) => [1, 2].map((place) => ({ name: name + place, hp: 1, attack: 1 }));
  const waiting = (page) => page.locator(".unit.waiting h3").allTextContents();
  shop.make(...duelOf(pair("a"), pair("b")));
  await shop.visit(async (page) => {
    assert.deepEqual(await waiting(page), ["a2", "b2"]);
    assert.equal(await page.textContent(".side > header .note"), "1 of 2 standing, 1 waiting");
    await page.keyboard.press("End");
    assert.deepEqual(await waiting(page), ["a2"]);
  });
  const { units } = shop.make("run", "jrpg", "--seed", "1");
  const later = units.filter((unit) => unit.stats.wave > 1).map((unit) => unit.name);
  assert.ok(later.length > 0);
  await shop.visit(async (page) => assert.deepEqual(await waiting(page), later));
});

test("a game without HP shows who lives", async () => {
  const { units } = shop.make("run", "encounters");
  await shop.visit(async (page) => {
    await page.keyboard.press("End");
    assert.equal(await page.textContent("#chart-title"), "Living units over time");
    assert.equal(await page.locator(".unit.dead").count(), units.filter((unit) => !unit.alive).length);
  });
});

test("a forged log is shown as far as it holds together, and says that it did not verify", async () => {
  shop.exec(["run", "duel", "--log", "fight.jsonl"]);
  const log = shop.readLog("fight.jsonl");
  const line = log.findLastIndex(({ event }) => event === "damage");
  log[line].before = 9999;
  const forged = shop.write("forged.jsonl", log.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
  shop.exec(["view", forged, "--html", "page.html"], 1);
  await shop.visit(async (page) => {
    assert.match(await page.textContent(".masthead .warning"), new RegExp(`did not verify.*line ${line + 1}`, "s"));
    assert.equal(await page.locator(".verified").count(), 0);
    assert.deepEqual(await hpOnPage(page, "#forward"), hpInLog(log.slice(0, line)));
  });
});

test("a long fight among thousands keeps the page small, and follows the action", async () => {
  const team = (name) => Array.from({ length: 3000 }, (_, index) => ({ name: name + index, hp: 10, attack: 1 }));
  const { units } = shop.make(...duelOf(team("a"), team("b")));
  await shop.visit(async (page) => {
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await page.textContent(".unit.touched h3"), units.findLast((unit) => !unit.alive).name);
    assert.ok((await page.locator("*").count()) < 3000);
  });
});

test("a fight too long for a page is refused with the limit named, and the old page is kept", () => {
  const giant = [{ name: "Giant", hp: 100_000, attack: 1 }];
  shop.write("page.html", "old");
  const { stderr } = shop.exec([...duelOf(giant, giant), "--html", "page.html"], 3);
  assert.match(stderr, /too large for a page, which holds 200,000 events/);
  assert.equal(shop.read("page.html"), "old");
});

test("a side named for a colour has it, on the field, in the chart and in a report", async () => {
  const game = shop.write("game.toml", gameNamed("Imp").replace('"left"', '"red"').replace('"right"', '"blue"'));
  const hues = (page, selector) =>
    page
      .locator(selector)
      .evaluateAll((elements) => elements.map((element) => getComputedStyle(element).getPropertyValue("--colour")));
  const expected = ["#cc2936", "#0072b2"];
  shop.make("run", game, "--seed", "1");
  await shop.visit(async (page) => {
    assert.deepEqual(await hues(page, ".side"), expected);
    assert.deepEqual(await hues(page, "#chart .plot path"), expected);
  });
  shop.make("sim", game, "-n", "10", "--seed", "1");
  await shop.visit(async (page) => assert.deepEqual((await hues(page, "[style*='--colour']"))[0], expected[0]));
});

test("the dead give way to the living, and only when a page is short of room", async () => {
  const game = `
format = 1
round = "kill(living(flock)[0]); if round <= 3 { summon(flock, 'Ram') }"
max_rounds = 4

[[sides]]
name = "flock"
units = [${["A", "B", "C", "D", "E"].map((name) => `{ name = "${name}", hp = 1 }`)}]
room = 3
summons = [{ name = "Ram", hp = 1 }]

[[sides]]
name = "foes"
units = [{ name = "Post", hp = 1 }]
`;
  shop.make("run", shop.write("game.toml", game));
  await shop.visit(async (page) => {
    const cardsAt = async (line) => {
      while (!(await caption(page)).startsWith(line) && (await position(page)) < 11) await page.click("#forward");
      return (await page.locator(".side").first().locator("h3").allTextContents()).join();
    };
    assert.equal(await cardsAt("B dies"), "A,B,C,D,E,Ram #6");
    assert.equal(await cardsAt("Round 3"), "C,D,E,Ram #6,Ram #7,A");
    assert.equal(await cardsAt("C dies"), "C,D,E,Ram #6,Ram #7,A");
    assert.equal(await cardsAt("Round 4"), "D,E,Ram #6,Ram #7,Ram #8,A");
    await page.keyboard.press("End");
    assert.equal(await cardsAt("A draw"), "D,E,Ram #6,Ram #7,Ram #8,A");
  });
});

for (const game of ["jrpg", "party"]) {
  test(`on a laptop the current line, its unit and the chart are in view at every step of ${game}`, async () => {
    shop.make("run", game, "--seed", "1");
    const hiddenParts = () => {
      const isSeen = (part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        return [top + 2, bottom - 2].every((y) => part.contains(document.elementFromPoint((left + right) / 2, y)));
      };
      const [scrubber, hidden] = [document.querySelector("#scrub"), []];
      for (let last; last !== scrubber.value; document.querySelector("#forward").click()) {
        last = scrubber.value;
        const parts = document.querySelectorAll("#log > [aria-current], .touched, .course, .transport");
        hidden.push(...[...parts].filter((part) => !isSeen(part)).map((part) => `${last}: ${part.className}`));
      }
      return hidden;
    };
    const look = async (page) => assert.deepEqual(await page.evaluate(hiddenParts), []);
    await shop.visit(look, { viewport: { width: 1280, height: 800 } });
  });
}

test("a badge has the field that was set as its status was applied", async () => {
  shop.make("run", "party");
  await shop.visit(async (page) => {
    await page.getByRole("button", { name: "knight has shield (points 8, 1 left)" }).first().click();
    assert.equal(await page.textContent(".touched .status"), "shield · points 8 · 1 left");
  });
});

test("critical hits are marked in the log and on the card, and no others are", async () => {
  shop.make("run", "jrpg", "--seed", "1", "--log", "fight.jsonl");
  const criticals = shop.readLog("fight.jsonl").filter(({ by }) => by === "critical hit");
  assert.ok(criticals.length > 0);
  await shop.visit(async (page) => {
    const first = page.locator("#log .critical").first();
    await first.click();
    assert.match(await caption(page), /takes \d+ critical damage/);
    assert.equal(await page.textContent(".touched .critical"), await first.textContent());
    const { steps } = JSON.parse(await page.textContent("#data"));
    assert.equal(steps.filter((step) => step.hit?.critical).length, criticals.length);
  });
});

test("Space plays and pauses wherever the focus is, and presses nothing else", async () => {
  shop.make("run", "jrpg", "--seed", "1");
  await shop.visit(async (page) => {
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    for (const control of ["#back", "#play", "#log .line", "#log .figure", "#speed", "#all-stats", "#scrub"]) {
      const before = await position(page);
      await page.locator(control).first().focus();
      for (const label of ["Pause", "Play"]) {
        await page.keyboard.press("Space");
        assert.deepEqual([await page.getAttribute("#play", "aria-label"), await position(page)], [label, before + 1]);
      }
    }
    assert.equal(await page.isChecked("#all-stats"), false);
  });
});

test("a note marks the units that it names", async () => {
  shop.make("run", "encounters");
  await shop.visit(async (page) => {
    await page.getByRole("button", { name: "human #0 meets monster #1" }).click();
    assert.deepEqual(await page.locator(":is(.acting, .touched) h3").allTextContents(), ["human #0", "monster #1"]);
  });
});

test("a replay speaks Chinese, and shows a quiet stat only among all stats", async () => {
  const game = gameNamed("白璃").replace("format = 1", "format = 2");
  shop.write("game.toml", game.replace("hp = {}", "hp = {}\ntally = { default = 0, quiet = true }"));
  shop.make("run", "game.toml", "--seed", "1", "--lang", "zh");
  await shop.visit(async (page) => {
    await page.keyboard.press("End");
    assert.match(await page.textContent("#place"), /^第 \d+ \/ \d+ 回合$/);
    const words = (await page.innerText("main")).match(/[A-Za-z]{2,}/g);
    assert.deepEqual([...new Set(words)].sort(), ["Post", "left", "right"]);
    await page.check("#all-stats");
    assert.match(await page.innerText("main"), /tally 0/);
  });
});
