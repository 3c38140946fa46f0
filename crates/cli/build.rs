//! Asks the linker for a smaller binary, in whichever ways work on this machine.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// The first merges functions that are the same, and needs lld. The second packs the table of
/// addresses, and needs glibc 2.36. Each saves about a twentieth.
const FLAGS: [&str; 2] = ["-Wl,--icf=all", "-Wl,-z,pack-relative-relocs"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=crates/cli/build.rs");
    // A program for another machine, or for a linker of the user's own, cannot be tried here.
    let is_usual = env::var("TARGET")? == env::var("HOST")?
        && env::var_os("RUSTC_LINKER").is_none()
        && env::var("CARGO_ENCODED_RUSTFLAGS")?.is_empty();
    if !is_usual || env::var("PROFILE")? != "release" {
        return Ok(());
    }
    let trial = Path::new(&env::var("OUT_DIR")?).join("trial");
    fs::write(trial.with_extension("rs"), "fn main() {}")?;
    let succeeds = |command: &mut Command| command.output().is_ok_and(|it| it.status.success());
    for flag in FLAGS {
        let mut build = Command::new(env::var("RUSTC")?);
        build
            .arg(trial.with_extension("rs"))
            .arg("-o")
            .arg(&trial)
            .arg(format!("-Clink-arg={flag}"));
        if succeeds(&mut build) && succeeds(&mut Command::new(&trial)) {
            println!("cargo::rustc-link-arg-bins={flag}");
        }
    }
    Ok(())
}
