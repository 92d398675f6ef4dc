using System;
using static Dashkit.Interop;

namespace Dashkit
{
    /// <summary>How one kind of character moves. Characters keep their own share of it.</summary>
    public sealed unsafe class Moveset : IDisposable
    {
        internal DkMoveset* handle;

        Moveset() => CheckVersion();

        /// <summary>Loads a preset by name, or else a moveset file.</summary>
        public static Moveset Open(string name)
        {
            var moveset = new Moveset();
            fixed (byte* text = Utf8(name))
            fixed (DkMoveset** made = &moveset.handle)
                Check(Native.dk_moveset_open(text, made));
            return moveset;
        }

        /// <summary>Loads the text of a moveset file.</summary>
        public static Moveset Parse(string toml)
        {
            var moveset = new Moveset();
            fixed (byte* text = Utf8(toml))
            fixed (DkMoveset** made = &moveset.handle)
                Check(Native.dk_moveset_parse(text, made));
            return moveset;
        }

        /// <summary>A copy with one setting changed, such as "dash.speed=300".</summary>
        public Moveset Tuned(string setting)
        {
            var tuned = new Moveset();
            fixed (byte* text = Utf8(setting))
            fixed (DkMoveset** made = &tuned.handle)
                Check(Native.dk_moveset_tune(handle, text, made));
            return tuned;
        }

        /// <summary>Its time step, body and fingerprint.</summary>
        public DkMovesetInfo Info
        {
            get
            {
                DkMovesetInfo info;
                Check(Native.dk_moveset_info(handle, &info));
                return info;
            }
        }

        /// <summary>Frees it. Any later use throws.</summary>
        public void Dispose()
        {
            Native.dk_moveset_free(handle);
            handle = null;
        }
    }
}
