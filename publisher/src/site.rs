//! The pages that go beside the JSON, and the conformance vectors, embedded from `site/`.

use std::borrow::Cow;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use include_dir::{Dir, include_dir};
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, Value, context};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{File, sha256};

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/site");
static SITE: LazyLock<Vec<File>> = LazyLock::new(assemble);

const GUARD: &str = "common/guard.js";
const FRAME: &str = "frame.html";
const WORKER: &str = "worker.js";
/// No page loads these, and some hosts never serve the first two.
const NOT_FOR_OFFLINE: [&str; 4] = ["_headers", "404.html", WORKER, "icon-512.png"];

/// The files of the site.
pub fn site() -> Vec<File> {
    SITE.clone()
}

/// Cases that a client can test its rules against. `tests/conformance.rs` makes them.
pub fn conformance() -> Vec<File> {
    files(&SOURCES).into_iter().filter(is_vector).collect()
}

fn is_vector(file: &File) -> bool {
    file.path.starts_with("v1/conformance/")
}

/// Puts each page in the frame and the list of files in the worker, and ends each page,
/// script and style sheet with the site's version, by which the worker tells a mix of two.
fn assemble() -> Vec<File> {
    let mut sources: Vec<File> = files(&SOURCES).into_iter().filter(|f| !is_vector(f)).collect();
    sources.sort_by(|one, other| one.path.cmp(&other.path));
    let hashes: String = sources.iter().map(|file| sha256(&file.bytes) + &file.path).collect();
    let version = &sha256(hashes)[..12];
    let mut take =
        |path| sources.extract_if(.., |file| file.path == path).map(|file| text(&file)).collect();
    let (frame, guard): (String, String) = (take(FRAME), take(GUARD));
    let templates = templates(&frame, &guard);

    let paths = sources.iter().map(|file| &*file.path);
    let kept = paths.filter(|path| !NOT_FOR_OFFLINE.contains(path));
    let addresses: Vec<&str> = kept.map(|path| path.trim_end_matches("index.html")).collect();
    let listing = json!({"version": version, "files": addresses}).to_string();

    let stamp = format!("Site version {version}");
    let finish = |file: &File| match &*file.path {
        WORKER => Some(text(file).replacen(r#"{ version: "", files: [] }"#, &listing, 1)),
        path if path.ends_with(".js") => Some(format!("{}// {stamp}\n", text(file))),
        path if path.ends_with(".css") => Some(format!("{}/* {stamp} */\n", text(file))),
        path if path.ends_with("index.html") => {
            Some(format!("{}\n<!-- {stamp} -->\n", framed(file, &templates)))
        }
        _ => None,
    };
    let finished = |file: &File| finish(file).map(|text| File::new(&file.path, text));
    sources.iter().map(|file| finished(file).unwrap_or_else(|| file.clone())).collect()
}

/// The `frame`, with `guard` as its one inline script, and a policy that lets that run.
fn templates<'a>(frame: &'a str, guard: &str) -> Environment<'a> {
    let mut templates = Environment::new();
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
    templates.set_syntax(syntax.expect("the delimiters are the usual ones"));
    templates.add_template(FRAME, frame).expect("the tests load the frame");
    let hash = BASE64_STANDARD.encode(Sha256::digest(guard));
    let policy = format!("default-src 'self'; script-src 'self' 'sha256-{hash}'");
    templates.add_global("policy", Value::from_safe_string(policy));
    templates.add_global("guard", Value::from_safe_string(format!("<script>{guard}</script>")));
    templates
}

/// The page inside the frame.
fn framed(page: &File, templates: &Environment<'_>) -> String {
    let root = Value::from_safe_string("../".repeat(page.path.matches('/').count()));
    let page = templates.render_named_str(&page.path, &text(page), context! { root });
    page.expect("the tests load every page")
}

/// A browser hashes a script with plain line ends, whatever a checkout has made of them.
fn text(file: &File) -> String {
    String::from_utf8_lossy(&file.bytes).replace("\r\n", "\n")
}

/// Everything under `folder`, but for what editors and file managers leave lying about.
fn files(folder: &Dir<'static>) -> Vec<File> {
    let own = folder.files().filter_map(|file| {
        let (name, path) = (file.path().file_name()?.to_str()?, file.path().to_str()?);
        let litter = name.starts_with('.') || name.ends_with('~');
        let bytes = Cow::Borrowed(file.contents());
        (!litter).then(|| File { path: path.to_owned(), bytes })
    });
    own.chain(folder.dirs().flat_map(files)).collect()
}
