// reference.c, through P/Invoke.
using System;
using System.Diagnostics;
using Scree;
using static Scree.Native;

static unsafe class Reference {
    const int Side = 1024, Steps = 100, Rounds = 15;
    static readonly scree_rect All = new scree_rect { width = Side, height = Side };
    static readonly double[] Least = { 1e18, 1e18, 1e18 };
    static readonly Stopwatch Watch = new Stopwatch();

    static void KeepLeast(int part) {
        Least[part] = Math.Min(Least[part], Watch.Elapsed.TotalMilliseconds * 1000);
        Watch.Restart();
    }

    static scree_pose PoseAt(int step) {
        return new scree_pose { position = { x = 200 + step * 1.5, y = 300 }, angle = step / 64.0 };
    }

    static ulong Play(ushort* cells, uint* pixels) {
        scree_world_def def = scree_world_def_default();
        def.seed = 7;
        scree_world* world;
        scree_error error;
        Check(scree_world_create(&def, &world, &error), &error);
        ushort stone = scree_world_material(world, "stone");
        ushort* crate = stackalloc ushort[32 * 32];
        for (int i = 0; i < 32 * 32; i++) crate[i] = stone;
        scree_blast blast = new scree_blast { x = 500, y = 610, radius_cells = 40 };
        scree_body_def bodyDef = new scree_body_def { sprite = { width = 32, height = 32, cells = crate }, pose = PoseAt(0) };
        scree_canvas canvas = new scree_canvas { rect = All, pixels = pixels, stride_bytes = (UIntPtr)(Side * 4) };
        scree_body body;

        Watch.Restart();
        Check(scree_world_write(world, All, cells, (UIntPtr)Side));
        Check(scree_world_paint(world, scree_area_disc(500, 700, 90), stone, null, null));
        Check(scree_world_explode(world, &blast, null));
        Check(scree_body_create(world, &bodyDef, &body, &error), &error);
        KeepLeast(0);
        for (int step = 0; step < Steps; step++) {
            Check(scree_body_set_pose(world, body, PoseAt(step)));
            Check(scree_world_step(world));
        }
        KeepLeast(1);
        for (int picture = 0; picture < 10; picture++) {
            Check(scree_world_render(world, &canvas));
            KeepLeast(2);
        }
        ulong hash = scree_world_hash(world);
        scree_world_destroy(world);
        return hash;
    }

    static void Main() {
        ushort[] kinds = { 2, 2, 3, 3, 4, 5, 0, 0, 0, 0 }, cells = new ushort[Side * Side];
        for (int i = 0, dice = 1; i < cells.Length; i++) cells[i] = kinds[(dice = (dice * 75 + 74) % 65537) % 10];
        ulong hash = 0;
        fixed (ushort* first = cells)
        fixed (uint* pixels = new uint[Side * Side])
            for (int round = 0; round < Rounds; round++) hash = Play(first, pixels);
        Console.WriteLine($"{hash:x16} {Least[0]:f0} {Least[1]:f0} {Least[2]:f0}");
    }
}
