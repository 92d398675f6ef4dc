// dashkit's C API. This file is generated from the crate dashkit-ffi; docs/c-api.md is its manual.
//
// - A function that can fail returns a DkStatus, and dk_last_error() has the message.
// - A null pointer is an error, unless the function says otherwise or its count is 0.
// - Text is UTF-8 that ends in a zero byte.
// - A function with `buffer`, `capacity` and `count` writes how many results there are to `count`,
//   which may be null. A null buffer with a capacity of 0 asks only for that number.

#ifndef DASHKIT_H
#define DASHKIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The version of the functions and structs in the header. It changes whenever a program built
// against the last one could not use this library.
#define DK_ABI_VERSION 1

// Stands in for an id where there is none.
#define DK_NONE 4294967295

// The most events that one character has in one tick.
#define DK_EVENTS_PER_CHARACTER 24

// What came of a call. After any code but `Ok`, `dk_last_error` has the reason.
enum DkStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It worked.
  DK_STATUS_OK = 0,
  // A null pointer, text that is not UTF-8, or an index, name or number out of range.
  DK_STATUS_INVALID_ARGUMENT = 1,
  // The moveset cannot be read or used.
  DK_STATUS_BAD_MOVESET = 2,
  // The level cannot be read or used.
  DK_STATUS_BAD_LEVEL = 3,
  // The script cannot be read or used.
  DK_STATUS_BAD_SCRIPT = 4,
  // The character cannot start there.
  DK_STATUS_BAD_SPAWN = 5,
  // The snapshot is damaged, or is of another version, moveset or game.
  DK_STATUS_BAD_SNAPSHOT = 6,
  // The buffer is too small. The count that it needs has been written.
  DK_STATUS_BUFFER_TOO_SMALL = 7,
  // A fault in dashkit. The game can still be freed, but its state may be half updated.
  DK_STATUS_INTERNAL = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DkStatus DkStatus;
#else
typedef uint32_t DkStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened, and the fields of `DkEvent` that tell of it.
enum DkEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A jump. `name` is its kind, such as "jump", "wall_jump" or "air_jump".
  DK_EVENT_KIND_JUMPED = 0,
  // The feet met ground with this `tag`, falling at `speed`.
  DK_EVENT_KIND_LANDED = 1,
  // The feet left the ground.
  DK_EVENT_KIND_LEFT_GROUND = 2,
  // A wall or ceiling took `speed` away. `vector` is its normal. It has one of the two ids.
  DK_EVENT_KIND_BUMPED = 3,
  // A step, a snap or a correction moved the body at once by `vector`. A camera smooths this out.
  DK_EVENT_KIND_SHIFTED = 4,
  // The body got lower.
  DK_EVENT_KIND_CROUCHED = 5,
  // The body regained its height.
  DK_EVENT_KIND_STOOD = 6,
  // `ability` became active.
  DK_EVENT_KIND_STARTED = 7,
  // `ability` ended. `name` is "finished", "cancelled", "blocked" or "interrupted".
  DK_EVENT_KIND_ENDED = 8,
  // A moment of `ability` with a `name`, and a direction or place in `vector`.
  DK_EVENT_KIND_CUE = 9,
  // The button of `ability` is held, and letting go now would end at `point`.
  DK_EVENT_KIND_AIMING = 10,
  // `ability` got charges back.
  DK_EVENT_KIND_RECHARGED = 11,
  // The spring `object_id` launched the character.
  DK_EVENT_KIND_SPRUNG = 12,
  // The refill `object_id` was taken.
  DK_EVENT_KIND_TOOK = 13,
  // The solid `object_id` was broken.
  DK_EVENT_KIND_BROKE = 14,
  // The crystal `object_id` was picked up.
  DK_EVENT_KIND_PICKED_UP = 15,
  // The crystal `object_id` was let go at the velocity `vector`.
  DK_EVENT_KIND_RELEASED = 16,
  // The target `object_id` was thrown along `vector`.
  DK_EVENT_KIND_BASHED = 17,
  // The body pressed on the solid `object_id` at `point`, at the velocity `vector`.
  DK_EVENT_KIND_PUSHED = 18,
  // The body came into the trigger `object_id`.
  DK_EVENT_KIND_ENTERED = 19,
  // The body left the trigger `object_id`.
  DK_EVENT_KIND_EXITED = 20,
  // The body crossed into `room`.
  DK_EVENT_KIND_CHANGED_ROOM = 21,
  // The goal was reached.
  DK_EVENT_KIND_REACHED_GOAL = 22,
  // The character died. `name` is "hazard", "fell", "crushed" or "lost_crystal".
  DK_EVENT_KIND_DIED = 23,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DkEventKind DkEventKind;
#else
typedef uint32_t DkEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The bits of `DkInput.keys`. A second key presses its button again while the first is held. The
// aim directions do not steer, and the move directions do not aim.
enum DkKey
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  DK_KEY_JUMP = 1,
  DK_KEY_DASH = 2,
  DK_KEY_CROUCH_DASH = 4,
  DK_KEY_GRAB = 8,
  DK_KEY_BASH = 16,
  DK_KEY_LAUNCH = 32,
  DK_KEY_PAUSE = 64,
  DK_KEY_SPARE_A = 128,
  DK_KEY_SPARE_B = 256,
  DK_KEY_SPARE_C = 512,
  DK_KEY_SPARE_D = 1024,
  DK_KEY_SECOND_JUMP = 2048,
  DK_KEY_SECOND_DASH = 4096,
  DK_KEY_SECOND_CROUCH_DASH = 8192,
  DK_KEY_SECOND_GRAB = 16384,
  DK_KEY_LEFT = 65536,
  DK_KEY_RIGHT = 131072,
  DK_KEY_UP = 262144,
  DK_KEY_DOWN = 524288,
  DK_KEY_AIM_LEFT = 1048576,
  DK_KEY_AIM_RIGHT = 2097152,
  DK_KEY_AIM_UP = 4194304,
  DK_KEY_AIM_DOWN = 8388608,
  DK_KEY_MOVE_LEFT = 16777216,
  DK_KEY_MOVE_RIGHT = 33554432,
  DK_KEY_MOVE_UP = 67108864,
  DK_KEY_MOVE_DOWN = 134217728,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DkKey DkKey;
#else
typedef uint32_t DkKey;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The shape of a `DkCollider`, and the fields that describe it.
enum DkShape
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A box of `size` around the position. In 2D its depth is ignored.
  DK_SHAPE_BOX = 0,
  // An upright capsule around the position, `size.x` wide and `size.y` high.
  DK_SHAPE_CAPSULE = 1,
  // 3D: the convex hull of `points`.
  DK_SHAPE_CONVEX = 2,
  // 3D: triangles, each three `indices` into `points`. Both sides block.
  DK_SHAPE_MESH = 3,
  // 2D: the filled outline of `points`, convex or not.
  DK_SHAPE_POLYGON = 4,
  // 2D: an open chain of lines through `points`.
  DK_SHAPE_POLYLINE = 5,
  // 2D: `tiles`, each `size.x` wide, with their lower left corner at the position.
  DK_SHAPE_TILES = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DkShape DkShape;
#else
typedef uint32_t DkShape;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a `DkObject` is. The first four are solids, with a `collider`. The rest are a box of `size`
// around `position`, or just that point.
enum DkObjectKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A solid that carries and pushes characters. `dk_game_move_object` moves it.
  DK_OBJECT_KIND_PLATFORM = 0,
  // A solid that a dash can break.
  DK_OBJECT_KIND_BREAKABLE = 1,
  // A solid that a dash can pass through.
  DK_OBJECT_KIND_DREAM_BLOCK = 2,
  // A solid that stands for another character. `dk_game_move_object` moves it.
  DK_OBJECT_KIND_CHARACTER = 3,
  // A box that kills, unless the character moves along `facing`. With no facing it always kills.
  DK_OBJECT_KIND_SPIKES = 4,
  // A box that launches a character along `facing`: up, which is the default, or sideways.
  DK_OBJECT_KIND_SPRING = 5,
  // A box that restores dashes and stamina.
  DK_OBJECT_KIND_REFILL = 6,
  // A box that reports characters that enter and leave.
  DK_OBJECT_KIND_TRIGGER = 7,
  // A box that ends the run.
  DK_OBJECT_KIND_GOAL = 8,
  // A point to bash.
  DK_OBJECT_KIND_TARGET = 9,
  // A crystal to carry, by the middle of its base.
  DK_OBJECT_KIND_CRYSTAL = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DkObjectKind DkObjectKind;
#else
typedef uint32_t DkObjectKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A level and its characters, which are numbered from 0. One thread at a time may use it.
typedef struct DkGame DkGame;

// How one kind of character moves. It never changes, so any thread may use it. A character keeps
// its own share of it, so it may be freed at any time.
typedef struct DkMoveset DkMoveset;

// A point or a direction: right-handed, y up, in the moveset's units. In 2D, z is 0.
typedef struct DkVec3 {
  float x;
  float y;
  float z;
} DkVec3;

// A character after the last tick.
typedef struct DkCharacter {
  // The active ability's name, or "normal". The text lasts as long as the game.
  const char *mode;
  // The middle of the feet.
  struct DkVec3 position;
  // Length a second. On a platform it is relative to the platform.
  struct DkVec3 velocity;
  // The level unit vector that it faces.
  struct DkVec3 facing;
  // The unit normal of its ground, or straight up in the air.
  struct DkVec3 ground_normal;
  // With `has_preview`: where the ability whose button is held would land if let go now.
  struct DkVec3 preview;
  // The body's height now.
  float height;
  // What is left for climbing.
  float stamina;
  // The charges of the ability named "dash".
  uint8_t dashes;
  // Whether it stands on something.
  bool grounded;
  // Whether the body is at its lower height.
  bool crouched;
  // Whether it is sliding down a wall.
  bool wall_sliding;
  // Whether it holds a crystal.
  bool carrying;
  // Whether the last tick was frozen or paused.
  bool frozen;
  // Whether it has died. `dk_character_teleport` revives it.
  bool dead;
  // Whether it has reached the goal.
  bool at_goal;
  // Whether there is a `preview`.
  bool has_preview;
} DkCharacter;

// One of a character's abilities.
typedef struct DkAbility {
  // Ticks until its cooldown is over.
  uint16_t cooldown;
  // The uses that it has left, or 0 if it has no limit.
  uint8_t charges;
  // Whether it is locked.
  bool locked;
} DkAbility;

// One thing that happened to a character. A field that its kind does not use is zero, "" or
// `DK_NONE`. Its text lasts as long as the game.
typedef struct DkEvent {
  // The character's number.
  size_t character;
  // The ability's name in the moveset.
  const char *ability;
  // A kind, a reason or a cue.
  const char *name;
  // What happened.
  DkEventKind kind;
  // The object that it happened with.
  uint32_t object_id;
  // The collider that it happened with.
  uint32_t collider_id;
  // A surface, to compare with `dk_tag`'s result.
  uint32_t tag;
  // A room, by its index in the level.
  uint32_t room;
  // Length a second.
  float speed;
  // A place.
  struct DkVec3 point;
  // A direction, an offset or a velocity.
  struct DkVec3 vector;
} DkEvent;

// A turn, as a quaternion of any length. All zeros is no turn.
typedef struct DkQuat {
  float x;
  float y;
  float z;
  float w;
} DkQuat;

// A shape in a place. Start from all zeros. Its arrays are copied.
typedef struct DkCollider {
  // A `DkShape`.
  uint32_t shape;
  // Where its origin is.
  struct DkVec3 position;
  // How it is turned about that origin.
  struct DkQuat rotation;
  // Its whole extent along each axis.
  struct DkVec3 size;
  // Corners, from its origin.
  const struct DkVec3 *points;
  // How many points there are.
  size_t point_count;
  // Three for each triangle.
  const uint32_t *indices;
  // How many indices there are.
  size_t index_count;
  // A byte for each tile, row by row from the lowest. Any but 0 is solid.
  const uint8_t *tiles;
  // Tiles across.
  uint32_t columns;
  // Tiles up.
  uint32_t rows;
  // The name of its surface, such as "grass", or null for "ground". "deadly" kills.
  const char *tag;
  // Whether it only stops a character that comes down on it from above.
  bool one_way;
} DkCollider;

// Something that acts or changes, and so is saved in a snapshot. Start from all zeros.
typedef struct DkObject {
  // A `DkObjectKind`.
  uint32_t kind;
  // A solid's shape and starting place.
  struct DkCollider collider;
  // With `speed`: a solid goes this far and back for ever, and the host does not move it.
  struct DkVec3 travel;
  // The speed of that travel.
  float speed;
  // The middle of anything but a solid.
  struct DkVec3 position;
  // The whole extent of a box. In 2D its depth is ignored.
  struct DkVec3 size;
  // The way that spikes or a spring point.
  struct DkVec3 facing;
  // Seconds until a refill comes back. At 0 it is used once.
  float returns_after;
  // Of the targets in range, the one with the highest priority is bashed.
  int32_t priority;
  // The dashes that a refill grants, or 0 for the moveset's own number.
  uint8_t charges;
} DkObject;

// A level. Each collider's id and each object's id is its index here.
typedef struct DkLevel {
  // What stands still.
  const struct DkCollider *colliders;
  // How many colliders there are.
  size_t collider_count;
  // What acts or changes.
  const struct DkObject *objects;
  // How many objects there are.
  size_t object_count;
  // With `has_floor`: a character whose head is below this height has fallen out, and dies.
  float floor;
  // Whether `floor` counts.
  bool has_floor;
  // Whether it is 2D: characters are held to the plane z = 0.
  bool planar;
} DkLevel;

// Facts about a game.
typedef struct DkGameInfo {
  // How many characters there are.
  size_t character_count;
  // How many objects there have been. Their ids are below this.
  size_t object_count;
  // A level file's units in one of the game's. A 2D file also has y down.
  float level_units;
  // Whether it is 2D.
  bool planar;
} DkGameInfo;

// Everything held during one step. All zeros holds nothing.
typedef struct DkInput {
  // `DkKey` bits.
  uint32_t keys;
  // The stick's direction, from 0 to 360 degrees clockwise from up. See `dk_input_set_stick`.
  float stick_angle;
  // How far the stick is pushed, from 0 to 1.
  float stick_magnitude;
  // 3D: degrees that the view is turned to the left. At 0, up is -z and right is +x.
  float camera_yaw;
  // 3D: degrees that the view is tilted up.
  float camera_pitch;
} DkInput;

// Facts about a moveset.
typedef struct DkMovesetInfo {
  // A hash of every setting that affects play. Peers must have equal ones.
  uint64_t fingerprint;
  // Real seconds between steps: the host's fixed time step.
  float step_seconds;
  // Half the body's width.
  float radius;
  // The standing body's height.
  float height;
  // Whether it is designed for 2D.
  bool planar;
} DkMovesetInfo;

// An object as it is now.
typedef struct DkPlacement {
  // A solid's origin, the middle of a crystal's base, or the middle of anything else.
  struct DkVec3 position;
  // How a solid is turned.
  struct DkQuat rotation;
  // Whether it is there: not taken, broken or removed.
  bool present;
} DkPlacement;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The `DK_ABI_VERSION` that this library was built with. Compare the two at start-up.
uint32_t dk_abi_version(void);

// Adds a character with the middle of its feet at `position`. Its number goes to `character`,
// which may be null.
DkStatus dk_game_spawn(struct DkGame *game,
                       const struct DkMoveset *moveset,
                       struct DkVec3 position,
                       size_t *character);

// Takes a character out. The last character takes its number.
DkStatus dk_game_despawn(struct DkGame *game, size_t character);

// Reads the middle of every character's feet.
DkStatus dk_game_positions(const struct DkGame *game,
                           struct DkVec3 *buffer,
                           size_t capacity,
                           size_t *count);

// Reads one character.
DkStatus dk_character_read(const struct DkGame *game, size_t character, struct DkCharacter *view);

// Reads one of a character's abilities, by its name in the moveset.
DkStatus dk_character_ability(const struct DkGame *game,
                              size_t character,
                              const char *name,
                              struct DkAbility *ability);

// Locks or unlocks an ability, or "jump", "crouch", "wall_slide" or "wall_jump".
DkStatus dk_character_lock(struct DkGame *game, size_t character, const char *name, bool locked);

// Puts a character somewhere else, alive and at rest.
DkStatus dk_character_teleport(struct DkGame *game, size_t character, struct DkVec3 position);

// Knocks a character: adds to its velocity and interrupts its ability.
DkStatus dk_character_impulse(struct DkGame *game, size_t character, struct DkVec3 velocity);

// Turns a character to face along a direction.
DkStatus dk_character_face(struct DkGame *game, size_t character, struct DkVec3 direction);

// Has the next tick restore a character's charges and stamina.
DkStatus dk_character_refill(struct DkGame *game, size_t character);

// Names the character object that stands for this character, so that it blocks only the others.
// `DK_NONE` names none.
DkStatus dk_character_set_obstacle(struct DkGame *game, size_t character, uint32_t id);

// Reads the last tick's events, character by character and in the order that they happened.
DkStatus dk_game_events(const struct DkGame *game,
                        struct DkEvent *buffer,
                        size_t capacity,
                        size_t *count);

// The number that stands for a surface's name in events.
DkStatus dk_tag(const char *name, uint32_t *tag);

// Makes a game with no characters from arrays.
DkStatus dk_game_new(const struct DkLevel *level, struct DkGame **game);

// Makes a game from a built-in course or a level file of any format, at a moveset's scale. If the
// level has a spawn, character 0 starts there. `room` may be null.
DkStatus dk_game_open(const char *name,
                      const char *room,
                      const struct DkMoveset *moveset,
                      struct DkGame **game);

// As `dk_game_open`, for the bytes of a file that refers to no other. The extension of `name`
// gives the format.
DkStatus dk_game_load(const char *name,
                      const uint8_t *bytes,
                      size_t size,
                      const char *room,
                      const struct DkMoveset *moveset,
                      struct DkGame **game);

// Frees a game. Null is ignored.
void dk_game_free(struct DkGame *game);

// Describes a game.
DkStatus dk_game_info(const struct DkGame *game, struct DkGameInfo *info);

// Plays one tick, with one input for each character. While a lone character is frozen, as at the
// start of some dashes, the level stands still too.
DkStatus dk_game_step(struct DkGame *game, const struct DkInput *inputs, size_t count);

// Plays one character's part of a tick, for a host that updates characters one by one. Call
// `dk_game_advance` once all have had their turn.
DkStatus dk_game_step_character(struct DkGame *game, size_t character, const struct DkInput *input);

// Ends a tick of `dk_game_step_character` calls: pickups and breakage take effect, and platforms
// move with their riders.
DkStatus dk_game_advance(struct DkGame *game);

// Sets an input's stick from a gamepad's axes: x right and y up, each from -1 to 1.
DkStatus dk_input_set_stick(struct DkInput *input, float x, float y);

// Reads a script file as one input for each frame.
DkStatus dk_script_read(const char *path, struct DkInput *buffer, size_t capacity, size_t *count);

// Loads a preset by name, such as "parkour", or else a moveset file.
DkStatus dk_moveset_open(const char *name, struct DkMoveset **moveset);

// Loads the text of a moveset file.
DkStatus dk_moveset_parse(const char *toml, struct DkMoveset **moveset);

// Makes a copy of a moveset with one setting changed, such as "dash.speed=300".
DkStatus dk_moveset_tune(const struct DkMoveset *moveset,
                         const char *setting,
                         struct DkMoveset **tuned);

// Describes a moveset.
DkStatus dk_moveset_info(const struct DkMoveset *moveset, struct DkMovesetInfo *info);

// Frees a moveset. Null is ignored.
void dk_moveset_free(struct DkMoveset *moveset);

// Saves every character and object. The size changes only when one is added or despawned.
DkStatus dk_game_save(const struct DkGame *game, uint8_t *buffer, size_t capacity, size_t *count);

// Goes back to what `dk_game_save` wrote, in a game with the same level, objects and characters.
// If it fails, nothing changes.
DkStatus dk_game_restore(struct DkGame *game, const uint8_t *bytes, size_t size);

// A hash of every character and object, the same on every target.
DkStatus dk_game_hash(const struct DkGame *game, uint64_t *hash);

// The message of this thread's last failed call, or "". It lasts until the next call that fails.
const char *dk_last_error(void);

// Adds a collider. Its id goes to `id`, which may be null. Snapshots do not hold colliders.
DkStatus dk_game_add_collider(struct DkGame *game, const struct DkCollider *collider, uint32_t *id);

// Takes a collider out. Its id is not used again.
DkStatus dk_game_remove_collider(struct DkGame *game, uint32_t id);

// Adds an object. Its id goes to `id`, which may be null. Earlier snapshots no longer fit.
DkStatus dk_game_add_object(struct DkGame *game, const struct DkObject *added, uint32_t *id);

// Takes away a solid, a refill, a crystal, or anything that `dk_game_add_object` added.
DkStatus dk_game_remove_object(struct DkGame *game, uint32_t id);

// Says where the next tick puts a platform or a character object, carrying its riders. A box or
// a target from `dk_game_add_object` is moved at once, and is not turned.
DkStatus dk_game_move_object(struct DkGame *game,
                             uint32_t id,
                             struct DkVec3 position,
                             struct DkQuat rotation);

// Reads where an object is, for drawing it.
DkStatus dk_game_read_object(const struct DkGame *game, uint32_t id, struct DkPlacement *placement);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DASHKIT_H */
