//! The plugin, and the order of its systems.

use bevy_app::prelude::*;
use bevy_asset::{AssetApp, AssetEvent, AssetServer, Assets};
use bevy_ecs::prelude::*;
use dashkit::Registry;

use crate::arena::{self, Arena};
use crate::assets::{LevelAsset, LevelLoader, MovesetAsset, MovesetLoader};
use crate::character::MovementEvent;
use crate::host::{Alone, Host};
use crate::props::{self, Prop, Roster};
use crate::solid::Solid;
use crate::zone::{BashTarget, Zone};
use crate::{controls, interpolation, level, placement, tick};

/// Moves [`Character`](crate::Character)s in `FixedPostUpdate`, whose rate it sets to the first
/// character's moveset's.
pub struct DashkitPlugin {
    registry: Registry,
    planar: Option<bool>,
    /// Adds the systems that depend on whose colliders there are.
    pub(crate) host: Box<dyn Fn(&mut App) + Send + Sync>,
}

/// The parts of a tick, in order, in `FixedPostUpdate`. A game's `FixedUpdate` comes before them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DashkitSystems {
    /// The arena takes in levels, solids and zones, and new characters start.
    Prepare,
    /// Characters step in parallel, and then the scene advances.
    Step,
    /// Solids that moved carry and push characters.
    Ride,
    /// [`MovementEvent`]s are written, and the level's parts are moved.
    Report,
}

impl Default for DashkitPlugin {
    fn default() -> Self {
        Self { registry: Registry::default(), planar: None, host: Box::new(add_tick::<Alone>) }
    }
}

impl DashkitPlugin {
    /// Loads moveset files with these kinds of ability, so that they can name the game's own.
    #[must_use]
    pub fn with_abilities(self, registry: Registry) -> Self {
        Self { registry, ..self }
    }

    /// Says whether the game is 2D while it has no [`CurrentLevel`](crate::CurrentLevel).
    /// Otherwise the first character's moveset decides.
    #[must_use]
    pub fn planar(self, planar: bool) -> Self {
        Self { planar: Some(planar), ..self }
    }

    fn add_assets(&self, app: &mut App) {
        let world = app.world();
        if world.contains_resource::<AssetServer>()
            && !world.contains_resource::<Assets<MovesetAsset>>()
        {
            app.init_asset::<MovesetAsset>().init_asset::<LevelAsset>();
            app.register_asset_loader(MovesetLoader(self.registry.clone()));
            app.register_asset_loader(LevelLoader);
        }
    }
}

impl Plugin for DashkitPlugin {
    fn build(&self, app: &mut App) {
        use DashkitSystems::{Prepare, Report, Ride, Step};
        use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop};

        self.add_assets(app);
        app.init_resource::<Arena>().insert_resource(level::Planar(self.planar));
        app.add_message::<MovementEvent>();
        app.add_message::<AssetEvent<MovesetAsset>>().add_message::<AssetEvent<LevelAsset>>();
        app.add_observer(placement::unsettle).add_observer(placement::retire);
        add_prop::<Solid>(app);
        add_prop::<Zone>(app);
        add_prop::<BashTarget>(app);

        app.configure_sets(FixedPostUpdate, (Prepare, Step, Ride, Report).chain());
        app.add_systems(FixedFirst, interpolation::begin_span);
        app.add_systems(FixedPostUpdate, (arena::mark_absences, level::move_parts).in_set(Report));
        app.add_systems(
            RunFixedMainLoop,
            (
                (controls::read_devices, interpolation::restore).in_set(BeforeFixedMainLoop),
                (interpolation::blend, interpolation::draw_characters)
                    .chain()
                    .in_set(AfterFixedMainLoop),
            ),
        );
        #[cfg(feature = "mesh")]
        app.add_systems(FixedPostUpdate, crate::mesh::make_solids.before(Prepare));
        (self.host)(app);
    }

    /// The asset plugin may have been added after this one.
    fn finish(&self, app: &mut App) {
        self.add_assets(app);
    }
}

fn add_prop<P: Prop>(app: &mut App) {
    app.init_resource::<Roster<P>>().add_observer(props::forget::<P>);
}

pub(crate) fn add_tick<H: Host>(app: &mut App) {
    let prepare = (
        placement::follow_movesets,
        level::build_arena,
        props::follow::<Solid>,
        props::follow::<Zone>,
        props::follow::<BashTarget>,
        placement::follow_arena,
        placement::place::<H>,
        props::claim_obstacles::<Solid>,
    );
    app.add_systems(
        FixedPostUpdate,
        (
            prepare.chain().in_set(DashkitSystems::Prepare),
            tick::step::<H>.in_set(DashkitSystems::Step),
            tick::ride::<H>.in_set(DashkitSystems::Ride),
            tick::report::<H>.in_set(DashkitSystems::Report),
        ),
    );
}
