#!/bin/sh
# The same as `cargo xtask flatten`, from any directory.
exec cargo run --quiet --manifest-path "$(dirname -- "$0")/../Cargo.toml" --package xtask \
    --config "term.progress.when='always'" --config term.progress.width=79 -- flatten "$@"
