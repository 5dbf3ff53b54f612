//! Reads what a Rust program prints when it panics, and words the warning about an overflow.

/// These operations panic on an overflow in every build, and so on a judge too.
const ALWAYS_CHECKED: [&str; 2] = ["divide", "calculate the remainder"];

/// A panic with the message of an overflow.
#[derive(Debug, PartialEq)]
pub struct Overflow {
    /// The file, the line and the column, as in `src/main.rs:3:9`.
    pub place: String,
    /// The verb in "attempt to add with overflow".
    operation: String,
}

/// A call in a backtrace.
pub struct Call<'a> {
    /// The path of the function that was called, as in `core::num::<impl i32>::pow`.
    pub callee: &'a str,
    /// The file, the line and the column of the call.
    pub place: &'a str,
}

impl Overflow {
    pub fn first_in(stderr: &str) -> Option<Self> {
        stderr.split("panicked at ").skip(1).find_map(Self::parse)
    }

    /// Reads the `text` that follows "panicked at ".
    fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        let first_line = lines.next()?;
        let (message, place) = match first_line.strip_prefix('\'') {
            // Before Rust 1.73, the message came first, in quotes.
            Some(line) => line.rsplit_once("', ")?,
            None => (lines.next()?, first_line.strip_suffix(':')?),
        };
        let operation = message.strip_prefix("attempt to ")?.strip_suffix(" with overflow")?;
        if ALWAYS_CHECKED.contains(&operation) {
            return None;
        }
        Some(Self { place: place.into(), operation: operation.into() })
    }

    /// The line that tells the user of this overflow, as one that happens at `place`. If it happens
    /// in a function that is called there, that is the `callee`.
    pub fn warning(&self, place: &str, callee: Option<&str>) -> String {
        format!(
            "warning: {place}: attempt to {} with overflow, which wraps on a judge; \
            only the first overflow on an input is found, so if this one is meant, write {}",
            self.operation,
            self.wrapping_form(callee),
        )
    }

    /// What to write in order to wrap on purpose.
    fn wrapping_form(&self, callee: Option<&str>) -> &'static str {
        // A method's message is that of an operator inside it, so its own name counts first.
        match (callee.and_then(method_name), self.operation.as_str()) {
            (Some("sum"), _) => "a `fold` with `wrapping_add`",
            (Some("product"), _) => "a `fold` with `wrapping_mul`",
            (Some("abs"), _) => "`wrapping_abs`",
            (Some("pow"), _) | (_, "exponentiate") => "`wrapping_pow`",
            (_, "add") => "`wrapping_add`",
            (_, "subtract") => "`wrapping_sub`",
            (_, "multiply") => "`wrapping_mul`",
            (_, "negate") => "`wrapping_neg`",
            (_, "shift left") => "`wrapping_shl`",
            (_, "shift right") => "`wrapping_shr`",
            _ => "its `wrapping_` method",
        }
    }
}

/// The last name in the `path` of a function. Newer compilers put its type arguments after it, as
/// in `<Iter<u8> as Iterator>::sum::<u8>`.
fn method_name(path: &str) -> Option<&str> {
    path.rsplit("::").find(|part| !part.contains(['<', '>']))
}

/// The calls in the backtrace in `stderr`, starting with the innermost.
///
/// Each frame of a backtrace has a line with its number and its function, and usually a line with
/// the place that the function has reached. That is where it calls the function of the frame before.
pub fn backtrace(stderr: &str) -> Vec<Call<'_>> {
    let mut calls = Vec::new();
    let mut callee = "";
    let mut caller = "";
    for line in stderr.lines().skip_while(|&line| line != "stack backtrace:") {
        if let Some(place) = line.trim().strip_prefix("at ") {
            calls.push(Call { callee, place });
        } else if let Some((_number, function)) = line.split_once(": ") {
            callee = caller;
            caller = function;
        }
    }
    calls
}

#[cfg(test)]
mod tests {
    use super::{method_name, Overflow};

    fn power() -> Overflow {
        Overflow { place: "src/a.rs:3:9".into(), operation: "exponentiate".into() }
    }

    #[test]
    fn the_message_of_a_new_compiler_is_read() {
        let stderr = "thread 'main' (7) panicked at src/a.rs:3:9:\n\
            attempt to exponentiate with overflow\nnote: run with";
        assert_eq!(Overflow::first_in(stderr), Some(power()));
    }

    #[test]
    fn the_message_of_an_old_compiler_is_read() {
        let stderr = "thread 'main' panicked at 'attempt to exponentiate with overflow', \
            src/a.rs:3:9\nnote: run with";
        assert_eq!(Overflow::first_in(stderr), Some(power()));
    }

    #[test]
    fn a_division_is_not_taken_to_wrap() {
        let stderr = "thread 'main' panicked at src/a.rs:3:9:\nattempt to divide with overflow\n";
        assert_eq!(Overflow::first_in(stderr), None);
    }

    #[test]
    fn a_method_is_named_with_or_without_type_arguments() {
        assert_eq!(method_name("core::num::<impl i32>::pow"), Some("pow"));
        assert_eq!(
            method_name("<core::slice::Iter<u8> as core::Iterator>::sum::<u8>"),
            Some("sum")
        );
    }
}
