//! Serial output for which the user has named no file.

use anyhow::Result;
use qleap_machine::SerialPort;

use super::Output;
use super::streams::sent;
use crate::home;
use crate::printer::Printer;
use crate::report::notice;
use crate::session::Session;
use crate::writer::{self, Access, Draft, Target};

pub struct Printout {
    port: SerialPort,
    /// A headless run only says that there was some.
    is_kept: bool,
    printer: Printer,
    file: Option<Draft>,
    /// What has not reached the file.
    waiting: String,
    has_told: bool,
}

impl Printout {
    pub fn new(port: SerialPort, is_kept: bool) -> Self {
        Self {
            port,
            is_kept,
            printer: Printer::default(),
            file: None,
            waiting: String::new(),
            has_told: false,
        }
    }

    fn save(&mut self, name: &str) -> Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                let folder = home::folder("printouts")?;
                let path = writer::create_numbered(
                    &[],
                    Access::default(),
                    home::dated(&folder, name, "txt"),
                )?;
                notice(format_args!(
                    "what the QL prints on {name} goes to {}",
                    path.display()
                ));
                none.insert(Target::own(&path, Access::default()).stream()?)
            }
        };
        file.add(self.waiting.as_bytes())?;
        self.waiting.clear();
        Ok(())
    }
}

impl Output for Printout {
    fn after_frame(&mut self, session: &Session) -> Result<()> {
        let text = self.printer.print(sent(session, &[self.port]));
        if text.is_empty() {
            return Ok(());
        }
        let name = format!("{:?}", self.port).to_lowercase();
        let fault = match self.is_kept {
            true => {
                self.waiting += &text;
                self.save(&name)
                    .err()
                    .map(|error| format!("what the QL prints is not saved: {error}"))
            }
            false => Some(format!(
                "the QL prints on {name}; --{name} FILE would keep that"
            )),
        };
        if let Some(fault) = fault.filter(|_| !std::mem::replace(&mut self.has_told, true)) {
            notice(fault);
        }
        Ok(())
    }
}
