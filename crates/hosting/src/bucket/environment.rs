//! Where a bucket is and who we are to it, from the environment and nowhere else. No message repeats
//! a value, since a secret may have been put in the wrong one.

use ureq::http::Uri;

use super::signature::Credentials;

fn variable(name: &str) -> Result<Option<String>, String> {
    let value = std::env::var_os(name).unwrap_or_default().to_string_lossy().trim().to_owned();
    match value.bytes().all(|byte| byte.is_ascii_graphic()) {
        true => Ok(Some(value).filter(|value| !value.is_empty())),
        false => Err(format!("{name} has a space or another character that it cannot hold")),
    }
}

pub(crate) fn credentials() -> Result<Credentials, String> {
    let required = |name| {
        variable(name)?.ok_or_else(|| {
            format!(
                "{name} is not set. Credentials come from AWS_ACCESS_KEY_ID and \
                 AWS_SECRET_ACCESS_KEY alone, and from no file or metadata service"
            )
        })
    };
    let (id, secret) = (required("AWS_ACCESS_KEY_ID")?, required("AWS_SECRET_ACCESS_KEY")?);
    let region = variable("AWS_REGION")?.unwrap_or("us-east-1".to_owned());
    if !region.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
        return Err("AWS_REGION is no region's name, such as eu-west-1 or auto".to_owned());
    }
    Ok(Credentials { id, secret, token: variable("AWS_SESSION_TOKEN")?, region })
}

/// The address of the bucket `name`, with no slash at its end.
pub(crate) fn address(name: &str, region: &str) -> Result<String, String> {
    let (source, endpoint) = match variable("AWS_ENDPOINT_URL_S3")? {
        None => ("AWS_ENDPOINT_URL", variable("AWS_ENDPOINT_URL")?),
        own => ("AWS_ENDPOINT_URL_S3", own),
    };
    let is_in_host = match variable("AWS_S3_ADDRESSING_STYLE")?.as_deref() {
        Some("virtual") => true,
        Some("path") => false,
        // Amazon's certificate covers one label, so a name with a dot goes in the path.
        None | Some("auto") => endpoint.is_none() && !name.contains('.'),
        Some(_) => return Err("AWS_S3_ADDRESSING_STYLE must be virtual, path or auto".to_owned()),
    };
    let domain = if region.starts_with("cn-") { "amazonaws.com.cn" } else { "amazonaws.com" };
    let endpoint = endpoint.unwrap_or(format!("https://s3.{region}.{domain}"));
    let is_plain = endpoint.parse::<Uri>().is_ok_and(|uri| {
        matches!(uri.scheme_str(), Some("http" | "https")) && !endpoint.contains(['@', '?', '#'])
    });
    match (is_plain, endpoint.trim_end_matches('/')) {
        (true, server) if is_in_host => Ok(server.replacen("://", &format!("://{name}."), 1)),
        (true, server) => Ok(format!("{server}/{name}")),
        (false, _) => Err(format!(
            "{source} must be an address such as https://s3.example, with no password or query"
        )),
    }
}
