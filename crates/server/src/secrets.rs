//! Whatever must not be guessed: recovery codes and the dice.

use pipmill_publisher::sha256;
use pipmill_rules::Face;
use pipmill_rules::pipfold::Tray;
use pipmill_web::{Secret, random};

/// 32 symbols, with none that is easily misread.
const CODE_SYMBOLS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";

/// 100 bits, as four groups of five symbols.
pub(crate) fn recovery_code() -> Secret {
    let symbol = |byte: u8| char::from(CODE_SYMBOLS[usize::from(byte % 32)]);
    let groups = [(); 4].map(|()| String::from_iter(random::<5>().map(symbol)));
    let shown = groups.join("-");
    Secret { hash: recovery_hash(&shown), shown }
}

/// A code, whatever its case, spaces and dashes.
pub(crate) fn tidy_code(typed: &str) -> String {
    typed.to_uppercase().replace(|symbol: char| !symbol.is_alphanumeric(), "")
}

pub(crate) fn recovery_hash(typed: &str) -> String {
    sha256(tidy_code(typed))
}

/// Each call draws one of up to 256 choices, each as likely as the others.
pub(crate) fn draw_from<T: Copy>(choices: &[T]) -> impl FnMut() -> T {
    // 256 is no multiple of 6, say: keeping the last four bytes would favour the low faces.
    let fair = 256 - 256 % choices.len();
    let mut bytes = std::iter::repeat_with(random::<256>).flatten().map(usize::from);
    move || choices[bytes.find(|&byte| byte < fair).expect("they never end") % choices.len()]
}

pub(crate) fn fair_roll() -> [Face; 5] {
    let mut die = draw_from(&Face::ALL);
    std::array::from_fn(|_| die())
}

pub(crate) fn fair_tray() -> Tray {
    Tray::from_fn(draw_from(&Face::ALL))
}
