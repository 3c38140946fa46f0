//! The pages that go beside the JSON, and the conformance vectors, embedded from `site/`.

use std::borrow::Cow;

use crate::File;

macro_rules! embedded {
    ($($path:literal,)*) => {
        vec![$(File {
            path: $path.to_owned(),
            bytes: Cow::Borrowed(include_bytes!(concat!("../site/", $path))),
        }),*]
    };
}

/// The files of the site.
pub fn site() -> Vec<File> {
    embedded![
        "404.html",
        "_headers",
        "archive/index.html",
        "archive/page.css",
        "archive/page.js",
        "common/base.css",
        "common/bundle.js",
        "common/cube.js",
        "common/cues.js",
        "common/dates.js",
        "common/dice.css",
        "common/dom.js",
        "common/frame.js",
        "common/motion.js",
        "common/settings.js",
        "common/share.js",
        "common/storage.js",
        "icon.svg",
        "index.html",
        "page.css",
        "page.js",
        "pipfold/awards.js",
        "pipfold/card.js",
        "pipfold/controls.js",
        "pipfold/engine-loader.js",
        "pipfold/engine.js",
        "pipfold/engine.json",
        "pipfold/fair-dice.js",
        "pipfold/game.js",
        "pipfold/house.js",
        "pipfold/index.html",
        "pipfold/looks.css",
        "pipfold/looks.js",
        "pipfold/match.js",
        "pipfold/modes.js",
        "pipfold/page.css",
        "pipfold/page.js",
        "pipfold/records.js",
        "pipfold/result.js",
        "pipfold/rules.js",
        "pipfold/setup.js",
        "pipfold/solution.js",
        "pipfold/stats/chart.js",
        "pipfold/stats/index.html",
        "pipfold/stats/page.css",
        "pipfold/stats/page.js",
        "pipfold/table.css",
        "pipfold/tray.js",
        "pipfold/view.js",
        "pipfold/words.js",
        "pipstep/board.css",
        "pipstep/board.js",
        "pipstep/controls.js",
        "pipstep/game.js",
        "pipstep/index.html",
        "pipstep/page.css",
        "pipstep/page.js",
        "pipstep/panel.js",
        "pipstep/progress.js",
        "pipstep/rules.js",
        "pipstep/solution.js",
    ]
}

/// Cases that a client can test its rules against. `tests/conformance.rs` makes them.
pub fn conformance() -> Vec<File> {
    embedded![
        "v1/conformance/pipfold-advice.json",
        "v1/conformance/pipfold-house.json",
        "v1/conformance/pipfold-jokers.json",
        "v1/conformance/pipfold-scores.json",
        "v1/conformance/pipfold-trays.json",
        "v1/conformance/pipstep-rolls.json",
        "v1/conformance/pipstep-routes.json",
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Folder;

    #[test]
    fn every_file_in_the_folder_is_embedded() {
        let folder = Folder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/site"));
        let paths = site().into_iter().chain(conformance()).map(|file| file.path);
        assert_eq!(Vec::from_iter(paths), folder.list().unwrap());
    }
}
