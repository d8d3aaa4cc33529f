use turnwright_tables::{CellKind, read};

use crate::{assert_refused, chart, csv, request, team};

#[test]
fn what_surrounds_the_data_is_skipped() {
    let forms = [
        "name,hp\na,1\nb,2",
        "name,hp\r\na,1\rb,2\n\n,\n",
        "sep=;\nname;hp\na;1\nb;2",
        "Monsters, third draft\nname,Ann\n\n NAME ,H P,notes\n a , \"1\",x\n   \n,,only a note\nb,2",
        "# name, hp\nhp|name\n// \"first\n1|a\n#9|c\n2|b",
        "#name\thp\nstring\tint\na\t1\n#old\t5\nb\t2",
        "##var,name,hp\n##type,string,int\n##,名字,生命\n,a,1\n##,c,3\n,b,2",
        "name，hp\na，1\nb，2",
        "name,hp\na,1,\nb,2,",
        "colour,name,hp\n#f00,a,1\n#0f0,b,2",
        "id,note,name,hp\n1,,a,1\n,#1 pick,b,2",
        "Unit,hp\nname,\na,1\nb,2",
        "name,Stats\n,hp\na,1\nb,2",
        "```csv\nname,hp\na,1\nb,2\n```",
    ];
    for text in forms {
        assert_eq!(csv(text, &team()), "a 1; b 2", "{text}");
    }
}

#[test]
fn headers_may_be_the_designers_own() {
    let mut request = team();
    request.columns[0].headers = vec!["名字".into()];
    request.columns[1].headers = vec!["生命".into()];
    assert_eq!(csv("名字,生命\na,1", &request), "a 1");
    assert_eq!(csv("名字,生命\nname,hp\na,1", &request), "a 1");
    assert_refused(csv("名字,生命,hp\na,1,2", &request), &["column C", "second column for `hp`"]);
}

#[test]
fn a_doubtful_layout_names_the_cell() {
    let cases: [(&str, &[&str]); 12] = [
        ("name,hp,skils\na,1,x", &["row 1, column C", "misspelling of `skills`"]),
        ("name,hp,boss (y/n)\na,1,y", &["misspelling of `boss`"]),
        ("name,life\na,1", &["no column `hp`", "`life`", "headers = "]),
        ("name,hp\na,1,200", &["row 2, column C", "3 cells"]),
        ("name,hp,skills\na,1,200,\nb,2,x", &["row 2", "4 cells"]),
        ("name,hp\n\"a,1\nb,2", &["row 2, column A", "never closed"]),
        ("name,hp\n\"a\r\nb\",1\rc,x", &["row 4, column B", "`x` is not a number"]),
        ("name,hp\na,1\nTotal,1", &["row 3", "totals"]),
        ("name,hp\na,1\n#1 Fan,1", &["row 3", "could be a name"]),
        ("name,hp\na,1\nTotal,1\nAverage,1", &["row 3", "totals"]),
        ("name,hp\na,1\n#CALC!,1", &["row 3", "#CALC!"]),
        ("", &["empty"]),
    ];
    for (text, words) in cases {
        assert_refused(csv(text, &team()), words);
    }
    assert_eq!(csv("name,hp,mp,#skils\n'#1 Fan,1,2,x\n\"Red\" Jack,2", &team()), "#1 Fan 1; \"Red\" Jack 2");
}

#[test]
fn a_chart_may_be_a_grid() {
    let forms = [
        "attacker,defender,multiplier\nfire,grass,2\ngrass,fire,0.5",
        ",fire,grass\nfire,,2\ngrass,1/2,",
        "Type chart\n;Defender;\nattacker;fire;grass\nfire;;2\ngrass;0,5;",
        "attacker \\ defender,fire,grass\nfire,,200%\ngrass,50%,",
        "ATTACKER,Fire,GRASS,notes\nfire,,2,burns\ngrass,0.5,,",
        "defender \\ attacker,fire,grass\ngrass,2,\nfire,,0.5",
        "attacker,fire,grass\nfire,-,2\ngrass,0.5,—",
        "Defender → Attacker ↓,fire,grass\nfire,,2\ngrass,0.5,",
        "Attacker → Defender ↓,fire,grass\ngrass,2,\nfire,,0.5",
        ",Attacker,\n,fire,grass\ngrass,2,\nfire,,0.5",
        "fire,grass,\n,2,fire\n1/2,,grass",
        "Fire,Grass,attacker,notes\n,2,fire,burns\n0.5,,grass,",
        "fire,grass,defender \\ attacker\n2,,grass\n,0.5,fire",
    ];
    for text in forms {
        assert_eq!(csv(text, &chart()), "fire grass 2; grass fire 1/2", "{text}");
    }
    let places = read("c.csv", forms[1].as_bytes(), &chart()).unwrap().places;
    let found = [0, 1, 2].map(|column| places.of(0, column).to_string());
    assert_eq!(found, ["row 2, column A", "row 1, column C", "row 2, column C"]);
    assert_refused(csv(",a,b\na,1,2\nb,1,oops", &chart()), &["row 3, column C", "`oops`"]);
    assert_refused(csv("attacker,a,b\na,1,#REF!", &chart()), &["row 2, column C", "#REF!"]);
}

#[test]
fn a_grid_has_its_labels_on_the_right_only_if_they_name_every_column() {
    assert_refused(csv("a,b,\n1,2,a\n1,oops,b", &chart()), &["row 3, column B", "`oops`"]);
    for text in ["plate,mail,\n1,2,sword\n2,1,mace", "plate,mail,\n,2,sword\n2,1,mace"] {
        assert_refused(csv(text, &chart()), &["names in its first column"]);
    }
    assert_eq!(csv("Tiers\n,1,2,notes\n1,,3,hard", &chart()), "1 2 3");
}

#[test]
fn a_list_with_other_headers_is_no_grid() {
    assert_refused(csv("from,to,factor\nfire,grass,2", &chart()), &["no row names"]);
    let units =
        request(&[("name", CellKind::Text, true), ("kind", CellKind::Text, false), ("hp", CellKind::Number, true)]);
    assert_refused(csv("name,life,mana\na,1,2", &units), &["no column `hp`"]);
}
