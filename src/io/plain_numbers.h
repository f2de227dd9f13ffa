/* Files write 0.25 whatever the host's locale says. */
#pragma once

#include <locale.h>

/* For this thread only. Gives what plain_numbers_end needs. */
static inline locale_t plain_numbers_begin(void) {
    return uselocale(newlocale(LC_NUMERIC_MASK, "C", (locale_t)0));
}

static inline void plain_numbers_end(locale_t hosts) {
    locale_t plain = uselocale(hosts);
    if (plain != hosts) freelocale(plain);
}
