#!/bin/sh
# Builds crates/judge if need be, and runs it in the caller's folder.
root=$(dirname "$0")/..
[ -t 2 ] && [ ! -e "${CARGO_TARGET_DIR:-$root/target}/debug/judge" ] && echo "Building the tools, once..." >&2
# RUSTC is the compiler for submissions. It may be too old for the tools, so cargo only passes it on.
exec env -u RUSTC cargo run --quiet --manifest-path "$root/crates/judge/Cargo.toml" \
    --config "env.RUSTC='${RUSTC:-rustc}'" -- "$@"
