//! Both back ends, against a naive evaluator of the IR and on small programs written for one behaviour each.

mod agreement;
mod build;
mod dice;
mod edges;
#[cfg(target_family = "wasm")]
mod in_node;
mod limits;
mod positions;
mod random;
mod reference;

use turnwright_machine::Engine;

const ENGINES: [Engine; 2] = [Engine::Interpreter, Engine::Native];
