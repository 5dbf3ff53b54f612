fn main() -> std::process::ExitCode {
    gridkit::run("Solves the problem by the textbook method.", support::reference::solve)
}
