//! The real binary, as a judge or a person runs it.

#[test]
fn passes_its_fixtures() {
    devkit::solver!().assert_passes_fixtures();
}
