//! Gets a new thread to another core at once. Linux may leave it waiting on its parent's for milliseconds.

use std::{mem, thread};

/// Has `spawn` start a thread for `work`, which first leaves this thread's core if there is another.
pub fn spawn_apart<'w, T, R>(
    work: impl FnOnce() -> T + Send + 'w,
    spawn: impl FnOnce(Box<dyn FnOnce() -> T + Send + 'w>) -> R,
) -> R {
    // SAFETY: this has no conditions.
    let here = usize::try_from(unsafe { libc::sched_getcpu() });
    let spawned = spawn(Box::new(move || {
        here.into_iter().for_each(leave);
        work()
    }));
    thread::yield_now();
    spawned
}

/// Moves this thread off a core, to which the scheduler may later bring it back.
fn leave(core: usize) {
    const SIZE: usize = size_of::<libc::cpu_set_t>();
    // SAFETY: a set of cores is plain bits, each call gets its size, and the core is within it.
    unsafe {
        let mut all = mem::zeroed();
        if core < 8 * SIZE && libc::sched_getaffinity(0, SIZE, &mut all) == 0 {
            let mut others = all;
            libc::CPU_CLR(core, &mut others);
            libc::sched_setaffinity(0, SIZE, &others);
            libc::sched_setaffinity(0, SIZE, &all);
        }
    }
}
