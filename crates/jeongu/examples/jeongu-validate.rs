use support::case::Case;

fn main() -> anyhow::Result<()> {
    devkit::validate(Case::read, Case::is_in_statement)
}
