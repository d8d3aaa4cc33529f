//! `play --json`: a request on each line of standard input, and a reply on each line of standard output.

use turnwright::{Fight, Result, Session};

use super::{Args, read_line};
use crate::context::Context;

pub fn serve(fight: Option<Fight>, args: &Args, context: &Context) -> Result<()> {
    let control = context.flags.control();
    let (mut session, mut screen) = (Session::new(&control), context.screen());
    let mut reply = fight.map(|fight| session.start(fight)).transpose()?;
    let mut log = args.log_file();
    loop {
        if let Some(reply) = &reply {
            // The log is ready by the time that the client reads the reply.
            if let Some(Err(error)) = session.fight().map(|fight| log.update(fight)) {
                context.report(&error);
            }
            screen.bytes(reply.as_bytes());
            screen.blank();
            screen.flush();
        }
        let request = if screen.is_closed() { None } else { read_line(control.max_memory / 8)? };
        let Some(request) = request else { return screen.finish() };
        reply = (!request.trim_ascii().is_empty()).then(|| session.send(&request));
    }
}
