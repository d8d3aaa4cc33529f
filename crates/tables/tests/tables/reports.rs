use turnwright_tables::{ReadReport, Request, read};

use crate::{chart, team};

fn report(text: &str, request: &Request) -> ReadReport {
    read("table.csv", text.as_bytes(), request).unwrap().report
}

fn notes(text: &str, request: &Request) -> Vec<String> {
    let report = report(text, request);
    report.missing_note(|_| false).into_iter().chain(report.notes).collect()
}

#[test]
fn all_that_is_left_out_is_listed() {
    let left_out = |text, request| {
        report(text, &request).left_out.iter().map(|it| format!("{} {}", it.kind, it.at)).collect::<Vec<_>>()
    };
    let list = "Title\nname,HP,notes,\nstring,int\n# old\na,1,x,y\n,,only a note\n#b,2\nc,3";
    assert_eq!(left_out(list, team()), ["row 1", "row 3", "row 4", "row 6", "row 7", "column C", "column D"]);
    assert_eq!(left_out("Title\n,a,notes\na,2,x\n#b,3", chart()), ["row 1", "row 4", "column C"]);
}

#[test]
fn what_may_be_a_misreading_gets_one_note() {
    let cases = [
        ("#no,name,hp\n#001,a,1\n#002,b,2\nboss,c,3", team(), "rows 2 (`#001`), 3 (`#002`): left out as a comment"),
        ("name,hp\n// a,1\nb,2", team(), "row 2 (`// a`)"),
        ("a,1\nname,hp\nb,2", team(), "above the header"),
        ("name,hp,skills,leader\na,1,x,yes", team(), "found no `boss`, and did not read `leader`"),
        ("name,hp,boss,skills,,\na,1,y,x,y,z", team(), "column E, which may go on with the list `skills`"),
        ("name,hp,boss,skills,Skill 2\na,1,y,x,y", team(), "`Skill 2`, which may go on"),
        ("name,hp\na,1\nTotal,1\nb,2", team(), "row 3 (`Total`): read as data"),
        ("DEF → ATK ↓,a,b\na,1,2", chart(), "the corner `DEF → ATK ↓` is unclear"),
        (",a,b\na,1,2\n#b,2,1", chart(), "row 3 (`#b`)"),
    ];
    for (text, request, words) in cases {
        let notes = notes(text, &request);
        assert!(notes.len() == 1 && notes[0].contains(words), "{text}: {notes:?}");
    }
}

#[test]
fn what_is_plainly_meant_gets_none() {
    for text in ["Title\nname,hp\n# tuned by Ann, in May\n##a,1\nb,2", "name,hp,#notes,empty\na,1,x,"] {
        assert_eq!(notes(text, &team()), [""; 0], "{text}");
    }
}
