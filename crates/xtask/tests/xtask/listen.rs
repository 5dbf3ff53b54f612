//! `listen`, through a real socket.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};

use predicates::str::contains;
use serde_json::{json, Value};

use crate::new::{contents, libraries};
use crate::own_project::contest;
use crate::scratch::Scratch;

struct Listener {
    child: Child,
    said: BufReader<ChildStdout>,
    port: u16,
}

impl Listener {
    fn start(scratch: &Scratch) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        command.args(["listen", "--port", "0"]).env_remove("CARGO_MANIFEST_DIR");
        command.current_dir(scratch.path("")).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let (mut said, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        said.read_line(&mut line).unwrap();
        let port = line.split([' ', '.']).find_map(|word| word.parse().ok()).unwrap();
        Self { child, said, port }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    fn send(&self, request: &str) -> String {
        let (mut stream, mut reply) = (self.connect(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Sends each of the `pages`, and returns what the listener has printed.
pub fn click(scratch: &Scratch, pages: &[Value]) -> String {
    let mut listener = Listener::start(scratch);
    for page in pages {
        let reply = listener.send(&request("Origin: chrome-extension://a\r\n", &page.to_string()));
        assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    }
    listener.child.kill().unwrap();
    std::io::read_to_string(&mut listener.said).unwrap()
}

fn request(headers: &str, body: &str) -> String {
    let length = body.len();
    format!("POST / HTTP/1.1\r\n{headers}Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}")
}

pub fn page(name: &str, url: &str) -> Value {
    let tests = [json!({"input": "1 \r\n", "output": "1"})];
    json!({"name": name, "url": url, "tests": tests, "timeLimit": 1500, "memoryLimit": 256})
}

pub fn project() -> Scratch {
    contest("# A remark.\n[package.metadata.judge]\ntemplate  =  'src/bin/a.rs' # Another.\n")
}

#[test]
fn a_problem_is_made_once_with_its_samples_its_limits_and_a_short_name() {
    let scratch = project();
    let read = |path| fs::read_to_string(scratch.path(path)).unwrap();
    let manifest = read("Cargo.toml");
    let pages = [
        ("cf1850-b", "B. Theatre Square", "https://codeforces.com/contest/1850/problem/B"),
        ("cf1850-b", "B. Театр", "https://m1.codeforces.com/problemset/problem/1850/B?locale=ru"),
        ("cf1850-c2", "C2. Hard", "https://codeforces.com/contest/1850/problems"),
        ("abc311-d", "D - Ice Floor", "https://atcoder.jp/contests/abc311/tasks/abc311_d"),
        ("two-roads", "A - The Two Roads", "https://x.test/problem/7"),
        ("two-roads", "A - Dos caminos", "https://x.test/problem/7?lang=es"),
        ("p2423", "전구를 켜라", "https://x.test/problem/2423"),
        ("p2423-2", "상남자", "https://y.test/problem/2423"),
    ];
    let said = click(&scratch, &pages.map(|(_, title, url)| page(title, url)));
    let heads = said.lines().filter(|it| !it.starts_with(' '));
    let names: Vec<_> = heads.flat_map(|it| it.split(':').next()).collect();
    assert_eq!(names, pages.map(|it| it.0));
    assert!(said.contains("is here already, in src") && said.contains("xtask check two-roads\n"));

    let start = "// 전구를 켜라\n// https://x.test/problem/2423\n\nfn main";
    assert!(read("src/bin/p2423.rs").starts_with(start));
    let sample = ["testdata/p2423/sample-1.in", "testdata/p2423/sample-1.out"];
    assert_eq!(sample.map(read), ["1 \r\n", "1"]);
    assert!(read("Cargo.toml").starts_with(&manifest));
    let run = scratch.xtask(&["check", "b"]).assert().success();
    run.stdout(contains("limits: 1.5 s and 256 MiB, by Cargo.toml"));
}

#[test]
fn an_unusual_problem_gets_a_remark_and_no_false_verdict() {
    let scratch = libraries();
    let (mut interactive, mut other) = (page("A. Guess", ""), page("B. Cows", ""));
    interactive["interactive"] = true.into();
    (other["input"], other["tests"]) = (json!({"type": "file", "fileName": "cow.in"}), json!([]));
    (other["timeLimit"], other["memoryLimit"]) = (1000.into(), 1024.into());
    let said = click(&scratch, &[interactive, other]);
    for remark in ["--interactor", "uses cow.in", "no sample", "extension's defaults"] {
        assert_eq!(said.matches(remark).count(), 1, "{said}");
    }
    assert_eq!(scratch.path("testdata/cows").read_dir().unwrap().count(), 0);
    let run = scratch.xtask(&["check", "guess", "--against", "cat"]).assert();
    run.code(1).stdout("").stderr(contains("--interactor"));
}

#[test]
fn text_from_a_page_stays_text() {
    let scratch = project();
    let text = "../../up\"\n]\r*/ compile_error!(\"\"); \x1B[2J\u{9B}\u{202E}\0";
    let mut page = page(text, text);
    page["output"] = json!({"type": "file", "fileName": text});
    let said = click(&scratch, &[page]);
    assert!(said.starts_with("up-compile-error: ") && said.lines().count() == 4, "{said}");
    assert!(!said.replace('\n', "").contains(char::is_control));
    scratch.xtask(&["check", "up-compile-error"]).assert().success().stderr("");
}

#[test]
fn anything_but_a_post_of_a_problem_is_refused_and_the_next_one_works() {
    let scratch = project();
    let (listener, body) = (Listener::start(&scratch), page("B. Fine", "").to_string());
    let (before, right, mut stalled) =
        (contents(&scratch.path("")), request("", &body), listener.connect());
    stalled.write_all(&right.as_bytes()[..right.len() - 1]).unwrap();
    for wrong in [
        request("Origin: https://x.test\r\n", &body),
        request("origin: HTTP://localhost\r\n", &body),
        right.replace("POST", "OPTIONS"),
        right.replace("application/json", "text/plain; application/json"),
        right.replace("Content-Length: ", "Content-Length: 67108864"),
        request("", "{}"),
        "\0junk".into(),
    ] {
        let reply = listener.send(&wrong);
        assert!(reply.starts_with("HTTP/1.1 400") && !reply.contains("Access-Control"), "{wrong}");
    }
    assert!(contents(&scratch.path("")) == before);
    assert!(listener.send(&right).starts_with("HTTP/1.1 200"));
    assert!(std::io::read_to_string(stalled).unwrap().starts_with("HTTP/1.1 400"));
}
