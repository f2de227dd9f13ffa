/* Linked into a second copy of the command, to show that its comparisons can fail. */
#include <scree/scree.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
uint64_t __real_scree_world_hash(const scree_world *world);

uint64_t __wrap_scree_world_hash(const scree_world *world) {
    static int calls;
    return __real_scree_world_hash(world) ^ (++calls == 6);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
