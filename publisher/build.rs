//! Rebuilds when a file joins the embedded site.

fn main() {
    println!("cargo::rerun-if-changed=site");
}
