/* The pool of a build without threads. A host's executor still works. */
#include "base/error.h"

#include <scree/threads.h>

scree_pool_def scree_pool_def_default(void) {
    return (scree_pool_def){0};
}

/* A null pool is the calling thread alone, so programs that take the default count need no change. */
scree_status scree_pool_create(const scree_pool_def *def, scree_pool **created, scree_error *error) {
    REQUIRE_GIVEN(error, def);
    REQUIRE(error, created, "pool", "is null");
    REQUIRE_NO_RESERVED(error, def);
    if (def->thread_count > 1) return FAIL(error, SCREE_UNSUPPORTED, "this build of scree has no threads");
    *created = NULL;
    return SCREE_OK;
}

void scree_pool_destroy(scree_pool *pool) {
    (void)pool;
}

scree_executor scree_pool_executor(scree_pool *pool) {
    (void)pool;
    return (scree_executor){0};
}
