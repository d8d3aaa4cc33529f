//! Compiles integer code to WebAssembly.
