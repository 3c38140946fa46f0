//! The two files that list a month's days.

use std::collections::BTreeMap;

use pipmill_rules::{DailyGame, Month};

use crate::documents::{Archive, ArchivedDay, Document, Pack, PipstepDay};
use crate::{Address, File, pack_path};

/// A day in brief, and its board's code.
pub(crate) type Brief = (ArchivedDay, String);

/// The days that have both games among `files`, and their archive and pack. Fails on a file that
/// cannot be read.
pub(crate) fn list_month(
    month: Month,
    files: &[File],
) -> Result<(Vec<Brief>, [File; 2]), (Address, serde_json::Error)> {
    let addressed = files.iter().filter_map(|file| Some((Address::of(&file.path)?, &*file.bytes)));
    let by_address = BTreeMap::from_iter(addressed);
    let (mut briefs, mut games) = (Vec::new(), [Vec::new(), Vec::new()]);
    for date in month.first().through(month.last()) {
        let files = DailyGame::ALL.map(|game| by_address.get_key_value(&Address::Day(game, date)));
        let [Some(board), Some(tray)] = files else { continue };
        let day: PipstepDay = read(board)?;
        briefs.push((ArchivedDay::new(&day, &read(tray)?), day.board.code));
        games[0].push(*board.1);
        games[1].push(*tray.1);
    }
    let days = briefs.iter().map(|(day, _)| day.clone()).collect();
    let archive = File::new(Address::Archive(month), Archive { month, days }.to_json());
    Ok((briefs, [archive, File::new(pack_path(month), Pack::json(month, games))]))
}

fn read<T: Document>(
    (&address, bytes): (&Address, &&[u8]),
) -> Result<T, (Address, serde_json::Error)> {
    T::from_json(bytes).map_err(|why| (address, why))
}
