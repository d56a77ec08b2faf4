//! The command line behind `scripts/`.

fn main() -> std::process::ExitCode {
    judge::commands::main()
}
