#!/bin/sh
# Builds the tool for a script if need be, and runs it in the caller's folder.
root=$(CDPATH='' cd -- "$(dirname "$0")/.." && pwd) || exit 2
case "${JUDGE_LANG:-${LC_ALL:-${LC_MESSAGES:-$LANG}}}: $* " in
*' --lang'[\ =]'en '*) chinese= ;;
zh* | *' --lang'[\ =]'zh '*) chinese=yes ;;
*) chinese= ;;
esac
say() {
    if [ "$chinese" ]; then echo "$2"; else echo "$1"; fi >&2
}
if ! command -v cargo >/dev/null; then
    say "error: the scripts need cargo. Install Rust 1.88 or newer from https://rustup.rs, or use a ready-made judge (see the README)." \
        "错误：脚本需要 cargo。请从 https://rustup.rs 安装 Rust 1.88 或更新的版本，或者使用编译好的 judge（见 README）。"
    exit 2
fi
case $1 in
bundle) shift && built=debug/bundle build='--package maintainers --no-default-features --bin bundle' ;;
bench) shift && built=release/bench build='--package maintainers --release --bin bench' ;;
*) built=debug/judge build='--package judge' ;;
esac
[ -t 2 ] && [ ! -e "${CARGO_TARGET_DIR:-$root/target}/$built" ] && say "Building the tools, once..." "第一次使用，正在编译评测工具……"
# Cargo runs in the checkout, away from the settings and the toolchain of the caller's own project.
# RUSTC is the compiler for submissions, and may be too old for the tools.
# shellcheck disable=SC2086 # $build is several words.
tools=$(cd "$root" && unset RUSTC && cargo run --quiet $build -- locate </dev/null) || exit 2
JUDGE_BY_SCRIPT=1 CARGO_MANIFEST_DIR=$root/crates/judge exec "$tools" "$@"
