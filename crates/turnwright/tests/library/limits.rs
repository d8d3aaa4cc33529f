//! A game at each limit of `docs/limits.md` runs, and one just past it is refused with the limit named.

use turnwright::{Control, Files, Game, Log, Outcome, Params, Record, Result, Setup};

/// Every file is an empty game, for another to extend.
struct EmptyGames;

impl Files for EmptyGames {
    fn read(&self, _: &str) -> Result<Vec<u8>, String> {
        Ok("format = 1".into())
    }
}

/// A game with `top` among its keys, and `blue` as the keys of its second side.
fn game(top: &str, blue: &str) -> String {
    format!(
        "format = 1\nextends = ['sides-alternate']\nmax_rounds = 1\n{top}\n\
         [[sides]]\nname = 'red'\nunits = [{{ hp = 3 }}]\n[[sides]]\nname = 'blue'\n{blue}\n"
    )
}

const ONE: &str = "units = [{ hp = 1 }]";

fn script(text: &str) -> String {
    game(&format!("vars = {{ n = 0, k = 0 }}\non.fight_start = '{text}'"), ONE)
}

fn load(text: &str) -> Result<Game> {
    Params::load("game.toml", text.as_bytes(), &EmptyGames)?.bind()
}

fn run(text: &str) -> Result<Outcome> {
    Ok(load(text)?.run(&Setup::default(), None, &Control::default())?.outcome)
}

#[track_caller]
fn holds(limit: usize, message: &str, game: impl Fn(usize) -> String) {
    if let Err(error) = run(&game(limit)) {
        panic!("refused at the limit: {error}");
    }
    let error = run(&game(limit + 1)).expect_err("it runs past the limit").to_string();
    assert!(error.contains(message), "{error}");
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

#[test]
fn the_limits_of_files_hold() {
    holds(4 << 20, "4 MiB", |bytes| game("", ONE) + &" ".repeat(bytes - game("", ONE).len()));
    holds(32, "at most 32 files", |files| {
        game("", ONE).replace("extends = [", &format!("extends = [{}", each(files - 1, |at| format!("'{at}.toml',"))))
    });
    holds(64, "64 deep", |levels| script(&format!("n = {}1{}", "(".repeat(levels - 1), ")".repeat(levels - 1))));
}

#[test]
fn the_limits_of_games_hold() {
    holds(32, "32 sides", |sides| game("", ONE) + &each(sides - 2, |at| format!("[[sides]]\nname = 's{at}'\n{ONE}\n")));
    holds(10_000, "10000 skills", |skills| game(&each(skills, |at| format!("skills.s{at}.do = ''\n")), ONE));
    holds(100_000, "100000", |count| game("", &format!("units = [{{ hp = 1, count = {count} }}]")));
    holds(100_000, "100000", |count| game("", &format!("units = [{{ hp = 1, each = '1..{count}' }}]")));
    holds(10_000, "10000", |room| game("", &format!("{ONE}\nroom = {room}\nsummons = [{{ name = 'imp', hp = 1 }}]")));
    holds(64, "64", |field| game("", &format!("units = [{{ hp = 1, count = 70 }}]\nfield = {field}")));
    holds(10_000, "10000", |most| {
        game(&format!("vars.deck = {{ type = 'numbers', most = {most} }}\non.fight_start = 'deck = 1..{most}'"), ONE)
    });
    holds(16_777_215, "too far apart", |key| {
        game(&format!("params.t = {{ key = 'k', columns.k = 'whole', default = [{{ k = 0 }}, {{ k = {key} }}] }}"), ONE)
    });
}

#[test]
fn too_many_units_are_refused_before_any_is_built() {
    let units = format!("units = [{}]", "{ hp = 'it', count = 100000 },".repeat(500));
    let error = Control { max_memory: 5_000_000, ..Control::default() }.within(|| load(&game("", &units)));
    assert!(error.err().unwrap().to_string().contains("at most 50000000 units"));
}

#[test]
fn too_many_cells_are_refused_before_any_is_made() {
    let text = game("stats.deck = { type = 'numbers', most = 10000 }", "units = [{ hp = 1, count = 30000 }]");
    assert!(load(&text).err().unwrap().to_string().contains("a game may have 268435456"));
}

#[test]
fn the_limits_of_fights_hold() {
    holds(10_000, "10000", |dice| script(&format!("n = dice({dice}, 6)")));
    holds(1 << 32, "4294967296", |sides| script(&format!("n = dice(2, {sides})")));
    holds(1 << 32, "fewer than 4294967296", |values| script(&format!("n = between(1, {values})")));
    holds(1024, "1024 items", |items| script(&format!("k = {items}; n = count(map(1..k, it * 2))")));
    holds(64, "64 items", |items| script(&format!("let a = [0]; for i in 2..{items} {{ a = a + [i] }}; n = count(a)")));
    holds(1000, "1000 in a row", |turns| {
        let skill = format!("vars.n = 0\nskills.again.do = 'n += 1; if n <= {turns} {{ extra_turn(self) }}'");
        game(&skill, "units = [{ hp = 1, skills = ['again'] }]")
    });
    holds(16, "16 deep", |links| {
        let chain = each(links - 1, |at| format!("skills.s{at}.do = 'use(self, s{}, target)'\n", at + 1));
        game(&format!("{chain}skills.s{}.do = ''", links - 1), "units = [{ hp = 1, skills = ['s0'] }]")
    });
}

#[test]
fn together_holds_as_many_effects_as_stated() {
    let effects = |units: usize| {
        move |effects| {
            let top = format!("on.fight_start = 'together {{ for i in 1..{effects} {{ heal(first(living()), 1) }} }}'");
            game(&top, &format!("units = [{{ hp = 1, count = {} }}]", units - 1))
        }
    };
    holds(64 + 16 * 2, "`together` can hold 96", effects(2));
    holds(2 * 20 * 20, "`together` can hold 800", effects(20));
    holds(65_536, "`together` can hold 65536", effects(200));
}

#[test]
fn every_unit_may_hit_every_enemy_at_once() {
    let side = |name| format!("[[sides]]\nname = '{name}'\nunits = [{{ hp = 30, count = 18, skills = ['nova'] }}]\n");
    let top =
        "format = 1\nextends = 'simultaneous'\nskills.nova = { target = 'all_enemies', do = 'damage(target, 1)' }";
    let outcome = run(&format!("{top}\n{}{}", side("red"), side("blue"))).unwrap();
    assert_eq!((outcome.winner, outcome.rounds), (None, 2));
}

#[test]
fn the_largest_number_survives_its_log() {
    // `k` becomes 2 to the power of 32,768.
    let square = |bits| script(&format!("k = 2; for i in 1..15 {{ k *= k }}; k -= {}; n = k * k", 65_537 - bits));
    holds(65_536, "65536 bits", square);
    let (game, control, mut log) = (load(&square(65_536)).unwrap(), Control::default(), Vec::new());
    game.run_logged(&Setup::default(), None, Record::Full, &mut log, &control).unwrap();
    Log::read("log", &log[..], &control).unwrap().replay().unwrap().finish().unwrap();
}

#[test]
fn a_list_cannot_double_for_ever() {
    let doubling = format!("let a = [1]; {} n = count(a)", "let a = a + a;".repeat(60));
    let error = Control { max_memory: 20_000_000, ..Control::default() }.within(|| load(&script(&doubling))?.check());
    assert!(error.unwrap_err().to_string().contains("memory budget"));
}
