//! What must not be guessed.

use pipmill_publisher::sha256;

/// Bytes from the system's generator.
pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system gives random numbers");
    bytes
}

/// 128 random bits, in hex.
pub fn random_id() -> String {
    hex::encode(random::<16>())
}

/// A secret that is shown once. It is too long to guess, so a quick hash keeps it safe.
pub struct Secret {
    /// What its holder is given.
    pub shown: String,
    /// What is stored.
    pub hash: String,
}

impl Secret {
    /// 256 random bits, in hex.
    pub fn token() -> Self {
        let shown = hex::encode(random::<32>());
        Self { hash: sha256(&shown), shown }
    }
}
