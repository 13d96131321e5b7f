#include "cli/study/design.h"

#include "cli/messages.h"
#include "results/csv_table.h"

#include <math.h>
#include <string.h>

/* A column of words labels the cases, and one without a name is a margin. */
static IndexList choose_columns(Design *design, Arena *arena, CsvTable *table,
                                mm_reporter *reporter)
{
    IndexList chosen = {0};
    for (uint32_t i = 0; i < table->columns.count; i++) {
        const char *name = table->columns.items[i].name;
        if (csv_table_is_text(table, i)) {
            advise(reporter, MM_WARNING, "the column '%s' of '%s' holds words, so it sets nothing",
                   name, table->path);
        } else if (*name) {
            VEC_PUSH(arena, chosen, i);
            VEC_PUSH(arena, design->varied, (Varied){name, false});
        }
    }
    return chosen;
}

static bool read_rows(Design *design, Arena *arena, CsvTable *table, mm_reporter *reporter)
{
    IndexList chosen = choose_columns(design, arena, table, reporter);
    design->width = chosen.count;
    if (chosen.count == 0)
        return complain(reporter, "its header names what each column sets",
                        "'%s' has no column of numbers", table->path);
    do {
        VEC_EACH (column, chosen) {
            VEC_PUSH(arena, design->table, csv_table_number(table, *column));
            if (isnan(VEC_LAST(design->table)) && !table->has_failed)
                csv_table_refuse(table, "each case needs a value in each column",
                                 "'%s' has no value", table->columns.items[*column].name);
        }
    } while (csv_table_next(table));
    return !table->has_failed;
}

static bool read_table(Design *design, Arena *arena, const char *path, mm_reporter *reporter)
{
    Call call = call_start(arena, reporter);
    CsvTable *table = csv_table_open(arena, path, &call.diags);
    bool is_read = table && read_rows(design, arena, table, reporter);
    call_report(&call);
    return is_read;
}

static bool read_factors(Design *design, const SweepOptions *options, mm_reporter *reporter)
{
    const char *drawn = NULL, *model = options->study.request.operands.items[1];
    if (model && strchr(model, '=') && *model != '\'')
        return complain(reporter,
                        "a shell takes a list apart unless it is quoted: --vary 'e={0.7,0.8}'",
                        "unexpected argument '%s'", model);
    for (size_t i = 0; i < options->factors.count; i++) {
        Factor factor;
        if (!factor_read(&factor, options->study.request.arena, options->factors.items[i],
                         reporter))
            return false;
        VEC_PUSH(options->study.request.arena, design->factors, factor);
        VEC_PUSH(options->study.request.arena, design->varied, factor.varied);
        drawn = factor.count == 0 ? factor.varied.name : drawn;
    }
    if (drawn && !options->samples.given)
        return complain(reporter, "add --samples N", "how many values of '%s' are to be drawn?",
                        drawn);
    if (!drawn && (options->samples.given || options->seed.given))
        return complain(reporter, "add one such as --vary 'g=uniform(9,10)' or 'g=normal(9.8,0.1)'",
                        "%s needs a distribution to draw from",
                        options->samples.given ? "--samples" : "--seed");
    return design->varied.count > 0 ||
           complain(reporter, "add --vary g=9:0.1:10, or --cases FILE.csv", "nothing is varied");
}

static double count_cases(const Design *design)
{
    size_t rows = design->width ? design->table.count / design->width : 1;
    double count = (double)rows * (double)design->samples;
    VEC_EACH (factor, design->factors)
        count *= factor->count ? (double)factor->count : 1;
    return count;
}

/* Shards are blocks of neighbouring cases, so that their rows only need to be put end to end. */
static bool choose_shard(Design *design, const SweepOptions *options, size_t cases,
                         mm_reporter *reporter)
{
    double given[2] = {1, 1};
    if (options->shard &&
        (read_numbers(options->study.request.arena, options->shard, "/", given, 2) != 2 ||
         given[0] != trunc(given[0]) || given[1] != trunc(given[1]) || given[0] < 1 ||
         given[0] > given[1] || given[1] > LIMIT_RUNS))
        return complain(reporter, "of 4 shards, the first is 1/4 and the last 4/4",
                        "--shard takes K/N with K from 1 to N, not '%s'", options->shard);
    size_t before = (size_t)given[0] - 1, shards = (size_t)given[1];
    size_t least = cases / shards, longer = cases % shards;
    design->first = before * least + (before < longer ? before : longer);
    design->end = design->first + least + (before < longer);
    return true;
}

bool design_read(Design *design, const SweepOptions *options, mm_reporter *reporter)
{
    *design = (Design){.samples = options->samples.given ? (size_t)options->samples.value : 1,
                       .seed = (uint64_t)options->seed.value};
    if ((options->cases_path &&
         !read_table(design, options->study.request.arena, options->cases_path, reporter)) ||
        !read_factors(design, options, reporter))
        return false;
    double cases = count_cases(design);
    if (cases > LIMIT_RUNS)
        return complain(reporter, "draw some of them, with uniform() and --samples",
                        "%.3g runs are too many: the limit is %d", cases, LIMIT_RUNS);
    return choose_shard(design, options, (size_t)cases, reporter);
}

Setting *design_case(const Design *design, Arena *arena, size_t index)
{
    Setting *settings = ARENA_ARRAY(arena, Setting, design->varied.count);
    size_t sample = index % design->samples, rest = index / design->samples;
    for (uint32_t i = design->factors.count; i-- > 0;) {
        const Factor *factor = &design->factors.items[i];
        if (factor->count == 0) {
            settings[design->width + i] = factor_draw(factor, design->seed, sample);
        } else {
            settings[design->width + i] = factor_value(factor, rest % factor->count);
            rest /= factor->count;
        }
    }
    for (uint32_t i = 0; i < design->width; i++)
        settings[i].number = design->table.items[rest * design->width + i];
    return settings;
}
