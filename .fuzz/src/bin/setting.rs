//! The addresses and ranges that options take. None is ever fetched here.
#![no_main]

use pipmill_fuzz::{explained, round_trip};
use pipmill_hosting::{Bucket, Deployed};
use pipmill_pipeline::{Bounds, DeskAddress};
use pipmill_publisher::SiteUrl;
use pipmill_server::Network;

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip::<Bucket>(text);
    round_trip::<SiteUrl>(text);
    round_trip::<DeskAddress>(text);
    explained(text.parse::<Network>());
    explained(Bounds::of_difficulty(text));
    // What goes into logs must leave a password out.
    if !text.contains("hunter2") {
        let shown = Deployed::from(&*format!("https://user:hunter2@{text}")).to_string();
        assert!(!shown.contains("hunter2"), "{shown}");
    }
});
