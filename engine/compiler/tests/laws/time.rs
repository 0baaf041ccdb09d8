//! The law of time: how it is sliced never matters.

use std::path::Path;

use clicker_compiler::Sources;
use clicker_game::Game;
use proptest::prelude::*;
use proptest::sample::select;

use crate::generate::{self, CONDITIONS, Step, played};
use crate::{seeded, theme};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn one_call_equals_tick_by_tick(text in generate::theme(), steps in generate::steps()) {
        let theme = theme(&text);
        let rules = theme.rules();
        let (mut whole, mut sliced) = (Game::new(rules, 7), Game::new(rules, 7));
        for step in steps {
            step.play(rules, &mut whole);
            match step {
                Step::Wait(ticks) => (0..ticks).for_each(|_| sliced.advance(1)),
                _ => step.play(rules, &mut sliced),
            }
            prop_assert_eq!(whole.save(None), sliced.save(None));
            prop_assert_eq!(whole.take_notices(), sliced.take_notices());
        }
    }

    #[test]
    fn saving_and_loading_changes_nothing(text in generate::theme(), steps in generate::steps(), cut in 0.0..1.0) {
        let theme = theme(&text);
        let rules = theme.rules();
        let mut game = Game::new(rules, 7);
        for &step in &steps {
            let parts = match step {
                Step::Wait(ticks) => {
                    let first = (ticks as f64 * cut) as u64;
                    vec![Step::Wait(first), Step::Wait(ticks - first)]
                }
                _ => vec![step],
            };
            for part in parts {
                part.play(rules, &mut game);
                game = Game::load(rules, &game.save(None)).unwrap().0;
            }
        }
        prop_assert_eq!(game.save(None), played(rules, &steps).save(None));
    }

    #[test]
    fn waiting_stops_at_the_first_tick_that_will_do(text in generate::theme(), steps in generate::steps(), condition in select(CONDITIONS)) {
        let theme = theme(&text);
        let mut sources = Sources::default();
        let span = sources.add_lines(Path::new("script"), 1, condition.into());
        let condition = theme.condition(&sources, span).unwrap();
        let mut jumped = played(theme.rules(), &steps[..steps.len() / 3]);
        let mut stepped = jumped.clone();
        jumped.advance_until(&condition, 1000);
        for _ in 0..1000 {
            if !stepped.holds(&condition) {
                stepped.advance(1);
            }
        }
        prop_assert_eq!(jumped.save(None), stepped.save(None));
    }

    #[test]
    fn time_away_equals_time_watched_with_events_left_alone(text in generate::theme(), steps in generate::steps(), slice in 1..200_u64) {
        let theme = theme(&text.replace("offline.rate *= 0.37", "v += 1"));
        let mut watched = played(theme.rules(), &steps);
        let mut away = watched.clone();
        watched.elapse(30_000_u64.into());
        let mut absence = away.leave(30_000_u64.into());
        while absence.progress() < 1.0 {
            away.catch_up(&mut absence, slice);
        }
        away.come_back(absence);
        let state = |game: &Game| {
            let mut save: serde_json::Value = serde_json::from_str(&game.save(None)).unwrap();
            save["played_ticks"].take();
            save["things"]["events"]["visitor"]["visits"].take();
            save
        };
        prop_assert_eq!(state(&away), state(&watched));
    }

    #[test]
    fn parts_of_a_tick_carry_over(text in generate::theme(), slices in prop::collection::vec(0..250_u64, 0..40)) {
        let theme = theme(&text);
        let (mut whole, mut sliced) = (Game::new(theme.rules(), 7), Game::new(theme.rules(), 7));
        whole.elapse(slices.iter().sum::<u64>().into());
        slices.iter().for_each(|&ms| sliced.elapse(ms.into()));
        prop_assert_eq!(whole.save(None), sliced.save(None));
    }
}
