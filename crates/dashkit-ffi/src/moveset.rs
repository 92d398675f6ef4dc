//! Loading movesets.

use std::ffi::c_char;

use dashkit::{Error, Moveset, Registry};
use dashkit_formats::files::Files;

use crate::pointer::{create, free, output, shared, text};
use crate::status::{Attempt, DkStatus, guard};

/// How one kind of character moves. It never changes, so any thread may use it. A character keeps
/// its own share of it, so it may be freed at any time.
pub struct DkMoveset(pub(crate) Moveset);

/// Facts about a moveset.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct DkMovesetInfo {
    /// A hash of every setting that affects play. Peers must have equal ones.
    pub fingerprint: u64,
    /// Real seconds between steps: the host's fixed time step.
    pub step_seconds: f32,
    /// Half the body's width.
    pub radius: f32,
    /// The standing body's height.
    pub height: f32,
    /// Whether it is designed for 2D.
    pub planar: bool,
}

fn loaded(moveset: Result<Moveset, Error>) -> Attempt<DkMoveset> {
    moveset.map(DkMoveset).map_err(|error| DkStatus::BadMoveset.because(error))
}

/// Loads a preset by name, such as "parkour", or else a moveset file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_moveset_open(
    name: *const c_char,
    moveset: *mut *mut DkMoveset,
) -> DkStatus {
    guard(|| unsafe {
        create(moveset, "moveset", || {
            let (name, registry) = (text(name, "name")?, Registry::default());
            loaded(dashkit_formats::moveset::read(&registry, &Files::disk(), name, &[""; 0]))
        })
    })
}

/// Loads the text of a moveset file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_moveset_parse(
    toml: *const c_char,
    moveset: *mut *mut DkMoveset,
) -> DkStatus {
    guard(|| unsafe {
        create(moveset, "moveset", || loaded(Moveset::from_toml(text(toml, "toml")?)))
    })
}

/// Makes a copy of a moveset with one setting changed, such as "dash.speed=300".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_moveset_tune(
    moveset: *const DkMoveset,
    setting: *const c_char,
    tuned: *mut *mut DkMoveset,
) -> DkStatus {
    guard(|| unsafe {
        create(tuned, "tuned", || {
            loaded(shared(moveset, "moveset")?.0.tuned(&[text(setting, "setting")?]))
        })
    })
}

/// Describes a moveset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_moveset_info(
    moveset: *const DkMoveset,
    info: *mut DkMovesetInfo,
) -> DkStatus {
    guard(|| {
        let (DkMoveset(moveset), info) =
            unsafe { (shared(moveset, "moveset")?, output(info, "info")?) };
        info.write(DkMovesetInfo {
            fingerprint: moveset.fingerprint(),
            step_seconds: moveset.real_step(),
            radius: moveset.body().radius,
            height: moveset.body().height,
            planar: moveset.is_planar(),
        });
        Ok(())
    })
}

/// Frees a moveset. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_moveset_free(moveset: *mut DkMoveset) {
    guard(|| {
        unsafe { free(moveset) };
        Ok(())
    });
}
