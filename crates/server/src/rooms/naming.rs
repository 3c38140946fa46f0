//! The codes of rooms, and the names of guests.

use crate::secrets::draw_from;

/// No vowel, no digit that can stand for one, and no letter that looks like one of the digits.
const SYMBOLS: &[u8] = b"CDFHJKMPQRTVWX256789";

const MOODS: [&str; 24] = [
    "Bold", "Brave", "Bright", "Brisk", "Calm", "Cheery", "Clever", "Cosy", "Daring", "Eager",
    "Gentle", "Happy", "Jolly", "Keen", "Kind", "Lively", "Lucky", "Merry", "Nimble", "Plucky",
    "Quick", "Steady", "Sunny", "Witty",
];
const ANIMALS: [&str; 24] = [
    "Badger", "Bison", "Crane", "Dolphin", "Falcon", "Finch", "Gecko", "Hare", "Heron", "Koala",
    "Lark", "Llama", "Lynx", "Moose", "Newt", "Otter", "Owl", "Panda", "Puffin", "Robin", "Seal",
    "Tiger", "Wren", "Zebra",
];

/// Three letters in a row could be a word without its vowels, and a double is easily miscounted.
fn is_fit(code: [u8; 4]) -> bool {
    let has_word = code.windows(3).any(|run| run.iter().all(u8::is_ascii_alphabetic));
    !has_word && code.windows(2).all(|pair| pair[0] != pair[1])
}

pub(super) fn code() -> String {
    let mut symbol = draw_from(SYMBOLS);
    loop {
        let code = [(); 4].map(|()| symbol());
        if is_fit(code) {
            return code.map(char::from).iter().collect();
        }
    }
}

pub(super) fn guest() -> String {
    format!("{} {}", draw_from(&MOODS)(), draw_from(&ANIMALS)())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_site_can_say_each_guests_name_and_spell_each_code() {
        let letters = SYMBOLS
            .iter()
            .filter(|it| it.is_ascii_alphabetic())
            .map(|&it| char::from(it).to_string());
        for key in MOODS.iter().chain(&ANIMALS).map(|word| word.to_lowercase()).chain(letters) {
            assert!(pipmill_publisher::ENGLISH_STRINGS.contains(&format!("\n{key} = ")), "{key}");
        }
    }

    #[test]
    fn there_are_far_more_codes_than_rooms_and_none_spells_anything() {
        let code = |number: usize| [1, 20, 400, 8000].map(|place| SYMBOLS[number / place % 20]);
        let codes = Vec::from_iter((0..160_000).map(code).filter(|&code| is_fit(code)));
        assert_eq!(codes.len(), 78_030);
        assert!(codes.len() > 3 * crate::rooms::MOST_ROOMS);
        assert!(codes.contains(b"K7M2"));
        for word in [b"FCK2", b"7WTF", b"H4T3", b"HH88", b"D0RK"] {
            assert!(!codes.contains(word));
        }
    }
}
