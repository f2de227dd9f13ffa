#include <scree/base.h>

const char *scree_version(void) {
    return SCREE_VERSION;
}

scree_error *scree_last_error(void) {
    static _Thread_local scree_error own;
    return &own;
}

const char *scree_status_text(scree_status status) {
    switch (status) {
    case SCREE_OK: return "ok";
    case SCREE_BAD_ARGUMENT: return "an argument is null or out of range";
    case SCREE_OUT_OF_MEMORY: return "out of memory";
    case SCREE_OUT_OF_REACH: return "the cell is out of the window's reach";
    case SCREE_BUSY: return "the world is in the middle of a step";
    case SCREE_TOO_LARGE: return "the input is past a limit";
    case SCREE_UNSUPPORTED: return "not supported by this CPU or build";
    case SCREE_SYSTEM_ERROR: return "the operating system refused";
    case SCREE_BAD_DATA: return "the data is damaged or invalid";
    case SCREE_NOT_FOUND: return "nothing was found";
    }
    return "unknown status";
}
