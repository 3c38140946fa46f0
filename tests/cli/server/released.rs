//! The file of players that each release wrote.

use super::*;
use crate::released::{keeps, releases_with};

#[test]
fn a_released_file_keeps_its_accounts_results_progress_and_rooms() {
    for shop in releases_with("players.db") {
        let was: Value = serde_json::from_str(&shop.read("server.json")).unwrap();
        let (api, text) =
            (Api::start(&shop, ""), |value: &Value| value.as_str().unwrap().to_owned());

        let (player, answers) =
            (api.player(&text(&was["token"])), was["answers"].as_array().unwrap());
        assert_eq!(answers.len(), 4);
        for asked in answers {
            let now = player.ask(&text(&asked["request"]), asked["body"].clone()).ok();
            assert!(keeps(&now, &asked["answer"]), "{asked}\nnow {now}");
        }
        let seat = api.knock(&text(&was["room"]["code"]), "friend").unwrap();
        assert!(keeps(&seat.room["game"], &was["room"]["game"]), "{}", seat.room);
        assert_eq!(shop.json("players review")["held"][0]["name"], "Player Two");

        api.sign_in("Player Two");
        let recovery = json!({"name": "Player One", "recovery_code": was["recovery_code"], "new_password": "five red ladders"});
        api.ask("POST recoveries", recovery).ok();
    }
}
