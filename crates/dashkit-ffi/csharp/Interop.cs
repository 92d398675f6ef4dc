// Errors, text and pinning: what every call into the library needs.

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Dashkit
{
    /// <summary>A call failed. The message names the cause and a remedy.</summary>
    public sealed class DashkitException : Exception
    {
        /// <summary>The kind of failure.</summary>
        public DkStatus Status { get; }

        internal DashkitException(DkStatus status, string message) : base(message)
        {
            Status = status;
        }
    }

    internal static unsafe class Interop
    {
        public static void Check(DkStatus status)
        {
            if (status != DkStatus.Ok)
                throw new DashkitException(status, Text(Native.dk_last_error()));
        }

        public static void CheckVersion()
        {
            if (Native.dk_abi_version() != Native.DK_ABI_VERSION)
                throw new InvalidOperationException("The dashkit library and its C# files are of different releases.");
        }

        public static byte[] Utf8(string text)
        {
            if (text != null && text.IndexOf('\0') >= 0)
                throw new ArgumentException("Text cannot hold a zero character.");
            return text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
        }

        public static string Text(byte* text)
        {
            if (text == null)
                return "";
            int length = 0;
            while (text[length] != 0)
                length++;
            return Encoding.UTF8.GetString(text, length);
        }

        public static UIntPtr Size(int count) => (UIntPtr)(uint)count;

        public static UIntPtr Length(Array array) => Size(array?.Length ?? 0);
    }

    /// <summary>Holds arrays still until the library has copied them.</summary>
    internal sealed unsafe class Pins : IDisposable
    {
        readonly List<GCHandle> handles = new List<GCHandle>();

        public void* Of(Array array)
        {
            if (array == null)
                return null;
            var handle = GCHandle.Alloc(array, GCHandleType.Pinned);
            handles.Add(handle);
            return (void*)handle.AddrOfPinnedObject();
        }

        public void Dispose() => handles.ForEach(handle => handle.Free());
    }
}
