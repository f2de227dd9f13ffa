/* Birth and survival rules, as people type them. */
#include "base/error.h"
#include "base/text.h"
#include "shape/automaton.h"

#include <string.h>

enum { LONGEST_RULE = 63 };

/* Lower case, without blanks. False if it is too long to be a rule. */
static bool tidy(const char *text, char tidied[LONGEST_RULE + 1]) {
    size_t length = 0;
    for (; *text; text++) {
        if (strchr(" \t\r\n", *text)) continue;
        if (length == LONGEST_RULE) return false;
        tidied[length++] = fold_case(*text);
    }
    tidied[length] = '\0';
    return true;
}

typedef struct half {
    char letter; /* 'b', 's' or none. */
    uint32_t counts;
} half;

static const char *read_half(const char *at, half *read) {
    *read = (half){0};
    if (*at == 'b' || *at == 's') read->letter = *at++;
    for (; *at >= '0' && *at <= '9'; at++) read->counts |= 1u << (*at - '0');
    return at;
}

static bool read_rule(const char *at, scree_automaton *rule) {
    half first, second;
    at = read_half(at, &first);
    bool divided = *at == '/';
    at = read_half(at + divided, &second);
    rule->neighbors = *at == 'v' ? 4 : 8;
    bool lettered = first.letter && second.letter && first.letter != second.letter;
    bool bare = !first.letter && !second.letter && divided;
    rule->birth = first.letter == 'b' ? first.counts : second.counts;
    rule->survival = first.letter == 'b' ? second.counts : first.counts;
    return (lettered || bare) && !at[*at == 'v'];
}

scree_status scree_automaton_parse(const char *text, scree_automaton *automaton, scree_error *error) {
    static const char *const named[][2] = {
        {"cave", "b678/s45678"}, {"lake", "b5678/s45678"}, {"life", "b3/s23"}};
    REQUIRE_GIVEN(error, text);
    REQUIRE_GIVEN(error, automaton);
    char tidied[LONGEST_RULE + 1];
    const char *rule = tidy(text, tidied) ? tidied : "";
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (strcmp(rule, named[i][0]) == 0) rule = named[i][1];
    scree_automaton read = {0};
    if (!read_rule(rule, &read))
        return FAIL(
            error, SCREE_BAD_DATA,
            "'%.64s' is not a rule; write one such as B678/S45678, 23/3 or B34/S234V, or cave, lake or life",
            text);
    if (scree_automaton_check(&read, error) != SCREE_OK) return SCREE_BAD_DATA;
    automaton->birth = read.birth;
    automaton->survival = read.survival;
    automaton->neighbors = read.neighbors;
    return SCREE_OK;
}
