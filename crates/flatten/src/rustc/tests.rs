use super::*;

const USED_CODE: &str = "struct A;\nimpl A { fn get<T>(_: T) {} }\nfn main() { A::get(1_u8) }";
const UNUSED_CODE: &str = "impl A { fn idle() {} } static S: &str = \"s\";";

fn listing_of(source: &str) -> Listing {
    let rustc = Rustc {
        path: "rustc".into(),
        folder: ".".into(),
        edition: "2021".into(),
        flags: Vec::new(),
    };
    let (_, listing) = rustc.list(source, &[]).unwrap();
    listing.unwrap()
}

#[test]
fn unused_code_does_not_change_a_listing() {
    let whole = listing_of(&format!("{UNUSED_CODE}\n{USED_CODE}"));
    let pruned = listing_of(&format!("\n{USED_CODE}"));
    assert!(whole == pruned);
}

#[test]
fn a_listing_names_each_function_that_can_run_with_its_line() {
    let listing = listing_of(&format!("{UNUSED_CODE}\n{USED_CODE}"));
    let instances = listing.instances.iter().map(|instance| (instance.line, &*instance.name));
    assert_eq!(instances.sorted().collect_vec(), [(3, "<main::A>::get::<u8>"), (4, "main::main")]);
}

#[test]
fn a_function_differs_by_the_contents_of_its_constants() {
    for (kind, yes, no) in [("&str", "\"YES\"", "\"NO!\""), ("&[&[u8]]", "&[&[1]]", "&[&[2]]")] {
        // Both programs hold both constants. They differ only in the one that `last` uses.
        let ending_with = |constant| {
            listing_of(&format!(
                "fn show(_: {kind}) {{}} fn main() {{ show({yes}); show({no}); last() }}
                fn last() {{ show({constant}) }}"
            ))
        };
        let first = ending_with(yes);
        let second = ending_with(no);

        assert!(first != second);
        let changed = first.missing_from(&second).map(|instance| &instance.name);
        assert_eq!(changed.collect_vec(), ["main::last"]);
    }
}
