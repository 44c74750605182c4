//! `--gdb`: one connection from gdb, on the loopback address.

use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;

use anyhow::{Context, Result, anyhow};
use gdbstub::common::Signal;
use gdbstub::stub::state_machine::GdbStubStateMachine as State;
use gdbstub::stub::{DisconnectReason, GdbStub, SingleThreadStopReason as Reason};
use gdbstub::target::ext::base::reverse_exec::ReplayLogPosition;
use gdbstub::target::ext::breakpoints::WatchKind;
use qleap_machine::AccessKind;

use super::Idle;
use super::{Console, IDLE_PERIOD, Order, Target};
use crate::report::notice;
use qleap_inspect::stepping::Stop;

type Stub = State<'static, Target, TcpStream>;

pub struct Server {
    listener: TcpListener,
    stub: Option<Stub>,
}

impl Server {
    pub fn listen(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}; give --gdb another"))?;
        listener.set_nonblocking(true)?;
        notice(format_args!(
            "in gdb, type: target remote {}",
            listener.local_addr()?
        ));
        Ok(Self {
            listener,
            stub: None,
        })
    }

    /// `None` if the window is closed first.
    fn accept(&self, target: &mut Target, idle: Idle) -> Result<Option<Stub>> {
        let stream = loop {
            match self.listener.accept() {
                Ok((stream, _)) => break stream,
                Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error.into()),
                Err(_) if idle(&target.scene.machine) => thread::sleep(IDLE_PERIOD),
                Err(_) => return Ok(None),
            }
        };
        stream.set_nonblocking(false)?;
        stream.set_read_timeout(Some(IDLE_PERIOD))?;
        let stub = GdbStub::new(stream).run_state_machine(target);
        stub.map(Some).map_err(failed)
    }
}

impl Console for Server {
    fn ask(&mut self, target: &mut Target, stop: Stop, idle: Idle) -> Result<Order> {
        let mut stub = match self.stub.take() {
            Some(State::Running(stub)) => stub.report_stop(target, reason(stop)).map_err(failed)?,
            Some(stub) => stub,
            None => match self.accept(target, idle)? {
                Some(stub) => stub,
                None => return Ok(Order::Quit),
            },
        };
        loop {
            stub = match stub {
                State::Idle(mut stub) => match next_byte(stub.borrow_conn()) {
                    Ok(Some(byte)) => stub.incoming_data(target, byte).map_err(failed)?,
                    Ok(None) if idle(&target.scene.machine) => stub.into(),
                    _ => return Ok(Order::Quit),
                },
                State::CtrlCInterrupt(stub) => {
                    let interrupted = Some(reason(Stop::Interrupt));
                    stub.interrupt_handled(target, interrupted)
                        .map_err(failed)?
                }
                State::Running(_) => {
                    self.stub = Some(stub);
                    return target
                        .order
                        .take()
                        .context("gdb resumed without saying how");
                }
                State::Disconnected(stub) if stub.get_reason() == DisconnectReason::Disconnect => {
                    return Ok(Order::Detach);
                }
                State::Disconnected(mut stub) => {
                    // gdb expects an answer to its `kill`, which gdbstub does not give.
                    let _ = stub.borrow_conn().write_all(b"$OK#9a");
                    return Ok(Order::Quit);
                }
            };
        }
    }

    /// While the machine runs, gdb sends nothing but its interrupt, or goes away.
    fn is_interrupted(&mut self) -> bool {
        const INTERRUPT: u8 = 3;
        let Some(State::Running(stub)) = &mut self.stub else {
            return false;
        };
        let stream = stub.borrow_conn();
        let _ = stream.set_nonblocking(true);
        let byte = next_byte(stream);
        let _ = stream.set_nonblocking(false);
        matches!(byte, Ok(Some(INTERRUPT)) | Err(_))
    }

    fn end(self: Box<Self>, target: &mut Target) {
        if let Some(State::Running(stub)) = self.stub {
            // If gdb has gone, it need not be told.
            let _ = stub.report_stop(target, Reason::Exited(0));
        }
    }
}

/// `None` if none has come yet.
fn next_byte(stream: &mut TcpStream) -> std::io::Result<Option<u8>> {
    use ErrorKind::{TimedOut, WouldBlock};
    let mut byte = [0];
    match stream.read_exact(&mut byte) {
        Err(error) if matches!(error.kind(), WouldBlock | TimedOut) => Ok(None),
        outcome => outcome.map(|()| Some(byte[0])),
    }
}

fn failed(error: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("the connection to gdb failed: {error}")
}

fn reason(stop: Stop) -> Reason<u32> {
    match stop {
        Stop::Start | Stop::Arrived => Reason::DoneStep,
        Stop::Breakpoint(..) => Reason::SwBreak(()),
        Stop::Interrupt => Reason::Signal(Signal::SIGINT),
        Stop::Crash(3) => Reason::Signal(Signal::SIGBUS),
        Stop::Crash(_) => Reason::Signal(Signal::SIGILL),
        Stop::Verdict(_) => Reason::Signal(Signal::SIGABRT),
        Stop::StartOfHistory => Reason::ReplayLog {
            tid: None,
            pos: ReplayLogPosition::Begin,
        },
        Stop::Watchpoint(_, access, _) => Reason::Watch {
            tid: (),
            kind: match access.kind {
                AccessKind::Write => WatchKind::Write,
                _ => WatchKind::Read,
            },
            addr: access.address,
        },
    }
}
