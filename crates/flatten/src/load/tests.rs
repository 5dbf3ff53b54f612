use std::fs;

use itertools::Itertools;

use super::*;

/// Loads a library of the problem's own, whose feature `on` is on. The first file is its root.
fn load_files(files: &[(&str, &str)]) -> Result<Text> {
    let folder = tempfile::tempdir()?;
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap())?;
        fs::write(folder.path().join(name), text)?;
    }
    let (root, features) = (folder.path().join(files[0].0), ["on".into()].into());
    let source =
        Crate { library: Some("a".into()), root, features, is_own: true, ..Crate::default() };
    Ok(load(&[source], folder.path())?.0.remove(0).text)
}

fn loaded(code: &str) -> String {
    load_files(&[("lib.rs", code)]).unwrap().split_whitespace().join(" ")
}

#[test]
fn conditions_on_features_and_tests_are_decided_and_others_are_left() {
    for (code, expected) in [
        ("#[cfg(test)] mod missing; #[test] fn f() {} mod m { #![cfg(test)] }", ""),
        ("#[cfg(all(test, unix))] use a::*; #[cfg(any(test, not(doc)))] use b::*;", "use b::*;"),
        ("#[cfg(any(feature = \"off\", unix))] use a;", "#[cfg(any(any(), unix))] use a;"),
        (
            "struct S { #[cfg(feature = \"off\")] a: u8, #[cfg(feature = \"on\")] b: u8 }",
            "struct S { b: u8 }",
        ),
        (
            "fn f() { #[cfg(test)] g(); match 1 { #[cfg(test)] 1 => 1, _ => 2 }; }",
            "fn f() { match 1 { _ => 2 }; }",
        ),
        ("#[cfg_attr(feature = \"on\", cold, inline)] fn f() {}", "#[cold] #[inline] fn f() {}"),
        ("#![cfg_attr(not(feature = \"on\"), no_std)]", ""),
        ("cfg_select! { feature = \"on\" => {} _ => {} }", "cfg_select! { all() => {} _ => {} }"),
    ] {
        assert_eq!(loaded(code), expected);
    }
}

#[test]
fn doctests_go_and_prose_and_drawings_stay() {
    let code = "/// Prose.\n///\n/// ```\n/// a();\n/// ```\n/// ```text\n/// #\n/// ```\n\
                /// ```rust,no_run\n/// b();\n/// ```\nfn f() {}";
    assert_eq!(loaded(code), "/// Prose. /// ```text /// # /// ``` fn f() {}");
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
    ]);
    let text = text.unwrap();
    let mut places = text.match_indices('X').map(|it| text.place(it.0).replace('\\', "/")).sorted();
    assert_eq!(places.join(" "), "a.rs:2 a/b.rs:3 c/d.rs:1 e/f.rs:1 lib.rs:3 type.rs:1");
    assert!(syn::parse_file(&text).is_ok() && !text.contains(['\r', '\u{FEFF}']));
}

#[test]
fn what_cannot_be_loaded_is_refused_by_file_and_line() {
    for (code, message) in [
        ("#[path = \"b.rs\"] mod a;", "cannot flatten `#[path]`"),
        ("#![no_std]", "cannot flatten `#![no_std]`"),
        ("mod absent;", "expected one of absent.rs and absent/mod.rs"),
        ("struct;", "expected identifier"),
        ("fn f( {", "cannot parse"),
    ] {
        let error = load_files(&[("lib.rs", &format!("// First line.\n{code}"))]).err().unwrap();
        assert!(error.to_string().starts_with(&format!("lib.rs:2: {message}")), "{error}");
    }
}
