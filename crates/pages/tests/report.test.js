import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { HOSTILE, PHONE, Workshop, gameNamed } from "./harness.js";

let shop;
before(async () => (shop = await Workshop.open()));
after(() => shop.close());

const texts = (page, selector) => page.locator(selector).allTextContents();
const risk = (attackers, defenders) => ["risk", "--set", `attackers=${attackers}`, "--set", `defenders=${defenders}`];

/** Checks that each percentage shown is its chance, rounded. */
function assertPercents(shown, chances) {
  assert.equal(shown.length, chances.length);
  shown.forEach((text, index) => assert.ok(Math.abs(parseFloat(text) - 100 * chances[index]) < 0.051, text));
}

test("sim shows its answer's rates, lengths and units", async () => {
  const answer = shop.make("sim", "jrpg", "-n", "300", "--seed", "1");
  await shop.visit(async (page) => {
    assert.match(await page.textContent("h1"), /% of 300 fights are won by/);
    const wins = Object.values(answer.win);
    assertPercents((await texts(page, ".gauges b")).slice(0, wins.length), wins);
    const widths = await page.$$eval(".gauges .fill", (bars) => bars.map((bar) => bar.style.width));
    assertPercents(widths.slice(0, wins.length), wins);
    const [rounds, fights] = answer.lengths[0];
    const [label, chance] = (await page.getAttribute(".columns li", "title")).split(": ");
    assert.equal(label, `rounds ${rounds}`);
    assertPercents([chance], [fights / 300]);
    const units = answer.units.map(
      ({ name, side }, id) => `${name}${name === "Salamander" ? ` #${id}` : ""} · ${side}`,
    );
    assert.deepEqual(await texts(page, ".listing .heading th"), [...units, ...units]);
  });
});

test("the command on a report makes the same report, though its seed was drawn", async () => {
  shop.make("sim", ...risk(3, 2), "-n", "100");
  const first = shop.read("page.html");
  await shop.visit(async (page) => {
    const [program, ...args] = (await page.textContent("#command")).split(" ");
    shop.write("page.html", "");
    shop.exec(args);
    assert.deepEqual([program, shop.read("page.html")], ["turnwright", first]);
  });
});

test("odds show fractions, and a near certainty never reads as one", async () => {
  shop.make("odds", ...risk(1, 1), "--exact");
  await shop.visit(async (page) => assert.deepEqual(await texts(page, ".gauges .note"), ["5/12", "7/12"]));
  shop.make("odds", ...risk(40, 1));
  await shop.visit(async (page) => assert.deepEqual(await texts(page, ".gauges b"), [">99.999999%", "<0.000001%"]));
});

test("best play marks its opening move", async () => {
  const { best } = shop.make("odds", "ogre", "--set", "potions=1", "--best");
  await shop.visit(async (page) => {
    const rows = page.locator("section", { hasText: "Opening moves" }).locator("tbody th");
    const marks = (await rows.allTextContents()).map((label) => label.endsWith("(best)"));
    assert.deepEqual(
      marks,
      best.opening.moves.map((move) => move.best),
    );
  });
});

test("a sweep of one param is a line, and of two a heat map", async () => {
  shop.make("sweep", ...risk(1, 2), "--over", "attackers=1..5", "--ask", "odds");
  await shop.visit(async (page) => {
    assert.match(await page.textContent("h1"), /rises from 10.6% to 89.0%, passing 50% between 2 and 3/);
    assert.equal((await page.getAttribute(".plot .dots", "d")).match(/M/g).length, 5);
  });
  const { points } = shop.make(
    "sweep",
    "risk",
    "--over",
    "attackers=1..3",
    "--over",
    "defenders=1..4",
    "--ask",
    "odds",
  );
  await shop.visit(async (page) => {
    const cells = await page.locator(".heat").first().locator("td").allTextContents();
    assertPercents(
      cells,
      points.map((point) => point.result.win.attacker),
    );
  });
});

test("a sweep of one long axis and one short one is a line for each value of the short one", async () => {
  const axes = ["--over", "attackers=1..6", "--over", "defenders=2,4"];
  const { points } = shop.make("sweep", "risk", ...axes, "--ask", "odds", "--show", "win.attacker");
  await shop.visit(async (page) => {
    assert.match(await page.textContent("h1"), /defenders = 2, .* 50% between 2 and 3. With defenders = 4, it passes/);
    assert.deepEqual(await texts(page, ".legend li"), ["defenders = 2", "defenders = 4"]);
    const dots = await page.locator(".plot .dots").last().getAttribute("d");
    assertPercents(
      [...dots.matchAll(/ ([\d.]+)h0/g)].map(([, down]) => 100 - down),
      points.filter((point) => point.at.defenders === 4).map((point) => point.result.win.attacker),
    );
    assert.equal(await page.locator(".heat").count(), 0);
  });
});

test("a game's questions make one page, whose contents lead to each answer", async () => {
  const questions = `
    [questions]
    ${JSON.stringify(HOSTILE)} = { ask = "sim -n 20", about = ${JSON.stringify(HOSTILE)} }
    Curve = "sweep --over hero_hp=1..20 --think 0,3 --ask 'sim -n 2'"`;
  shop.make("report", shop.write("asks.toml", `format = 2\nextends = "ogre"\n${questions}`));
  const look = async (page) => {
    assert.deepEqual(await texts(page, ".contents a"), [HOSTILE, "Curve"]);
    assert.deepEqual(await texts(page, ".contents p"), await texts(page, ".chapter .answer"));
    assert.equal(await page.locator("img").count(), 0);
    await page.getByRole("link", { name: "Curve" }).click();
    assert.equal(await page.textContent(":target h2"), "2. Curve");
    assert.deepEqual((await texts(page, ":target .legend li")).slice(0, 2), ["tactics", "think 3"]);
    assert.equal(await page.isVisible(":target .listing"), false);
    await page.click(":target summary");
    assert.equal(await page.isVisible(":target .listing"), true);
  };
  await shop.visit(look, { viewport: PHONE });
});

test("no table of sim is clipped on a phone", async () => {
  shop.make("sim", "jrpg", "-n", "50", "--seed", "1");
  const look = async (page) => {
    const hidden = await page.$$eval(".scroller", (all) => all.map((it) => it.scrollWidth - it.clientWidth));
    assert.equal(Math.max(...hidden), 0);
  };
  await shop.visit(look, { viewport: PHONE });
});

test("compare says what changed", async () => {
  const { before, after } = shop.make("compare", ...risk(2, 2), "--with", "attackers=4", "-n", "500", "--seed", "1");
  await shop.visit(async (page) => {
    const [, ...shown] = /win rate of attacker rises from (\S+) to (\S+)\./.exec(await page.textContent("h1"));
    assertPercents(shown, [before.win.attacker, after.win.attacker]);
  });
});

test("a search with no plan still has a page", async () => {
  shop.make("solve", "boss", "--set", "script=execute", "--set", "repeat=true");
  await shop.visit(async (page) => assert.equal(await page.textContent("h1"), "No plan for player succeeds."));
});

test("a plan's page has both its replay and its proof", async () => {
  shop.make("solve", "boss");
  await shop.visit(async (page) => {
    assert.match(await page.textContent("h1"), /17 rounds, and none is better/);
    assert.match(await page.textContent(".statements"), /optimal\s+17 rounds/);
    assert.equal(await page.locator("#field .unit").count(), 2);
  });
});

test("a search that was cut short warns above its replay", async () => {
  shop.exec(["solve", "boss", "--exhaustive", "--max-positions", "2000", "--html", "page.html"], 3);
  await shop.visit(async (page) => {
    assert.match(await page.textContent(".masthead .warning"), /cut short/);
    assert.doesNotMatch(await page.textContent(".masthead"), /none is better|optimal|verified/);
  });
});

for (const [command, ...flags] of [
  ["sim", "-n", "50"],
  ["odds", "--best"],
  ["sweep", "--over", "power=1..40", "--ask", "sim -n 20"],
  ["compare", "--with", "power=9", "-n", "50"],
]) {
  test(`a hostile name stays text in ${command}, even on a phone`, async () => {
    shop.make(command, shop.write("<img src=x>.toml", gameNamed(HOSTILE)), ...flags);
    const look = async (page) => {
      assert.ok((await page.textContent(".subject")).includes(HOSTILE));
      assert.ok((await page.textContent("#command")).includes("'<img src=x>.toml'"));
      assert.equal(await page.locator("img").count(), 0);
    };
    await shop.visit(look, { viewport: PHONE, colorScheme: "dark" });
  });
}

test("in a sandboxed frame, and only there, a fight can be asked for", async () => {
  const questions = 'questions = { Who = "sim -n 50 --set hero_hp=41", Odds = "odds" }';
  shop.write("game.toml", `format = 2\nextends = "ogre"\n${questions}`);
  shop.make("report", "game.toml", "--seed", "7", "--lang", "zh");
  await shop.visit(async (page) => assert.equal(await page.locator("[data-run][tabindex]").count(), 0));
  const report = shop.read("page.html");
  shop.write("page.html", '<!doctype html><link rel="icon" href="data:,"><iframe sandbox="allow-scripts"></iframe>');
  await shop.visit(async (page) => {
    await page.$eval("iframe", (frame, html) => (frame.srcdoc = html), report);
    const frame = page.frameLocator("iframe");
    await frame.locator(".contents a").first().click();
    const fight = frame.locator("[data-run][tabindex]").first();
    const command = await fight.getAttribute("data-run");
    assert.match(command, /^run --seed 7 --fight \d+ --set hero_hp=41$/);
    for (const act of [() => fight.click(), () => fight.press("Enter")]) {
      await page.evaluate(() => void (window.asked = new Promise((done) => (onmessage = (event) => done(event.data)))));
      await act();
      assert.deepEqual(await page.evaluate(() => window.asked), { turnwright: "run", command });
    }
    await frame.locator("#copy").click();
    assert.equal(await frame.locator("#copy").textContent(), "已复制");
  });
});
