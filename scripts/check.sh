#!/bin/sh
# The same as `cargo xtask check`, from any directory. Only a terminal gets Cargo's progress bar.
if [ -t 2 ]; then bar=always; else bar=never; fi
exec cargo run --quiet --manifest-path "$(dirname -- "$0")/../Cargo.toml" --package xtask \
    --config "term.progress.when='$bar'" --config term.progress.width=79 -- check "$@"
