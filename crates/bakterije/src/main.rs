fn main() -> std::process::ExitCode {
    gridkit::run("Baekjoon 5627, 박테리아: finds when all are on the trap.", bakterije::solve)
}
