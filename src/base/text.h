#pragma once

/* Not tolower, which follows the host's locale. */
static inline char fold_case(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}
