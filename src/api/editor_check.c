/* Checks each class of a text that is being edited.
 *
 * Most classes of a library are not models that can run. They leave parameters, connections or even
 * classes to the models that use them, and must not be blamed for that. So a class gets the deepest
 * of these checks that can judge it by itself:
 *
 *   a translation  for a model, with made-up surroundings if it is a component
 *   its types      for a function, a record, a connector or a partial model
 *   its names      for a package or a type, and for a class that leaves sizes or classes open */
#include "api/editor.h"

#include "api/model.h"
#include "browse/editing/editing.h"
#include "browse/packages.h"

typedef struct {
    const AstClass *definition;
    const char *name; /* its full name */
} OwnClass;

typedef VEC(OwnClass) OwnClassList;

typedef struct {
    Translation translation;
    Arena *arena; /* lasts for all classes; the translation has another for each */
    const Source *text;
    OpenedSource opened;
    Draft *draft; /* made when names are first checked */
    OwnClass class;
} Checker;

static Diags *diags_of(const Checker *checker)
{
    return library_parser(checker->translation.library)->diags;
}

/* Problems */

static bool is_in_text(const Checker *checker, Span span)
{
    return span.source && span.source->text == checker->text->text;
}

/* An error in another file is shown at its first note in this one, or else at `fallback`. */
static void move_into_text(const Checker *checker, EditorProblem *problem, Span fallback)
{
    Diagnostic *error = &problem->diagnostic;
    Diagnostic origin = {.kind = DIAG_NOTE, .span = error->span, .text = "the error arises here"};
    error->span = fallback;
    error->correction = (Correction){0};
    for (uint32_t i = problem->notes.count; i-- > 0;)
        if (is_in_text(checker, problem->notes.items[i].span))
            error->span = problem->notes.items[i].span;
    if (origin.span.source)
        VEC_PUSH(checker->translation.call.arena, problem->notes, origin);
}

/* A value that only external code could compute is no fault of the class. No other error in the
 * request has a place. */
static void excuse_refused_code(Diagnostic *diagnostic)
{
    if (diagnostic->kind != DIAG_WRONG_REQUEST || !diagnostic->span.source)
        return;
    diagnostic->kind = DIAG_WARNING;
    diagnostic->hint =
        "an editor runs none, so the check ends here; `minimo check --external` goes on";
}

/* Passes on what has been reported, and withdraws it. */
static void deliver(Checker *checker, EditorProblemSink *sink, const char *class, Span fallback,
                    bool is_used_by_others)
{
    Arena *arena = checker->translation.call.arena;
    Diags *diags = diags_of(checker);
    EditorProblems all = {0}, shown = {0};
    VEC_EACH (diagnostic, diags->list) {
        if (diagnostic->kind != DIAG_NOTE)
            VEC_PUSH(arena, all, (EditorProblem){.diagnostic = *diagnostic});
        else if (all.count)
            VEC_PUSH(arena, VEC_LAST(all).notes, *diagnostic);
    }
    VEC_EACH (problem, all) {
        const Diagnostic *diagnostic = &problem->diagnostic;
        bool is_here = is_in_text(checker, diagnostic->span);
        if (diagnostic->is_about_use ? is_used_by_others
                                     : !is_here && diagnostic->kind == DIAG_WARNING)
            continue;
        excuse_refused_code(&problem->diagnostic);
        if (!is_here)
            move_into_text(checker, problem, fallback);
        VEC_PUSH(arena, shown, *problem);
    }
    sink->take(sink, class, shown);
    diag_rewind(diags, (DiagMark){0});
}

/* The three checks */

/* Returns the class in an instance tree of its own, and reports nothing. */
static Instance *instantiate(Checker *checker, Browser *browser)
{
    Arena *arena = checker->translation.call.arena;
    Library *library = checker->translation.library;
    *browser =
        (Browser){arena, library, tree_new(arena, library), &checker->opened, checker->class.name};
    tree_allow_partial(browser->tree);
    DiagMark mark = diag_mark(diags_of(checker));
    Instance *class = tree_choose_class(browser->tree, browser->opened, browser->name);
    bool is_sound = class && instance_contents(browser->tree, class);
    diag_rewind(diags_of(checker), mark);
    return is_sound ? class : NULL;
}

static Openness find_openness(Checker *checker)
{
    Browser browser;
    DiagMark mark = diag_mark(diags_of(checker));
    Instance *class = instantiate(checker, &browser);
    Openness openness = class ? editing_openness(&browser, class) : LEAVES_NOTHING;
    diag_rewind(diags_of(checker), mark);
    return openness;
}

/* In a class that was converted from an old version of a library, the text has the old names. */
static bool try_names(Translation *translation)
{
    Checker *checker = (Checker *)translation;
    if (!checker->draft)
        checker->draft =
            draft_of_opened(checker->arena, translation->library, checker->text, checker->opened);
    Draft draft = *checker->draft;
    Instance *class = instantiate(checker, &draft.browser);
    if (!class || class->declaration->definition == checker->class.definition)
        editing_check_names(&draft, checker->class.definition);
    return translation->call.diags.errors == 0;
}

static bool try_types(Translation *translation)
{
    return flatten_check_types(translation->call.arena, translation->library, &translation->request,
                               &translation->call.diags);
}

typedef enum {
    CHECK_NAMES,
    CHECK_TYPES,
    CHECK_TRANSLATION
} CheckDepth;

static CheckDepth deepest_check(Checker *checker)
{
    Browser browser;
    Instance *class = instantiate(checker, &browser);
    const InstanceContents *contents = class ? instance_contents(browser.tree, class) : NULL;
    const AstClass *definition = checker->class.definition;
    AstRestriction restriction = contents ? contents->restriction : definition->restriction;
    bool is_partial =
        (contents ? contents->class_prefixes : definition->prefixes) & AST_PREFIX_PARTIAL;
    if (contents && (contents->underlying != UNDERLYING_COMPOSITE || contents->dimensions.count))
        return CHECK_NAMES;
    if (ast_is_model_like(restriction))
        return is_partial ? CHECK_TYPES : CHECK_TRANSLATION;
    if (restriction == AST_IS_FUNCTION)
        return is_partial || find_openness(checker) == LEAVES_CLASSES ? CHECK_NAMES : CHECK_TYPES;
    return restriction == AST_IS_RECORD || restriction == AST_IS_CONNECTOR ? CHECK_TYPES
                                                                           : CHECK_NAMES;
}

/* Clocks, the roots of the connection graph and the numbers of connections come from the model that
 * uses a component, and decide which of its equations count. */
static bool has_conditional_balance(const Model *flat)
{
    bool is_conditional = flat->clock_operators.count || flat->graph_nodes.count;
    VEC_EACH (equation, flat->equations)
        is_conditional |= equation->presence && !flat->charts.switches.count;
    return is_conditional;
}

/* The class says that it can be solved only with special connections (18.7). */
static bool needs_special_connections(Checker *checker)
{
    Browser browser;
    Instance *class = instantiate(checker, &browser);
    const char *key = "defaultConnectionStructurallyInconsistent";
    const AstExpr *value =
        class ? ast_argument_value(class_annotation_entry(&browser, class, key)) : NULL;
    return value && value->kind == AST_BOOLEAN && value->number != 0;
}

/* Returns whether what has been reported may be due to what the class leaves open. */
static bool is_excused(Checker *checker, Openness openness)
{
    const Model *flat = checker->translation.flat;
    if (openness == LEAVES_NOTHING || diags_of(checker)->errors == 0)
        return openness == LEAVES_CLASSES;
    return openness >= LEAVES_STRUCTURE ||
           (flat && (has_conditional_balance(flat) || needs_special_connections(checker)));
}

static Span first_error_place(const Diags *diags)
{
    VEC_EACH (diagnostic, diags->list)
        if (diagnostic->kind > DIAG_WARNING)
            return diagnostic->span;
    return (Span){0};
}

/* Repeats a translation that has failed, since the cause may be that a parameter or an input
 * without a value counts as zero. Parameters get made-up values, and inputs stay open as in an FMU.
 * If flattening then fails at another place, it depends on such values, which cannot be guessed. */
static Openness translate_with_values(Checker *checker)
{
    Translation *translation = &checker->translation;
    Diags *diags = diags_of(checker);
    Span before = first_error_place(diags);
    Browser browser;
    DiagMark mark = diag_mark(diags);
    Instance *class = instantiate(checker, &browser);
    AstArgumentList values = class ? editing_made_up_values(&browser, class) : (AstArgumentList){0};
    bool has_inputs = translation->flat && flat_has_variable(translation->flat, VAR_INPUT);
    diag_rewind(diags, values.count || has_inputs ? (DiagMark){0} : mark);
    translation->request.overrides = values;
    translation->request.is_exported = has_inputs;
    if (values.count || has_inputs)
        translate_to_check(&translation->call);
    Span after = first_error_place(diags);
    bool has_moved = after.source != before.source || after.begin != before.begin;
    return has_moved && !translation->flat ? LEAVES_STRUCTURE : LEAVES_VALUES;
}

/* A class that passes a deep check needs no excuse, so its openness is found only after a failure.
 */
static void check_class(Checker *checker, OwnClass class, EditorProblemSink *sink)
{
    Translation *translation = &checker->translation;
    Diags *diags = diags_of(checker);
    checker->class = class;
    translation->flat = NULL;
    translation->call.arena = arena_new(checker->arena);
    translation->request =
        (FlattenRequest){.opened = &checker->opened, .name = class.name, .is_confined = true};

    CheckDepth depth = deepest_check(checker);
    if (depth == CHECK_TRANSLATION)
        translate_to_check(&translation->call);
    else if (depth == CHECK_TYPES)
        attempt_until_done(translation, try_types);
    Openness openness = diags->list.count ? find_openness(checker) : LEAVES_NOTHING;
    if (depth == CHECK_TRANSLATION && diags->errors && openness == LEAVES_VALUES)
        openness = translate_with_values(checker);
    if (depth == CHECK_NAMES || is_excused(checker, openness)) {
        diag_rewind(diags, (DiagMark){0});
        attempt_until_done(translation, try_names);
    }
    deliver(checker, sink, class.name, class.definition->name_span,
            depth != CHECK_TRANSLATION || openness != LEAVES_NOTHING);
    arena_free(translation->call.arena);
}

/* The file */

static void list_classes(Arena *arena, AstElementList elements, const char *prefix,
                         OwnClassList *classes)
{
    VEC_EACH (element, elements) {
        if ((*element)->kind != AST_ELEMENT_CLASS)
            continue;
        const AstClass *definition = (*element)->definition;
        const char *name = text_format(arena, "%s%s", prefix, definition->name->text);
        VEC_PUSH(arena, *classes, (OwnClass){definition, name});
        list_classes(arena, definition->elements, text_format(arena, "%s.", name), classes);
    }
}

static OwnClassList own_classes(Arena *arena, const OpenedSource *opened)
{
    Text prefix = {.arena = arena};
    VEC_EACH (name, opened->package)
        text_addf(&prefix, "%s.", (*name)->text);
    OwnClassList classes = {0};
    list_classes(arena, opened->classes, text_string(&prefix), &classes);
    return classes;
}

/* A class comes before those within it, so the last one around the place is the innermost. */
static const OwnClass *class_around(OwnClassList classes, uint32_t offset)
{
    const OwnClass *found = NULL;
    VEC_EACH (class, classes)
        if (class->definition->span.begin <= offset && offset <= class->definition->span.end)
            found = class;
    return found;
}

/* After syntax errors, the classes that have none are still checked. */
static bool open_text(Checker *checker)
{
    Library *library = checker->translation.library;
    const AstFile *file = parse_file(library_parser(library), checker->text);
    if (!file)
        file = parse_intact_classes(library_parser(library), checker->text);
    return file && library_open_parsed(library, file, &checker->opened);
}

void editor_check(Arena *arena, const EditorRequest *request, EditorProblemSink *sink)
{
    Checker *checker = ARENA_NEW(arena, Checker);
    *checker = (Checker){.arena = arena, .text = request->text};
    editor_load_path(arena, request, &checker->translation);
    checker->translation.is_loaded = true;
    checker->translation.options.engine = MM_ENGINE_VM; /* no machine code is needed */
    bool is_open = open_text(checker);
    deliver(checker, sink, "", (Span){request->text, 0, 0}, false);
    if (!is_open)
        return;

    OwnClassList classes = own_classes(arena, &checker->opened);
    const OwnClass *edited = class_around(classes, request->offset);
    if (edited && !edited->definition->has_syntax_error)
        check_class(checker, *edited, sink);
    VEC_EACH (class, classes)
        if (class != edited && !class->definition->has_syntax_error)
            check_class(checker, *class, sink);
}
