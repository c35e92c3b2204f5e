/* Adds a margin: it moves a path away from walls and expensive ground wherever there is room.
 *
 * We measure the room on both sides of each short piece of the path (side_room.c). Where an
 * obstacle is near, that gives a gate through which the new path must pass. It spans the room less
 * the margin at each end. In a gap that is too narrow, the margin shrinks so that the gate is about
 * its middle, and it grows back gradually on both sides. So no gap is ever closed, and the path
 * does not swerve.
 *
 *     ###########
 *     ###########            |  |  |
 *                 |  |  |  | |  |  |
 *     ----------------------------------  the input
 *         |  |  |  |  |  |  |  ######
 *         |  |  |  |  |        ######
 *
 * The new path is the shortest line through the gates, by the funnel algorithm of Lee and
 * Preparata, "Euclidean shortest paths in the presence of rectilinear barriers", Networks 14(3),
 * 1984. Ours keeps only the funnel's two sides, and starts again from each new corner. */
#include "shape/margin.h"

#include "shape/side_room.h"

#include <string.h>

/* No point moves by more than the margin. Room is measured this many margins far, so that a limit
 * that only marks the end of the measurement never holds the path. */
#define MEASURED_MARGINS 2.5

/* A fixed point cannot move, so near one the path may move by this much for each unit of
 * distance. */
#define MAX_RAMP 0.8

/* In a narrow gap the margin is this fraction of the most that fits. Away from the gap it grows by
 * this much for each unit of distance. */
#define GAP_FILL 0.9
#define MARGIN_GROWTH 0.35

#define FAN_COSINE 0.92 /* round a corner, the gates fan out in steps of at most 23 degrees */

enum { MAX_FAN_GATES = 9, MAX_LEG_PIECES = 1 << 20 };

static wend_spot spot_in_gate(const wend_gate *gate, double offset) {
    if (offset == 0) return gate->spot;
    return wend_new_spot(wend_add(wend_widen(gate->spot.position), wend_scale(gate->left, offset)));
}

/* Returns how much the margin may differ between a gate and the next. A piece reaches up to the
 * corner next to it, so there the two are equal. */
static double margin_growth(const wend_margin_keeper *m, const wend_gate *gate) {
    double distance = gate[1].along - gate->along;
    return distance > 0.51 * m->stage.sight.probe->unit ? MARGIN_GROWTH * distance : 0;
}

/* Adds the gate of a piece that has this much room on each side, and is `along` the section. */
static wend_gate *add_gate(wend_margin_keeper *m, const wend_piece *piece, double left_room,
                           double right_room, double along, int next_key) {
    WEND_ASSERT(m->gate_count < WEND_MAX_GATES);
    wend_gate *gate = &m->gates[m->gate_count++];
    double margin = wend_mind(m->stage.style->margin, GAP_FILL * (left_room + right_room) / 2);
    *gate = (wend_gate){
        piece->middle, wend_left_of(piece->direction), along,          {right_room, left_room},
        margin,        .next_key = next_key,           .peak = m->peak};
    if (gate > m->gates)
        gate->margin = wend_mind(margin, gate[-1].margin + margin_growth(m, gate - 1));
    for (wend_gate *later = gate; later > m->gates && later[-1].margin > later->margin; later--)
        later[-1].margin = wend_mind(later[-1].margin, later->margin + margin_growth(m, later - 1));
    m->peak = piece->peak;
    return gate;
}

/* Adds the gate of a fixed point, where the ramp lets nothing move. */
static void add_end_gate(wend_margin_keeper *m, wend_spot spot, int next_key) {
    double room = MEASURED_MARGINS * m->stage.style->margin;
    add_gate(m, &(wend_piece){.middle = spot}, room, room, m->done, next_key)->is_closed = true;
}

/* Returns the right (0) or left (1) end of a gate, as a distance to the left of its spot. */
static double gate_limit(const wend_margin_keeper *m, const wend_gate *gate, int side) {
    double ramp = MAX_RAMP * wend_maxd(wend_mind(gate->along, m->length - gate->along), 0);
    double low = wend_mind(gate->margin - gate->rooms[0], ramp),
           high = wend_maxd(gate->rooms[1] - gate->margin, -ramp);
    return gate->is_closed ? wend_clamp(0, low, high) : side ? high : low;
}

static wend_piece piece_of_leg(wend_spot from, const wend_key *to) {
    wend_dvec2 along = wend_sub(wend_widen(to->vertex.spot.position), wend_widen(from.position));
    double length = wend_length(along), scale = length > 0 ? 1 / length : 0;
    return (wend_piece){from, wend_scale(along, scale), 0, to->leg.peak, to->leg.cost * scale};
}

static void measure_piece(wend_margin_keeper *m) {
    wend_sight *sight = &m->stage.sight;
    wend_piece piece = piece_of_leg(m->from, &m->to);
    double length = wend_distance(m->from.position, m->to.vertex.spot.position);
    double t = (m->piece++ + 0.5) / m->pieces, limit = MEASURED_MARGINS * m->stage.style->margin;
    piece.middle = wend_spot_between(m->from, m->to.vertex.spot, t);
    piece.half_length = length / m->pieces / 2;
    wend_leg leg;
    if (sight->probe->walk && !wend_test_leg(sight, m->from, &piece.middle, &leg)) return;
    double left = wend_side_room(sight, &piece, limit),
           right = wend_side_room(sight, &piece, -limit);
    if (left < limit || right < limit)
        add_gate(m, &piece, left, right, m->done + t * length, m->index);
}

static wend_dvec2 direction_between(wend_dvec2 in, wend_dvec2 out) {
    wend_dvec2 sum = wend_add(in, out);
    double length = wend_length(sum);
    return length > 1e-6 ? wend_scale(sum, 1 / length) : wend_left_of(in);
}

/* Adds the gates at the corner where the pieces `in` and `out` meet. A corner that has its margin
 * on the inside is there for another reason, such as a patrol or a change of terrain, and stays. */
static void measure_corner(wend_margin_keeper *m, wend_piece in, wend_piece out) {
    wend_sight *sight = &m->stage.sight;
    double margin = m->stage.style->margin, limit = MEASURED_MARGINS * margin;
    wend_dvec2 fan[MAX_FAN_GATES] = {[0] = in.direction, [MAX_FAN_GATES - 1] = out.direction};
    int step = MAX_FAN_GATES - 1;
    do {
        for (int i = step / 2; i < MAX_FAN_GATES; i += step)
            fan[i] = direction_between(fan[i - step / 2], fan[i + step / 2]);
        step /= 2;
    } while (step > 1 && wend_dot(fan[0], fan[step]) < FAN_COSINE);

    wend_piece piece = {out.middle, fan[MAX_FAN_GATES / 2],
                        sight->probe->unit / 4.0 + sight->probe->radius / 2.0,
                        wend_max(in.peak, out.peak), wend_maxd(in.mean_cost, out.mean_cost)};
    double inward = wend_cross(in.direction, out.direction) >= 0 ? limit : -limit;
    /* A single ray could pass along the face of the obstacle that the corner goes round. */
    double inside = wend_side_room(sight, &piece, inward);
    piece.half_length = 0;
    bool stays = inside >= margin,
         is_single = stays || wend_dot(in.direction, out.direction) >= FAN_COSINE;
    for (int i = is_single ? MAX_FAN_GATES / 2 : 0; i < MAX_FAN_GATES;
         i += is_single ? MAX_FAN_GATES : step) {
        piece.direction = fan[i];
        double outside = wend_side_room(sight, &piece, -inward);
        add_gate(m, &piece, inward > 0 ? inside : outside, inward > 0 ? outside : inside, m->done,
                 m->index + 1)
            ->is_closed = stays;
    }
}

/* Makes the leg from `from` to the next input point the current one. Returns false, and changes
 * nothing, if it is a link or is blocked. */
static bool read_margin_leg(wend_margin_keeper *m, wend_spot from) {
    wend_key to;
    if (!wend_read_key(&m->stage, from, m->index + 1, &to)) return false;
    m->from = from, m->to = to;
    m->piece = 0;
    double length = wend_distance(from.position, to.vertex.spot.position);
    m->pieces = (int)wend_mind(ceil(length / m->stage.sight.probe->unit), MAX_LEG_PIECES);
    return true;
}

/* Measures the next piece or corner. */
static void read_gates(wend_margin_keeper *m) {
    if (m->piece < m->pieces) {
        measure_piece(m);
        return;
    }
    wend_piece in = piece_of_leg(m->from, &m->to);
    m->done += wend_distance(m->from.position, m->to.vertex.spot.position);
    if (wend_is_fixed(m->stage.in, m->index) || !read_margin_leg(m, m->to.vertex.spot)) {
        add_end_gate(m, m->to.vertex.spot, m->index);
        m->is_section_read = true;
        return;
    }
    m->peak = wend_max(m->peak, m->to.leg.peak);
    measure_corner(m, in, piece_of_leg(m->from, &m->to));
    m->index++;
}

/* A place in a gate. */
typedef struct gate_point {
    int gate;
    double offset;
} gate_point;

/* Finds the first corner of the shortest line from the anchor through the gates before `end`.
 * Returns false if the funnel is still open there. */
static bool find_funnel_corner(const wend_margin_keeper *m, int end, gate_point *corner) {
    wend_dvec2 apex = wend_widen(m->anchor.position), sides[2] = {{0, 0}, {0, 0}};
    gate_point holds[2] = {{0, 0}, {0, 0}};
    for (int i = 1; i < end; i++) {
        const wend_gate *gate = &m->gates[i];
        for (int side = 0; side < 2; side++) {
            double offset = gate_limit(m, gate, side), inward = side ? -1 : 1;
            wend_dvec2 to = wend_sub(wend_widen(spot_in_gate(gate, offset).position), apex);
            if (inward * wend_cross(sides[side], to) < 0) continue;
            if (inward * wend_cross(sides[!side], to) > 0 && holds[!side].gate < i) {
                *corner = holds[!side];
                return true;
            }
            sides[side] = to;
            holds[side] = (gate_point){i, offset};
        }
    }
    return false;
}

static bool is_margin_leg_allowed(wend_margin_keeper *m, wend_spot from, wend_spot *to, int peak) {
    wend_leg leg;
    return wend_is_finite(to->position) && wend_test_leg(&m->stage.sight, from, to, &leg) &&
           leg.peak <= peak;
}

static void write_anchor(wend_margin_keeper *m, wend_vertex vertex, int gate) {
    if (!wend_is_same(vertex.spot.position, m->anchor.position) ||
        vertex.spot.place != m->anchor.place || vertex.flags || vertex.id)
        wend_write(&m->stage.writer, vertex);
    m->anchor = vertex.spot;
    m->gate_count -= gate;
    memmove(m->gates, m->gates + gate, (size_t)m->gate_count * sizeof *m->gates);
}

static bool is_last_gate(const wend_margin_keeper *m, int gate) {
    return m->is_section_read && gate == m->gate_count - 1;
}

/* Moves the anchor to a place in a gate, if the leg there is clear. The way back to the input and
 * on along it must be clear too, so that return_to_input() always works. */
static bool try_anchor(wend_margin_keeper *m, gate_point point) {
    const wend_gate *gate = &m->gates[point.gate];
    wend_spot spot = spot_in_gate(gate, point.offset), on_input = gate->spot;
    wend_spot next_key = wend_vertex_at(m->stage.in, gate->next_key).spot;
    /* Gates can cross on the inside of a bend, and one that lies behind the anchor is no guide. */
    wend_dvec2 ahead = wend_sub(wend_widen(spot.position), wend_widen(m->anchor.position));
    if (point.offset != 0 && wend_cross(ahead, gate->left) < 0) return false;
    int peak = 0,
        onward_peak = wend_max(gate->peak, point.gate + 1 < m->gate_count ? gate[1].peak : m->peak);
    for (int i = 1; i <= point.gate; i++) peak = wend_max(peak, m->gates[i].peak);
    if (!is_margin_leg_allowed(m, m->anchor, &spot, peak) ||
        !is_margin_leg_allowed(m, spot, &on_input, onward_peak) ||
        !is_margin_leg_allowed(m, on_input, &next_key, onward_peak))
        return false;
    write_anchor(m, is_last_gate(m, point.gate) ? m->to.vertex : (wend_vertex){.spot = spot},
                 point.gate);
    return true;
}

/* The last resort. It follows the input to its next point, and drops the gates before that. */
static void return_to_input(wend_margin_keeper *m) {
    int key = m->gates[0].next_key, gate = 0;
    write_anchor(m, (wend_vertex){.spot = m->gates[0].spot}, 0);
    while (gate < m->gate_count - 1 && m->gates[gate].next_key == key) gate++;
    if (m->gates[gate].next_key == key && !is_last_gate(m, gate)) {
        /* That point has not been reached yet, so skip the rest of its leg. */
        m->gate_count = 1;
        m->piece = m->pieces;
        return;
    }
    write_anchor(
        m, is_last_gate(m, gate) ? m->to.vertex : (wend_vertex){.spot = m->gates[gate].spot}, gate);
}

static gate_point nearest_in_gate(const wend_margin_keeper *m, int gate) {
    return (gate_point){
        gate, wend_clamp(0, gate_limit(m, &m->gates[gate], 0), gate_limit(m, &m->gates[gate], 1))};
}

/* Writes the next corner. Gates are only samples, so the leg to it may be refused. The path then
 * passes through an earlier gate, as near to the input as that allows. */
static void pass_gates(wend_margin_keeper *m, gate_point corner) {
    while (!try_anchor(m, corner)) {
        gate_point nearest = nearest_in_gate(m, (corner.gate + 1) / 2);
        if (nearest.gate == corner.gate && nearest.offset == corner.offset) {
            for (int gate = 1; gate < wend_min(m->gate_count, MAX_FAN_GATES); gate++)
                if (try_anchor(m, (gate_point){gate, 0})) return;
            return_to_input(m);
            return;
        }
        corner = nearest;
    }
}

/* Starts a section at the point `index`, which has been written, or passes a link or a blocked
 * leg. */
static void start_margin_section(wend_margin_keeper *m) {
    const wend_path *in = m->stage.in;
    if (!read_margin_leg(m, m->anchor)) {
        wend_vertex vertex = wend_vertex_at(in, ++m->index);
        wend_write(&m->stage.writer, vertex);
        m->done += wend_distance(m->anchor.position, vertex.spot.position);
        m->anchor = vertex.spot;
        return;
    }
    /* After a blocked leg, the length up to the next fixed point is known already. */
    m->length = m->index < m->fixed_index ? m->length - m->done : 0;
    m->done = 0;
    for (m->fixed_index = wend_max(m->fixed_index, m->index);
         m->fixed_index == m->index || !wend_is_fixed(in, m->fixed_index); m->fixed_index++)
        m->length += wend_distance(in->points[m->fixed_index], in->points[m->fixed_index + 1]);
    m->index++;
    m->gate_count = 0;
    add_end_gate(m, m->anchor, m->index);
    m->peak = m->to.leg.peak;
    m->is_section_read = false;
}

static void begin_margin(wend_stage *stage) {
    wend_margin_keeper *m = (wend_margin_keeper *)stage;
    wend_vertex first = wend_vertex_at(stage->in, 0);
    wend_write(&stage->writer, first);
    m->anchor = first.spot;
    m->index = m->fixed_index = 0;
    m->done = m->length = 0;
    m->gate_count = 1;
    m->is_section_read = true;
}

static bool step_margin(wend_stage *stage) {
    enum { READS_PER_STEP = 16 };
    wend_margin_keeper *m = (wend_margin_keeper *)stage;
    if (m->is_section_read && m->gate_count == 1) {
        if (m->index == stage->in->count - 1) return false;
        start_margin_section(m);
        return true;
    }
    gate_point corner;
    bool is_full = m->gate_count + MAX_FAN_GATES > WEND_MAX_GATES;
    /* A gap that has not been read yet could still lower the margin of the last few gates. */
    int settled = m->gate_count;
    double horizon = m->gates[settled - 1].along - stage->style->margin / MARGIN_GROWTH;
    while (!m->is_section_read && !is_full && settled > 0 && m->gates[settled - 1].along > horizon)
        settled--;
    stage->sight.work += m->gate_count * 0.125;
    if (find_funnel_corner(m, settled, &corner)) {
        pass_gates(m, corner);
    } else if (m->is_section_read || is_full) {
        pass_gates(m, nearest_in_gate(m, m->gate_count - 1));
    } else {
        for (int i = 0; i < READS_PER_STEP && !m->is_section_read &&
                        m->gate_count + MAX_FAN_GATES <= WEND_MAX_GATES;
             i++)
            read_gates(m);
    }
    return true;
}

const wend_stage_steps wend_margin_steps = {begin_margin, step_margin, .writes_proofs = false};

wend_status wend_add_margin(const wend_probe *probe, const wend_style *style, const wend_path *in,
                            wend_path *out) {
    WEND_TRY(wend_check_stage(probe, in, out, WEND_APART));
    WEND_TRY(wend_check_style(style));
    if (style->margin == 0) return wend_copy_path(in, out);
    wend_margin_keeper m;
    m.stage = wend_stage_for(probe, style, in);
    return wend_run_stage(&wend_margin_steps, &m.stage, WEND_MAX_POINTS, out);
}
