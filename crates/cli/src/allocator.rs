//! Has glibc's allocator take fewer page faults, which are up to a quarter of the time of a large table or search.
//!
//! Large lists ask for huge pages, which many systems give only to a program that asks. Other allocators that ask, such
//! as mimalloc, copy a large list to grow it, and so take half as much memory again.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

/// Few huge pages fit in a smaller block, and the last would be mostly unused.
const LARGE: usize = 4 << 20;

/// How much freed memory the heap keeps for later blocks.
const KEPT: usize = 32 << 20;

/// The system's allocator, with advice for each large block.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: every block comes from `System`, and goes back to it with the same layout.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    /// Such a block may be sparse, and its small pages take no memory until they are written.
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// Has blocks that aren't large come from the heap, whose pages are used again. Call it before any thread starts.
pub fn tune() {
    // SAFETY: no other thread is allocating.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, KEPT as i32);
    }
}

#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LARGE && !block.is_null() {
        // SAFETY: this advice changes no byte and no permission. If it is refused, the pages are only small.
        unsafe {
            let offset = block.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(block.wrapping_sub(offset).cast(), offset + size, libc::MADV_HUGEPAGE);
        }
    }
    block
}
