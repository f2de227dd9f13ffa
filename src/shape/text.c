/* Maps as text. */
#include "base/error.h"
#include "shape/map.h"

#include <string.h>

typedef struct lines {
    const char *next, *end;
    const char *text; /* The current line, without its ending or trailing blanks. */
    size_t length, number;
} lines;

static bool next_line(lines *in) {
    if (in->next == in->end) return false;
    in->text = in->next;
    while (in->next < in->end && *in->next != '\n' && *in->next != '\r') in->next++;
    in->length = (size_t)(in->next - in->text);
    while (in->length && (in->text[in->length - 1] == ' ' || in->text[in->length - 1] == '\t')) in->length--;
    if (in->next < in->end && *in->next == '\r') in->next++;
    if (in->next < in->end && *in->next == '\n') in->next++;
    in->number++;
    return true;
}

/* The command writes '~' for a lake, which is open. */
static bool is_cell(char letter) {
    return (letter == '.') | (letter == '#') | (letter == '~');
}

static scree_status check_cells(const lines *in, scree_error *error) {
    bool stray = false;
    for (size_t x = 0; x < in->length; x++) stray |= !is_cell(in->text[x]);
    if (!stray) return SCREE_OK;
    size_t x = 0;
    while (is_cell(in->text[x])) x++;
    unsigned char found = (unsigned char)in->text[x];
    if (found >= ' ' && found < 0x7f)
        return FAIL(error, SCREE_BAD_DATA,
                    "line %zu, column %zu: '%c' is neither '.' (open) nor '#' (closed)", in->number, x + 1,
                    found);
    return FAIL(
        error, SCREE_BAD_DATA,
        "line %zu, column %zu: byte 0x%02x is neither '.' (open) nor '#' (closed); is the text in UTF-8?",
        in->number, x + 1, found);
}

static scree_status measure(lines in, scree_map_def *size, scree_error *error) {
    size_t first = 0, width = 0, height = 0;
    while (next_line(&in)) {
        if (!in.length) continue;
        scree_status status = check_cells(&in, error);
        if (status != SCREE_OK) return status;
        if (!height) {
            first = in.number;
            width = in.length;
        }
        if (in.number != first + height)
            return FAIL(error, SCREE_BAD_DATA, "line %zu is blank, in the middle of the grid",
                        first + height);
        if (in.length != width)
            return FAIL(error, SCREE_BAD_DATA, "line %zu has %zu cells, but line %zu has %zu", in.number,
                        in.length, first, width);
        if (width > SCREE_MAX_MAP_SIDE || ++height > SCREE_MAX_MAP_SIDE)
            return FAIL(error, SCREE_TOO_LARGE, "line %zu: a map is at most %dx%d", in.number,
                        SCREE_MAX_MAP_SIDE, SCREE_MAX_MAP_SIDE);
    }
    size->width = (int32_t)width;
    size->height = (int32_t)height;
    return height ? SCREE_OK : FAIL(error, SCREE_BAD_DATA, "there is no grid: expected lines of '.' and '#'");
}

scree_status scree_map_parse(const char *text, size_t text_bytes, const scree_map_def *def, scree_map **map,
                             scree_error *error) {
    static const char byte_order_mark[3] = {'\xef', '\xbb', '\xbf'};
    REQUIRE_GIVEN(error, text);
    REQUIRE_GIVEN(error, def);
    REQUIRE_GIVEN(error, map);
    bool marked =
        text_bytes >= sizeof byte_order_mark && memcmp(text, byte_order_mark, sizeof byte_order_mark) == 0;
    lines in = {.next = text + (marked ? sizeof byte_order_mark : 0), .end = text + text_bytes};
    scree_map_def sized = *def;
    scree_status status = measure(in, &sized, error);
    if (status == SCREE_OK) status = scree_map_create(&sized, map, error);
    for (int32_t y = 0; status == SCREE_OK && next_line(&in); y += in.length > 0)
        if (in.length) ROW_FROM_TEST(&(*map)->cells, y, x, in.text[x] != '#');
    return status;
}
