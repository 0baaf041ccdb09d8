//! `[sounds]`, over the defaults.

use clicker_compiler::graph::Build;
use clicker_compiler::model::{self, Number, OrFalse, Spanned, Wave};
use clicker_compiler::names::EntityId;
use clicker_compiler::{Code, Diagnostic};
use indexmap::IndexMap;

use super::Presenter;
use super::config::Sound;

impl Presenter<'_, '_, '_> {
    pub(super) fn sounds(
        &mut self,
        sounds: &model::Sounds,
    ) -> IndexMap<&'static str, Option<Sound>> {
        let model::Sounds { click, generator, upgrade, milestone } = sounds;
        let sound =
            |notes: &[f64], length, vary, wave| Sound { notes: notes.into(), length, vary, wave };
        let defaults = [
            ("click", click, sound(&[440.0], 0.05, 0.05, Wave::Sine)),
            ("generator", generator, sound(&[330.0], 0.12, 0.0, Wave::Triangle)),
            ("upgrade", upgrade, sound(&[523.0, 659.0, 784.0], 0.09, 0.0, Wave::Triangle)),
            ("milestone", milestone, sound(&[880.0], 0.2, 0.0, Wave::Bell)),
        ];
        let sounds = defaults.into_iter().map(|(key, own, default)| match own.as_deref() {
            Some(OrFalse::Switch(false)) => (key, None),
            Some(OrFalse::Set(own)) => (key, Some(self.sound(own, default))),
            Some(OrFalse::Switch(true)) | None => (key, Some(default)),
        });
        sounds.collect()
    }

    fn sound(&mut self, own: &model::Sound, default: Sound) -> Sound {
        let notes =
            own.notes.as_ref().map(|notes| notes.iter().map(|note| self.note(note)).collect());
        Sound {
            notes: notes.unwrap_or(default.notes),
            length: own.length.as_ref().map_or(default.length, |length| self.note_length(length)),
            vary: own.vary.as_deref().copied().unwrap_or(default.vary),
            wave: own.wave.as_deref().copied().unwrap_or(default.wave),
        }
    }

    fn note(&mut self, pitch: &Spanned<f64>) -> f64 {
        if !(20.0..=20_000.0).contains(&pitch.value) {
            let error = Diagnostic::new(Code::BadValue, pitch.span, "nobody can hear this note");
            self.context
                .report(error.hint("a note is a pitch in Hz, from 20 to 20000; 440 is an A"));
        }
        pitch.value
    }

    fn note_length(&mut self, written: &Spanned<Number>) -> f64 {
        let length = self.formulas.number(self.context, EntityId::Click, written).constant();
        let seconds = length.unwrap_or_default().to_f64();
        if seconds <= 0.0 || seconds > 5.0 {
            let cause = "a note's `length` is a fixed time, up to 5 seconds";
            let error = Diagnostic::new(Code::BadValue, written.span, cause);
            self.context.report(error.hint("for example: length = \"80ms\""));
        }
        seconds
    }
}
