use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

use super::client::Clients;

pub fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_chess-arbiter"))
}

/// Waits for something that is bound to happen. The limit only keeps a failure from hanging.
#[track_caller]
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

pub struct Server {
    pub address: String,
    pub(super) clients: Clients,
    child: Child,
    log: Arc<Mutex<Vec<Value>>>,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let mut command = program();
        command.args(["--listen", "127.0.0.1:0"]).args(flags).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let mut lines = lines.map(|line| serde_json::from_str::<Value>(&line).expect(&line));
        let first = lines.next().expect("a first log line");
        let address = first["address"].as_str().unwrap().to_owned();
        let log = Arc::new(Mutex::new(vec![first]));
        let shared = log.clone();
        thread::spawn(move || lines.for_each(|line| shared.lock().unwrap().push(line)));
        Self { clients: Clients::new(&address), address, child, log }
    }

    /// The first log line with this message, once there is one.
    pub fn logged(&self, message: &str) -> Value {
        eventually(message, || {
            self.log.lock().unwrap().iter().find(|line| line["message"] == message).cloned()
        })
    }

    pub fn signal(&self, name: &str) {
        let script = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        eventually("the server to exit", || self.child.try_wait().unwrap())
    }

    /// The most memory that the process has held. Linux only.
    pub fn peak_mib(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() >> 10
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
