//! Hashing passwords with Argon2id. That has half the cores and a short queue, so that a flood of
//! sign-ins takes neither the memory nor the time that play needs.

use std::cell::RefCell;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use argon2::password_hash::phc::{Output, ParamsString, PasswordHash, Salt};
use argon2::{Algorithm, Argon2, Block, Params, Version, password_hash};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

use crate::api_error::{Answer, ApiError};
use crate::passwords::normal;

/// How many hashes may wait. At about 25 ms each, the last waits a few seconds.
const QUEUE: usize = 256;
/// How long to wait for a place in the queue. A refusal at once would only bring the next try.
const MAX_WAIT: Duration = Duration::from_secs(1);

thread_local! {
    /// 19 MiB. Allocated afresh for each hash, it fragments glibc's heap to nine times that.
    static MEMORY: RefCell<Vec<Block>> = RefCell::default();
}

fn derive(password: &str, salt: Salt, params: Params) -> password_hash::Result<PasswordHash> {
    let (algorithm, version) = (Algorithm::Argon2id, Version::V0x13);
    let (written, blocks) = (ParamsString::try_from(&params)?, params.block_count());
    let mut output = [0; Params::DEFAULT_OUTPUT_LEN];
    MEMORY.with_borrow_mut(|memory| {
        memory.resize(blocks, Block::default());
        let argon2 = Argon2::new(algorithm, version, params);
        argon2.hash_password_into_with_memory(password.as_bytes(), &salt, &mut output, memory)
    })?;
    Ok(PasswordHash {
        algorithm: algorithm.ident(),
        version: Some(version.into()),
        params: written,
        salt: Some(salt),
        hash: Some(Output::new(&output)?),
    })
}

pub(crate) struct Hasher {
    threads: ThreadPool,
    queue: Arc<Semaphore>,
}

impl Hasher {
    pub(crate) fn new() -> io::Result<Self> {
        let count = (rayon::current_num_threads() / 2).clamp(1, 4);
        let threads = ThreadPoolBuilder::new().num_threads(count).build();
        Ok(Self {
            threads: threads.map_err(io::Error::other)?,
            queue: Semaphore::new(QUEUE).into(),
        })
    }

    async fn derive(&self, password: &str, salt: Salt, params: Params) -> Answer<PasswordHash> {
        let Ok(place) = tokio::time::timeout(MAX_WAIT, self.queue.clone().acquire_owned()).await
        else {
            return Err(pipmill_web::TooMany::new("sign-ins at once", MAX_WAIT).into());
        };
        let (password, (reply, answer)) = (normal(password), oneshot::channel());
        self.threads.spawn_fifo(move || {
            if !reply.is_closed() {
                reply.send(derive(&password, salt, params)).ok();
            }
            drop(place);
        });
        answer.await.map_err(ApiError::unavailable)?.map_err(ApiError::unavailable)
    }

    pub(crate) async fn hash(&self, password: &str) -> Answer<String> {
        Ok(self.derive(password, Salt::generate(), Params::default()).await?.to_string())
    }

    /// With no hash to compare with, it takes as long and says no.
    pub(crate) async fn verify(&self, password: &str, hash: Option<&str>) -> Answer<bool> {
        let Some(hash) = hash else { return self.hash(password).await.map(|_| false) };
        let kept = PasswordHash::new(hash).map_err(ApiError::unavailable)?;
        let params = Params::try_from(&kept).map_err(ApiError::unavailable)?;
        let salt =
            kept.salt.ok_or_else(|| ApiError::unavailable("a password's hash has no salt"))?;
        // Outputs are compared in constant time.
        Ok(self.derive(password, salt, params).await?.hash == kept.hash)
    }
}

#[cfg(test)]
mod tests {
    use argon2::PasswordVerifier;

    use super::*;

    #[test]
    fn memory_that_was_used_before_gives_the_librarys_own_hash() {
        for password in ["six green kettles", "nine blue teapots"] {
            let hash = derive(password, Salt::generate(), Params::default()).unwrap();
            assert!(Argon2::default().verify_password(password.as_bytes(), &hash).is_ok());
        }
    }
}
