//! What the tuner found, as the terminal and the balance log show it.

use std::fmt;

use super::{Change, Tuning};

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.changes.iter().chain(&self.figures);
        let width = rows.map(|row| row.name.chars().count()).max().unwrap_or(0);
        let mut table = |title: &str, rows: &[Change]| {
            writeln!(f, "{title}")?;
            for Change { name, before, after } in rows {
                writeln!(f, "  {name:width$}  {before:>14} → {after}")?;
            }
            writeln!(f)
        };
        let title = if self.changes.is_empty() { "No change is better," } else { "Changes," };
        table(&format!("{title} from {} candidates", self.tried), &self.changes)?;
        table(&format!("Figures, on {}", self.seeds), &self.figures)?;
        self.misses.iter().try_for_each(|miss| writeln!(f, "Still failing: {miss}"))?;
        self.losses.iter().try_for_each(|loss| writeln!(f, "Refused, as {loss}"))
    }
}
