use pipmill_rules::pipstep::{Board, Die, Theme};
use pipmill_solver::{Cpu, pipstep as solver};
use pipmill_validator::pipstep as validator;
use proptest::prelude::*;

use crate::known::{SOLVABLE, UNSOLVABLE};
use crate::random::{boards, seeded};

#[test]
fn every_known_answer_comes_out_on_every_cpu_and_from_the_validator() {
    for (code, known) in SOLVABLE {
        let board: Board = code.parse().unwrap();
        for cpu in Cpu::available() {
            let found = solver::measures(cpu, &solver::solve(cpu, &board).unwrap());
            let figures = [
                found.par,
                found.routes as u32,
                found.walk,
                found.idle_walls.len(),
                found.idle_chips.len(),
            ];
            assert_eq!(figures, known, "{code} on {cpu:?}");
        }
        let found = solver::measures(Cpu::best(), &solver::solve(Cpu::best(), &board).unwrap());
        assert_eq!(
            validator::measures(&board, &validator::prove(&board).unwrap(), found.difficulty),
            found
        );
    }
    for board in UNSOLVABLE.map(|code| code.parse().unwrap()) {
        assert!(Cpu::available().into_iter().all(|cpu| solver::solve(cpu, &board).is_none()));
        assert_eq!(validator::par(&board), None);
    }
}

#[test]
fn themes_are_read_off_the_route() {
    let themes = |code: &str| solver::solve(Cpu::best(), &code.parse().unwrap()).unwrap().themes;
    assert_eq!(themes("S4F/.../...:123"), []);
    // ULRURDLLLRR
    assert_eq!(
        themes(".#.../54F../.#S../...../.....:564"),
        [Theme::Loop, Theme::ClosedFlag, Theme::Backtrack]
    );
    // LLLDLDURRDDR passes the 5, which is nearer, for the 4.
    assert_eq!(themes("....S/...#./4..../.#5F./.....:564"), [Theme::NearTrap, Theme::Backtrack]);
    // The first roll must cross the chip with a 4 on top, and the die comes back for it.
    assert!(themes("S1F/#../#..:123").contains(&Theme::WrongFace));
    assert_eq!(themes("FS4/###/###:123"), [Theme::Backtrack, Theme::Homecoming]);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_two_solvers_agree_on_par_routes_and_the_first_route(board in boards()) {
        let proved = validator::prove(&board).map(|proof| (proof.par, proof.routes, proof.route));
        for cpu in Cpu::available() {
            let routes = solver::routes(cpu, &board, u64::MAX);
            prop_assert_eq!(&solver::par(cpu, &board).zip(routes).map(|(par, routes)| (par, routes.count, routes.first)), &proved);
        }
        if let Some((par, routes, route)) = proved {
            prop_assert_eq!(board.play(&route, par).stars, 3);
            prop_assert_eq!(solver::routes(Cpu::best(), &board, routes - 1), None);
        }
    }

    #[test]
    fn twins_are_equally_hard(board in boards(), die in 0..24_usize) {
        let difficulty = |board: Board| solver::difficulty(Cpu::best(), &board);
        let twin = board.twin_key().board().renamed(Die::ALL[die]);
        prop_assert_eq!(difficulty(twin), difficulty(board));
        prop_assert_eq!(solver::par(Cpu::best(), &twin), solver::par(Cpu::best(), &board));
    }
}
