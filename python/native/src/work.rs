//! Runs the engine without the GIL, and brings back its answer or its error.

use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use serde::Serialize;
use serde_json::json;
use turnwright::lab::Task;
use turnwright::{Advice, Budget, Control, Error};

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
    interruptibly_calling(py, control, |_| Ok(Vec::new()), |_| work())
}

/// What the working thread tells the caller's.
enum Message<T> {
    Finished(turnwright::Result<T>),
    /// Tasks to have done, and where to send their results.
    Tasks(Vec<Task>, Sender<Vec<Option<String>>>),
}

/// The caller's thread, as the working one sees it.
pub struct Caller<T>(Sender<Message<T>>);

impl<T> Caller<T> {
    /// Waits for the results of some tasks. If Python raises instead, the work is cancelled.
    pub fn call(&self, tasks: Vec<Task>) -> turnwright::Result<Vec<Option<String>>> {
        let (sender, receiver) = mpsc::channel();
        drop(self.0.send(Message::Tasks(tasks, sender)));
        receiver.recv().map_err(|_| Budget::Cancelled.into())
    }
}

/// [`interruptibly`], for work that hands tasks to `run`. That runs on the caller's thread, so Ctrl-C reaches it too.
pub fn interruptibly_calling<T: Send>(
    py: Python<'_>,
    control: &Control,
    run: impl Fn(Vec<Task>) -> PyResult<Vec<Option<String>>>,
    work: impl FnOnce(&Caller<T>) -> turnwright::Result<T> + Send,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    // Waiting without the GIL borrows the receiver as if from another thread.
    let receiver = Mutex::new(receiver);
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
            let caller = Caller(sender);
            drop(caller.0.send(Message::Finished(turnwright::catch_panic(|| work(&caller)))));
        })?;
        let wait =
            || receiver.lock().map_or(Err(RecvTimeoutError::Disconnected), |it| it.recv_timeout(SIGNAL_INTERVAL));
        loop {
            let served = match py.detach(wait) {
                Ok(Message::Finished(result)) => return result.map_err(exception),
                Ok(Message::Tasks(tasks, reply)) => run(tasks).map(|results| drop(reply.send(results))),
                Err(RecvTimeoutError::Timeout) => Ok(()),
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(worker.join().expect_err("only a panic leaves no result"))
                }
            };
            if let Err(raised) = served.and_then(|()| py.check_signals()) {
                control.cancel.store(true, Ordering::Relaxed);
                // Tasks that are already on their way must be dropped, or the worker would wait for their results.
                py.detach(move || {
                    drop(receiver);
                    drop(worker.join());
                });
                control.cancel.store(false, Ordering::Relaxed);
                return Err(raised);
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
