//! Reads walk-throughs as a player would: rolls the die as told, and checks every claim by a plain
//! search. A sentence that no pattern here knows fails the test.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use pipmill_rules::Face;
use pipmill_rules::pipstep::{Board, Position, Roll, Side, Square};
use pipmill_solver::{Cpu, pipstep as solver};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use regex::Regex;

use crate::known::GRADED;
use crate::random::{boards, seeded};

/// The fewest rolls from `from` to a position that is `wanted`, and every such position.
fn search(
    board: &Board,
    from: &[Position],
    wanted: impl Fn(Position) -> bool,
) -> (u32, Vec<Position>) {
    let (mut layer, mut seen) = (from.to_vec(), HashSet::new());
    for rolls in 0.. {
        assert!(!layer.is_empty(), "{board}: nothing is as the walk-through says");
        if layer.iter().any(|&at| wanted(at)) {
            layer.retain(|&at| wanted(at));
            return (rolls, layer);
        }
        let next = layer.iter().flat_map(|&at| Roll::ALL.map(|roll| board.roll(at, roll)));
        layer = next.flatten().filter(|&at| seen.insert(at)).collect();
    }
    unreachable!()
}

pub(crate) fn rolls_to_finish(board: &Board, from: Position) -> u32 {
    search(board, &[from], |at| board.is_finished(at)).0
}

/// Each sentence, with its claims in the order in which they are to be checked.
const SENTENCES: [&str; 34] = [
    "(?:Start with|On to|Next comes|Now for) the {target}.",
    "(?:Start with|On to|Next comes|Now for) the {target}, {nearest}the nearest chip.",
    "(?:Start with|On to|Next comes|Now for) the {target}, {quickest}the quickest to collect.",
    "(?:There is just one chip,|That leaves) the {target}{last}.",
    "Taking the {rival} in {soonest} rolls? would make par too{free}.",
    "The {rival} is just as quick{tied}, at {soonest} rolls?, but that way ends {over} over par at best.",
    "The {rival} could be had sooner{sooner}, in {soonest} rolls, but that way ends {over} over par at best.",
    "The {rival} is tempting{sooner}, only {soonest} rolls? away, but grab it now and you finish at least {over} over par.",
    "You could have the {rival} in {soonest} rolls?{sooner}, but leave it: that costs you {over} more in the end.",
    "(?:And the|The) {rival} is nearer{nearer}, but it takes {soonest} rolls{later} to get there the right way up.",
    "(?:And the|The) {rival} is nearer{nearer}, and taking it in {soonest} rolls? would make par too{free}.",
    "(?:And the|The) {rival} is nearer{nearer}, but taking it in {soonest} rolls? ends {over} over par at best.",
    "Landing the {rival} in {soonest} rolls?{sooner} would make par too{free}.",
    "Here's the trick: you can land the {rival} in {soonest} rolls?{sooner}, but that leaves the {telltale} {bad} and ends {over} over par.",
    "Take {rolls} instead, to have it {good}.",
    "That means {figure}.",
    "Head straight for the {target} and you arrive with a {direct} on top, so spend {slack} extra rolls on {figure}.",
    "The direct way to the {target} lands a {direct}, so spend {slack} extra rolls on {figure}.",
    "No direct way to the {target} brings it up{indirect}, so spend {slack} extra rolls on {figure}.",
    "(?:On the die, it's|On the die, the {target} is|Its number is|Your {again} is) {side}.",
    "(?:On the die, it's|On the die, the {target} is|Its number is|Your {again} is) {side}, so just roll {line}.",
    "(?:On the die, it's|On the die, the {target} is|Its number is|Your {again} is) {side}, and a straight line does it: roll {line}.",
    "(?:On the die, it's|On the die, the {target} is|Its number is|Your {again} is) {side}, and stays there while you roll {carry}.",
    "Roll {way} to put it {side}(?: again)?, where it stays while you roll {carry}.",
    "Go {way} to get it {side}(?: again)?, and let it ride as you roll {carry}.",
    "Go {way} to bring it {side}, then turn and roll {turn}, and it comes full circle.",
    "Go {way} to tuck it {side}, then turn and roll {turn} to bring it up on the chip.",
    "Then turn and roll {turn}, and it comes up just as you land.",
    "(?:Now turn: one|A last) roll {turn}(?:, and there it is| tips it onto the chip, face up).",
    "Check that the {telltale} is now {good}: another way in{other} is just as quick, but leaves it {bad} and loses par.",
    "The way in matters here: this one leaves the {telltale} {good}.",
    "Another{other} is just as quick, but leaves it {bad}, and par is gone.",
    "The flag is open{open}, and any face will do.",
    "Roll {way}, and you're home on par, in {par}.",
];

static PATTERNS: LazyLock<[Regex; SENTENCES.len()]> = LazyLock::new(|| {
    let claim = Regex::new(r"\{(\w+)\}").unwrap();
    SENTENCES.map(|sentence| {
        let pattern = claim.replace_all(sentence, |found: &regex::Captures| {
            let words = match &found[1] {
                "target" | "again" | "rival" | "telltale" | "direct" | "soonest" | "over"
                | "rolls" | "slack" | "par" => r"\d+",
                "side" | "good" | "bad" => "underneath|on top|(?:on|at) the [a-z]+",
                "way" | "carry" | "line" | "turn" => {
                    "(?:up|down|left|right|twice|[a-z]+ times|and|[, ])+"
                }
                "figure" => ".+",
                _ => "",
            };
            format!("(?<{}>{words})", &found[1])
        });
        Regex::new(&format!("^{pattern}$")).unwrap()
    })
});

fn side(words: &str) -> Side {
    let sides = [
        ("top", Side::Top),
        ("front", Side::Front),
        ("right", Side::Right),
        ("left", Side::Left),
        ("back", Side::Back),
        ("underneath", Side::Bottom),
    ];
    sides.into_iter().find(|(word, _)| words.ends_with(word)).unwrap().1
}

fn rolls(words: &str) -> Vec<Roll> {
    let mut rolls = Vec::new();
    for word in words.split([' ', ',']) {
        let roll = ["up", "down", "left", "right"].iter().position(|&name| name == word);
        let more = ["twice", "three", "four", "five", "six"].iter().position(|&name| name == word);
        rolls.extend(roll.map(|roll| Roll::ALL[roll]));
        rolls.extend(
            more.into_iter()
                .flat_map(|more| vec![rolls[rolls.len() - 1]; more + 1])
                .collect::<Vec<_>>(),
        );
    }
    rolls
}

/// Someone following one paragraph.
struct Reader<'a> {
    board: &'a Board,
    /// The fewest rolls that finish from the leg's beginning.
    due: u32,
    /// The leg as the route has it.
    path: &'a [Position],
    /// What they have rolled so far.
    rolled: Vec<Roll>,
    /// The rolls to the landing that is being argued against, and the ways in which it can be.
    rival: (u32, Vec<Position>),
    /// The last numbers named as a rival and as a telltale.
    named: [Face; 2],
}

impl Reader<'_> {
    fn end(&self) -> Position {
        self.path[self.path.len() - 1]
    }

    fn square(&self, face: Face) -> Square {
        self.board.chips().find(|chip| chip.face == face).unwrap().square
    }

    fn walk_to(&self, face: Face) -> (u32, Vec<Position>) {
        let square = self.square(face);
        search(self.board, &self.path[..1], |at| at.square == square)
    }

    fn collect(&self, face: Face) -> (u32, Vec<Position>) {
        search(self.board, &self.path[..1], |at| at.done.contains(face))
    }

    fn over(&self) -> u32 {
        self.rival.0 + search(self.board, &self.rival.1, |at| self.board.is_finished(at)).0
            - self.due
    }

    fn follow(&mut self, claim: &str, rolls: Vec<Roll>) -> bool {
        let (from, face) = (self.rolled.len(), self.end().die.top());
        let straight = rolls.iter().all(|&roll| roll == rolls[0]);
        let turns = self.rolled.last().is_some_and(|&last| last != rolls[0]);
        self.rolled.extend(rolls);
        let path = &self.path[from..=self.rolled.len()];
        let replays = path
            .windows(2)
            .zip(&self.rolled[from..])
            .all(|(step, &roll)| self.board.roll(step[0], roll) == Some(step[1]));
        replays
            && match claim {
                "carry" => path.iter().all(|at| at.die.side(face) == path[0].die.side(face)),
                "line" => straight,
                "turn" => straight && turns,
                _ => true,
            }
    }

    fn holds(&mut self, claim: &str, words: &str) -> bool {
        let (face, length) = (self.end().die.top(), self.path.len() as u32 - 1);
        let number = || words.parse::<u32>().unwrap();
        let named = || Face::new(number() as u8).unwrap();
        let open = self
            .board
            .chips()
            .map(|chip| chip.face)
            .filter(|&chip| !self.path[0].done.contains(chip));
        let mut others = open.clone().filter(|&other| other != face);
        let [rival, telltale] = self.named;
        match claim {
            "way" | "carry" | "line" | "turn" => self.follow(claim, rolls(words)),
            "target" | "again" => named() == face,
            "nearest" => others.all(|other| self.walk_to(other).0 > self.walk_to(face).0),
            "quickest" => others.all(|other| self.collect(other).0 > length),
            "last" => others.count() == 0,
            "open" => open.count() == 0,
            "rival" => {
                (self.named[0], self.rival) = (named(), self.collect(named()));
                !self.path[0].done.contains(named())
            }
            "telltale" => {
                self.named[1] = named();
                true
            }
            "other" => {
                let end = self.end();
                let is_other = |at: Position| {
                    at.square == end.square && at.die.top() == face && at.die != end.die
                };
                self.rival = search(self.board, &self.path[..1], is_other);
                self.rival.0 == length && self.over() > 0
            }
            "soonest" => number() == self.rival.0,
            "sooner" => self.rival.0 < length,
            "tied" => self.rival.0 == length,
            "later" => self.rival.0 > length,
            "nearer" => self.walk_to(rival).0 < self.walk_to(face).0,
            "over" => number() > 0 && number() == self.over(),
            "free" => self.over() == 0,
            "good" => self.end().die.side(telltale) == side(words),
            "bad" => self.rival.1.iter().all(|at| at.die.side(telltale) == side(words)),
            "rolls" => number() == length,
            "slack" => number() == length - self.walk_to(face).0,
            "direct" => {
                named() != face && self.walk_to(face).1.iter().all(|at| at.die.top() == named())
            }
            "indirect" => self.walk_to(face).1.iter().all(|at| at.die.top() != face),
            "figure" => {
                let loops = self.path.windows(5).any(|run| run[0].square == run[4].square);
                length > self.walk_to(face).0 && loops == words.contains("loop")
            }
            "side" => self.path[self.rolled.len()].die.side(face) == side(words),
            "par" => {
                self.board.is_finished(self.end())
                    && Some(number()) == solver::par(Cpu::best(), self.board)
            }
            _ => unreachable!("{claim}"),
        }
    }
}

/// Reads the walk-through of `board`, and notes which kinds of sentence it had.
fn read(board: &Board, seen: &mut BTreeSet<usize>) {
    let Some(told) = solver::explain(Cpu::best(), board) else { return };
    let route = solver::solve(Cpu::best(), board).unwrap().route;
    let (path, mut made) = (board.positions(&route), 0);
    assert_eq!(told.walkthrough.len(), board.chips().count() + 1);
    for (number, paragraph) in told.walkthrough.iter().enumerate() {
        let end = told
            .grade
            .legs
            .get(number)
            .map_or(path.len() - 1, |leg| made + leg.route.rolls().len());
        let (path, due) = (&path[made..=end], (path.len() - 1 - made) as u32);
        let mut reader = Reader {
            board,
            due,
            path,
            rolled: Vec::new(),
            rival: (0, Vec::new()),
            named: [Face::One; 2],
        };
        for sentence in paragraph.split_inclusive('.').map(str::trim) {
            let kind = PATTERNS.iter().position(|pattern| pattern.is_match(sentence));
            let kind = kind.unwrap_or_else(|| panic!("{board}: unknown sentence {sentence:?}"));
            let found = PATTERNS[kind].captures(sentence).unwrap();
            for claim in PATTERNS[kind].capture_names().flatten() {
                let holds =
                    found.name(claim).is_none_or(|words| reader.holds(claim, words.as_str()));
                assert!(holds, "{board}: {claim} is false in {sentence:?}");
            }
            seen.insert(kind);
        }
        assert_eq!(reader.rolled, route.rolls()[made..end], "{board}: {paragraph}");
        made = end;
    }
}

#[test]
fn every_walkthrough_replays_and_every_sentence_in_it_is_true() {
    let (mut runner, mut seen) = (TestRunner::new(seeded(0)), BTreeSet::new());
    let random = (0..400).map(|_| boards().new_tree(&mut runner).unwrap().current());
    // The last has a sentence that random boards seldom do.
    let chosen = GRADED.iter().map(|&(code, ..)| code).chain(["S.#./2.3#/.F1./....:123"]);
    for board in chosen.map(|code| code.parse().unwrap()).chain(random) {
        read(&board, &mut seen);
    }
    let unseen = Vec::from_iter(
        (0..SENTENCES.len()).filter(|kind| !seen.contains(kind)).map(|kind| SENTENCES[kind]),
    );
    assert_eq!(unseen, [""; 0]);
}
