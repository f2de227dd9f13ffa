/* The baseline: falling sand as tutorials teach it. One thread, a byte a cell, one cell a step, no sleep. */
#pragma once

#include <scree/scree.h>

typedef struct textbook textbook;

/* Copies a world's cells. */
textbook *textbook_create(const scree_world *world);
void textbook_step(textbook *board);
void textbook_destroy(textbook *board);
