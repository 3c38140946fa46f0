//! Which passwords may be chosen.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use crate::api_error::{Answer, ApiError};

const LENGTHS: RangeInclusive<usize> = 15..=256;
const FEWEST_PIECES: usize = 6;
/// What long passwords that get guessed are made of.
const COMMON: &str = "\
    01234567890123456789 9876543210987654321 abcdefghijklmnopqrstuvwxyz \
    qwertyuiopasdfghjklzxcvbnm mnbvcxzlkjhgfdsapoiuytrewq azertyuiop qwertzuiop \
    1q2w3e4r5t6y7u8i9o0p q1w2e3r4t5y6u7i8o9p0 1qaz2wsx3edc4rfv5tgb qazwsxedcrfvtgbyhn !@#$%^&*() \
    thisismypassword passw0rd p@ssword passphrase letmein welcome changeme secret administrator \
    iloveyouforever monkey dragon football baseball sunshine princess superman trustno1 \
    pipfold pipstep pipmill";

/// The same password however the keyboard composes its accents.
pub(crate) fn normal(password: &str) -> String {
    password.nfkc().collect()
}

/// Refuses a new password that is too short, too long or too easy to guess.
pub(crate) fn check(password: &str, name: &str) -> Answer<()> {
    let password = normal(password);
    let (case, fault) = if !LENGTHS.contains(&password.chars().count()) {
        ("length", "a password has from 15 to 256 characters: a few words in a row make a good one")
    } else if pieces(&password.to_lowercase(), &name.to_lowercase()) < FEWEST_PIECES {
        ("easy", "that password is too easy to guess: avoid repeats, runs of keys and your name")
    } else {
        return Ok(());
    };
    Err(ApiError::invalid("bad_password", fault).in_case(case))
}

/// How many things a guesser must get right. Three or more characters count as one if they are
/// common, or the name, or a repeat: `password123password123!` is `password`, `123`, the repeat
/// and `!`, which is four.
fn pieces(password: &str, name: &str) -> usize {
    let known = format!("{COMMON} {name}");
    let starts: Vec<usize> = password.char_indices().map(|(start, _)| start).collect();
    let place = |symbols: usize| starts.get(symbols).copied().unwrap_or(password.len());
    let (mut done, mut pieces) = (0, 0);
    while done < starts.len() {
        let is_known = |&end: &usize| {
            let piece = &password[place(done)..place(end)];
            known.contains(piece) || password[..place(end - 1)].contains(piece)
        };
        done = (done + 3..=starts.len()).take_while(is_known).last().unwrap_or(done + 1);
        pieces += 1;
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_passwords_that_anyone_would_try_are_refused() {
        assert_eq!(pieces("password123password123!", ""), 4);
        for weak in [
            "fourteen chars",
            "aaaaaaaaaaaaaaaaaaaa",
            "123456789012345",
            "PasswordPassword1",
            "qwertyuiopasdfghjkl",
            "1q2w3e4r5t6y7u8i",
            "tumbleweed1234567!",
            &"long enough, and then some ".repeat(10),
        ] {
            assert!(check(weak, "Tumbleweed").is_err(), "{weak}");
        }
        for fine in ["six green kettles", "8fK2-qq0Z-71mm-x", "ставлю на шесть костей"]
        {
            assert!(check(fine, "Tumbleweed").is_ok(), "{fine}");
        }
    }
}
