use std::path::Path;

use pipmill_publisher::documents::{Document, Index};
use pipmill_publisher::{Address, Folder};
use pipmill_rules::Date;
use serde::Serialize;

use crate::calendar::edit::Writer;
use crate::calendar::proofs::{Depth, require};
use crate::files::{disk, lock};
use crate::jobs::audit::prove_bundle;
use crate::{Error, Grounds, Mill, Plan, Refusal, Result, Scope};

/// What an adoption did.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Adopted {
    /// The calendar's public name.
    pub calendar: String,
    /// How many days were taken over.
    pub days: usize,
    /// The last day released.
    pub released_through: Option<Date>,
    /// What the operator should know.
    pub notices: Vec<String>,
}

pub(crate) fn adopt(mill: &Mill, root: &Path, plan: &Plan, grounds: &Grounds) -> Result<Adopted> {
    let audit = prove_bundle(mill, root, Scope::default(), false, |_| Depth::Releasing)?;
    require("the bundle fails its audit", audit.findings)?;
    let (folder, cannot) = (Folder::new(root), |why: &str| Refusal::CannotAdopt(why.to_owned()));
    let index =
        folder.read(&Address::Index.to_string())?.and_then(|bytes| Index::from_json(bytes).ok());
    let index = index.ok_or_else(|| cannot("v1/index.json changed while it was being read"))?;
    if index.preview {
        return Err(cannot("it is a preview, whose days were never released").into());
    }

    let existed = disk::exists(&mill.database)?;
    let writer = if existed { Writer::open(mill)? } else { Writer::found(mill, plan)?.0 };
    let mut days = 0;
    let change = writer.edit("adopt".to_owned(), grounds, |edit| {
        days = edit.adopt(&folder, &index)?;
        Ok(())
    })?;
    if !existed {
        // The file appears only once it is whole, so a failure leaves no stranger's calendar.
        let _lock = lock::calendar(mill)?;
        if disk::exists(&mill.database)? {
            return Err(Error::Exists(mill.database.clone()));
        }
        if !mill.dry_run {
            writer.copy_to(&mill.database)?;
        }
    }
    let released_through = writer.released_through()?;
    Ok(Adopted { calendar: index.calendar, days, released_through, notices: change.notices })
}
