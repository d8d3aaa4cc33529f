//! The JSON protocol as a WebAssembly module, for the npm package and the studio.
//!
//! Workers share no memory, so each has a module of its own. One of them [leads](Session::lead) a question, and any
//! can [do its tasks](Session::share).

mod rounds;

use std::cell::Cell;
use std::sync::Arc;

use turnwright::lab::{Kept, Share};
use turnwright::{Control, Engine, Progress, with_drawn_seed};
use wasm_bindgen::prelude::*;

use self::rounds::Rounds;

/// The address space is 4 GB, and it never shrinks. So a search must stop well short of it.
const MAX_MEMORY: u64 = 1_500_000_000;

#[wasm_bindgen]
extern "C" {
    /// What the module tells the JavaScript that runs it.
    pub type Host;

    #[wasm_bindgen(method)]
    fn progress(this: &Host, what: &str, done: f64, total: Option<f64>, note: &str);

    /// A panic can't be caught here. It ends in a trap, which says nothing of its cause.
    #[wasm_bindgen(method)]
    fn panicked(this: &Host, message: &str);
}

thread_local! {
    static HOST: Cell<Option<Host>> = const { Cell::new(None) };
}

fn tell_host(tell: impl FnOnce(&Host)) {
    HOST.set(HOST.take().inspect(tell));
}

#[wasm_bindgen(js_name = setHost)]
pub fn set_host(host: Host) {
    HOST.set(Some(host));
    std::panic::set_hook(Box::new(|panic| tell_host(|host| host.panicked(&panic.to_string()))));
}

#[wasm_bindgen]
pub struct Session {
    inner: turnwright::Session,
    /// The latest question that was shared, and what was set up for it.
    question: (u32, Kept),
}

/// Each request comes with a `seed`, which it uses if it has to draw one.
#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(back_end: &str) -> Result<Session, JsError> {
        let engine = match back_end {
            "auto" => Engine::Auto,
            "compiled" => Engine::Native,
            "interpreter" => Engine::Interpreter,
            _ => return Err(JsError::new("`backEnd` is \"auto\", \"compiled\" or \"interpreter\"")),
        };
        let progress = Arc::new(|&Progress { what, done, total, note, .. }: &Progress<'_>| {
            tell_host(|host| host.progress(what, done as f64, total.map(|total| total as f64), note))
        });
        let control = Control { engine, max_memory: MAX_MEMORY, progress: Some(progress), ..Control::default() };
        Ok(Session { inner: turnwright::Session::new(&control), question: Default::default() })
    }

    /// Answers a request alone.
    pub fn send(&mut self, request: &str, seed: u32) -> String {
        with_drawn_seed(seed.into(), || self.inner.send(request.as_bytes()))
    }

    /// Answers a request as far as the results of its earlier `rounds` of tasks allow. It gives the reply, or else the
    /// next round as `{"tasks": …}`. A number tells each `question` from the last.
    pub fn lead(&mut self, request: &str, seed: u32, question: u32, rounds: &str) -> Result<String, JsError> {
        self.turn_to(question);
        let rounds = Rounds::new(serde_json::from_str(rounds)?, &self.question.1);
        let reply = with_drawn_seed(seed.into(), || self.inner.send_by(request.as_bytes(), Some(&rounds)));
        let Some(tasks) = rounds.into_next() else { return Ok(reply) };
        // JavaScript would round a number past 2^53, so each task is text there.
        let tasks = tasks.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
        Ok(serde_json::json!({"tasks": tasks}).to_string())
    }

    /// Does a run of a round's `tasks`. It gives `{"share": …}`, or a reply with an error.
    pub fn share(&mut self, request: &str, seed: u32, question: u32, tasks: &str) -> Result<String, JsError> {
        self.turn_to(question);
        let tasks = serde_json::from_str::<Vec<&str>>(tasks)?.into_iter().map(serde_json::from_str);
        let share = Share::new(tasks.collect::<Result<_, _>>()?, Some(&self.question.1));
        let reply = with_drawn_seed(seed.into(), || self.inner.send_by(request.as_bytes(), Some(&share)));
        Ok(share.into_result().map_or(reply, |share| serde_json::json!({"share": share}).to_string()))
    }

    fn turn_to(&mut self, question: u32) {
        if self.question.0 != question {
            self.question = (question, Kept::default());
        }
    }
}
