//! Running the operator's own shell commands, for a limited time.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

/// How much of the end of its output a failure quotes, in bytes.
const QUOTED: u64 = 600;

/// Runs `command` in `folder`, with `input` on its standard input. What it prints is shown only if it
/// fails. The error is a sentence without its subject, such as "ended with exit status: 1".
pub(crate) fn run(
    command: &str,
    folder: &Path,
    input: &str,
    limit: Duration,
) -> Result<(), String> {
    attempt(command, folder, input, limit)
        .unwrap_or_else(|why| Err(format!("could not be run: {why}")))
}

fn attempt(
    command: &str,
    folder: &Path,
    input: &str,
    limit: Duration,
) -> io::Result<Result<(), String>> {
    let ((stdin, mut feed), mut output) = (io::pipe()?, tempfile::tempfile());
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", command]).current_dir(folder).env_remove("PIPMILL_SEED").stdin(stdin);
    // A file, since a pipe would be held open by anything that the command leaves running. A full
    // disk has no room for one, and is just when an alert must get out.
    if let Ok(file) = &output {
        shell.stdout(file.try_clone()?).stderr(file.try_clone()?);
    } else {
        shell.stdout(io::stderr());
    }
    let (mut child, began) = (shell.process_group(0).spawn()?, Instant::now());
    drop(shell);
    // A command need not read its input.
    let input = input.to_owned();
    std::thread::spawn(move || feed.write_all(input.as_bytes()));

    let how = loop {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(Ok(())),
            Some(status) => break format!("ended with {status}"),
            None if began.elapsed() < limit => std::thread::sleep(Duration::from_millis(10)),
            None => {
                kill_process_group(Pid::from_child(&child), Signal::KILL)?;
                child.wait()?;
                break format!("was stopped after {} s", limit.as_secs());
            }
        }
    };
    let mut end = Vec::new();
    if let Ok(file) = &mut output {
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(QUOTED)))?;
        file.take(QUOTED).read_to_end(&mut end)?;
        // A line that is cut may hold the end of a secret, which could no longer be recognised.
        if end.len() as u64 == QUOTED {
            end.drain(..end.iter().position(|&byte| byte == b'\n').unwrap_or(end.len()));
        }
    }
    let said = String::from_utf8_lossy(&end);
    Ok(Err(if said.trim().is_empty() { how } else { format!("{how}, and said: {}", said.trim()) }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_that_hangs_is_stopped_with_all_that_it_started() {
        let folder = tempfile::tempdir().unwrap();
        let unread = "x".repeat(1 << 20);
        let command = "mkfifo held; sleep 600 3<>held & echo Waiting; wait";
        let stopped = run(command, folder.path(), &unread, Duration::from_secs(1));
        assert_eq!(stopped.unwrap_err(), "was stopped after 1 s, and said: Waiting");
        // This would wait for as long as the sleeper held the pipe open.
        run("exec 3<>held 4<held 3>&-; cat <&4", folder.path(), "", Duration::from_secs(60))
            .unwrap();
    }
}
