//! An executable that does nothing but serve the sandbox.

fn main() -> std::process::ExitCode {
    sandbox::serve().unwrap_or(std::process::ExitCode::FAILURE)
}
