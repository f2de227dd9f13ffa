// A rule and a page generator in C#, on scree's threads, must survive a collection and a caught null reference.
using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Threading;
using Scree;
using static Scree.Native;

static unsafe class Callbacks {
    static readonly int MainThread = Thread.CurrentThread.ManagedThreadId;
    static readonly string[] Nothing = new string[1];
    static int caught;

    static void Stumble() {
        if (Thread.CurrentThread.ManagedThreadId == MainThread) return;
        try {
            Console.Write(Nothing[0].Length);
        } catch (NullReferenceException) {
            Interlocked.Increment(ref caught);
        }
    }

    static int Main(string[] arguments) {
        GC.KeepAlive(MainThread);
        scree_generate_fn generate = (context, page, cells) => {
            Stumble();
            return SCREE_OK;
        };
        scree_rule_fn rule = (context, window) => Stumble();
        scree_pool_def poolDef = scree_pool_def_default();
        poolDef.thread_count = 3;
        scree_pool* pool;
        Check(scree_pool_create(&poolDef, &pool, null));
        scree_stream_def def = new scree_stream_def {
            folder = (byte*)Marshal.StringToHGlobalAnsi(arguments[0]),
            generate = Marshal.GetFunctionPointerForDelegate(generate),
            world = { executor = scree_pool_executor(pool) },
        };
        scree_stream* stream;
        scree_rect area = new scree_rect { width = 1024, height = 1024 };
        Check(scree_stream_open(&def, &stream, null));
        Check(scree_stream_set_areas(stream, &area, 1, null));
        GC.Collect();

        scree_world* world = scree_stream_world(stream);
        scree_rule_def ruleDef = scree_rule_def_default();
        ruleDef.run = Marshal.GetFunctionPointerForDelegate(rule);
        Check(scree_world_add_rule(world, &ruleDef));
        Check(scree_world_fill(world, area, scree_world_material(world, "stone")));
        for (int step = 0; step < 5000 && caught < 100; step++) {
            Check(scree_world_wake(world, area));
            Check(scree_world_step(world));
        }
        GC.Collect();
        scree_stream_close(stream);
        scree_pool_destroy(pool);
        GC.KeepAlive(generate);
        GC.KeepAlive(rule);
        Directory.Delete(arguments[0], true);
        return caught >= 100 ? 0 : 1;
    }
}
