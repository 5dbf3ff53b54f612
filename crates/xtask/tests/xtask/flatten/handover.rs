//! What is checked before the file is handed over, and where it may be written.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use super::{assert_refused, with_a_pair, UNTRIED};
use crate::scratch::{at_once, Scratch};

#[test]
fn a_file_that_does_not_compile_is_kept_and_not_handed_over() {
    let scratch = Scratch::new("fn main() { let _: u8 = \"\"; }", "").with("old.rs", "old");
    let kept = scratch.path("target").join("flattened").join("toy.rs");
    let run = scratch.xtask(&["flatten", "toy", "-o", "old.rs"]).assert().code(1);
    run.stderr(contains("error[E0308]").and(contains(format!("--> {}:3:", kept.display()))));
    assert_refused(&scratch, "The first error comes from crates/toy/src/main.rs:1.");
    assert!(fs::read_to_string(kept).unwrap().lines().nth(2).unwrap().contains("let _: u8"));
    assert_eq!(fs::read_to_string(scratch.path("old.rs")).unwrap(), "old");
}

#[test]
fn only_the_problems_own_edition_is_required() {
    let note = |own, other| {
        format!(
            "note: pick Rust {own} on the judge; the file does not compile in edition {other}\n"
        )
    };
    for body in
        ["let gen = 3; dbg!(gen);", "static mut G: Vec<u32> = Vec::new(); unsafe { G.push(1) }"]
    {
        let scratch = Scratch::new(&format!("fn main() {{ {body} }}"), "");
        let run = scratch.xtask(&["flatten", "toy"]).assert();
        run.success().stdout(contains(body)).stderr(contains(note(2021, 2024)));
    }

    let main = "struct A; impl A { fn f(&self) -> impl Sized { self } } fn main() { A.f(); }";
    let scratch = Scratch::new(main, "");
    let manifest = fs::read_to_string(scratch.path("crates/toy/Cargo.toml")).unwrap();
    let scratch = scratch.with("crates/toy/Cargo.toml", manifest.replace("2021", "2024"));
    scratch
        .xtask(&["flatten", "toy"])
        .assert()
        .success()
        .stderr(UNTRIED.to_owned() + &note(2024, 2021));
}

#[test]
fn a_source_is_never_overwritten_and_any_other_file_is() {
    let scratch = Scratch::new(
        "mod a { mod b; } fn main() { let _ = \"flat.rs\"; } #[cfg(test)] mod tests;",
        "",
    )
    .with("crates/toy/src/a/b.rs", "")
    .with("crates/toy/src/tests.rs", "const DATA: &str = include_str!(\"data.txt\");")
    .with("crates/toy/src/data.txt", "")
    .with("crates/toy/tests/t.rs", "#[path = \"../shared.rs\"] mod shared;")
    .with("crates/toy/shared.rs", "")
    .with("crates/toy/src/flat.rs", "old");
    let flatten_to = |file| {
        let mut command = scratch.xtask(&["flatten", "toy", "-o", file]);
        command.current_dir(scratch.path("crates/toy/src")).assert()
    };
    for file in ["main.rs", "a/../a/b.rs", "tests.rs", "data.txt", "../shared.rs", "../Cargo.toml"]
    {
        flatten_to(file).code(1).stderr(contains("will not overwrite"));
    }
    flatten_to("../../gridkit/src/lib.rs").code(1).stderr(contains("will not overwrite"));
    flatten_to("flat.rs").success();
    assert!(fs::read_to_string(scratch.path("crates/toy/src/flat.rs"))
        .unwrap()
        .contains("fn main"));

    let manifest = "[package]\nname = 'algo'\nversion = '0.1.0'\n[lib]\npath = 'algo.rs'";
    let library = Scratch::empty().with("Cargo.toml", manifest).with("algo.rs", "");
    let scratch = Scratch::new("fn main() {}", "")
        .with_package("toy", &format!("algo.path = {:?}", library.path("")));
    let run = scratch.xtask(&["flatten", "toy", "-o"]).arg(library.path("algo.rs")).assert();
    run.code(1).stderr(contains("will not overwrite"));
}

#[test]
fn a_file_that_answers_otherwise_than_cargos_build_is_refused() {
    // Flattening moves the line.
    let scratch = with_a_pair(r#"println!("{}", line!());"#);
    assert_refused(&scratch, "a.in, which Cargo's build passes");
}

#[test]
fn a_wrong_slow_or_randomised_solution_still_flattens() {
    let bodies = [
        r#"println!("2");"#,
        r#"std::thread::sleep(std::time::Duration::from_secs(600)); println!("1");"#,
        r#"use std::hash::*; println!("{}", RandomState::new().hash_one(0) % 2);"#,
    ];
    at_once(bodies, |body| {
        with_a_pair(body).xtask(&["flatten", "toy"]).assert().success().stdout(contains(body));
    });
}

#[test]
fn one_line_says_that_a_wrong_solution_is_wrong() {
    let run = with_a_pair(r#"println!("2");"#).xtask(&["flatten", "toy"]).assert().success();
    run.stderr("warning: the solution fails under Cargo too, on a (WRONG ANSWER)\n");
}

#[test]
fn a_checker_that_does_not_compile_does_not_hold_the_file_back() {
    let scratch =
        with_a_pair("").with("crates/toy/examples/judge.rs", "fn main() { unfinished }").changed(
            "crates/toy/Cargo.toml",
            "[dependencies]",
            "[package.metadata.judge]\nchecker = 'judge'\n[dependencies]",
        );
    let run = scratch.xtask(&["flatten", "toy"]).assert().success();
    run.stdout(contains("fn main")).stderr(contains("note: no pair was run"));
}
