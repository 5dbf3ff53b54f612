//! Which pages are one problem, and which names problems get.

use std::fs;

use serde_json::Value;

use super::{ask, assert_refuses, in_round, page_with, PRINTS_ONE};
use crate::listen::{click, names_after_click, page, project, read};
use crate::scratch::Scratch;

const ROUND_7_A: &str = "https://codeforces.com/contest/7/problem/A";

#[track_caller]
fn assert_names(scratch: &Scratch, pages: &[Value], names: &[&str]) {
    assert_eq!(names_after_click(scratch, pages), names);
}

/// Asserts that the `pages` are one problem, whichever is clicked first.
#[track_caller]
fn assert_one_problem(mut pages: Vec<Value>) {
    for _ in 0..2 {
        let names = names_after_click(&project(), &pages);
        assert!(names.iter().all(|name| *name == names[0]), "{names:?}");
        pages.reverse();
    }
}

/// Asserts that the pages are two problems, and that a second click finds each of them.
#[track_caller]
fn assert_two_problems(first: Value, second: Value) {
    let names = names_after_click(&project(), &[first.clone(), second.clone(), first, second]);
    assert_ne!(names[0], names[1]);
    assert_eq!(names[..2], names[2..]);
}

fn in_cup(year: u32, letter: &str) -> Value {
    let url = format!("https://www.cup.test/{year}/round-1/problems/{letter}");
    page_with(&format!("{letter}: Elves of {year}"), &url, &[year])
}

fn copy(scratch: &Scratch, from: &str, to: &str) {
    let source = |name: &str| scratch.path(&format!("src/bin/{name}.rs"));
    fs::copy(source(from), source(to)).unwrap();
}

#[test]
fn a_problem_is_named_by_its_contest_and_its_letter() {
    let pages = [
        page("B. Theatre Square", "https://codeforces.com/contest/1850/problem/B"),
        page("C2. Hard", "https://codeforces.com/contest/1850/problems"),
        page("D - Ice Floor", "https://atcoder.jp/contests/abc311/tasks/abc311_d"),
        page("A1: Cheese", "https://cup.test/2024/practice-round/problems/A1"),
        page("E. Lamps", "http://10.0.0.1:8080/contest/5/problem/E"),
    ];
    let names = ["cf1850-b", "cf1850-c2", "abc311-d", "practice-round-a1", "contest5-e"];
    assert_names(&project(), &pages, &names);
}

#[test]
fn without_a_contest_a_problem_is_named_by_its_title_or_else_its_address() {
    let pages = [
        page("A - The Two Roads", "https://x.test/problem/7"),
        page("전구를 켜라", "https://x.test/problem/2423"),
        page("상남자", "https://y.test/problem/2423"),
    ];
    assert_names(&project(), &pages, &["two-roads", "p2423", "y2423"]);
}

#[test]
fn contests_of_one_name_are_told_apart_by_more_of_the_address() {
    let scratch = project();
    let pages = [in_cup(2023, "A"), in_cup(2024, "B"), in_cup(2023, "B")];
    assert_names(&scratch, &pages, &["round-1-a", "cup2024-round-1-b", "round-1-b"]);

    click(&scratch, &[in_cup(2024, "B")]);
    assert_refuses(ask(&scratch, "a"), &["round-1-a"]);
}

#[test]
fn the_part_of_the_address_that_differs_is_in_the_name() {
    let chapter = |course| page("A. Hello", &format!("https://x.test/{course}/unit/01/problems/A"));
    assert_names(&project(), &[chapter("basic"), chapter("hard")], &["x01-a", "hard-unit-01-a"]);
}

#[test]
fn a_page_in_another_language_is_the_same_problem() {
    for [first, second] in [
        ["https://x.test/problem/7", "https://x.test/problem/7?lang=es"],
        ["https://x.test/en/problems/7", "https://x.test/pt-BR/problems/7"],
        ["https://en.x.test/problems/7", "http://es.x.test/problems/7/"],
        ["https://jutge.org/problems/P14130_en", "https://jutge.org/problems/P14130_es"],
    ] {
        assert_one_problem(vec![page_with("Roads", first, &[]), page("Caminos", second)]);
    }
}

#[test]
fn the_addresses_of_a_problem_on_codeforces_are_one_even_without_samples() {
    assert_one_problem(vec![
        page_with("A. Sum", ROUND_7_A, &[]),
        page_with("A. Сумма", "https://m1.codeforces.com/problemset/problem/7/A?locale=ru", &[]),
        page_with("A. Sum", "https://codeforces.com/contest/7/problems", &[1]),
    ]);
}

#[test]
fn another_view_of_a_page_is_the_same_problem_even_without_samples() {
    for (url, view) in [
        ("https://www.codechef.com/START1/problems/SUM", "?tab=statement"),
        ("https://open.kattis.com/problems/sum", "?tab=metadata"),
        ("https://www.luogu.com.cn/problem/P1001", "?contestId=5"),
    ] {
        let other_view = format!("{url}{view}");
        assert_one_problem(vec![page_with("Sum", url, &[]), page_with("Sum", &other_view, &[])]);
    }
}

#[test]
fn a_contests_page_and_the_archives_are_one_problem_by_their_samples() {
    assert_one_problem(vec![
        page("Magic Sum", "https://www.codechef.com/START1/problems/SUM"),
        page("Magic Sum", "https://www.codechef.com/problems/SUM"),
    ]);
    assert_one_problem(vec![
        page("Problem B - Aliens", "https://nordic.kattis.com/contests/n7/problems/aliens"),
        page("Aliens", "https://open.kattis.com/problems/aliens"),
    ]);
    assert_one_problem(vec![
        page("A. 新年", "https://uoj.ac/contest/50/problem/495"),
        page("#495. 新年", "https://uoj.ac/problem/495"),
    ]);
}

#[test]
fn pages_with_no_address_are_told_apart_by_their_titles_and_samples() {
    assert_two_problems(page("A: Hello", ""), page("B: Fence", ""));
    assert_two_problems(page_with("A: Hello", "", &[1]), page_with("A: Hello", "", &[2, 3]));
    assert_two_problems(page_with("你好", "", &[]), page_with("再见", "", &[]));
}

#[test]
fn one_path_on_two_hosts_is_two_problems() {
    for path in ["practice/1001/", "contest/5/problem/A"] {
        let east = page_with("Powers", &format!("http://east.x.test/{path}"), &[1]);
        let west = page_with("Powers", &format!("http://west.x.test/{path}"), &[2]);
        assert_two_problems(east, west);
    }
}

#[test]
fn one_address_may_hold_several_problems() {
    let list = "https://x.test/team/problems";
    assert_two_problems(page("Towers (easy)", list), page("Towers (hard)", list));
    assert_two_problems(page_with("Sum", list, &[1]), page_with("Sum", list, &[2]));
    assert_two_problems(page("A. Sum", list), page("B. Сумма", &format!("{list}?lang=ru")));

    let reused = "https://x.test/current/problem/1";
    assert_two_problems(page_with("Sum", reused, &[1]), page_with("Product", reused, &[2]));
}

#[test]
fn the_same_samples_alone_do_not_make_one_problem() {
    let first = "https://x.test/problem/1";
    let second = "https://x.test/problem/2";
    assert_two_problems(page("A+B", first), page("A*B", second));
    assert_two_problems(page("Two Long Roads Easy", first), page("Two Long Roads Hard", second));
    assert_two_problems(page("Sum", first), page("Sum", "https://y.test/problem/1"));
    assert_two_problems(in_round(9, "C1. Towers"), in_round(9, "C2. Towers"));
}

#[test]
fn the_same_title_alone_does_not_make_one_problem() {
    let sum = |number, answers| page_with("Sum", &format!("https://x.test/p/{number}"), answers);
    assert_two_problems(sum(1, &[1]), sum(2, &[1, 2]));
    assert_two_problems(sum(1, &[1, 2]), sum(2, &[1]));
    assert_two_problems(sum(1, &[]), sum(2, &[]));
}

#[test]
fn a_problem_that_two_contests_share_is_made_for_each() {
    assert_two_problems(in_round(8, "A. Shared"), in_round(9, "A. Shared"));
}

#[test]
fn a_click_goes_by_the_name_and_not_by_a_copied_heading() {
    let scratch = project();
    let easy = in_round(9, "C1. Towers");
    let hard = page_with("C2. Towers", "https://codeforces.com/contest/9/problem/C2", &[7]);
    click(&scratch, std::slice::from_ref(&easy));
    copy(&scratch, "cf9-c1", "cf9-c2");
    copy(&scratch, "cf9-c1", "brute");

    assert_names(&scratch, &[hard, easy], &["cf9-c2", "cf9-c1"]);
    assert_eq!(read(&scratch, "testdata/cf9-c2/sample-1.out"), "7\n");
}

#[test]
fn a_link_to_a_page_does_not_draw_its_samples() {
    let source = format!("// A. Fence\n// {ROUND_7_A}\n{PRINTS_ONE}");
    let scratch = project().with("src/bin/cf9-a.rs", &source).with("src/bin/mine.rs", &source);
    assert_names(&scratch, &[in_round(7, "A. Fence")], &["cf7-a"]);
}

#[test]
fn a_link_to_the_same_round_of_another_year_does_not_draw_its_samples() {
    let scratch = project();
    click(&scratch, &[in_cup(2023, "A")]);
    let link = "// A: Elves of 2024\n// https://www.cup.test/2024/round-1/problems/A\n";
    let source = link.to_owned() + &read(&scratch, "src/bin/round-1-a.rs");
    let scratch = scratch.with("src/bin/round-1-a.rs", source);

    let pages = [in_cup(2024, "A"), in_cup(2023, "A")];
    assert_names(&scratch, &pages, &["cup2024-round-1-a", "round-1-a"]);
}

#[test]
fn a_renamed_problem_is_found_by_its_heading_and_its_samples() {
    let scratch = project();
    click(&scratch, &[in_round(7, "A. Fence")]);
    fs::rename(scratch.path("src/bin/cf7-a.rs"), scratch.path("src/bin/mine.rs")).unwrap();
    fs::rename(scratch.path("testdata/cf7-a"), scratch.path("testdata/mine")).unwrap();
    assert_names(&scratch, &[in_round(7, "A. Fence")], &["mine"]);
}

#[test]
fn a_problem_that_has_lost_its_heading_does_not_take_another_years_samples() {
    let scratch = project();
    click(&scratch, &[in_cup(2023, "A")]);
    let scratch = scratch.with("src/bin/round-1-a.rs", PRINTS_ONE);

    let pages = [in_cup(2024, "B"), in_cup(2024, "A"), in_cup(2023, "A")];
    assert_names(&scratch, &pages, &["cup2024-round-1-b", "cup2024-round-1-a", "round-1-a"]);
}

#[test]
fn a_copy_over_last_years_source_does_not_change_whose_problem_that_is() {
    let scratch = project();
    click(&scratch, &[in_cup(2023, "A"), in_cup(2024, "A")]);
    copy(&scratch, "cup2024-round-1-a", "round-1-a");

    let pages = [in_cup(2023, "A"), in_cup(2024, "A"), in_cup(2024, "B")];
    assert_names(&scratch, &pages, &["round-1-a", "cup2024-round-1-a", "cup2024-round-1-b"]);
}

#[test]
fn a_click_finds_a_problem_that_new_has_made_under_its_name() {
    let scratch = project();
    scratch.xtask(&["new", "cf7-a"]).assert().success();
    assert_names(&scratch, &[in_round(7, "B. Gate"), in_round(7, "A. Fence")], &["cf7-b", "cf7-a"]);
}

#[test]
fn of_two_problems_that_an_earlier_release_made_each_page_finds_its_own() {
    let archive = "https://x.test/problems/SUM";
    let contest = "https://x.test/START1/problems/SUM";
    let mut scratch = project();
    for (name, url) in [("magic-sum", contest), ("sum", archive)] {
        scratch = scratch
            .with(&format!("src/bin/{name}.rs"), format!("// Magic Sum\n// {url}\n{PRINTS_ONE}"))
            .with(&format!("testdata/{name}/sample-1.in"), "1")
            .with(&format!("testdata/{name}/sample-1.out"), "1");
    }
    let pages = [page("Magic Sum", contest), page("Magic Sum", archive)];
    assert_names(&scratch, &pages, &["magic-sum", "sum"]);
}

#[test]
fn a_click_finds_a_problem_under_each_kind_of_name_that_an_earlier_release_gave() {
    for (name, title, url) in [
        ("a-plus-b", "A Plus B", "https://x.test/problem/aplusb"),
        ("p1098-lang-ru", "Вопросы", "https://x.test/problem?num=1098&lang=ru"),
        ("p1-2", "상남자", "https://x.test/problem/1"),
        ("hello", "A: Hello", ""),
    ] {
        let source = format!("// {title}\n// {url}\n\n{PRINTS_ONE}");
        let scratch = project().with(&format!("src/bin/{name}.rs"), source);
        assert_names(&scratch, &[page_with(title, url, &[])], &[name]);
    }
}

#[test]
fn a_second_click_adds_what_is_missing_and_overwrites_nothing() {
    // An earlier release named a problem by its letter alone.
    let scratch = project()
        .with("src/bin/a.rs", format!("// A. Sum\r\n// {ROUND_7_A}\r\n{PRINTS_ONE}"))
        .with("testdata/a/sample-1.out", "5")
        .with("testdata/a/sample-2.in", "1");

    let said = click(&scratch, &[page_with("A. Sum", ROUND_7_A, &[1, 2, 3])]);
    for part in
        ["a: A. Sum is here already, in src", "sample-1.out differs", "added sample-2, sample-3"]
    {
        assert!(said.contains(part), "{said}");
    }
    let files = ["1.out", "2.in", "2.out", "3.in", "3.out"];
    let texts = files.map(|file| read(&scratch, &format!("testdata/a/sample-{file}")));
    assert_eq!(texts, ["5", "1", "2\n", "1\n", "3\n"]);
    assert!(!scratch.path("testdata/a/sample-1.in").exists(), "it would not go with the answer 5");
}
