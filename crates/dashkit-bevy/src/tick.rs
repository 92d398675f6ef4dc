//! One fixed tick: every character steps, the scene advances, riders follow, events go out.

use bevy_ecs::prelude::*;
use bevy_ecs::system::StaticSystemParam;
use bevy_transform::components::Transform;
use dashkit::Event;
use dashkit::world::ColliderId;

use crate::arena::Arena;
use crate::character::{Movement, MovementEvent, Trail};
use crate::controls::Controls;
use crate::host::Host;
use crate::interpolation::follow_teleport;

type Stepping<'a> = (&'a mut Movement, &'a mut Controls, &'a mut Trail, &'a Transform);

/// Whether the scene can wait while a character is frozen, as it does in `dashkit::Game`.
fn plays_alone<H: Host>(arena: &Arena, characters: usize) -> bool {
    characters == 1 && !H::MOVES && !arena.has_game_movers
}

pub(crate) fn step<H: Host>(
    mut arena: ResMut<Arena>,
    host: StaticSystemParam<H::Param>,
    mut characters: Query<Stepping>,
) {
    let (alone, planar) = (plays_alone::<H>(&arena, characters.count()), arena.is_planar());
    let Arena { world, scene, pace, .. } = &mut *arena;
    let begin = |movement: &mut Mut<Movement>, trail: &mut Trail, transform: &Transform| {
        follow_teleport(transform.translation, planar, trail, movement);
        trail.previous = movement.position();
    };
    H::with(&host, world, |geometry| {
        if alone && let Ok((mut movement, mut controls, mut trail, at)) = characters.single_mut() {
            begin(&mut movement, &mut trail, at);
            let dashkit::Character { moveset, state, events } = &mut movement.character;
            dashkit::step_alone(moveset, geometry, scene, state, &controls.0.take(), events);
            return trail.follow(&movement);
        }

        characters.par_iter_mut().for_each(|(mut movement, mut controls, mut trail, at)| {
            let trail = trail.bypass_change_detection();
            begin(&mut movement, trail, at);
            movement.step(geometry, scene, &controls.bypass_change_detection().0.take());
            trail.follow(&movement);
        });
        if !scene.words().is_empty() {
            characters.iter().for_each(|(movement, ..)| movement.act_on(geometry, scene));
            pace.as_ref().inspect(|(_, pace)| dashkit::advance_scene(pace, geometry, scene));
        }
    });
}

pub(crate) fn ride<H: Host>(
    arena: Res<Arena>,
    host: StaticSystemParam<H::Param>,
    mut characters: Query<(&mut Movement, &mut Trail)>,
) {
    H::with(&host, &arena.world, |geometry| {
        let moving = arena.scene.has_moving_solids() || geometry.has_moving_colliders();
        if moving && !plays_alone::<H>(&arena, characters.count()) {
            characters.par_iter_mut().for_each(|(mut movement, mut trail)| {
                geometry.carry(&mut movement, &arena.scene);
                trail.bypass_change_detection().follow(&movement);
            });
        }
    });
}

pub(crate) fn report<H: Host>(
    arena: Res<Arena>,
    host: StaticSystemParam<H::Param>,
    characters: Query<(Entity, &Trail, &Movement)>,
    mut messages: MessageWriter<MovementEvent>,
) {
    for (character, _, movement) in characters.iter().filter(|(_, trail, _)| trail.has_events) {
        messages.write_batch(movement.events.iter().map(|&event| {
            let other = subject(event, movement).and_then(|id| H::entity_of(&host, &arena, id));
            MovementEvent { character, event, other }
        }));
    }
}

/// The collider or object that an event is about.
fn subject(event: Event, movement: &Movement) -> Option<ColliderId> {
    match event {
        Event::Landed { .. } => movement.state.ground(),
        Event::Bumped { collider, .. } | Event::Pushed { collider, .. } => Some(collider),
        Event::Sprung { spring: object }
        | Event::Took { refill: object }
        | Event::Broke { solid: object }
        | Event::PickedUp { crystal: object }
        | Event::Released { crystal: object, .. }
        | Event::Bashed { target: object, .. }
        | Event::Entered { trigger: object }
        | Event::Exited { trigger: object } => Some(object.collider()),
        _ => None,
    }
}
