//! Overrides that build on Clicker's own templates.

use crate::{Desk, LEMONADE};

fn desk_with(name: &str, template: &str) -> Desk {
    let theme = format!("{LEMONADE}[look]\ntemplates = 'own'");
    Desk::with(&[("a.toml", &theme), (&format!("own/{name}"), template)])
}

fn built(name: &str, template: &str, file: &str) -> String {
    let desk = desk_with(name, template);
    desk.clicker("build").assert().success();
    desk.read(&format!("dist/a/{file}"))
}

#[test]
fn every_block_in_the_manual_can_be_added_to() {
    let manual = include_str!("../../docs/templates.md");
    let table = manual.split("| File | Blocks |").nth(1).unwrap().split("\n\n").next().unwrap();
    for row in table.lines().skip(2) {
        let mut names = row.split('`').skip(1).step_by(2);
        let file = names.next().unwrap();
        for block in names {
            let template = format!(
                "{{% extends 'clicker/{file}' %}}{{% block {block} %}}{{{{ super() }}}}\
                 <p>Mine {{{{ parts.number('amount', main.id) }}}}</p>{{% endblock %}}"
            );
            let page = built(file, &template, "index.html");
            assert!(page.contains("<p>Mine <bdi data-amount"), "{block} of {file}");
            assert!(page.contains("data-click") && page.contains("data-buy"), "{block} of {file}");
        }
    }
}

#[test]
fn one_macro_is_replaced_and_the_others_stay() {
    let template = "{% include 'clicker/goods.html' %}\
                    {% macro card(thing) %}<li>Only {{ thing.name }}</li>{% endmacro %}";
    let page = built("goods.html", template, "index.html");
    assert!(page.contains("<li>Only ") && page.contains("data-buy=\"stand\""));
}

#[test]
fn a_stylesheet_is_added_to() {
    let style = built("shop.css", "{% include 'clicker/shop.css' %}.mine { top: 0 }", "style.css");
    assert!(style.contains(".mine { top: 0 }") && style.contains(".till"));
}

#[test]
fn a_template_that_names_itself_is_told_what_to_name() {
    for template in ["{% extends 'stage.html' %}", "{% include 'stage.html' %}"] {
        desk_with("stage.html", template)
            .clicker("check")
            .assert()
            .code(1)
            .stderr_eq("...\n[..]call it \"clicker/stage.html\"\n...\n");
    }
}

#[test]
fn an_override_that_would_do_nothing_or_lacks_a_macro_is_named() {
    for (name, template, message) in [
        (
            "index.html",
            "{% extends 'clicker/index.html' %}{% block foter %}{% endblock %}",
            "did you mean `footer`?",
        ),
        (
            "goods.html",
            "{% extends 'clicker/goods.html' %}",
            "write `include` in place of `extends`",
        ),
        (
            "goods.html",
            "{% macro card(thing) %}{% endmacro %}",
            "this goods.html has no macro `row`, which the page uses",
        ),
    ] {
        let output = desk_with(name, template).clicker("check").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
}

#[test]
fn clickers_own_pages_have_only_hooks_that_the_game_knows() {
    for path in ["themes", "examples", "tests/scripts"]
        .into_iter()
        .flat_map(|it| crate::files_in(it, "toml"))
    {
        let built = clicker_site::build(
            &crate::Plain,
            &path,
            clicker_site::Options { inline: false, pwa: true },
        );
        let (theme, files) = built.game.unwrap();
        let page = files.iter().find(|file| file.name == "index.html").unwrap();
        let slips =
            clicker_site::hooks::slips(&String::from_utf8_lossy(&page.bytes), theme.rules());
        assert_eq!(slips, [], "{}", path.display());
    }
}
