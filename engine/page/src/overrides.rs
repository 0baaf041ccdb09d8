//! Finds overrides that are older than a part of the theme, and would leave it off the page.

use clicker_compiler::diagnostics::Context;
use clicker_compiler::model::Layout;
use clicker_compiler::{Code, Diagnostic, Span};

use super::page::Page;
use super::tabs::Tab;

pub(super) fn report_outdated(context: &mut Context, page: &Page, templates: &[(String, Span)]) {
    // What the theme has, the file that shows it, and a word that such a file must hold.
    let parts = [
        (page.has.jobs, "jobs", "goods.html", "job"),
        (page.has.challenges, "challenges", "goods.html", "challenge"),
        (page.has.challenges, "challenges", "overlays.html", "challenge"),
        (page.tabs.iter().any(Tab::has_view), "a tab's `view`", "shop.html", "nodes"),
        (page.tabs.iter().any(Tab::has_log), "the story", "shop.html", "log"),
        (page.has.news, "the news", "index.html", "news"),
        (page.has.fights, "fights", "stage.html", "fight"),
        (page.has.slots, "equipment", "shop.html", "slot"),
        (page.has.goods, "goods to sell", "gauges.html", "sale"),
        (page.has.numbers, "numbers to set", "goods.html", "numbers"),
        (page.look.layout != Layout::Classic, "this layout's log", "index.html", "log."),
    ];
    for (_, part, name, word) in parts.into_iter().filter(|&(is_used, ..)| is_used) {
        let Some(&(_, file)) = templates.iter().find(|(own, _)| own == name) else { continue };
        let texts = with_included(context, file, templates);
        if !texts
            .iter()
            .any(|text| text.contains(word) || text.contains(&format!("clicker/{name}")))
        {
            let message =
                format!("this {name} has nothing for {part}, so players would not see that");
            let error =
                Diagnostic::new(Code::OldTemplate, context.sources.part(file, 0..0), message);
            let hint = "compare it with the one that `clicker eject` writes now, or delete it";
            context.report(error.hint(hint));
        }
    }
}

/// The text of a template, and of each of the author's own that it names.
fn with_included<'c>(
    context: &'c Context,
    file: Span,
    templates: &[(String, Span)],
) -> Vec<&'c str> {
    let text = context.sources.text(file);
    let included = templates.iter().filter(|(name, _)| text.contains(&**name));
    included.map(|&(_, file)| context.sources.text(file)).chain([text]).collect()
}
