//! Saves to and from text, by way of the browser's own JSON.

use clicker_game::{Game, Json, LoadError, Rules};
use js_sys::{Array, JsString, Object};
use wasm_bindgen::prelude::{JsCast, JsValue, wasm_bindgen};

/// Deeper than any save goes, and too shallow to overflow the stack.
const DEEPEST: u8 = 16;

// Not those of js-sys, which copy the text through the core's memory or may fail.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = JSON)]
    fn parse(text: &JsString) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_namespace = JSON)]
    fn stringify(data: &JsValue) -> JsString;
    #[wasm_bindgen(js_namespace = Object, js_name = fromEntries)]
    fn from_entries(entries: &Array) -> JsValue;
}

pub(crate) fn save(game: &Game, now: Option<u64>) -> JsString {
    stringify(&to_js(&game.to_json(now)))
}

pub(crate) fn load<'r>(
    rules: &'r Rules,
    text: &JsString,
) -> Result<(Game<'r>, Option<u64>), LoadError> {
    Game::from_json(rules, &read(text))
}

pub(crate) fn read(text: &JsString) -> Json {
    parse(text).map_or(Json::Null, |data| from_js(&data, DEEPEST))
}

fn to_js(json: &Json) -> JsValue {
    match json {
        Json::Null => JsValue::NULL,
        Json::Flag(flag) => (*flag).into(),
        Json::Number(number) => (*number).into(),
        Json::Text(text) => text.into(),
        Json::List(items) => items.iter().map(to_js).collect::<Array>().into(),
        Json::Table(fields) => {
            let entries = fields.iter().map(|(key, value)| Array::of2(&key.into(), &to_js(value)));
            from_entries(&entries.collect())
        }
    }
}

fn from_js(value: &JsValue, depth: u8) -> Json {
    if !value.is_object() || depth == 0 {
        let scalar = value.as_f64().map(Json::Number).or_else(|| value.as_bool().map(Json::Flag));
        return scalar.or_else(|| value.as_string().map(Json::Text)).unwrap_or_default();
    }
    let entries = Object::entries(value.unchecked_ref::<Object>());
    let fields = entries.iter().map(|entry| {
        let entry: Array = entry.unchecked_into();
        (entry.get(0).as_string().unwrap_or_default(), from_js(&entry.get(1), depth - 1))
    });
    let fields: Vec<_> = fields.collect();
    if Array::is_array(value) {
        Json::List(fields.into_iter().map(|(_, item)| item).collect())
    } else {
        Json::Table(fields)
    }
}
