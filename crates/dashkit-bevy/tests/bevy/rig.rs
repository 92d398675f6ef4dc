//! An app whose every update is one tick, and which keeps every event.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use dashkit_bevy::prelude::*;
use dashkit_formats::script::Script;

pub struct Rig(pub App);

#[derive(Resource, Default)]
struct Heard(Vec<MovementEvent>);

impl Rig {
    pub fn new() -> Self {
        Self::with(DashkitPlugin::default())
    }

    pub fn with<M>(plugins: impl bevy_app::Plugins<M>) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin)).add_plugins(plugins);
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).init_resource::<Heard>();
        app.add_systems(
            Last,
            |mut events: MessageReader<MovementEvent>, mut heard: ResMut<Heard>| {
                heard.0.extend(events.read());
            },
        );
        app.finish();
        // The first update only starts the clock.
        app.update();
        Self(app)
    }

    pub fn spawn(&mut self, bundle: impl Bundle, [x, y, z]: [f32; 3]) -> Entity {
        self.0.world_mut().spawn((bundle, Transform::from_xyz(x, y, z))).id()
    }

    /// Ground whose top is at y = 0.
    pub fn floor(&mut self) -> Entity {
        self.spawn(Solid::cuboid(2000.0, 16.0, 2000.0), [0.0, -8.0, 0.0])
    }

    pub fn character(&mut self, preset: &str, at: [f32; 3]) -> Entity {
        self.spawn(Character::from(Moveset::preset(preset).unwrap()), at)
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        self.0.world().get(entity)
    }

    pub fn edit<T: Component<Mutability = bevy_ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, T> {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    pub fn movement(&self, entity: Entity) -> &Movement {
        self.get(entity).unwrap()
    }

    pub fn arena(&self) -> &Arena {
        self.0.world().resource()
    }

    pub fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.0.update());
    }

    /// Plays script lines such as `10R 1RJ`.
    pub fn play(&mut self, character: Entity, lines: &str) {
        for input in Script::inline(lines).unwrap().inputs().unwrap() {
            self.edit::<Controls>(character).hold(input);
            self.0.update();
        }
    }

    /// The `other` entity of each event so far that `is` accepts.
    pub fn others(&self, is: impl Fn(&Happening) -> bool) -> Vec<Option<Entity>> {
        let heard = self.0.world().resource::<Heard>().0.iter();
        heard.filter(|heard| is(&heard.event)).map(|heard| heard.other).collect()
    }
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}
