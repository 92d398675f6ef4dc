//! One character during one tick: what an ability reads, and what it can ask for.

use glam::{Vec2, Vec3};

use super::{Slot, Stage, Traits, Trigger};
use crate::error::Error;
use crate::event::{AbilityId, Death, Event, Events};
use crate::input::{Button, Input};
use crate::math;
use crate::movers::{Body, Mover};
use crate::scene::{ObjectId, Scene};
use crate::settings::{MoverKind, Settings};
use crate::state::{Flags, State};
use crate::units::{Freeze, Ticks};
use crate::world::{ColliderId, Layers};

/// A moveset as the tick uses it, with everything worked out at load.
pub(crate) struct Rules {
    pub settings: Settings,
    pub slots: Vec<Slot>,
    pub dt: f32,
    pub body: Body,
    pub grain: f32,
    pub dash: Option<AbilityId>,
    pub shared_at: usize,
    /// Sets of abilities, as bits.
    pub listeners: [u16; Stage::COUNT],
    pub latched: u16,
    pub windowed: u16,
    pub aimed: u16,
    /// Sets of buttons, as bits.
    pub bound_buttons: u16,
    pub buffered_buttons: u16,
}

impl Rules {
    pub fn new(settings: Settings, mut slots: Vec<Slot>) -> Result<Self, Error> {
        let shared_at = Slot::lay_out(&mut slots)?;
        let those = |is: fn(&Slot) -> bool| slots.iter().filter(move |slot| is(slot));
        let abilities = |is| those(is).fold(0, |all, slot| all | slot.id.bit());
        let buttons = |is| those(is).fold(0, |all, slot| all | slot.gate.buttons);
        let size = settings.body;
        Ok(Self {
            dt: settings.time.dt(),
            body: Body {
                shape: size.shape,
                radius: size.radius,
                height: size.height,
                skin: size.skin,
                step_height: size.step_height,
                snap_distance: size.snap_distance,
                // The allowance keeps a slope of exactly the limit walkable.
                floor_normal_y: math::sin_cos(size.slope_limit).1 - 1e-4,
                layers: Layers::all(),
                ignore: ColliderId::NONE,
            },
            grain: if settings.mover == MoverKind::Pixel { 1.0 } else { size.height / 16.0 },
            dash: those(|slot| slot.name == "dash").next().map(|slot| slot.id),
            shared_at,
            listeners: Slot::listeners(&slots),
            latched: abilities(|slot| slot.latch_at.is_some()),
            windowed: abilities(|slot| slot.gate.watches_presses()),
            aimed: abilities(|slot| slot.gate.trigger == Trigger::Release),
            bound_buttons: buttons(|_| true),
            buffered_buttons: buttons(|s| {
                !matches!(s.gate.trigger, Trigger::Hold | Trigger::Release)
            }) | 1 << Button::Jump as u16
                | 1 << Button::Pause as u16,
            settings,
            slots,
        })
    }

    /// The abilities in a set, in order.
    #[inline]
    pub fn among(&self, mut set: u16) -> impl Iterator<Item = &Slot> {
        std::iter::from_fn(move || {
            let slot = self.slots.get(set.trailing_zeros() as usize)?;
            set &= set - 1;
            Some(slot)
        })
    }

    /// The body that a state has now.
    #[inline]
    pub fn body_of(&self, state: &State) -> Body {
        let size = &self.settings.body;
        let height = if state.is_crouched() { size.crouch_height } else { size.height };
        Body { height, ignore: state.obstacle, ..self.body }
    }
}

/// This tick's input, with its edges found. Buttons are bits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reading {
    pub held: u16,
    /// Pressed now, or earlier and still waiting.
    pub pressed: u16,
    pub released: u16,
    /// The direction keys that count, as the bits of left, right, up and down.
    pub directions: u8,
    /// The stick or the keys that stand for it: x right and y up.
    pub axes: Vec2,
}

/// Changes to locomotion that last for one tick. A lingering ability sets them at
/// [`Stage::Choose`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Modifiers {
    /// Top running speed.
    pub top_speed: f32,
    /// Multiplies the slowing when nothing steers.
    pub drag: f32,
    /// Multiplies gravity.
    pub gravity: f32,
    /// Whether one-way platforms help a rising body through.
    pub one_way_assist: bool,
    /// Whether a body on the ground keeps to it, following slopes and steps.
    pub hug_ground: bool,
}

/// One character during one tick.
pub struct Tick<'a> {
    /// The character. Set its velocity; only the mover changes its position.
    pub state: &'a mut State,
    /// The moveset's settings.
    pub settings: &'a Settings,
    /// The level's objects.
    pub scene: &'a Scene,
    /// What the player holds.
    pub input: &'a Input,
    /// Seconds in this tick.
    pub dt: f32,
    /// Changes to this tick's locomotion.
    pub modifiers: Modifiers,
    pub(crate) rules: &'a Rules,
    pub(crate) mover: &'a dyn Mover,
    pub(crate) events: &'a mut Events,
    pub(crate) body: Body,
    pub(crate) traits: Traits,
    pub(crate) reading: Reading,
    pub(crate) steer: Vec3,
    /// The velocity to move at, less the velocity to end with.
    pub(crate) lead: Vec3,
    pub(crate) planar: bool,
    pub(crate) grounded: bool,
    /// The body has been moved since its ground was found.
    pub(crate) unsettled: bool,
    /// An ability has made this tick's move itself.
    pub(crate) adopted: bool,
    pub(crate) caller: Option<AbilityId>,
    pub(crate) handed_over: bool,
    pub(crate) restarted: bool,
}

impl<'a> Tick<'a> {
    #[inline]
    pub(crate) fn new(
        rules: &'a Rules,
        mover: &'a dyn Mover,
        scene: &'a Scene,
        state: &'a mut State,
        input: &'a Input,
        events: &'a mut Events,
    ) -> Self {
        let traits = rules.active(state).map_or(Traits::empty(), |slot| slot.traits);
        let mut tick = Self {
            body: rules.body_of(state),
            grounded: state.is_grounded(),
            state,
            settings: &rules.settings,
            scene,
            input,
            dt: rules.dt,
            modifiers: Modifiers {
                top_speed: rules.settings.run.speed,
                drag: 1.0,
                gravity: 1.0,
                one_way_assist: true,
                hug_ground: true,
            },
            rules,
            mover,
            events,
            traits,
            reading: Reading::default(),
            steer: Vec3::ZERO,
            lead: Vec3::ZERO,
            planar: scene.layout().planar,
            unsettled: false,
            adopted: false,
            caller: None,
            handed_over: false,
            restarted: false,
        };
        tick.wear(traits);
        tick
    }

    #[inline]
    pub(super) fn wear(&mut self, traits: Traits) {
        self.traits = traits;
        self.body.layers.set(Layers::CHARACTER, !traits.contains(Traits::SLIPS_PAST_CHARACTERS));
    }

    pub(super) fn calling_slot(&self) -> Option<&'a Slot> {
        self.rules.slot(self.caller?)
    }

    /// The body as it is now.
    #[inline]
    pub fn body(&self) -> Body {
        self.body
    }

    /// The traits of the active ability.
    #[inline]
    pub fn traits(&self) -> Traits {
        self.traits
    }

    /// The middle of the body.
    #[inline]
    pub fn center(&self) -> Vec3 {
        self.state.feet() + Vec3::Y * (self.body.height * 0.5)
    }

    /// Whether the character is held to the plane z = 0.
    #[inline]
    pub fn is_planar(&self) -> bool {
        self.planar
    }

    /// Whether the character stood on something when this tick began.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.grounded
    }

    /// Whether the calling ability is the active one, rather than lingering or idle.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.caller == self.state.active()
    }

    /// Whether the ability that is beginning has interrupted itself.
    pub fn is_restart(&self) -> bool {
        self.restarted
    }

    /// Whether another ability has just replied [`HandOver`](super::Reply::HandOver).
    pub fn is_hand_over(&self) -> bool {
        self.handed_over
    }

    /// The smallest distance worth probing: a pixel, or a sixteenth of a swept body's height.
    #[inline]
    pub fn grain(&self) -> f32 {
        self.rules.grain
    }

    /// One grain, two grains and so on up to `reach`, and never more than 64 of them.
    #[inline]
    pub fn grains(&self, reach: f32) -> impl DoubleEndedIterator<Item = f32> + Clone + use<> {
        let grain = self.grain();
        (1..=math::min(reach / grain + 0.5, 64.0) as u8).map(move |n| f32::from(n) * grain)
    }

    /// What a rate a second comes to in this tick.
    #[inline]
    pub fn per_tick(&self, rate: f32) -> f32 {
        self.scaled_per_tick(rate, 1.0)
    }

    /// The same with a multiplier, rounded only once.
    #[inline]
    pub fn scaled_per_tick(&self, rate: f32, multiplier: f32) -> f32 {
        (f64::from(rate) * f64::from(multiplier) * f64::from(self.dt)) as f32
    }

    /// Whether a button is down.
    #[inline]
    pub fn held(&self, button: Button) -> bool {
        self.reading.held >> button as u16 & 1 != 0
    }

    /// Whether a press of a button is waiting to be acted on.
    #[inline]
    pub fn pressed(&self, button: Button) -> bool {
        self.reading.pressed >> button as u16 & 1 != 0
    }

    /// Marks a press as acted on.
    #[inline]
    pub fn consume(&mut self, button: Button) {
        self.consume_buttons(1 << button as u16);
    }

    pub(crate) fn consume_buttons(&mut self, buttons: u16) {
        self.reading.pressed &= !buttons;
        let mut waiting = self.state.buffered & buttons;
        self.state.buffered &= !buttons;
        while let Some(buffer) = self.state.buffers.get_mut(waiting.trailing_zeros() as usize) {
            *buffer = 0;
            waiting &= waiting - 1;
        }
    }

    /// Where the player steers: a level vector of length 1 at most, relative to the camera in 3D.
    #[inline]
    pub fn steer(&self) -> Vec3 {
        self.steer
    }

    /// The stick, or the direction keys as one: x right and y up.
    #[inline]
    pub fn axes(&self) -> Vec2 {
        self.reading.axes
    }

    /// 1 while up is held and -1 while down is. In 3D those steer instead, and this is 0.
    #[inline]
    pub fn vertical(&self) -> f32 {
        let y = self.reading.axes.y;
        let engaged = self.planar && y.abs() >= self.settings.input.vertical_threshold;
        if engaged { math::sign(y) } else { 0.0 }
    }

    /// Holds steering to a level direction for a while, from the next tick.
    pub fn lock_steering(&mut self, direction: Vec3, time: Ticks) {
        self.state.steer = Vec2::new(direction.x, direction.z) + 0.0;
        self.state.timers.steer_lock = time.0;
    }

    /// The steering of the tick before, during [`Stage::Begin`].
    pub fn last_steer(&self) -> Vec3 {
        math::from_xz(self.state.steer)
    }

    /// Sets the level part of the velocity.
    #[inline]
    pub fn set_level_velocity(&mut self, velocity: Vec3) {
        self.state.velocity = velocity.with_y(self.state.velocity.y);
    }

    /// Moves at `velocity` during this tick, while ending it with the state's velocity as it is
    /// now. The mean of a changing speed gives the same distance at any tick rate.
    #[inline]
    pub fn move_at(&mut self, velocity: Vec3) {
        self.lead = velocity - self.state.velocity;
    }

    /// Lowers or raises the body. It rises only if there is room.
    #[inline]
    pub fn set_crouched(&mut self, crouched: bool) {
        if crouched != self.state.is_crouched() && (crouched || self.has_room_to_stand()) {
            self.state.flags.set(Flags::CROUCHED, crouched);
            self.body.height = self.rules.body_of(self.state).height;
            self.emit(if crouched { Event::Crouched } else { Event::Stood });
        }
    }

    /// Stops time for the next frames, which only read input.
    pub fn freeze(&mut self, time: Freeze) {
        self.state.freeze = self.state.freeze.max(time.0);
    }

    /// Says whether the calling ability keeps its memory and hears of every stage when it is not
    /// active. This holds until it says otherwise.
    #[inline]
    pub fn linger(&mut self, linger: bool) {
        let bit = self.caller.map_or(0, AbilityId::bit);
        self.state.lingering = self.state.lingering & !bit | if linger { bit } else { 0 };
    }

    /// Reports an event.
    #[inline]
    pub fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Reports a named moment of the calling ability.
    pub fn cue(&mut self, name: &'static str, vector: Vec3) {
        if let Some(ability) = self.caller {
            self.emit(Event::Cue { ability, name, vector });
        }
    }

    /// Kills the character.
    pub fn die(&mut self, cause: Death) {
        if !self.state.has(Flags::DEAD) {
            self.state.flags.insert(Flags::DEAD);
            self.state.velocity = Vec3::ZERO;
            self.emit(Event::Died { cause });
        }
    }

    /// Whether stamina is too low to grab anything.
    pub fn is_tired(&self) -> bool {
        let stamina = &self.settings.stamina;
        let refund = if self.state.timers.refund > 0 { stamina.jump_cost } else { 0.0 };
        self.state.stamina + refund < stamina.tired
    }

    /// The crystal that the character carries.
    pub fn carried(&self) -> Option<ObjectId> {
        self.scene.crystals().get(usize::from(self.state.carrying).wrapping_sub(1)).copied()
    }

    /// Takes hold of one of the scene's first 255 crystals.
    pub fn pick_up(&mut self, crystal: ObjectId) {
        let place = self.scene.crystals().iter().take(255).position(|id| *id == crystal);
        if let Some(place) = place {
            self.state.carrying = place as u8 + 1;
            self.emit(Event::PickedUp { crystal });
        }
    }

    /// Lets go of the carried crystal.
    pub fn release(&mut self, velocity: Vec3) {
        if let Some(crystal) = self.carried() {
            self.emit(Event::Released { crystal, velocity });
        }
        self.state.carrying = 0;
    }
}
