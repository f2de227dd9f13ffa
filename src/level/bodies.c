#include "level/bodies.h"

static void touch(body_list *bodies, liquid_body *touched) {
    if (touched->touched) return;
    touched->touched = true;
    touched->next_touched = bodies->first_touched;
    bodies->first_touched = touched;
}

void scree_bodies_untouch(body_list *bodies) {
    for (; bodies->first_touched; bodies->first_touched = bodies->first_touched->next_touched)
        bodies->first_touched->touched = false;
}

/* One must be in reserve. */
static liquid_body *new_body(body_list *bodies) {
    liquid_body *made = scree_free_list_take(bodies->cells->memory, &bodies->spare);
    *made = (liquid_body){0};
    touch(bodies, made);
    return made;
}

static void push(piece **list, piece *added) {
    added->next = *list;
    added->back = list;
    if (*list) (*list)->back = &added->next;
    *list = added;
}

static void join(liquid_body *owner, piece *added) {
    push(added->port_count ? &owner->outer : &owner->inner, added);
    added->body = owner;
    owner->piece_count++;
}

static void leave(piece *gone) {
    *gone->back = gone->next;
    if (gone->next) gone->next->back = gone->back;
    gone->body->piece_count--;
}

static piece *any_piece(const liquid_body *of) {
    return of->outer ? of->outer : of->inner;
}

/* The smaller is emptied into the larger, which is returned. */
static liquid_body *merge(liquid_body *one, liquid_body *other) {
    if (!one || one == other) return other;
    liquid_body *larger = one->piece_count > other->piece_count ? one : other,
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

static neighbours neighbours_of(const body_list *bodies, const chunk *home) {
    static const int offsets[SIDE_COUNT][2] = {
        [SIDE_ABOVE] = {0, -1}, [SIDE_BELOW] = {0, 1}, [SIDE_LEFT] = {-1, 0}, [SIDE_RIGHT] = {1, 0}};
    neighbours found;
    for (side at = 0; at < SIDE_COUNT; at++) {
        const chunk *near =
            scree_directory_find(&bodies->cells->pages, home->x + offsets[at][0], home->y + offsets[at][1]);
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

bool scree_bodies_replace(body_list *bodies, chunk *home, basin *fresh) {
    if (fresh && !scree_free_list_reserve(bodies->cells->memory, &bodies->spare, fresh->piece_count))
        return false;
    const neighbours around = neighbours_of(bodies, home);
    for (uint32_t i = 0; home->basin && i < home->basin->piece_count; i++) {
        piece *old = &home->basin->pieces[i];
        old->body->torn = old->body->torn || !has_heir(old, fresh, &around);
        touch(bodies, old->body);
        leave(old);
    }
    home->basin = fresh;
    for (uint32_t i = 0; fresh && i < fresh->piece_count; i++) {
        link links[MAX_LINKS];
        liquid_body *owner = NULL;
        for (int j = list_links(&fresh->pieces[i], &around, links); j-- > 0;) {
            touch(bodies, links[j].other->body);
            owner = merge(owner, links[j].other->body);
        }
        join(owner ? owner : new_body(bodies), &fresh->pieces[i]);
    }
    return true;
}

/* Moves a piece, and all that is linked to it, to a new body. */
static void split_off(body_list *bodies, piece *first) {
    liquid_body *made = new_body(bodies), waiting = {0};
    leave(first);
    join(&waiting, first);
    for (piece *next; (next = any_piece(&waiting));) {
        leave(next);
        join(made, next);
        link links[MAX_LINKS];
        const neighbours around = neighbours_of(bodies, next->home);
        for (int i = list_links(next, &around, links); i-- > 0;) {
            if (links[i].other->body == made || links[i].other->body == &waiting) continue;
            leave(links[i].other);
            join(&waiting, links[i].other);
        }
    }
}

bool scree_bodies_mend(body_list *bodies) {
    /* New bodies go to the front of the list, which the loop has passed. */
    for (liquid_body *each = bodies->first_touched; each; each = each->next_touched)
        while (each->torn && each->piece_count) {
            if (!scree_free_list_reserve(bodies->cells->memory, &bodies->spare, 1)) return false;
            split_off(bodies, any_piece(each));
        }
    for (liquid_body **at = &bodies->first_touched; *at;) {
        liquid_body *each = *at;
        if (each->piece_count) {
            at = &each->next_touched;
            continue;
        }
        *at = each->next_touched;
        scree_free_list_give(&bodies->spare, each);
    }
    return true;
}
