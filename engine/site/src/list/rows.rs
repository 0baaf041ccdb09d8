//! Reads a list as spreadsheets save and paste it.

use csv::{ReaderBuilder, StringRecord, Trim};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MOST_ROWS: usize = 300;
const COLUMNS: [&str; 4] = ["name", "kind", "description", "icon"];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Generator,
    Upgrade,
    Milestone,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Row {
    pub name: String,
    pub kind: Kind,
    pub description: String,
    pub icon: String,
}

/// The header, and the records under it.
struct Table {
    /// In small letters.
    header: Vec<String>,
    records: Vec<StringRecord>,
}

/// A list that needs no header: a name on each line, and after a tab its description.
pub fn read_typed(list: &str) -> Result<(Vec<Row>, Vec<String>), String> {
    if table_in(list).is_some() {
        read(list)
    } else {
        read(&format!("name\tdescription\t\t\t\n{list}"))
    }
}

/// Each row that is not empty, of a list with any columns.
pub fn cells(list: &str) -> Result<Vec<Vec<String>>, String> {
    let (header, records) = match table_in(list) {
        Some(table) => (vec![table.header], table.records),
        None => (Vec::new(), records_of(list, b'\t').collect()),
    };
    let mut rows = header;
    rows.extend(records.iter().map(|record| record.iter().map(cleaned).collect()));
    rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
    if rows.len() > MOST_ROWS {
        return Err(format!("the list has over {MOST_ROWS} rows, which is the limit"));
    }
    Ok(rows)
}

fn records_of(list: &str, separator: u8) -> impl Iterator<Item = StringRecord> + use<> {
    let list = list.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    reader.from_reader(std::io::Cursor::new(list)).into_records().map_while(Result::ok)
}

/// Also gives notes on what was left out.
pub(super) fn read(list: &str) -> Result<(Vec<Row>, Vec<String>), String> {
    let table = table_in(list).ok_or(
        "the list has no header; above its rows, write one with a column called `name`, and any of `kind`, `description` and `icon`",
    )?;
    if let Some(twice) =
        COLUMNS.iter().find(|&name| table.header.iter().filter(|it| it == name).count() > 1)
    {
        return Err(format!("the list has two columns called `{twice}`; remove or rename one"));
    }
    let mut notes = Vec::new();
    let others =
        table.header.iter().filter(|name| !name.is_empty() && !COLUMNS.contains(&name.as_str()));
    let others: Vec<_> = others.map(|name| format!("`{name}`")).collect();
    if !others.is_empty() {
        notes.push(format!("These columns are left out: {}.", others.join(", ")));
    }
    let mut rows = Vec::new();
    for record in &table.records {
        let is_header_again = header_of(record) == table.header;
        // A list that is pasted from a chat may have a fence of backticks around it.
        if !is_header_again && record.iter().any(|cell| !cell.trim_matches('`').is_empty()) {
            let line = record.position().map_or(0, csv::Position::line);
            rows.push(
                table.row(record).map_err(|cause| format!("line {line} of the list: {cause}"))?,
            );
        }
        if rows.len() > MOST_ROWS {
            return Err(format!("the list has over {MOST_ROWS} rows, which is the limit"));
        }
    }
    let icons_were_lost = |row: &Row| !row.icon.is_empty() && row.icon.chars().all(|c| c == '?');
    if rows.iter().any(icons_were_lost) {
        notes.push("Some icons were saved as `?`, and are left out. To keep emoji, save the list as CSV UTF-8.".into());
        rows.iter_mut().filter(|row| icons_were_lost(row)).for_each(|row| row.icon.clear());
    }
    Ok((rows, notes))
}

/// With whichever separator gives a header that has the most of our columns.
fn table_in(list: &str) -> Option<Table> {
    // With a single column, a comma is a part of a name.
    let tables = [b',', b';', b'|', b'\t'].into_iter().filter_map(|separator| {
        let mut records = records_of(list, separator);
        let header = records
            .by_ref()
            .map(|record| header_of(&record))
            .find(|it| it.iter().any(|name| name == "name"))?;
        Some(Table { header, records: records.collect() })
    });
    tables.max_by_key(|table| table.header.len())
}

fn header_of(record: &StringRecord) -> Vec<String> {
    record.iter().map(|name| cleaned(name).to_lowercase()).collect()
}

/// Without what a spreadsheet adds and nobody sees.
fn cleaned(cell: &str) -> String {
    let cell = cell.replace(['\u{feff}', '\u{200b}', '\u{1a}'], "").replace('\u{a0}', " ");
    let cell = cell.trim();
    // The reader takes a quote for a quote only right after the separator.
    let unquoted =
        cell.strip_prefix('"').and_then(|it| it.strip_suffix('"')).filter(|it| !it.contains('"'));
    unquoted.unwrap_or(cell).into()
}

impl Table {
    fn row(&self, record: &StringRecord) -> Result<Row, String> {
        if record.iter().skip(self.header.len()).any(|cell| !cell.is_empty()) {
            return Err(
                "it has more cells than the header; put a text that holds the separator in quotes"
                    .into(),
            );
        }
        let [name, kind, description, icon] = COLUMNS.map(|column| {
            let index = self.header.iter().position(|name| name == column);
            index.and_then(|index| record.get(index)).map(cleaned).unwrap_or_default()
        });
        if name.is_empty() {
            return Err("it has no name".into());
        }
        let kind = match kind.to_lowercase().trim_end_matches('s') {
            "generator" | "" => Kind::Generator,
            "upgrade" => Kind::Upgrade,
            "milestone" => Kind::Milestone,
            _ => {
                return Err(format!(
                    "`{kind}` is no kind; write `generator`, `upgrade` or `milestone`"
                ));
            }
        };
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Row { name, kind, description, icon })
    }
}
