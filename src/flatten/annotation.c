/* Reads the annotations that minimo acts on (specification, chapter 18): Boolean flags such as
 * Evaluate and Inline, the experiment, the figures, colours, and the keys that set parameters. An
 * annotation stays unparsed until one of its entries is asked for. */
#include "flatten/annotation.h"

#include "ast/print.h"
#include "flatten/expression/lower.h"

#include <math.h>

/* Finds an entry in the annotation of the class, or else in that of its nearest base class. */
static const AstArgument *class_entry(Flattener *fl, const InstanceContents *contents,
                                      const char *key, Scope **scope)
{
    VEC_EACH (class, contents->hierarchy) {
        const AstArgument *entry =
            parse_annotation_entry(fl->parser, class->definition->description.annotation, key);
        *scope = class->scope;
        if (entry)
            return entry;
    }
    return NULL;
}

/* Flags */

typedef enum {
    FLAG_IS_ABSENT,
    FLAG_IS_FALSE,
    FLAG_IS_TRUE
} FlagValue;

static FlagValue parse_flag(Flattener *fl, AstAnnotation annotation, AnnotationFlag flag)
{
    static const char *const keys[] = {[FLAG_EVALUATE] = "Evaluate",
                                       [FLAG_INLINE] = "Inline",
                                       [FLAG_ABSOLUTE_VALUE] = "absoluteValue"};
    const AstArgument *entry = parse_annotation_entry(fl->parser, annotation, keys[flag]);
    const AstExpr *value = ast_argument_value(entry);
    if (value && value->kind == AST_BOOLEAN && value->number != 0)
        return FLAG_IS_TRUE;
    return entry ? FLAG_IS_FALSE : FLAG_IS_ABSENT;
}

/* Every instance of a declaration asks for its flags, so they are kept. */
static FlagValue read_flag(Flattener *fl, AstAnnotation annotation, AnnotationFlag flag)
{
    if (annotation.count == 0)
        return FLAG_IS_ABSENT;
    uint64_t key = (uintptr_t)annotation.items + flag;
    if (map_get(&fl->annotation_flags, key) == NO_INDEX)
        map_put(fl->scratch, &fl->annotation_flags, key, parse_flag(fl, annotation, flag));
    return map_get(&fl->annotation_flags, key);
}

static FlagValue read_class_flag(Flattener *fl, const InstanceContents *contents,
                                 AnnotationFlag flag)
{
    VEC_EACH (class, contents->hierarchy) {
        FlagValue value = read_flag(fl, class->definition->description.annotation, flag);
        if (value != FLAG_IS_ABSENT)
            return value;
    }
    return FLAG_IS_ABSENT;
}

bool annotation_is_true(Flattener *fl, AstAnnotation annotation, AnnotationFlag flag)
{
    return read_flag(fl, annotation, flag) == FLAG_IS_TRUE;
}

bool class_annotation_is_true(Flattener *fl, const InstanceContents *contents, AnnotationFlag flag)
{
    return read_class_flag(fl, contents, flag) == FLAG_IS_TRUE;
}

bool is_relative_quantity(Flattener *fl, const Component *component)
{
    FlagValue value = read_flag(fl, component->instance->declaration->description.annotation,
                                FLAG_ABSOLUTE_VALUE);
    if (value == FLAG_IS_ABSENT)
        value = read_class_flag(fl, component->contents, FLAG_ABSOLUTE_VALUE);
    return value == FLAG_IS_FALSE;
}

/* The experiment */

static double read_setting(const LowerContext *context, const AstArgument *experiment,
                           const char *key)
{
    const AstExpr *expr = ast_argument_value(ast_argument_member(experiment, key));
    double setting = NAN;
    return expr && evaluate_as(context, expr, KIND_REAL, key, &setting) ? setting : NAN;
}

Experiment read_experiment(Flattener *fl, const InstanceContents *contents)
{
    LowerContext context = {.fl = fl};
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

/* Figures and keys */

/* Returns a named argument of a record constructor call, or NULL if it is not of this kind. */
static const AstExpr *named_argument(const AstExpr *record, const char *name, AstExprKind kind)
{
    if (!record || record->kind != AST_CALL)
        return NULL;
    VEC_EACH (named, record->call->named)
        if (name_is(named->name, name) && named->value->kind == kind)
            return named->value;
    return NULL;
}

static AstExprList items_of(const AstExpr *array)
{
    return array && array->kind == AST_ARRAY ? array->items : (AstExprList){0};
}

static const char *string_field(Arena *arena, const AstExpr *record, const char *name)
{
    const AstExpr *value = named_argument(record, name, AST_STRING);
    return value && *value->string ? text_copy(arena, value->string) : NULL;
}

static double number_field(const AstExpr *record, const char *name)
{
    const AstExpr *value = named_argument(record, name, AST_UNARY);
    double sign = value && value->unary.op == AST_OP_SUBTRACT ? -1 : 1;
    value = value ? value->unary.operand : named_argument(record, name, AST_REAL);
    value = value ? value : named_argument(record, name, AST_INTEGER);
    return value && (value->kind == AST_REAL || value->kind == AST_INTEGER) ? sign * value->number
                                                                            : NAN;
}

/* Returns the text of a field that names a variable or its derivative. */
static const char *reference_field(Arena *arena, const AstExpr *record, const char *name)
{
    const AstExpr *value = named_argument(record, name, AST_REFERENCE);
    value = value ? value : named_argument(record, name, AST_CALL);
    if (!value)
        return NULL;
    Text text = {.arena = arena};
    ast_print_expr(&text, value);
    return text_string(&text);
}

static ModelAxis read_axis(Arena *arena, const AstExpr *axis)
{
    return (ModelAxis){string_field(arena, axis, "label"), string_field(arena, axis, "unit"),
                       number_field(axis, "min"), number_field(axis, "max")};
}

static ModelPlot read_plot(Arena *arena, const AstExpr *written)
{
    ModelPlot plot = {.title = string_field(arena, written, "title"),
                      .x = read_axis(arena, named_argument(written, "x", AST_CALL)),
                      .y = read_axis(arena, named_argument(written, "y", AST_CALL))};
    VEC_EACH (item, items_of(named_argument(written, "curves", AST_ARRAY))) {
        ModelCurve curve = {reference_field(arena, *item, "x"), reference_field(arena, *item, "y"),
                            string_field(arena, *item, "legend")};
        if (curve.y)
            VEC_PUSH(arena, plot.curves, curve);
    }
    return plot;
}

static const AstExpr *preferred_figure(AstExprList figures)
{
    VEC_EACH (figure, figures) {
        const AstExpr *flag = named_argument(*figure, "preferred", AST_BOOLEAN);
        if (flag && flag->number != 0)
            return *figure;
    }
    return figures.count > 0 ? figures.items[0] : NULL;
}

static const AstExpr *find_figure(Flattener *fl, const InstanceContents *contents)
{
    VEC_EACH (class, contents->hierarchy) {
        const AstArgument *documentation = parse_annotation_entry(
            fl->parser, class->definition->description.annotation, "Documentation");
        const AstArgument *entry = ast_argument_member(documentation, "figures");
        if (entry)
            return preferred_figure(items_of(ast_argument_value(entry)));
    }
    return NULL;
}

ModelFigure read_figure(Flattener *fl, const InstanceContents *contents)
{
    Arena *arena = fl->ir->arena;
    const AstExpr *written = find_figure(fl, contents);
    ModelFigure figure = {.title = string_field(arena, written, "title")};
    VEC_EACH (plot, items_of(named_argument(written, "plots", AST_ARRAY)))
        VEC_PUSH(arena, figure.plots, read_plot(arena, *plot));
    return figure;
}

uint32_t read_colour(Flattener *fl, const Instance *instance)
{
    const AstExpr *written =
        instance->declaration
            ? ast_argument_value(parse_annotation_entry(
                  fl->parser, instance->declaration->description.annotation, "__minimo_color"))
            : NULL;
    if (!written)
        return 0;
    uint32_t colour = 0xFF;
    bool is_right = items_of(written).count == 3;
    VEC_EACH (item, items_of(written)) {
        is_right &= (*item)->kind == AST_INTEGER && (*item)->number <= 0xFF;
        colour = is_right ? colour << 8 | (uint32_t)(*item)->number : 0;
    }
    if (!is_right)
        diag_warning(fl->diags, written->span,
                     "a colour is three whole numbers from 0 to 255, as in {200, 30, 30}");
    return colour;
}

void read_key(Flattener *fl, const Component *component)
{
    const Instance *instance = component->instance;
    const AstExpr *expr = ast_argument_value(parse_annotation_entry(
        fl->parser, instance->declaration->description.annotation, "__minimo_key"));
    if (!expr)
        return;
    const Variable *variable = ir_variable(fl->ir, component->var);
    if (variable->type != TYPE_BOOLEAN || variable->rank > 0) {
        diag_error(fl->diags, expr->span, "a key sets one Boolean, which '%s' is not",
                   variable->name);
        return;
    }
    LowerContext context = {.fl = fl, .scope = instance->scope};
    double name = 0;
    if (evaluate_as(&context, expr, KIND_STRING, "the name of the key", &name))
        VEC_PUSH(fl->ir->arena, fl->model->keys,
                 (ModelKey){name_by_id(fl->ir->strings, (uint32_t)name)->text, component->var});
}
