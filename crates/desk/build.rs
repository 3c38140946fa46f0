//! Rebuilds when a file joins the embedded pages.

fn main() {
    println!("cargo::rerun-if-changed=pages");
}
