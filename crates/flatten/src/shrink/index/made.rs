//! Finds the items in the tokens that a macro call expands to.
//!
//! These items stay or go together, since only the whole call can be removed. So the call is needed
//! for any reason for which one of its items is.

use itertools::Itertools;

use super::{Header, Reason};
use crate::text::is_name;

/// What a list of tokens defines.
#[derive(Default)]
pub struct Made<'a> {
    pub reasons: Vec<Reason<'a>>,
    /// The names that it defines in the module of the call.
    pub names: Vec<&'a str>,
    /// The types and the traits that it defines, in that module or in modules of its own.
    pub types: Vec<&'a str>,
    /// Each trait that it defines, with the names of the trait's members.
    pub traits: Vec<(&'a str, Vec<&'a str>)>,
}

impl<'a> Made<'a> {
    pub fn of(code: &[&'a str]) -> Self {
        let mut made = Self::default();
        let mut rest = code;
        while !rest.is_empty() {
            let length = made.add_first_item(rest);
            rest = &rest[length..];
        }
        made
    }

    /// What `code` defines in the `impl` that has this `header`.
    pub fn in_impl(header: &Header<'a>, code: &[&'a str]) -> Self {
        let reason_for =
            |name: &&str| Reason::Impl { header: header.clone(), member: Some(name.to_string()) };
        Self { reasons: Self::of(code).names.iter().map(reason_for).collect(), ..Self::default() }
    }

    /// Adds the item that `code` starts with, if any. It returns how many tokens to pass over.
    fn add_first_item(&mut self, code: &[&'a str]) -> usize {
        match *code {
            ["impl", ..] => {
                self.reasons.push(Reason::Impl { header: Header::of(code), member: None })
            }
            ["use" | "macro_rules", ..] => self.reasons.push(Reason::ModuleInUse),
            ["fn" | "type", name, ..] if is_name(name) => self.define(name),
            ["struct" | "enum" | "union", name, ..] if is_name(name) => self.define_type(name),
            ["trait", name, ..] => self.add_trait(name, first_item(code)),
            ["mod", name, ..] => self.add_module(name, first_item(code)),
            // `static ref` is the syntax of `lazy_static!`.
            // The value is not passed over, because `const _: () = { … }` may hold an `impl`.
            ["const" | "static", name, ":", ..] | ["static", "mut" | "ref", name, ":", ..] => {
                self.define(name);
                return 1;
            }
            _ => return 1,
        }
        first_item(code).len()
    }

    fn define(&mut self, name: &'a str) {
        let name = name.trim_start_matches("r#");
        if name == "_" {
            self.reasons.push(Reason::ModuleInUse);
        } else {
            self.reasons.push(Reason::Named(name.into()));
            self.names.push(name);
        }
    }

    fn define_type(&mut self, name: &'a str) {
        self.define(name);
        self.types.push(name);
    }

    fn add_trait(&mut self, name: &'a str, code: &[&'a str]) {
        self.define_type(name);
        let members = member_names(code);
        self.reasons.extend(members.iter().map(|&member| Reason::MemberNamed(member.into())));
        self.traits.push((name, members));
    }

    /// Code reaches a module's items through its name, but an `impl` in it acts from anywhere.
    fn add_module(&mut self, name: &'a str, code: &[&'a str]) {
        self.define(name);
        let inner = Self::of(&code[1..]);
        let is_impl = |reason: &Reason| matches!(reason, Reason::Impl { .. });
        self.reasons.extend(inner.reasons.into_iter().filter(is_impl));
        self.types.extend(inner.types);
    }
}

/// The name of each function and each constant in `code`.
pub fn member_names<'a>(code: &[&'a str]) -> Vec<&'a str> {
    let declarations = code.windows(2).filter(|pair| matches!(pair[0], "fn" | "const"));
    declarations.map(|pair| pair[1].trim_start_matches("r#")).collect()
}

/// The names in `code`, without those in the signature and the body of any function, and without the
/// generic parameters and the bounds of any `impl`.
pub fn names_outside_functions<'a>(mut code: &[&'a str]) -> Vec<&'a str> {
    let mut words = Vec::new();
    while let Some(&first) = code.first() {
        let length = match *code {
            ["fn", name, ..] => {
                words.push(name);
                first_item(code).len()
            }
            ["impl", ..] => {
                words.extend(Header::of(code).names);
                code.iter().take_while(|&&word| word != "{").count()
            }
            _ => {
                words.push(first);
                1
            }
        };
        code = &code[length..];
    }
    let names = words.into_iter().unique().filter(|word| is_name(word));
    names.map(|name| name.trim_start_matches("r#")).collect()
}

/// The start of `code`, up to the end of its first block, or up to its first `;` outside any bracket.
fn first_item<'a, 'b>(code: &'b [&'a str]) -> &'b [&'a str] {
    let mut depth = 0;
    for (position, &word) in code.iter().enumerate() {
        match word {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        if depth < 0 || (depth == 0 && matches!(word, "}" | ";")) {
            return &code[..=position];
        }
    }
    code
}
