//! The editors and testers, in `pipmill.db.editors`. That file is in no backup and no restore touches
//! it, so nobody who was removed can come back with an older calendar.

use pipmill_calendar::{Calendar, Error, Mill, Result, Words, beside, disk, home, lock, tidy};
use pipmill_pipeline::Settings;
use pipmill_publisher::{Folder, sha256};
use pipmill_rules::{Date, Quoted, seconds_now};
use pipmill_web::Secret;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const DAY: u64 = 86_400;
const INVITATION_LIFE: u64 = 7 * DAY;
/// A session ends this long after its last use.
const SESSION_LIFE: u64 = 90 * DAY;

/// What someone may do on the desk.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Role {
    /// Plays the boards, and leaves notes.
    Tester,
    /// Does all that the desk offers.
    Editor,
}

/// A secret that lets someone in, as it is stored.
#[derive(Clone, Serialize, Deserialize)]
struct Pass {
    hash: String,
    /// In seconds since 1970.
    expires: u64,
}

impl Pass {
    /// A new one, and the secret that its holder is given.
    fn issue(expires: u64) -> (Self, String) {
        let Secret { shown, hash } = Secret::token();
        (Self { hash, expires }, shown)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) role: Role,
    invitation: Option<Pass>,
    sessions: Vec<Pass>,
}

/// The file's contents, without the passes that have expired.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Roster {
    editors: Vec<Member>,
}

/// An editor or a tester, as `editors list` shows them.
#[derive(Clone, Debug, Serialize)]
pub struct Listed {
    /// Their name.
    pub name: String,
    /// What they may do.
    pub role: Role,
    /// In how many browsers they are signed in.
    pub sessions: usize,
    /// The day on which they last used one of those.
    pub last_seen: Option<Date>,
    /// The day on which their link expires, if they have one that is not used.
    pub link_expires: Option<Date>,
}

/// An invitation.
#[derive(Clone, Debug, Serialize)]
pub struct Invited {
    /// The personal link. A dry run makes none.
    pub link: Option<String>,
    /// Whom it is for.
    #[serde(flatten)]
    pub editor: Listed,
}

/// Seconds since 1970. As in the game server, `--today` stops the clock at noon.
fn now(mill: &Mill) -> u64 {
    if mill.by_the_clock {
        seconds_now()
    } else {
        mill.today.max(Date::at_seconds(0)).noon() as u64
    }
}

impl Member {
    fn listed(&self) -> Listed {
        let last_use = self.sessions.iter().map(|it| it.expires.saturating_sub(SESSION_LIFE)).max();
        Listed {
            name: self.name.clone(),
            role: self.role,
            sessions: self.sessions.len(),
            last_seen: last_use.map(Date::at_seconds),
            link_expires: self.invitation.as_ref().map(|it| Date::at_seconds(it.expires)),
        }
    }
}

impl Roster {
    /// With no file, nobody is in it. A file that is damaged is an error, and so lets nobody in.
    pub(crate) fn read(mill: &Mill) -> Result<Self> {
        let path = beside(&mill.database, disk::EDITORS);
        let (mut roster, now) = (disk::read_note::<Self>(&path)?.unwrap_or_default(), now(mill));
        for member in &mut roster.editors {
            member.invitation.take_if(|pass| pass.expires <= now);
            member.sessions.retain(|pass| pass.expires > now);
        }
        Ok(roster)
    }

    fn change<T>(mill: &Mill, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        // Not the calendar's own lock, since a removal must not wait for a night.
        let _turn = lock::folder(mill, &Folder::new(home(&mill.database)))?;
        let mut roster = Self::read(mill)?;
        let outcome = change(&mut roster)?;
        if !mill.dry_run {
            disk::write_note(&beside(&mill.database, disk::EDITORS), &mill.database, &roster)?;
        }
        Ok(outcome)
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        self.editors.iter().position(|member| member.name.to_lowercase() == name.to_lowercase())
    }

    /// Whoever was invited with `secret`, if it is still to be used.
    pub(crate) fn invited(&mut self, secret: &str) -> Option<&mut Member> {
        let hash = sha256(secret);
        self.editors.iter_mut().find(|it| it.invitation.as_ref().is_some_and(|it| it.hash == hash))
    }

    /// Uses the invitation `secret` up, and gives the token of a new session.
    pub(crate) fn accept(mill: &Mill, secret: &str) -> Result<Option<String>> {
        // A wrong guess takes no lock, and writes nothing.
        if Self::read(mill)?.invited(secret).is_none() {
            return Ok(None);
        }
        Self::change(mill, |roster| {
            let Some(member) = roster.invited(secret) else { return Ok(None) };
            let (session, token) = Pass::issue(now(mill) + SESSION_LIFE);
            member.invitation = None;
            member.sessions.push(session);
            Ok(Some(token))
        })
    }

    /// Whose session `token` is, and whether this use has renewed it, as one a day does.
    pub(crate) fn holder(mill: &Mill, token: &str) -> Result<Option<(Member, bool)>> {
        let (hash, expires) = (sha256(token), now(mill) + SESSION_LIFE);
        let held = Self::read(mill)?.editors.into_iter().find_map(|member| {
            let is_due =
                member.sessions.iter().find(|it| it.hash == hash)?.expires + DAY <= expires;
            Some((member, is_due))
        });
        let renew = |roster: &mut Self| {
            let sessions = roster.editors.iter_mut().flat_map(|member| &mut member.sessions);
            sessions.filter(|it| it.hash == hash).for_each(|it| it.expires = expires);
            Ok(())
        };
        // A full disk must not stop anyone from reading.
        Ok(held.map(|(member, is_due)| (member, is_due && Self::change(mill, renew).is_ok())))
    }

    pub(crate) fn end_session(mill: &Mill, token: &str) -> Result<()> {
        let hash = sha256(token);
        Self::change(mill, |roster| {
            roster.editors.iter_mut().for_each(|it| it.sessions.retain(|pass| pass.hash != hash));
            Ok(())
        })
    }
}

fn tidy_name(typed: &str) -> Result<String> {
    let name = tidy(Words::Author, typed)?.filter(|name| !name.contains(char::is_control));
    name.ok_or_else(|| Error::Input("a name is one line of text, and is not empty".to_owned()))
}

/// Gives `name` a new link, in place of any that is not used. Someone who is known keeps their sessions,
/// and their role unless one is given. Anyone else is an editor unless one is.
pub fn invite(mill: &Mill, settings: &Settings, name: &str, role: Option<Role>) -> Result<Invited> {
    Calendar::open(mill)?;
    let name = tidy_name(name)?;
    let address = settings.desk_address().ok_or_else(|| {
        Error::Input(format!(
            "a link needs the desk's address: put address = \"https://desk.example\" under [desk] in {}",
            Settings::path_for(&mill.database).display()
        ))
    })?;
    Roster::change(mill, |roster| {
        let place = roster.place_of(&name).unwrap_or_else(|| {
            let (invitation, sessions) = Default::default();
            roster.editors.push(Member { name, role: Role::Editor, invitation, sessions });
            roster.editors.len() - 1
        });
        let (member, (invitation, secret)) =
            (&mut roster.editors[place], Pass::issue(now(mill) + INVITATION_LIFE));
        (member.role, member.invitation) = (role.unwrap_or(member.role), Some(invitation));
        let link = (!mill.dry_run).then(|| format!("{address}/invite/{secret}"));
        Ok(Invited { link, editor: member.listed() })
    })
}

/// Every editor and tester, in the order of their first invitations.
pub fn editors(mill: &Mill) -> Result<Vec<Listed>> {
    Calendar::open(mill)?;
    Ok(Roster::read(mill)?.editors.iter().map(Member::listed).collect())
}

/// Ends the sessions of `name`, and any link. It needs no calendar, so that a lost one is no obstacle.
pub fn remove_editor(mill: &Mill, name: &str) -> Result<Listed> {
    let name = tidy_name(name)?;
    let unknown = || {
        Error::Input(format!(
            "there is no editor or tester called {}: `pipmill editors list` shows those that there are",
            Quoted::new(&name)
        ))
    };
    Roster::read(mill)?.place_of(&name).ok_or_else(unknown)?;
    Roster::change(mill, |roster| {
        let place = roster.place_of(&name).ok_or_else(unknown)?;
        Ok(roster.editors.remove(place).listed())
    })
}
