//! Workers are neither made nor lost by their jobs.

use clicker_game::Num;
use proptest::prelude::*;

use crate::generate::{self, played};
use crate::{seeded, theme};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_more_work_than_there_are(text in generate::theme(), steps in generate::steps()) {
        let theme = theme(&text);
        let rules = theme.rules();
        let mut game = played(rules, &[]);
        for step in steps {
            step.play(rules, &mut game);
            let [folk, first, second] = ["folk", "job_1", "job_2"].map(|id| game.count(rules.find(id).unwrap()));
            prop_assert!(first + second <= folk.floor(), "{first} + {second} of {folk}");
            prop_assert!(first >= Num::ZERO && first == first.floor());
        }
    }
}
