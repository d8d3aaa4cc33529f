//! The JSON protocol as a WebAssembly module, for the npm package and the studio.
