//! The pages that go beside the JSON, embedded from `site/`.

use crate::File;

/// The files of the site.
pub fn site() -> Vec<File> {
    vec![
        File::new("404.html", include_str!("../site/404.html")),
        File::new("_headers", include_str!("../site/_headers")),
    ]
}
