//! The `dashkit` command.

fn main() -> std::process::ExitCode {
    dashkit_cli::main(dashkit::Registry::default())
}
