// Conveniences on the generated structs.

using static Dashkit.Interop;

namespace Dashkit
{
    public partial struct DkVec3
    {
        /// <summary>A point or a direction. In 2D, leave z out.</summary>
        public DkVec3(float x, float y, float z = 0)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        /// <inheritdoc/>
        public override string ToString() => $"({x}, {y}, {z})";
    }

    public unsafe partial struct DkInput
    {
        /// <summary>Holds some keys, and pushes the stick: x right and y up, from -1 to 1.</summary>
        public static DkInput Of(DkKey keys, float x = 0, float y = 0)
        {
            var input = new DkInput { keys = (uint)keys };
            Check(Native.dk_input_set_stick(&input, x, y));
            return input;
        }

        /// <summary>Holds some keys.</summary>
        public static implicit operator DkInput(DkKey keys) => new DkInput { keys = (uint)keys };

        /// <summary>Reads a script file as one input for each frame.</summary>
        public static DkInput[] ReadScript(string path)
        {
            fixed (byte* name = Utf8(path))
            {
                System.UIntPtr count;
                Check(Native.dk_script_read(name, null, Size(0), &count));
                var inputs = new DkInput[(int)count];
                fixed (DkInput* buffer = inputs)
                    Check(Native.dk_script_read(name, buffer, count, null));
                return inputs;
            }
        }
    }

    public unsafe partial struct DkCharacter
    {
        /// <summary>The active ability's name, or "normal". Read it before the game is disposed.</summary>
        public string Mode => Text(mode);
    }

    public unsafe partial struct DkEvent
    {
        /// <summary>The character's number.</summary>
        public int Character => (int)character;

        /// <summary>The ability's name. Read it before the game is disposed.</summary>
        public string Ability => Text(ability);

        /// <summary>A kind, a reason or a cue. Read it before the game is disposed.</summary>
        public string Name => Text(name);

        /// <summary>Whether the surface has this name.</summary>
        public bool HasTag(string surface)
        {
            uint number;
            fixed (byte* text = Utf8(surface))
                Check(Native.dk_tag(text, &number));
            return tag == number;
        }
    }
}
