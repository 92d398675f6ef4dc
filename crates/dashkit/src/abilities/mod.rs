//! The built-in abilities. Each is the TOML table of one `kind`, beside the type of its memory.

mod air_jump;
mod bash;
mod burst_dash;
mod carry;
mod charge;
mod climb;
mod dream_dash;
mod landing_dash;
mod ramp_dash;
mod slide;

pub use air_jump::AirJump;
pub use bash::{Bash, Bashing};
pub use burst_dash::{BurstDash, Dashing};
pub use carry::{Carry, Carrying};
pub use charge::{Charge, ChargeLook, Charging};
pub use climb::{Climb, Climbing};
pub use dream_dash::DreamDash;
pub use landing_dash::{LandingDash, Plan};
pub use ramp_dash::{RampDash, Ramping};
pub use slide::Slide;
