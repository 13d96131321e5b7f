/* The driver. */
#include "flatten/flatten.h"

#include "flatten/annotation.h"
#include "flatten/chart/chart.h"
#include "flatten/component/settable.h"
#include "flatten/connect/connect.h"
#include "flatten/equation/equation.h"
#include "flatten/function/function.h"
#include "flatten/presentation.h"

static void define_sections(Flattener *fl, Instance *instance, const Contents *contents)
{
    VEC_EACH (section, contents->sections) {
        Context context = {.fl = fl,
                           .scope = section->scope,
                           .in_initial = section->section->is_initial,
                           .wants_pure = !section->section->is_initial,
                           .in_algorithm = section->section->is_algorithm};
        const char *owner = component_name(fl, instance);
        if (context.in_algorithm)
            lower_algorithm(&context, section->section, owner);
        else
            lower_equation_section(&context, section->section, owner);
    }
}

static void list_submodel(Flattener *fl, Instance *instance, const Contents *contents)
{
    if (instance != fl->root && ast_is_model_like(contents->restriction))
        VEC_PUSH(fl->ir->arena, fl->model->submodels,
                 (Submodel){component_name(fl, instance),
                            ir_intern(fl->ir, contents->type->name->text), contents->type->span});
}

static void define(Flattener *fl, Instance *instance)
{
    const Contents *contents = instance_contents(fl->tree, instance);
    ModelMark mark = model_mark(fl);
    if (contents->basis == BASIS_COMPOSITE) {
        list_submodel(fl, instance, contents);
        define_sections(fl, instance, contents);
        define_guards(fl, instance);
    } else {
        define_variable(fl, instance);
    }
    assign_to_part(fl, mark, instance);
}

/* Any lookup may meet an outer that has no inner, and so bring in a further component. */
static void declare_implicit_inners(Flattener *fl, uint32_t *declared, InstanceList *present)
{
    while (*declared < tree_implicit_inners(fl->tree).count)
        declare_component(fl, tree_implicit_inners(fl->tree).items[(*declared)++], present);
}

/* What whens and actions assign, and what `new` gives, bears on each equation that reads it. */
static void prepare(Flattener *fl, InstanceList instances)
{
    VEC_EACH (instance, instances)
        survey_whens(fl, *instance);
    VEC_EACH (instance, instances)
        define_actions(fl, *instance);
    survey_targets(fl, instances);
    VEC_EACH (instance, instances) {
        Component *component = component_of(fl, *instance);
        if (component->var && ir_variable(fl->ir, component->var)->part)
            honour_evaluate(fl, component);
    }
    forget_records(fl);
}

static void translate_components(Flattener *fl)
{
    InstanceList present = {0};
    uint32_t inners = 0;
    uint32_t done = 0;
    declare_component(fl, fl->root, &present);
    while (done < present.count && !fl->diags->errors) {
        prepare(fl, (InstanceList){present.items + done, present.count - done, 0});
        for (; done < present.count; done++)
            define(fl, present.items[done]);
        declare_implicit_inners(fl, &inners, &present);
    }
}

static void describe_model(Flattener *fl, Instance *class)
{
    Arena *arena = fl->ir->arena;
    const Contents *contents = instance_contents(fl->tree, fl->root);
    const char *description = contents->lineage.items[0].definition->description.text;
    fl->model->ir = fl->ir;
    fl->model->name = text_copy(arena, instance_path(fl->tree, class));
    fl->model->description = description ? text_copy(arena, description) : NULL;
    fl->model->span = class->span;
    fl->model->experiment = read_experiment(fl, contents);
    fl->model->figure = read_figure(fl, contents);
}

static void translate(Flattener *fl, const FlattenRequest *request)
{
    Instance *class = tree_choose_model(fl->tree, request->opened, request->name);
    fl->root = class ? tree_instantiate(fl->tree, class, request->overrides) : NULL;
    if (!fl->root || !instance_contents(fl->tree, fl->root))
        return;
    translate_components(fl);
    if (fl->diags->errors)
        return;
    finish_connections(fl);
    close_dead_ends(fl);
    finish_variables(fl);
    check_creations(fl);
    list_switches(fl);
    describe_model(fl, class);
    finish_settables(fl);
}

Flattener flattener_start(Arena *arena, Library *library, Diags *diags)
{
    Arena *scratch = arena_new(arena);
    Flattener fl = {.scratch = scratch,
                    .diags = diags,
                    .parser = library_parser(library),
                    .library = library,
                    .tree = tree_new(scratch, library),
                    .ir = ir_new(arena),
                    .model = ARENA_NEW(arena, Model),
                    .components = components_new(scratch),
                    .functions = functions_new(scratch),
                    .connectors = connectors_new(scratch),
                    .charting = ARENA_NEW(scratch, struct Charting)};
    fl.evaluator = evaluator_new(scratch, fl.ir, diags);
    return fl;
}

Model *flatten(Arena *arena, Library *library, const FlattenRequest *request, Diags *diags)
{
    Flattener fl = flattener_start(arena, library, diags);
    fl.is_confined = request->is_confined;
    fl.settable = request->settable;
    fl.tabled = request->tabled;
    translate(&fl, request);
    arena_free(fl.scratch);
    return diags->errors ? NULL : fl.model;
}
