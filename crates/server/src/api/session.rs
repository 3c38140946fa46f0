//! Knowing who is signed in, and asking them for their password.

use axum::extract::{FromRequestParts, OptionalFromRequestParts};
use axum::http::request::Parts;
use headers::authorization::Bearer;
use headers::{Authorization, HeaderMapExt};
use pipmill_publisher::sha256;
use pipmill_web::Client;
use rusqlite::Connection;

use super::cookie::{COOKIE, Renewal, set_cookie};
use crate::Account;
use crate::api_error::{Answer, ApiError};
use crate::app::{App, Shared};
use crate::guard::claimed_player;
use crate::store::{accounts, sessions};

/// Whoever is signed in.
pub(super) struct Session {
    pub(super) account: Account,
    /// The hash of its token.
    pub(super) token: String,
}

/// For routes that are open to all. An ended session is then the same as none, and so is that of
/// anyone but the player whom the request names.
impl OptionalFromRequestParts<Shared> for Session {
    type Rejection = ApiError;

    async fn from_request_parts(request: &mut Parts, app: &Shared) -> Answer<Option<Self>> {
        let bearer = request.headers.typed_get::<Authorization<Bearer>>();
        let in_cookie = bearer.is_none().then(|| COOKIE.token_in(&request.headers)).flatten();
        let shown = bearer.as_ref().map(Authorization::token).or(in_cookie.as_deref());
        let Some(token) = shown.map(sha256) else { return Ok(None) };
        let (sought, now) = (token.clone(), app.clock.now());
        let found = app.store.read(move |db| Ok(sessions::find(db, &sought, now)?)).await?;
        let claim = claimed_player(&request.headers);
        let is_meant = |account: &Account| claim.is_none_or(|it| it == account.player.as_bytes());
        let Some((account, is_due)) = found.filter(|(account, _)| is_meant(account)) else {
            return Ok(None);
        };
        if is_due {
            let token = token.clone();
            // A full disk must not stop anyone from reading.
            app.store.write(move |db| Ok(sessions::renew(db, &token, now)?)).await.ok();
            if let Some((renewal, shown)) = request.extensions.get::<Renewal>().zip(in_cookie) {
                renewal.get_or_init(|| set_cookie(&request.headers, Some(&shown)));
            }
        }
        Ok(Some(Self { account, token }))
    }
}

impl FromRequestParts<Shared> for Session {
    type Rejection = ApiError;

    async fn from_request_parts(request: &mut Parts, app: &Shared) -> Answer<Self> {
        let session = <Self as OptionalFromRequestParts<_>>::from_request_parts(request, app);
        session.await?.ok_or_else(ApiError::signed_out)
    }
}

/// Shows that a password was right when it was checked.
pub(super) struct Proof {
    account: i64,
    hash: String,
}

impl Proof {
    /// Checks `password`, within the limits on guessing. A name that has no account is treated as
    /// one that has, so `account` is optional and `name` stands in for it.
    pub(super) async fn of(
        app: &App,
        client: Client,
        (name, account): (&str, Option<&Account>),
        password: &str,
    ) -> Answer<Option<Self>> {
        let key = account.map_or(name, |account| &account.player);
        let id = account.map(|account| account.id);
        app.limits.guess(client, key)?;
        let checked = async {
            app.limits.hashes.take(client)?;
            let read =
                move |db: &Connection| Ok(id.map(|id| accounts::hashes(db, id)).transpose()?);
            let hash = app.store.read(read).await?.flatten().map(|hashes| hashes.password);
            let is_right = app.hasher.verify(password, hash.as_deref()).await?;
            Ok(id.zip(hash).filter(|_| is_right).map(|(account, hash)| Self { account, hash }))
        }
        .await;
        if !matches!(checked, Ok(None)) {
            app.limits.forgive(client, key);
        }
        checked
    }

    /// Refuses if the password has been changed since, by someone who meant to shut others out.
    pub(super) fn still_holds(&self, db: &Connection) -> Answer<()> {
        let hashes = accounts::hashes(db, self.account)?;
        hashes.filter(|now| now.password == self.hash).map(drop).ok_or_else(ApiError::signed_out)
    }
}
