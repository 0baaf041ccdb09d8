//! Derives every colour of the page from the theme's three, keeping text readable.

use clicker_compiler::diagnostics::{Context, Hint};
use clicker_compiler::model::{self, Key, Spanned};
use clicker_compiler::{Code, Diagnostic};
use serde::{Serialize, Serializer};

use crate::skin::Skin;

/// The contrast that WCAG AA asks of ordinary text.
const READABLE: f64 = 4.5;

const WHITE: Colour = Colour([255, 255, 255]);
const BLACK: Colour = Colour([0, 0, 0]);
const LIGHT_RED: Colour = Colour([0xff, 0x7b, 0x72]);
const DARK_RED: Colour = Colour([0xb4, 0x23, 0x18]);

#[derive(Clone, Copy)]
struct Colour([u8; 3]);

#[derive(Serialize)]
pub(super) struct Palette {
    /// `light` or `dark`.
    scheme: &'static str,
    background: Colour,
    text: Colour,
    panel: Colour,
    /// A panel's stripes and wells.
    stripe: Colour,
    line: Colour,
    /// Quieter text.
    muted: Colour,
    /// Text about what falls or is short.
    loss: Colour,
    #[serde(flatten)]
    accent: Accent,
}

#[derive(Serialize)]
pub(super) struct Accent {
    accent: Colour,
    /// The accent, as far as it can be read on a panel.
    accent_text: Colour,
    accent_shade: Colour,
    /// Text on the accent.
    on_accent: Colour,
}

impl Accent {
    fn new(accent: Colour, text: Colour, surfaces: &[Colour]) -> Self {
        Self {
            accent,
            accent_text: text.toward(accent, 1.0, surfaces),
            accent_shade: accent.mix(BLACK, 0.3),
            on_accent: accent.ink(),
        }
    }
}

impl Palette {
    pub(super) fn other_accent(
        &self,
        context: &mut Context,
        written: &Key<String>,
    ) -> Option<Accent> {
        let accent = parse(context, written.as_ref()?)?;
        Some(Accent::new(accent, self.text, &[self.background, self.panel, self.stripe]))
    }

    /// A drawing of the library, in these colours.
    pub(super) fn tint(&self, svg: &str) -> String {
        svg.replace("var(--accent)", &self.accent.accent.hex())
            .replace("currentColor", &self.text.hex())
    }

    pub(super) fn new(context: &mut Context, look: &Spanned<model::Look>, skin: &Skin) -> Self {
        let errors = context.diagnostics.len();
        let mut read = |written: &Key<String>| parse(context, written.as_ref()?);
        let background = read(&look.background);
        let text = read(&look.text);
        let accent = read(&look.accent);
        let text = text.or(Some(Colour::of_skin(&skin.text)).filter(|_| background.is_none()));
        let background = background.unwrap_or_else(|| {
            let skins = Colour::of_skin(&skin.background);
            text.filter(|text| text.contrast(skins) < READABLE).map_or(skins, Colour::ink)
        });
        let text = text.unwrap_or(background.ink().toward(background, 0.08, &[background]));
        let accent = accent.unwrap_or(Colour::of_skin(&skin.accent));

        let contrast = text.contrast(background);
        if contrast < READABLE && context.diagnostics.len() == errors && !look.is_damaged {
            let shown = (contrast * 10.0).floor() / 10.0;
            let message = format!(
                "the text is hard to read: its contrast is {shown} to 1, and 4.5 is needed"
            );
            let readable = background.ink().toward(text, 1.0, &[background]);
            let warning =
                Diagnostic::new(Code::LowContrast, look.span_of(look.text.as_ref()), message);
            let hint = Hint::from(format!("\"{}\" is the nearest that would do", readable.hex()));
            context.report(
                warning
                    .hint(hint.or_write(readable.hex()).quoted().without(|_| look.text.is_none())),
            );
        }

        let is_dark = background.luminance() < text.luminance();
        let panel = background.toward(WHITE, if is_dark { 0.06 } else { 0.6 }, &[text]);
        let stripe = panel.toward(text, 0.045, &[text]);
        let surfaces = [background, panel, stripe];
        Self {
            scheme: if is_dark { "dark" } else { "light" },
            background,
            text,
            panel,
            stripe,
            line: panel.mix(text, 0.15),
            muted: text.toward(background, 0.32, &surfaces),
            loss: text.toward(if is_dark { LIGHT_RED } else { DARK_RED }, 1.0, &surfaces),
            accent: Accent::new(accent, text, &surfaces),
        }
    }
}

fn parse(context: &mut Context, colour: &Spanned<String>) -> Option<Colour> {
    let written = colour.trim();
    let is_bare_hex = written.chars().all(|c| c.is_ascii_hexdigit());
    let (cause, fix) = match csscolorparser::parse(written).map(|colour| colour.to_rgba8()) {
        Ok(_) if is_bare_hex => {
            let hint = Hint::from(format!("did you mean \"#{written}\"?"));
            (
                "a colour's code starts with `#`".into(),
                hint.or_write(format!("#{written}")).quoted(),
            )
        }
        Ok([red, green, blue, u8::MAX]) => return Some(Colour([red, green, blue])),
        Ok(_) => {
            ("this colour is see-through".into(), "use a solid one, such as \"#d9480f\"".into())
        }
        Err(_) => (
            format!("`{written}` is not a colour"),
            "write a code such as \"#d9480f\", or a name such as \"teal\"".into(),
        ),
    };
    context.fail(Diagnostic::new(Code::BadValue, colour.span, cause).hint(fix))
}

impl Colour {
    fn of_skin(code: &str) -> Self {
        let [red, green, blue, _] = csscolorparser::parse(code).unwrap_or_default().to_rgba8();
        Self([red, green, blue])
    }

    fn hex(self) -> String {
        let [red, green, blue] = self.0;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// As WCAG defines it.
    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|channel| match f64::from(channel) / 255.0 {
            level if level <= 0.04045 => level / 12.92,
            level => libm::pow((level + 0.055) / 1.055, 2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn contrast(self, other: Self) -> f64 {
        let a = self.luminance() + 0.05;
        let b = other.luminance() + 0.05;
        a.max(b) / a.min(b)
    }

    /// Black or white, whichever reads better on this.
    fn ink(self) -> Self {
        if self.contrast(WHITE) >= READABLE { WHITE } else { BLACK }
    }

    fn mix(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f64::from(self.0[channel]), f64::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// Mixed with up to `share` of `other`, stopping while it still reads against `others`.
    fn toward(self, other: Self, share: f64, others: &[Self]) -> Self {
        let mixes = (1..=50).map(|step| self.mix(other, share * f64::from(step) / 50.0));
        let is_readable = |mix: &Self| others.iter().all(|&other| mix.contrast(other) >= READABLE);
        mixes.take_while(is_readable).last().unwrap_or(self)
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.hex())
    }
}
