//! `[sounds]`, over the skin's.

use clicker_compiler::graph::Build;
use clicker_compiler::model::{self, Number, OrFalse, OrTable, Spanned};
use clicker_compiler::names::EntityId;
use clicker_compiler::{Code, Diagnostic};
use indexmap::IndexMap;

use super::Presenter;
use super::config::{Sound, Tones};
use super::skin::Skin;

impl Presenter<'_, '_, '_> {
    pub(super) fn sounds(
        &mut self,
        sounds: &model::Sounds,
        skin: &Skin,
    ) -> IndexMap<&'static str, Option<Sound>> {
        let model::Sounds { click, generator, upgrade, milestone, music: _ } = sounds;
        let written = [
            ("click", click),
            ("generator", generator),
            ("upgrade", upgrade),
            ("milestone", milestone),
        ];
        written.into_iter().map(|(key, own)| (key, self.sound(own, &skin.sounds[key]))).collect()
    }

    fn sound(&mut self, own: &Option<Spanned<model::AnySound>>, default: &Tones) -> Option<Sound> {
        let Some(own) = own else { return Some(Sound::Tones(default.clone())) };
        Some(match &own.value {
            OrFalse::Switch(false) => return None,
            OrFalse::Switch(true) => Sound::Tones(default.clone()),
            OrFalse::Set(OrTable::Table(tones)) => Sound::Tones(self.tones(tones, default.clone())),
            OrFalse::Set(OrTable::Plain(file)) => {
                Sound::Recording(self.assets.recording(self.context, file, own.span)?)
            }
        })
    }

    fn tones(&mut self, own: &model::Sound, default: Tones) -> Tones {
        let notes =
            own.notes.as_ref().map(|notes| notes.iter().map(|note| self.note(note)).collect());
        Tones {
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
