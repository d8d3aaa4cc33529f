//! `--lang`, `lang` and `narrate`, and the fights that a page offers.

use serde_json::{Value, json};
use turnwright_report::terminal::Text;

use crate::sandbox::{Sandbox, json_lines};

/// One of each kind of report.
const QUESTIONS: [&str; 20] = [
    "run game.toml --explain --seed 1",
    "solve game.toml --count --worth --seed 1",
    "solve game.toml --luck worst",
    "odds game.toml --best --distribution rounds",
    "versus game.toml",
    "sim game.toml -n 60 --seed 1",
    "sim game.toml -n 300 --draw 红 --each 2 --seed 1",
    "compare game.toml --with 威力=1 -n 60 --seed 1",
    "compare game.toml --with 威力=1 --draw 红 -n 60 --seed 1",
    "compare game.toml --with 威力=1 --over 我方=甲,丙 -n 60 --seed 1",
    "sweep game.toml --over 威力=0..4 --ask odds",
    "sweep game.toml --over 威力=1..2 --ask solve --seed 1",
    "sweep game.toml --matchups 甲 丙 --ask odds",
    "tune game.toml --over 威力=0..3 --closest win.红=99% --ask odds",
    "tune game.toml --rows rows.csv --over 威力=0..2 --closest win.红=目标 --ask odds",
    "weights game.toml --step hp -n 60 --seed 1",
    "levels game.toml --think 0,4 -n 5 --seed 1",
    "teams game.toml --pick 我方 --precision 9% --seed 1",
    "meta game.toml --pick 我方 --pick 敌方 --precision 9% --seed 1",
    "report game.toml --seed 1",
];

fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", include_str!("chinese.toml"));
    sandbox.write("rows.csv", "我方,目标\n甲,0.9\n丙,0.9\n");
    sandbox
}

/// The words in Latin letters, other than flags and the names that Chinese keeps.
fn english_in(text: &str) -> Vec<&str> {
    const KEPT: [&str; 9] = ["hp", "sim", "ID", "AI", "CSV", "JSON", "Turnwright", "JavaScript", "Shift"];
    let words = text.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '-');
    words
        .filter(|word| word.len() > 1 && !word.starts_with('-') && !word.ends_with('-') && !KEPT.contains(word))
        .collect()
}

/// What a reader sees or hears of a page, but for its command.
fn text_of(page: &str) -> String {
    let body = page.split_once("</style>").unwrap().1.split_once("<script type=\"module\">").unwrap().0;
    let tags = body.split('<').filter(|tag| !tag.starts_with("script") && !tag.starts_with("code"));
    let words = |tag: &str| {
        let labels = ["title=\"", "aria-label=\""].map(|key| tag.split(key).nth(1).and_then(|it| it.split('"').next()));
        labels.into_iter().flatten().chain(tag.split_once('>').map(|(_, text)| text)).collect::<Vec<_>>().join(" ")
    };
    tags.map(words).collect::<Vec<_>>().join(" ")
}

/// The commands of the fights that a page offers, each once.
fn runs_in(page: &str) -> Vec<&str> {
    let mut runs: Vec<_> = page.split("data-run=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    let mut seen = std::collections::HashSet::new();
    runs.retain(|run| seen.insert(*run));
    runs
}

/// What the protocol answers to each of the fights that a question's page offers.
fn offered(sandbox: &Sandbox, question: &str) -> Vec<(String, Value)> {
    sandbox.call(&format!("{question} --html page.html")).exits(0);
    let (page, files) = (sandbox.read("page.html"), json!({"game.toml": sandbox.read("game.toml")}));
    let request = |line| json!({"do": "command", "line": line, "game": "game.toml", "files": files}).to_string() + "\n";
    let runs = runs_in(&page);
    let replies = json_lines(&sandbox.feed(["play", "--json"], &runs.iter().map(request).collect::<String>()).out);
    assert!(!runs.is_empty() && replies.iter().all(|reply| reply["answer"].is_object()), "{question}: {replies:?}");
    runs.into_iter().map(String::from).zip(replies.into_iter().map(|reply| reply["answer"].clone())).collect()
}

#[test]
fn a_chinese_report_has_no_english() {
    let sandbox = game();
    for question in QUESTIONS {
        let done = sandbox.call(&format!("{question} --lang zh --html page.html")).exits(0);
        let page = sandbox.read("page.html");
        assert!(page.contains("<html lang=\"zh\">"), "{question}");
        for text in [done.out, text_of(&page)] {
            assert_eq!(english_in(&text), [""; 0], "{question}\n{text}");
        }
    }
    sandbox.call("run game.toml --seed 1 --log fight.jsonl").exits(0);
    for question in ["check game.toml", "replay fight.jsonl", "verify fight.jsonl"] {
        let text = sandbox.call(&format!("{question} --lang zh")).exits(0).out.replace("fight.jsonl", "");
        assert_eq!(english_in(&text), [""; 0], "{question}\n{text}");
    }
}

#[test]
fn play_is_in_chinese_and_leaves_out_quiet_stats() {
    // With a third skill, there is still a choice while one cools down.
    let (sandbox, text) =
        (Sandbox::new(), include_str!("chinese.toml").replace("\"斩\", \"毒\"", "\"斩\", \"毒\", \"守\""));
    sandbox.write("game.toml", text.replace("max_rounds", "skills.\"守\" = \"heal(self, 1)\"\nmax_rounds"));
    let done = sandbox.feed("play game.toml --seed 1 --lang zh".split(' '), "毒\n斩\nh\nu\n9\nq\n").exits(0);
    let done = done.prints("乙对甲使用「斩」").prints("毒：冷却中").prints("已回到第 2 回合。");
    assert_eq!(english_in(&done.out), ["hint", "undo", "save", "quit"], "{}", done.out);
    assert!(!done.out.contains("7777"), "{}", done.out);
}

#[test]
fn what_programs_read_is_the_same_in_every_language() {
    let sandbox = game();
    let lines = ["run game.toml --explain --log out", "sim game.toml -n 40 --csv out", "report game.toml --csv out"];
    for line in lines {
        let read = |lang| (sandbox.ask(&format!("{line} --seed 1 --lang {lang}")), sandbox.read("out"));
        assert_eq!(read("zh"), read("en"), "{line}");
    }
}

#[test]
fn chinese_columns_line_up() {
    let out = game().call("compare game.toml --with 威力=1 -n 60 --seed 1 --lang zh").exits(0).out;
    let table = out.lines().skip_while(|line| !line.starts_with("数据项")).take_while(|line| !line.ends_with('。'));
    let widths: Vec<_> = table.map(|line| Text::from(line).width()).collect();
    assert!(widths.len() > 3 && widths.iter().all(|width| *width == widths[0]), "{out}");
}

#[test]
fn an_unknown_language_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.call("solve boss --lang fr").exits(2).complains("there is no language `fr`: the languages are en, zh");
    sandbox.feed(["play", "--json"], r#"{"do": "list", "lang": "fr"}"#).prints("there is no language `fr`");
}

#[test]
fn the_protocol_narrates_what_run_tells() {
    let (sandbox, start) = (game(), json!({"do": "start", "game": "game.toml", "seed": 1}));
    let told = |mut request: Value| {
        (request["narrate"], request["lang"]) = (true.into(), "zh".into());
        request.to_string() + "\n"
    };
    let moves = ["毒", "斩", "斩"].map(|option| json!({"do": "choose", "option": option}));
    let requests: String = [start].into_iter().chain(moves).map(told).collect();
    let replies = json_lines(&sandbox.feed(["play", "--json"], &(requests + r#"{"do": "state"}"#)).out);
    let story: Vec<_> = replies[..4].iter().flat_map(|reply| reply["story"].as_array().unwrap()).collect();
    let run = sandbox.call("run game.toml --seed 1 --plan 毒,斩,斩,斩,斩,斩 --explain --lang zh").exits(0).out;
    let mut lines = run.lines().map(str::trim);
    assert!(story.iter().all(|told| lines.any(|line| told["text"] == line)), "{story:?}\n{run}");
    assert_eq!(story[0], &json!({"text": "第 1 回合", "round": 1, "routine": false}));
    assert!(story.iter().any(|told| told["routine"] == true) && replies[4].get("story").is_none());
    assert_eq!(replies[1]["menu"]["unavailable"][0]["why"], "冷却中");
}

#[test]
fn a_page_offers_the_very_fights_that_it_mentions() {
    let sandbox = game();
    for (question, asked) in [
        ("sim game.toml -n 60 --seed 1", None),
        ("sim game.toml -n 60 --draw 红 --each 2 --seed 1", None),
        ("sim game.toml -n 20 --think 蓝=3 --seed 1", None),
        ("report game.toml --seed 1", Some("sim game.toml -n 40 --set 威力=1 --seed 1")),
    ] {
        let (sim, fights) = (sandbox.ask(asked.unwrap_or(question)), offered(&sandbox, question));
        let fight = |index: &Value| {
            &fights.iter().find(|(run, _)| format!("{run} ").contains(&format!("--fight {index} "))).unwrap().1
        };
        for (side, index) in sim["examples"]["win"].as_object().unwrap().iter().filter(|(_, index)| !index.is_null()) {
            assert_eq!(fight(index)["winner"], **side, "{question}");
        }
        let spread = &sim["spread"]["余血"];
        assert_eq!(fight(&spread["most_at"])["measures"]["余血"], spread["most"], "{question}");
    }
}

#[test]
fn a_comparison_offers_a_changed_fight_in_both_versions() {
    let fights = offered(&game(), "compare game.toml --with 威力=1 -n 60 --seed 1");
    let (run, after) = &fights[0];
    let (_, before) = fights.iter().find(|(other, _)| format!("{other} --set 威力=1") == *run).unwrap();
    assert_ne!(before["winner"], after["winner"]);
}

#[test]
fn points_teams_and_levels_offer_a_fight() {
    let sandbox = game();
    for (question, flags) in [
        ("sweep game.toml --over 威力=1..2 --think 0,3 --ask run", "--set 威力=2 --think 3"),
        ("teams game.toml --pick 我方 --precision 9%", "--set 我方=丙"),
        ("meta game.toml --pick 我方 --pick 敌方 --precision 9%", "--set 敌方=甲"),
        ("levels game.toml --side 蓝 --think 0,4 -n 5", "--side 蓝 --think 4"),
    ] {
        let fights = offered(&sandbox, &format!("{question} --seed 1"));
        assert!(fights.iter().any(|(run, _)| run.starts_with("run --seed 1 ") && run.ends_with(flags)), "{fights:?}");
    }
}

#[test]
fn a_comparison_of_random_line_ups_offers_its_own_fights() {
    let (sandbox, question) = (game(), "compare game.toml --with 威力=1 --draw 红 -n 60 --seed 1");
    let (answer, fights) = (sandbox.ask(question), offered(&sandbox, question));
    for (version, set) in [("before", ""), ("after", " --set 威力=1")] {
        for side in ["红", "蓝"] {
            let run =
                format!("run --seed 1 --fight {}{set} --draw 红 --each 1", answer[version]["examples"]["win"][side]);
            let (_, outcome) = fights.iter().find(|(offered, _)| *offered == run).unwrap();
            assert_eq!(outcome["winner"], side);
            assert_eq!(sandbox.ask(&format!("{run} game.toml")), *outcome);
        }
    }
}
