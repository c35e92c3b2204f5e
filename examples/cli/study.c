/* `wend study`: four ways to smooth the same paths, measured side by side. */
#include "study.h"

#include "commands.h"
#include "options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATH_COUNT = SCENE_COUNT * PATHS_PER_SCENE,
    MAX_BENDS = 16 * PATH_COUNT,
    PICTURE_CANDIDATES = 20 /* of a scene's first paths, the one with most key points is shown */
};

typedef struct tally {
    bend bends[MAX_BENDS];
    int bend_count, unsafe_paths;
} tally;

typedef struct study_work {
    study findings;
    tally tallies[BLENDING_COUNT][SMOOTHING_COUNT];
    wend_search *search;
} study_work;

static int count_turning_points(const wend_path *path) {
    wend_measures measures = {0};
    wend_measure(NULL, path, &measures);
    return measures.turning_points;
}

static wend_status tally_curve(tally *sum, smoothing method, blending amount,
                               const wend_space *space, const wend_path *keys) {
    wend_vec2 points[MAX_STUDY_POINTS];
    wend_path curve = wend_path_buffer(points, MAX_STUDY_POINTS);
    wend_probe probe = wend_space_probe(space);
    wend_status status = smooth_by(method, amount, &probe, keys, &curve);
    if (status != WEND_OK) return status;
    if (sum->bend_count + keys->count > MAX_BENDS) return WEND_SHORT_BUFFER;
    sum->bend_count += measure_bends(keys, &curve, sum->bends + sum->bend_count);
    sum->unsafe_paths += wend_space_check_path(space, NULL, &curve, 0, NULL) != WEND_OK;
    return WEND_OK;
}

static wend_status study_trip(study_work *work, study_scene *scene, int number) {
    wend_vec2 points[MAX_STUDY_POINTS];
    wend_path path = wend_path_buffer(points, MAX_STUDY_POINTS);
    wend_probe probe = wend_space_probe(scene->space);
    wend_query query = next_trip(scene);
    wend_status status = wend_find_path(work->search, scene->space, &query, &path, NULL);
    if (status != WEND_OK) return status;
    scene->turns_raw += (double)count_turning_points(&path) / PATHS_PER_SCENE;
    status = wend_simplify(&probe, &path, &path);
    scene->turns_simplified += (double)count_turning_points(&path) / PATHS_PER_SCENE;

    if (number < PICTURE_CANDIDATES && path.count > scene->shown.count) {
        memcpy(scene->shown.points, points, (size_t)path.count * sizeof *points);
        scene->shown.count = path.count;
    }
    for (int amount = 0; amount < BLENDING_COUNT; amount++)
        for (int method = 0; method < SMOOTHING_COUNT && status == WEND_OK; method++)
            status = tally_curve(&work->tallies[amount][method], (smoothing)method,
                                 (blending)amount, scene->space, &path);
    return status;
}

static int compare_radii(const void *a, const void *b) {
    double first = ((const bend *)a)->radius, second = ((const bend *)b)->radius;
    return (first > second) - (first < second);
}

static study_result sum_up(tally *sum) {
    int spikes = 0, arcs = 0, distorted = 0;
    for (const bend *each = sum->bends; each < sum->bends + sum->bend_count; each++) {
        spikes += each->has_spike;
        arcs += each->has_arc;
        distorted += each->has_spike || each->has_arc;
    }
    qsort(sum->bends, (size_t)sum->bend_count, sizeof *sum->bends, compare_radii);
    double bends = sum->bend_count;
    return (study_result){sum->bends[sum->bend_count / 2].radius, spikes / bends, arcs / bends,
                          distorted / bends, (double)sum->unsafe_paths / PATH_COUNT};
}

static wend_status carry_out(study_work *work) {
    wend_search_desc pool = wend_default_search_desc(SCENE_WIDTH * SCENE_HEIGHT);
    wend_status status = wend_search_create(&pool, &work->search);
    for (int i = 0; i < SCENE_COUNT && status == WEND_OK; i++) {
        status = build_scene(i, &work->findings.scenes[i]);
        for (int trip = 0; trip < PATHS_PER_SCENE && status == WEND_OK; trip++)
            status = study_trip(work, &work->findings.scenes[i], trip);
    }
    if (status != WEND_OK) return status;
    for (int amount = 0; amount < BLENDING_COUNT; amount++)
        for (int method = 0; method < SMOOTHING_COUNT; method++)
            work->findings.results[amount][method] = sum_up(&work->tallies[amount][method]);
    work->findings.bend_count = work->tallies[DEFAULT_PASSES][GUARDED].bend_count;
    return WEND_OK;
}

static void print_methods_text(const study *findings, blending amount) {
    printf("\nPasses of blending: %d\n", passes_of(amount));
    puts("           median radius   distorted bends   (spike,    arc)   unsafe paths");
    for (int method = 0; method < SMOOTHING_COUNT; method++) {
        const study_result *result = &findings->results[amount][method];
        printf("%-10s %13.2f %16.2f%% %8.2f%% %6.2f%% %14.2f%%\n",
               smoothing_name((smoothing)method), result->median_radius,
               100 * result->distortion_rate, 100 * result->spike_rate, 100 * result->arc_rate,
               100 * result->unsafe_rate);
    }
}

static void print_study_text(const study *findings) {
    printf("%d paths in each scene for an agent of radius %g, with %d bends in all.\n\n",
           PATHS_PER_SCENE, STUDY_RADIUS, findings->bend_count);
    puts("            turning points a path\nscene          raw   simplified");
    for (int i = 0; i < SCENE_COUNT; i++) {
        const study_scene *scene = &findings->scenes[i];
        printf("%-10s %7.2f %12.2f\n", scene->name, scene->turns_raw, scene->turns_simplified);
    }
    for (int amount = 0; amount < BLENDING_COUNT; amount++)
        print_methods_text(findings, (blending)amount);
}

static void print_methods_json(const study_result *results) {
    for (int method = 0; method < SMOOTHING_COUNT; method++) {
        const study_result *result = &results[method];
        printf("%s\"%s\": {\"median_radius\": %.4f, \"distortion_rate\": %.6f, "
               "\"unsafe_rate\": %.6f, \"spike_rate\": %.6f, \"arc_rate\": %.6f}",
               method ? ", " : "", smoothing_name((smoothing)method), result->median_radius,
               result->distortion_rate, result->unsafe_rate, result->spike_rate, result->arc_rate);
    }
}

static void print_study_json(const study *findings) {
    printf("{\"radius\": %g, \"paths\": %d, \"bends\": %d, \"scenes\": [", STUDY_RADIUS, PATH_COUNT,
           findings->bend_count);
    for (int i = 0; i < SCENE_COUNT; i++) {
        const study_scene *scene = &findings->scenes[i];
        printf("%s{\"name\": \"%s\", \"turns_raw\": %.3f, \"turns_simplified\": %.3f}",
               i ? ", " : "", scene->name, scene->turns_raw, scene->turns_simplified);
    }
    printf("], \"passes\": %d, \"methods\": {", passes_of(DEFAULT_PASSES));
    print_methods_json(findings->results[DEFAULT_PASSES]);
    printf("}, \"one_pass\": {");
    print_methods_json(findings->results[ONE_PASS]);
    puts("}}");
}

static int study_and_report(study_work *work, bool json, const char *svg_path) {
    problem why;
    wend_status status = carry_out(work);
    if (status != WEND_OK) return report_cause(NULL, wend_status_text(status));
    if (svg_path && !write_study_picture(svg_path, &work->findings, &why))
        return report_problem(svg_path, &why);
    if (!is_standard_stream(svg_path))
        (json ? print_study_json : print_study_text)(&work->findings);
    return EXIT_DONE;
}

int run_study(char **arguments) {
    options chosen = default_options();
    problem why;
    if (!parse_options(COMMAND_STUDY, arguments, &chosen, &why)) return report_problem(NULL, &why);
    study_work *work = calloc(1, sizeof *work);
    if (!work) return report_cause(NULL, wend_status_text(WEND_OUT_OF_MEMORY));
    int exit_status = study_and_report(work, chosen.json, chosen.svg_path);
    wend_search_destroy(work->search);
    for (int i = 0; i < SCENE_COUNT; i++) wend_space_destroy(work->findings.scenes[i].space);
    free(work);
    return exit_status;
}
