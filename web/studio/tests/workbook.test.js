import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { HOSTILE, PHONE, assertAccessible, inRepository, openFiles, until, useStudio } from "./harness.js";
import { cell, downloadProject, settled, typeIn, xlsx } from "./spreadsheets.js";
import { uploads } from "./steps.js";

const studio = useStudio();
const FIRST_QUESTION = ["-n", "2000", "--seed", "1"];

function visitWizard(files, look, options) {
  return studio.visit(async (page) => {
    await openFiles(page, uploads(files));
    await settled(page);
    await look(page);
  }, options);
}

async function next(page) {
  await page.locator(".workbook-buttons .primary").click();
  await settled(page);
}

async function choose(page, label, option) {
  await page.getByLabel(label, { exact: true }).selectOption({ label: option });
  await settled(page);
}

const chosen = (page) => page.locator(".workbook-form option:checked").allTextContents();
const verdict = (page) => page.locator(".workbook-preview > p").textContent();
const lineups = async (page) => (await page.locator(".workbook-chip").allTextContents()).map((it) => it.slice(0, -2));

/** Goes to the end, and checks that the command gives the same win rate. Gives the files and the command's answer. */
async function finish(page) {
  await page.locator(".workbook-steps button").last().click();
  await settled(page);
  const headline = await (await until(page, '.workbook-answer[aria-busy="false"] [role="status"]')).textContent();
  await page.locator(".workbook-buttons .primary").click();
  const files = await downloadProject(studio, page);
  const game = Object.keys(files).find((path) => path.endsWith(".toml"));

  const { stdout, stderr } = studio.workshop.exec(["sim", game, ...FIRST_QUESTION]);
  const figures = (text) => text.match(/\d+\.\d+|100%/g).sort();
  assert.deepEqual(figures(headline), figures(stdout.split("\n")[1]), headline);
  assert.equal(stderr, "");
  studio.workshop.exec(["check", game]);
  return { files, game, answer: JSON.parse(studio.workshop.exec(["sim", game, ...FIRST_QUESTION, "--json"]).stdout) };
}

const MESSY = {
  说明: [["请勿随意修改"]],
  英雄属性: [
    ["英雄基础属性表"],
    [],
    ["英雄ID", "英雄名称", "生命值", "攻击力", "防御力", "暴击率(%)", "技能", "战力"],
    ["id", "hero_name", "max_hp", "atk", "def", "crit", "skill", "power"],
    ["int", "string", "int", "int", "int", "int", "string", "int"],
    [1001, "赵云", 900, 200, 40, 25, 101, ["C6+D6*5", 1900]],
    [1002, "关羽", 1200, "待定", 60, 10, "101|102", 0],
    ["合计", "", ["SUM(C6:C7)", 2100]],
  ],
  怪物: [
    ["怪物ID", "名称", "血量", "物理攻击"],
    [2001, "黄巾兵", 1150, 220],
    [2002, "黄巾兵", 1400, 230],
  ],
  技能: [
    ["技能ID", "技能名称", "伤害倍率", "目标", "CD"],
    [101, "横扫", 80, "全体", 2],
    [102, "突刺", 180, "单体", 2],
  ],
};

test("a messy workbook gives the command's win rate", () =>
  visitWizard(
    { "数值.xlsx": xlsx(MESSY) },
    async (page) => {
      assert.match(await page.locator(".workbook-template:has(:checked)").textContent(), /暴击与技能/);
      await assertAccessible(page);
      await next(page);
      const [sheet, , ...columns] = await chosen(page);
      assert.equal(sheet, "英雄属性");
      const expected =
        "A · 英雄ID,B · 英雄名称,C · 生命值,D · 攻击力,E · 防御力,无，默认为 0,F · 暴击率(%),100,G · 技能,无,无";
      assert.equal(columns.join(), expected);
      await assertAccessible(page);

      assert.equal(await cell(page, "A8").getAttribute("aria-invalid"), "true");
      await page.locator(".grid-note button").click();
      await settled(page);
      assert.equal(await cell(page, "D7").getAttribute("aria-invalid"), "true");
      await page.locator(".workbook-steps button").last().click();
      assert.ok(await page.locator(".workbook-buttons .primary").isDisabled());
      await page.locator(".error button").click();
      await typeIn(page, "D7", "190");
      assert.equal(await verdict(page), "已读取 2 行。");
      assert.match(await page.locator(".tables-notes summary").textContent(), /4 行、1 列/);

      const { files, answer } = await finish(page);
      assert.match(files["数值.toml"].toString(), /unit\.crit \/ 100 \}.*\n.*skill\.power \/ 100"/);
      assert.match(JSON.stringify(answer), /横扫/);
    },
    { language: "zh" },
  ));

test("heroes and monsters may share one CSV file, which stays as it is", () => {
  const hostile = `"${HOSTILE.replaceAll('"', '""')}"`;
  const csv = `Our units\nName;Type;HP;Attack;Magic attack;spee\nAda, Queen's Guard;Hero;120;1;25;3\nImp;Monster;70;1;20;9\nBo;Hero;80;1;24;2\n${hostile};Boss;140;1;21;4\n`;
  return visitWizard({ "units.csv": csv }, async (page) => {
    await next(page);
    await choose(page, "Attack", "E · Magic attack");
    await page.getByRole("tab", { name: "As it was read" }).click();
    assert.equal(await cell(page, "D2").textContent(), "25");
    await next(page);
    assert.ok((await chosen(page)).includes("E · Magic attack"));
    await next(page);
    assert.deepEqual(await lineups(page), ["Ada, Queen's Guard", "Bo", "Imp", HOSTILE]);
    await page.getByRole("button", { name: "Remove Imp" }).click();
    await settled(page);
    await page.getByLabel("Add…").last().selectOption("Imp");
    await settled(page);
    assert.deepEqual(await lineups(page), ["Ada, Queen's Guard", "Bo", HOSTILE, "Imp"]);
    await assertAccessible(page);

    const { files, game } = await finish(page);
    assert.equal(files["units.csv"].toString(), csv);
    const report = JSON.parse(studio.workshop.exec(["report", game, "--only", "3", "--json"]).stdout);
    assert.equal(report.questions[0].answer.candidates, 1);
  });
});

test("heroes and monsters each have their own scale, and a reload keeps every choice and edit", () => {
  const sheet = (...rows) => [["Name", "HP", "ATK", "Crit"], ...rows];
  const book = xlsx({ Heroes: sheet(["Ada", 140, 24, 25]), Monsters: sheet(["Ogre", 150, 20, 0.1]) });
  return visitWizard({ "crits.xlsx": book }, async (page) => {
    const scale = page.getByLabel("100% is written");
    await next(page);
    assert.equal(await scale.inputValue(), "100");
    await choose(page, "100% is written", "10000");
    await typeIn(page, "B2", "141");
    await page.reload();
    await settled(page);
    assert.deepEqual([await scale.inputValue(), await cell(page, "B2").textContent()], ["10000", "141"]);
    await next(page);
    assert.equal(await scale.inputValue(), "1");
    const { files, game } = await finish(page);
    assert.match(files[game].toString(), /heroes \{ unit\.crit \/ 10000 \} else \{ unit\.crit \/ 1 \}/);
  });
});

test("a guessed encoding is shown, and is written into the game", () => {
  // 名称,生命,攻击 and then 英雄 and 怪物, in GBK.
  const csv = Buffer.from("c3fbb3c62cc9fac3fc2cb9a5bbf70ad3a2d0db2c34302c390ab9d6ceef2c35302c380a", "hex");
  return visitWizard({ "units.csv": csv }, async (page) => {
    await next(page);
    await choose(page, "Encoding", "BIG5");
    assert.match(await verdict(page), /Choose a column/);
    await choose(page, "Encoding", "GBK");
    assert.match((await finish(page)).files["units.toml"].toString(), /units\.csv#encoding=gbk/);
  });
});

test("a sheet whose headings run down the side is named as such", () =>
  visitWizard(
    { "units.csv": "Name,Ada,Imp\nHP,20,9\nAttack,3,4\n" },
    async (page) => {
      await next(page);
      assert.match(await verdict(page), /Transpose/);
    },
    { viewport: PHONE },
  ));

const templates = readdirSync(inRepository("templates")).filter((name) => name.endsWith(".toml"));
for (const [index, name] of templates.sort().entries()) {
  test(`the sample of ${name} gives the same fights in each language`, async () => {
    const outcomes = [];
    for (const language of ["en", "zh"]) {
      const look = async (page) => {
        await page.locator(".workbook-template").nth(index).click();
        const sample = await studio.download(page, () => page.locator(".workbook-sample button").last().click());
        await page.locator(".workbook-buttons .quiet").click();
        await openFiles(page, uploads({ [sample]: readFileSync(studio.path(sample)) }));
        await settled(page);
        assert.ok(await page.getByRole("radio").nth(index).isChecked());
        const { answer, files, game } = await finish(page);
        outcomes.push(answer.lengths);
        const prose = files[game].toString().match(/(?<=^# |about = ").*?(?="|$)/gm);
        if (language === "zh")
          assert.deepEqual(
            prose.filter((text) => !/\p{Script=Han}/u.test(text)),
            [],
          );
      };
      await visitWizard({ "empty.csv": "" }, look, { language });
    }
    assert.ok(outcomes[0]);
    assert.deepEqual(outcomes[0], outcomes[1]);
    studio.workshop.exec(["check", inRepository(`templates/${name}`)]);
  });
}
