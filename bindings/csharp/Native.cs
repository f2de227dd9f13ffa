// scree for C#. Allow unsafe code, and write `using static Scree.Native;` to use the C names as they are.
// Every struct is blittable, so a bool in one is a byte.
using System;
using System.Runtime.InteropServices;

namespace Scree {
    public sealed class ScreeException : Exception {
        public readonly scree_status Status;

        public ScreeException(scree_status status, string message) : base(message) {
            Status = status;
        }
    }

    public static unsafe partial class Native {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Core = "__Internal", Io = "__Internal";
#else
        const string Core = "scree", Io = "scree-io";
#endif

        public static string Text(byte* text) {
            return Marshal.PtrToStringAnsi((IntPtr)text);
        }

        /// Throws on failure, with the cause if an error is given.
        public static void Check(scree_status status, scree_error* error = null) {
            if (status != SCREE_OK) throw new ScreeException(status, Text((error == null ? scree_last_error() : error)->message));
        }
    }
}
