//! Has glibc's allocator take fewer page faults, which are up to a quarter of the time of a large table or search.
//!
//! Freed memory is used again, and the heap's new pages are mapped many at a time. Other allocators that do this, such
//! as mimalloc, copy a large list to grow it, and so take half as much memory again. Huge pages are not asked for, since
//! a virtual machine can be slower to give them than they are worth.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// A block of this size has pages of its own, so it can grow without a copy.
const LARGE: usize = 4 << 20;

/// How much freed memory the heap keeps for later blocks.
const KEPT: usize = 32 << 20;

/// How much of the heap is mapped at once. It is a multiple of every size of page.
const STEP: usize = 256 << 10;

/// A block that is further than this past the heap's mapped pages is not in the heap.
const NEAR: usize = 1 << 30;

/// The end of the heap's mapped pages.
static MAPPED: AtomicUsize = AtomicUsize::new(usize::MAX / 2);

/// The system's allocator, which also maps the pages that the heap grows into.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: every block comes from `System`, and goes back to it with the same layout.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        mapped(unsafe { System.alloc(layout) }, layout.size())
    }

    /// Such a block may be sparse, and its pages take no memory until they are written.
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        mapped(unsafe { System.realloc(block, layout, size) }, size)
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
        libc::mallopt(libc::M_TOP_PAD, LARGE as i32);
        MAPPED.store(libc::sbrk(0).addr(), Relaxed);
    }
}

#[inline]
fn mapped(block: *mut u8, size: usize) -> *mut u8 {
    if (block.addr() + size).wrapping_sub(MAPPED.load(Relaxed) + 1) < NEAR && size < LARGE && !block.is_null() {
        map_pages(block, size);
    }
    block
}

#[cold]
fn map_pages(block: *mut u8, size: usize) {
    let end = (block.addr() + size).next_multiple_of(STEP);
    let start = block.addr().max(MAPPED.swap(end, Relaxed));
    // SAFETY: this advice changes no byte and no permission. If it is refused, the pages only come one by one.
    unsafe {
        let start = start - start % libc::sysconf(libc::_SC_PAGESIZE) as usize;
        libc::madvise(block.with_addr(start).cast(), end.saturating_sub(start), libc::MADV_POPULATE_WRITE);
    }
}
