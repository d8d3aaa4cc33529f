//! One report, in the terminal, on a page and as CSV.

use crate::sandbox::Sandbox;

#[test]
fn a_page_of_a_plan_says_what_was_proved() {
    let sandbox = Sandbox::new();
    let done = sandbox.call("solve boss --count --worth --html page.html").exits(0);
    let page = sandbox.read("page.html");
    for words in
        ["none is better", "for the fewest rounds", "8 plans are optimal", "It assumes", "What each skill is worth"]
    {
        assert!(page.contains(words) && done.out.contains(words), "{words}");
    }
    assert!(page.contains("Log verified") && !page.contains("cut short"));
}

#[test]
fn a_page_of_a_search_that_was_cut_short_says_so() {
    let sandbox = Sandbox::new();
    let done = sandbox.call("solve boss --exhaustive --max-positions 2000 --html page.html").exits(3);
    let (done, page) = (done.complains("--max-positions"), sandbox.read("page.html"));
    for words in ["cut short: the budget of positions ran out", "No plan can do better than"] {
        assert!(page.contains(words) && done.out.contains(words), "{words}");
    }
    assert!(!page.contains("none is better"));
}

#[test]
fn a_spreadsheet_gets_figures_that_are_not_rounded() {
    let sandbox = Sandbox::new();
    let answer = sandbox.ask("sim ogre -n 7 --seed 1 --csv out.csv");
    let csv = sandbox.read("out.csv");
    let ogres = csv.lines().find(|line| line.starts_with("ogres win,")).unwrap();
    assert_eq!(ogres.split(',').nth(1).unwrap().parse().ok(), answer["win"]["ogres"].as_f64());
    assert!(csv.contains("\nUnits and skills\nunit and skill,uses,damage"), "{csv}");
}
