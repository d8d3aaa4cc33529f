//! The budgets hold for every way that a small input can take much memory. This is a test binary of its own because it
//! counts what is really allocated, which checks the engine's estimates from both sides.

use std::collections::HashMap;
use std::io::{Cursor, Write};
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde_json::{Value, json};
use turnwright::{Budget, Control, Engine, Error, Files, Log, Params, Record, Result, Session, Setup};

/// A game with `top` among its keys, and these units on its second side.
fn game(top: &str, units: &str) -> String {
    format!(
        "format = 1\nextends = 'sides-alternate'\nmax_rounds = 1\n{top}\n\
         [[sides]]\nname = 'red'\nunits = [{{ hp = 3 }}]\n[[sides]]\nname = 'blue'\nunits = {units}"
    )
}

const ONE: &str = "[{ hp = 1 }]";
const CROWD: &str = "[{ hp = 1, count = 100000 }, { hp = 1, count = 100000 }]";
const TABLE: &str = "params.rows = { default = [], columns = { name = 'name', hp = 'number' } }";

struct Folder(HashMap<&'static str, Vec<u8>>);

impl Files for Folder {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.get(path).cloned().ok_or_else(|| "no such file".into())
    }
}

type Work = Box<dyn Fn(&Control) -> Result<()>>;

fn loading(text: String) -> Work {
    Box::new(move |control| control.within(|| Params::from_text("game.toml", &text)?.bind()?.check()))
}

fn running(text: String, record: Record) -> Work {
    Box::new(move |control| {
        let game = control.within(|| Params::from_text("game.toml", &text)?.bind())?;
        game.run_logged(&Setup::default(), None, record, &mut std::io::sink(), control).map(drop)
    })
}

fn setting(top: &str, set: impl Fn(&mut Params) -> Result<()> + 'static) -> Work {
    let text = game(top, ONE);
    Box::new(move |control| control.within(|| set(&mut Params::from_text("game.toml", &text)?)))
}

fn reading(file: &'static str, bytes: Vec<u8>) -> Work {
    let text = game(&TABLE.replace("[]", &format!("'{file}'")), ONE);
    let folder = Folder([(file, bytes)].into());
    Box::new(move |control| control.within(|| Params::load("game.toml", text.as_bytes(), &folder).map(drop)))
}

/// A few hundred bytes that stand for 100,000 rows.
fn repeating_workbook() -> Vec<u8> {
    let cell = |text| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let row = |times, cells: [&'static str; 2]| {
        format!("<table:table-row table:number-rows-repeated='{times}'>{}</table:table-row>", cells.map(cell).concat())
    };
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    let rows = row(1, ["name", "hp"]) + &row(100_000, ["rat", "3"]);
    write!(zip, "<table:table table:name='rats'>{rows}</table:table>").unwrap();
    zip.finish().unwrap().into_inner()
}

fn heavy_inputs() -> Vec<(&'static str, Work)> {
    let long = "x".repeat(2000);
    let rows = |row: fn(usize) -> String| (0..50_000).map(row).collect::<Vec<_>>();
    let json = format!("{{\"rows\":[{}]}}", rows(|at| format!("{{\"name\":\"r{at}\",\"hp\":1}}")).join(","));
    let toml = format!("rows = [{}]", rows(|at| format!("{{name='r{at}',hp=1}}")).join(","));
    let csv = format!("name,hp\n{}", rows(|at| format!("r{at},1\n")).concat());
    let words = format!("50000 {}", rows(|at| format!("r{at} 1 ")).concat());
    let judged = format!("{TABLE}\njudge = {{ input = [{{ count = 'rows' }}, {{ rows = 'rows' }}], output = '' }}");
    let keyed = "params.rows = { key = 'id', columns = { id = 'whole' }, default = [{ id = 1 }, { id = 2000000 }] }";
    let doubling = format!("let a = [1]; {} count(a)", "let a = a + a;".repeat(17));
    let script = format!("on.fight_start = '{}'\nvars.n = 0", "n = n * n - n;".repeat(10_000));
    let shared_list = "stats.deck = { type = 'numbers', default = '1..1000' }";
    let imps = "vars.n = 0\non.round_start = 'n += 1; for i in 1..100 { damage(summon(blue, \"imp\"), 1) }'";
    let summoning = game(imps, ONE).replace("max_rounds = 1", "max_rounds = 400")
        + "\nroom = 200\nsummons = [{ name = 'imp', hp = 1 }]";
    vec![
        ("units", loading(game("", CROWD))),
        ("numbered names", loading(game("", &format!("[{{ name = '{long}', hp = 1, count = 5000 }}]")))),
        ("big numbers", loading(game("params.big = 1e9000", "[{ hp = 'big + it', count = 3000 }]"))),
        ("a list for each unit", loading(game(shared_list, "[{ hp = 1, deck = '1..it', count = 700 }]"))),
        (
            "room in lists",
            loading(game(
                "stats.deck = { type = 'numbers', most = 10000 }\non.turn_start = 'self.deck = [1]'",
                "[{ hp = 1, count = 300 }]",
            )),
        ),
        ("a long range", loading(game("vars.n = 'count(1..200000)'", ONE))),
        ("a list that doubles", loading(game(&format!("vars.n = '{doubling}'"), ONE))),
        ("sparse keys", loading(game(keyed, ONE))),
        ("a long script", running(game(&script, ONE), Record::Nothing)),
        ("an answer's units", running(game("", CROWD), Record::Nothing)),
        ("an answer's lists", running(game(shared_list, "[{ hp = 1, count = 500 }]"), Record::Nothing)),
        ("summons", running(summoning, Record::Nothing)),
        ("a log's units", running(game("", "[{ hp = 1, count = 30000 }]"), Record::Full)),
        ("params in JSON", setting(TABLE, move |params| params.set_json(&json))),
        ("judge input", setting(&judged, move |params| params.set_judge_input("input", words.as_bytes()))),
        ("a table in TOML", reading("rows.toml", toml.into())),
        ("a table in CSV", reading("rows.csv", csv.into())),
        ("a workbook", reading("rows.ods", repeating_workbook())),
    ]
}

fn control(max_memory: u64) -> Control {
    Control { max_memory, engine: Engine::Interpreter, ..Control::default() }
}

/// The budget that stopped the work, if one did, and the most bytes that it held at once.
fn outcome(work: impl FnOnce() -> Result<()>) -> (Option<Budget>, u64) {
    let mut result = Ok(());
    let peak = allocation_counter::measure(|| result = work()).bytes_max;
    match result {
        Ok(()) => (None, peak),
        Err(Error::Budget(budget, _)) => (Some(budget), peak),
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn memory_is_counted_about_as_it_is_allocated() {
    let mut faults = Vec::new();
    for (name, work) in heavy_inputs() {
        let (stopped, needed) = outcome(|| work(&control(u64::MAX)));
        assert_eq!(stopped, None, "{name}");
        // The allocator's count includes the unused half of a growing list, which takes no real memory.
        let (stopped, peak) = outcome(|| work(&control(needed / 3)));
        if stopped != Some(Budget::Memory) || peak > needed * 3 / 4 {
            faults.push(format!("{name} needs {needed} bytes, and with a third of that took {peak}: {stopped:?}"));
        }
        if outcome(|| work(&control(needed * 3))).0.is_some() {
            faults.push(format!("{name} needs {needed} bytes, and was refused with three times that"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn loading_stops_when_the_time_is_up_or_it_is_cancelled() {
    let late = Control { max_time: Some(Duration::ZERO), ..Control::default() };
    let cancelled = Control::default();
    cancelled.cancel.store(true, Ordering::Relaxed);
    for (name, work) in heavy_inputs() {
        assert_eq!(outcome(|| work(&late)).0, Some(Budget::Time), "{name}");
        assert_eq!(outcome(|| work(&cancelled)).0, Some(Budget::Cancelled), "{name}");
    }
}

#[test]
fn binding_stops_when_it_is_cancelled_part_of_the_way() {
    let control = Control::default();
    let (stopped, peak) = outcome(|| {
        control.within(|| {
            let params = Params::from_text("game.toml", &game("", CROWD))?;
            control.cancel.store(true, Ordering::Relaxed);
            params.bind().map(drop)
        })
    });
    assert_eq!(stopped, Some(Budget::Cancelled));
    assert!(peak < 1_000_000, "{peak}");
}

#[test]
fn calls_share_one_clock_once_it_is_started() {
    let each = Control { max_time: Some(Duration::from_millis(1)), ..Control::default() };
    let shared = Control { max_time: Some(Duration::from_secs(3600)), ..each.started() };
    std::thread::sleep(Duration::from_millis(2));
    assert_eq!(outcome(|| loading(game("", ONE))(&shared)).0, Some(Budget::Time));
}

#[test]
fn the_game_in_a_log_or_a_request_is_loaded_within_the_budget() {
    let (small, control) = (game("", ONE), control(5_000_000));
    let huge = game("", &format!("[{}]", "{ hp = 1, count = 100000 },".repeat(400)));
    let mut log = Vec::new();
    let honest = Params::from_text("game.toml", &small).unwrap().bind().unwrap();
    honest.run_logged(&Setup::default(), None, Record::Full, &mut log, &control).unwrap();
    let log = String::from_utf8(log).unwrap().replace(&json!(small).to_string(), &json!(huge).to_string());

    let (stopped, peak) = outcome(|| Log::read("log", log.as_bytes(), &control)?.verify(&control).map(drop));
    assert_eq!(stopped, Some(Budget::Memory));
    assert!(peak < control.max_memory, "{peak}");

    let mut session = Session::new(&control);
    let mut send = |request: Value| serde_json::from_str::<Value>(&session.send(request.to_string().as_bytes()));
    for request in [json!({"do": "restore", "log": log}), json!({"do": "start", "text": huge})] {
        assert_eq!(send(request).unwrap()["error"]["kind"], "budget");
    }
    assert_eq!(send(json!({"do": "start", "text": small})).unwrap()["protocol"], 1);
}
