//! For `scripts/test-wasm`, which runs these tests as WebAssembly in Node, where nothing can be printed.

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
