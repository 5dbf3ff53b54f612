fn main() -> std::process::ExitCode {
    gridkit::run("Baekjoon 17267, 상남자: counts the cells in reach.", sangnamja::solve)
}
