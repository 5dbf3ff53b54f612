use __CRATE__::solve;

fn main() -> std::process::ExitCode {
    gridkit::run("Reads one case and prints its answer.", solve)
}
