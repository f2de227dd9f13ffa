// Holds Mono's idea of each struct to the C compiler's, and links every function.
using System;
using System.IO;
using System.Runtime.InteropServices;
using Scree;

static unsafe class Layout {
    static int Main() {
        int count = 0;
        foreach (string line in File.ReadAllLines("bindings/layout.txt")) {
            string[] words = line.Split(' ');
            Type type = Type.GetType("Scree." + words[1]);
            long found = words[0] == "size"     ? Marshal.SizeOf(type)
                         : words[0] == "offset" ? (long)Marshal.OffsetOf(type, words[2])
                                                : Convert.ToInt64(typeof(Native).GetField(words[1]).GetValue(null));
            if (found != long.Parse(words[words.Length - 1])) throw new Exception($"{line}, not {found}");
            count++;
        }
        Marshal.PrelinkAll(typeof(Native));
        try {
            scree_world_def def = new scree_world_def();
            scree_world* world;
            scree_error error;
            Native.Check(Native.scree_world_create(&def, &world, &error), &error);
        } catch (ScreeException refusal) when (refusal.Message.Contains("at least 1x1")) {
            return count > 400 && Native.scree_simd_available(Native.SCREE_SIMD_PORTABLE) && !Native.scree_simd_available(Native.SCREE_SIMD_WASM) ? 0 : 1;
        }
        return 1;
    }
}
