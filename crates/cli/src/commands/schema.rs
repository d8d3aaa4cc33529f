//! `schema`: the JSON Schema of game files.

use turnwright::Result;

use crate::context::{Context, Exit};

pub fn run(context: &Context) -> Result<Exit> {
    let mut screen = context.screen();
    screen.bytes(turnwright::schema().trim_end().as_bytes());
    screen.blank();
    screen.finish().map(|()| Exit::Answered)
}
