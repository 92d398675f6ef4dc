//! A folder to run the command in.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A floor at y = 40, between walls, with room for any one move.
pub const ROOM: &str = "tile = 8
spawn = [20, 40]
grid = '''
#......................................#
#......................................#
#......................................#
#......................................#
#......................................#
########################################
'''
";

pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    /// A folder that holds `room.toml`.
    pub fn new() -> Self {
        Self(TempDir::new().unwrap()).with("room.toml", ROOM)
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command for a line of arguments, in which single quotes group words.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dashkit"));
        for (index, part) in line.split('\'').enumerate() {
            if index % 2 == 0 {
                command.args(part.split_whitespace())
            } else {
                command.arg(part)
            };
        }
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Output {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Output { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// The stdout of a command that must succeed.
    #[track_caller]
    pub fn stdout(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(output.status, 0, "{line}: {output:?}");
        output.stdout
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.stdout(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    pub fn trace(&self, line: &str) -> Trace {
        let text = self.stdout(&format!("{line} --trace -"));
        Trace(text.lines().map(|row| row.split(',').map(String::from).collect()).collect())
    }

    /// Checks that a command exits 2 with a message that holds `place`, and with a remedy.
    #[track_caller]
    pub fn assert_refused(&self, line: &str, place: &str) {
        let output = self.run(line);
        assert!(output.status == 2 && output.stdout.is_empty(), "{line}: {output:?}");
        assert!(
            output.stderr.contains(place) && output.stderr.contains("help"),
            "{line}: {output:?}"
        );
    }
}

/// A trace's rows, the header first.
pub struct Trace(pub Vec<Vec<String>>);

impl Trace {
    pub fn frames(&self) -> usize {
        self.0.len() - 1
    }

    pub fn cell(&self, frame: usize, column: &str) -> &str {
        &self.0[frame][self.0[0].iter().position(|name| name == column).unwrap()]
    }

    pub fn number(&self, frame: usize, column: &str) -> f64 {
        self.cell(frame, column).parse().unwrap()
    }
}

/// A path in the folder of other people's data.
pub fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("DASHKIT_CORPUS").expect("DASHKIT_CORPUS is not set")).join(path)
}
