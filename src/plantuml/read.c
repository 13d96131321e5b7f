/* From lines to states and transitions. */
#include "plantuml/sketch.h"

#include <string.h>

typedef struct {
    const Parser *parser;
    Arena *arena;
    const Forms *forms;
    Lines lines;
    Sketch sketch;
    SketchStateList open; /* the states or regions whose brace is open, after the top */
    SketchState *latest;  /* the state that a note goes to */
    Map notes;            /* the names of those that float */
    Map models;           /* the names that are taken */
} Reader;

static const char *unquoted(const Reader *reader, const char *name)
{
    return *name == '"' ? trimmed(reader->arena, name + 1, strlen(name) - 2) : name;
}

/* States */

static SketchState *mention(Reader *reader, const char *name)
{
    return sketch_state(&reader->sketch, VEC_LAST(reader->open), unquoted(reader, name),
                        reader->lines.span);
}

/* `entry / action`, `exit / action`, or words about the state; \n starts another. */
static void add_details(Reader *reader, SketchState *state, const char *words)
{
    while (*words) {
        const char *end = strstr(words, "\\n");
        size_t length = end ? (size_t)(end - words) : strlen(words);
        const char *detail = trimmed(reader->arena, words, length);
        size_t head = strcspn(detail, "/:");
        const char *moment = detail[head] ? trimmed(reader->arena, detail, head) : "";
        if (strcasecmp(moment, "entry") == 0)
            label_add_actions(&reader->sketch, detail + head + 1, &state->entry);
        else if (strcasecmp(moment, "exit") == 0)
            label_add_actions(&reader->sketch, detail + head + 1, &state->exit);
        else
            VEC_PUSH(reader->arena, state->comments, detail);
        words += length + (end ? 2 : 0);
    }
}

static void refuse_fork(const Reader *reader)
{
    diag_unsupported(reader->parser->diags, reader->lines.span, "forks and joins");
    diag_hint(reader->parser->diags,
              "put the branches in one state, as regions between lines of --");
}

/* A choice, an entry point or an exit point is a simple state that is left at once. */
static void heed_stereotype(Reader *reader, SketchState *state, const char *looks)
{
    if (strcasestr(looks, "<<fork>>") || strcasestr(looks, "<<join>>"))
        refuse_fork(reader);
    state->is_initial |= strcasestr(looks, "<<start>>") != NULL;
    state->is_final |= strcasestr(looks, "<<end>>") != NULL;
    state->is_history_mark |= strcasestr(looks, "<<history") != NULL;
    state->has_deep_history |= strcasestr(looks, "<<history*>>") != NULL;
}

/* The colon that begins the details: those in a colour, as in #pink;line:red, do not count. */
static const char *find_details(const char *rest)
{
    while (*rest && *rest != ':')
        rest += *rest == '#' ? strcspn(rest, " ") : 1;
    return rest;
}

static void read_state(Reader *reader, const Form *form)
{
    bool is_alias = *form->parts[2] && *form->parts[2] != '"';
    SketchState *state = mention(reader, form->parts[is_alias ? 2 : 1]);
    if (*form->parts[2])
        state->description = unquoted(reader, form->parts[is_alias ? 1 : 2]);
    if (!state->is_declared && VEC_LAST(reader->open) != reader->sketch.top)
        state->parent = VEC_LAST(reader->open);
    reader->latest = state;

    const char *details = find_details(form->parts[3]);
    const char *looks = trimmed(reader->arena, form->parts[3], (size_t)(details - form->parts[3]));
    heed_stereotype(reader, state, looks);
    add_details(reader, state, details + (*details == ':'));
    state->is_declared = true;
    if ((strchr(looks, '{') && !strchr(looks, '}')) || strcasecmp(looks, "begin") == 0)
        VEC_PUSH(reader->arena, reader->open, state);
}

/* Transitions */

static SketchState *mark_of(Reader *reader, SketchState **mark, const char *name)
{
    if (!*mark)
        *mark = sketch_add_state(&reader->sketch, VEC_LAST(reader->open), name, reader->lines.span);
    return *mark;
}

static SketchState *end_of_arrow(Reader *reader, const char *words, bool is_target)
{
    SketchState *around = VEC_LAST(reader->open);
    if (strcmp(words, "[*]") == 0) {
        SketchState *mark = is_target ? mark_of(reader, &around->end, "Final")
                                      : mark_of(reader, &around->start, "Start");
        mark->is_final = is_target;
        mark->is_initial = !is_target;
        return mark;
    }
    if (*words == '=')
        refuse_fork(reader);
    const char *history = *words == '"' ? NULL : strchr(words, '[');
    if (!history)
        return mention(reader, words);
    if (history != words)
        around = mention(reader, trimmed(reader->arena, words, (size_t)(history - words)));
    SketchState *mark = sketch_add_state(&reader->sketch, around, "History", reader->lines.span);
    mark->is_history_mark = true;
    mark->has_deep_history = strchr(history, '*');
    return mark;
}

static bool is_note(const Reader *reader, const char *name)
{
    return map_get(&reader->notes, name_of(reader->parser->names, name)->id) != NO_INDEX;
}

static void read_transition(Reader *reader, const Form *form)
{
    const char *arrow = form->parts[2];
    if (is_note(reader, form->parts[1]) || is_note(reader, form->parts[3]) ||
        strcasestr(arrow, "hidden"))
        return;
    bool points_left = *arrow == '<';
    if (points_left == (arrow[strlen(arrow) - 1] == '>')) {
        diag_error(reader->parser->diags, reader->lines.span, "a transition must point one way");
        diag_hint(reader->parser->diags, "write 'FROM --> TO'");
        return;
    }
    SketchTransition *transition = ARENA_NEW(reader->arena, SketchTransition);
    transition->from = end_of_arrow(reader, form->parts[points_left ? 3 : 1], false);
    transition->to = end_of_arrow(reader, form->parts[points_left ? 1 : 3], true);
    transition->span = reader->lines.span;
    transition->label = label_read(&reader->sketch, form->parts[4]);
    VEC_PUSH(reader->arena, reader->sketch.transitions, transition);
    reader->latest = transition->to;
}

/* The other forms */

static void read_note(Reader *reader, const Form *form, TextList lines)
{
    Sketch *sketch = &reader->sketch;
    SketchState *state = *form->parts[1]
                             ? sketch_find_state(sketch, unquoted(reader, form->parts[1]))
                         : *form->parts[3] ? NULL
                                           : reader->latest;
    TextList *comments = state ? &state->comments : &sketch->top->comments;
    if (!state && strcasecmp(form->parts[1], "link") == 0 && sketch->transitions.count)
        comments = &VEC_LAST(sketch->transitions)->comments;
    VEC_PUSH(reader->arena, *comments, form->parts[2]);
    VEC_EACH (line, lines)
        VEC_PUSH(reader->arena, *comments, *line);
    if (*form->parts[3])
        map_put(reader->arena, &reader->notes, name_of(reader->parser->names, form->parts[3])->id,
                0);
}

/* What is included is mostly a style, so that is only a warning. */
static void read_directive(const Reader *reader, const char *directive)
{
    if (strncasecmp(directive, "!include", strlen("!include")) == 0) {
        diag_warning(reader->parser->diags, reader->lines.span,
                     "what is included is not read, so any states in it are missing");
        return;
    }
    diag_unsupported(reader->parser->diags, reader->lines.span, "PlantUML's preprocessor");
    diag_hint(reader->parser->diags, "import what `plantuml -preproc` makes of the file");
}

static void read_form(Reader *reader, const Form *form)
{
    TextList lines = form->closer ? lines_until(&reader->lines, form->closer) : (TextList){0};
    switch (form->kind) {
    case FORM_TRANSITION:
        read_transition(reader, form);
        break;
    case FORM_STATE:
        read_state(reader, form);
        break;
    case FORM_CLOSE:
        if (reader->open.count > 1)
            reader->open.count--;
        else
            diag_error(reader->parser->diags, reader->lines.span, "no state is open here");
        break;
    case FORM_REGION:
        VEC_LAST(reader->open) =
            sketch_next_region(&reader->sketch, VEC_LAST(reader->open), reader->lines.span);
        break;
    case FORM_NOTE:
        read_note(reader, form, lines);
        break;
    case FORM_TITLE:
        reader->sketch.title = lines.count ? lines.items[0] : form->parts[1];
        break;
    case FORM_DETAIL:
        add_details(reader, mention(reader, form->parts[1]), form->parts[2]);
        break;
    case FORM_PREPROCESSOR:
        read_directive(reader, form->parts[1]);
        break;
    case FORM_BEGIN:
    case FORM_END:
    case FORM_LOOK:
        break;
    }
}

/* Diagrams */

static void read_lines(Reader *reader)
{
    Diags *diags = reader->parser->diags;
    for (const char *line; (line = lines_next(&reader->lines));) {
        Form form = {.kind = FORM_LOOK};
        if (*line && !forms_match(reader->forms, line, &form)) {
            diag_error(diags, reader->lines.span, "this is no line of a state diagram");
            diag_hint(diags,
                      "a transition reads 'FROM --> TO : event [guard] / action', with names "
                      "that hold no space or '-'");
        }
        if (form.kind == FORM_BEGIN && *form.parts[1])
            reader->sketch.words = form.parts[1] + (*form.parts[1] == '"');
        if (form.kind == FORM_END)
            break;
        read_form(reader, &form);
    }
    if (reader->open.count > 1)
        diag_error(diags, VEC_LAST(reader->open)->span, "this state is never closed by '}'");
}

static void import_diagram(Reader *reader, Text *text)
{
    const char *file = basename(reader->lines.source->path);
    Sketch *sketch = &reader->sketch;
    *sketch =
        (Sketch){reader->parser, reader->arena, trimmed(reader->arena, file, strcspn(file, ".")),
                 .top = ARENA_NEW(reader->arena, SketchState)};
    reader->open.count = 0;
    reader->latest = NULL;
    reader->notes = (Map){0};
    VEC_PUSH(reader->arena, reader->open, sketch->top);
    read_lines(reader);
    Diags *diags = reader->parser->diags;
    if (!diags->errors && !sketch->states.count)
        diag_error(diags, reader->lines.span, "the diagram has no state");
    if (diags->errors || !sketch_settle(sketch))
        return;
    text_add(text, text->length ? "\n" : "");
    char *words = text_copy(reader->arena, sketch->words);
    if (*words >= 'a' && *words <= 'z')
        *words -= 'a' - 'A';
    sketch_print(sketch, sketch_identifier(sketch, &reader->models, words), text);
}

/* Text around the diagrams is left alone, as in a Markdown file. Without a marker, all is one. */
bool plantuml_import(const Parser *parser, const char *path, Text *text)
{
    const Source *source = parser_read_source(parser, path);
    if (!source)
        return false;
    if (strlen(source->text) < source->length) {
        diag_error(parser->diags, (Span){0}, "'%s' is not UTF-8 text", path);
        diag_hint(parser->diags, "save it as UTF-8");
        return false;
    }
    Reader reader = {parser, parser->arena, forms_new(parser->arena),
                     .lines = {parser, source, .span = {source, 0, 0}}};
    const char *start = strcasestr(source->text, "@startuml");
    reader.lines.rest = start ? start : source->text + (strncmp(source->text, "\uFEFF", 3) ? 0 : 3);
    for (; reader.lines.rest; reader.lines.rest = strcasestr(reader.lines.rest, "@startuml"))
        import_diagram(&reader, text);
    return parser->diags->errors == 0;
}
