//! How a published bundle can show that another database wrote it.

use pipmill_publisher::Address;
use pipmill_rules::{CollectionName, DailyGame, Date};

/// How a published bundle shows that the database is not the one that wrote it.
#[derive(Clone, Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what was seen")]
pub enum WrongDatabase {
    #[error("holds a released calendar, but there is no database. {RECOVERY}")]
    NoDatabase,
    #[error("holds another calendar ({theirs}; this database's is {ours}). {RECOVERY}")]
    OtherCalendar { theirs: String, ours: String },
    #[error("has released {0}, which this database has not. {RECOVERY}")]
    Ahead(Date),
    #[error("has a {0} that this database never released. {RECOVERY}")]
    Disagrees(Address),
    #[error(
        "holds a preview, and a preview and a released bundle never share a folder. Export to \
         another, or delete its v1; and if it was ever published, run `pipmill seed rotate`"
    )]
    Preview,
    #[error("holds a released bundle, and a preview and a released bundle never share a folder")]
    Released,
    #[error(
        "has released {date} ({game}, revision {revision}), which this database has not. Nothing \
         is released until {TAKE_OVER}"
    )]
    Unadopted { date: Date, game: DailyGame, revision: u32 },
    #[error(
        "has exported the collection {name} (revision {revision}), which this database has not. \
         Nothing is released until {TAKE_OVER}"
    )]
    UnadoptedCollection { name: CollectionName, revision: u32 },
    #[error(
        "is a backup or a copy, and players may have days that it lacks{}. Run `pipmill \
        adopt` before anything is released. If their bundle is lost too, run `pipmill adopt --nothing \
        --reason TEXT`",
        String::from_iter(.0.iter().map(|obstacle| format!("; {obstacle}")))
    )]
    Unchecked(Vec<String>),
}

const TAKE_OVER: &str = "`pipmill adopt` has taken over what players have: give it their folder, \
    bucket or address, unless the settings name that. If players have no more than this calendar, \
    say so with `pipmill adopt --nothing --reason TEXT`";

const RECOVERY: &str = "Going on could change days that players have, so nothing was written. \
    Check --db and the working folder. If the right database is lost or out of date, \
    give that place to `pipmill adopt`, which takes its released days over";
