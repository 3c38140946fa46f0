//! Requests to a bucket, with errors that say what was being done.

use pipmill_calendar::{Error, Result};
use pipmill_hosting::{Bucket, Client, HostError, Tag};

/// One version of a file in the bucket.
pub(crate) struct StoredFile {
    pub(crate) bytes: Vec<u8>,
    pub(crate) tag: Tag,
}

pub(crate) fn get(client: &Client<'_>, path: impl ToString) -> Result<Option<StoredFile>> {
    let path = path.to_string();
    let reply = client.get(&path).map_err(failed(client, "read", &path))?;
    Ok(reply.map(|reply| StoredFile { tag: Tag::of(&reply), bytes: reply.into_body() }))
}

/// Makes a failure say what was being done, and to what.
pub(crate) fn failed(
    client: &Client<'_>,
    action: &str,
    path: &str,
) -> impl FnOnce(HostError) -> Error + use<> {
    let what = format!("could not {action} {}/{path}", client.bucket);
    move |HostError { why, is_down }| {
        let then = if is_down { ". The next upload goes on from here" } else { "" };
        Error::Upload(format!("{what}: {why}{then}"))
    }
}

/// Refuses an environment that could never reach `bucket`, and asks no server.
pub(crate) fn bucket_client(bucket: &Bucket) -> Result<Client<'_>> {
    bucket.client().map_err(|why| {
        Error::Upload(format!("nothing can be sent to {bucket}, so nothing was done: {why}"))
    })
}
