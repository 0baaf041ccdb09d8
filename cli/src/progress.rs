//! A bar for long work. It is drawn only on a terminal.

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

const STEPS: f64 = 1000.0;

pub(crate) struct Bar(ProgressBar);

impl Bar {
    pub(crate) fn new(doing: &str) -> Result<Self> {
        let style = ProgressStyle::with_template(&format!("{doing} {{wide_bar}} {{elapsed}}"))?;
        let bar = ProgressBar::new(STEPS as u64).with_style(style);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(250));
        }
        Ok(Self(bar))
    }

    pub(crate) fn show(&self, share: f64) {
        self.0.set_position((share * STEPS) as u64);
    }

    pub(crate) fn clear(&self) {
        self.0.finish_and_clear();
    }
}
