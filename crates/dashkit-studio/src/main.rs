//! The studio, with the built-in abilities.

fn main() -> std::process::ExitCode {
    dashkit_studio::run(dashkit::Registry::default())
}
