#pragma once

#include "io/fields.h"
#include "io/yaml_reader.h"

scree_phase scree_read_phase(yaml_reader *in, node value);

/* Into a def of the kind that the field is of. A reaction's inputs come before its other fields. It leaves
 * out parents and textures. */
void scree_read_field(yaml_reader *in, const field *which, node value, void *def);
