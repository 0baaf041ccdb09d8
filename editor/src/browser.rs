//! The engine's face for web/editor/engine/worker.ts.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::Host;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = clickerProgress)]
    fn tell_progress(share: f64);
}

#[wasm_bindgen]
struct Engine(crate::Engine);

#[wasm_bindgen]
#[expect(unreachable_pub, reason = "wasm-bindgen exports only what is public")]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(crate::Engine::new(Host { now: js_sys::Date::now, progress: tell_progress }))
    }

    pub fn update(&mut self, update: JsValue) -> Result<(), String> {
        self.0.update(serde_wasm_bindgen::from_value(update).map_err(|error| error.to_string())?);
        Ok(())
    }

    pub fn ask(&mut self, name: &str, argument: JsValue) -> Result<JsValue, String> {
        let plain =
            serde_wasm_bindgen::Serializer::json_compatible().serialize_bytes_as_arrays(false);
        self.0.ask(name, serde_wasm_bindgen::Deserializer::from(argument), &plain)
    }
}
