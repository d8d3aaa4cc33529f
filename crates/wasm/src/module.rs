//! The sections of a module.

use turnwright_backend::CompileError;
use wasm_encoder::ValType::{I32, I64};
use wasm_encoder::{
    BranchHints, CodeSection, EntityType, ExportKind, ExportSection, FunctionSection, ImportSection, MemoryType,
    Module, TypeSection,
};

use crate::host::{HELPERS, LIBRARY, MEMORY};
use crate::translate::{self, Source};

const FUNCTION_TYPE: u32 = 0;
const HELPER_TYPE: u32 = 1;

/// The index in the module of the code that starts a function. The code that resumes it is next.
pub fn start_of(function: u32) -> u32 {
    HELPERS.len() as u32 + 2 * function
}

/// A module that exports, in order, what starts and what resumes each function.
pub fn encode(source: Source<'_>) -> Result<Vec<u8>, CompileError> {
    let mut types = TypeSection::new();
    types.ty().function([I32, I32], [I32]);
    types.ty().function([I64, I64], [I64]);

    let mut imports = ImportSection::new();
    let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    imports.import(LIBRARY, MEMORY, memory);
    for (name, _) in HELPERS {
        imports.import(LIBRARY, name, EntityType::Function(HELPER_TYPE));
    }

    let (mut functions, mut exports) = (FunctionSection::new(), ExportSection::new());
    let (mut hints, mut code) = (BranchHints::new(), CodeSection::new());
    let bodies = source.code.functions.iter().flat_map(|function| translate::function(source, function));
    for (nth, body) in (0..).zip(bodies) {
        let (index, (function, its_hints)) = (start_of(0) + nth, body.finish()?);
        functions.function(FUNCTION_TYPE);
        exports.export(&nth.to_string(), ExportKind::Func, index);
        hints.function_hints(index, its_hints);
        code.function(&function);
    }

    let mut module = Module::new();
    module.section(&types).section(&imports).section(&functions).section(&exports).section(&hints).section(&code);
    Ok(module.finish())
}
