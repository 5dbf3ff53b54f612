fn main() -> anyhow::Result<()> {
    support::generate::GENERATOR.main()
}
