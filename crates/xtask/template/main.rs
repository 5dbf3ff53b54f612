fn main() {
    __CRATE__::solve();
}
