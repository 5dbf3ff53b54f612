use super::*;

fn listing(source: &str) -> Listing {
    let (path, edition) = ("rustc".into(), "2021".into());
    let rustc = Rustc { path, folder: ".".into(), edition, flags: Vec::new() };
    rustc.list(source, &[]).unwrap().1.unwrap()
}

#[test]
fn a_listing_has_the_functions_that_run_and_ignores_all_other_code() {
    let used = "struct A;\nimpl A { fn get<T>(_: T) {} }\nfn main() { A::get(1_u8) }";
    let pruned = listing(&format!("\n{used}"));
    let whole = listing(&format!("impl A {{ fn idle() {{}} }} static S: &str = \"s\";\n{used}"));
    assert!(whole == pruned);
    let found = whole.instances.iter().map(|it| (it.line, &*it.name)).sorted().collect_vec();
    assert_eq!(found, [(3, "<main::A>::get::<u8>"), (4, "main::main")]);
}

#[test]
fn constants_differ_by_their_contents_at_each_use() {
    for (kind, [yes, no]) in
        [("&str", ["\"YES\"", "\"NO!\""]), ("&[&[u8]]", ["&[&[1]]", "&[&[2]]"])]
    {
        let [first, second] = [yes, no].map(|last| {
            let calls = format!("show({yes}); show({no});\nlast()");
            listing(&format!(
                "fn show(_: {kind}) {{}} fn main() {{ {calls} }} fn last() {{ show({last}) }}"
            ))
        });
        assert!(first != second);
        assert_eq!(first.missing_from(&second).map(|it| &it.name).collect_vec(), ["main::last"]);
    }
}
