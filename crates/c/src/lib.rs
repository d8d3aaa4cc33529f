//! The C library. `include/turnwright.h` declares and describes its functions.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char};

use turnwright::{Control, Engine, Session};

/// A session, with the last reply that C may still be reading.
pub struct Handle {
    session: Session,
    reply: CString,
}

/// The library's version.
#[unsafe(no_mangle)]
pub extern "C" fn turnwright_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Opens a session.
#[unsafe(no_mangle)]
pub extern "C" fn turnwright_open() -> Box<Handle> {
    let control = Control { engine: Engine::Interpreter, ..Control::default() };
    Box::new(Handle { session: Session::new(&control), reply: CString::default() })
}

/// Sends one request, and gives the reply.
///
/// # Safety
/// `request` is null, or points to text that ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn turnwright_send(handle: Option<&mut Handle>, request: *const c_char) -> *const c_char {
    let (Some(handle), false) = (handle, request.is_null()) else {
        return cr#"{"error":{"kind":"bad_input","message":"the session or the request is null"}}"#.as_ptr();
    };
    // SAFETY: it is not null, and the caller promises the rest.
    let request = unsafe { CStr::from_ptr(request) }.to_bytes();
    // The session turns a panic into a reply, so none unwinds into C.
    let reply = handle.session.send(request);
    // JSON escapes every zero byte.
    handle.reply = CString::new(reply).unwrap_or_default();
    handle.reply.as_ptr()
}

/// Closes a session.
#[unsafe(no_mangle)]
pub extern "C" fn turnwright_close(handle: Option<Box<Handle>>) {
    drop(handle);
}
