/* A material's texture in a file: the path of a PNG, or rows of hexadecimal digits. */
#pragma once

#include "io/yaml_reader.h"

#include <scree/materials.h>

#include <stdio.h>

/* Owns the pixels that have been read. All zeroes, with a path, is ready. */
typedef struct texture_shelf {
    const char *material_file; /* Null for text that came from no file, which can then name none. */
    struct shelved_texture *first;
    size_t pixel_count;
} texture_shelf;

scree_texture scree_read_texture(yaml_reader *in, node value, texture_shelf *shelf);
void scree_shelf_free(texture_shelf *shelf);

void scree_write_texture(FILE *stream, scree_texture written);
