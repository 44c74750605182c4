//! Serial output for which the user has named no file, as text in the data folder.

use qleap_machine::{Machine, SerialPort};
use qleap_session::printer::Printer;

use crate::error::Result;
use crate::home;
use crate::writer::{self, Access, Draft, Target};

pub struct Printout {
    port: SerialPort,
    printer: Printer,
    file: Option<Draft>,
    /// What has not reached the file.
    waiting: String,
    has_failed: bool,
}

impl Printout {
    pub fn new(port: SerialPort) -> Self {
        Self {
            port,
            printer: Printer::default(),
            file: None,
            waiting: String::new(),
            has_failed: false,
        }
    }

    /// Follows every frame.
    pub fn follow(&mut self, machine: &Machine, notices: &mut Vec<String>) {
        let sent = machine
            .serial_output()
            .iter()
            .filter(|(port, _)| *port == self.port);
        let text = self.printer.print(sent.map(|&(_, byte)| byte));
        self.waiting += &text;
        if !text.is_empty()
            && let Err(error) = self.save(notices)
            && !std::mem::replace(&mut self.has_failed, true)
        {
            notices.push(format!("what the QL prints is not saved: {error}"));
        }
    }

    fn save(&mut self, notices: &mut Vec<String>) -> Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                let (folder, port) = (
                    home::folder("printouts")?,
                    format!("{:?}", self.port).to_lowercase(),
                );
                let path = writer::create_numbered(
                    &[],
                    Access::default(),
                    home::dated(&folder, &port, "txt"),
                )?;
                notices.push(format!(
                    "what the QL prints on {port} goes to {}",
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
