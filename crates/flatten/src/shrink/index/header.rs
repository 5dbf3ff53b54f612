//! Reads the header of an `impl`, such as `impl<T: Ord> Add<Pos> for Grid<T>`.

use crate::text::is_name;

#[derive(Clone)]
pub struct Header<'a> {
    /// The names of the trait and the types: `Add`, `Pos` and `Grid` above. Generic parameters and
    /// paths from `std` are left out.
    pub names: Vec<&'a str>,
    pub trait_name: Option<&'a str>,
}

impl<'a> Header<'a> {
    /// The header of the first `impl` in `code`.
    pub fn of(code: &[&'a str]) -> Self {
        let words: Vec<&str> = (code.iter().copied())
            .skip_while(|&word| word != "impl")
            .take_while(|&word| word != "{" && word != "where")
            .collect();

        let mut header = Self { names: Vec::new(), trait_name: None };
        let mut parameters = Vec::new();
        let mut is_in_parameters = words.get(1) == Some(&"<");
        let mut is_in_std_path = false;
        // How many `<` are open, and the last name that stood outside all of them.
        let mut depth = 0;
        let mut outermost = None;

        for pair in words.windows(2) {
            is_in_std_path = is_std(pair[1]) || (is_in_std_path && pair.contains(&"::"));
            match *pair {
                [_, "<"] => depth += 1,
                ["-", ">"] | ["'", _] => {}
                [_, ">"] => {
                    depth -= 1;
                    is_in_parameters &= depth > 0;
                }
                [_, "for"] if depth == 0 => header.trait_name = outermost,
                ["<" | "," | "const", name] if is_in_parameters && depth == 1 => {
                    parameters.push(name)
                }
                _ if is_in_parameters || is_in_std_path => {}
                [_, name] if is_name(name) && !parameters.contains(&name) => {
                    header.names.push(name.trim_start_matches("r#"));
                    if depth == 0 {
                        outermost = header.names.last().copied();
                    }
                }
                _ => {}
            }
        }
        header
    }
}

/// Whether `name` is a crate of the standard library.
pub fn is_std(name: &str) -> bool {
    ["std", "core", "alloc"].contains(&name)
}
