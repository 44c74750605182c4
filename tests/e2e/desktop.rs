//! An X server of a test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::harness::Sandbox;
use crate::running::Running;

pub const SETTINGS: &str = "home/settings.toml";

pub struct Desktop {
    server: Child,
    display: String,
}

impl Desktop {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "600x450x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.unwrap().unwrap());
        Self { server, display }
    }

    pub fn start(&self, sandbox: &Sandbox, arguments: &str) -> Running {
        Running::start(sandbox.command(arguments).env("DISPLAY", &self.display))
    }

    /// The same, and waits for its window.
    pub fn open(&self, sandbox: &Sandbox, arguments: &str) -> Running {
        if !sandbox.path(SETTINGS).exists() {
            sandbox.write(SETTINGS, "width = 512\nmute = true\n");
        }
        let qleap = self.start(sandbox, arguments);
        self.xdotool("search --sync --onlyvisible --name qleap windowfocus --sync");
        qleap
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let mut command = Command::new("timeout");
        command.args(["60", "xdotool"]).args(arguments.split(' '));
        let outcome = command.env("DISPLAY", &self.display).output().unwrap();
        assert!(outcome.status.success(), "{arguments}: {outcome:?}");
        String::from_utf8(outcome.stdout).unwrap()
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Ended gently, it removes its lock file.
        let end = format!("kill {}", self.server.id());
        let _ = Command::new("sh").args(["-c", &end]).status();
        let _ = self.server.wait();
    }
}
