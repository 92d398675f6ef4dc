//! Changing a level between ticks.

use std::sync::Arc;

use dashkit::World;
use dashkit::scene::{Object, ObjectId, Path};
use dashkit::world::ColliderId;

use crate::game::DkGame;
use crate::level::{DkCollider, DkObject};
use crate::pointer::{offer, output, shared, unique};
use crate::status::{Attempt, DkStatus, guard, invalid};
use crate::vector::{DkQuat, DkVec3, pose};

/// An object as it is now.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct DkPlacement {
    /// A solid's origin, the middle of a crystal's base, or the middle of anything else.
    pub position: DkVec3,
    /// How a solid is turned.
    pub rotation: DkQuat,
    /// Whether it is there: not taken, broken or removed.
    pub present: bool,
}

impl DkGame {
    fn object(&self, id: u32) -> Attempt<&Object> {
        self.scene.object(ObjectId(id)).ok_or_else(|| invalid(format!("there is no object {id}")))
    }

    fn world_mut(&mut self) -> &mut World {
        self.characters.iter_mut().for_each(|character| character.state.notice_changes());
        Arc::make_mut(&mut self.world)
    }
}

/// Adds a collider. Its id goes to `id`, which may be null. Snapshots do not hold colliders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_add_collider(
    game: *mut DkGame,
    collider: *const DkCollider,
    id: *mut u32,
) -> DkStatus {
    guard(|| unsafe {
        let game = unique(game, "game")?;
        let collider = shared(collider, "collider")?.build(game.scene.layout().planar)?;
        offer(id, game.world_mut().add(collider).0);
        Ok(())
    })
}

/// Takes a collider out. Its id is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_remove_collider(game: *mut DkGame, id: u32) -> DkStatus {
    guard(|| {
        let (game, collider) = (unsafe { unique(game, "game") }?, ColliderId(id));
        game.world
            .collider(collider)
            .ok_or_else(|| invalid(format!("there is no collider {id}")))?;
        game.world_mut().remove(collider);
        Ok(())
    })
}

/// Adds an object. Its id goes to `id`, which may be null. Earlier snapshots no longer fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_add_object(
    game: *mut DkGame,
    added: *const DkObject,
    id: *mut u32,
) -> DkStatus {
    guard(|| unsafe {
        let game = unique(game, "game")?;
        let object = shared(added, "added")?.build(game.scene.layout().planar)?;
        offer(id, game.scene.add(object).0);
        Ok(())
    })
}

/// Takes away a solid, a refill, a crystal, or anything that `dk_game_add_object` added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_remove_object(game: *mut DkGame, id: u32) -> DkStatus {
    guard(|| {
        let game = unsafe { unique(game, "game") }?;
        game.object(id)?;
        game.scene.remove(ObjectId(id));
        if game.scene.is_present(ObjectId(id)) {
            return Err(invalid(format!("object {id} is fixed; add it with `dk_game_add_object`")));
        }
        Ok(())
    })
}

/// Says where the next tick puts a platform or a character object, carrying its riders. A box or
/// a target from `dk_game_add_object` is moved at once, and is not turned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_move_object(
    game: *mut DkGame,
    id: u32,
    position: DkVec3,
    rotation: DkQuat,
) -> DkStatus {
    guard(|| {
        let game = unsafe { unique(game, "game") }?;
        let movable = match game.object(id)? {
            Object::Solid(solid) => solid.path == Path::Host,
            Object::Crystal { .. } => false,
            _ => id as usize >= game.first_added,
        };
        if !movable {
            return Err(invalid(format!("object {id} is fixed, or moves by itself")));
        }
        game.scene.move_to(ObjectId(id), pose(position, rotation)?);
        Ok(())
    })
}

/// Reads where an object is, for drawing it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dk_game_read_object(
    game: *const DkGame,
    id: u32,
    placement: *mut DkPlacement,
) -> DkStatus {
    guard(|| {
        let (game, placement) = unsafe { (shared(game, "game")?, output(placement, "placement")?) };
        game.object(id)?;
        let (scene, id) = (&game.scene, ObjectId(id));
        let middle = || dashkit::math::Pose::at(scene.bounds(id).unwrap_or_default().center());
        let pose = scene.solid(id.collider()).map_or_else(middle, |solid| *solid.pose);
        let [x, y, z, w] = glam::Quat::from_mat3(&pose.rotation).to_array();
        let (position, rotation) = (pose.position.into(), DkQuat { x, y, z, w });
        placement.write(DkPlacement { position, rotation, present: scene.is_present(id) });
        Ok(())
    })
}
