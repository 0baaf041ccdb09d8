//! The language server's side of the protocol. tests/browser/lsp.spec.ts has a real editor use it.

use serde_json::{Value, json};

use crate::{Desk, LEMONADE};

fn request(id: u32, method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params })
}

fn notification(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "method": method, "params": params })
}

fn address(desk: &Desk, name: &str) -> String {
    format!("file://{}", desk.path(name).display())
}

fn open(uri: &str, text: &str) -> Value {
    let document = json!({ "uri": uri, "languageId": "toml", "version": 1, "text": text });
    notification("textDocument/didOpen", json!({ "textDocument": document }))
}

/// All that the server says in a session with these messages, which ends well.
fn session(desk: &Desk, messages: &[Value]) -> Vec<Value> {
    let capabilities =
        json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let start = [
        request(1, "initialize", json!({ "capabilities": capabilities })),
        notification("initialized", json!({})),
    ];
    let end = [
        request(98, "shutdown", Value::Null),
        request(99, "textDocument/hover", json!({})),
        notification("exit", Value::Null),
    ];
    let all = start.iter().chain(messages).chain(&end).map(Value::to_string);
    let input: String =
        all.map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len())).collect();
    let output = desk.clicker("lsp").stdin(input).assert().success().get_output().stdout.clone();
    let output = String::from_utf8(output).unwrap();
    let bodies =
        output.split("Content-Length").filter_map(|part| Some(part.split_once("\r\n\r\n")?.1));
    bodies.map(|body| serde_json::from_str(body).unwrap()).collect()
}

fn answer(said: &[Value], id: u32) -> &Value {
    said.iter().find(|message| message["id"] == id && message["method"].is_null()).unwrap()
}

fn problems(said: &[Value]) -> Vec<&str> {
    let lists = said.iter().filter_map(|message| message["params"]["diagnostics"].as_array());
    lists.flatten().map(|problem| problem["message"].as_str().unwrap()).collect()
}

#[test]
fn it_watches_files_and_refuses_a_request_after_shutdown() {
    let said = session(&Desk::with(&[]), &[]);
    let registration =
        said.iter().find(|message| message["method"] == "client/registerCapability").unwrap();
    assert_eq!(
        registration["params"]["registrations"][0]["method"],
        "workspace/didChangeWatchedFiles"
    );
    assert_eq!(answer(&said, 99)["error"]["code"], -32600);
}

#[test]
fn another_version_of_a_file_is_not_taken_for_it() {
    let text = "game.id = 'a'\n[currencies.cups]\n";
    let desk = Desk::with(&[("a.toml", text)]);
    let uri = address(&desk, "a.toml");
    let params = json!({ "textDocument": { "uri": uri }, "position": { "line": 1, "character": 13 }, "newName": "mugs" });
    let older = open(&uri.replace("file://", "git:"), &format!("\n\n{text}"));
    let said =
        session(&desk, &[open(&uri, text), older, request(2, "textDocument/rename", params)]);
    assert_eq!(answer(&said, 2)["result"]["changes"][&uri][0]["range"]["start"]["line"], 1);
}

#[test]
fn it_is_silent_about_the_files_of_other_programs() {
    let desk = Desk::with(&[]);
    let problems_in =
        |text| problems(&session(&desk, &[open(&address(&desk, "a.toml"), text)])).len();
    assert_eq!(problems_in("line-length = 99\n[format]\nquote-style = 'single'\n"), 0);
    assert_eq!(problems_in("extends = 'recommended'\n[check]\ncommand = 'clippy'\n"), 0);
    assert_ne!(problems_in("[generators.mill]\ncots = 1\n"), 0);
}

#[test]
fn a_template_cannot_end_it() {
    let theme = format!("{LEMONADE}[look]\ntemplates = 'own'");
    let doubling = "{% set n = namespace(s='x') %}{% for _ in range(40) %}{% set n.s = n.s ~ n.s %}{% endfor %}";
    let desk = Desk::with(&[("a.toml", &theme), ("own/scene.html", doubling)]);
    let said = session(&desk, &[open(&address(&desk, "a.toml"), &theme)]);
    assert!(problems(&said)[0].starts_with("the theme's templates need over"));
}
