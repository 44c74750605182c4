//! Signals that ask qleap to end. It first saves the QL's writes and finishes its outputs.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::*;

static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// In a debugger, Ctrl+C has another use.
pub fn catch(has_debugger: bool) -> io::Result<()> {
    let mut signals = vec![SIGTERM];
    signals.extend((!has_debugger).then_some(SIGINT));
    #[cfg(unix)]
    signals.extend(
        [SIGQUIT]
            .into_iter()
            .chain((!is_under_nohup()).then_some(SIGHUP)),
    );
    signals.into_iter().try_for_each(|signal| {
        signal_hook::flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize).map(drop)
    })
}

pub fn caught() -> Option<i32> {
    Some(CAUGHT.load(Ordering::Relaxed) as i32).filter(|&signal| signal != 0)
}

/// Ends as the signal would have ended qleap, so that a shell's loop stops too, but dumps no core.
pub fn obey(signal: i32) -> ! {
    if [SIGINT, SIGTERM].contains(&signal) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    std::process::exit(128 + signal)
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "only libc can tell whether a signal is ignored")]
fn is_under_nohup() -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
