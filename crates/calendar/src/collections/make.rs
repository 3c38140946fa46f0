//! Making a collection from its file. One that is made again keeps every board that it can.

use std::collections::{BTreeMap, BTreeSet};

use pipmill_data::{ChapterRecord, Collected, CollectionRecord};
use pipmill_generator::collection::{ChapterSearch, Taken};
use pipmill_generator::trial::{Demand, Remedy};
use pipmill_rules::pipstep::{Board, Puzzle, Tier};
use pipmill_rules::{ChapterPlan, CollectionName, CollectionPlan, Quoted};
use pipmill_solver::pipstep::{grade_route, measures};

use super::rows::{Numbered, collected};
use super::weekdays::{WeekdayShares, meets};
use crate::{
    DISAGREEMENT, Error, Prover, Refusal, Result, Transaction, Words, in_steps, require, tidy,
};

/// A board that the collection had, with its number and its chapter.
struct Earlier {
    number: u32,
    chapter: ChapterRecord,
    row: Collected,
}

/// A chapter that is being put together.
struct Draft<'a> {
    plan: &'a ChapterPlan,
    record: ChapterRecord,
    rows: Vec<Collected>,
}

impl<'a> Draft<'a> {
    fn new(plan: &'a ChapterPlan) -> Result<Self> {
        let record = ChapterRecord {
            title: title(&plan.title)?,
            text: tidy(Words::Opening, plan.text.as_deref().unwrap_or_default())?,
            trick: None,
            tier: plan.tier.clone(),
            count: plan.count as u32,
        };
        Ok(Self { plan, record, rows: Vec::new() })
    }

    const fn lacks(&self) -> usize {
        self.plan.count - self.rows.len()
    }

    /// Takes those of the `spare` boards that it `wants`, for as long as it has room.
    fn keep(&mut self, spare: &mut Vec<&Earlier>, wants: impl Fn(&Self, &Earlier) -> bool) {
        spare.retain(|earlier| {
            let stays = self.lacks() > 0 && wants(self, earlier);
            self.rows.extend(stays.then(|| earlier.row.clone()));
            !stays
        });
    }
}

fn title(text: &str) -> Result<String> {
    Ok(tidy(Words::Title, text)?.ok_or(Refusal::Collection("a title is empty".to_owned()))?)
}

/// Says of a refusal which chapter it is about.
fn in_chapter(place: usize, plan: &ChapterPlan) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::Refused(why) => {
            let title = Quoted::new(&plan.title);
            Refusal::Collection(format!("in chapter {} ({title}), {why}", place + 1)).into()
        }
        other => other,
    }
}

impl Transaction<'_> {
    /// Makes the collection that `plan` describes, as a draft.
    pub fn make_collection(&mut self, plan: &CollectionPlan) -> Result<()> {
        let (name, title) = (plan.name, title(&plan.title)?);
        let (earlier, mut listed, mut drafts) = (self.earlier(name)?, BTreeSet::new(), Vec::new());
        for (place, chapter) in plan.chapters.iter().enumerate() {
            let draft = self.with_listed(name, chapter, &earlier, &mut listed);
            drafts.push(draft.map_err(in_chapter(place, chapter))?);
        }
        self.keep_earlier(&mut drafts, &earlier, &listed);

        let mut shares = WeekdayShares::beside(self, name)?;
        let lacking = Vec::from_iter(drafts.iter().map(|it| (it.plan.tier.as_ref(), it.lacks())));
        shares.check_planned(&lacking)?;
        let mut taken = Taken::from_iter(self.store.taken()?.into_iter().chain(listed));
        self.mill.observer.begin("Making boards", drafts.iter().map(Draft::lacks).sum());
        let mut puzzles = Vec::new();
        for (place, draft) in drafts.iter_mut().enumerate() {
            let filled = self.fill(name, place, draft, &earlier, &mut taken);
            puzzles.extend(filled.map_err(in_chapter(place, draft.plan))?);
        }

        let rows =
            drafts.iter().flat_map(|it| it.rows.iter().map(|row| (row, it.plan.tier.as_ref())));
        let old = BTreeSet::from_iter(earlier.iter().map(|it| it.row.board));
        let new = puzzles.iter().zip(rows).filter(|(puzzle, _)| !old.contains(&puzzle.board));
        for (puzzle, (_, tier)) in new.clone().filter(|(_, (row, _))| row.source.is_none()) {
            self.note_misfit(puzzle, tier);
        }
        let new = Vec::from_iter(new.map(|(puzzle, (row, tier))| (puzzle, row.source.and(tier))));
        if !new.is_empty() {
            shares.check_made(&puzzles)?;
        }
        self.prove_new(&new)?;

        let (chapters, rows): (Vec<_>, Vec<_>) =
            drafts.into_iter().map(|it| (it.record, it.rows)).unzip();
        let record = CollectionRecord { title, revision: 1, released: false, chapters };
        let boards: Numbered = (1..).zip(rows.concat()).collect();
        let numbers = BTreeMap::from_iter(boards.iter().map(|(&number, row)| (row.board, number)));
        let has_moved =
            |it: &&Earlier| numbers.get(&it.row.board).is_some_and(|&now| now != it.number);
        let moved = earlier.iter().filter(has_moved).count();
        self.notices.extend(
            (moved > 0).then(|| format!("boards that stay, but under another number: {moved}")),
        );
        self.put_draft(name, record, boards)
    }

    /// Says how a board that an editor chose falls short of its chapter's `tier`, which is no bar.
    pub(crate) fn note_misfit(&mut self, puzzle: &Puzzle, tier: Option<&Tier>) {
        let Some(tier) = tier else { return };
        let (cpu, board) = (self.mill.engine.cpu(), &puzzle.board);
        let mut breaches = tier.breaches(board, &measures(cpu, puzzle));
        breaches.extend(tier.brief_breaches(puzzle, &grade_route(cpu, board, &puzzle.route)));
        if !breaches.is_empty() {
            let why = Vec::from_iter(breaches.iter().map(ToString::to_string)).join("; ");
            self.notices.push(format!("{board} does not meet its chapter's tier: {why}"));
        }
    }

    /// Proves each board, and holds it to any tier that it was made for.
    pub(crate) fn prove_new(&self, boards: &[(&Puzzle, Option<&Tier>)]) -> Result<()> {
        let (cpu, observer) = (self.mill.engine.cpu(), &self.mill.observer);
        observer.begin("Proving boards", boards.len());
        let proved =
            in_steps(&**observer, boards, |&(puzzle, tier)| Prover::puzzle(cpu, puzzle, tier));
        require(DISAGREEMENT, proved.flatten().collect())
    }

    fn earlier(&self, name: CollectionName) -> Result<Vec<Earlier>> {
        let mut old = self.store.collection(name)?;
        let Some(record) = old.record else { return Ok(Vec::new()) };
        let earlier = |(number, place): (u32, usize)| {
            let row = old.boards.remove(&number)??;
            Some(Earlier { number, chapter: record.chapters[place].clone(), row })
        };
        Ok(record.numbers().filter_map(earlier).collect())
    }

    /// A chapter with only the boards that it lists. Their puzzles join those that are `listed`.
    fn with_listed<'a>(
        &mut self,
        name: CollectionName,
        plan: &'a ChapterPlan,
        earlier: &[Earlier],
        listed: &mut Taken,
    ) -> Result<Draft<'a>> {
        if plan.tier.as_ref().is_some_and(|tier| tier.par_rate.is_some() && tier.model().is_none())
        {
            return Err(Refusal::NoModel(Quoted::new(&plan.title)).into());
        }
        let (mut draft, rows) = (Draft::new(plan)?, || earlier.iter().map(|it| &it.row));
        for board in &plan.codes {
            let held = rows().find(|row| row.board == *board).cloned();
            draft.rows.push(held.map_or_else(|| self.collect_code(name, board), Ok)?);
        }
        for &id in &plan.bank {
            let taken = self.bank_before.get(&id).cloned().flatten();
            let is_it = |row: &&Collected| row.banked.as_ref().is_some_and(|it| it.id == id);
            draft.rows.push(match rows().find(is_it) {
                _ if taken.is_some() => {
                    return Err(Refusal::Collection(format!("board {id} is listed twice")).into());
                }
                Some(held) => held.clone(),
                None => self.collect_banked(id)?,
            });
        }
        for row in &mut draft.rows {
            row.listed = true;
            if !listed.insert(row.board.twin_key()) {
                let why = format!("{} is a twin of a board that is listed before it", row.board);
                return Err(Refusal::Collection(why).into());
            }
        }
        Ok(draft)
    }

    /// Gives each chapter its own earlier boards, and then any others that meet its tier. A curator's
    /// are the last to go.
    fn keep_earlier(&self, drafts: &mut [Draft<'_>], earlier: &[Earlier], listed: &Taken) {
        let is_spare = |it: &&Earlier| !it.row.listed && !listed.contains(&it.row.board.twin_key());
        let (mut spare, cpu) =
            (Vec::from_iter(earlier.iter().filter(is_spare)), self.mill.engine.cpu());
        spare.sort_by_key(|it| it.row.source.is_some());
        let has_its_tier = |draft: &Draft<'_>, it: &Earlier| {
            draft
                .plan
                .tier
                .as_ref()
                .zip(it.chapter.tier.as_ref())
                .is_some_and(|(is, was)| is.asks_the_same(was))
        };
        let meets_it = |draft: &Draft<'_>, it: &Earlier| {
            draft.plan.tier.as_ref().is_some_and(|tier| meets(cpu, &it.row.board, it.row.par, tier))
        };
        for draft in drafts.iter_mut() {
            draft.keep(&mut spare, |draft, it| {
                let stays = it.row.source.is_none() && it.chapter.tier.is_some();
                draft.record.title == it.chapter.title
                    && (stays || has_its_tier(draft, it) || meets_it(draft, it))
            });
        }
        for draft in drafts {
            draft.keep(&mut spare, |draft, it| has_its_tier(draft, it) || meets_it(draft, it));
        }
    }

    /// Has the generator make the boards that a chapter lacks, and puts them all in order.
    fn fill(
        &self,
        name: CollectionName,
        place: usize,
        draft: &mut Draft<'_>,
        earlier: &[Earlier],
        taken: &mut Taken,
    ) -> Result<Vec<Puzzle>> {
        let (cpu, count) = (self.mill.engine.cpu(), draft.plan.count);
        let is_unchanged = restore_order(draft, earlier);
        let mut puzzles: Vec<Puzzle> =
            draft.rows.iter().map(|row| self.puzzle_of(&row.board)).collect::<Result<_>>()?;
        if !is_unchanged {
            ChapterSearch::sort(&mut puzzles);
        }
        if let Some(tier) = draft.plan.tier.as_ref().filter(|_| puzzles.len() < count) {
            // A chapter that grows must not search through the boards that it has.
            let (had, observer) = (puzzles.len(), &self.mill.observer);
            let seed = self.seed()?.branch(&format!("collection {name} {place} {had}"));
            ChapterSearch { cpu, seed, tier }.fill(&mut puzzles, count, taken, || observer.step());
            if puzzles.len() < count {
                observer.begin("Looking for the settings in the way", 0);
                let remedy = Remedy::find(cpu, tier, Demand::once(count as u64));
                return Err(Refusal::Collection(match puzzles.len() - had {
                    0 => format!("the tier cannot be met: no board was found that is not in use; {remedy}"),
                    found => format!(
                        "the tier cannot be met: it gave {found} boards that are not in use, and {} \
                         are needed; {remedy}",
                        count - had
                    ),
                })
                .into());
            }
        }
        let mut rows =
            BTreeMap::<Board, _>::from_iter(draft.rows.drain(..).map(|it| (it.board, it)));
        let source = Some(self.source()?);
        let row =
            |it: &Puzzle| rows.remove(&it.board).unwrap_or(Collected { source, ..collected(it) });
        draft.rows = puzzles.iter().map(row).collect();
        Ok(puzzles)
    }
}

/// Puts a chapter's boards in the order that they had, and says whether it has just those of one
/// earlier chapter. A board that a curator put in its place then stays there.
fn restore_order(draft: &mut Draft<'_>, earlier: &[Earlier]) -> bool {
    let places = BTreeMap::from_iter(earlier.iter().map(|it| (it.row.board, it)));
    draft.rows.sort_by_key(|row| places.get(&row.board).map_or(u32::MAX, |it| it.number));
    let chapter = |row: &Collected| places.get(&row.board).map(|it| &it.chapter);
    let first = draft.rows.first().and_then(chapter);
    draft.lacks() == 0
        && first.is_some_and(|it| it.count == draft.record.count)
        && draft.rows.iter().all(|row| chapter(row) == first)
}
