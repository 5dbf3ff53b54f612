use support::{case::Case, explain::explain};

fn main() -> std::process::ExitCode {
    gridkit::run("Draws the answer.", |input| Ok(explain(&Case::read(input)?).for_stdout()))
}
