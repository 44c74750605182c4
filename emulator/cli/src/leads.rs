//! The leads into the QL's serial ports.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use qleap_host::Computer;
use qleap_host::serial::{Input, Terminal};
use qleap_machine::SerialPort;
use qleap_session::Session;

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Serial input")]
pub struct LeadOptions {
    /// Send this file, pipe or terminal to SER1, or with - standard input
    #[arg(long, value_name = "FILE|-")]
    ser1_in: Option<PathBuf>,
    /// The same for SER2
    #[arg(long, value_name = "FILE|-")]
    ser2_in: Option<PathBuf>,
    /// Join a port, both ways, to a new pseudo-terminal, and print its name
    #[arg(long, value_name = "PORT", ignore_case = true)]
    pty: Option<Port>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Port {
    Ser1,
    Ser2,
}

#[derive(Default)]
pub struct Leads {
    inputs: Vec<Input>,
    terminal: Option<(SerialPort, Terminal)>,
    /// A window keeps real time by itself.
    may_wait: bool,
}

impl LeadOptions {
    pub fn files(&self) -> impl Iterator<Item = (SerialPort, &PathBuf)> {
        let both = [
            (SerialPort::Ser1, &self.ser1_in),
            (SerialPort::Ser2, &self.ser2_in),
        ];
        both.into_iter()
            .filter_map(|(port, path)| Some((port, path.as_ref()?)))
    }

    pub fn terminal_port(&self) -> Option<SerialPort> {
        self.pty.map(|port| match port {
            Port::Ser1 => SerialPort::Ser1,
            Port::Ser2 => SerialPort::Ser2,
        })
    }

    /// `has_debugger` if that is to read standard input.
    pub fn open(
        &self,
        computer: &mut Computer,
        is_headless: bool,
        has_debugger: bool,
    ) -> Result<Leads> {
        let readers = self
            .files()
            .filter(|(_, path)| *path == Path::new("-"))
            .count();
        ensure!(
            readers + usize::from(has_debugger) <= 1,
            "standard input can go to only one port or debugger"
        );
        let is_twice = self
            .files()
            .any(|(port, _)| Some(port) == self.terminal_port());
        ensure!(!is_twice, "a port with --pty takes no other input");
        let terminal = self
            .terminal_port()
            .map(|port| Terminal::open(port).map(|it| (port, it)))
            .transpose()?;
        if let Some((port, terminal)) = &terminal {
            computer.tell(format_args!(
                "{} is {}",
                format!("{port:?}").to_lowercase(),
                terminal.path.display()
            ));
        }
        Ok(Leads {
            inputs: self
                .files()
                .map(|(port, path)| Input::open(port, path))
                .collect::<Result<_, _>>()?,
            terminal,
            may_wait: is_headless,
        })
    }
}

impl Leads {
    pub fn before_frame(&self, session: &mut Session) {
        for input in self
            .inputs
            .iter()
            .chain(self.terminal.iter().map(|(_, it)| &it.input))
        {
            input.feed(session, self.may_wait);
        }
    }

    pub fn after_frame(&self, session: &Session) {
        if let Some((port, terminal)) = &self.terminal {
            terminal.send(session.sent(&[*port]));
        }
    }
}
