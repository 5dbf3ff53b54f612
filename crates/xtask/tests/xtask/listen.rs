//! `listen`, through a real socket: what it makes of a page, and which requests it refuses.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};

use predicates::str::contains;
use serde_json::{json, Value};

use crate::new::{contents, libraries};
use crate::own_project::contest;
use crate::scratch::Scratch;

/// A running `listen`, on a port that the system has picked.
struct Listener {
    child: Child,
    stdout: BufReader<ChildStdout>,
    port: u16,
}

impl Listener {
    fn start(scratch: &Scratch) -> Self {
        let mut child = Command::new(env!("CARGO_BIN_EXE_xtask"))
            .args(["listen", "--port", "0"])
            .env_remove("CARGO_MANIFEST_DIR")
            .env_remove("CARGO_TARGET_DIR")
            .current_dir(scratch.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();

        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let mut greeting = String::new();
        stdout.read_line(&mut greeting).unwrap();
        let port = greeting.split([' ', '.']).find_map(|word| word.parse().ok()).unwrap();
        Self { child, stdout, port }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// Returns the reply to `request`.
    fn send(&self, request: &str) -> String {
        let mut stream = self.connect();
        stream.write_all(request.as_bytes()).unwrap();
        io::read_to_string(stream).unwrap()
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
    io::read_to_string(&mut listener.stdout).unwrap()
}

/// Sends each of the `pages`, and returns the name of the problem that each made or found.
pub fn names_after_click(scratch: &Scratch, pages: &[Value]) -> Vec<String> {
    let said = click(scratch, pages);
    let first_lines = said.lines().filter(|line| !line.starts_with(' '));
    first_lines.map(|line| line.split(':').next().unwrap().to_owned()).collect()
}

fn request(headers: &str, body: &str) -> String {
    let length = body.len();
    format!(
        "POST / HTTP/1.1\r\n{headers}Content-Type: application/json\r\n\
         Content-Length: {length}\r\n\r\n{body}"
    )
}

/// A page with one sample, whose answer is 1.
pub fn page(title: &str, url: &str) -> Value {
    let tests = [json!({"input": "1 \r\n", "output": "1"})];
    json!({"name": title, "url": url, "tests": tests, "timeLimit": 1500, "memoryLimit": 256})
}

/// A package with no problem so far, whose template prints 1.
pub fn project() -> Scratch {
    let settings = "# A remark.\n[package.metadata.judge]\ntemplate  =  'start.rs' # Another.\n";
    let scratch = contest(settings);
    fs::rename(scratch.path("src/bin/a.rs"), scratch.path("start.rs")).unwrap();
    scratch
}

pub fn read(scratch: &Scratch, path: &str) -> String {
    fs::read_to_string(scratch.path(path)).unwrap()
}

#[test]
fn a_problem_is_made_with_its_heading_its_samples_and_its_limits() {
    let scratch = project();
    let said = click(&scratch, &[page("전구를 켜라", "https://x.test/problem/2423")]);
    assert!(said.contains("xtask check p2423\n"), "{said}");

    let start = "// 전구를 켜라\n// https://x.test/problem/2423\n\nfn main";
    assert!(read(&scratch, "src/bin/p2423.rs").starts_with(start));
    assert_eq!(read(&scratch, "testdata/p2423/sample-1.in"), "1 \r\n");
    assert_eq!(read(&scratch, "testdata/p2423/sample-1.out"), "1");
    let run = scratch.xtask(&["check", "p2423"]).assert().success();
    run.stdout(contains("limits: 1.5 s and 256 MiB, by Cargo.toml"));
}

#[test]
fn the_rest_of_the_manifest_stays_as_it_is() {
    let scratch = project();
    let before = read(&scratch, "Cargo.toml");
    click(&scratch, &[page("Sum", "")]);
    assert!(read(&scratch, "Cargo.toml").starts_with(&before));
}

#[test]
fn an_interactive_problem_gets_a_note_and_no_false_verdict() {
    let scratch = libraries();
    let mut interactive = page("A. Guess", "");
    interactive["interactive"] = true.into();
    let said = click(&scratch, &[interactive, page("B. Plain", "")]);
    assert_eq!(said.matches("--interactor").count(), 1, "{said}");

    let run = scratch.xtask(&["check", "guess", "--against", "cat"]).assert();
    run.code(1).stdout("").stderr(contains("--interactor"));
}

#[test]
fn a_judges_file_a_missing_sample_and_default_limits_each_get_a_note() {
    let scratch = libraries();
    let mut unusual = page("B. Cows", "");
    unusual["input"] = json!({"type": "file", "fileName": "cow.in"});
    unusual["tests"] = json!([]);
    unusual["timeLimit"] = 1000.into();
    unusual["memoryLimit"] = 1024.into();

    let said = click(&scratch, &[page("A. Plain", ""), unusual]);
    for note in ["uses cow.in", "no sample", "extension's defaults"] {
        assert_eq!(said.matches(note).count(), 1, "{said}");
    }
    assert_eq!(scratch.path("testdata/cows").read_dir().unwrap().count(), 0);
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
    let listener = Listener::start(&scratch);
    let before = contents(&scratch.path(""));

    let body = page("B. Fine", "").to_string();
    let right = request("", &body);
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
}

#[test]
fn a_client_that_stalls_is_refused_and_others_are_served() {
    let scratch = project();
    let listener = Listener::start(&scratch);
    let whole = request("", &page("B. Fine", "").to_string());
    let mut stalled = listener.connect();
    stalled.write_all(&whole.as_bytes()[..whole.len() - 1]).unwrap();

    assert!(listener.send(&whole).starts_with("HTTP/1.1 200"));
    assert!(io::read_to_string(stalled).unwrap().starts_with("HTTP/1.1 400"));
}

#[test]
fn a_click_replaces_the_example_pair_of_new() {
    let scratch = crate::new::libraries();
    scratch.xtask(&["new", "cf7-a"]).assert().success();
    click(&scratch, &[page("A. Sum", "https://codeforces.com/contest/7/problem/A")]);
    assert_eq!(read(&scratch, "testdata/cf7-a/sample-1.in"), "1 \r\n");
    assert_eq!(read(&scratch, "testdata/cf7-a/sample-1.out"), "1");
}
