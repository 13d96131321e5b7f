#include "flatten/annotation.h"

#include "flatten/expression/lower.h"

#include <math.h>

static bool is_true(const AstArgument *entry)
{
    const AstExpr *value = ast_argument_value(entry);
    return value && value->kind == AST_BOOLEAN && value->number != 0;
}

bool annotation_says(Flattener *fl, AstAnnotation annotation, const char *key)
{
    return is_true(parse_annotation_entry(fl->parser, annotation, key));
}

static const AstArgument *class_entry(Flattener *fl, const Contents *contents, const char *key,
                                      Scope **scope)
{
    VEC_EACH (class, contents->lineage) {
        const AstArgument *entry =
            parse_annotation_entry(fl->parser, class->definition->description.annotation, key);
        *scope = class->scope;
        if (entry)
            return entry;
    }
    return NULL;
}

bool class_says(Flattener *fl, const Contents *contents, const char *key)
{
    Scope *scope = NULL;
    return is_true(class_entry(fl, contents, key, &scope));
}

static double read_setting(const Context *context, const AstArgument *experiment, const char *key)
{
    const AstExpr *expr = ast_argument_value(ast_argument_member(experiment, key));
    double setting = NAN;
    return expr && evaluate_as(context, expr, KIND_REAL, key, &setting) ? setting : NAN;
}

Experiment read_experiment(Flattener *fl, const Contents *contents)
{
    Context context = {.fl = fl};
    const AstArgument *entry = class_entry(fl, contents, "experiment", &context.scope);
    if (!entry)
        return (Experiment){NAN, NAN, NAN, NAN};
    Experiment experiment;
    experiment.start = read_setting(&context, entry, "StartTime");
    experiment.stop = read_setting(&context, entry, "StopTime");
    experiment.interval = read_setting(&context, entry, "Interval");
    experiment.tolerance = read_setting(&context, entry, "Tolerance");
    return experiment;
}
