//! Scripted players whose messages are dropped, repeated, delayed and reordered, both ways.

use std::collections::BTreeMap;

use pipmill_rules::Face;
use pipmill_rules::pipfold::{Card, JokerRule, ScoreBox};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::Deserialize;

use super::seat::{NONE_HELD, Seat};
use super::*;

const PLAYERS: [&str; 2] = ["host", "friend"];
const ROUNDS_PER_RESTART: u32 = 500;

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Turn {
    dice: [Face; 5],
    rolls: u8,
    #[serde(rename = "box")]
    score_box: Option<ScoreBox>,
}

fn turns(room: &Value) -> Vec<Turn> {
    serde_json::from_value(room["game"]["turns"].clone()).unwrap()
}

fn card(turns: &[Turn], seat: usize) -> Card {
    turns.iter().skip(seat).step_by(2).fold(Card::default(), |card, turn| {
        let scored = |name| card.scored(turn.dice.into(), name, JokerRule::Standard).unwrap();
        turn.score_box.map_or(card, scored)
    })
}

struct Luck(ChaCha8Rng);

impl Luck {
    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    /// Lets any one message out of the network. A quarter are lost, and a quarter will come again.
    fn deliver(&mut self, on_the_way: &mut Vec<Value>) -> Option<Value> {
        let place = self.below(on_the_way.len() + 1).checked_sub(1)?;
        match self.below(4) {
            0 => Some(on_the_way[place].clone()),
            fate => Some(on_the_way.swap_remove(place)).filter(|_| fate > 1),
        }
    }
}

/// It knows only what has reached it.
struct Script {
    seat: Seat,
    believed: Value,
    outward: Vec<Value>,
    inward: Vec<Value>,
    made: Vec<Value>,
}

impl Script {
    fn choose(&self, luck: &mut Luck) -> Value {
        let (room, turns) = (&self.believed, turns(&self.believed));
        let mut held = [(); 5].map(|()| luck.below(2) == 0);
        held[luck.below(5)] = false;
        let mut mv = match (turns.last().filter(|turn| turn.score_box.is_none()), luck.below(12)) {
            (None, 0) if !room["to_play"].is_null() => json!({"type": "undo"}),
            _ if room["to_play"] != room["you"] => json!({"type": "look"}),
            (None, _) => json!({"type": "roll", "held": NONE_HELD}),
            (Some(_), 0..3) => json!({"type": "hold", "held": held}),
            (Some(_), 3..7) => json!({"type": "roll", "held": held}),
            // Many are filled already, and must be refused.
            (Some(_), _) => json!({"type": "score", "box": ScoreBox::ALL[luck.below(13)]}),
        };
        mv["step"] = room["step"].clone();
        mv
    }
}

/// Whether this one move, made once, leads from `before` to `after`.
fn explains(mv: &Value, seat: usize, before: &[Turn], after: &[Turn]) -> bool {
    let mut turns = before.to_vec();
    let thrown = after.last().unwrap().dice;
    match (mv["type"].as_str().unwrap(), turns.last_mut()) {
        ("roll", Some(turn @ Turn { score_box: None, rolls: 1..3, .. })) => {
            let kept = |die| mv["held"][die] == true;
            turn.dice = std::array::from_fn(|die| if kept(die) { turn.dice } else { thrown }[die]);
            turn.rolls += 1;
        }
        ("roll", None | Some(Turn { score_box: Some(_), .. })) => {
            turns.push(Turn { dice: thrown, rolls: 1, score_box: None });
        }
        ("score", Some(turn @ Turn { score_box: None, .. })) => {
            turn.score_box = serde_json::from_value(mv["box"].clone()).unwrap();
        }
        ("undo", Some(turn)) => turn.score_box = None,
        _ => return false,
    }
    turns == after && (turns.len() - 1) % 2 == seat
}

/// Plays a game to its end, and gives the kinds of refusal that it met.
fn play_through(shop: &Workshop, seed: u64) -> Vec<String> {
    let start = || Api::start(shop, "--rate-factor 1000");
    let (mut api, mut luck) = (start(), Luck(ChaCha8Rng::seed_from_u64(seed)));
    let (code, seats) = api.full_room();
    let mut scripts = seats.map(|seat| {
        let believed = seat.room.clone();
        Script { seat, believed, outward: Vec::new(), inward: Vec::new(), made: Vec::new() }
    });
    let (mut history, mut refusals) = (BTreeMap::from([(0, Vec::new())]), Vec::new());
    for round in 1.. {
        assert!(round < 100_000, "seed {seed}: the game never ends");
        if scripts.iter().all(|script| script.believed["to_play"].is_null()) {
            assert!(round > ROUNDS_PER_RESTART, "seed {seed}: the server was never killed");
            break;
        }
        let player = luck.below(2);
        let script = &mut scripts[player];
        let mv = script.choose(&mut luck);
        script.made.push(mv.clone());
        script.outward.push(mv);
        for _ in 0..2 {
            if let Some(room) = luck.deliver(&mut script.inward) {
                // A client that is sent rooms out of order keeps the latest.
                let is_later = room["step"].as_u64() >= script.believed["step"].as_u64();
                script.believed = if is_later { room } else { script.believed.take() };
            }
            let Some(mv) = luck.deliver(&mut script.outward) else { continue };
            if luck.below(60) == 0 {
                // Nobody knows whether this one arrives.
                script.seat.write(mv);
                script.seat = api.knock(&code, PLAYERS[player]).unwrap();
            } else {
                refusals.extend(script.seat.send(mv).err());
            }
            let room = script.seat.room.clone();
            let seen = history.entry(room["step"].as_u64().unwrap()).or_insert(turns(&room));
            assert_eq!(*seen, turns(&room), "seed {seed}: one step, two games");
            script.inward.push(room);
        }
        if round % ROUNDS_PER_RESTART == 0 {
            script.seat.write(script.made.last().unwrap());
            drop(api);
            api = start();
            for (script, player) in scripts.iter_mut().zip(PLAYERS) {
                script.seat = api.knock(&code, player).unwrap();
            }
        }
    }

    for ((step, before), after) in history.iter().zip(history.values().skip(1)) {
        let is_made_by = |(seat, script): (usize, &Script)| {
            script.made.iter().any(|mv| mv["step"] == *step && explains(mv, seat, before, after))
        };
        assert!(scripts.iter().enumerate().any(is_made_by), "seed {seed}, step {step}");
    }
    for script in &mut scripts {
        refusals.extend(script.outward.iter().filter_map(|late| script.seat.send(late).err()));
    }
    drop(api);
    let kept = turns(&start().knock(&code, "host").unwrap().room);
    for Script { believed, .. } in &scripts {
        assert_eq!((kept.len(), &kept), (26, &turns(believed)), "seed {seed}");
        for seat in [0, 1] {
            assert_eq!(believed["seats"][seat]["total"], card(&kept, seat).total());
        }
    }
    refusals
}

#[test]
fn both_players_always_end_with_the_servers_card() {
    play_games(2);
}

#[test]
#[ignore = "it is long: `.ci/full long` runs it"]
fn both_do_in_eight_games() {
    play_games(8);
}

fn play_games(games: usize) {
    let shop = Workshop::exported();
    let refusals = Vec::from_iter((0..games).flat_map(|seed| play_through(&shop, seed as u64)));
    let count = |kind| refusals.iter().filter(|refusal| *refusal == kind).count();
    assert!(count("out_of_step") > 120 * games && count("illegal_move") > 12 * games);
    assert_eq!(count("out_of_step") + count("illegal_move"), refusals.len());
}
