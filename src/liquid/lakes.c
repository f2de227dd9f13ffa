#include "liquid/lakes.h"

static void touch(lake_list *lakes, lake *touched) {
    if (touched->touched) return;
    touched->touched = true;
    touched->next_touched = lakes->first_touched;
    lakes->first_touched = touched;
}

void scree_lakes_untouch(lake_list *lakes) {
    for (; lakes->first_touched; lakes->first_touched = lakes->first_touched->next_touched)
        lakes->first_touched->touched = false;
}

/* One must be in reserve. */
static lake *new_lake(lake_list *lakes) {
    lake *made = scree_free_list_take(lakes->cells->memory, &lakes->spare);
    *made = (lake){0};
    touch(lakes, made);
    return made;
}

static void push(piece **list, piece *added) {
    added->next = *list;
    added->back = list;
    if (*list) (*list)->back = &added->next;
    *list = added;
}

static void join(lake *owner, piece *added) {
    push(added->port_count ? &owner->outer : &owner->inner, added);
    added->lake = owner;
    owner->piece_count++;
}

static void leave(piece *gone) {
    *gone->back = gone->next;
    if (gone->next) gone->next->back = gone->back;
    gone->lake->piece_count--;
}

static piece *any_piece(const lake *of) {
    return of->outer ? of->outer : of->inner;
}

/* The smaller is emptied into the larger, which is returned. */
static lake *merge(lake *one, lake *other) {
    if (!one || one == other) return other;
    lake *larger = one->piece_count > other->piece_count ? one : other,
         *smaller = larger == one ? other : one;
    for (piece *moved; (moved = any_piece(smaller));) {
        leave(moved);
        join(larger, moved);
    }
    larger->torn |= smaller->torn;
    return larger;
}

typedef struct link {
    piece *other;
    side at;
} link;

typedef struct neighbours {
    basin *at[SIDE_COUNT];
} neighbours;

static neighbours neighbours_of(const lake_list *lakes, const chunk *home) {
    static const int offsets[SIDE_COUNT][2] = {
        [SIDE_ABOVE] = {0, -1}, [SIDE_BELOW] = {0, 1}, [SIDE_LEFT] = {-1, 0}, [SIDE_RIGHT] = {1, 0}};
    neighbours found;
    for (side at = 0; at < SIDE_COUNT; at++) {
        const chunk *near =
            scree_directory_find(&lakes->cells->pages, home->x + offsets[at][0], home->y + offsets[at][1]);
        found.at[at] = near ? near->basin : NULL;
    }
    return found;
}

static bool is_linked(const piece *own, link to) {
    return own->material == to.other->material && own->borders[to.at] & to.other->borders[to.at ^ 1];
}

/* Each link takes a cell of the border. */
enum { MAX_LINKS = SIDE_COUNT * CHUNK };

static int list_links(const piece *own, const neighbours *around, link links[MAX_LINKS]) {
    int count = 0;
    for (side at = 0; at < SIDE_COUNT; at++)
        for (uint32_t i = 0; own->borders[at] && around->at[at] && i < around->at[at]->piece_count; i++)
            if (is_linked(own, (link){&around->at[at]->pieces[i], at}))
                links[count++] = (link){&around->at[at]->pieces[i], at};
    return count;
}

/* Whether one new piece holds together all that an old one did. */
static bool has_heir(const piece *old, const basin *fresh, const neighbours *around) {
    link links[MAX_LINKS];
    const int count = list_links(old, around, links);
    for (uint32_t i = 0; fresh && i < fresh->piece_count; i++) {
        int kept = 0;
        while (kept < count && is_linked(&fresh->pieces[i], links[kept])) kept++;
        if (kept == count) return true;
    }
    return count < 2;
}

bool scree_lakes_replace(lake_list *lakes, chunk *home, basin *fresh) {
    if (fresh && !scree_free_list_reserve(lakes->cells->memory, &lakes->spare, fresh->piece_count))
        return false;
    const neighbours around = neighbours_of(lakes, home);
    for (uint32_t i = 0; home->basin && i < home->basin->piece_count; i++) {
        piece *old = &home->basin->pieces[i];
        old->lake->torn = old->lake->torn || !has_heir(old, fresh, &around);
        touch(lakes, old->lake);
        leave(old);
    }
    home->basin = fresh;
    for (uint32_t i = 0; fresh && i < fresh->piece_count; i++) {
        link links[MAX_LINKS];
        lake *owner = NULL;
        for (int j = list_links(&fresh->pieces[i], &around, links); j-- > 0;) {
            touch(lakes, links[j].other->lake);
            owner = merge(owner, links[j].other->lake);
        }
        join(owner ? owner : new_lake(lakes), &fresh->pieces[i]);
    }
    return true;
}

/* Moves a piece, and all that is linked to it, to a new lake. */
static void split_off(lake_list *lakes, piece *first) {
    lake *made = new_lake(lakes), waiting = {0};
    leave(first);
    join(&waiting, first);
    for (piece *next; (next = any_piece(&waiting));) {
        leave(next);
        join(made, next);
        link links[MAX_LINKS];
        const neighbours around = neighbours_of(lakes, next->home);
        for (int i = list_links(next, &around, links); i-- > 0;) {
            if (links[i].other->lake == made || links[i].other->lake == &waiting) continue;
            leave(links[i].other);
            join(&waiting, links[i].other);
        }
    }
}

bool scree_lakes_mend(lake_list *lakes) {
    /* New lakes go to the front of the list, which the loop has passed. */
    for (lake *each = lakes->first_touched; each; each = each->next_touched)
        while (each->torn && each->piece_count) {
            if (!scree_free_list_reserve(lakes->cells->memory, &lakes->spare, 1)) return false;
            split_off(lakes, any_piece(each));
        }
    for (lake **at = &lakes->first_touched; *at;) {
        lake *each = *at;
        if (each->piece_count) {
            at = &each->next_touched;
            continue;
        }
        *at = each->next_touched;
        scree_free_list_give(&lakes->spare, each);
    }
    return true;
}
