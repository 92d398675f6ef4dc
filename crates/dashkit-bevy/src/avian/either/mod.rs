//! All that is the same in 2D and in 3D.

mod colliders;
mod ledger;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use dashkit::{Event, math};
use dashkit_parry::Parry;

use super::avian::prelude::{ComputedMass, LinearVelocity, PhysicsSystems};
use super::{Shapes, avian, parry_pose};
use crate::avian::AvianSettings;
use crate::character::{Movement, Trail};
use crate::plugin::{DashkitPlugin, DashkitSystems, add_tick};
use ledger::Ledger;

pub(super) fn attach(mut plugin: DashkitPlugin, settings: AvianSettings) -> DashkitPlugin {
    use DashkitSystems::{Prepare, Ride, Step};
    plugin.host = Box::new(move |app| {
        app.insert_resource(settings).init_resource::<Ledger>().add_observer(ledger::forget);
        add_tick::<colliders::Avian>(app);
        app.configure_sets(
            FixedPostUpdate,
            (Step.before(PhysicsSystems::First), Ride.after(PhysicsSystems::Last)),
        );
        app.add_systems(
            FixedPostUpdate,
            (
                ledger::record::<false>.before(Prepare),
                push.after(Step).before(PhysicsSystems::First),
                ledger::record::<true>.after(PhysicsSystems::Last).before(Ride),
            ),
        );
    });
    plugin.planar(Shapes::PLANAR)
}

/// A character and the dynamic body that it pressed on go on at one speed, as in a soft collision.
fn push(
    ledger: Res<Ledger>,
    settings: Res<AvianSettings>,
    mut characters: Query<(&mut Movement, &Trail)>,
    mut bodies: Query<(&mut LinearVelocity, &ComputedMass)>,
) {
    if !(settings.mass.is_finite() && settings.mass > 0.0) {
        return;
    }
    for (mut movement, _) in characters.iter_mut().filter(|(_, trail)| trail.has_events) {
        let dashkit::Character { state, events, .. } = &mut movement.character;
        for event in &*events {
            let Event::Pushed { collider, velocity, .. } = *event else { continue };
            let body = ledger.get(collider).and_then(|entry| entry.dynamic_body);
            let Some(Ok((mut own, mass))) = body.map(|body| bodies.get_mut(body)) else { continue };
            let (way, speed) = (math::unit(velocity), velocity.length());
            let before = Shapes::from_host(own.0).dot(way);
            let share = mass.inverse() / (1.0 / settings.mass + mass.inverse());
            let gain = math::max(speed - before, 0.0) * share;
            own.0 += Shapes::to_host(way * gain);
            let lost = math::min(before + gain, speed) - state.velocity.dot(way);
            state.velocity += math::level(way) * math::max(lost, 0.0);
        }
    }
}
