//! Refuses a series whose copies would be too many or too large, before any is made.

use super::plan::{Planned, Written};
use super::{KEYS_OF_SERIES, MOST_THINGS, labels};
use crate::syntax::{Content, Node};
use crate::{Code, Diagnostic};

/// Of all copies together, as if they were written out.
const MOST_BYTES: usize = 16 << 20;
/// Each takes far more memory than its text does.
const MOST_VALUES: usize = 1_000_000;

/// What the copies of all series so far add up to.
#[derive(Default)]
pub(super) struct Totals {
    things: usize,
    bytes: usize,
    values: usize,
}

impl Totals {
    pub(super) fn add(
        &mut self,
        series: &Written,
        members: &[Option<Planned>],
        steps: usize,
    ) -> Result<(), Box<Diagnostic>> {
        let id = series.id;
        let refuse = |message: String, hint: &str| {
            Err(Box::new(Diagnostic::new(Code::Limit, series.node.key, message).hint(hint)))
        };
        let copies = members.len().saturating_mul(steps);
        let choices = series.node.find("choices").map_or(0, |choices| choices.entries().count());
        self.things = self.things.saturating_add(copies.saturating_mul(1 + choices));
        if self.things > MOST_THINGS {
            let each =
                if choices > 0 { format!(" of {choices} choices each") } else { String::new() };
            let message = format!(
                "`{id}` would have {copies} copies{each}, and a theme may have 20,000 things"
            );
            return refuse(message, "use fewer steps, or one upgrade with levels");
        }

        let own_keys =
            || series.node.entries().filter(|(key, _)| !KEYS_OF_SERIES.contains(&&***key));
        let own_bytes =
            id.len() + own_keys().map(|(key, node)| key.len() + bytes_in(node)).sum::<usize>();
        let own_values: usize = own_keys().map(|(_, node)| values_in(node)).sum();
        let former_steps = series.node.find("steps_were").map_or(0, values_in);
        let step_ids = series.node.find("steps").into_iter().flat_map(Node::entries);
        let step = step_ids.map(|(id, _)| id.len()).max().unwrap_or(0)
            + series.node.find("steps_were").map_or(0, bytes_in);
        // A member's names are repeated in each hole, and its former ids for each of the series' own.
        let patterns = series.texts("was").chain(series.texts("name"));
        let repeats =
            1 + former_steps + patterns.map(|text| 1 + labels::holes(text)).sum::<usize>();
        for member in members {
            let mut labels = step;
            if let Some(member) = member {
                labels += member.id.len() + member.name.len();
                labels += member.was.iter().map(|was| was.len() + step + id.len()).sum::<usize>();
            }
            let each = own_bytes.saturating_add(labels.saturating_mul(repeats));
            self.bytes = self.bytes.saturating_add(each.saturating_mul(steps));
        }
        self.values = self.values.saturating_add(own_values.saturating_mul(copies));

        let hint = "move what is the same in each to [values]";
        if self.bytes > MOST_BYTES {
            return refuse(format!("written out, the copies of `{id}` would be over 16 MiB"), hint);
        }
        if self.values > MOST_VALUES {
            return refuse(format!("the copies of `{id}` would hold over a million values"), hint);
        }
        Ok(())
    }
}

/// The bytes that a node would take if it were written out.
fn bytes_in(node: &Node) -> usize {
    match &node.content {
        Content::Table(_) => {
            node.entries().map(|(key, child)| key.len() + bytes_in(child) + 4).sum()
        }
        Content::Array(items) => items.iter().map(|item| bytes_in(item) + 2).sum(),
        Content::Leaf(value) => value.as_str().map_or(4, str::len),
    }
}

fn values_in(node: &Node) -> usize {
    1 + match &node.content {
        Content::Table(entries) => entries.values().map(values_in).sum(),
        Content::Array(items) => items.iter().map(values_in).sum(),
        Content::Leaf(_) => 0,
    }
}
