//! Requests that carry their own files, and questions in the words of the command.

use serde_json::{Value as Json, json};
use turnwright::{Control, Session};

const GAME: &str = r#"
    format = 2
    extends = "sides-alternate"
    params.power = 2
    params.foes = { default = "tables/foes.csv", columns = { name = "name", hp = { above = 0 } } }
    skills.hit = "damage(target, power)"
    sides = [{ name = "us", units = [{ hp = 9, skills = ["hit"] }] }, { name = "them", units = "foes" }]
"#;

fn send(session: &mut Session, request: Json) -> Json {
    serde_json::from_str(&session.send(request.to_string().as_bytes())).unwrap()
}

fn session() -> Session {
    Session::new(&Control::default())
}

fn files(hp: u32) -> Json {
    json!({"a/game.toml": GAME, "a/tables/foes.csv": format!("name,hp\nrat,{hp}\n"), "big.csv": "name,hp\nox,40\n"})
}

#[test]
fn each_request_sees_its_own_files_and_settings() {
    let mut session = session();
    let mut rounds = |files: Json, set: Json| {
        let reply = send(&mut session, json!({"do": "run", "game": "a/game.toml", "files": files, "set": set}));
        reply["answer"]["rounds"].as_u64().unwrap_or_else(|| panic!("{reply}"))
    };
    assert_eq!(rounds(files(10), json!({"power": "5"})), 2);
    assert_eq!(rounds(files(10), json!(null)), 5);
    assert_eq!(rounds(files(12), json!(null)), 6);
    assert_eq!(rounds(files(12), json!({"foes": "big.csv"})), 20);
}

#[test]
fn a_request_with_files_reads_nothing_else() {
    let on_disk = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/duel/team_a.csv");
    for (request, words) in [
        (json!({"do": "run", "game": "duel", "set": {"team_a": on_disk}}), "not among the files"),
        (json!({"do": "start", "game": "duel", "set": {"team_a": on_disk}}), "not among the files"),
        (json!({"do": "run", "game": "a/game.toml", "files": {"a/game.toml": GAME}}), "not among the files"),
        (json!({"do": "start", "game": "a/gaem.toml", "files": files(1)}), "did you mean `a/game.toml`"),
        (json!({"do": "run", "game": "x", "files": {"../x": ""}}), "leads out of the folder"),
        (json!({"do": "run", "game": "x", "files": {"x": "", "./x": ""}}), "the same file"),
        (json!({"do": "run", "game": "x", "files": {"x": {"base64": "!"}}}), "`x`: Invalid"),
        (json!({"do": "new", "from": "boss", "colour": 1}), "no field `colour`"),
    ] {
        let reply = send(&mut session(), request);
        assert!(reply["error"]["message"].as_str().unwrap_or_default().contains(words), "{words}: {reply}");
    }
}

#[test]
fn a_copy_of_a_built_in_game_answers_as_it_does() {
    let mut session = session();
    let mut copy = send(&mut session, json!({"do": "new", "from": "duel"}));
    copy["do"] = "run".into();
    assert_eq!(send(&mut session, copy)["answer"], send(&mut session, json!({"do": "run", "game": "duel"}))["answer"]);
}

#[test]
fn a_line_is_the_request_that_it_spells_and_comes_back_with_its_seed() {
    let mut session = session();
    let line = "compare -n 50 --set defenders=2 --with 'attackers=9'";
    let reply = send(&mut session, json!({"do": "command", "game": "risk", "line": line, "set": {"attackers": "4"}}));
    let seed = &reply["answer"]["seed"];
    assert_eq!(
        reply["command"],
        format!("turnwright compare risk --set attackers=4 -n 50 --set defenders=2 --with attackers=9 --seed {seed}")
    );
    let (params, after) = (json!({"attackers": 4, "defenders": 2}), json!({"params": {"attackers": 9}}));
    let request =
        json!({"do": "compare", "game": "risk", "params": params, "after": after, "fights": 50, "seed": seed});
    assert_eq!(reply["answer"], send(&mut session, request)["answer"]);
}

#[test]
fn a_page_shows_all_that_gives_its_answer_again() {
    let (text, after) = ("format = 2\nextends = 'ogre'", json!({"set": {"hero_hp": "9"}}));
    let request = json!({"do": "compare", "text": text, "after": after, "fights": 5, "lang": "zh", "html": true});
    let reply = send(&mut session(), request);
    let page = reply["html"].as_str().unwrap().replace("&#34;", "");
    for part in ["text:format = 2", "after:{set:{hero_hp:9}}", "lang:zh", &format!("seed:{}", reply["answer"]["seed"])]
    {
        assert!(page.contains(part), "{part}");
    }
    let reply = send(&mut session(), json!({"do": "command", "game": "risk", "line": "odds", "lang": "zh"}));
    assert_eq!(reply["command"], "turnwright odds risk --lang zh");
}
