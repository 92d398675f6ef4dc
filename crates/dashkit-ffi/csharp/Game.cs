using System;
using static Dashkit.Interop;

namespace Dashkit
{
    /// <summary>
    /// A level and its characters. Each member is one function of dashkit.h, and throws a
    /// <see cref="DashkitException"/> where that returns an error. One thread at a time may use it.
    /// </summary>
    public sealed unsafe class Game : IDisposable
    {
        DkGame* handle;
        DkEvent[] events = new DkEvent[Native.DK_EVENTS_PER_CHARACTER];

        Game() => CheckVersion();

        /// <summary>A game with no characters yet.</summary>
        public Game(Level level) : this()
        {
            using (var pins = new Pins())
            fixed (DkCollider* colliders = level.Colliders.ConvertAll(each => each.Pinned(pins)).ToArray())
            fixed (DkObject* objects = level.Objects.ConvertAll(each => each.Pinned(pins)).ToArray())
            fixed (DkGame** made = &handle)
            {
                var arrays = new DkLevel
                {
                    colliders = colliders,
                    collider_count = Size(level.Colliders.Count),
                    objects = objects,
                    object_count = Size(level.Objects.Count),
                    floor = level.Floor ?? 0,
                    has_floor = level.Floor.HasValue,
                    planar = level.Planar,
                };
                Check(Native.dk_game_new(&arrays, made));
            }
        }

        /// <summary>A built-in course or a level file. Character 0 starts at its spawn, if it has one.</summary>
        public static Game Open(string name, Moveset moveset, string room = null)
        {
            var game = new Game();
            fixed (byte* path = Utf8(name), roomName = Utf8(room))
            fixed (DkGame** made = &game.handle)
                Check(Native.dk_game_open(path, roomName, moveset.handle, made));
            return game;
        }

        /// <summary>The same for a file's bytes. The name's extension gives the format.</summary>
        public static Game Load(string name, byte[] bytes, Moveset moveset, string room = null)
        {
            var game = new Game();
            fixed (byte* path = Utf8(name), roomName = Utf8(room), data = bytes)
            fixed (DkGame** made = &game.handle)
                Check(Native.dk_game_load(path, data, Length(bytes), roomName, moveset.handle, made));
            return game;
        }

        /// <summary>Frees it. Any later use throws.</summary>
        public void Dispose()
        {
            Native.dk_game_free(handle);
            handle = null;
        }

        /// <summary>Its counts and scale.</summary>
        public DkGameInfo Info
        {
            get
            {
                DkGameInfo info;
                Check(Native.dk_game_info(handle, &info));
                return info;
            }
        }

        /// <summary>Adds a character by the middle of its feet, and returns its number.</summary>
        public int Spawn(Moveset moveset, DkVec3 position)
        {
            UIntPtr character;
            Check(Native.dk_game_spawn(handle, moveset.handle, position, &character));
            return (int)character;
        }

        /// <summary>Takes a character out. The last character takes its number.</summary>
        public void Despawn(int character) => Check(Native.dk_game_despawn(handle, Size(character)));

        /// <summary>Plays one tick of a game with one character.</summary>
        public void Step(DkInput input) => Check(Native.dk_game_step(handle, &input, Size(1)));

        /// <summary>Plays one tick, with an input for each character.</summary>
        public void Step(DkInput[] inputs)
        {
            fixed (DkInput* first = inputs)
                Check(Native.dk_game_step(handle, first, Length(inputs)));
        }

        /// <summary>Plays one character's part of a tick. <see cref="Advance"/> ends the tick.</summary>
        public void StepCharacter(int character, DkInput input) =>
            Check(Native.dk_game_step_character(handle, Size(character), &input));

        /// <summary>Ends a tick of <see cref="StepCharacter"/> calls.</summary>
        public void Advance() => Check(Native.dk_game_advance(handle));

        /// <summary>A character after the last tick.</summary>
        public DkCharacter this[int character]
        {
            get
            {
                DkCharacter view;
                Check(Native.dk_character_read(handle, Size(character), &view));
                return view;
            }
        }

        /// <summary>Writes the middle of every character's feet.</summary>
        public void ReadPositions(DkVec3[] positions)
        {
            fixed (DkVec3* buffer = positions)
                Check(Native.dk_game_positions(handle, buffer, Length(positions), null));
        }

        /// <summary>The last tick's events, in an array that the next call reuses.</summary>
        public ArraySegment<DkEvent> Events()
        {
            UIntPtr count;
            Check(Native.dk_game_events(handle, null, Size(0), &count));
            if ((int)count > events.Length)
                events = new DkEvent[2 * (int)count];
            fixed (DkEvent* buffer = events)
                Check(Native.dk_game_events(handle, buffer, Length(events), null));
            return new ArraySegment<DkEvent>(events, 0, (int)count);
        }

        /// <summary>An ability's charges, cooldown and lock.</summary>
        public DkAbility Ability(int character, string name)
        {
            DkAbility ability;
            fixed (byte* text = Utf8(name))
                Check(Native.dk_character_ability(handle, Size(character), text, &ability));
            return ability;
        }

        /// <summary>Locks or unlocks an ability.</summary>
        public void Lock(int character, string ability, bool locked = true)
        {
            fixed (byte* text = Utf8(ability))
                Check(Native.dk_character_lock(handle, Size(character), text, locked));
        }

        /// <summary>Puts a character somewhere else, alive and at rest.</summary>
        public void Teleport(int character, DkVec3 position) =>
            Check(Native.dk_character_teleport(handle, Size(character), position));

        /// <summary>Adds to a character's velocity and interrupts its ability.</summary>
        public void Impulse(int character, DkVec3 velocity) =>
            Check(Native.dk_character_impulse(handle, Size(character), velocity));

        /// <summary>Turns a character to face along a direction.</summary>
        public void Face(int character, DkVec3 direction) =>
            Check(Native.dk_character_face(handle, Size(character), direction));

        /// <summary>Has the next tick restore a character's charges and stamina.</summary>
        public void Refill(int character) => Check(Native.dk_character_refill(handle, Size(character)));

        /// <summary>Names the character object that stands for this character.</summary>
        public void SetObstacle(int character, uint id) =>
            Check(Native.dk_character_set_obstacle(handle, Size(character), id));

        /// <summary>Adds a collider, and returns its id.</summary>
        public uint AddCollider(LevelCollider collider)
        {
            using (var pins = new Pins())
            {
                uint id;
                var pinned = collider.Pinned(pins);
                Check(Native.dk_game_add_collider(handle, &pinned, &id));
                return id;
            }
        }

        /// <summary>Takes a collider out.</summary>
        public void RemoveCollider(uint id) => Check(Native.dk_game_remove_collider(handle, id));

        /// <summary>Adds an object, and returns its id.</summary>
        public uint AddObject(LevelObject added)
        {
            using (var pins = new Pins())
            {
                uint id;
                var pinned = added.Pinned(pins);
                Check(Native.dk_game_add_object(handle, &pinned, &id));
                return id;
            }
        }

        /// <summary>Takes an object away.</summary>
        public void RemoveObject(uint id) => Check(Native.dk_game_remove_object(handle, id));

        /// <summary>Says where the next tick puts a platform, carrying its riders.</summary>
        public void MoveObject(uint id, DkVec3 position, DkQuat rotation = default(DkQuat)) =>
            Check(Native.dk_game_move_object(handle, id, position, rotation));

        /// <summary>Where an object is now.</summary>
        public DkPlacement ReadObject(uint id)
        {
            DkPlacement placement;
            Check(Native.dk_game_read_object(handle, id, &placement));
            return placement;
        }

        /// <summary>Every character and object, as bytes.</summary>
        public byte[] Save()
        {
            UIntPtr count;
            Check(Native.dk_game_save(handle, null, Size(0), &count));
            var bytes = new byte[(int)count];
            fixed (byte* buffer = bytes)
                Check(Native.dk_game_save(handle, buffer, count, null));
            return bytes;
        }

        /// <summary>Goes back to what <see cref="Save"/> returned.</summary>
        public void Restore(byte[] snapshot)
        {
            fixed (byte* bytes = snapshot)
                Check(Native.dk_game_restore(handle, bytes, Length(snapshot)));
        }

        /// <summary>A hash of every character and object, the same on every target.</summary>
        public ulong Hash()
        {
            ulong hash;
            Check(Native.dk_game_hash(handle, &hash));
            return hash;
        }
    }
}
