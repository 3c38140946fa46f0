//! The solvers beside their plain twins. Each benchmark first checks that the two agree.

mod boards;
mod plain;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use pipmill_generator::{Seed, pipfold::tray};
use pipmill_rules::Date;
use pipmill_rules::pipfold::JokerRule;
use pipmill_rules::pipstep::Board;
use pipmill_solver::Cpu;
use pipmill_solver::pipfold::{Strategy, ceiling};

use boards::{MONDAY, SUNDAY, random_boards};

fn par(criterion: &mut Criterion) {
    for (name, tier, count) in [("par 5x5", MONDAY, 1000), ("par 7x7", SUNDAY, 200)] {
        let boards = random_boards(tier, count);
        let all = |par: &dyn Fn(&Board) -> Option<u32>| Vec::from_iter(boards.iter().map(par));
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(count as u64)).sample_size(10);
        let proved = all(&plain::par);
        group.bench_function("plain search", |bencher| bencher.iter(|| all(&plain::par)));
        assert_eq!(all(&pipmill_validator::pipstep::par), proved);
        group.bench_function("validator", |bencher| {
            bencher.iter(|| all(&pipmill_validator::pipstep::par))
        });
        for cpu in Cpu::available() {
            let fast = |board: &Board| pipmill_solver::pipstep::par(cpu, board);
            assert_eq!(all(&fast), proved);
            group.bench_function(cpu.to_string(), |bencher| bencher.iter(|| all(&fast)));
        }
    }
}

fn trays(criterion: &mut Criterion) {
    let trays = Vec::from_iter((0..20).map(|day| tray(&Seed::new("benchmark"), Date::MIN + day)));
    let strategy = Strategy::new(Cpu::best(), JokerRule::Standard);
    let plain = || Vec::from_iter(trays.iter().map(pipmill_validator::pipfold::ceiling));
    let fast = || Vec::from_iter(trays.iter().map(|tray| ceiling(Cpu::best(), tray).1.total()));
    assert_eq!(fast(), plain());

    let mut group = criterion.benchmark_group("tray");
    group.throughput(Throughput::Elements(trays.len() as u64)).sample_size(10);
    group.bench_function("plain ceiling", |bencher| bencher.iter(plain));
    group.bench_function("ceiling", |bencher| bencher.iter(fast));
    group.bench_function("ceiling and house games", |bencher| {
        bencher.iter(|| Vec::from_iter(trays.iter().map(|tray| strategy.solve(tray))));
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(std::time::Duration::from_millis(300)).measurement_time(std::time::Duration::from_secs(2));
    targets = par, trays
}
criterion_main!(benches);
