//! Sites for which the extension sends one memory limit, whatever the page says.

use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_json::Value;

use super::{ask, with_pair, PRINTS_ONE};
use crate::listen::{click, page, project};
use crate::scratch::Scratch;

const UVA: &str = "https://onlinejudge.org/index.php?page=show_problem&problem=36";

fn page_with_limit(url: &str, mebibytes: u32) -> Value {
    let mut page = page("Sum", url);
    page["memoryLimit"] = mebibytes.into();
    page
}

/// A project as an earlier release left it after a click on UVa.
fn with_stored_limit(memory_line: &str) -> Scratch {
    let table = format!("[package.metadata.judge.sum]\ntime-limit = 1.5\n{memory_line}\n");
    with_pair(project(), "sum", "1")
        .with("src/bin/sum.rs", format!("// Sum\n// {UVA}\n\n{PRINTS_ONE}"))
        .changed("Cargo.toml", "[dependencies]", &table)
}

fn check(scratch: &Scratch) -> Assert {
    ask(scratch, "sum").assert().success()
}

#[test]
fn a_fixed_limit_is_not_stored() {
    for (url, mebibytes) in [
        ("https://www.codechef.com/problems/SUM", 256),
        ("http://usaco.org/index.php?page=viewproblem2&cpid=552", 256),
        ("https://usaco.training/usacoprob2?S=sum", 16),
        (UVA, 32),
    ] {
        let scratch = project();
        let page = page_with_limit(url, mebibytes);
        let said = click(&scratch, &[page.clone(), page]);
        assert!(said.contains("none is set") && !said.contains("other limits"), "{said}");
        check(&scratch).stdout(contains("limits: 1.5 s, by")).stderr("");
    }
}

#[test]
fn the_same_limit_from_another_site_holds() {
    let scratch = project();
    click(&scratch, &[page_with_limit("https://onlinejudge.u-aizu.ac.jp/problems/1", 32)]);
    check(&scratch).stdout(contains("and 32 MiB"));
}

#[test]
fn a_stored_limit_holds_even_if_it_is_the_fixed_one() {
    check(&with_stored_limit("memory-limit = 32")).stdout(contains("and 32 MiB"));
}

#[test]
fn a_second_click_points_out_a_stored_limit_that_is_the_fixed_one() {
    for (line, is_pointed_out) in [("memory-limit = 32", true), ("memory-limit = 64", false)] {
        let said = click(&with_stored_limit(line), &[page_with_limit(UVA, 32)]);
        assert_eq!(said.contains("correct its memory-limit"), is_pointed_out, "{said}");
    }
}
