//! The files and commands of a Markdown page.
//!
//! - A `toml` block whose first line is `# NAME.toml` is that file, and `# NAME.toml, continued` adds to it.
//! - A block whose fence has a file's name after the language, as in `csv heroes.csv`, is that file.
//! - In a `console` block, a line that starts with `$ ` is a command, and the lines below it are its output.
//!   Runs of spaces don't count, `...` stands for any lines, and a command with no lines may print anything.

pub enum Example {
    File { name: String, text: String, continues: bool },
    Command { line: String, shown: Vec<String> },
}

pub fn examples(page: &str) -> Vec<Example> {
    let (mut lines, mut examples) = (page.lines(), Vec::new());
    while let Some(fence) = lines.find_map(|line| line.strip_prefix("```")) {
        let block: Vec<&str> = lines.by_ref().take_while(|line| *line != "```").collect();
        if fence == "console" {
            examples.extend(commands(&block));
        } else {
            examples.extend(file(fence, &block));
        }
    }
    examples
}

fn file(fence: &str, block: &[&str]) -> Option<Example> {
    let text = block.join("\n") + "\n";
    if let Some((_, name)) = fence.split_once(' ') {
        return Some(Example::File { name: name.into(), text, continues: false });
    }
    let heading = block.first()?.strip_prefix("# ")?;
    let name = heading.trim_end_matches(", continued");
    (name.ends_with(".toml") && !name.contains(' ')).then(|| Example::File {
        name: name.into(),
        text,
        continues: name != heading,
    })
}

fn commands(block: &[&str]) -> Vec<Example> {
    let command = |lines: &[&str]| Example::Command {
        line: lines[0].strip_prefix("$ ").expect("a console block starts with `$ `").into(),
        shown: plain_lines(&lines[1..].join("\n")),
    };
    block.chunk_by(|_, next| !next.starts_with("$ ")).map(command).collect()
}

/// The lines that aren't blank, with one space between words.
pub fn plain_lines(text: &str) -> Vec<String> {
    let plain = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    text.lines().map(plain).filter(|line| !line.is_empty()).collect()
}

/// Whether `shown` is `printed`, but for the lines that each `...` leaves out.
pub fn shows(shown: &[String], printed: &[String]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((line, rest)) if line == "..." => (0..=printed.len()).any(|skipped| shows(rest, &printed[skipped..])),
        Some((line, rest)) => printed.first() == Some(line) && shows(rest, &printed[1..]),
    }
}

#[test]
fn only_an_ellipsis_leaves_lines_out() {
    let printed = plain_lines("a\n  b   c\nd");
    for (shown, fits) in
        [("a\nb c\nd", true), ("...\nd", true), ("a\nd", false), ("a\nb c", false), ("...\nd\n...\na", false)]
    {
        assert_eq!(shows(&plain_lines(shown), &printed), fits, "{shown}");
    }
}
