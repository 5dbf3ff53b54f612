//! Reads what a Rust program prints when it panics.

/// These operations panic on an overflow in every build, and so on a judge too.
const ALWAYS_CHECKED: [&str; 2] = ["divide", "calculate the remainder"];

/// A panic that an overflow check has caused.
#[derive(Debug, PartialEq)]
pub struct Overflow<'a> {
    /// The file, the line and the column, as in `src/main.rs:3:9`.
    pub place: &'a str,
    /// The verb in "attempt to add with overflow".
    operation: &'a str,
}

impl<'a> Overflow<'a> {
    pub fn first_in(stderr: &'a str) -> Option<Self> {
        stderr.split("panicked at ").skip(1).find_map(Self::parse)
    }

    /// Reads the `text` that follows "panicked at ".
    fn parse(text: &'a str) -> Option<Self> {
        let mut lines = text.lines();
        let first_line = lines.next()?;
        let (message, place) = match first_line.strip_prefix('\'') {
            // Before Rust 1.73, the message came first, in quotes.
            Some(line) => line.rsplit_once("', ")?,
            None => (lines.next()?, first_line.strip_suffix(':')?),
        };
        let operation = message.strip_prefix("attempt to ")?.strip_suffix(" with overflow")?;
        (!ALWAYS_CHECKED.contains(&operation)).then_some(Self { place, operation })
    }

    /// The line that tells the user of this overflow, as one that happens at `place`.
    pub fn warning(&self, place: &str) -> String {
        let operation = self.operation;
        format!("warning: {place}: attempt to {operation} with overflow, which wraps on a judge")
    }
}

/// The place of each call in the backtrace in `stderr`, starting with the innermost.
pub fn backtrace_places(stderr: &str) -> impl Iterator<Item = &str> {
    let backtrace = stderr.lines().skip_while(|&line| line != "stack backtrace:");
    backtrace.filter_map(|line| line.trim().strip_prefix("at "))
}

#[cfg(test)]
mod tests {
    use super::Overflow;

    const POWER: Overflow = Overflow { place: "src/a.rs:3:9", operation: "exponentiate" };

    #[test]
    fn the_message_of_a_new_compiler_is_read() {
        let stderr = "thread 'main' (7) panicked at src/a.rs:3:9:\n\
            attempt to exponentiate with overflow\nnote: run with";
        assert_eq!(Overflow::first_in(stderr), Some(POWER));
    }

    #[test]
    fn the_message_of_an_old_compiler_is_read() {
        let stderr = "thread 'main' panicked at 'attempt to exponentiate with overflow', \
            src/a.rs:3:9\nnote: run with";
        assert_eq!(Overflow::first_in(stderr), Some(POWER));
    }

    #[test]
    fn a_division_is_not_taken_to_wrap() {
        let stderr = "thread 'main' panicked at src/a.rs:3:9:\nattempt to divide with overflow\n";
        assert_eq!(Overflow::first_in(stderr), None);
    }
}
