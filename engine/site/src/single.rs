//! A game as one file of HTML.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::authorship::{sealed, unsealed};
use crate::{File, stamp};

/// `files` are those of an inline build.
pub fn single_page(files: &[File]) -> Vec<u8> {
    let bytes_of = |name| files.iter().find(|it| it.name == name).map_or(&[][..], |it| &it.bytes);
    let mut page = unsealed(&String::from_utf8_lossy(bytes_of("index.html")));
    // As addresses, so that nothing in an author's text or script can end the tag around it.
    for address in stamp::addresses_in(&page).into_iter().rev() {
        let kind = if address.file.ends_with(".js") { "javascript" } else { "css" };
        let data = BASE64_STANDARD.encode(bytes_of(address.file));
        page.replace_range(address.range, &format!("data:text/{kind};charset=utf-8;base64,{data}"));
    }
    sealed("index.html", page).bytes.into()
}
