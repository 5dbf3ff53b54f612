fn main() -> std::process::ExitCode {
    gridkit::run("Baekjoon 2423, 전구를 켜라: finds the fewest tiles to turn.", jeongu::solve)
}
