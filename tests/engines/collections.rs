//! The lessons and chapters that the generator makes, held to their rules by the validator.

use std::collections::BTreeSet;

use pipmill_generator::Seed;
use pipmill_generator::collection::{
    ChapterSearch, LESSONS_A_TRICK, Taken, example, lesson, tricks,
};
use pipmill_rules::Schedule;
use pipmill_rules::pipstep::{Board, Puzzle, Trick};
use pipmill_solver::Cpu;
use pipmill_solver::pipstep::grade;
use pipmill_validator::pipstep::{Claims, check_lessons, trick};
use rayon::prelude::*;

fn schedule() -> Schedule {
    include_str!("../../schedules/default.toml").parse().unwrap()
}

fn lessons(seed: &str) -> Vec<Puzzle> {
    let (seed, mut taken, mut all) = (Seed::new(seed), Taken::new(), Vec::<Puzzle>::new());
    for place in 0..tricks().len() * LESSONS_A_TRICK {
        let before = all.last().filter(|_| place % LESSONS_A_TRICK > 0);
        all.push(lesson(Cpu::best(), &seed, place, [before, None], &taken).unwrap());
        assert!(taken.insert(all[place].board.twin_key()));
    }
    all
}

type Course = Vec<(Board, Option<Trick>)>;

fn course(lessons: &[Puzzle]) -> Course {
    let chapters = lessons.chunks(LESSONS_A_TRICK).zip(tricks());
    chapters
        .flat_map(|(boards, &trick)| boards.iter().map(move |it| (it.board, Some(trick))))
        .collect()
}

#[test]
fn the_lessons_of_200_seeds_all_keep_the_rules() {
    let schedule = schedule();
    let courses: BTreeSet<_> = (0..200)
        .into_par_iter()
        .map(|seed| {
            let lessons = lessons(&format!("seed {seed}"));
            assert_eq!(check_lessons(&course(&lessons)), [], "seed {seed}");
            let mut highest = 0;
            for puzzle @ Puzzle { board, par, routes, .. } in &lessons {
                assert!(Claims::of(puzzle, None).check().is_empty() && *routes == 1, "{board}");
                assert!(*par <= highest + 3, "{board}");
                highest = highest.max(*par);
                let chips = board.chips().count() as u32;
                assert!(
                    !schedule.tiers().any(|it| it.size == board.size() && it.chips.contains(chips))
                );
            }
            assert!([2, 3].contains(&lessons[0].par) && lessons[lessons.len() - 1].par >= 9);
            for chapter in lessons.chunks(LESSONS_A_TRICK) {
                assert!(chapter.is_sorted_by_key(|it| it.difficulty.score), "seed {seed}");
            }
            course(&lessons)
        })
        .collect();
    assert_eq!(courses.len(), 200);
}

#[test]
fn the_solver_and_the_validator_name_each_known_boards_trick() {
    let known = [
        ".../F1./.S.:312",
        "2F./.../S..:541",
        "..2/.SF/...:135",
        ".1S/.F./...:135",
        "3F./S.#/4..:231",
        ".4./.5./SF#:653",
        ".S./F23/#..:541",
    ];
    for (code, &named) in known.into_iter().zip(tricks()) {
        for board in [code.parse().unwrap(), example(named)] {
            assert_eq!(grade(Cpu::best(), &board).unwrap().trick(), named, "{board}");
            assert_eq!(trick(&board), Some(named), "{board}");
        }
    }
}

#[test]
fn the_validator_names_each_way_in_which_lessons_are_no_course() {
    let sound = course(&lessons("a course"));
    let broken = |change: &dyn Fn(&mut Course), cause: &str| {
        let mut lessons = sound.clone();
        change(&mut lessons);
        let faults = Vec::from_iter(check_lessons(&lessons).iter().map(|it| it.1.to_string()));
        assert!(faults.iter().any(|fault| fault.contains(cause)), "{cause}: {faults:?}");
    };
    let code = |code: &str| code.parse::<Board>().unwrap();
    broken(&|it| it[3].0 = sound[6].0, "its trick is turn, and its chapter's is line");
    broken(&|it| it[6].0 = sound[3].0, "its trick is line, and its chapter's is turn");
    broken(&|it| it[0].0 = code("S4./.../..F:123"), "no single best route");
    broken(&|it| it[0].0 = code("S4F../...../...../...../.....:123"), "larger than 4×4");
    broken(&|it| it.swap(0, 2), "its par is 4, and the most at that point is 3");
    broken(&|it| it[1].0 = sound[5].0, "its par is 6, and the most at that point is 5");
    broken(&|it| it.swap(18, 20), "the last needs 9 or more");
    broken(&|it| it.truncate(18), "each trick in turn");
    broken(&|it| it.retain(|lesson| *lesson != sound[4]), "3 boards or more");
}

#[test]
fn a_chapter_runs_from_easy_to_hard_and_no_two_neighbours_are_alike() {
    let (schedule, mut taken) = (schedule(), Taken::new());
    let tier = schedule.named("monday").unwrap();
    for count in [2, 7, 150] {
        let (search, mut boards) =
            (ChapterSearch { cpu: Cpu::best(), seed: Seed::new("a chapter"), tier }, Vec::new());
        let before = taken.len();
        search.fill(&mut boards, count, &mut taken, || {});
        assert_eq!((boards.len(), taken.len() - before), (count, count));
        assert!(boards.iter().all(|puzzle| Claims::of(puzzle, Some(tier)).check().is_empty()));
        for pair in boards.windows(2) {
            let [one, next] = [pair[0].board, pair[1].board];
            assert!(pair[0].difficulty.score <= pair[1].difficulty.score);
            assert!(
                one.wall_pattern() != next.wall_pattern() && one.die().top() != next.die().top()
            );
            assert!(!one.has_near_twin([next]));
        }
    }
}
