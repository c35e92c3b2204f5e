/* Numbers the regions, which are the connected components of the graph that space/regions.h
 * describes. A new space is numbered by breadth-first search, and an edit repairs the numbers.
 *
 * After an edit, two things can be wrong: one number may cover pieces that have come apart, and
 * neighbours may have different numbers. Both can only show at a changed component or next to one.
 * From two such components, two floods take turns, and the side that is exhausted first is
 * renumbered. So the work is proportional to the smaller side.
 *
 * The two floods are from Even and Shiloach, "An on-line edge-deletion problem", Journal of the ACM
 * 28(1), 1981. Ours also serve to merge regions. When they meet, they go on as one flood, so a long
 * wall does not have the same ground flooded again for each of its chunks. We leave out the paper's
 * second process, which bounds the work when nothing has split, and instead number everything again
 * if a repair takes too long. */
#include "space/space.h"

enum {
    UNNUMBERED = 0,
    /* This value and the next replace the numbers of the components that two merging floods
     * have reached. */
    FIRST_MARK = 1,
    FIRST_REGION_NUMBER = 3,
    /* A repair gives up, and everything is numbered again, if it meets more regions than the first
     * limit or makes more visits for each border component than the second. */
    MAX_OLD_REGIONS = 128,
    VISITS_PER_COMPONENT = 4
};

/* Past this number, numbering starts again. One edit uses at most two new numbers for each
 * component, of which there are at most 2^27, so the numbers cannot wrap around. */
static const uint32_t MAX_REGION_NUMBER = 1u << 31;

/* Identifies a border component, as its chunk's index times WEND_CHUNK_COMPONENTS plus its number
 * in the chunk. It is never 0, so 0 can end a list. */
typedef uint32_t component_id;

/* A breadth-first flood over the components that have `number`, which it replaces by `mark`. The
 * components that it has reached form a list through the chunks' `next` fields. The part from
 * `cursor` to `last` is its queue, and `cursor` is 0 once the flood is exhausted. */
typedef struct component_flood {
    uint32_t number, mark;
    component_id first, cursor, last;
} component_flood;

typedef struct region_repair {
    wend_regions *regions;
    int64_t visits_left;
    /* This repair gave out the numbers from here up, each to a piece that is known to be
     * connected. */
    uint32_t first_new_number;
    /* For each older number that the repair has met, a flood that has been paused. Its mark is a
     * new number, and it holds all the components so far that are known to be connected. */
    int flood_count;
    component_flood floods[MAX_OLD_REGIONS];
} region_repair;

static wend_chunk *chunk_of_component(const wend_regions *regions, component_id component) {
    WEND_ASSERT(component % WEND_CHUNK_COMPONENTS != 0);
    WEND_ASSERT(component / WEND_CHUNK_COMPONENTS < (uint32_t)(regions->columns * regions->rows));
    return &regions->chunks[component / WEND_CHUNK_COMPONENTS];
}

static uint32_t *number_of(const wend_regions *regions, component_id component) {
    return &chunk_of_component(regions, component)->region[component % WEND_CHUNK_COMPONENTS];
}

static component_id *next_of(const wend_regions *regions, component_id component) {
    return &chunk_of_component(regions, component)->next[component % WEND_CHUNK_COMPONENTS];
}

/* Decodes a byte of a chunk's `neighbours`. */
WEND_INLINE component_id neighbour_component(const wend_regions *regions, component_id component,
                                             unsigned neighbour) {
    return component - component % WEND_CHUNK_COMPONENTS +
           (component_id)regions->component_step[neighbour / WEND_CHUNK_COMPONENTS] +
           neighbour % WEND_CHUNK_COMPONENTS;
}

static component_flood begin_component_flood(const wend_regions *regions, component_id component,
                                             uint32_t mark) {
    WEND_ASSERT(*number_of(regions, component) != mark);
    component_flood flood = {*number_of(regions, component), mark, component, component, component};
    *number_of(regions, component) = mark;
    *next_of(regions, component) = 0;
    return flood;
}

/* Expands the next component in the queue. Returns true if a neighbour has the number `wanted`. */
WEND_INLINE bool advance_component_flood(const wend_regions *regions, component_flood *flood,
                                         uint32_t wanted) {
    const wend_chunk *chunk = chunk_of_component(regions, flood->cursor);
    const uint8_t *exits = &chunk->first_exit[flood->cursor % WEND_CHUNK_COMPONENTS];
    bool has_met = false;
    for (int i = exits[-1], end = exits[0]; i < end; i++) {
        component_id other = neighbour_component(regions, flood->cursor, chunk->neighbours[i]);
        uint32_t *number = number_of(regions, other);
        /* A branch on whether the neighbour is new would be unpredictable. So every neighbour is
         * written, and a mask makes the writes harmless for those that are not new. */
        uint32_t old = *number, if_new = 0 - (uint32_t)(old == flood->number);
        has_met |= old == wanted;
        *number = old ^ ((old ^ flood->mark) & if_new);
        *next_of(regions, flood->last) = other;
        flood->last ^= (flood->last ^ other) & if_new;
    }
    *next_of(regions, flood->last) = 0;
    flood->cursor = *next_of(regions, flood->cursor);
    return has_met;
}

static void renumber_components(const wend_regions *regions, const component_flood *flood,
                                uint32_t number) {
    for (component_id component = flood->first; component; component = *next_of(regions, component))
        *number_of(regions, component) = number;
}

/* Advances two floods in turns until one is exhausted. Floods over the same number also stop when
 * they meet, and then this returns true. */
static bool flood_in_turns(region_repair *repair, component_flood *a, component_flood *b) {
    /* The stores of a flood cannot alias these copies, so they can stay in registers. */
    const wend_regions regions = *repair->regions;
    component_flood left = *a, right = *b;
    bool may_meet = left.number == right.number, has_met = false;
    while (left.cursor && right.cursor && !(has_met && may_meet)) {
        has_met = advance_component_flood(&regions, &left, right.mark);
        has_met |= advance_component_flood(&regions, &right, left.mark);
        repair->visits_left -= 2;
    }
    *a = left, *b = right;
    return has_met && may_meet;
}

/* Floods from a component in turns with the paused flood of its number. If they meet, the paused
 * flood takes over the new one. Otherwise the side that is exhausted first has split off, and
 * keeps its mark as its number. */
static void test_connection(region_repair *repair, component_flood *paused,
                            component_id component) {
    wend_regions *regions = repair->regions;
    component_flood fresh = begin_component_flood(regions, component, regions->next_number++);
    if (flood_in_turns(repair, paused, &fresh)) {
        renumber_components(regions, &fresh, paused->mark);
        *next_of(regions, paused->last) = fresh.first;
        paused->last = fresh.last;
        if (!paused->cursor) paused->cursor = fresh.first;
    } else if (fresh.cursor) {
        *paused = fresh;
    }
}

/* Makes sure that a component either joins the paused flood of its number, or ends up with a
 * different number from it. The first component to be met with a number starts that flood. */
static void separate_component(region_repair *repair, component_id component) {
    uint32_t number = *number_of(repair->regions, component);
    if (number >= repair->first_new_number) return;
    for (int i = 0; i < repair->flood_count; i++) {
        if (repair->floods[i].number != number) continue;
        test_connection(repair, &repair->floods[i], component);
        return;
    }
    if (repair->flood_count == MAX_OLD_REGIONS)
        repair->visits_left = -1;
    else
        repair->floods[repair->flood_count++] =
            begin_component_flood(repair->regions, component, repair->regions->next_number++);
}

static void separate_component_pair(region_repair *repair, component_id component,
                                    component_id neighbour) {
    separate_component(repair, component);
    separate_component(repair, neighbour);
}

/* If two neighbours have different numbers, floods from both in turns. The side that is exhausted
 * first gets the number of the other. */
static void merge_component_pair(region_repair *repair, component_id component,
                                 component_id neighbour) {
    const wend_regions *regions = repair->regions;
    if (*number_of(regions, component) == *number_of(regions, neighbour)) return;
    component_flood left = begin_component_flood(regions, component, FIRST_MARK);
    component_flood right = begin_component_flood(regions, neighbour, FIRST_MARK + 1);
    flood_in_turns(repair, &left, &right);
    uint32_t number = left.cursor ? left.number : right.number;
    renumber_components(regions, &left, number);
    renumber_components(regions, &right, number);
}

/* Calls `visit` with the components at both ends of each exit of each changed component. */
static void visit_changed_exits(region_repair *repair, wend_box chunks,
                                void (*visit)(region_repair *, component_id, component_id)) {
    const wend_regions *regions = repair->regions;
    for (int row = chunks.y0; row <= chunks.y1; row++)
        for (int column = chunks.x0; column <= chunks.x1; column++) {
            int index = row * regions->columns + column;
            const wend_chunk *chunk = &regions->chunks[index];
            for (uint32_t components = chunk->changed_components; components;
                 components &= components - 1) {
                int own = wend_lowest_bit(components);
                component_id component = (component_id)(index * WEND_CHUNK_COMPONENTS + own);
                for (int i = chunk->first_exit[own - 1]; i < chunk->first_exit[own]; i++)
                    if (repair->visits_left >= 0)
                        visit(repair, component,
                              neighbour_component(regions, component, chunk->neighbours[i]));
            }
        }
}

static void number_all_regions(wend_regions *regions) {
    uint32_t chunks = (uint32_t)(regions->columns * regions->rows);
    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        for (int component = 1; component <= regions->chunks[chunk].border_components; component++)
            regions->chunks[chunk].region[component] = UNNUMBERED;
    regions->next_number = FIRST_REGION_NUMBER;
    for (uint32_t chunk = 0; chunk < chunks; chunk++)
        for (uint32_t component = 1; component <= regions->chunks[chunk].border_components;
             component++) {
            if (regions->chunks[chunk].region[component] != UNNUMBERED) continue;
            component_flood flood = begin_component_flood(
                regions, chunk * WEND_CHUNK_COMPONENTS + component, regions->next_number++);
            while (flood.cursor) advance_component_flood(regions, &flood, UNNUMBERED);
        }
}

/* Fills a chunk's `neighbours`. The chunks around it must have been labelled. */
static void find_exit_neighbours(const wend_regions *regions, int column, int row) {
    static const int TOWARDS[3][3] = {{WEND_NORTH_WEST, WEND_NORTH, WEND_NORTH_EAST},
                                      {WEND_WEST, 0, WEND_EAST},
                                      {WEND_SOUTH_WEST, WEND_SOUTH, WEND_SOUTH_EAST}};
    wend_chunk *chunk = &regions->chunks[row * regions->columns + column];
    for (int i = 0, count = chunk->first_exit[chunk->border_components]; i < count; i++) {
        wend_chunk_exit outgoing = chunk->exits[i];
        int x = outgoing.node % WEND_CHUNK_SIDE + wend_dx(outgoing.move) + WEND_CHUNK_SIDE;
        int y = outgoing.node / WEND_CHUNK_SIDE + wend_dy(outgoing.move) + WEND_CHUNK_SIDE;
        int move = TOWARDS[y / WEND_CHUNK_SIDE][x / WEND_CHUNK_SIDE];
        const wend_chunk *other = chunk + regions->component_step[move] / WEND_CHUNK_COMPONENTS;
        WEND_ASSERT(other != chunk && other >= regions->chunks &&
                    other < regions->chunks + regions->columns * regions->rows);
        int component = other->component[wend_index_in_chunk(x, y)];
        WEND_ASSERT(component >= 1 && component <= other->border_components);
        chunk->neighbours[i] = (uint8_t)(move * WEND_CHUNK_COMPONENTS + component);
    }
}

static void label_chunks(wend_space *space, wend_box chunks, wend_box changed) {
    for (int row = chunks.y0; row <= chunks.y1; row++)
        for (int column = chunks.x0; column <= chunks.x1; column++)
            wend_label_chunk(space, column, row, changed);
}

/* Labelling renumbers a chunk's components, so the chunks around it need new `neighbours` too. */
static void link_chunks(const wend_regions *regions, wend_box chunks) {
    int right = wend_min(chunks.x1 + 1, regions->columns - 1);
    int bottom = wend_min(chunks.y1 + 1, regions->rows - 1);
    for (int row = wend_max(chunks.y0 - 1, 0); row <= bottom; row++)
        for (int column = wend_max(chunks.x0 - 1, 0); column <= right; column++)
            find_exit_neighbours(regions, column, row);
}

void wend_relabel_chunks(wend_space *space, wend_box changed) {
    label_chunks(space, wend_chunks_of(changed), changed);
    wend_chunk_set_add(&space->regions.relabelled, changed);
}

void wend_repair_regions(wend_regions *regions, wend_box changed) {
    wend_chunk_set *relabelled = &regions->relabelled;
    for (wend_box run = WEND_NO_BOX; wend_chunk_set_next(relabelled, changed, &run);)
        link_chunks(regions, wend_chunks_of(run));
    region_repair repair = {.regions = regions,
                            .visits_left = VISITS_PER_COMPONENT * regions->border_components,
                            .first_new_number = regions->next_number};
    for (wend_box run = WEND_NO_BOX; wend_chunk_set_next(relabelled, changed, &run);)
        visit_changed_exits(&repair, wend_chunks_of(run), separate_component_pair);
    /* What never split off is connected to the rest of its old region, so it gets that number
     * back. */
    for (int i = 0; i < repair.flood_count; i++)
        renumber_components(regions, &repair.floods[i], repair.floods[i].number);
    for (wend_box run = WEND_NO_BOX; wend_chunk_set_next(relabelled, changed, &run);)
        visit_changed_exits(&repair, wend_chunks_of(run), merge_component_pair);
    wend_chunk_set_clear(relabelled, changed);
    if (repair.visits_left < 0 || regions->next_number > MAX_REGION_NUMBER)
        number_all_regions(regions);
}

void wend_build_regions(wend_space *space) {
    wend_regions *regions = &space->regions;
    for (int move = 0; move < 8; move++)
        regions->component_step[move] =
            (wend_dy(move) * regions->columns + wend_dx(move)) * WEND_CHUNK_COMPONENTS;
    wend_box chunks = {0, 0, regions->columns - 1, regions->rows - 1};
    label_chunks(space, chunks, WEND_NO_BOX);
    link_chunks(regions, chunks);
    number_all_regions(regions);
}
