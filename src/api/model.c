/* Translates a model: runs the phases in their order, and keeps what they make. */
#include "api/model.h"

#include "api/observe.h"
#include "api/variables.h"

#include "ir/verify.h"

/* A failure may have two causes that minimo can remove. An unknown class may be in a file beside
 * the model's. And a model that names no version of a library may have been written for an old one,
 * which needs conversion. */
static bool attempt_with_remedies(Translation *translation, bool (*attempt)(Translation *))
{
    Call *call = &translation->call;
    Library *library = translation->library;
    for (bool is_assumed_old = false;;) {
        DiagMark mark = diag_mark(&call->diags);
        if (attempt(translation))
            return true;
        if (!library_find_neighbours(library)) {
            if (is_assumed_old || !library_assume_old_versions(library))
                return false;
            is_assumed_old = true;
        }
        diag_rewind(&call->diags, mark);
        if (!library_add_neighbours(library))
            return false;
    }
}

bool attempt_until_done(Translation *translation, bool (*attempt)(Translation *))
{
    bool is_done = attempt_with_remedies(translation, attempt);
    library_note_conversion(translation->library);
    library_note_syntax_errors(translation->library);
    return is_done;
}

static bool try_to_flatten(Translation *translation)
{
    Call *call = &translation->call;
    translation->flat =
        flatten(call->arena, translation->library, &translation->request, &call->diags);
    return translation->flat != NULL;
}

static bool flatten_classes(Translation *translation)
{
    translation->request.is_confined = translation->options.no_external;
    attempt_until_done(translation, try_to_flatten);
    Model *flat = translation->flat;
    translation->model->executable.model = flat;
    translation->model->executable.fingerprint =
        ARENA_NEW(translation->call.arena, _Atomic uint64_t);
    translation->model->sources = library_sources(translation->library);
    translation->model->modifiers = translation->modifiers;
    if (VERIFIERS_RUN && flat)
        model_verify(flat);
    return flat && (!translation->amend || translation->amend(translation, flat));
}

static bool sort_equations(Translation *translation)
{
    Call *call = &translation->call;
    Executable *made = &translation->model->executable;
    made->dae = dae_prepare(call->arena, made->model, &call->diags);
    if (made->dae)
        made->plan =
            dae_plan(call->arena, made->dae, made->model->ir,
                     &(Structure){.switches = made->model->charts.initial_switches}, &call->diags);
    return made->plan != NULL;
}

static bool compile(Translation *translation)
{
    Call *call = &translation->call;
    Executable *made = &translation->model->executable;
    mm_engine wanted = translation->options.engine;
    made->program =
        codegen_compile(call->arena, made->plan->ir, made->plan->functions,
                        wanted == MM_ENGINE_VM ? ENGINE_VM : ENGINE_NATIVE, &call->diags);
    if (made->program && wanted == MM_ENGINE_NATIVE && program_engine(made->program) == ENGINE_VM)
        diag_warning(&call->diags, (Span){0},
                     "this system cannot run the native engine, so the VM runs the model");
    return made->program != NULL;
}

bool translate(Translation *translation, ToolStage last)
{
    static bool (*const phases[])(Translation *) = {
        [TOOL_STAGE_AST] = load,
        [TOOL_STAGE_FLAT] = flatten_classes,
        [TOOL_STAGE_SORTED] = sort_equations,
        [TOOL_STAGE_CODE] = compile,
    };
    Call *call = &translation->call;
    translation->model = ARENA_NEW(call->arena, mm_model);
    translation->model->arena = call->arena;
    translation->model->variables = variable_index_new(call->arena);
    for (ToolStage stage = TOOL_STAGE_AST; stage <= last; stage++) {
        double began = clock_seconds();
        if (!phases[stage](translation) && call->diags.errors == 0)
            diag_error(&call->diags, (Span){0}, "translation stopped by a fault in minimo itself");
        if (call->diags.errors > 0)
            return false;
        translation->model->seconds[stage] = clock_seconds() - began;
    }
    return true;
}

Translation translation_start(const mm_model_options *options)
{
    Translation translation = {0};
    call_read_options(&translation.options, sizeof translation.options, options);
    translation.call.reporter = translation.options.reporter;
    translation.call.diags.is_strict = translation.options.strict;
    return translation;
}

static void translate_whole(Call *call)
{
    translate((Translation *)call, TOOL_STAGE_CODE);
}

mm_status translation_finish(Translation *translation)
{
    mm_status status = call_and_keep(&translation->call, translate_whole);
    if (status != MM_OK)
        translation->model = NULL;
    return status;
}

static mm_status make_model(Translation translation, mm_model **model)
{
    mm_status status = translation_finish(&translation);
    *model = translation.model;
    return status;
}

mm_status mm_model_new(const mm_model_options *options, mm_model **model)
{
    return make_model(translation_start(options), model);
}

static bool trace_outputs(Translation *translation, Model *flat)
{
    (void)translation;
    flat->traces_outputs = true;
    return true;
}

mm_status tool_model_new_for_segments(const mm_model_options *options, mm_model **model)
{
    Translation translation = translation_start(options);
    translation.amend = trace_outputs;
    return make_model(translation, model);
}

bool flat_has_variable(const Model *flat, unsigned flag)
{
    VEC_EACH (variable, flat->ir->variables)
        if ((*variable)->flags & flag)
            return true;
    return false;
}

/* A model without connectors of its own gets no surroundings, and fails again in the same way. */
void translate_to_check(Call *call)
{
    Translation *translation = (Translation *)call;
    DiagMark mark = diag_mark(&call->diags);
    if (translate(translation, TOOL_STAGE_CODE))
        return;
    const Model *flat = translation->model->executable.model;
    if (!flat || !flat_has_variable(flat, VAR_FLOW))
        return;
    diag_rewind(&call->diags, mark);
    translation->request.is_component = true;
    translate(translation, TOOL_STAGE_CODE);
}

mm_status tool_check(const mm_model_options *source, mm_model **model, bool *is_component)
{
    Translation translation = translation_start(source);
    mm_status status = call_and_keep(&translation.call, translate_to_check);
    *model = status == MM_OK ? translation.model : NULL;
    *is_component = translation.request.is_component;
    return status;
}

void mm_model_free(mm_model *model)
{
    if (model)
        arena_free(model->arena);
}

const char *mm_model_name(const mm_model *model)
{
    return model->executable.model->name;
}

mm_file mm_model_file(const mm_model *model, size_t index)
{
    const Source *source = index < model->sources.count ? model->sources.items[index] : NULL;
    return source ? (mm_file){source->path, source->text} : (mm_file){0};
}

/* A model that switches its structure may compute them in a later one. */
SlotList executable_undefined_slots(const Executable *executable)
{
    bool is_final = executable->plan && executable->model->charts.switches.count == 0;
    return is_final ? executable->plan->undefined_derivatives : (SlotList){0};
}

const char *mm_version(void)
{
    return MINIMO_VERSION;
}
