//! `new`, `extends`, `eject` and `completions`: starting a theme and making it one's own.

use snapbox::{assert_data_eq, str};

use crate::{Desk, LEMONADE, files_in};

#[test]
fn new_writes_a_theme_and_its_schema_and_overwrites_nothing() {
    let desk = Desk::with(&[]);
    desk.clicker("new").arg("mon café").assert().success().stdout_eq(str![[r#"
Created mon café/mon café.toml

Next:
  cd "mon café"
  clicker serve --open

Then edit mon café.toml. The game follows each save.

"#]]);
    assert_eq!(desk.names("mon café"), ["mon café.toml", "theme.schema.json"]);
    let theme = desk.read("mon café/mon café.toml");
    assert!(theme.starts_with("#:schema ./theme.schema.json\n"));
    assert_data_eq!(&theme, "...\nid = \"mon-cafe-[..]\" # Names[..]\ntitle = \"Mon Café\"\n...\n");
    desk.clicker("new").arg("other/mon café").assert().success();
    assert_ne!(desk.read("other/mon café/mon café.toml"), theme);
    desk.clicker("check --deny-warnings").arg("mon café/mon café.toml").assert().success();

    desk.write("mon café/mon café.toml", "mine");
    desk.clicker("new")
        .arg("mon café")
        .assert()
        .code(1)
        .stderr_eq("error: [..] exists already, so nothing was written; choose another name\n");
    assert_eq!(desk.read("mon café/mon café.toml"), "mine");
}

#[test]
fn new_copies_each_shipped_theme_under_its_own_id() {
    for theme in files_in("themes", "toml") {
        let desk = Desk::with(&[]);
        desk.clicker("new mine --from").arg(theme.file_stem().unwrap()).assert().success();
        desk.clicker("build mine/mine.toml").assert().success().stderr_eq("");
        assert!(desk.read("dist/mine/main.js").contains("\"id\":\"mine-"));
    }
}

#[test]
fn extends_merges_tables_and_replaces_lists() {
    let desk = Desk::with(&[
        ("parts/base.toml", &format!("{LEMONADE}icon = 'a.png'")),
        ("cheap.toml", "extends = 'parts/base.toml'\ngenerators.stand.cost = 1"),
        ("rich.toml", "extends = 'parts/base.toml'\ncurrencies.cups.start = 99"),
        (
            "a.toml",
            "extends = ['cheap.toml', 'rich.toml']\nupgrades.ice.effect = ['click.earns += 5']",
        ),
    ]);
    desk.write("parts/a.png", crate::png(1));
    let script = "buy stand\nbuy ice\nexpect cups == 48 and cups.rate == 0.1 and click.earns == 6";
    desk.clicker("play a.toml").stdin(script).assert().success().stderr_eq("");
}

#[test]
fn a_bare_command_takes_the_theme_that_extends_and_names_the_game_left_out() {
    let desk = Desk::with(&[
        ("en.toml", LEMONADE),
        ("es.toml", "extends = ['./en.toml', 'x/../part.toml']"),
    ]);
    desk.write("part.toml", "text.buy = 'Comprar'");
    desk.write("x/empty", "");
    let note = "note: using `es.toml`, which extends `en.toml`; that is a whole game too[..]\n\n";
    desk.clicker("check").assert().success().stdout_eq("es.toml: no mistakes\n").stderr_eq(note);
    desk.clicker("build").assert().success().stderr_eq(note);
}

#[test]
fn a_tag_may_be_called_like_a_string_of_the_interface() {
    let tagged = "[generators.cart]\ncost = 1\nearns = 1\ntags = ['tagged', 'earn']";
    let effects = "[upgrades.u]\ncost = 1\neffect = ['tagged.earns *= 2', 'earn.earns *= 2']";
    let desk = Desk::with(&[("a.toml", &format!("{LEMONADE}{tagged}\n{effects}"))]);
    desk.clicker("build").assert().success();
    let page = desk.read("dist/a/index.html");
    assert!(page.contains("marked Tagged earn") && page.contains("marked Earn earn"));
}

#[test]
fn separators_follow_the_language() {
    for (language, shown) in
        [("de", "12.345\n1,23\u{a0}Mio.\n"), ("pt_BR", "12.345\n1,23\u{a0}mi\n")]
    {
        let theme = format!(
            "extends = 'base.toml'\ngame = {{ language = '{language}', notation = 'standard' }}"
        );
        let desk = Desk::with(&[("base.toml", LEMONADE), ("a.toml", &theme)]);
        desk.clicker("play a.toml").stdin("show 12345\nshow 1234567").assert().stdout_eq(shown);
    }
}

#[test]
fn ejected_templates_build_the_same_game_until_one_is_edited() {
    let own = format!("{LEMONADE}[look]\ntemplates = 'templates'\ncss = 'own.css'");
    let desk = Desk::with(&[("a.toml", LEMONADE), ("b.toml", &own), ("own.css", "")]);
    desk.clicker("eject").assert().success();
    desk.clicker("build a.toml b.toml").assert().success();
    assert!(desk.contents("dist/a") == desk.contents("dist/b"));

    desk.write("templates/shop.html", "<p>{{ generators[0].name }} for sale</p>");
    desk.write("own.css", "p { content: '{{ no template }}' }");
    desk.clicker("eject").assert().code(1);
    desk.clicker("build b.toml").assert().success();
    assert!(desk.read("dist/b/index.html").contains("<p>Stand for sale</p>"));
    assert!(desk.read("dist/b/style.css").contains("p { content: '{{ no template }}' }"));
}

#[test]
fn completions_know_the_commands() {
    let output = Desk::with(&[]).clicker("completions bash").assert().success();
    assert!(String::from_utf8_lossy(&output.get_output().stdout).contains("--deny-warnings"));
}
