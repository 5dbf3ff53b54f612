//! What makes an item needed, as far as its tokens tell.

use itertools::Itertools;

use crate::text::is_name;

pub enum Reason<'a> {
    /// Its trait, or its `impl` of a trait, is live.
    WithParent,
    /// A path leads into its module, and some code that can see the item is live.
    ModuleInUse,
    /// Live code that can see the item has this name.
    Named(String),
    /// The same, after a `.` or a `::`.
    MemberNamed(String),
    /// Any live code has this name. A macro needs no path.
    MacroNamed(String),
    /// An import of this name may be there only to make a trait's methods callable.
    MayBeTraitInUse(String),
    /// The types and the trait of an `impl` are live, and live code names its `member`, if any.
    Impl { header: Header<'a>, arguments: Vec<&'a str>, member: Option<String> },
}

/// What a macro call in the place of an item defines.
pub struct Expansion<'a> {
    pub reasons: Vec<Reason<'a>>,
    pub types: Vec<&'a str>,
    /// Its arguments, and the traits, types and other items that it names at its top level.
    pub names: Vec<&'a str>,
}

impl<'a> Expansion<'a> {
    /// `code` is the call's `arguments`, and the bodies of the macros that it leads to.
    pub fn of(arguments: &[&'a str], code: &[&'a str]) -> Self {
        let names: Vec<&str> =
            arguments.iter().copied().filter(|it| is_name(it) && !is_primitive(it)).collect();
        let named = |name: &&str| {
            let name = name.trim_start_matches("r#");
            [Reason::Named(name.into()), Reason::MemberNamed(name.into())]
        };
        let makes_a_type = code.windows(2).any(|it| matches!(it, ["struct" | "enum", "$"]));
        let first_type = names.iter().find(|it| makes_a_type && it.starts_with(char::is_uppercase));
        let (mut reasons, mut types) = (Vec::new(), Vec::from_iter(first_type.copied()));
        let (mut rest, mut all) =
            (code, arguments.iter().copied().filter(|it| is_name(it)).collect_vec());
        while let [keyword, tail @ ..] = rest {
            match (*keyword, tail) {
                ("impl", _) => {
                    let header = Header::of(rest);
                    all.extend(&header.names);
                    // The `impl` blocks of a type that the macro makes are needed with that type.
                    if !(makes_a_type && header.has_metavariable) {
                        reasons.push(Reason::Impl {
                            header,
                            arguments: names.clone(),
                            member: None,
                        });
                    }
                }
                ("use" | "macro_rules", _) => reasons.push(Reason::ModuleInUse),
                (
                    "fn" | "struct" | "enum" | "union" | "trait" | "type" | "const" | "static"
                    | "mod",
                    ["mut" | "ref", name, ..] | [name, ..],
                ) => {
                    reasons.extend(
                        if *name == "$" { &names[..] } else { std::slice::from_ref(name) }
                            .iter()
                            .flat_map(named),
                    );
                    all.extend(is_name(name).then_some(name));
                    types.extend(
                        (is_name(name) && ["struct", "enum"].contains(keyword)).then_some(name),
                    );
                }
                _ => {}
            }
            rest = if ["impl", "fn"].contains(keyword) { after_body(tail) } else { tail };
        }
        if reasons.is_empty() {
            reasons.push(Reason::ModuleInUse);
        }
        Self { reasons, types, names: all }
    }
}

/// What an `impl` says before its body.
#[derive(Clone)]
pub struct Header<'a> {
    /// Those of the trait and the types, less generic parameters and paths from `std`.
    pub names: Vec<&'a str>,
    pub trait_name: Option<&'a str>,
    /// Whether a macro fills in a part.
    has_metavariable: bool,
}

impl<'a> Header<'a> {
    /// That of the first `impl` in `code`.
    pub fn of(code: &[&'a str]) -> Self {
        let words = code.iter().copied().skip_while(|&word| word != "impl");
        let words: Vec<&str> = words.take_while(|word| !["{", "where"].contains(word)).collect();
        let (mut names, mut parameters) = (Vec::new(), Vec::new());
        let (mut in_generics, mut depth, mut in_std_path) = (words.get(1) == Some(&"<"), 0, false);
        let (mut outermost, mut trait_name) = (None, None);
        for pair in words.windows(2) {
            in_std_path = (in_std_path && pair.contains(&"::")) || is_std(pair[1]);
            match *pair {
                [_, "<"] => depth += 1,
                ["-", ">"] | ["$", _] => {}
                [_, ">"] => (depth, in_generics) = (depth - 1, in_generics && depth > 1),
                [_, "for"] if depth == 0 => trait_name = outermost,
                ["<" | "," | "const", name] if in_generics && depth == 1 => parameters.push(name),
                [_, name] if !in_generics && !in_std_path && !parameters.contains(&name) => {
                    names.push(name);
                    outermost = if depth == 0 { Some(name) } else { outermost };
                }
                _ => {}
            }
        }
        names.retain(|name| is_name(name));
        Self { names, trait_name, has_metavariable: words.contains(&"$") }
    }
}

/// What follows the next block, or the next `;` outside any bracket.
fn after_body<'a, 'b>(code: &'b [&'a str]) -> &'b [&'a str] {
    let mut depth = 0;
    let end = code.iter().position(|&word| {
        depth +=
            i32::from(["(", "[", "{"].contains(&word)) - i32::from([")", "]", "}"].contains(&word));
        depth < 0 || (depth == 0 && ["}", ";"].contains(&word))
    });
    &code[end.map_or(code.len(), |end| end + 1)..]
}

pub fn is_std(name: &str) -> bool {
    ["std", "core", "alloc"].contains(&name)
}

fn is_primitive(name: &str) -> bool {
    let width = name.strip_prefix(['i', 'u', 'f']).unwrap_or_default();
    ["8", "16", "32", "64", "128", "size"].contains(&width) || ["bool", "char"].contains(&name)
}
