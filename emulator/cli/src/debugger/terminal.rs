//! `--debug`: a prompt with line editing and history.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use anyhow::Result;
use clap::Parser;
use qleap_media::text;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::Idle;
use super::commands::Command;
use super::{Console, IDLE_PERIOD, Order, Target};
use crate::report::{notice, say, say_all};
use qleap_host::home;
use qleap_host::writer::Writer;
use qleap_inspect::stepping::{Stop, views};

pub struct Terminal {
    /// Lines are read on another thread, so that a window stays alive meanwhile.
    requests: Sender<()>,
    lines: Receiver<String>,
    last_line: String,
    writer: Writer,
    is_interrupted: Arc<AtomicBool>,
}

impl Terminal {
    pub fn open(writer: Writer) -> Result<Self> {
        let is_interrupted = Arc::default();
        signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&is_interrupted))?;
        let editor = DefaultEditor::new()?;
        let ((requests, asked), (answers, lines)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || read_lines(editor, &asked, &answers));
        Ok(Self {
            requests,
            lines,
            writer,
            last_line: String::new(),
            is_interrupted,
        })
    }

    /// `None` once the input has ended or the window has been closed.
    fn next_line(&mut self, target: &Target, idle: Idle) -> Option<String> {
        let _ = self.requests.send(());
        loop {
            match self.lines.recv_timeout(IDLE_PERIOD) {
                Ok(line) => return Some(line),
                Err(RecvTimeoutError::Timeout) if idle(&target.scene.machine) => {}
                Err(_) => return None,
            }
        }
    }
}

impl Console for Terminal {
    fn ask(&mut self, target: &mut Target, stop: Stop, idle: Idle) -> Result<Order> {
        let source = |path: &_| text::read(&qleap_host::files::read(path).ok()?);
        say_all(views::stop(stop, &target.scene, target.present, source));
        while let Some(line) = self.next_line(target, idle) {
            if !line.trim().is_empty() {
                self.last_line = text::read(line.as_bytes()).unwrap_or(line);
            }
            match Command::try_parse_from(self.last_line.split_whitespace()) {
                Ok(command) => match command.carry_out(target, &self.writer) {
                    Ok(Some(order)) => return Ok(order),
                    Ok(None) => {}
                    Err(error) => notice(format_args!("{error:#}")),
                },
                Err(help) => help.to_string().lines().for_each(say),
            }
        }
        Ok(Order::Quit)
    }

    fn is_interrupted(&mut self) -> bool {
        self.is_interrupted.swap(false, Ordering::Relaxed)
    }

    fn end(self: Box<Self>, _: &mut Target) {
        say("The run has ended.");
    }
}

/// A history that cannot be kept is no reason to stop debugging, so its errors are let pass.
fn read_lines(mut editor: DefaultEditor, asked: &Receiver<()>, answers: &Sender<String>) {
    let folder = home::folder("debugger").ok();
    let history = folder.filter(|folder| fs::create_dir_all(folder).is_ok());
    let history = history.map(|folder| folder.join("history.txt"));
    let _ = history.as_ref().map(|path| editor.load_history(path));
    for () in asked {
        let line = loop {
            match editor.readline("(qleap) ") {
                Ok(line) => break line,
                Err(ReadlineError::Interrupted) => {}
                Err(_) => return,
            }
        };
        let _ = editor.add_history_entry(&line);
        let _ = history.as_ref().map(|path| editor.save_history(path));
        let _ = answers.send(line);
    }
}
