//! Finding, showing, copying and checking games.

use crate::sandbox::Sandbox;

#[test]
fn every_built_in_game_can_be_copied_and_has_no_mistakes() {
    let sandbox = Sandbox::new();
    let listed = sandbox.ask("list");
    assert!(!listed["turn_orders"][0]["title"].as_str().unwrap().is_empty());
    let games = listed["games"].as_array().unwrap();
    assert!(games.iter().any(|game| game["name"] == "boss"));
    for name in games.iter().map(|game| game["name"].as_str().unwrap()) {
        let copy = sandbox.ask(&format!("new my-{name} --from {name}"))["game"].as_str().unwrap().to_owned();
        assert_eq!(sandbox.read(&copy), sandbox.call(&format!("show {name}")).out);
        let [copied, built_in] = [sandbox.path(&copy), name.into()].map(|game| turnwright::Game::open(game).unwrap());
        assert_eq!(copied.fingerprint(), built_in.fingerprint());
        copied.check().unwrap();
    }
}

#[test]
fn new_never_overwrites() {
    let sandbox = Sandbox::new();
    let copy = sandbox.ask("new mine --from duel")["game"].as_str().unwrap().to_owned();
    assert_eq!(sandbox.ask("run mine"), sandbox.ask("run duel"));
    sandbox.write(&copy, "my work");
    sandbox.call("new mine --from duel").exits(2).complains("is there already");
    assert_eq!(sandbox.read(&copy), "my work");
}

#[test]
fn check_gives_each_mistake_its_place() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ask("check duel")["valid"], true);
    let broken = sandbox.call("show boss").out.replacen("damage(target", "damage(targt", 1);
    sandbox.write("broken.toml", &broken);
    let answer = sandbox.call("check broken.toml --json").exits(2).complains("targt").json();
    assert_eq!(answer["valid"], false);
    assert_eq!(answer["mistakes"][0]["line"], broken.lines().position(|line| line.contains("targt")).unwrap() + 1);
}

#[test]
fn an_unknown_game_gets_a_suggestion() {
    let sandbox = Sandbox::new();
    sandbox.call("run bos").exits(2).complains("did you mean `boss`");
    sandbox.call("run gone.toml").exits(2).complains("can't read gone.toml");
    sandbox.call("run duel --set wounded").exits(2).complains("wounded=VALUE");
}

#[cfg(unix)]
#[test]
fn a_link_cannot_lead_a_game_out_of_its_folder() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("game")).unwrap();
    sandbox.write("game/game.toml", "format = 1\nextends = \"base.toml\"\n");
    for base in ["outside.toml", "game/inside.toml"] {
        sandbox.write(base, sandbox.call("show boss").out);
    }
    std::os::unix::fs::symlink("inside.toml", sandbox.path("game/base.toml")).unwrap();
    sandbox.call("show game/game.toml").exits(0);
    std::fs::remove_file(sandbox.path("game/base.toml")).unwrap();
    std::os::unix::fs::symlink("../outside.toml", sandbox.path("game/base.toml")).unwrap();
    sandbox.call("show game/game.toml").exits(2).complains("out of the game's folder");
}

#[test]
fn the_schema_and_the_completions_are_printed() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.call("schema").exits(0).prints("max_rounds").json()["required"][0], "format");
    for shell in ["bash", "zsh", "fish"] {
        sandbox.call(&format!("completions {shell}")).exits(0).prints("verify").prints("max-memory");
    }
}
