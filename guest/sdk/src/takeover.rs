//! Stopping QDOS, letting it run for a while, and giving it the machine back. See `takeover.s`.

/// Code that runs under QDOS.
pub(crate) type Routine = unsafe extern "C" fn();

unsafe extern "C" {
    safe static ql_variables: usize;
    pub(crate) fn ql_leave(error: i32) -> !;
    pub(crate) fn ql_with_qdos(routine: Routine, argument: *mut usize);
    pub(crate) fn ql_await_drives();
    pub(crate) fn ql_trap_2();
    pub(crate) fn ql_trap_3();
}

/// The address of the system variables.
pub(crate) fn variables() -> usize {
    ql_variables
}
