//! A save between the game and its text.
//!
//! Natively serde_json turns this into text, and in the core the browser does. Linking a parser,
//! a printer of floats and derived readers would make the core half as large again.

use serde_json::Value;

use super::LoadError;
use crate::Num;

/// An `f64` counts no further by ones.
const LARGEST_WHOLE: f64 = (1_u64 << 53) as f64;

#[derive(Clone, Default)]
pub enum Json {
    #[default]
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Table(Vec<(String, Json)>),
}

impl Json {
    /// Leaves out the fields that are null.
    pub(super) fn table(fields: &mut [(&str, Json)]) -> Self {
        let fields = fields.iter_mut().filter(|(_, value)| !matches!(value, Self::Null));
        Self::Table(
            fields.map(|(key, value)| (String::from(*key), std::mem::take(value))).collect(),
        )
    }

    pub(super) fn whole(count: u64) -> Self {
        Self::Number(count as f64)
    }

    /// A plain number, or `[mantissa, exponent]` past the range of `f64`.
    pub(super) fn num(number: Num) -> Self {
        match number.to_raw() {
            (plain, 0) => Self::Number(plain),
            (mantissa, exponent) => {
                Self::List(vec![Self::Number(mantissa), Self::whole(exponent.into())])
            }
        }
    }

    pub(super) fn as_num(&self) -> Option<Num> {
        match self {
            Self::Number(plain) => Num::from_raw(*plain, 0),
            Self::List(parts) => match &parts[..] {
                [Self::Number(mantissa), exponent] => {
                    Num::from_raw(*mantissa, exponent.as_whole()?.try_into().ok()?)
                }
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn as_whole(&self) -> Option<u64> {
        let &Self::Number(number) = self else { return None };
        if number <= LARGEST_WHOLE && number as u64 as f64 == number {
            Some(number as u64)
        } else {
            None
        }
    }

    pub(super) fn as_flag(&self) -> Option<bool> {
        if let &Self::Flag(flag) = self { Some(flag) } else { None }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Empty if it is no list.
    pub(super) fn items(&self) -> &[Json] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub(super) fn as_table(&self) -> Option<&[(String, Json)]> {
        if let Self::Table(fields) = self { Some(fields) } else { None }
    }

    /// Null if there is no such field.
    pub(super) fn get(&self, key: &str) -> &Self {
        let field = self.as_table().unwrap_or_default().iter().find(|(other, _)| other == key);
        field.map_or(&Self::Null, |(_, value)| value)
    }

    /// A field that must be there.
    pub(super) fn need<'a, T>(
        &'a self,
        key: &str,
        read: fn(&'a Self) -> Option<T>,
    ) -> Result<T, LoadError> {
        read(self.get(key)).ok_or_else(|| LoadError::at(key))
    }
}

impl From<Value> for Json {
    fn from(value: Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Flag(flag),
            Value::Number(number) => number.as_f64().map_or(Self::Null, Self::Number),
            Value::String(text) => Self::Text(text),
            Value::Array(items) => Self::List(items.into_iter().map(Self::from).collect()),
            Value::Object(fields) => {
                Self::Table(fields.into_iter().map(|(key, value)| (key, value.into())).collect())
            }
        }
    }
}

impl From<Json> for Value {
    fn from(json: Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Flag(flag) => flag.into(),
            Json::Number(number) => json.as_whole().map_or(number.into(), Self::from),
            Json::Text(text) => text.into(),
            Json::List(items) => items.into_iter().map(Self::from).collect(),
            Json::Table(fields) => fields.into_iter().collect(),
        }
    }
}
