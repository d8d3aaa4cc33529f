//! `turnwright-bindgen MODULE FOLDER` writes `engine_bg.wasm` and its JavaScript glue.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: turnwright-bindgen MODULE FOLDER");
    };
    // Function names take a fifth of the module, and only a profiler reads them.
    let keeps_names = std::env::var_os("TURNWRIGHT_KEEP_NAMES").is_some();
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(true).omit_default_module_path(true);
    let mut output = bindgen.remove_name_section(!keeps_names).remove_producers_section(true).generate_output()?;
    // The engine adds the functions that it compiles to its own table, which the linker gives a fixed size.
    output.wasm_mut().tables.iter_mut().for_each(|table| table.maximum = None);
    output.emit(folder)
}
