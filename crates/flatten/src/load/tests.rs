use std::fs;

use itertools::Itertools;

use super::*;

/// Loads a library of the problem's own, whose feature `on` is on. Its root is `lib.rs`.
fn load_files(files: &[(&str, &str)]) -> Result<Text> {
    let folder = tempfile::tempdir()?;
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap())?;
        fs::write(path, text)?;
    }

    let crates = [Crate {
        library: Some("a".into()),
        root: folder.path().join("lib.rs"),
        features: ["on".into()].into(),
        is_own: true,
        ..Crate::default()
    }];
    let (mut units, _) = load(&crates, folder.path())?;
    Ok(units.remove(0).text)
}

/// Checks what becomes of `code`, whatever its blanks are.
#[track_caller]
fn assert_loads_as(code: &str, expected: &str) {
    let loaded = load_files(&[("lib.rs", code)]).unwrap();
    assert_eq!(loaded.split_whitespace().join(" "), expected);
}

#[test]
fn tests_are_removed() {
    assert_loads_as("#[cfg(test)] mod missing; #[test] fn f() {} mod m { #![cfg(test)] }", "");
}

#[test]
fn code_for_another_tool_is_removed() {
    assert_loads_as("#[cfg(miri)] use a; #[cfg_attr(rustfmt, rustfmt::skip)] use b;", "use b;");
}

#[test]
fn a_librarys_settings_for_the_compiler_are_removed() {
    assert_loads_as(r#"#![recursion_limit = "256"] #![crate_type = "lib"] use a;"#, "use a;");
}

#[test]
fn one_operand_can_decide_all_or_any() {
    assert_loads_as("#[cfg(all(test, unix))] use a::*;", "");
    assert_loads_as("#[cfg(any(test, not(doc)))] use b::*;", "use b::*;");
}

#[test]
fn a_condition_on_the_machine_is_left_to_the_judge() {
    assert_loads_as(
        r#"#[cfg(any(feature = "off", unix))] use a;"#,
        "#[cfg(any(any(), unix))] use a;",
    );
}

#[test]
fn a_disabled_field_statement_or_arm_is_removed() {
    assert_loads_as(
        r#"struct S { #[cfg(feature = "off")] a: u8, #[cfg(feature = "on")] b: u8 }"#,
        "struct S { b: u8 }",
    );
    assert_loads_as(
        "fn f() { #[cfg(test)] g(); match 1 { #[cfg(test)] 1 => 1, _ => 2 }; }",
        "fn f() { match 1 { _ => 2 }; }",
    );
}

#[test]
fn cfg_attr_gives_its_attributes_only_if_its_condition_holds() {
    assert_loads_as(
        r#"#[cfg_attr(feature = "on", cold, inline)] fn f() {}"#,
        "#[cold] #[inline] fn f() {}",
    );
    assert_loads_as(r#"#![cfg_attr(not(feature = "on"), no_std)]"#, "");
}

#[test]
fn a_feature_is_decided_in_cfg_select() {
    assert_loads_as(
        r#"cfg_select! { feature = "on" => {} _ => {} }"#,
        "cfg_select! { all() => {} _ => {} }",
    );
}

#[test]
fn a_judges_condition_is_true_and_what_it_rules_out_is_removed() {
    for judge in ["ONLINE_JUDGE", "atcoder"] {
        let code = format!("#[cfg({judge})] use a; #[cfg(not({judge}))] mod missing;");
        assert_loads_as(&code, "use a;");
    }
}

#[test]
fn a_judges_condition_is_decided_beside_one_that_stays_open() {
    assert_loads_as("#[cfg(any(windows, ONLINE_JUDGE))] use a;", "use a;");
    assert_loads_as("#[cfg(all(windows, not(atcoder)))] use a;", "");
    assert_loads_as("#[cfg(all(windows, atcoder))] use a;", "#[cfg(all(windows, all()))] use a;");
}

#[test]
fn a_judges_condition_is_decided_in_every_form_of_cfg() {
    assert_loads_as("#![cfg(not(ONLINE_JUDGE))] use a;", "");
    assert_loads_as("#[cfg_attr(ONLINE_JUDGE, inline)] fn f() {}", "#[inline] fn f() {}");
    assert_loads_as("#![cfg_attr(not(ONLINE_JUDGE), feature(test))]", "");
    assert_loads_as("const J: bool = std::cfg!(atcoder,);", "const J: bool = std::cfg!(all(),);");
    assert_loads_as(
        "cfg_select! { unix => {} atcoder => {} _ => {} }",
        "cfg_select! { unix => {} all() => {} _ => {} }",
    );
}

#[test]
fn a_judges_variable_is_set() {
    for call in [
        r#"option_env!("ONLINE_JUDGE")"#,
        r#"std::option_env!("ATCODER")"#,
        r#"::core::option_env!["ONLINE_JUDGE"]"#,
    ] {
        assert_loads_as(&format!("fn f() {{ {call} }}"), r#"fn f() { Some("1") }"#);
    }
}

#[test]
fn what_only_looks_like_a_judges_condition_stays() {
    for code in [
        r#"const ONLINE_JUDGE: &str = "cfg!(ONLINE_JUDGE)"; // cfg!(atcoder)"#,
        r#"#[cfg(atcoder = "2023")] use a;"#,
        "#[cfg_attr(unix, tool(atcoder))] use a;",
        "macro_rules! on { ($atcoder:meta) => { cfg!($atcoder) } }",
        "cfg_select! { _ => atcoder::run(ONLINE_JUDGE), }",
        r#"fn f() { option_env!("LOCAL") }"#,
    ] {
        assert_loads_as(code, code);
    }
}

#[test]
fn doctests_go_and_prose_and_drawings_stay() {
    let code = "/// Prose.\n///\n/// ```\n/// a();\n/// ```\n/// ```text\n/// #\n/// ```\n\
                /// ```rust,no_run\n/// b();\n/// ```\nfn f() {}";
    assert_loads_as(code, "/// Prose. /// ```text /// # /// ``` fn f() {}");
}

#[test]
fn modules_are_found_in_every_layout_and_keep_their_places() {
    let text = load_files(&[
        ("lib.rs", "#!/bin/false\nmod a; mod c; mod e { mod f; } mod r#type; mod off;\nuse X;"),
        ("a.rs", "\u{FEFF}mod b;\r\nuse X; // no line end"),
        ("a/b.rs", "#[cfg_attr(feature = \"on\",\n    cold)]\nuse X;"),
        ("c/mod.rs", "mod d;"),
        ("c/d.rs", "use X;"),
        ("e/f.rs", "use X;"),
        ("type.rs", "use X;"),
        ("off.rs", "#![cfg(test)] use X;"),
    ])
    .unwrap();

    let places = text.match_indices('X').map(|(at, _)| text.place(at).replace('\\', "/"));
    assert_eq!(places.sorted().join(" "), "a.rs:2 a/b.rs:3 c/d.rs:1 e/f.rs:1 lib.rs:3 type.rs:1");
    assert!(syn::parse_file(&text).is_ok());
    assert!(!text.contains(['\r', '\u{FEFF}']));
}

#[test]
fn what_cannot_be_loaded_is_refused_by_file_and_line() {
    for (code, message) in [
        ("#[path = \"absent.rs\"] mod a;", "cannot find absent.rs"),
        ("#[path = \"lib.rs\"] mod a;", "this module contains itself"),
        ("#[cfg_attr(unix, path = \"b.rs\")] mod a;", "cannot flatten a `path` under a condition"),
        ("#![no_std]", "cannot flatten `#![no_std]`"),
        ("mod absent;", "expected one of absent.rs and absent/mod.rs"),
        ("struct;", "expected identifier"),
        ("fn f( {", "cannot parse"),
    ] {
        let error = load_files(&[("lib.rs", &format!("// First line.\n{code}"))]).err().unwrap();
        assert!(error.to_string().starts_with(&format!("lib.rs:2: {message}")), "{error}");
    }
}
