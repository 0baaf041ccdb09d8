//! Below the limits, cost grows with the job. Past them comes a refusal.

use crate::{Desk, LEMONADE};

#[test]
fn the_limits_hold() {
    let things =
        |count| (0..count).map(|n| format!("[currencies.c{n}]\nstart = 1\n")).collect::<String>();
    let desk = Desk::with(&[
        ("large.toml", &format!("{LEMONADE}#{}", " ".repeat(8 << 20))),
        ("many.toml", &format!("game.id = 'many'\n{}", things(20_001))),
        ("asset.toml", &format!("{LEMONADE}icon = 'a.png'")),
        ("a.png", &" ".repeat((16 << 20) + 1)),
        ("0.toml", LEMONADE),
    ]);
    (1..=17).for_each(|depth| {
        desk.write(&format!("{depth}.toml"), format!("extends = '{}.toml'", depth - 1))
    });
    desk.clicker("check 16.toml").assert().success();
    let causes = [
        ("large", "`large.toml` is too large"),
        ("many", "the theme has 20001 things, and the limit is 20,000"),
        ("asset", "`a.png` is too large"),
        ("17", "`extends` goes more than 16 files deep"),
    ];
    for (theme, cause) in causes {
        desk.clicker(&format!("check {theme}.toml"))
            .assert()
            .code(1)
            .stderr_eq(format!("error: {cause}\n...\n"));
    }
}

#[test]
fn long_chains_and_long_sums_are_no_trouble() {
    let chain: String = (0..10_000).map(|n| format!("v{n} = 'v{} + cups'\n", n + 1)).collect();
    let theme = format!("{LEMONADE}[values]\n{chain}v10000 = '{}1'", "cups + ".repeat(50_000));
    let desk = Desk::with(&[("a.toml", &theme)]);
    desk.clicker("play a.toml").stdin("click\nprint v0").assert().success().stdout_eq("60001\n");
}

fn repeated(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

#[test]
fn a_series_past_a_limit_is_refused_before_it_is_expanded() {
    let steps = format!("steps = [{}]", repeated(2000, |n| format!("{n}, ")));
    let series = |of: &str, own: &str| format!("for = '{of}'\n{steps}\n{own}\n");
    let (first, second) = (series("stand", "cost = 1"), series("first", "when = true"));
    let long = series("stand", &format!("cost = '{}1'", "1 + ".repeat(10_000)));
    let chain =
        repeated(3000, |n| format!("u{n} = {{ cost = 1, tab = 'a', after = 'u{}' }}\n", n + 1));
    for (things, cause) in [
        (
            format!("[upgrades.first]\n{first}[milestones.second]\n{second}"),
            "`second` would have 4000000 copies",
        ),
        (
            format!("[upgrades.first]\n{long}"),
            "written out, the copies of `first` would be over 16 MiB",
        ),
        (
            format!(
                "[story.first]\n{}",
                series("stand", &repeated(90, |n| format!("choices.c{n} = {{}}\n")))
            ),
            "`first` would have 2000 copies of 90 choices each",
        ),
        (
            format!(
                "[actions.first]\n{}",
                series("stand", &format!("one_of = [{}]", "{},".repeat(900)))
            ),
            "the copies of `first` would hold over a million values",
        ),
        (
            format!(
                "[challenges]\n{}",
                repeated(7000, |n| format!("c{n} = {{ clears = 'stand', goal = 'stand' }}\n"))
            ),
            "the theme has 7000 challenges",
        ),
        (
            format!("[balance.players]\n{}", repeated(20_000, |n| format!("p{n} = {{}}\n"))),
            "the theme has 20000 players, and the limit is 100",
        ),
        (
            format!("[upgrades.first]\n{first}excludes = 'first'"),
            "[..] name over 200,000 things in all",
        ),
        (
            format!("[tabs.a]\nview = 'tree'\n[upgrades]\n{chain}u3000 = {{ cost = 1 }}"),
            "this tree is too large to draw",
        ),
    ] {
        let head =
            "game.id = 'a'\ncurrencies.cups = {}\ngenerators.stand = { cost = 1, earns = 1 }\n";
        let desk = Desk::with(&[("a.toml", &format!("{head}{things}"))]);
        desk.clicker("check a.toml")
            .assert()
            .code(1)
            .stderr_eq(format!("error: {cause}[..]\n...\n"));
    }
}

#[test]
fn too_many_resets_for_the_things_are_refused() {
    let pair = |n| format!("g{n} = {{ cost = 1, earns = 1 }}\n");
    let reset = |n| format!("r{n} = {{ clears = 'generators', gives = 1 }}\n");
    let (generators, resets) = (repeated(2000, pair), repeated(2000, reset));
    let theme =
        format!("game.id = 'a'\ncurrencies.c = {{}}\n[generators]\n{generators}[resets]\n{resets}");
    let error = "error: the theme has 2000 resets, and 4001 things allow 124\n...\n";
    Desk::with(&[("a.toml", &theme)]).clicker("check").assert().code(1).stderr_eq(error);
}

#[test]
fn a_long_text_that_is_used_again_and_again_is_refused() {
    let upgrades =
        repeated(5000, |n| format!("u{n} = {{ cost = 1, effect = 'click.earns += 1' }}\n"));
    let long = "x".repeat(1_000_000);
    for line in [
        format!("currencies.c.name = '{long}'"),
        format!("currencies.{long} = {{}}"),
        format!("currencies.c = {{}}\ntext.effect_click = '{long}'"),
        format!("currencies.c = {{}}\ntext.effect_click = '{}'", "{change}".repeat(100_000)),
    ] {
        let desk =
            Desk::with(&[("a.toml", &format!("game.id = 'a'\n{line}\n[upgrades]\n{upgrades}"))]);
        let refusal = "error: the game's text would be over 128 MiB\n...\n";
        desk.clicker("check").assert().code(1).stderr_eq(refusal);
    }
}

fn check_with_template(name: &str, template: &str) -> snapbox::cmd::OutputAssert {
    let theme = format!("{LEMONADE}[look]\ntemplates = 'own'");
    Desk::with(&[("a.toml", &theme), (&format!("own/{name}"), template)]).clicker("check").assert()
}

#[test]
fn a_template_cannot_overflow_the_stack() {
    let chains = [("{{ 1", " + 1", " }}"), ("{{ 1", " | abs", " }}"), ("{{ ", "- ", "1 }}")];
    let branches = ("{% if false %}", "{% elif false %}", "{% endif %}");
    for (start, link, end) in chains.into_iter().chain([branches]) {
        let chain = |links| format!("{start}{}{end}", link.repeat(links));
        let refusal = "error: this chain has over 2000 links\n...\n";
        check_with_template("shop.html", &chain(30_000)).code(1).stderr_eq(refusal);
        check_with_template("shop.html", &chain(if link == "- " { 100 } else { 2000 })).success();
    }
    check_with_template("shop.html", &format!("{{{{ [{}] }}}}", "-1 + 2, ".repeat(30_000)))
        .success();
}

#[test]
fn a_template_cannot_print_without_end() {
    let template = format!("{{% for _ in range(99999) %}}{}{{% endfor %}}", "x".repeat(100_000));
    let refusal = "error: style.css would be over 256 MiB\n...\n";
    check_with_template("shop.css", &template).code(1).stderr_eq(refusal);
}

#[test]
fn a_template_cannot_take_all_memory() {
    let doubling = "{% set n = namespace(s='x') %}{% for _ in range(40) %}{% set n.s = n.s ~ n.s %}{% endfor %}";
    let refusal = "error: the theme's templates need over 640 MiB of memory\n...\n";
    check_with_template("scene.html", doubling).code(1).stderr_eq(refusal);
}

#[test]
fn each_use_of_a_file_in_a_stylesheet_counts_toward_the_total() {
    let desk = Desk::with(&[
        ("a.toml", &format!("{LEMONADE}[look]\ncss = 'a.css'")),
        ("a.css", &"p { a: url(a.woff2) }".repeat(3)),
        ("a.woff2", &" ".repeat(14 << 20)),
    ]);
    desk.clicker("play a.toml").stdin("").assert().success();
    desk.write("a.css", "p { a: url(a.woff2) }".repeat(4));
    let refusal = "...\nerror: the theme's pictures, sounds, fonts, styles and templates pass 64 MiB here\n...\n";
    desk.clicker("check").assert().code(1).stderr_eq(refusal);
}

/// Upgrades that each wait for the one after, beside one that waits for itself.
fn chain_in_reverse(links: usize, effect: &str) -> String {
    let link = |n| format!("u{n} = {{ cost = 1, unlock = 'u{}', effect = '{effect}' }}\n", n + 1);
    let ends = format!("u{links}.cost = 1\nnever = {{ cost = 1, unlock = 'never' }}\n");
    format!("game.id = 'a'\ncurrencies.c = {{}}\n[upgrades]\n{}{ends}", repeated(links, link))
}

#[test]
fn a_long_chain_of_unlocks_hides_nothing() {
    let desk = Desk::with(&[("a.toml", &chain_in_reverse(5000, "click.earns += 1"))]);
    let checked = desk.clicker("check").assert().stdout_eq("a.toml: 1 warning\n");
    checked.stderr_eq("warning[never_unlocks]: `never` can never unlock\n...\n");
}

#[test]
fn limits_that_raise_one_another_hide_nothing() {
    let rising = "line = { cost = 1, limit = 'line + 1', each = 'click.earns += 1' }";
    let desk = Desk::with(&[("a.toml", &(chain_in_reverse(1, "click.earns += 1") + rising))]);
    desk.clicker("check").assert().stderr_eq("warning[never_unlocks]: `never` [..]\n...\n");
}

#[test]
fn a_search_that_is_given_up_says_so() {
    let generators = repeated(2000, |n| format!("g{n} = {{ cost = 1, earns = 1 }}\n"));
    let theme = chain_in_reverse(3000, "generators.earns += 1") + "[generators]\n" + &generators;
    let desk = Desk::with(&[("a.toml", &theme)]);
    desk.clicker("play a.toml")
        .stdin("")
        .assert()
        .success()
        .stderr_eq("warning[unchecked]: [..]\n...\n");
}
