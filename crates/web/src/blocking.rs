//! Work that would hold up other requests.

use std::any::Any;

use tokio::task::JoinError;

/// Runs `job`, which waits on the disk or takes a while, on a thread of its own. It fails only if
/// `job` panics.
pub async fn aside<T: Send + 'static>(
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, JoinError> {
    // Boxed, so that the binary has one copy of tokio's machinery and not one for each caller.
    let job: Box<dyn FnOnce() -> Box<dyn Any + Send> + Send> = Box::new(|| Box::new(job()));
    let done = tokio::task::spawn_blocking(job).await?;
    Ok(*done.downcast().expect("it is what the job gave"))
}
