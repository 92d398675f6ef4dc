//! The walking benchmark with dashkit on Rapier's own colliders.

use dashkit_rapier::dim3::Cast;
use rapier3d::prelude::{Group, InteractionGroups};

use crate::Outcome;
use crate::grounds::Ground;
use crate::timing::timed;
use crate::walkers::{MOVES, Ours, Rapier, TICKS};

/// Walks everyone as a `Cast`. Gives the seconds in dashkit, and the mean distance from the start.
/// Rapier's own step is left out, as it is for Rapier's controller.
fn walk(ground: &Ground) -> Result<(f64, f32), Box<dyn std::error::Error>> {
    let (Ours { moveset, starts, .. }, mut physics) =
        (Ours::new(ground)?, Rapier::new(ground)?.world);
    let (mut cast, mut seconds) = (Cast::default(), 0.0);
    // Rapier's walkers pass through each other too.
    let groups =
        InteractionGroups::all().with_memberships(Group::GROUP_1).with_filter(Group::GROUP_2);
    for (state, _) in &starts {
        let index = cast.spawn(&mut physics, moveset.clone(), state.position(), groups)?;
        cast.actors_mut()[index].character.state.velocity = state.velocity;
    }
    for _ in 0..TICKS {
        seconds += timed(|| cast.step(&mut physics, starts.iter().map(|(_, input)| input))).0;
        physics.step();
        seconds += timed(|| cast.ride(&physics)).0;
    }
    let moves = cast.actors().iter().zip(&starts).map(|(end, (start, _))| {
        dashkit::math::level(end.character.state.position() - start.position()).length()
    });
    Ok((seconds, moves.sum::<f32>() / starts.len() as f32))
}

fn compare(name: &str, ground: &Ground) -> Outcome {
    let rapier = Rapier::new(ground)?;
    let mut best = [(f64::INFINITY, 0.0); 2];
    for _ in 0..3 {
        let round = [walk(ground)?, timed(|| rapier.walk())];
        best = [0, 1].map(|side| dashkit::math::min(best[side], round[side]));
    }
    let [(ours, our_way), (theirs, their_way)] = best.map(|(time, way)| (time * 1e9 / MOVES, way));
    let ratio = theirs / ours;
    println!(
        "| {name} | {ours:.0} ns | {theirs:.0} ns | {ratio:.1}x | {our_way:.1} m | {their_way:.1} m |"
    );
    Ok(())
}

pub fn run() -> Outcome {
    println!("{}", crate::walking::HEADER);
    compare("Flat terrain", &Ground::flat())?;
    compare("Hills", &Ground::hills(256))?;
    compare("One large box", &Ground::one_box())?;
    compare("128 x 128 flush boxes", &Ground::flush_boxes())
}
