//! Runs the engine without the GIL, and brings back its answer or its error.

use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use serde::Serialize;
use serde_json::json;
use turnwright::{Advice, Control, Error};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);
/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Does `work` on a thread of its own. Python handles signals only on its main thread, so the caller's stays free to
/// look for them, and on Ctrl-C it cancels the work and raises.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    control: &Control,
    work: impl FnOnce() -> turnwright::Result<T> + Send,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    // Waiting without the GIL borrows the receiver as if from another thread.
    let receiver = Mutex::new(receiver);
    let wait = || receiver.lock().map_or(Err(RecvTimeoutError::Disconnected), |it| it.recv_timeout(SIGNAL_INTERVAL));
    thread::scope(|scope| {
        let worker = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, move || drop(sender.send(turnwright::catch_panic(work))))?;
        loop {
            match py.detach(wait) {
                Ok(result) => return result.map_err(exception),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(worker.join().expect_err("only a panic leaves no result"))
                }
            }
            if let Err(signal) = py.check_signals() {
                control.cancel.store(true, Ordering::Relaxed);
                drop(py.detach(|| worker.join()));
                control.cancel.store(false, Ordering::Relaxed);
                return Err(signal);
            }
        }
    })
}

/// Does short work without the GIL.
pub fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> turnwright::Result<T> + Send) -> PyResult<T> {
    py.detach(|| turnwright::catch_panic(work)).map_err(exception)
}

/// [`interruptibly`], for an answer that goes to Python as JSON.
pub fn answer<T: Serialize>(
    py: Python<'_>,
    control: &Control,
    work: impl FnOnce() -> turnwright::Result<T> + Send,
) -> PyResult<String> {
    interruptibly(py, control, || to_json(&work()?))
}

pub fn to_json(answer: &impl Serialize) -> turnwright::Result<String> {
    serde_json::to_string(answer).map_err(|error| turnwright::bug(&format!("an answer can't be written: {error}")))
}

/// The exception of `turnwright._errors` that stands for an error.
pub fn exception(error: Error) -> PyErr {
    let (class, details) = match &error {
        Error::Budget(budget, _) => ("BudgetError", json!({"budget": budget})),
        Error::Rejected(rejection) => ("RejectedError", json!(rejection)),
        Error::Mistakes(mistakes) => ("InputError", json!({"mistakes": mistakes.0})),
        Error::Internal(_) => ("InternalError", json!({})),
        _ => ("InputError", json!({"mistakes": []})),
    };
    raise(class, &error.worded(Advice::words), &details)
}

/// The exception for an option that is unknown, of the wrong type, or at odds with another.
pub fn option_error(why: impl ToString) -> PyErr {
    raise("OptionError", &why.to_string(), &json!({"mistakes": []}))
}

fn raise(class: &str, message: &str, details: &serde_json::Value) -> PyErr {
    Python::attach(|py| {
        let made = py
            .import("turnwright._errors")
            .and_then(|errors| errors.getattr(class)?.call_method1("_from_engine", (message, details.to_string())));
        made.map_or_else(|failure| failure, PyErr::from_value)
    })
}
