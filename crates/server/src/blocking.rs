use crate::api_error::{Answer, ApiError};

/// Runs `job`, which waits on the disk or takes a while, where it holds up no other request.
pub(crate) async fn aside<T: Send + 'static>(
    job: impl FnOnce() -> Answer<T> + Send + 'static,
) -> Answer<T> {
    pipmill_web::aside(job).await.map_err(ApiError::unavailable)?
}
