//! The way into a program and out of it.

use crate::{Files, Ql, files, ipc, qsound, registers, second_screen, takeover};

/// Names the program's `fn(Ql)`. When it returns, BASIC has the machine back.
///
/// `entry!(main, prepare)` first calls a `fn(&mut Files) -> T`, and then a `fn(Ql, T)`. A microdrive
/// is still turning at that time, so a file such as a high score loads without a second wait.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        #[unsafe(no_mangle)]
        extern "C" fn __ql_main() -> ! {
            let main: fn($crate::Ql) = $main;
            // SAFETY: the start-up code comes here once, with QDOS stopped.
            unsafe { $crate::run(|_| (), |ql, ()| core::hint::black_box(main)(ql)) }
        }
    };
    ($main:path, $prepare:path) => {
        #[unsafe(no_mangle)]
        extern "C" fn __ql_main() -> ! {
            // Not inlined, so that the stack has only one of them at a time.
            let main: fn($crate::Ql, _) = core::hint::black_box($main);
            // SAFETY: the start-up code comes here once, with QDOS stopped.
            unsafe { $crate::run($prepare, main) }
        }
    };
}

/// # Safety
/// Only for [`entry!`].
#[doc(hidden)]
pub unsafe fn run<T>(prepare: fn(&mut Files) -> T, main: impl FnOnce(Ql, T)) -> ! {
    // SAFETY: QDOS has its variables, and this is the only `Ql`.
    let (prepared, ql) = unsafe { (files::with(prepare), Ql::new()) };
    main(ql, prepared);
    leave(0)
}

pub(crate) fn leave(error: i32) -> ! {
    registers::declare_pace(0);
    ipc::stop_sound();
    qsound::stop();
    // Keys left in the IPC would be typed into BASIC.
    ipc::read_keys(|_| ());
    // SAFETY: the program does not run again.
    unsafe {
        second_screen::give_back();
        takeover::ql_leave(error)
    }
}
