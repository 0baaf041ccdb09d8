//! Workers are neither made nor lost by their jobs.

use clicker_game::{Game, Num};
use proptest::prelude::*;

use crate::generate::{self, Step, played};
use crate::{seeded, theme};

const VILLAGE: &str = "game.id = 'village'
    currencies = { food = {}, folk = { start = 6 } }
    generators.job_1 = { staff = 'folk', earns = 1 }
    generators.job_2 = { staff = 'folk', earns = 2 }
    actions.leave.gives.folk = -1";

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

    #[test]
    fn workers_leave_a_job_only_when_they_must(changes in prop::collection::vec((0..4, 0..9_u64), 1..30)) {
        let theme = theme(VILLAGE);
        let rules = theme.rules();
        let mut game = played(rules, &[]);
        let counts = |game: &Game| ["folk", "job_1", "job_2"].map(|id| game.count(rules.find(id).unwrap()).to_f64());
        for (change, amount) in changes {
            let [folk, first, second] = counts(&game);
            let workers = amount as f64;
            let (step, expected) = match change {
                0 if workers + second <= folk => (Step::Assign("job_1", amount), [folk, workers + second]),
                1 if first + workers <= folk => (Step::Assign("job_2", amount), [folk, first + workers]),
                2 => (Step::Give("folk", workers), [folk + workers, first + second]),
                3 if folk >= 1.0 => (Step::Use("leave"), [folk - 1.0, (first + second).min(folk - 1.0)]),
                _ => (Step::Away(amount * 60_000), [folk, first + second]),
            };
            step.play(rules, &mut game);
            let [folk, first, second] = counts(&game);
            prop_assert_eq!([folk, first + second], expected);
        }
    }
}
