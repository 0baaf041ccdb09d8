use std::fs;
use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command, Stdio};

use crate::{Desk, LEMONADE};

struct Server {
    process: Child,
    log: Lines<BufReader<ChildStdout>>,
    address: String,
}

impl Server {
    fn start(desk: &Desk, arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clicker"));
        command.arg("serve").args(arguments).current_dir(desk.path("")).stderr(Stdio::null());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let log = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut server = Self { process, log, address: String::new() };
        server.address = server.next_line().split('/').nth(2).unwrap().into();
        server
    }

    fn next_line(&mut self) -> String {
        self.log.next().unwrap().unwrap()
    }

    fn get_as(&self, host: &str, path: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        let mut response = Vec::new();
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into()
    }

    fn get(&self, path: &str) -> String {
        self.get_as(&self.address, path)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn titled(title: &str) -> String {
    LEMONADE.replace("\"Lemonade\"", &format!("\"{title}\"")) + "[look]\ncss = 'style/own.css'"
}

#[test]
fn serves_only_the_game_and_only_to_localhost() {
    let desk = Desk::with(&[("a.toml", "extends = 'base.toml'"), ("base.toml", LEMONADE)]);
    let server = Server::start(&desk, &["--port", "0"]);
    assert!(server.address.starts_with("127.0.0.1:"));
    assert!(server.get("/").contains("<title>Lemonade</title>"));
    assert!(server.get_as("localhost:1", "/core.wasm").contains("content-type: application/wasm"));
    for path in ["/a.toml", "/../a.toml", "/__clicker/../a.toml"] {
        assert!(server.get(path).starts_with("HTTP/1.1 404"));
    }
    assert!(server.get_as("localhost.example.com", "/").starts_with("HTTP/1.1 403"));
    assert_eq!(desk.names(""), ["a.toml", "base.toml"]);
}

#[test]
fn news_goes_to_any_event_stream_and_only_to_the_sockets_of_its_own_pages() {
    let desk = Desk::with(&[("a.toml", LEMONADE)]);
    let server = Server::start(&desk, &["--port", "0"]);
    let status = |headers: &str| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        write!(
            stream,
            "GET /__clicker/events HTTP/1.1\r\nHost: {}\r\n{headers}\r\n",
            server.address
        )
        .unwrap();
        BufReader::new(stream).lines().next().unwrap().unwrap()
    };
    let socket = |origin: &str| {
        status(&format!(
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
             Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nOrigin: {origin}\r\n"
        ))
    };
    assert_eq!(status(""), "HTTP/1.1 200 OK");
    assert_eq!(socket(&format!("http://{}", server.address)), "HTTP/1.1 101 Switching Protocols");
    assert_eq!(socket("http://example.com"), "HTTP/1.1 403 Forbidden");
    assert_eq!(socket("null"), "HTTP/1.1 403 Forbidden");
}

/// A second rebuild for any save would put the log out of step with the page.
#[test]
fn each_kind_of_save_is_one_rebuild() {
    for flags in [&["--port", "0"][..], &["--port", "0", "--poll"]] {
        let desk = Desk::with(&[("a.toml", &titled("First")), ("style/own.css", "")]);
        let mut server = Server::start(&desk, flags);
        let mut expect = |line: &str, path: &str, text: &str| {
            assert_eq!(server.next_line(), line);
            assert!(server.get(path).contains(text), "{text} is not in {path}");
        };
        desk.write("a.toml", titled("In place"));
        expect("Rebuilt a.toml", "/", "In place");

        desk.clicker("build a.toml").assert().success();
        desk.write("a.toml.tmp", titled("Renamed over"));
        fs::rename(desk.path("a.toml.tmp"), desk.path("a.toml")).unwrap();
        expect("Rebuilt a.toml", "/", "Renamed over");

        fs::remove_file(desk.path("a.toml")).unwrap();
        expect("Waiting for the next save of a.toml", "/", "Renamed over");
        desk.write("a.toml", titled("Back again"));
        expect("Rebuilt a.toml", "/", "Back again");

        fs::rename(desk.path("style"), desk.path("old")).unwrap();
        expect("Waiting for the next save of a.toml", "/", "Back again");
        desk.write("new/own.css", ".one {}");
        fs::rename(desk.path("new"), desk.path("style")).unwrap();
        expect("Rebuilt a.toml", "/style.css", ".one {}");
        desk.write("style/own.css", ".two {}");
        expect("Rebuilt a.toml", "/style.css", ".two {}");
    }
}

#[test]
fn a_busy_default_port_moves_on_and_a_chosen_one_does_not() {
    let desk = Desk::with(&[("a.toml", LEMONADE)]);
    let (first, second) = (Server::start(&desk, &[]), Server::start(&desk, &[]));
    assert_ne!(first.address, second.address);
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    desk.clicker(&format!("serve --port {port}"))
        .assert()
        .code(1)
        .stderr_eq("error: port [..] is busy; [..]\n");
}

#[test]
fn with_no_theme_named_it_lists_them() {
    let error = "error: this folder has several themes, so name one: a.toml, b.toml\n";
    Desk::with(&[("a.toml", LEMONADE), ("b.toml", LEMONADE)])
        .clicker("serve")
        .assert()
        .code(1)
        .stderr_eq(error);
    Desk::with(&[])
        .clicker("serve")
        .assert()
        .code(1)
        .stderr_eq("error: there is no theme in this folder: [..]\n");
}
