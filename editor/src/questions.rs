//! What the page can ask of a worker. web/generated/messages.ts is written from this.

use std::borrow::Cow;
use std::ops::Deref;
use std::path::PathBuf;

use clicker_balance::Wish;
use clicker_balance::tools::{Jump, Jumped, Lists, Why};
use clicker_ide::{Completions, Cursor, Edit, Hover, Location};
use clicker_site::list::Row;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Engine, bots, form, game, project, source};

pub struct Signature {
    pub name: &'static str,
    pub argument: Schema,
    pub answer: Schema,
}

macro_rules! questions {
    ($($name:literal => $handler:path: $argument:ty => $answer:ty,)*) => {
        impl Engine {
            /// A refusal is a sentence for the author.
            pub fn ask<'de, S: Serializer>(
                &mut self,
                name: &str,
                argument: impl Deserializer<'de>,
                serializer: S,
            ) -> Result<S::Ok, String> {
                match name {
                    $($name => {
                        let argument = <$argument>::deserialize(argument).map_err(|error| error.to_string())?;
                        let answer: $answer = $handler(self, argument)?;
                        answer.serialize(serializer).map_err(|error| error.to_string())
                    })*
                    _ => Err(format!("There is no question called `{name}`.")),
                }
            }
        }

        pub fn signatures(generator: &mut SchemaGenerator) -> Vec<Signature> {
            vec![$(Signature {
                name: $name,
                argument: generator.subschema_for::<$argument>(),
                answer: generator.subschema_for::<$answer>(),
            }),*]
        }
    };
}

questions! {
    "source.check" => source::check: PathBuf => source::Checked,
    "source.complete" => source::complete: Cursor => Option<Completions>,
    "source.hover" => source::hover: Cursor => Option<Hover>,
    "source.definition" => source::definition: Cursor => Option<Location>,
    "source.find" => source::find: Vec<String> => Vec<Option<Location>>,
    "source.references" => source::references: Cursor => Vec<Location>,
    "source.renamable" => source::renamable: Cursor => String,
    "source.rename" => source::rename: source::Rename => Vec<Edit>,
    "source.use_file" => source::use_file: source::UseFile => Option<source::FileUse>,
    "source.extend" => source::extend: String => Vec<Edit>,
    "form.language" => form::language: () => form::Language,
    "form.read" => form::read: bool => form::Reading,
    "form.edit" => form::edit::edit: form::edit::Edits => form::edit::Edited,
    "form.saved" => form::saved: () => (String, Vec<form::Saved>),
    "form.languages" => form::languages::languages: () => Vec<form::languages::GameLanguage>,
    "form.coins" => form::languages::coins: String => (&'static str, &'static str),
    "form.cells" => form::cells: String => Vec<Vec<String>>,
    "form.rows" => form::rows: String => (Vec<Row>, Vec<String>),
    "game.build" => game::build: game::Build => game::Built,
    "game.zip" => game::zip: u32 => Bytes,
    "game.single" => game::single: () => Bytes,
    "game.tools" => game::lists: () => Lists,
    "game.why" => game::why: Why => Vec<[String; 3]>,
    "game.undefined" => game::undefined: Vec<usize> => Vec<String>,
    "bots.report" => bots::report: bots::ReportWanted => bots::Report,
    "bots.tune" => bots::tune: f64 => bots::Tuning,
    "bots.pace" => bots::pace: Wish => bots::Pacing,
    "bots.jump" => bots::jump: Jump => Jumped,
    "project.start" => project::start: project::Start => project::Unpacked,
    "project.from_list" => project::from_list: project::FromList => project::Unpacked,
    "project.remix" => project::remix: u64 => project::Unpacked,
    "project.from_files" => project::from_files: Vec<(String, Bytes)> => project::Unpacked,
    "project.from_zip" => project::archive::read: Bytes => project::Unpacked,
    "project.to_zip" => project::archive::write: u32 => Bytes,
    "project.from_link" => project::link::read: String => project::link::OpenedLink,
    "project.to_link" => project::link::write: String => project::link::WrittenLink,
    "project.clean_picture" => project::clean_picture: project::NewPicture => project::CleanPicture,
}

/// What has changed in the project since the worker last heard of it.
#[derive(Deserialize, JsonSchema)]
pub struct Update {
    /// The theme that is played.
    pub main: String,
    /// By path, with nothing for a file that has gone.
    pub changes: Vec<(String, Option<Bytes>)>,
}

/// A `Uint8Array`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bytes(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl JsonSchema for Bytes {
    fn schema_name() -> Cow<'static, str> {
        "Bytes".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "x-typescript": "Uint8Array<ArrayBuffer>" })
    }
}
