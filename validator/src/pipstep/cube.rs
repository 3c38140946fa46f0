//! The validator's own die: six faces, four of which move round at each roll.

use std::sync::LazyLock;

use pipmill_rules::pipstep::Die;

/// The faces that look up, down, north, south, west and east. North is up the board.
type Faces = [u8; 6];
const TOP: usize = 0;
const BOTTOM: usize = 1;
const NORTH: usize = 2;
const SOUTH: usize = 3;
const WEST: usize = 4;
const EAST: usize = 5;

/// For the rolls `U D L R`, the side that the die tips towards and the side behind it.
const TIPS: [(usize, usize); 4] = [(NORTH, SOUTH), (SOUTH, NORTH), (WEST, EAST), (EAST, WEST)];

fn tipped(faces: Faces, (ahead, behind): (usize, usize)) -> Faces {
    let mut after = faces;
    after[ahead] = faces[TOP];
    after[BOTTOM] = faces[ahead];
    after[behind] = faces[BOTTOM];
    after[TOP] = faces[behind];
    after
}

/// Every way that the die can lie, numbered in the order found.
pub(super) struct Cube {
    lies: Vec<Faces>,
    /// The number of the lie that each of the rolls `U D L R` leads to.
    after: Vec<[u8; 4]>,
}

pub(super) static CUBE: LazyLock<Cube> = LazyLock::new(|| {
    // Top 1, front 2, right 3.
    let mut cube = Cube { lies: vec![[1, 6, 5, 2, 4, 3]], after: Vec::new() };
    while let Some(&faces) = cube.lies.get(cube.after.len()) {
        let after = TIPS.map(|tip| {
            let next = tipped(faces, tip);
            let known = cube.lies.iter().position(|&lie| lie == next);
            known.unwrap_or_else(|| {
                cube.lies.push(next);
                cube.lies.len() - 1
            }) as u8
        });
        cube.after.push(after);
    }
    cube
});

impl Cube {
    /// The number of the lie that `die` describes.
    pub(super) fn lie(&self, die: Die) -> u8 {
        let shown = [die.top(), die.front(), die.right()].map(|face| face.pips());
        let lie =
            self.lies.iter().position(|faces| [faces[TOP], faces[SOUTH], faces[EAST]] == shown);
        lie.expect("a board's die is right-handed, and rolling reaches every such lie") as u8
    }

    pub(super) fn rolled(&self, lie: u8, roll: usize) -> u8 {
        self.after[usize::from(lie)][roll]
    }

    pub(super) fn top(&self, lie: u8) -> u8 {
        self.lies[usize::from(lie)][TOP]
    }
}
