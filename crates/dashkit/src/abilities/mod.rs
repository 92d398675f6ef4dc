//! The built-in abilities. Each struct is the TOML table of one `kind`.

mod air_jump;
mod burst_dash;
mod carry;
mod climb;
mod dream_dash;

pub use air_jump::AirJump;
pub use burst_dash::BurstDash;
pub use carry::Carry;
pub use climb::Climb;
pub use dream_dash::DreamDash;
