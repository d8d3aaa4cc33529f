//! Has JavaScript compile a module, and puts its functions where Rust can call them.

use std::cell::RefCell;

use js_sys::WebAssembly::{Instance, Module, Table};
use js_sys::{Error, Object, Reflect, Uint8Array};
use turnwright_backend::CompileError;
use turnwright_passes::Arith;
use wasm_bindgen::{JsCast, JsValue};

/// The name under which a module imports from the library.
pub const LIBRARY: &str = "library";
/// The name of the library's memory there.
pub const MEMORY: &str = "memory";

/// A function that compiled code calls. It gives a result of 0 or more, or -1 if it has none.
#[derive(Clone, Copy)]
pub enum Helper {
    Gcd,
    Sqrt,
}

/// Each one's name and code, in the order of [`Helper`].
pub const HELPERS: [(&str, extern "C" fn(i64, i64) -> i64); 2] = [("gcd", gcd), ("sqrt", sqrt)];

extern "C" fn gcd(a: i64, b: i64) -> i64 {
    Arith::Gcd.small(a, b).unwrap_or(-1)
}

extern "C" fn sqrt(a: i64, _: i64) -> i64 {
    a.checked_isqrt().unwrap_or(-1)
}

thread_local! {
    /// A table never shrinks, so its slots are used again.
    static FREE_SLOTS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

fn table() -> Table {
    wasm_bindgen::function_table().unchecked_into()
}

/// A slot of the library's table of functions. Nothing else refers to a module, so it is freed after its last slot.
pub struct TableSlot(u32);

impl TableSlot {
    fn holding(table: &Table, function: &JsValue) -> Result<TableSlot, JsValue> {
        let slot = TableSlot(FREE_SLOTS.with_borrow_mut(Vec::pop).map_or_else(|| table.grow(1), Ok)?);
        table.set_raw(slot.0, function)?;
        Ok(slot)
    }

    #[inline]
    pub fn index(&self) -> usize {
        self.0 as usize
    }
}

impl Drop for TableSlot {
    fn drop(&mut self) {
        // Only an index past the end of the table can fail.
        _ = table().set_raw(self.0, &JsValue::NULL);
        FREE_SLOTS.with_borrow_mut(|free| free.push(self.0));
    }
}

/// Compiles a module, whose exports are named with the numbers below `exports`, and gives their slots.
pub fn load(bytes: &[u8], exports: usize) -> Result<Vec<TableSlot>, CompileError> {
    instantiate(bytes, exports).map_err(|thrown| {
        let why = thrown.dyn_ref::<Error>().map_or_else(|| format!("{thrown:?}"), |error| error.message().into());
        CompileError::Unavailable(why)
    })
}

fn instantiate(bytes: &[u8], count: usize) -> Result<Vec<TableSlot>, JsValue> {
    let (table, library, imports) = (table(), Object::new(), Object::new());
    Reflect::set(&library, &MEMORY.into(), &wasm_bindgen::memory())?;
    for (name, helper) in HELPERS {
        Reflect::set(&library, &name.into(), &table.get_raw(helper as usize as u32)?)?;
    }
    Reflect::set(&imports, &LIBRARY.into(), &library)?;
    let exports = Instance::new(&Module::new(&Uint8Array::from(bytes))?, &imports)?.exports();
    (0..count as u32).map(|nth| TableSlot::holding(&table, &Reflect::get_u32(&exports, nth)?)).collect()
}
