#!/bin/sh
# Builds crates/judge if need be, and runs it in the caller's folder.
root=$(CDPATH='' cd -- "$(dirname "$0")/.." && pwd) || exit 2
if ! command -v cargo >/dev/null; then
    echo "error: the scripts need cargo. Install Rust 1.88 or newer from https://rustup.rs, or use a ready-made judge (see the README)." >&2
    exit 2
fi
[ -t 2 ] && [ ! -e "${CARGO_TARGET_DIR:-$root/target}/debug/judge" ] && echo "Building the tools, once..." >&2
# Cargo runs in the checkout, away from the settings and the toolchain of the caller's own project.
# RUSTC is the compiler for submissions, and may be too old for the tools.
tools=$(cd "$root" && unset RUSTC && cargo run --quiet --package judge -- locate </dev/null) || exit 2
JUDGE_BY_SCRIPT=1 CARGO_MANIFEST_DIR=$root/crates/judge exec "$tools" "$@"
