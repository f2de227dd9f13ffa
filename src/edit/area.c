#include "edit/area.h"

#include "grid/wake.h"

scree_area scree_area_rect(scree_rect rect) {
    return (scree_area){SCREE_AREA_RECT, .rect = rect};
}

scree_area scree_area_disc(int32_t x, int32_t y, int32_t radius_cells) {
    return (scree_area){SCREE_AREA_DISC, .from = {x, y}, .to = {x, y}, .radius_cells = radius_cells};
}

scree_area scree_area_line(scree_point from, scree_point to, int32_t radius_cells) {
    return (scree_area){SCREE_AREA_LINE, .from = from, .to = to, .radius_cells = radius_cells};
}

scree_area scree_area_polygon(const scree_point *points, uint32_t point_count) {
    return (scree_area){SCREE_AREA_POLYGON, .points = points, .point_count = point_count};
}

scree_area scree_area_mask(scree_rect rect, const uint8_t *mask, size_t stride_bytes) {
    return (scree_area){SCREE_AREA_MASK, rect, .mask = mask, .stride_bytes = stride_bytes};
}

/* Wide enough for any sum of coordinates. The rows run from y0 up to y1. */
typedef struct extent {
    int64_t x0, y0, x1, y1;
} extent;

static extent extent_of_points(const scree_point *points, uint32_t count, int64_t before, int64_t after) {
    box tight = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (uint32_t i = 0; i < count; i++)
        tight = (box){min_i32(tight.x0, points[i].x), min_i32(tight.y0, points[i].y),
                      max_i32(tight.x1, points[i].x), max_i32(tight.y1, points[i].y)};
    return (extent){tight.x0 - before, tight.y0 - before, tight.x1 + after, tight.y1 + after};
}

static box clip_extent(box bounds, extent all) {
    return box_intersect(bounds, (box){(int32_t)clamp_i64(all.x0, bounds.x0, bounds.x1),
                                       (int32_t)clamp_i64(all.y0, bounds.y0, bounds.y1),
                                       (int32_t)clamp_i64(all.x1, bounds.x0, bounds.x1),
                                       (int32_t)clamp_i64(all.y1, bounds.y0, bounds.y1)});
}

static scree_status check_area(scree_area area) {
    REQUIRE(NULL, (unsigned)area.kind <= SCREE_AREA_MASK && RESERVED_IS_ZERO(&area), "area",
            "was not made by a scree_area function");
    REQUIRE(NULL, rect_is_valid(area.rect) && area.radius_cells >= 0, "area",
            "has a negative size or radius");
    REQUIRE(NULL, area.kind != SCREE_AREA_POLYGON || (area.points && area.point_count >= 3), "area",
            "is a polygon without three points");
    REQUIRE(NULL, area.kind != SCREE_AREA_MASK || (area.mask && area.stride_bytes >= (size_t)area.rect.width),
            "area", "has no mask, or a stride that is less than a row");
    return area.kind == SCREE_AREA_POLYGON && area.point_count > SCREE_MAX_POLYGON_POINTS
               ? TOO_LARGE(NULL, "area", "has more than %d points", SCREE_MAX_POLYGON_POINTS)
               : SCREE_OK;
}

scree_status scree_zone_init(zone *made, const grid *cells, scree_area area) {
    TRY(check_area(area));
    if (area.kind == SCREE_AREA_DISC) area.to = area.from;
    if (area.from.x > area.to.x) {
        const scree_point left = area.to;
        area.to = area.from;
        area.from = left;
    }
    const bool round = area.kind == SCREE_AREA_DISC || area.kind == SCREE_AREA_LINE;
    extent all = {area.rect.x, area.rect.y, (int64_t)area.rect.x + area.rect.width,
                  (int64_t)area.rect.y + area.rect.height};
    if (round)
        all = extent_of_points((scree_point[]){area.from, area.to}, 2, area.radius_cells,
                               area.radius_cells + (int64_t)1);
    if (area.kind == SCREE_AREA_POLYGON) all = extent_of_points(area.points, area.point_count, 0, 0);
    *made = (zone){area, clip_extent(cells->bounds, all), 0};
    if (area.kind == SCREE_AREA_RECT || box_is_empty(made->around)) return SCREE_OK;

    if (area.kind == SCREE_AREA_DISC || area.kind == SCREE_AREA_MASK)
        all = (extent){made->around.x0, made->around.y0, made->around.x1, made->around.y1};
    if (all.x1 - all.x0 > SCREE_MAX_EDIT_SIDE || all.y1 - all.y0 > SCREE_MAX_EDIT_SIDE)
        return TOO_LARGE(NULL, "area", "spans more than %d cells", SCREE_MAX_EDIT_SIDE);
    const int64_t dx = (int64_t)area.to.x - area.from.x, dy = (int64_t)area.to.y - area.from.y;
    if (round && dy) made->lean = area.radius_cells * dy * 256 / integer_root((dx * dx + dy * dy) << 16);
    return SCREE_OK;
}

/* The row where a line's centre crosses the left side of a column, or else where it starts or ends. */
static int64_t line_row(const scree_area *line, int64_t x) {
    const int64_t dx = (int64_t)line->to.x - line->from.x, dy = (int64_t)line->to.y - line->from.y;
    if (x <= line->from.x) return line->from.y;
    if (x > line->to.x) return line->to.y;
    return line->from.y + floor_divide((2 * (x - line->from.x) - 1) * dy + dx, 2 * dx);
}

/* The highest (-1) or lowest (1) row of a column. The disc that gives it is the one whose edge is parallel to
 * the line there, or else the nearest to that. */
static int64_t round_edge(const zone *shape, int64_t x, int way) {
    const scree_area *line = &shape->area;
    const int64_t radius = line->radius_cells,
                  centre = clamp_i64(x + way * shape->lean, line->from.x, line->to.x);
    const int64_t one = line_row(line, centre), other = line_row(line, centre + 1);
    return ((one - other) * way > 0 ? one : other) +
           way * integer_root(radius * radius + radius - (x - centre) * (x - centre));
}

box scree_zone_strip(const zone *shape, int32_t chunk_x) {
    box strip =
        box_intersect(shape->around, (box){chunk_x * CHUNK, INT32_MIN, (chunk_x + 1) * CHUNK, INT32_MAX});
    if (shape->area.kind != SCREE_AREA_LINE || box_is_empty(strip)) return strip;
    const int64_t radius = shape->area.radius_cells;
    const int64_t one = line_row(&shape->area, strip.x0 - radius),
                  other = line_row(&shape->area, strip.x1 + radius);
    return clip_extent(strip, (extent){strip.x0, (one < other ? one : other) - radius, strip.x1,
                                       (one < other ? other : one) + radius + 1});
}

/* The rows of a chunk from y on, counted from its top. */
static uint64_t rows_from(int64_t y) {
    return y >= CHUNK ? 0 : y <= 0 ? ALL_BITS : ALL_BITS >> y;
}

static void select_round(const zone *shape, int32_t left, int32_t top, selection *cells) {
    for (int x = cells->around.x0; x < cells->around.x1; x++)
        cells->columns[x] &= rows_from(round_edge(shape, left + x, -1) - top) &
                             ~rows_from(round_edge(shape, left + x, 1) + 1 - top);
}

/* Each edge inverts the cells beneath it. */
static void select_polygon(const scree_area *polygon, int32_t left, int32_t top, selection *cells) {
    uint64_t inside[CHUNK] = {0};
    for (uint32_t i = 0; i < polygon->point_count; i++) {
        scree_point one = polygon->points[i], other = polygon->points[(i + 1) % polygon->point_count];
        const scree_point from = one.x < other.x ? one : other, to = one.x < other.x ? other : one;
        const int64_t dx = (int64_t)to.x - from.x, dy = (int64_t)to.y - from.y;
        for (int64_t x = max_i32(from.x, left); x < min_i32(to.x, left + CHUNK); x++)
            inside[x - left] ^=
                rows_from(from.y + floor_divide((2 * (x - from.x) + 1) * dy + dx - 1, 2 * dx) - top);
    }
    for (int x = 0; x < CHUNK; x++) cells->columns[x] &= inside[x];
}

static void select_mask(const scree_area *area, int32_t left, int32_t top, selection *cells) {
    const box inside = cells->around;
    memset(cells->columns, 0, sizeof cells->columns);
    for (int y = inside.y0; y < inside.y1; y++) {
        const uint8_t *row = area->mask + (size_t)((int64_t)top + y - area->rect.y) * area->stride_bytes +
                             (size_t)((int64_t)left + inside.x0 - area->rect.x);
        for (int x = inside.x0; x < inside.x1; x++)
            cells->columns[x] |= (uint64_t)(row[x - inside.x0] != 0) << bit_of_row(y);
    }
}

coverage scree_zone_select(const zone *shape, int32_t chunk_x, int32_t chunk_y, selection *cells) {
    const box inside = box_within_chunk(scree_zone_strip(shape, chunk_x), chunk_x, chunk_y);
    if (box_is_empty(inside)) return COVERS_NONE;
    select_box(cells, inside);
    const int32_t left = chunk_x * CHUNK, top = chunk_y * CHUNK;
    switch (shape->area.kind) {
    case SCREE_AREA_RECT: return COVERS_BOX;
    case SCREE_AREA_POLYGON: select_polygon(&shape->area, left, top, cells); break;
    case SCREE_AREA_MASK: select_mask(&shape->area, left, top, cells); break;
    default: select_round(shape, left, top, cells);
    }
    uint64_t any = 0, all = ALL_BITS;
    for (int x = inside.x0; x < inside.x1; x++) {
        any |= cells->columns[x];
        all &= cells->columns[x];
    }
    return !any ? COVERS_NONE : all == row_bits(inside.y0, inside.y1) ? COVERS_BOX : COVERS_SOME;
}

scree_status scree_zone_reserve(const zone *shape, grid *cells) {
    if (shape->area.kind != SCREE_AREA_LINE) return scree_grid_reserve_pages(cells, shape->around);
    const box chunks = box_in_tiles(shape->around, CHUNK_SHIFT);
    scree_status status = SCREE_OK;
    for (int32_t x = chunks.x0; x < chunks.x1 && status == SCREE_OK; x++)
        status = scree_grid_reserve_pages(cells, scree_zone_strip(shape, x));
    return status;
}

typedef struct visiting {
    const zone *shape;
    selection_visitor *visit;
    void *context;
} visiting;

static void visit_chunk(void *context, chunk *visited) {
    const visiting *job = context;
    selection cells;
    coverage covered = scree_zone_select(job->shape, visited->x, visited->y, &cells);
    if (covered != COVERS_NONE) job->visit(job->context, visited, &cells, covered);
}

void scree_zone_visit(const zone *shape, const grid *cells, selection_visitor *visit, void *context) {
    visiting job = {shape, visit, context};
    const box chunks = box_in_tiles(shape->around, CHUNK_SHIFT);
    if (max_i32(chunks.x1 - chunks.x0, chunks.y1 - chunks.y0) > SCREE_MAX_EDIT_SIDE / CHUNK + 1) {
        scree_directory_visit(&cells->pages, chunks, visit_chunk, &job);
        return;
    }
    for (int32_t x = chunks.x0; x < chunks.x1; x++) {
        const box strip = box_in_tiles(scree_zone_strip(shape, x), CHUNK_SHIFT);
        for (int32_t y = strip.y0; y < strip.y1; y++) {
            chunk *found = scree_directory_find(&cells->pages, x, y);
            if (found)
                visit_chunk(&job, found);
            else
                y |= PAGE_SIDE - 1;
        }
    }
}

uint64_t scree_zone_size(const zone *shape) {
    if (shape->area.kind == SCREE_AREA_RECT) return box_area(shape->around);
    uint64_t size = 0;
    for (int32_t x = shape->around.x0 >> CHUNK_SHIFT; x * CHUNK < shape->around.x1; x++) {
        const box strip = box_in_tiles(scree_zone_strip(shape, x), CHUNK_SHIFT);
        selection cells;
        for (int32_t y = strip.y0; y < strip.y1; y++)
            if (scree_zone_select(shape, x, y, &cells) != COVERS_NONE) size += selection_size(&cells);
    }
    return size;
}
