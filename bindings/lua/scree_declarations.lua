-- Made from the C headers by bindings/generate.py. They have the documentation.
return [[
typedef enum scree_status {
    SCREE_OK = 0,
    SCREE_BAD_ARGUMENT,
    SCREE_OUT_OF_MEMORY,
    SCREE_OUT_OF_REACH,
    SCREE_BUSY,
    SCREE_TOO_LARGE,
    SCREE_UNSUPPORTED,
    SCREE_SYSTEM_ERROR,
    SCREE_BAD_DATA,
    SCREE_NOT_FOUND,
} scree_status;
typedef struct scree_error {
    char message[512];
    uint32_t index;
    const char *field;
} scree_error;
typedef struct scree_point {
    int32_t x, y;
} scree_point;
typedef struct scree_rect {
    int32_t x, y, width, height;
} scree_rect;
typedef struct scree_allocator {
    void *(*acquire)(void *context, size_t bytes, size_t alignment);
    void (*release)(void *context, void *block, size_t bytes);
    void *context;
} scree_allocator;
typedef enum scree_simd {
    SCREE_SIMD_BEST = 0,
    SCREE_SIMD_PORTABLE,
    SCREE_SIMD_AVX2,
    SCREE_SIMD_AVX512,
    SCREE_SIMD_NEON,
    SCREE_SIMD_WASM,
    SCREE_SIMD_COUNT,
} scree_simd;
const char *scree_version(void);
scree_error *scree_last_error(void);
const char *scree_status_text(scree_status status);
const char *scree_simd_name(scree_simd simd);
bool scree_simd_available(scree_simd simd);
typedef uint16_t scree_material;
enum {
    SCREE_AIR = 0,
    SCREE_NO_MATERIAL = 0xffff,
    SCREE_MAX_MATERIALS = 4096,
    SCREE_MAX_REACTIONS = 16384,
    SCREE_MAX_TAGS = 256,
    SCREE_MAX_NAME_BYTES = 32,
    SCREE_MAX_INPUT_BYTES = 36,
    SCREE_MAX_TAGS_BYTES = 160,
    SCREE_MAX_PALETTE = 8,
    SCREE_MAX_REACH = 32,
    SCREE_MAX_BLAST_RADIUS = 512,
    SCREE_MIN_TEMPERATURE = -273,
    SCREE_MAX_TEMPERATURE = 3000,
    SCREE_MAX_CHARGE_SPEED = 16,
    SCREE_MAX_PULSE_STEPS = 1023,
    SCREE_MAX_WIND_SPEED = 8,
    SCREE_MAX_CHOICES = 8,
    SCREE_MAX_PATCH_RADIUS = 15,
    SCREE_MAX_TEXTURE_SIDE = 1024,
    SCREE_MAX_TEXTURE_PIXELS =
        12000000,
    SCREE_LOOK_COUNT = 16,
};
typedef enum scree_phase {
    SCREE_PHASE_AIR = 0,
    SCREE_PHASE_SOLID,
    SCREE_PHASE_POWDER,
    SCREE_PHASE_LIQUID,
    SCREE_PHASE_GAS,
} scree_phase;
typedef enum scree_pattern {
    SCREE_PATTERN_NONE = 0,
    SCREE_PATTERN_STRATA,
    SCREE_PATTERN_GRAIN,
    SCREE_PATTERN_FACETS,
    SCREE_PATTERN_BRICKS,
    SCREE_PATTERN_PLATES,
    SCREE_PATTERN_CLUMPS,
    SCREE_PATTERN_VEINS,
    SCREE_PATTERN_COUNT,
} scree_pattern;
typedef struct scree_texture {
    const uint8_t *pixels;
    int32_t width, height;
} scree_texture;
typedef struct scree_material_def {
    char name[SCREE_MAX_NAME_BYTES];
    scree_phase phase;
    float density;
    float viscosity;
    uint32_t reach_cells;
    uint32_t repose_degrees;
    uint32_t hardness;
    char rubble[SCREE_MAX_NAME_BYTES];
    char tags[SCREE_MAX_TAGS_BYTES];
    uint32_t key_color;
    uint32_t palette[SCREE_MAX_PALETTE];
    uint32_t palette_count;
    float glow;
    uint64_t user_data;
    uint32_t lifetime_steps;
    char becomes[SCREE_MAX_NAME_BYTES];
    float flammability;
    uint32_t fuel_steps;
    bool needs_air;
    bool ignites;
    bool douses;
    float flame_chance, smoke_chance;
    float ash_chance;
    char flame[SCREE_MAX_NAME_BYTES], smoke[SCREE_MAX_NAME_BYTES], ash[SCREE_MAX_NAME_BYTES];
    char boils_to[SCREE_MAX_NAME_BYTES];
    char reacts_as[SCREE_MAX_NAME_BYTES];
    float temperature;
    float conductivity;
    float capacity;
    bool holds_temperature;
    float latent_heat;
    float melts_at, boils_at, freezes_at, condenses_at;
    char melts_to[SCREE_MAX_NAME_BYTES], freezes_to[SCREE_MAX_NAME_BYTES], condenses_to[SCREE_MAX_NAME_BYTES];
    float ignites_at;
    uint32_t
        charge_speed;
    float charge_heat;
    bool sparks;
    uint32_t pulse_period_steps;
    uint32_t pulse_steps;
    float windage;
    bool billows;
    float wind[2];
    float wear;
    uint8_t transparency[SCREE_MAX_PALETTE];
    scree_pattern pattern;
    scree_texture texture;
    uint32_t trim_color;
    uint32_t stain_color;
    bool washes;
    uint64_t reserved[64];
} scree_material_def;
typedef enum scree_direction {
    SCREE_ANYWHERE = 0,
    SCREE_ABOVE,
    SCREE_BELOW,
    SCREE_BESIDE,
    SCREE_LEFT,
    SCREE_RIGHT,
} scree_direction;
typedef enum scree_condition { SCREE_EITHER = 0, SCREE_REQUIRED, SCREE_FORBIDDEN } scree_condition;
typedef struct scree_temperature_limit {
    bool given;
    float degrees;
} scree_temperature_limit;
typedef struct scree_choice {
    char outputs[3][SCREE_MAX_NAME_BYTES];
    float weight;
} scree_choice;
typedef struct scree_reaction_def {
    char inputs[3][SCREE_MAX_INPUT_BYTES];
    char outputs[3][SCREE_MAX_NAME_BYTES];
    float chance;
    scree_direction direction;
    uint32_t explosion_cells, explosion_energy;
    char absent[SCREE_MAX_INPUT_BYTES];
    scree_temperature_limit min_temperature, max_temperature;
    scree_condition burning, charged;
    uint32_t min_age_steps;
    uint32_t max_growth;
    uint32_t patch_cells;
    float velocity[2];
    scree_choice choices[SCREE_MAX_CHOICES];
    uint32_t choice_count;
    uint64_t reserved[48];
} scree_reaction_def;
typedef struct scree_materials scree_materials;
typedef struct scree_materials_def {
    const scree_material_def *materials;
    uint32_t material_count;
    const scree_reaction_def *reactions;
    uint32_t reaction_count;
    scree_allocator allocator;
    uint64_t reserved[4];
} scree_materials_def;
scree_material_def scree_material_def_default(scree_phase phase);
scree_materials_def scree_materials_def_default(void);
scree_status scree_materials_create(const scree_materials_def *def, scree_materials **materials,
                                              scree_error *error);
scree_status scree_materials_copy(const scree_materials *materials, scree_allocator allocator,
                                            scree_materials **copy, scree_error *error);
void scree_materials_destroy(scree_materials *materials);
scree_materials_def scree_materials_describe(const scree_materials *materials);
uint32_t scree_materials_count(const scree_materials *materials);
const scree_material_def *scree_materials_get(const scree_materials *materials,
                                                        scree_material material);
scree_material scree_materials_find(const scree_materials *materials, const char *name);
scree_material scree_materials_find_key(const scree_materials *materials, uint32_t key_color);
bool scree_materials_has_tag(const scree_materials *materials, scree_material material,
                                       const char *tag);
uint32_t scree_materials_color(const scree_materials *materials, scree_material material,
                                         uint32_t shade);
uint32_t scree_materials_look(const scree_materials *materials, scree_material material,
                                        uint32_t look);
const char *scree_phase_name(scree_phase phase);
enum { SCREE_MAX_THREADS = 256 };
typedef void scree_job_fn(void *job_context, uint32_t job_index);
typedef struct scree_executor {
    void *(*start)(void *context, scree_job_fn *job, void *job_context, uint32_t job_count);
    void (*finish)(void *context, void *batch);
    void *context;
    uint32_t thread_count;
} scree_executor;
typedef struct scree_topology {
    uint32_t packages;
    uint32_t cache_groups;
    uint32_t cores;
    uint32_t performance_cores;
    uint32_t hardware_threads;
    uint32_t quota_cpus;
    uint32_t default_threads;
    uint64_t reserved[4];
} scree_topology;
scree_topology scree_topology_read(void);
typedef enum scree_pinning {
    SCREE_PIN_NONE = 0,
    SCREE_PIN_CACHE,
    SCREE_PIN_CORE,
} scree_pinning;
typedef struct scree_pool_def {
    uint32_t thread_count;
    uint32_t spin_us;
    scree_pinning pinning;
    scree_allocator allocator;
    uint64_t reserved[4];
} scree_pool_def;
typedef struct scree_pool scree_pool;
scree_pool_def scree_pool_def_default(void);
scree_status scree_pool_create(const scree_pool_def *def, scree_pool **pool, scree_error *error);
void scree_pool_destroy(scree_pool *pool);
scree_executor scree_pool_executor(scree_pool *pool);
enum {
    SCREE_CHUNK_CELLS = 64,
    SCREE_COORDINATE_LIMIT = 1 << 29,
    SCREE_MAX_EDIT_SIDE = 1 << 17,
    SCREE_MAX_ACTIVE_AREAS = 64,
    SCREE_MAX_ISLAND_SIDE = 512,
};
typedef struct scree_world scree_world;
typedef enum scree_collapse {
    SCREE_COLLAPSE_NONE = 0,
    SCREE_COLLAPSE_TO_RUBBLE,
    SCREE_COLLAPSE_TO_BODIES,
} scree_collapse;
typedef struct scree_world_def {
    int32_t width_cells, height_cells;
    bool unbounded;
    uint64_t seed;
    uint32_t gravity;
    bool levelling;
    const scree_materials *materials;
    scree_executor executor;
    scree_simd simd;
    scree_allocator allocator;
    scree_collapse collapse;
    int32_t island_side_cells;
    uint32_t data_bits;
    bool momentum;
    uint64_t reserved[16];
} scree_world_def;
typedef enum scree_step_phase {
    SCREE_STEP_PREPARE = 0,
    SCREE_STEP_LEVEL,
    SCREE_STEP_GRAVITY,
    SCREE_STEP_PASSES,
    SCREE_STEP_FINISH,
    SCREE_STEP_EFFECTS,
    SCREE_STEP_MOMENTUM,
    SCREE_STEP_HEAT,
    SCREE_STEP_RULES,
    SCREE_STEP_PHASE_COUNT,
} scree_step_phase;
enum { SCREE_MAX_STEP_PHASES = 16 };
typedef struct scree_stats {
    uint64_t steps;
    uint64_t awake_chunks;
    uint64_t flying_particles;
    uint64_t held_particles;
    uint64_t bodies;
    uint64_t stored_chunks;
    uint64_t memory_bytes;
    uint64_t phase_ns[SCREE_MAX_STEP_PHASES];
    scree_simd simd;
    uint64_t reserved[16];
} scree_stats;
scree_world_def scree_world_def_default(void);
scree_status scree_world_create(const scree_world_def *def, scree_world **world,
                                          scree_error *error);
void scree_world_destroy(scree_world *world);
scree_status scree_world_step(scree_world *world);
scree_status scree_world_set_executor(scree_world *world, scree_executor executor);
scree_status scree_world_set_collapse(scree_world *world, scree_collapse collapse,
                                                int32_t island_side_cells);
scree_status scree_world_set_materials(scree_world *world, const scree_materials *materials,
                                                 scree_error *error);
typedef struct scree_replacement {
    const char *from, *to;
} scree_replacement;
scree_status scree_world_migrate_materials(scree_world *world, const scree_materials *materials,
                                                     const scree_replacement *replacements,
                                                     uint32_t replacement_count, scree_error *error);
scree_status scree_world_set_active_areas(scree_world *world, const scree_rect *areas,
                                                    uint32_t area_count);
scree_rect scree_world_bounds(const scree_world *world);
scree_world_def scree_world_describe(const scree_world *world);
uint64_t scree_world_seed(const scree_world *world);
const scree_materials *scree_world_materials(const scree_world *world);
scree_material scree_world_material(const scree_world *world, const char *name);
scree_material scree_world_get(const scree_world *world, int32_t x, int32_t y);
scree_status scree_world_set(scree_world *world, int32_t x, int32_t y, scree_material material);
scree_status scree_world_fill(scree_world *world, scree_rect rect, scree_material material);
scree_status scree_world_read(const scree_world *world, scree_rect rect, scree_material *cells,
                                        size_t stride_cells);
scree_status scree_world_write(scree_world *world, scree_rect rect, const scree_material *cells,
                                         size_t stride_cells);
scree_status scree_world_count(const scree_world *world, scree_rect rect, uint64_t *counts);
scree_status scree_world_wake(scree_world *world, scree_rect rect);
uint64_t scree_world_hash(scree_world *world);
scree_stats scree_world_stats(const scree_world *world);
typedef enum scree_area_kind {
    SCREE_AREA_RECT = 0,
    SCREE_AREA_DISC,
    SCREE_AREA_LINE,
    SCREE_AREA_POLYGON,
    SCREE_AREA_MASK,
} scree_area_kind;
enum { SCREE_MAX_POLYGON_POINTS = 4096 };
typedef struct scree_area {
    scree_area_kind kind;
    scree_rect rect;
    scree_point from, to;
    int32_t radius_cells;
    uint32_t point_count;
    const scree_point *points;
    const uint8_t *mask;
    size_t stride_bytes;
    uint64_t reserved[4];
} scree_area;
scree_area scree_area_rect(scree_rect rect);
scree_area scree_area_disc(int32_t x, int32_t y, int32_t radius_cells);
scree_area scree_area_line(scree_point from, scree_point to, int32_t radius_cells);
scree_area scree_area_polygon(const scree_point *points, uint32_t point_count);
scree_area scree_area_mask(scree_rect rect, const uint8_t *mask, size_t stride_bytes);
enum {
    SCREE_ANY_AIR = 1 << SCREE_PHASE_AIR,
    SCREE_ANY_SOLID = 1 << SCREE_PHASE_SOLID,
    SCREE_ANY_POWDER = 1 << SCREE_PHASE_POWDER,
    SCREE_ANY_LIQUID = 1 << SCREE_PHASE_LIQUID,
    SCREE_ANY_GAS = 1 << SCREE_PHASE_GAS,
    SCREE_ANY_GROUND = SCREE_ANY_SOLID | SCREE_ANY_POWDER,
    SCREE_ANY_MATTER = SCREE_ANY_GROUND | SCREE_ANY_LIQUID | SCREE_ANY_GAS,
    SCREE_ANYTHING = SCREE_ANY_MATTER | SCREE_ANY_AIR,
};
enum { SCREE_BURNING = 1, SCREE_HOT = 2, SCREE_CHARGED = 4 };
typedef struct scree_filter {
    uint32_t phases;
    uint32_t max_hardness;
    const scree_material *materials;
    uint32_t material_count;
    const char *tags;
    bool resting_only;
    uint32_t states;
    float hot_degrees;
    uint64_t reserved[4];
} scree_filter;
scree_filter scree_filter_of(uint32_t phases);
scree_status scree_world_paint(scree_world *world, scree_area area, scree_material material,
                                         const scree_filter *filter, uint64_t *counts);
scree_status scree_world_dig(scree_world *world, scree_area area, const scree_filter *filter,
                                       uint64_t *counts);
scree_status scree_world_pour(scree_world *world, scree_area area, scree_material material,
                                        uint64_t max_cells, const scree_filter *filter, uint64_t *counts);
typedef struct scree_brush {
    scree_material material;
    uint32_t data;
    uint64_t max_cells;
    float velocity_x, velocity_y;
    uint64_t reserved[7];
} scree_brush;
scree_status scree_world_paint_with(scree_world *world, scree_area area, const scree_brush *brush,
                                              const scree_filter *filter, uint64_t *counts);
scree_status scree_world_flood(scree_world *world, int32_t x, int32_t y, scree_rect within,
                                         scree_material material, uint64_t *counts);
scree_status scree_world_ignite(scree_world *world, scree_area area);
scree_status scree_world_extinguish(scree_world *world, scree_area area);
typedef struct scree_prefab {
    int32_t width, height;
    scree_material *cells;
    scree_allocator allocator;
    uint32_t *data;
    uint32_t *colors;
    uint8_t *shades;
    uint32_t *stains;
    uint64_t reserved[4];
} scree_prefab;
scree_status scree_prefab_create(int32_t width, int32_t height, scree_allocator allocator,
                                           scree_prefab *prefab);
scree_status scree_prefab_add_data(scree_prefab *prefab);
scree_status scree_prefab_add_colors(scree_prefab *prefab);
void scree_prefab_destroy(scree_prefab *prefab);
scree_status scree_world_copy(scree_world *world, scree_rect rect, const scree_filter *filter,
                                        scree_prefab *prefab);
scree_status scree_world_paste(scree_world *world, const scree_prefab *prefab, int32_t x, int32_t y,
                                         const scree_filter *filter);
enum { SCREE_MAX_OUTLINE_CHUNKS = 1 << 20 };
typedef struct scree_vertex {
    float x, y;
} scree_vertex;
typedef struct scree_chain {
    const scree_vertex *vertices;
    uint32_t vertex_count;
    bool is_loop;
    uint64_t reserved[2];
} scree_chain;
typedef struct scree_outline {
    scree_point corner;
    const scree_chain *chains;
    uint32_t chain_count;
} scree_outline;
typedef struct scree_outline_list {
    const scree_outline *items;
    uint32_t count;
} scree_outline_list;
typedef struct scree_outline_def {
    float tolerance_cells;
    float scale;
    bool with_powder;
    uint64_t reserved[4];
} scree_outline_def;
scree_outline_def scree_outline_def_default(void);
scree_status scree_world_take_outlines(scree_world *world, const scree_outline_def *def,
                                                 scree_outline_list *outlines);
enum { SCREE_MAX_BOX_SIDE = 512, SCREE_MAX_MOVE_CELLS = 4096, SCREE_MAX_SEARCH_CELLS = 512 };
typedef struct scree_vector {
    double x, y;
} scree_vector;
typedef struct scree_hit {
    scree_point cell;
    scree_point normal;
    scree_vector point;
    double fraction;
    scree_material material;
    uint64_t reserved[4];
} scree_hit;
scree_status scree_world_raycast(const scree_world *world, scree_vector from, scree_vector to,
                                           const scree_filter *filter, scree_hit *hit);
scree_status scree_world_count_area(const scree_world *world, scree_area area, uint64_t *counts);
typedef struct scree_tally {
    scree_material material;
    uint64_t count;
} scree_tally;
scree_status scree_world_tally(const scree_world *world, scree_area area,
                                         const scree_filter *filter, scree_tally *tallies, uint32_t capacity,
                                         uint32_t *count);
scree_status scree_world_overlaps(const scree_world *world, scree_rect rect,
                                            const scree_filter *filter, bool *overlaps);
typedef struct scree_mover {
    scree_vector position;
    int32_t width, height;
    int32_t step_cells;
    const scree_filter *blocking;
    bool grounded, hit_wall, hit_ceiling;
    float submerged;
    scree_material liquid;
    scree_material ground;
    uint64_t reserved[16];
} scree_mover;
scree_status scree_world_move(const scree_world *world, scree_mover *mover, scree_vector by);
scree_status scree_world_find_spot(const scree_world *world, scree_rect wanted,
                                             int32_t radius_cells, bool on_floor, const scree_filter *filter,
                                             scree_point *spot);
enum {
    SCREE_MAX_BODIES = 65536,
    SCREE_MAX_BODY_SIDE = 512,
    SCREE_MAX_BODY_STRAY = 1024,
    SCREE_MIN_BODY_CELLS = 8,
    SCREE_MAX_PIECE_VERTICES = 8,
};
typedef struct scree_body {
    uint32_t index;
    uint32_t generation;
} scree_body;
typedef struct scree_pose {
    scree_vector position;
    double angle;
} scree_pose;
typedef struct scree_body_def {
    scree_prefab sprite;
    scree_pose pose;
    uint64_t user_data;
    uint64_t reserved[4];
} scree_body_def;
typedef struct scree_mass {
    double mass;
    scree_vector centre;
    double inertia;
} scree_mass;
typedef struct scree_body_info {
    scree_pose pose;
    scree_mass mass;
    scree_rect sprite;
    scree_rect cells;
    uint32_t cell_count;
    uint64_t user_data;
    uint64_t reserved[4];
} scree_body_info;
scree_status scree_body_create(scree_world *world, const scree_body_def *def, scree_body *body,
                                         scree_error *error);
scree_status scree_body_destroy(scree_world *world, scree_body body);
scree_status scree_body_bake(scree_world *world, scree_body body);
scree_status scree_body_set_pose(scree_world *world, scree_body body, scree_pose pose);
scree_status scree_body_describe(const scree_world *world, scree_body body, scree_body_info *info);
scree_status scree_body_copy_sprite(const scree_world *world, scree_body body,
                                              scree_prefab *sprite);
typedef struct scree_piece {
    scree_vertex vertices[SCREE_MAX_PIECE_VERTICES];
    uint32_t vertex_count;
    scree_mass mass;
    uint64_t reserved[2];
} scree_piece;
typedef struct scree_piece_list {
    const scree_piece *items;
    uint32_t count;
} scree_piece_list;
scree_status scree_body_pieces(scree_world *world, scree_body body, float scale,
                                         scree_piece_list *pieces);
typedef struct scree_forces {
    scree_vector force;
    double torque;
    double buoyancy;
    double load;
    scree_vector drag;
    double submerged;
    uint64_t reserved[8];
} scree_forces;
scree_status scree_world_body_forces(const scree_world *world, const scree_body *bodies,
                                               uint32_t count, double gravity, scree_forces *forces);
typedef enum scree_body_event_type {
    SCREE_BODY_RESHAPED = 0,
    SCREE_BODY_SPLIT_OFF,
    SCREE_BODY_COLLAPSED,
    SCREE_BODY_GONE,
} scree_body_event_type;
typedef struct scree_body_event {
    scree_body_event_type type;
    scree_body body, parent;
    uint64_t reserved[4];
} scree_body_event;
typedef struct scree_body_event_list {
    const scree_body_event *items;
    uint32_t count;
} scree_body_event_list;
scree_body_event_list scree_world_body_events(const scree_world *world);
scree_body scree_world_next_body(const scree_world *world, scree_body after);
scree_body scree_world_body_at(const scree_world *world, int32_t x, int32_t y);
typedef struct scree_cell_info {
    scree_material material;
    uint8_t shade;
    bool burning;
    uint32_t data;
    scree_vector velocity;
    scree_body body;
    float temperature;
    bool charged;
    float wear;
    uint32_t age_steps, generation;
    uint32_t color, stain;
    uint64_t reserved[8];
} scree_cell_info;
scree_status scree_world_get_cell(const scree_world *world, int32_t x, int32_t y,
                                            scree_cell_info *cell);
scree_status scree_world_set_data(scree_world *world, scree_area area, uint32_t data,
                                            const scree_filter *filter);
scree_status scree_world_read_data(const scree_world *world, scree_rect rect, uint32_t *data,
                                             size_t stride_cells);
scree_status scree_world_write_data(scree_world *world, scree_rect rect, const uint32_t *data,
                                              size_t stride_cells);
scree_status scree_world_tint(scree_world *world, scree_area area, uint32_t color, float strength,
                                        const scree_filter *filter);
scree_status scree_world_stain(scree_world *world, scree_area area, uint32_t color,
                                         const scree_filter *filter);
scree_status scree_world_write_colors(scree_world *world, scree_rect rect, const uint32_t *colors,
                                                size_t stride_cells);
enum {
    SCREE_MAX_PARTICLES = 1 << 24,
    SCREE_MAX_PARTICLE_SPEED = 32,
};
scree_status scree_world_launch(scree_world *world, int32_t x, int32_t y, scree_material material,
                                          scree_vector velocity);
scree_status scree_world_throw(scree_world *world, scree_area area, scree_vector velocity);
scree_status scree_world_land_particles(scree_world *world);
typedef struct scree_blast {
    int32_t x, y;
    int32_t radius_cells;
    uint32_t energy;
    float speed;
    scree_material
        flame;
    uint64_t reserved[4];
} scree_blast;
scree_status scree_world_explode(scree_world *world, const scree_blast *blast, uint64_t *counts);
scree_status scree_world_impulse(scree_world *world, int32_t x, int32_t y, int32_t radius_cells,
                                           float speed);
typedef enum scree_event_type {
    SCREE_EVENT_REACTION = 1,
    SCREE_EVENT_IGNITION = 2,
    SCREE_EVENT_EXPLOSION = 4,
    SCREE_EVENT_PHASE_CHANGE = 8,
    SCREE_EVENT_RULE = 16,
} scree_event_type;
typedef struct scree_event {
    scree_event_type type;
    int32_t x, y;
    scree_material material;
    uint16_t reaction;
    uint32_t code;
    uint64_t reserved[4];
} scree_event;
typedef struct scree_event_list {
    const scree_event *items;
    uint32_t count;
    uint64_t dropped;
} scree_event_list;
scree_status scree_world_watch(scree_world *world, uint32_t types, uint32_t capacity);
scree_event_list scree_world_events(const scree_world *world);
scree_status scree_world_pulse(scree_world *world, scree_area area, uint32_t steps);
scree_vector scree_world_flow_at(const scree_world *world, int32_t x, int32_t y);
scree_status scree_world_read_flow(const scree_world *world, scree_rect rect, float *flow,
                                             size_t stride_cells);
scree_status scree_world_push(scree_world *world, scree_area area, scree_vector velocity);
float scree_world_temperature_at(const scree_world *world, int32_t x, int32_t y);
scree_status scree_world_read_temperature(const scree_world *world, scree_rect rect, float *degrees,
                                                    size_t stride_cells);
scree_status scree_world_heat(scree_world *world, scree_area area, float degrees,
                                        const scree_filter *filter);
scree_status scree_world_set_temperature(scree_world *world, scree_area area, float degrees,
                                                   const scree_filter *filter);
typedef enum scree_pixel_format { SCREE_RGBA = 0, SCREE_BGRA } scree_pixel_format;
typedef struct scree_canvas {
    scree_rect rect;
    void *pixels;
    size_t stride_bytes;
    scree_pixel_format format;
    void *glow;
    bool overlay;
    bool temperature_overlay;
    bool flat;
    bool straight_alpha;
    bool lit;
    const void *background;
    uint64_t reserved[16];
} scree_canvas;
scree_status scree_world_render(const scree_world *world, const scree_canvas *canvas);
typedef struct scree_rect_list {
    const scree_rect *items;
    uint32_t count;
} scree_rect_list;
scree_status scree_world_take_changes(scree_world *world, scree_rect view,
                                                scree_rect_list *changes);
scree_status scree_world_render_changes(scree_world *world, const scree_canvas *canvas,
                                                  scree_rect_list *changes);
scree_status scree_world_render_planes(const scree_world *world, scree_rect rect,
                                                 scree_material *materials, uint8_t *shades,
                                                 size_t stride_cells);
typedef struct scree_look_planes {
    scree_material *materials;
    uint8_t *looks;
    uint32_t *colors;
    size_t stride_cells;
    uint64_t reserved[4];
} scree_look_planes;
scree_status scree_world_render_looks(const scree_world *world, scree_rect rect,
                                                const scree_look_planes *planes);
enum {
    SCREE_LIGHT_CELLS = 4,
    SCREE_FULL_LIGHT = 128,
    SCREE_MAX_LIGHT_SIDE = 8192,
    SCREE_MAX_LAMPS = 4096,
};
typedef struct scree_lamp {
    int32_t x, y;
    uint32_t color;
    uint64_t reserved[2];
} scree_lamp;
typedef struct scree_light_def {
    scree_rect rect;
    uint32_t ambient;
    uint32_t sky;
    int32_t sky_y;
    const scree_lamp *lamps;
    uint32_t lamp_count;
    uint64_t reserved[8];
} scree_light_def;
scree_status scree_world_update_light(scree_world *world, const scree_light_def *def);
typedef struct scree_light_map {
    scree_rect rect;
    const uint8_t *texels;
    int32_t width, height;
    uint64_t reserved[4];
} scree_light_map;
scree_light_map scree_world_light_map(const scree_world *world);
float scree_world_brightness_at(const scree_world *world, int32_t x, int32_t y);
typedef struct scree_task {
    uint64_t start_ns, end_ns;
    uint32_t thread;
} scree_task;
typedef struct scree_loop {
    uint64_t start_ns, end_ns;
    scree_step_phase phase;
    uint32_t thread_count;
    uint32_t first_task, task_count;
} scree_loop;
typedef struct scree_profile {
    const scree_loop *loops;
    const scree_task *tasks;
    uint32_t loop_count, task_count;
} scree_profile;
scree_status scree_world_set_profiling(scree_world *world, bool profiling);
scree_profile scree_world_profile(const scree_world *world);
enum { SCREE_MAX_RULES = 32 };
typedef struct scree_window scree_window;
typedef void scree_rule_fn(void *context, scree_window *window);
typedef struct scree_rule_def {
    scree_rule_fn *run;
    void *context;
    uint32_t wake_cells;
    const scree_material *subjects;
    uint32_t subject_count;
    uint64_t reserved[8];
} scree_rule_def;
scree_rule_def scree_rule_def_default(void);
scree_status scree_world_add_rule(scree_world *world, const scree_rule_def *def);
scree_status scree_world_remove_rule(scree_world *world, scree_rule_fn *run, const void *context);
scree_rect scree_window_dirty(const scree_window *window);
scree_rect scree_window_bounds(const scree_window *window);
uint64_t scree_window_step(const scree_window *window);
scree_material scree_window_get(const scree_window *window, int32_t x, int32_t y);
bool scree_window_moved(const scree_window *window, int32_t x, int32_t y);
scree_status scree_window_set(scree_window *window, int32_t x, int32_t y, scree_material material);
scree_status scree_window_get_cell(const scree_window *window, int32_t x, int32_t y,
                                             scree_cell_info *cell);
uint32_t scree_window_get_data(const scree_window *window, int32_t x, int32_t y);
scree_status scree_window_set_data(scree_window *window, int32_t x, int32_t y, uint32_t data);
scree_status scree_window_swap(scree_window *window, int32_t x, int32_t y, int32_t other_x,
                                         int32_t other_y);
uint64_t scree_window_random(const scree_window *window, int32_t x, int32_t y, uint32_t draw);
scree_status scree_window_stay_awake(scree_window *window, int32_t x, int32_t y);
scree_status scree_window_emit(scree_window *window, int32_t x, int32_t y, uint32_t code);
scree_status scree_window_launch(scree_window *window, int32_t x, int32_t y,
                                           scree_material material, scree_vector velocity);
typedef struct scree_mask {
    uint64_t columns[SCREE_CHUNK_CELLS];
} scree_mask;
bool scree_window_select(const scree_window *window, const scree_filter *filter, scree_mask *mask);
bool scree_window_keep(const scree_window *window, scree_mask *mask, int32_t dx, int32_t dy,
                                 scree_material material);
bool scree_window_keep_passing(const scree_window *window, scree_mask *mask, int32_t dx, int32_t dy,
                                         const scree_filter *filter);
bool scree_window_roll(scree_window *window, scree_mask *mask, float probability);
scree_status scree_window_set_mask(scree_window *window, const scree_mask *mask, int32_t dx,
                                             int32_t dy, scree_material material);
scree_status scree_window_move(scree_window *window, const scree_mask *mask, int32_t dx,
                                         int32_t dy);
enum { SCREE_MAX_MAP_SIDE = 32768, SCREE_MAX_ROUNDS = 100000 };
typedef enum scree_cell { SCREE_CLOSED = 0, SCREE_OPEN = 1 } scree_cell;
typedef struct scree_map scree_map;
typedef struct scree_map_def {
    int32_t width, height;
    scree_executor executor;
    scree_simd simd;
    scree_allocator allocator;
    uint64_t reserved[4];
} scree_map_def;
scree_map_def scree_map_def_default(void);
scree_status scree_map_create(const scree_map_def *def, scree_map **map, scree_error *error);
scree_status scree_map_parse(const char *text, size_t text_bytes, const scree_map_def *def,
                                       scree_map **map, scree_error *error);
void scree_map_destroy(scree_map *map);
scree_rect scree_map_bounds(const scree_map *map);
scree_cell scree_map_get(const scree_map *map, int32_t x, int32_t y);
scree_status scree_map_fill(scree_map *map, scree_rect rect, scree_cell cell);
uint32_t scree_map_count(const scree_map *map, scree_cell cell);
scree_status scree_map_write_bytes(scree_map *map, const uint8_t *bytes, size_t stride_bytes,
                                             uint8_t threshold);
scree_status scree_map_write_floats(scree_map *map, const float *values, size_t stride_values,
                                              float threshold);
scree_status scree_map_read_bytes(const scree_map *map, uint8_t *bytes, size_t stride_bytes,
                                            uint8_t open_byte, uint8_t closed_byte);
scree_status scree_map_list(const scree_map *map, scree_cell cell, scree_point origin,
                                      scree_point *points, size_t capacity);
typedef enum scree_stamp_mode {
    SCREE_STAMP_COPY = 0,
    SCREE_STAMP_CARVE,
    SCREE_STAMP_BUILD,
    SCREE_STAMP_PLUG,
} scree_stamp_mode;
scree_status scree_map_stamp(scree_map *map, const scree_map *stamp, int32_t x, int32_t y,
                                       scree_stamp_mode mode);
typedef struct scree_automaton {
    uint32_t birth;
    uint32_t survival;
    uint32_t neighbors;
    uint32_t rounds;
    double open_chance;
    bool open_edge;
    uint64_t reserved[2];
} scree_automaton;
typedef struct scree_thresholds {
    double wall_chance;
    uint32_t erode;
    uint32_t regrow;
    uint32_t iterations;
    uint32_t neighbors;
} scree_thresholds;
scree_automaton scree_automaton_default(void);
scree_status scree_automaton_parse(const char *text, scree_automaton *automaton,
                                             scree_error *error);
scree_thresholds scree_thresholds_default(void);
scree_status scree_automaton_from_thresholds(const scree_thresholds *thresholds,
                                                       scree_automaton *automaton, scree_error *error);
scree_status scree_map_noise(scree_map *map, double open_chance, uint64_t seed, scree_error *error);
scree_status scree_map_run(scree_map *map, const scree_automaton *automaton, scree_error *error);
scree_status scree_map_endless(scree_map *map, const scree_automaton *automaton, uint64_t seed,
                                         int32_t x, int32_t y, scree_error *error);
typedef struct scree_region {
    uint32_t cells;
    scree_rect box;
} scree_region;
typedef struct scree_region_list {
    const scree_region *items;
    uint32_t count;
} scree_region_list;
scree_status scree_map_label(scree_map *map, scree_cell cell, uint32_t neighbors,
                                       scree_region_list *regions, uint32_t *labels, size_t stride_labels);
typedef enum scree_flood_mode {
    SCREE_FLOOD_MEASURE = 0,
    SCREE_FLOOD_FILL,
    SCREE_FLOOD_KEEP,
} scree_flood_mode;
scree_status scree_map_flood(scree_map *map, scree_point start, uint32_t neighbors,
                                       scree_flood_mode mode, scree_region *region);
scree_status scree_map_keep_largest(scree_map *map, uint32_t count, uint32_t neighbors);
scree_status scree_map_remove_small(scree_map *map, scree_cell cell, uint32_t min_cells,
                                              uint32_t neighbors);
scree_status scree_map_bridge_diagonals(scree_map *map);
typedef struct scree_join_def {
    int32_t tunnel_width;
    int32_t player_width, player_height;
    uint64_t reserved[2];
} scree_join_def;
scree_join_def scree_join_def_default(void);
scree_status scree_map_join(scree_map *map, const scree_join_def *def, scree_error *error);
typedef struct scree_blob_def {
    scree_automaton automaton;
    int32_t width, height;
    int32_t min_width, min_height;
    uint32_t max_attempts;
    uint64_t seed;
    uint64_t reserved[2];
} scree_blob_def;
typedef struct scree_blob {
    scree_region region;
    uint32_t attempts;
    uint64_t noise_seed;
} scree_blob;
typedef enum scree_blob_preset {
    SCREE_BLOB_COMPACT = 0,
    SCREE_BLOB_TALL,
    SCREE_BLOB_WIDE,
    SCREE_BLOB_CAVERN,
} scree_blob_preset;
scree_blob_def scree_blob_def_default(void);
scree_blob_def scree_blob_def_preset(scree_blob_preset preset);
scree_status scree_map_grow_blob(scree_map *map, const scree_blob_def *def, scree_blob *blob,
                                           scree_error *error);
typedef struct scree_lakes_def {
    scree_blob_def blob;
    int32_t last_width, last_height;
    uint32_t count;
    uint32_t tries;
    uint64_t reserved[2];
} scree_lakes_def;
scree_lakes_def scree_lakes_def_default(void);
scree_status scree_map_place_lakes(scree_map *level, const scree_lakes_def *def, scree_map *lakes,
                                             uint32_t *placed, scree_error *error);
scree_status scree_map_distances(scree_map *map, const scree_point *sources, size_t source_count,
                                           uint32_t neighbors, uint32_t *distances, size_t stride_distances);
scree_status scree_map_find_spot(scree_map *map, scree_rect wanted, bool on_floor,
                                           scree_point *spot);
typedef struct scree_snapshot scree_snapshot;
scree_status scree_world_snapshot(scree_world *world, scree_snapshot **snapshot);
scree_status scree_world_restore(scree_world *world, const scree_snapshot *snapshot);
void scree_snapshot_destroy(scree_snapshot *snapshot);
enum { SCREE_SAVE_VERSION = 3 };
typedef struct scree_sink {
    bool (*write)(void *context, const void *bytes, size_t count);
    void *context;
} scree_sink;
typedef struct scree_source {
    bool (*read)(void *context, void *bytes, size_t count);
    void *context;
} scree_source;
typedef struct scree_load_def {
    const scree_materials *materials;
    const scree_replacement *replacements;
    uint32_t replacement_count;
    const scree_rule_def *rules;
    uint32_t rule_count;
    scree_executor executor;
    scree_simd simd;
    scree_allocator allocator;
    uint64_t reserved[8];
} scree_load_def;
scree_status scree_world_export(const scree_world *world, scree_sink sink, scree_error *error);
scree_status scree_world_import(scree_source source, const scree_load_def *def, scree_world **world,
                                          scree_error *error);
enum { SCREE_PAGE_CELLS = 512 };
scree_status scree_world_confine(scree_world *world, const scree_point *pages, uint32_t page_count);
scree_status scree_world_copy_page(scree_world *to, const scree_world *from, scree_point at);
enum {
    SCREE_MAX_TERRAIN_SCALE = 256,
    SCREE_KEEP_CELLS = 0xfffe,
};
scree_status scree_world_stamp_map(scree_world *world, const scree_map *map, int32_t x, int32_t y,
                                             int32_t scale, scree_material open, scree_material closed);
enum { SCREE_MAX_WIND_AREAS = 64 };
scree_status scree_world_set_wind(scree_world *world, scree_vector velocity);
typedef struct scree_wind_area {
    scree_rect rect;
    scree_vector velocity;
    uint64_t reserved[4];
} scree_wind_area;
scree_status scree_world_set_wind_areas(scree_world *world, const scree_wind_area *areas,
                                                  uint32_t area_count);
scree_vector scree_world_wind_at(const scree_world *world, int32_t x, int32_t y);
enum { SCREE_MAX_IMAGE_CELLS = 16384 * 16384, SCREE_MAX_IMAGE_SIDE = SCREE_MAX_EDIT_SIDE };
scree_status scree_scene_load(const char *path, const scree_world_def *def, scree_world **world,
                                        scree_error *error);
scree_status scree_prefab_load(const char *path, const scree_materials *materials,
                                         scree_prefab *prefab, scree_error *error);
scree_status scree_scene_load_colors(const char *path, scree_world *world, scree_error *error);
scree_status scree_prefab_load_colors(const char *path, scree_prefab *prefab, scree_error *error);
scree_status scree_scene_save(const char *path, const scree_world *world, scree_rect rect,
                                        scree_error *error);
scree_status scree_world_save(const char *path, const scree_world *world, scree_error *error);
scree_status scree_world_save_to(scree_sink sink, const scree_world *world, scree_error *error);
scree_status scree_world_load(const char *path, const scree_load_def *def, scree_world **world,
                                        scree_error *error);
scree_status scree_world_load_from(scree_source source, const scree_load_def *def,
                                             scree_world **world, scree_error *error);
enum { SCREE_MAX_MATERIAL_FILE_BYTES = 16 << 20 };
scree_status scree_materials_parse(const char *text, size_t text_bytes, scree_materials **materials,
                                             scree_error *error);
scree_status scree_materials_load(const char *path, scree_materials **materials,
                                            scree_error *error);
scree_status scree_materials_write(const scree_materials *materials, void *stream,
                                             scree_error *error);
scree_status scree_map_load(const char *path, const scree_map_def *def, scree_map **map,
                                      scree_error *error);
typedef scree_status scree_rows_fn(void *context, int32_t first_row, int32_t row_count, uint8_t *pixels);
scree_status scree_picture_save(const char *path, int32_t width, int32_t height,
                                          scree_rows_fn *rows, void *context, scree_error *error);
typedef scree_status scree_write_fn(void *context, void *stream, scree_error *error);
scree_status scree_file_replace(const char *path, scree_write_fn *write, void *context,
                                          scree_error *error);
enum { SCREE_MAX_STREAM_PAGES = 4096 };
typedef struct scree_store {
    scree_status (*put)(void *context, const char *name, const void *bytes, size_t count, scree_error *error);
    scree_status (*get)(void *context, const char *name, scree_sink sink, scree_error *error);
    void *context;
} scree_store;
typedef scree_status scree_generate_fn(void *context, scree_world *world, scree_rect page);
typedef struct scree_stream_def {
    const char *folder;
    scree_store store;
    scree_generate_fn *generate;
    void *context;
    uint64_t seed;
    uint32_t gravity;
    bool without_levelling;
    scree_load_def world;
    const scree_world_def *settings;
    uint64_t reserved[16];
} scree_stream_def;
typedef struct scree_stream scree_stream;
scree_status scree_stream_open(const scree_stream_def *def, scree_stream **stream,
                                         scree_error *error);
void scree_stream_close(scree_stream *stream);
scree_world *scree_stream_world(const scree_stream *stream);
scree_status scree_stream_set_areas(scree_stream *stream, const scree_rect *areas,
                                              uint32_t area_count, scree_error *error);
bool scree_stream_damaged_page(const scree_stream *stream, scree_point *page);
scree_status scree_stream_remake_damaged_page(scree_stream *stream, scree_error *error);
scree_status scree_stream_health(scree_stream *stream, scree_error *error);
scree_status scree_stream_checkpoint(scree_stream *stream, scree_error *error);
uint64_t scree_stream_hash(scree_stream *stream);
]]
