// The C API, used as a game would use it. Run it in the folder of the determinism runs.

#include <dashkit.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(holds) expect(holds, #holds, __LINE__)
#define OK(call) EXPECT((call) == DK_STATUS_OK)
#define FAILS(call, status, message) EXPECT((call) == DK_STATUS_##status && strstr(dk_last_error(), message))
#define NEAR(found, expected) EXPECT(fabs((found) - (expected)) < 0.02)
#define COUNT(array) (sizeof(array) / sizeof(*(array)))

static void expect(bool holds, const char *what, int line) {
  if (!holds) {
    fprintf(stderr, "tests.c:%d: failed: %s\nlast error: %s\n", line, what, dk_last_error());
    exit(1);
  }
}

static const DkVec3 ORIGIN = {0, 0, 0};
static const DkQuat UNTURNED = {0, 0, 0, 0};
static const DkCollider FLOOR = {.position = {0, -1, 0}, .size = {400, 2, 400}, .tag = "grass"};

static DkGame *start(const char *preset, DkLevel level, DkVec3 feet) {
  DkMoveset *moveset;
  DkGame *game;
  OK(dk_moveset_open(preset, &moveset));
  OK(dk_game_new(&level, &game));
  OK(dk_game_spawn(game, moveset, feet, NULL));
  dk_moveset_free(moveset);
  return game;
}

static DkLevel floor_with(const DkObject *objects, size_t count) {
  return (DkLevel){.colliders = &FLOOR, .collider_count = 1, .objects = objects, .object_count = count};
}

static DkCharacter hold(DkGame *game, int ticks, uint32_t keys) {
  DkCharacter character;
  for (int tick = 0; tick < ticks; tick++) OK(dk_game_step(game, &(DkInput){.keys = keys}, 1));
  OK(dk_character_read(game, 0, &character));
  return character;
}

// Holds some keys until an event of this kind happens, and returns it.
static DkEvent until(DkGame *game, DkEventKind kind, uint32_t keys) {
  for (int tick = 0; tick < 600; tick++) {
    DkEvent events[DK_EVENTS_PER_CHARACTER];
    size_t count;
    hold(game, 1, keys);
    OK(dk_game_events(game, events, COUNT(events), &count));
    for (size_t i = 0; i < count; i++)
      if (events[i].kind == kind) return events[i];
  }
  fprintf(stderr, "no event of kind %d\n", (int)kind);
  exit(1);
}

static uint64_t hash_of(const DkGame *game) {
  uint64_t hash;
  OK(dk_game_hash(game, &hash));
  return hash;
}

static void each_preset_gets_its_committed_hash(void) {
  FILE *list = fopen("hashes.txt", "r");
  EXPECT(list != NULL);
  char preset[64], level[64], script[64];
  int runs = 0;
  for (uint64_t committed; fscanf(list, "%63s %63s %63s %" SCNx64, preset, level, script, &committed) == 4; runs++) {
    DkMoveset *moveset;
    DkGame *game;
    size_t frames;
    OK(dk_moveset_open(preset, &moveset));
    OK(dk_game_open(level, NULL, moveset, &game));
    OK(dk_script_read(script, NULL, 0, &frames));
    DkInput *inputs = malloc(frames * sizeof *inputs);
    OK(dk_script_read(script, inputs, frames, NULL));
    uint64_t hash = 0;
    for (size_t frame = 0; frame < frames; frame++) {
      OK(dk_game_step(game, &inputs[frame], 1));
      hash = (hash ^ hash_of(game)) * UINT64_C(0x100000001b3);
    }
    printf("%-9s %016" PRIx64 "\n", preset, hash);
    EXPECT(hash == committed);
    free(inputs);
    dk_game_free(game);
    dk_moveset_free(moveset);
  }
  EXPECT(runs == 6);
  fclose(list);
}

static void a_character_stands_on_every_shape(void) {
  const DkVec3 square[] = {{-2, 3, -2}, {2, 3, -2}, {2, 3, 2}, {-2, 3, 2}, {0, 0, 0}};
  const DkVec3 outline[] = {{-2, 3, 0}, {2, 3, 0}, {0, 0, 0}};
  const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
  const uint8_t tiles[] = {1, 0, 0, 0};
  const DkCollider shapes[] = {
      {.shape = DK_SHAPE_BOX, .size = {6, 2, 2}, .rotation = {0, 0, 5, 5}},
      {.shape = DK_SHAPE_CAPSULE, .size = {4, 6, 0}},
      {.shape = DK_SHAPE_CONVEX, .points = square, .point_count = 5},
      {.shape = DK_SHAPE_MESH, .points = square, .point_count = 4, .indices = indices, .index_count = 6},
      {.shape = DK_SHAPE_POLYGON, .points = outline, .point_count = 3},
      {.shape = DK_SHAPE_POLYLINE, .points = outline, .point_count = 2, .one_way = true},
      {.shape = DK_SHAPE_TILES, .position = {-1, 0, 0}, .size = {3, 0, 0}, .tiles = tiles, .columns = 2, .rows = 2},
  };
  for (size_t i = 0; i < COUNT(shapes); i++) {
    DkLevel level = {.colliders = &shapes[i], .collider_count = 1, .planar = shapes[i].shape >= DK_SHAPE_POLYGON};
    DkGame *game = start("parkour", level, (DkVec3){0, 7, 0});
    DkCharacter character = hold(game, 60, 0);
    EXPECT(character.grounded);
    NEAR(character.position.y, 3.01);
    dk_game_free(game);
  }
}

static void events_name_what_happened(void) {
  const DkObject objects[] = {
      {.kind = DK_OBJECT_KIND_TRIGGER, .position = {80, 8, 0}, .size = {8, 16, 0}},
      {.kind = DK_OBJECT_KIND_SPRING, .position = {110, 3, 0}, .size = {16, 6, 0}},
      {.kind = DK_OBJECT_KIND_SPIKES, .position = {190, 50, 0}, .size = {8, 100, 0}},
  };
  DkLevel level = floor_with(objects, COUNT(objects));
  level.planar = true;
  DkGame *game = start("precision", level, (DkVec3){0, 10, 0});
  uint32_t grass;
  OK(dk_tag("grass", &grass));
  DkEvent landed = until(game, DK_EVENT_KIND_LANDED, 0);
  EXPECT(landed.tag == grass && landed.speed > 0 && landed.object_id == DK_NONE && !*landed.name);
  EXPECT(!strcmp(until(game, DK_EVENT_KIND_STARTED, DK_KEY_RIGHT | DK_KEY_DASH).ability, "dash"));
  DkCharacter dashing = hold(game, 5, DK_KEY_RIGHT);
  EXPECT(!strcmp(dashing.mode, "dash") && dashing.velocity.x == 240 && dashing.dashes == 0);
  EXPECT(!strcmp(until(game, DK_EVENT_KIND_ENDED, DK_KEY_RIGHT).name, "finished"));
  EXPECT(until(game, DK_EVENT_KIND_ENTERED, DK_KEY_RIGHT).object_id == 0);
  EXPECT(until(game, DK_EVENT_KIND_SPRUNG, DK_KEY_RIGHT).object_id == 1);
  EXPECT(!strcmp(until(game, DK_EVENT_KIND_DIED, DK_KEY_RIGHT).name, "hazard"));
  EXPECT(hold(game, 1, 0).dead);
  OK(dk_character_teleport(game, 0, ORIGIN));
  EXPECT(!hold(game, 1, 0).dead);
  FAILS(dk_game_move_object(game, 0, ORIGIN, UNTURNED), INVALID_ARGUMENT, "fixed");
  FAILS(dk_game_remove_object(game, 0), INVALID_ARGUMENT, "fixed");
  dk_game_free(game);
}

static void a_preview_is_where_the_dash_ends(void) {
  DkGame *game = start("brawler", floor_with(NULL, 0), ORIGIN);
  DkCharacter aiming = hold(game, 1, DK_KEY_RIGHT | DK_KEY_DASH);
  EXPECT(aiming.has_preview);
  NEAR(aiming.preview.x - aiming.position.x, 4);
  DkCharacter arrived = hold(game, 60, 0);
  NEAR(arrived.position.x, aiming.preview.x);
  EXPECT(!arrived.has_preview);
  dk_game_free(game);
}

static void platforms_carry_and_turn_their_riders(void) {
  DkObject deck = {.kind = DK_OBJECT_KIND_PLATFORM, .collider = {.position = {0, 1, 0}, .size = {6, 1, 6}}};
  DkGame *game = start("parkour", floor_with(&deck, 1), (DkVec3){2, 1.51f, 0});
  for (int tick = 1; tick <= 90; tick++) {
    float half_turn = (float)tick * 3.14159265f / 360;
    OK(dk_game_move_object(game, 0, (DkVec3){0, 1 + (float)tick / 90, 0}, (DkQuat){0, sinf(half_turn), 0, cosf(half_turn)}));
    hold(game, 1, 0);
  }
  DkCharacter rider = hold(game, 0, 0);
  NEAR(rider.position.y, 2.51);
  NEAR(rider.position.z, -2);
  NEAR(rider.facing.x, -1);
  DkPlacement placement;
  OK(dk_game_read_object(game, 0, &placement));
  NEAR(placement.rotation.y, sqrt(0.5));
  EXPECT(placement.present && placement.position.y == 2);
  dk_game_free(game);
}

static void a_snapshot_rewinds_characters_and_platforms(void) {
  DkObject ferry = {.collider = {.position = {0, 1, 0}, .size = {6, 1, 6}}, .travel = {9, 0, 0}, .speed = 2};
  DkGame *game = start("parkour", floor_with(&ferry, 1), (DkVec3){0, 1.51f, 0});
  NEAR(hold(game, 30, 0).position.x, 1);
  uint8_t bytes[1024];
  size_t size;
  FAILS(dk_game_save(game, bytes, 8, &size), BUFFER_TOO_SMALL, "holds 8");
  OK(dk_game_save(game, bytes, size, NULL));
  hold(game, 40, DK_KEY_JUMP | DK_KEY_UP);
  uint64_t later = hash_of(game);
  FAILS(dk_game_restore(game, bytes, size - 4), BAD_SNAPSHOT, "not a whole");
  EXPECT(hash_of(game) == later);
  OK(dk_game_restore(game, bytes, size));
  EXPECT(hash_of(game) != later);
  hold(game, 40, DK_KEY_JUMP | DK_KEY_UP);
  EXPECT(hash_of(game) == later);
  OK(dk_game_add_object(game, &ferry, NULL));
  FAILS(dk_game_restore(game, bytes, size), BAD_SNAPSHOT, "other characters or objects");
  dk_game_free(game);
  game = start("charger", floor_with(&ferry, 1), (DkVec3){0, 2, 0});
  FAILS(dk_game_restore(game, bytes, size), BAD_SNAPSHOT, "another moveset");
  dk_game_free(game);
}

static void characters_block_each_other_through_obstacles(void) {
  DkObject body = {.kind = DK_OBJECT_KIND_CHARACTER,
                   .collider = {.shape = DK_SHAPE_CAPSULE, .position = {3, 0.9f, 0}, .size = {0.8f, 1.8f, 0}}};
  DkGame *game = start("parkour", floor_with(&body, 1), ORIGIN);
  DkMoveset *moveset;
  size_t second;
  OK(dk_moveset_parse("extends = 'parkour'", &moveset));
  OK(dk_game_spawn(game, moveset, (DkVec3){3, 0, 0}, &second));
  OK(dk_character_set_obstacle(game, second, 0));
  DkInput inputs[2] = {{0}};
  OK(dk_input_set_stick(&inputs[0], 1, 0));
  for (int tick = 0; tick < 60; tick++) OK(dk_game_step(game, inputs, 2));
  DkVec3 positions[2];
  OK(dk_game_positions(game, positions, 2, NULL));
  NEAR(positions[0].x, 2.19);
  NEAR(positions[1].x, 3);
  FAILS(dk_game_step(game, inputs, 1), INVALID_ARGUMENT, "1 inputs for 2 characters");
  dk_moveset_free(moveset);
  dk_game_free(game);
}

static void bad_input_gets_a_code_and_a_message(void) {
  DkMoveset *moveset, *tuned;
  DkGame *game, *other;
  FAILS(dk_moveset_parse("extends = 'parkour'\n[run]\nsped = 1", &moveset), BAD_MOVESET, ":3: ");
  EXPECT(moveset == NULL);
  FAILS(dk_moveset_open("\xff", &moveset), INVALID_ARGUMENT, "not UTF-8");
  FAILS(dk_moveset_open(NULL, &moveset), INVALID_ARGUMENT, "`name` is null");
  FAILS(dk_moveset_open("parkour", NULL), INVALID_ARGUMENT, "`moveset` is null");
  OK(dk_moveset_open("parkour", &moveset));
  FAILS(dk_moveset_tune(moveset, "run.speed=fast", &tuned), BAD_MOVESET, "speed");
  FAILS(dk_game_open("missing.toml", NULL, moveset, &other), BAD_LEVEL, "missing.toml");
  FAILS(dk_script_read("missing.tas", NULL, 0, NULL), BAD_SCRIPT, "missing.tas");
  FAILS(dk_game_step(NULL, NULL, 0), INVALID_ARGUMENT, "`game` is null");

  game = start("parkour", floor_with(NULL, 0), ORIGIN);
  FAILS(dk_game_step(game, NULL, 1), INVALID_ARGUMENT, "`inputs` is null");
  FAILS(dk_game_spawn(game, moveset, (DkVec3){0, -1, 0}, NULL), BAD_SPAWN, "inside a wall");
  FAILS(dk_character_impulse(game, 0, (DkVec3){NAN, 0, 0}), INVALID_ARGUMENT, "NaN");
  FAILS(dk_character_lock(game, 0, "dsah", true), INVALID_ARGUMENT, "did you mean `dash`");
  FAILS(dk_game_despawn(game, 1), INVALID_ARGUMENT, "no character 1");
  FAILS(dk_game_remove_collider(game, 1), INVALID_ARGUMENT, "no collider 1");
  FAILS(dk_game_move_object(game, DK_NONE, ORIGIN, UNTURNED), INVALID_ARGUMENT, "no object");
  FAILS(dk_game_add_object(game, &(DkObject){.kind = 99}, NULL), INVALID_ARGUMENT, "99 is not a DkObjectKind");
  DkCollider mesh = {.shape = DK_SHAPE_MESH, .points = &ORIGIN, .point_count = 1, .indices = (uint32_t[]){0, 0, 1}, .index_count = 3};
  FAILS(dk_game_add_collider(game, &mesh, NULL), INVALID_ARGUMENT, "index 1 is past");
  mesh.point_count = SIZE_MAX;
  FAILS(dk_game_add_collider(game, &mesh, NULL), INVALID_ARGUMENT, "cannot be an array");

  OK(dk_game_step(game, &(DkInput){UINT32_MAX, NAN, INFINITY, NAN, -INFINITY}, 1));
  EXPECT(isfinite(hold(game, 1, 0).position.x));
  dk_game_free(game);
  dk_game_free(NULL);
  dk_moveset_free(moveset);
}

int main(void) {
  EXPECT(dk_abi_version() == DK_ABI_VERSION);
  a_character_stands_on_every_shape();
  events_name_what_happened();
  a_preview_is_where_the_dash_ends();
  platforms_carry_and_turn_their_riders();
  a_snapshot_rewinds_characters_and_platforms();
  characters_block_each_other_through_obstacles();
  bad_input_gets_a_code_and_a_message();
  each_preset_gets_its_committed_hash();
  puts("C: all passed");
}
