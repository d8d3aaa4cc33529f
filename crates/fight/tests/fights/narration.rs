//! The board and the narrator, on logs that are written out.

use serde_json::json;
use turnwright_fight::log::Reader;
use turnwright_fight::{Board, Control, Narrator, Replay};

const HEADER: &str = r#"{"format":1,"game_format":2,"fingerprint":"","generator":null,"seed":null,"sides":["a","b"],
"free":[],"status_labels":{"burn":"Burning"},"units":[
{"name":"Mage","side":"a","alive":true,"hp":null,"stats":{}},
{"name":"Imp","side":"a","alive":true,"hp":null,"stats":{}},
{"name":"Ogre","side":"b","alive":true,"hp":null,"stats":{}}]}"#;

/// The sentences for these events, and the board after them.
fn told(events: &[&str]) -> (Vec<String>, Board) {
    let log = format!("{}\n{}", HEADER.replace('\n', ""), events.join("\n"));
    let mut replay = Replay::new(Reader::new("log", log.as_bytes(), &Control::default()).unwrap()).unwrap();
    let (mut narrator, mut sentences) = (Narrator::new(replay.header()), Vec::new());
    while let Some(event) = replay.next_event().unwrap() {
        sentences.extend(narrator.tell(&event));
    }
    (sentences, replay.board().clone())
}

#[test]
fn each_instance_of_a_status_stands_alone() {
    let (sentences, board) = told(&[
        r#"{"event":"status","unit":2,"status":"burn","stacks":1,"time":3,"instance":0,"source":0}"#,
        r#"{"event":"status","unit":2,"status":"burn","stacks":2,"time":2,"instance":1,"source":1}"#,
        r#"{"event":"status","unit":2,"status":"burn","stacks":1,"time":null,"instance":2,"source":null}"#,
        r#"{"event":"status_field","unit":2,"status":"burn","field":"heat","before":0,"after":4,"instance":1}"#,
        r#"{"event":"status","unit":2,"status":"burn","stacks":0,"time":0,"instance":0,"source":0}"#,
    ]);
    let expected = [
        "Ogre has Burning from Mage (3 left)",
        "Ogre has Burning from Imp ×2 (2 left)",
        "Ogre has Burning",
        "Ogre's Burning from Imp, heat: 0 → 4",
        "Ogre loses Burning from Mage",
    ];
    assert_eq!(sentences, expected);
    assert_eq!(board.statuses(2).map(|(_, status)| status.instance).collect::<Vec<_>>(), [Some(1), Some(2)]);
    let ogre = &json!(board.standings())[2];
    assert_eq!(ogre["statuses"], json!({"burn": {"stacks": 2, "time": 2, "instance": 1, "source": 1}}));
    assert_eq!(ogre["instances"][1], json!({"status": "burn", "stacks": 1, "time": null, "instance": 2}));
}

#[test]
fn units_enter_and_leave() {
    let (leave, enter) = (r#"{"event":"leave","unit":1}"#, r#"{"event":"replacement","unit":1}"#);
    let events = [leave, r#"{"event":"round","round":1}"#, enter, leave, enter];
    let whereabouts = [1, 3, 4, 5].map(|count| told(&events[..count]).1).map(|it| (it.is_waiting(1), it.has_left(1)));
    assert_eq!(whereabouts, [(true, false), (false, false), (true, true), (false, false)]);
    assert_eq!(
        told(&events[..4]).0,
        ["Imp is not in the fight yet", "Round 1", "Imp steps in", "Imp leaves the fight"]
    );
}

#[test]
fn a_note_is_filled_with_its_values() {
    let (sentences, _) = told(&[
        r#"{"event":"note","unit":0,"text":"{} takes {} of {}: {}","values":["Ogre","5/2","{}",true]}"#,
        r#"{"event":"note","unit":null,"text":"{} stays"}"#,
    ]);
    assert_eq!(sentences, ["Mage: Ogre takes 2.5 of {}: true", "{} stays"]);
}
