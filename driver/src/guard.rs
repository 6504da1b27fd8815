//! Running a compilation so that neither its depth nor a fault of ours harms the caller.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use rcuda_codegen::STACK_BYTES;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    static PANIC_PLACE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `work` on a large stack. A panic prints nothing and becomes a description of the fault.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    if !std::thread::panicking() {
        HOOK.call_once(install_hook);
    }
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(|| stacker::grow(STACK_BYTES, work)));
    IS_GUARDED.set(false);
    result.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        format!("{}{}", text.unwrap_or("a panic"), PANIC_PLACE.take())
    })
}

/// A hook is the only way to keep a panic off the standard error stream. Other code's panics go where they went.
fn install_hook() {
    let outer = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match panic.location() {
        Some(place) if IS_GUARDED.get() && std::env::var_os("RCUDA_BACKTRACE").is_none() => {
            PANIC_PLACE.set(format!(" ({place})"));
        }
        _ => outer(panic),
    }));
}

#[cfg(test)]
mod tests {
    use super::guarded;

    #[test]
    fn a_panic_becomes_a_message_with_its_place() {
        let message = guarded(|| -> u8 { panic!("lost {}", 1) }).unwrap_err();
        assert!(message.starts_with("lost 1 (driver/src/guard.rs:"), "{message}");
        assert_eq!(guarded(|| 7), Ok(7));
    }
}
