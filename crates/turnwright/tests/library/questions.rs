//! The questions of a game file, answered together.

use std::io::{Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use turnwright::{Budget, Control, Params};

fn asking(questions: &str) -> Params {
    Params::from_text("game.toml", &format!("format = 2\nextends = 'ogre'\n[questions]\n{questions}")).unwrap()
}

#[test]
fn questions_are_no_part_of_the_rules() {
    assert_eq!(asking("a = 'sim'").bind().unwrap().fingerprint(), asking("").bind().unwrap().fingerprint());
}

#[test]
fn a_report_that_is_cancelled_keeps_what_it_has() {
    let mut control = Control::default();
    let cancel = control.cancel.clone();
    control.progress = Some(Arc::new(move |progress| {
        cancel.fetch_or(progress.note == "question 2 of 3: endless", Ordering::Relaxed);
    }));
    let game = asking("first = 'sim -n 10'\nendless = 'sim -n 1e15'\nlast = 'sim -n 10'");
    let answers = game.report(&[], Some(1), &control).unwrap();
    let stops: Vec<_> = answers.questions.iter().map(|it| (it.answer["fights"].is_u64(), it.stopped)).collect();
    assert_eq!(stops, [(true, None), (true, Some(Budget::Cancelled)), (false, Some(Budget::Cancelled))]);
    assert!(answers.partial && answers.page("").contains("the work was interrupted"));
}

#[test]
fn a_workbook_has_exact_figures_and_no_formula() {
    let game = asking("\"=1+1 'or' [a/b]?\" = { ask = 'sim -n 7', about = '=SUM(A1)' }");
    let answers = game.report(&[], Some(1), &Control::default()).unwrap();
    let bytes = answers.workbook().unwrap();
    assert_eq!(bytes, answers.workbook().unwrap());
    let mut book = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let [names, contents, sheet, texts] =
        ["workbook", "worksheets/sheet1", "worksheets/sheet2", "sharedStrings"].map(|part| {
            let mut xml = String::new();
            book.by_name(&format!("xl/{part}.xml")).unwrap().read_to_string(&mut xml).unwrap();
            xml
        });
    assert!(names.contains("name=\"1 1 1 or a b\""), "{names}");
    assert!(texts.contains("<t>=SUM(A1)</t>") && !(contents + &sheet).contains("<f>"));
    assert!(sheet.contains(&format!("<v>{}</v>", answers.questions[0].answer["win"]["ogres"])), "{sheet}");
}

#[test]
fn a_plan_that_takes_too_long_to_fight_again_is_shown_without_its_hp() {
    use turnwright::request::{Environment, Request, Solve, Subject};

    let report = |wait: u64| {
        let text = format!(
            "format = 2\nextends = 'sides-alternate'\nskills.bake = {{ cooldown = {wait}, do = 'damage(target, 1)' }}
            sides = [{{ name = 'baker', units = [{{ hp = 1, skills = ['bake'] }}] }},
                     {{ name = 'orders', units = [{{ name = 'Loaves', hp = 2 }}] }}]"
        );
        let (params, mut control) = (Params::from_text("game.toml", &text).unwrap(), Control::default());
        control.max_steps = 1 << 40;
        let mut env = Environment::new(Subject::Params(params), &control);
        let answer = Request::Solve(Solve::default()).answer(&mut env).unwrap();
        drop(env);
        control.max_time = (wait > 9).then_some(std::time::Duration::ZERO);
        serde_json::to_string(&answer.document(&control).unwrap()).unwrap()
    };
    assert!(report(3).contains("Loaves"));
    let hurried = report(30_000_000);
    assert!(hurried.contains("\"30000001\"") && !hurried.contains("Loaves"), "{hurried}");
}
