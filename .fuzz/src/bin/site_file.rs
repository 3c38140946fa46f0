//! Each file of a studio's site is read or refused, and a site with no mistake can be written.
#![no_main]

use pipmill_publisher::{File, Site, SiteSettings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for path in ["head.html", "logo.png", "logo.svg", "pages/page.md", "strings.toml", "style.css"]
    {
        let (site, review) = Site::read(&SiteSettings::default(), &[File::new(path, bytes)]);
        assert!(review.mistakes.iter().all(|mistake| mistake.file.ends_with(path)));
        if path == "strings.toml" && review.mistakes.is_empty() {
            assert!(!site.files().is_empty());
        }
    }
});
