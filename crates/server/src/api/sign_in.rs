//! Signing up, in and out.

use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::{Extension, Json};
use pipmill_rules::{Date, Month};
use pipmill_web::{Client, Secret, SetCookie};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::cookie::set_cookie;
use super::session::{Proof, Session};
use crate::api_error::{Answer, ApiError};
use crate::app::{App, Shared};
use crate::names::Name;
use crate::secrets::{recovery_code, recovery_hash};
use crate::store::accounts::{self, Hashes};
use crate::store::sessions;
use crate::{Account, passwords};

const YOUNGEST: u32 = 13;

#[derive(Deserialize, ToSchema)]
pub(super) struct SignUp {
    /// 2 to 24 letters, digits, spaces, apostrophes, `-` and `_`, in one alphabet.
    #[schema(example = "Player 1")]
    name: String,
    /// 15 to 256 characters, and not easy to guess.
    #[schema(min_length = 15, max_length = 256, example = "six green kettles")]
    password: String,
    /// The month of birth. It is checked, and not kept.
    #[schema(value_type = String, pattern = r"^\d{4}-\d\d$", example = "1990-05")]
    born: Month,
}

#[derive(Serialize, ToSchema)]
pub(super) struct SignedIn {
    /// For `Authorization: Bearer`. A browser gets it as a cookie too.
    token: String,
    /// Sets a new password once. It is shown only now, and replaces any earlier one.
    #[serde(skip_serializing_if = "Option::is_none")]
    recovery_code: Option<String>,
    account: Account,
}

type Welcome = (SetCookie, Json<SignedIn>);

/// Begins a session for the account that `find` gives, in the same transaction.
async fn welcome(
    app: &App,
    request: &HeaderMap,
    recovery_code: Option<String>,
    find: impl FnOnce(&Connection) -> Answer<Account> + Send + 'static,
) -> Answer<Welcome> {
    let (Secret { shown: token, hash }, now) = (Secret::token(), app.clock.now());
    let account = app.store.write(move |db| {
        let account = find(db)?;
        if account.banned {
            return Err(ApiError::forbidden("banned", "this account has been closed"));
        }
        sessions::begin(db, account.id, &hash, now)?;
        Ok(account)
    });
    let account = account.await?;
    Ok((set_cookie(request, Some(&token)), Json(SignedIn { token, recovery_code, account })))
}

/// The hashes for a new password and a new recovery code, and the code itself.
pub(super) async fn new_secrets(
    app: &App,
    client: Client,
    password: &str,
) -> Answer<(Hashes, String)> {
    app.limits.hashes.take(client)?;
    let Secret { shown, hash: recovery } = recovery_code();
    Ok((Hashes { password: app.hasher.hash(password).await?, recovery }, shown))
}

/// The day of birth is not asked for, so the whole of the birthday's month must be over.
fn check_age(born: Month, today: Date) -> Answer<()> {
    let months = |month: Month| month.first().year() * 12 + month.number();
    match months(today.month()).checked_sub(months(born)) {
        None => Err(ApiError::invalid("malformed", format!("{born} is in the future"))),
        Some(age) if age > YOUNGEST * 12 => Ok(()),
        Some(_) => Err(ApiError::forbidden("too_young", "too young for an account: play without")),
    }
}

fn check_name(db: &Connection, name: &Name) -> Answer<()> {
    if accounts::is_taken(db, name, None)? { Err(Name::taken()) } else { name.check() }
}

/// Make an account, and sign in.
#[utoipa::path(post, path = "/accounts", security(()),
    request_body = SignUp,
    responses(
        (status = 201, body = SignedIn, description = "Signed in"),
        (status = 403, description = "`too_young`"),
        (status = 409, description = "`name_taken`"),
        (status = 422, description = "`bad_name`, `bad_password` or `malformed`"),
    ),
)]
pub(super) async fn sign_up(
    State(app): State<Shared>,
    Extension(client): Extension<Client>,
    request: HeaderMap,
    Json(asked): Json<SignUp>,
) -> Answer<(StatusCode, Welcome)> {
    let (name, today) = (Name::new(&asked.name), app.clock.today());
    check_age(asked.born, today)?;
    // The name is checked twice: now to save a hash, and later because it may be gone by then.
    let name = app.store.read(|db| check_name(db, &name).map(|()| name)).await?;
    passwords::check(&asked.password, &name.shown)?;
    app.limits.sign_ups.take(client)?;
    let (hashes, code) = new_secrets(&app, client, &asked.password).await?;
    let create = move |db: &Connection| {
        check_name(db, &name)?;
        Ok(accounts::create(db, &name, &hashes, today)?)
    };
    Ok((StatusCode::CREATED, welcome(&app, &request, Some(code), create).await?))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct SignIn {
    name: String,
    password: String,
}

/// Sign in.
#[utoipa::path(post, path = "/sessions", security(()),
    request_body = SignIn,
    responses(
        (status = 200, body = SignedIn, description = "Signed in"),
        (status = 401, description = "`wrong_password`, also for a name that has no account"),
        (status = 403, description = "`banned`"),
        (status = 429, description = "`too_many`, with `Retry-After`"),
    ),
)]
pub(super) async fn sign_in(
    State(app): State<Shared>,
    Extension(client): Extension<Client>,
    request: HeaderMap,
    Json(asked): Json<SignIn>,
) -> Answer<Welcome> {
    let name = Name::new(&asked.name);
    let (account, name) = app.store.read(|db| Ok((accounts::named(db, &name)?, name))).await?;
    let proof = Proof::of(&app, client, (&name.folded, account.as_ref()), &asked.password).await?;
    let wrong = "the name or the password is wrong";
    let wrong = ApiError::new(StatusCode::UNAUTHORIZED, "wrong_password", wrong);
    let proof = proof.ok_or(wrong.in_case("or_name"))?;
    let find = move |db: &Connection| {
        proof.still_holds(db)?;
        accounts::named(db, &name)?.ok_or_else(ApiError::signed_out)
    };
    welcome(&app, &request, None, find).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct SignOut {
    /// Whether to end the account's other sessions too.
    #[serde(default)]
    all: bool,
}

/// Sign out.
#[utoipa::path(delete, path = "/sessions", params(SignOut), responses(
    (status = 204, description = "The session has ended"),
))]
pub(super) async fn sign_out(
    State(app): State<Shared>,
    Session { account, token }: Session,
    request: HeaderMap,
    Query(SignOut { all }): Query<SignOut>,
) -> Answer<(StatusCode, SetCookie)> {
    let end = move |db: &Connection| {
        Ok(if all { sessions::end_all(db, account.id, None) } else { sessions::end(db, &token) }?)
    };
    app.store.write(end).await?;
    Ok((StatusCode::NO_CONTENT, set_cookie(&request, None)))
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Recovery {
    name: String,
    recovery_code: String,
    new_password: String,
}

/// Set a new password with the recovery code, and sign in. Every other session ends.
#[utoipa::path(post, path = "/recoveries", security(()),
    request_body = Recovery,
    responses(
        (status = 200, body = SignedIn, description = "Signed in, with a new recovery code"),
        (status = 401, description = "`wrong_code`"),
        (status = 403, description = "`banned`"),
        (status = 422, description = "`bad_password`"),
    ),
)]
pub(super) async fn recover(
    State(app): State<Shared>,
    Extension(client): Extension<Client>,
    request: HeaderMap,
    Json(asked): Json<Recovery>,
) -> Answer<Welcome> {
    let (name, given) = (Name::new(&asked.name), recovery_hash(&asked.recovery_code));
    passwords::check(&asked.new_password, &name.shown)?;
    let owner = move |db: &Connection| {
        let account = accounts::named(db, &name)?;
        let hashes = account.as_ref().map(|account| accounts::hashes(db, account.id));
        let is_right = hashes.transpose()?.flatten().is_some_and(|own| own.recovery == given);
        let wrong = "the name or the recovery code is wrong";
        let wrong = || ApiError::new(StatusCode::UNAUTHORIZED, "wrong_code", wrong);
        account.filter(|_| is_right).ok_or_else(wrong)
    };
    // The code is checked twice: now to save a hash, and later so that it works only once.
    app.store.read(owner.clone()).await?;
    let (hashes, code) = new_secrets(&app, client, &asked.new_password).await?;
    let reset = move |db: &Connection| {
        let account = owner(db)?;
        accounts::set_hashes(db, account.id, &hashes)?;
        sessions::end_all(db, account.id, None)?;
        Ok(account)
    };
    welcome(&app, &request, Some(code), reset).await
}
