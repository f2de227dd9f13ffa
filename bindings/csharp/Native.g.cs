// Made from the C headers by bindings/generate.py. They have the documentation.
using System;
using System.Runtime.InteropServices;

namespace Scree {
    public enum scree_status { SCREE_OK = 0, SCREE_BAD_ARGUMENT = 1, SCREE_OUT_OF_MEMORY = 2, SCREE_OUT_OF_REACH = 3, SCREE_BUSY = 4, SCREE_TOO_LARGE = 5, SCREE_UNSUPPORTED = 6, SCREE_SYSTEM_ERROR = 7, SCREE_BAD_DATA = 8, SCREE_NOT_FOUND = 9 }
    public enum scree_simd { SCREE_SIMD_BEST = 0, SCREE_SIMD_PORTABLE = 1, SCREE_SIMD_AVX2 = 2, SCREE_SIMD_AVX512 = 3, SCREE_SIMD_NEON = 4, SCREE_SIMD_WASM = 5, SCREE_SIMD_COUNT = 6 }
    public enum scree_phase { SCREE_PHASE_AIR = 0, SCREE_PHASE_SOLID = 1, SCREE_PHASE_POWDER = 2, SCREE_PHASE_LIQUID = 3, SCREE_PHASE_GAS = 4 }
    public enum scree_pattern { SCREE_PATTERN_NONE = 0, SCREE_PATTERN_STRATA = 1, SCREE_PATTERN_GRAIN = 2, SCREE_PATTERN_FACETS = 3, SCREE_PATTERN_BRICKS = 4, SCREE_PATTERN_PLATES = 5, SCREE_PATTERN_CLUMPS = 6, SCREE_PATTERN_VEINS = 7, SCREE_PATTERN_COUNT = 8 }
    public enum scree_direction { SCREE_ANYWHERE = 0, SCREE_ABOVE = 1, SCREE_BELOW = 2, SCREE_BESIDE = 3, SCREE_LEFT = 4, SCREE_RIGHT = 5 }
    public enum scree_condition { SCREE_EITHER = 0, SCREE_REQUIRED = 1, SCREE_FORBIDDEN = 2 }
    public enum scree_pinning { SCREE_PIN_NONE = 0, SCREE_PIN_CACHE = 1, SCREE_PIN_CORE = 2 }
    public enum scree_collapse { SCREE_COLLAPSE_NONE = 0, SCREE_COLLAPSE_TO_RUBBLE = 1, SCREE_COLLAPSE_TO_BODIES = 2 }
    public enum scree_step_phase { SCREE_STEP_PREPARE = 0, SCREE_STEP_LEVEL = 1, SCREE_STEP_GRAVITY = 2, SCREE_STEP_PASSES = 3, SCREE_STEP_FINISH = 4, SCREE_STEP_EFFECTS = 5, SCREE_STEP_MOMENTUM = 6, SCREE_STEP_HEAT = 7, SCREE_STEP_RULES = 8, SCREE_STEP_PHASE_COUNT = 9 }
    public enum scree_area_kind { SCREE_AREA_RECT = 0, SCREE_AREA_DISC = 1, SCREE_AREA_LINE = 2, SCREE_AREA_POLYGON = 3, SCREE_AREA_MASK = 4 }
    public enum scree_body_event_type { SCREE_BODY_RESHAPED = 0, SCREE_BODY_SPLIT_OFF = 1, SCREE_BODY_COLLAPSED = 2, SCREE_BODY_GONE = 3 }
    public enum scree_event_type { SCREE_EVENT_REACTION = 1, SCREE_EVENT_IGNITION = 2, SCREE_EVENT_EXPLOSION = 4, SCREE_EVENT_PHASE_CHANGE = 8, SCREE_EVENT_RULE = 16 }
    public enum scree_pixel_format { SCREE_RGBA = 0, SCREE_BGRA = 1 }
    public enum scree_cell { SCREE_CLOSED = 0, SCREE_OPEN = 1 }
    public enum scree_stamp_mode { SCREE_STAMP_COPY = 0, SCREE_STAMP_CARVE = 1, SCREE_STAMP_BUILD = 2, SCREE_STAMP_PLUG = 3 }
    public enum scree_flood_mode { SCREE_FLOOD_MEASURE = 0, SCREE_FLOOD_FILL = 1, SCREE_FLOOD_KEEP = 2 }
    public enum scree_blob_preset { SCREE_BLOB_COMPACT = 0, SCREE_BLOB_TALL = 1, SCREE_BLOB_WIDE = 2, SCREE_BLOB_CAVERN = 3 }
    public unsafe struct scree_error {
        public fixed byte message[512];
        public uint index;
        public byte* field;
    }
    public unsafe struct scree_point {
        public int x;
        public int y;
    }
    public unsafe struct scree_rect {
        public int x;
        public int y;
        public int width;
        public int height;
    }
    public unsafe struct scree_allocator {
        public IntPtr acquire;
        public IntPtr release;
        public void* context;
    }
    public unsafe struct scree_texture {
        public byte* pixels;
        public int width;
        public int height;
    }
    public unsafe struct scree_material_def {
        public fixed byte name[32];
        public scree_phase phase;
        public float density;
        public float viscosity;
        public uint reach_cells;
        public uint repose_degrees;
        public uint hardness;
        public fixed byte rubble[32];
        public fixed byte tags[160];
        public uint key_color;
        public fixed uint palette[8];
        public uint palette_count;
        public float glow;
        public ulong user_data;
        public uint lifetime_steps;
        public fixed byte becomes[32];
        public float flammability;
        public uint fuel_steps;
        public byte needs_air;
        public byte ignites;
        public byte douses;
        public float flame_chance;
        public float smoke_chance;
        public float ash_chance;
        public fixed byte flame[32];
        public fixed byte smoke[32];
        public fixed byte ash[32];
        public fixed byte boils_to[32];
        public fixed byte reacts_as[32];
        public float temperature;
        public float conductivity;
        public float capacity;
        public byte holds_temperature;
        public float latent_heat;
        public float melts_at;
        public float boils_at;
        public float freezes_at;
        public float condenses_at;
        public fixed byte melts_to[32];
        public fixed byte freezes_to[32];
        public fixed byte condenses_to[32];
        public float ignites_at;
        public uint charge_speed;
        public float charge_heat;
        public byte sparks;
        public uint pulse_period_steps;
        public uint pulse_steps;
        public float windage;
        public byte billows;
        public fixed float wind[2];
        public float wear;
        public fixed byte transparency[8];
        public scree_pattern pattern;
        public scree_texture texture;
        public uint trim_color;
        public uint stain_color;
        public byte washes;
        public fixed ulong reserved[64];
    }
    public unsafe struct scree_temperature_limit {
        public byte given;
        public float degrees;
    }
    public unsafe struct scree_choice {
        public fixed byte outputs[96];
        public float weight;
    }
    public unsafe struct scree_reaction_def {
        public fixed byte inputs[108];
        public fixed byte outputs[96];
        public float chance;
        public scree_direction direction;
        public uint explosion_cells;
        public uint explosion_energy;
        public fixed byte absent[36];
        public scree_temperature_limit min_temperature;
        public scree_temperature_limit max_temperature;
        public scree_condition burning;
        public scree_condition charged;
        public uint min_age_steps;
        public uint max_growth;
        public uint patch_cells;
        public fixed float velocity[2];
        public scree_choice choices, choices_1, choices_2, choices_3, choices_4, choices_5, choices_6, choices_7;
        public uint choice_count;
        public fixed ulong reserved[48];
    }
    public struct scree_materials {}
    public unsafe struct scree_materials_def {
        public scree_material_def* materials;
        public uint material_count;
        public scree_reaction_def* reactions;
        public uint reaction_count;
        public scree_allocator allocator;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_executor {
        public IntPtr start;
        public IntPtr finish;
        public void* context;
        public uint thread_count;
    }
    public unsafe struct scree_topology {
        public uint packages;
        public uint cache_groups;
        public uint cores;
        public uint performance_cores;
        public uint hardware_threads;
        public uint quota_cpus;
        public uint default_threads;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_pool_def {
        public uint thread_count;
        public uint spin_us;
        public scree_pinning pinning;
        public scree_allocator allocator;
        public fixed ulong reserved[4];
    }
    public struct scree_pool {}
    public struct scree_world {}
    public unsafe struct scree_world_def {
        public int width_cells;
        public int height_cells;
        public byte unbounded;
        public ulong seed;
        public uint gravity;
        public byte levelling;
        public scree_materials* materials;
        public scree_executor executor;
        public scree_simd simd;
        public scree_allocator allocator;
        public scree_collapse collapse;
        public int island_side_cells;
        public uint data_bits;
        public byte momentum;
        public fixed ulong reserved[16];
    }
    public unsafe struct scree_stats {
        public ulong steps;
        public ulong awake_chunks;
        public ulong flying_particles;
        public ulong held_particles;
        public ulong bodies;
        public ulong stored_chunks;
        public ulong memory_bytes;
        public fixed ulong phase_ns[16];
        public scree_simd simd;
        public fixed ulong reserved[16];
    }
    public unsafe struct scree_replacement {
        public byte* from;
        public byte* to;
    }
    public unsafe struct scree_area {
        public scree_area_kind kind;
        public scree_rect rect;
        public scree_point from;
        public scree_point to;
        public int radius_cells;
        public uint point_count;
        public scree_point* points;
        public byte* mask;
        public UIntPtr stride_bytes;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_filter {
        public uint phases;
        public uint max_hardness;
        public ushort* materials;
        public uint material_count;
        public byte* tags;
        public byte resting_only;
        public uint states;
        public float hot_degrees;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_brush {
        public ushort material;
        public uint data;
        public ulong max_cells;
        public float velocity_x;
        public float velocity_y;
        public fixed ulong reserved[7];
    }
    public unsafe struct scree_prefab {
        public int width;
        public int height;
        public ushort* cells;
        public scree_allocator allocator;
        public uint* data;
        public uint* colors;
        public byte* shades;
        public uint* stains;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_vertex {
        public float x;
        public float y;
    }
    public unsafe struct scree_chain {
        public scree_vertex* vertices;
        public uint vertex_count;
        public byte is_loop;
        public fixed ulong reserved[2];
    }
    public unsafe struct scree_outline {
        public scree_point corner;
        public scree_chain* chains;
        public uint chain_count;
    }
    public unsafe struct scree_outline_list {
        public scree_outline* items;
        public uint count;
    }
    public unsafe struct scree_outline_def {
        public float tolerance_cells;
        public float scale;
        public byte with_powder;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_vector {
        public double x;
        public double y;
    }
    public unsafe struct scree_hit {
        public scree_point cell;
        public scree_point normal;
        public scree_vector point;
        public double fraction;
        public ushort material;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_tally {
        public ushort material;
        public ulong count;
    }
    public unsafe struct scree_mover {
        public scree_vector position;
        public int width;
        public int height;
        public int step_cells;
        public scree_filter* blocking;
        public byte grounded;
        public byte hit_wall;
        public byte hit_ceiling;
        public float submerged;
        public ushort liquid;
        public ushort ground;
        public fixed ulong reserved[16];
    }
    public unsafe struct scree_body {
        public uint index;
        public uint generation;
    }
    public unsafe struct scree_pose {
        public scree_vector position;
        public double angle;
    }
    public unsafe struct scree_body_def {
        public scree_prefab sprite;
        public scree_pose pose;
        public ulong user_data;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_mass {
        public double mass;
        public scree_vector centre;
        public double inertia;
    }
    public unsafe struct scree_body_info {
        public scree_pose pose;
        public scree_mass mass;
        public scree_rect sprite;
        public scree_rect cells;
        public uint cell_count;
        public ulong user_data;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_piece {
        public scree_vertex vertices, vertices_1, vertices_2, vertices_3, vertices_4, vertices_5, vertices_6, vertices_7;
        public uint vertex_count;
        public scree_mass mass;
        public fixed ulong reserved[2];
    }
    public unsafe struct scree_piece_list {
        public scree_piece* items;
        public uint count;
    }
    public unsafe struct scree_forces {
        public scree_vector force;
        public double torque;
        public double buoyancy;
        public double load;
        public scree_vector drag;
        public double submerged;
        public fixed ulong reserved[8];
    }
    public unsafe struct scree_body_event {
        public scree_body_event_type type;
        public scree_body body;
        public scree_body parent;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_body_event_list {
        public scree_body_event* items;
        public uint count;
    }
    public unsafe struct scree_cell_info {
        public ushort material;
        public byte shade;
        public byte burning;
        public uint data;
        public scree_vector velocity;
        public scree_body body;
        public float temperature;
        public byte charged;
        public float wear;
        public uint age_steps;
        public uint generation;
        public uint color;
        public uint stain;
        public fixed ulong reserved[8];
    }
    public unsafe struct scree_blast {
        public int x;
        public int y;
        public int radius_cells;
        public uint energy;
        public float speed;
        public ushort flame;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_event {
        public scree_event_type type;
        public int x;
        public int y;
        public ushort material;
        public ushort reaction;
        public uint code;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_event_list {
        public scree_event* items;
        public uint count;
        public ulong dropped;
    }
    public unsafe struct scree_canvas {
        public scree_rect rect;
        public void* pixels;
        public UIntPtr stride_bytes;
        public scree_pixel_format format;
        public void* glow;
        public byte overlay;
        public byte temperature_overlay;
        public byte flat;
        public byte straight_alpha;
        public byte lit;
        public void* background;
        public fixed ulong reserved[16];
    }
    public unsafe struct scree_rect_list {
        public scree_rect* items;
        public uint count;
    }
    public unsafe struct scree_look_planes {
        public ushort* materials;
        public byte* looks;
        public uint* colors;
        public UIntPtr stride_cells;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_lamp {
        public int x;
        public int y;
        public uint color;
        public fixed ulong reserved[2];
    }
    public unsafe struct scree_light_def {
        public scree_rect rect;
        public uint ambient;
        public uint sky;
        public int sky_y;
        public scree_lamp* lamps;
        public uint lamp_count;
        public fixed ulong reserved[8];
    }
    public unsafe struct scree_light_map {
        public scree_rect rect;
        public byte* texels;
        public int width;
        public int height;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_task {
        public ulong start_ns;
        public ulong end_ns;
        public uint thread;
    }
    public unsafe struct scree_loop {
        public ulong start_ns;
        public ulong end_ns;
        public scree_step_phase phase;
        public uint thread_count;
        public uint first_task;
        public uint task_count;
    }
    public unsafe struct scree_profile {
        public scree_loop* loops;
        public scree_task* tasks;
        public uint loop_count;
        public uint task_count;
    }
    public struct scree_window {}
    public unsafe struct scree_rule_def {
        public IntPtr run;
        public void* context;
        public uint wake_cells;
        public ushort* subjects;
        public uint subject_count;
        public fixed ulong reserved[8];
    }
    public unsafe struct scree_mask {
        public fixed ulong columns[64];
    }
    public struct scree_map {}
    public unsafe struct scree_map_def {
        public int width;
        public int height;
        public scree_executor executor;
        public scree_simd simd;
        public scree_allocator allocator;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_automaton {
        public uint birth;
        public uint survival;
        public uint neighbors;
        public uint rounds;
        public double open_chance;
        public byte open_edge;
        public fixed ulong reserved[2];
    }
    public unsafe struct scree_thresholds {
        public double wall_chance;
        public uint erode;
        public uint regrow;
        public uint iterations;
        public uint neighbors;
    }
    public unsafe struct scree_region {
        public uint cells;
        public scree_rect box;
    }
    public unsafe struct scree_region_list {
        public scree_region* items;
        public uint count;
    }
    public unsafe struct scree_join_def {
        public int tunnel_width;
        public int player_width;
        public int player_height;
        public fixed ulong reserved[2];
    }
    public unsafe struct scree_blob_def {
        public scree_automaton automaton;
        public int width;
        public int height;
        public int min_width;
        public int min_height;
        public uint max_attempts;
        public ulong seed;
        public fixed ulong reserved[2];
    }
    public unsafe struct scree_blob {
        public scree_region region;
        public uint attempts;
        public ulong noise_seed;
    }
    public unsafe struct scree_lakes_def {
        public scree_blob_def blob;
        public int last_width;
        public int last_height;
        public uint count;
        public uint tries;
        public fixed ulong reserved[2];
    }
    public struct scree_snapshot {}
    public unsafe struct scree_sink {
        public IntPtr write;
        public void* context;
    }
    public unsafe struct scree_source {
        public IntPtr read;
        public void* context;
    }
    public unsafe struct scree_load_def {
        public scree_materials* materials;
        public scree_replacement* replacements;
        public uint replacement_count;
        public scree_rule_def* rules;
        public uint rule_count;
        public scree_executor executor;
        public scree_simd simd;
        public scree_allocator allocator;
        public fixed ulong reserved[8];
    }
    public unsafe struct scree_wind_area {
        public scree_rect rect;
        public scree_vector velocity;
        public fixed ulong reserved[4];
    }
    public unsafe struct scree_store {
        public IntPtr put;
        public IntPtr get;
        public void* context;
    }
    public unsafe struct scree_stream_def {
        public byte* folder;
        public scree_store store;
        public IntPtr generate;
        public void* context;
        public ulong seed;
        public uint gravity;
        public byte without_levelling;
        public scree_load_def world;
        public scree_world_def* settings;
        public fixed ulong reserved[16];
    }
    public struct scree_stream {}
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)] public unsafe delegate void scree_job_fn(void* job_context, uint job_index);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)] public unsafe delegate void scree_rule_fn(void* context, scree_window* window);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)] public unsafe delegate scree_status scree_rows_fn(void* context, int first_row, int row_count, byte* pixels);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)] public unsafe delegate scree_status scree_write_fn(void* context, void* stream, scree_error* error);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)] public unsafe delegate scree_status scree_generate_fn(void* context, scree_world* world, scree_rect page);

    public static unsafe partial class Native {
        public const scree_status SCREE_OK = scree_status.SCREE_OK;
        public const scree_status SCREE_BAD_ARGUMENT = scree_status.SCREE_BAD_ARGUMENT;
        public const scree_status SCREE_OUT_OF_MEMORY = scree_status.SCREE_OUT_OF_MEMORY;
        public const scree_status SCREE_OUT_OF_REACH = scree_status.SCREE_OUT_OF_REACH;
        public const scree_status SCREE_BUSY = scree_status.SCREE_BUSY;
        public const scree_status SCREE_TOO_LARGE = scree_status.SCREE_TOO_LARGE;
        public const scree_status SCREE_UNSUPPORTED = scree_status.SCREE_UNSUPPORTED;
        public const scree_status SCREE_SYSTEM_ERROR = scree_status.SCREE_SYSTEM_ERROR;
        public const scree_status SCREE_BAD_DATA = scree_status.SCREE_BAD_DATA;
        public const scree_status SCREE_NOT_FOUND = scree_status.SCREE_NOT_FOUND;
        public const scree_simd SCREE_SIMD_BEST = scree_simd.SCREE_SIMD_BEST;
        public const scree_simd SCREE_SIMD_PORTABLE = scree_simd.SCREE_SIMD_PORTABLE;
        public const scree_simd SCREE_SIMD_AVX2 = scree_simd.SCREE_SIMD_AVX2;
        public const scree_simd SCREE_SIMD_AVX512 = scree_simd.SCREE_SIMD_AVX512;
        public const scree_simd SCREE_SIMD_NEON = scree_simd.SCREE_SIMD_NEON;
        public const scree_simd SCREE_SIMD_WASM = scree_simd.SCREE_SIMD_WASM;
        public const scree_simd SCREE_SIMD_COUNT = scree_simd.SCREE_SIMD_COUNT;
        public const int SCREE_AIR = 0;
        public const int SCREE_NO_MATERIAL = 65535;
        public const int SCREE_MAX_MATERIALS = 4096;
        public const int SCREE_MAX_REACTIONS = 16384;
        public const int SCREE_MAX_TAGS = 256;
        public const int SCREE_MAX_NAME_BYTES = 32;
        public const int SCREE_MAX_INPUT_BYTES = 36;
        public const int SCREE_MAX_TAGS_BYTES = 160;
        public const int SCREE_MAX_PALETTE = 8;
        public const int SCREE_MAX_REACH = 32;
        public const int SCREE_MAX_BLAST_RADIUS = 512;
        public const int SCREE_MIN_TEMPERATURE = -273;
        public const int SCREE_MAX_TEMPERATURE = 3000;
        public const int SCREE_MAX_CHARGE_SPEED = 16;
        public const int SCREE_MAX_PULSE_STEPS = 1023;
        public const int SCREE_MAX_WIND_SPEED = 8;
        public const int SCREE_MAX_CHOICES = 8;
        public const int SCREE_MAX_PATCH_RADIUS = 15;
        public const int SCREE_MAX_TEXTURE_SIDE = 1024;
        public const int SCREE_MAX_TEXTURE_PIXELS = 12000000;
        public const int SCREE_LOOK_COUNT = 16;
        public const scree_phase SCREE_PHASE_AIR = scree_phase.SCREE_PHASE_AIR;
        public const scree_phase SCREE_PHASE_SOLID = scree_phase.SCREE_PHASE_SOLID;
        public const scree_phase SCREE_PHASE_POWDER = scree_phase.SCREE_PHASE_POWDER;
        public const scree_phase SCREE_PHASE_LIQUID = scree_phase.SCREE_PHASE_LIQUID;
        public const scree_phase SCREE_PHASE_GAS = scree_phase.SCREE_PHASE_GAS;
        public const scree_pattern SCREE_PATTERN_NONE = scree_pattern.SCREE_PATTERN_NONE;
        public const scree_pattern SCREE_PATTERN_STRATA = scree_pattern.SCREE_PATTERN_STRATA;
        public const scree_pattern SCREE_PATTERN_GRAIN = scree_pattern.SCREE_PATTERN_GRAIN;
        public const scree_pattern SCREE_PATTERN_FACETS = scree_pattern.SCREE_PATTERN_FACETS;
        public const scree_pattern SCREE_PATTERN_BRICKS = scree_pattern.SCREE_PATTERN_BRICKS;
        public const scree_pattern SCREE_PATTERN_PLATES = scree_pattern.SCREE_PATTERN_PLATES;
        public const scree_pattern SCREE_PATTERN_CLUMPS = scree_pattern.SCREE_PATTERN_CLUMPS;
        public const scree_pattern SCREE_PATTERN_VEINS = scree_pattern.SCREE_PATTERN_VEINS;
        public const scree_pattern SCREE_PATTERN_COUNT = scree_pattern.SCREE_PATTERN_COUNT;
        public const scree_direction SCREE_ANYWHERE = scree_direction.SCREE_ANYWHERE;
        public const scree_direction SCREE_ABOVE = scree_direction.SCREE_ABOVE;
        public const scree_direction SCREE_BELOW = scree_direction.SCREE_BELOW;
        public const scree_direction SCREE_BESIDE = scree_direction.SCREE_BESIDE;
        public const scree_direction SCREE_LEFT = scree_direction.SCREE_LEFT;
        public const scree_direction SCREE_RIGHT = scree_direction.SCREE_RIGHT;
        public const scree_condition SCREE_EITHER = scree_condition.SCREE_EITHER;
        public const scree_condition SCREE_REQUIRED = scree_condition.SCREE_REQUIRED;
        public const scree_condition SCREE_FORBIDDEN = scree_condition.SCREE_FORBIDDEN;
        public const int SCREE_MAX_THREADS = 256;
        public const scree_pinning SCREE_PIN_NONE = scree_pinning.SCREE_PIN_NONE;
        public const scree_pinning SCREE_PIN_CACHE = scree_pinning.SCREE_PIN_CACHE;
        public const scree_pinning SCREE_PIN_CORE = scree_pinning.SCREE_PIN_CORE;
        public const int SCREE_CHUNK_CELLS = 64;
        public const int SCREE_COORDINATE_LIMIT = 536870912;
        public const int SCREE_MAX_EDIT_SIDE = 131072;
        public const int SCREE_MAX_ACTIVE_AREAS = 64;
        public const int SCREE_MAX_ISLAND_SIDE = 512;
        public const scree_collapse SCREE_COLLAPSE_NONE = scree_collapse.SCREE_COLLAPSE_NONE;
        public const scree_collapse SCREE_COLLAPSE_TO_RUBBLE = scree_collapse.SCREE_COLLAPSE_TO_RUBBLE;
        public const scree_collapse SCREE_COLLAPSE_TO_BODIES = scree_collapse.SCREE_COLLAPSE_TO_BODIES;
        public const scree_step_phase SCREE_STEP_PREPARE = scree_step_phase.SCREE_STEP_PREPARE;
        public const scree_step_phase SCREE_STEP_LEVEL = scree_step_phase.SCREE_STEP_LEVEL;
        public const scree_step_phase SCREE_STEP_GRAVITY = scree_step_phase.SCREE_STEP_GRAVITY;
        public const scree_step_phase SCREE_STEP_PASSES = scree_step_phase.SCREE_STEP_PASSES;
        public const scree_step_phase SCREE_STEP_FINISH = scree_step_phase.SCREE_STEP_FINISH;
        public const scree_step_phase SCREE_STEP_EFFECTS = scree_step_phase.SCREE_STEP_EFFECTS;
        public const scree_step_phase SCREE_STEP_MOMENTUM = scree_step_phase.SCREE_STEP_MOMENTUM;
        public const scree_step_phase SCREE_STEP_HEAT = scree_step_phase.SCREE_STEP_HEAT;
        public const scree_step_phase SCREE_STEP_RULES = scree_step_phase.SCREE_STEP_RULES;
        public const scree_step_phase SCREE_STEP_PHASE_COUNT = scree_step_phase.SCREE_STEP_PHASE_COUNT;
        public const int SCREE_MAX_STEP_PHASES = 16;
        public const scree_area_kind SCREE_AREA_RECT = scree_area_kind.SCREE_AREA_RECT;
        public const scree_area_kind SCREE_AREA_DISC = scree_area_kind.SCREE_AREA_DISC;
        public const scree_area_kind SCREE_AREA_LINE = scree_area_kind.SCREE_AREA_LINE;
        public const scree_area_kind SCREE_AREA_POLYGON = scree_area_kind.SCREE_AREA_POLYGON;
        public const scree_area_kind SCREE_AREA_MASK = scree_area_kind.SCREE_AREA_MASK;
        public const int SCREE_MAX_POLYGON_POINTS = 4096;
        public const int SCREE_ANY_AIR = 1;
        public const int SCREE_ANY_SOLID = 2;
        public const int SCREE_ANY_POWDER = 4;
        public const int SCREE_ANY_LIQUID = 8;
        public const int SCREE_ANY_GAS = 16;
        public const int SCREE_ANY_GROUND = 6;
        public const int SCREE_ANY_MATTER = 30;
        public const int SCREE_ANYTHING = 31;
        public const int SCREE_BURNING = 1;
        public const int SCREE_HOT = 2;
        public const int SCREE_CHARGED = 4;
        public const int SCREE_MAX_OUTLINE_CHUNKS = 1048576;
        public const int SCREE_MAX_BOX_SIDE = 512;
        public const int SCREE_MAX_MOVE_CELLS = 4096;
        public const int SCREE_MAX_SEARCH_CELLS = 512;
        public const int SCREE_MAX_BODIES = 65536;
        public const int SCREE_MAX_BODY_SIDE = 512;
        public const int SCREE_MAX_BODY_STRAY = 1024;
        public const int SCREE_MIN_BODY_CELLS = 8;
        public const int SCREE_MAX_PIECE_VERTICES = 8;
        public const scree_body_event_type SCREE_BODY_RESHAPED = scree_body_event_type.SCREE_BODY_RESHAPED;
        public const scree_body_event_type SCREE_BODY_SPLIT_OFF = scree_body_event_type.SCREE_BODY_SPLIT_OFF;
        public const scree_body_event_type SCREE_BODY_COLLAPSED = scree_body_event_type.SCREE_BODY_COLLAPSED;
        public const scree_body_event_type SCREE_BODY_GONE = scree_body_event_type.SCREE_BODY_GONE;
        public const int SCREE_MAX_PARTICLES = 16777216;
        public const int SCREE_MAX_PARTICLE_SPEED = 32;
        public const scree_event_type SCREE_EVENT_REACTION = scree_event_type.SCREE_EVENT_REACTION;
        public const scree_event_type SCREE_EVENT_IGNITION = scree_event_type.SCREE_EVENT_IGNITION;
        public const scree_event_type SCREE_EVENT_EXPLOSION = scree_event_type.SCREE_EVENT_EXPLOSION;
        public const scree_event_type SCREE_EVENT_PHASE_CHANGE = scree_event_type.SCREE_EVENT_PHASE_CHANGE;
        public const scree_event_type SCREE_EVENT_RULE = scree_event_type.SCREE_EVENT_RULE;
        public const scree_pixel_format SCREE_RGBA = scree_pixel_format.SCREE_RGBA;
        public const scree_pixel_format SCREE_BGRA = scree_pixel_format.SCREE_BGRA;
        public const int SCREE_LIGHT_CELLS = 4;
        public const int SCREE_FULL_LIGHT = 128;
        public const int SCREE_MAX_LIGHT_SIDE = 8192;
        public const int SCREE_MAX_LAMPS = 4096;
        public const int SCREE_MAX_RULES = 32;
        public const int SCREE_MAX_MAP_SIDE = 32768;
        public const int SCREE_MAX_ROUNDS = 100000;
        public const scree_cell SCREE_CLOSED = scree_cell.SCREE_CLOSED;
        public const scree_cell SCREE_OPEN = scree_cell.SCREE_OPEN;
        public const scree_stamp_mode SCREE_STAMP_COPY = scree_stamp_mode.SCREE_STAMP_COPY;
        public const scree_stamp_mode SCREE_STAMP_CARVE = scree_stamp_mode.SCREE_STAMP_CARVE;
        public const scree_stamp_mode SCREE_STAMP_BUILD = scree_stamp_mode.SCREE_STAMP_BUILD;
        public const scree_stamp_mode SCREE_STAMP_PLUG = scree_stamp_mode.SCREE_STAMP_PLUG;
        public const scree_flood_mode SCREE_FLOOD_MEASURE = scree_flood_mode.SCREE_FLOOD_MEASURE;
        public const scree_flood_mode SCREE_FLOOD_FILL = scree_flood_mode.SCREE_FLOOD_FILL;
        public const scree_flood_mode SCREE_FLOOD_KEEP = scree_flood_mode.SCREE_FLOOD_KEEP;
        public const scree_blob_preset SCREE_BLOB_COMPACT = scree_blob_preset.SCREE_BLOB_COMPACT;
        public const scree_blob_preset SCREE_BLOB_TALL = scree_blob_preset.SCREE_BLOB_TALL;
        public const scree_blob_preset SCREE_BLOB_WIDE = scree_blob_preset.SCREE_BLOB_WIDE;
        public const scree_blob_preset SCREE_BLOB_CAVERN = scree_blob_preset.SCREE_BLOB_CAVERN;
        public const int SCREE_SAVE_VERSION = 3;
        public const int SCREE_PAGE_CELLS = 512;
        public const int SCREE_MAX_TERRAIN_SCALE = 256;
        public const int SCREE_KEEP_CELLS = 65534;
        public const int SCREE_MAX_WIND_AREAS = 64;
        public const int SCREE_MAX_IMAGE_CELLS = 268435456;
        public const int SCREE_MAX_IMAGE_SIDE = 131072;
        public const int SCREE_MAX_MATERIAL_FILE_BYTES = 16777216;
        public const int SCREE_MAX_STREAM_PAGES = 4096;
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* scree_version();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_error* scree_last_error();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* scree_status_text(scree_status status);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* scree_simd_name(scree_simd simd);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.I1)] public static extern bool scree_simd_available(scree_simd simd);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_material_def scree_material_def_default(scree_phase phase);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_materials_def scree_materials_def_default();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_materials_create(scree_materials_def* def, scree_materials** materials, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_materials_copy(scree_materials* materials, scree_allocator allocator, scree_materials** copy, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void scree_materials_destroy(scree_materials* materials);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_materials_def scree_materials_describe(scree_materials* materials);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint scree_materials_count(scree_materials* materials);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_material_def* scree_materials_get(scree_materials* materials, ushort material);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern ushort scree_materials_find(scree_materials* materials, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern ushort scree_materials_find_key(scree_materials* materials, uint key_color);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.I1)] public static extern bool scree_materials_has_tag(scree_materials* materials, ushort material, [MarshalAs(UnmanagedType.LPUTF8Str)] string tag);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint scree_materials_color(scree_materials* materials, ushort material, uint shade);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint scree_materials_look(scree_materials* materials, ushort material, uint look);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* scree_phase_name(scree_phase phase);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_topology scree_topology_read();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_pool_def scree_pool_def_default();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_pool_create(scree_pool_def* def, scree_pool** pool, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void scree_pool_destroy(scree_pool* pool);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_executor scree_pool_executor(scree_pool* pool);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_world_def scree_world_def_default();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_create(scree_world_def* def, scree_world** world, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void scree_world_destroy(scree_world* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_step(scree_world* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_set_executor(scree_world* world, scree_executor executor);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_set_collapse(scree_world* world, scree_collapse collapse, int island_side_cells);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_set_materials(scree_world* world, scree_materials* materials, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_migrate_materials(scree_world* world, scree_materials* materials, scree_replacement* replacements, uint replacement_count, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_set_active_areas(scree_world* world, scree_rect* areas, uint area_count);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_rect scree_world_bounds(scree_world* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_world_def scree_world_describe(scree_world* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern ulong scree_world_seed(scree_world* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_materials* scree_world_materials(scree_world* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern ushort scree_world_material(scree_world* world, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern ushort scree_world_get(scree_world* world, int x, int y);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_set(scree_world* world, int x, int y, ushort material);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_fill(scree_world* world, scree_rect rect, ushort material);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_read(scree_world* world, scree_rect rect, ushort* cells, UIntPtr stride_cells);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_write(scree_world* world, scree_rect rect, ushort* cells, UIntPtr stride_cells);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_count(scree_world* world, scree_rect rect, ulong* counts);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_wake(scree_world* world, scree_rect rect);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern ulong scree_world_hash(scree_world* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_stats scree_world_stats(scree_world* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_area scree_area_rect(scree_rect rect);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_area scree_area_disc(int x, int y, int radius_cells);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_area scree_area_line(scree_point from, scree_point to, int radius_cells);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_area scree_area_polygon(scree_point* points, uint point_count);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_area scree_area_mask(scree_rect rect, byte* mask, UIntPtr stride_bytes);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_filter scree_filter_of(uint phases);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_paint(scree_world* world, scree_area area, ushort material, scree_filter* filter, ulong* counts);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_dig(scree_world* world, scree_area area, scree_filter* filter, ulong* counts);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_pour(scree_world* world, scree_area area, ushort material, ulong max_cells, scree_filter* filter, ulong* counts);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_paint_with(scree_world* world, scree_area area, scree_brush* brush, scree_filter* filter, ulong* counts);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_flood(scree_world* world, int x, int y, scree_rect within, ushort material, ulong* counts);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_ignite(scree_world* world, scree_area area);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_extinguish(scree_world* world, scree_area area);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_prefab_create(int width, int height, scree_allocator allocator, scree_prefab* prefab);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_prefab_add_data(scree_prefab* prefab);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_prefab_add_colors(scree_prefab* prefab);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void scree_prefab_destroy(scree_prefab* prefab);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_copy(scree_world* world, scree_rect rect, scree_filter* filter, scree_prefab* prefab);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_paste(scree_world* world, scree_prefab* prefab, int x, int y, scree_filter* filter);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_outline_def scree_outline_def_default();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_take_outlines(scree_world* world, scree_outline_def* def, scree_outline_list* outlines);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_raycast(scree_world* world, scree_vector from, scree_vector to, scree_filter* filter, scree_hit* hit);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_count_area(scree_world* world, scree_area area, ulong* counts);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_tally(scree_world* world, scree_area area, scree_filter* filter, scree_tally* tallies, uint capacity, uint* count);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_overlaps(scree_world* world, scree_rect rect, scree_filter* filter, byte* overlaps);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_move(scree_world* world, scree_mover* mover, scree_vector by);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_find_spot(scree_world* world, scree_rect wanted, int radius_cells, [MarshalAs(UnmanagedType.I1)] bool on_floor, scree_filter* filter, scree_point* spot);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_body_create(scree_world* world, scree_body_def* def, scree_body* body, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_body_destroy(scree_world* world, scree_body body);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_body_bake(scree_world* world, scree_body body);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_body_set_pose(scree_world* world, scree_body body, scree_pose pose);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_body_describe(scree_world* world, scree_body body, scree_body_info* info);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_body_copy_sprite(scree_world* world, scree_body body, scree_prefab* sprite);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_body_pieces(scree_world* world, scree_body body, float scale, scree_piece_list* pieces);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_body_forces(scree_world* world, scree_body* bodies, uint count, double gravity, scree_forces* forces);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_body_event_list scree_world_body_events(scree_world* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_body scree_world_next_body(scree_world* world, scree_body after);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_body scree_world_body_at(scree_world* world, int x, int y);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_get_cell(scree_world* world, int x, int y, scree_cell_info* cell);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_set_data(scree_world* world, scree_area area, uint data, scree_filter* filter);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_read_data(scree_world* world, scree_rect rect, uint* data, UIntPtr stride_cells);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_write_data(scree_world* world, scree_rect rect, uint* data, UIntPtr stride_cells);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_tint(scree_world* world, scree_area area, uint color, float strength, scree_filter* filter);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_stain(scree_world* world, scree_area area, uint color, scree_filter* filter);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_write_colors(scree_world* world, scree_rect rect, uint* colors, UIntPtr stride_cells);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_launch(scree_world* world, int x, int y, ushort material, scree_vector velocity);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_throw(scree_world* world, scree_area area, scree_vector velocity);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_land_particles(scree_world* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_explode(scree_world* world, scree_blast* blast, ulong* counts);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_impulse(scree_world* world, int x, int y, int radius_cells, float speed);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_watch(scree_world* world, uint types, uint capacity);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_event_list scree_world_events(scree_world* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_pulse(scree_world* world, scree_area area, uint steps);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_vector scree_world_flow_at(scree_world* world, int x, int y);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_read_flow(scree_world* world, scree_rect rect, float* flow, UIntPtr stride_cells);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_push(scree_world* world, scree_area area, scree_vector velocity);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern float scree_world_temperature_at(scree_world* world, int x, int y);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_read_temperature(scree_world* world, scree_rect rect, float* degrees, UIntPtr stride_cells);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_heat(scree_world* world, scree_area area, float degrees, scree_filter* filter);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_set_temperature(scree_world* world, scree_area area, float degrees, scree_filter* filter);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_render(scree_world* world, scree_canvas* canvas);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_take_changes(scree_world* world, scree_rect view, scree_rect_list* changes);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_render_changes(scree_world* world, scree_canvas* canvas, scree_rect_list* changes);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_render_planes(scree_world* world, scree_rect rect, ushort* materials, byte* shades, UIntPtr stride_cells);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_render_looks(scree_world* world, scree_rect rect, scree_look_planes* planes);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_update_light(scree_world* world, scree_light_def* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_light_map scree_world_light_map(scree_world* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern float scree_world_brightness_at(scree_world* world, int x, int y);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_set_profiling(scree_world* world, [MarshalAs(UnmanagedType.I1)] bool profiling);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_profile scree_world_profile(scree_world* world);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_rule_def scree_rule_def_default();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_add_rule(scree_world* world, scree_rule_def* def);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_remove_rule(scree_world* world, IntPtr run, void* context);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_rect scree_window_dirty(scree_window* window);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_rect scree_window_bounds(scree_window* window);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern ulong scree_window_step(scree_window* window);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern ushort scree_window_get(scree_window* window, int x, int y);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.I1)] public static extern bool scree_window_moved(scree_window* window, int x, int y);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_window_set(scree_window* window, int x, int y, ushort material);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_window_get_cell(scree_window* window, int x, int y, scree_cell_info* cell);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint scree_window_get_data(scree_window* window, int x, int y);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_window_set_data(scree_window* window, int x, int y, uint data);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_window_swap(scree_window* window, int x, int y, int other_x, int other_y);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern ulong scree_window_random(scree_window* window, int x, int y, uint draw);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_window_stay_awake(scree_window* window, int x, int y);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_window_emit(scree_window* window, int x, int y, uint code);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_window_launch(scree_window* window, int x, int y, ushort material, scree_vector velocity);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.I1)] public static extern bool scree_window_select(scree_window* window, scree_filter* filter, scree_mask* mask);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.I1)] public static extern bool scree_window_keep(scree_window* window, scree_mask* mask, int dx, int dy, ushort material);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.I1)] public static extern bool scree_window_keep_passing(scree_window* window, scree_mask* mask, int dx, int dy, scree_filter* filter);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.I1)] public static extern bool scree_window_roll(scree_window* window, scree_mask* mask, float probability);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_window_set_mask(scree_window* window, scree_mask* mask, int dx, int dy, ushort material);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_window_move(scree_window* window, scree_mask* mask, int dx, int dy);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_map_def scree_map_def_default();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_create(scree_map_def* def, scree_map** map, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_parse([MarshalAs(UnmanagedType.LPUTF8Str)] string text, UIntPtr text_bytes, scree_map_def* def, scree_map** map, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void scree_map_destroy(scree_map* map);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_rect scree_map_bounds(scree_map* map);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_cell scree_map_get(scree_map* map, int x, int y);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_fill(scree_map* map, scree_rect rect, scree_cell cell);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint scree_map_count(scree_map* map, scree_cell cell);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_write_bytes(scree_map* map, byte* bytes, UIntPtr stride_bytes, byte threshold);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_write_floats(scree_map* map, float* values, UIntPtr stride_values, float threshold);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_read_bytes(scree_map* map, byte* bytes, UIntPtr stride_bytes, byte open_byte, byte closed_byte);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_list(scree_map* map, scree_cell cell, scree_point origin, scree_point* points, UIntPtr capacity);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_stamp(scree_map* map, scree_map* stamp, int x, int y, scree_stamp_mode mode);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_automaton scree_automaton_default();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_automaton_parse([MarshalAs(UnmanagedType.LPUTF8Str)] string text, scree_automaton* automaton, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_thresholds scree_thresholds_default();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_automaton_from_thresholds(scree_thresholds* thresholds, scree_automaton* automaton, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_noise(scree_map* map, double open_chance, ulong seed, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_run(scree_map* map, scree_automaton* automaton, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_endless(scree_map* map, scree_automaton* automaton, ulong seed, int x, int y, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_label(scree_map* map, scree_cell cell, uint neighbors, scree_region_list* regions, uint* labels, UIntPtr stride_labels);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_flood(scree_map* map, scree_point start, uint neighbors, scree_flood_mode mode, scree_region* region);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_keep_largest(scree_map* map, uint count, uint neighbors);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_remove_small(scree_map* map, scree_cell cell, uint min_cells, uint neighbors);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_bridge_diagonals(scree_map* map);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_join_def scree_join_def_default();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_join(scree_map* map, scree_join_def* def, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_blob_def scree_blob_def_default();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_blob_def scree_blob_def_preset(scree_blob_preset preset);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_grow_blob(scree_map* map, scree_blob_def* def, scree_blob* blob, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_lakes_def scree_lakes_def_default();
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_place_lakes(scree_map* level, scree_lakes_def* def, scree_map* lakes, uint* placed, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_distances(scree_map* map, scree_point* sources, UIntPtr source_count, uint neighbors, uint* distances, UIntPtr stride_distances);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_find_spot(scree_map* map, scree_rect wanted, [MarshalAs(UnmanagedType.I1)] bool on_floor, scree_point* spot);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_snapshot(scree_world* world, scree_snapshot** snapshot);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_restore(scree_world* world, scree_snapshot* snapshot);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void scree_snapshot_destroy(scree_snapshot* snapshot);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_export(scree_world* world, scree_sink sink, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_import(scree_source source, scree_load_def* def, scree_world** world, scree_error* error);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_confine(scree_world* world, scree_point* pages, uint page_count);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_copy_page(scree_world* to, scree_world* from, scree_point at);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_stamp_map(scree_world* world, scree_map* map, int x, int y, int scale, ushort open, ushort closed);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_set_wind(scree_world* world, scree_vector velocity);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_set_wind_areas(scree_world* world, scree_wind_area* areas, uint area_count);
        [DllImport(Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_vector scree_world_wind_at(scree_world* world, int x, int y);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_scene_load([MarshalAs(UnmanagedType.LPUTF8Str)] string path, scree_world_def* def, scree_world** world, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_prefab_load([MarshalAs(UnmanagedType.LPUTF8Str)] string path, scree_materials* materials, scree_prefab* prefab, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_scene_load_colors([MarshalAs(UnmanagedType.LPUTF8Str)] string path, scree_world* world, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_prefab_load_colors([MarshalAs(UnmanagedType.LPUTF8Str)] string path, scree_prefab* prefab, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_scene_save([MarshalAs(UnmanagedType.LPUTF8Str)] string path, scree_world* world, scree_rect rect, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_save([MarshalAs(UnmanagedType.LPUTF8Str)] string path, scree_world* world, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_save_to(scree_sink sink, scree_world* world, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_load([MarshalAs(UnmanagedType.LPUTF8Str)] string path, scree_load_def* def, scree_world** world, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_world_load_from(scree_source source, scree_load_def* def, scree_world** world, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_materials_parse([MarshalAs(UnmanagedType.LPUTF8Str)] string text, UIntPtr text_bytes, scree_materials** materials, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_materials_load([MarshalAs(UnmanagedType.LPUTF8Str)] string path, scree_materials** materials, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_materials_write(scree_materials* materials, void* stream, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_map_load([MarshalAs(UnmanagedType.LPUTF8Str)] string path, scree_map_def* def, scree_map** map, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_picture_save([MarshalAs(UnmanagedType.LPUTF8Str)] string path, int width, int height, IntPtr rows, void* context, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_file_replace([MarshalAs(UnmanagedType.LPUTF8Str)] string path, IntPtr write, void* context, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_stream_open(scree_stream_def* def, scree_stream** stream, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern void scree_stream_close(scree_stream* stream);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_world* scree_stream_world(scree_stream* stream);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_stream_set_areas(scree_stream* stream, scree_rect* areas, uint area_count, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        [return: MarshalAs(UnmanagedType.I1)] public static extern bool scree_stream_damaged_page(scree_stream* stream, scree_point* page);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_stream_remake_damaged_page(scree_stream* stream, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_stream_health(scree_stream* stream, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern scree_status scree_stream_checkpoint(scree_stream* stream, scree_error* error);
        [DllImport(Io, CallingConvention = CallingConvention.Cdecl)]
        public static extern ulong scree_stream_hash(scree_stream* stream);
    }
}
