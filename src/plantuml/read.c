/* Builds the states and transitions of a diagram from its lines, and drives the import of a file.
 *
 * A state is created where it is first mentioned. A stack holds the states whose braces are open,
 * and its top is the parent of each new state. */
#include "plantuml/puml.h"

#include <string.h>

typedef struct {
    const Parser *parser;
    Arena *arena;
    const LinePatterns *forms;
    PumlLines lines;
    PumlDiagram diagram;
    PumlStateList open; /* the top state, then the states or regions whose brace is open */
    PumlState *latest;  /* the state that a note without a target belongs to */
    Map notes;          /* the names of the floating notes */
    Map models;         /* the names of the models so far */
} PumlReader;

static const char *unquoted(const PumlReader *reader, const char *name)
{
    return *name == '"' ? trimmed(reader->arena, name + 1, strlen(name) - 2) : name;
}

/* States */

static PumlState *mention(PumlReader *reader, const char *name)
{
    return puml_state(&reader->diagram, VEC_LAST(reader->open), unquoted(reader, name),
                      reader->lines.span);
}

/* Reads the text after `State :`. Each item is `entry / action`, `exit / action` or a comment, and
 * \n separates the items. */
static void add_details(PumlReader *reader, PumlState *state, const char *words)
{
    while (*words) {
        const char *end = strstr(words, "\\n");
        size_t length = end ? (size_t)(end - words) : strlen(words);
        const char *detail = trimmed(reader->arena, words, length);
        size_t head = strcspn(detail, "/:");
        const char *keyword = detail[head] ? trimmed(reader->arena, detail, head) : "";
        if (strcasecmp(keyword, "entry") == 0)
            label_add_actions(&reader->diagram, detail + head + 1, &state->entry);
        else if (strcasecmp(keyword, "exit") == 0)
            label_add_actions(&reader->diagram, detail + head + 1, &state->exit);
        else
            VEC_PUSH(reader->arena, state->comments, detail);
        words += length + (end ? 2 : 0);
    }
}

static void refuse_fork(const PumlReader *reader)
{
    diag_unsupported(reader->parser->diags, reader->lines.span, "forks and joins");
    diag_hint(reader->parser->diags,
              "put the branches in one state, as regions between lines of --");
}

/* Applies a stereotype such as <<end>>. A choice, an entry point and an exit point need nothing
 * here, because each becomes a simple state that is left at once. */
static void apply_stereotype(PumlReader *reader, PumlState *state, const char *styles)
{
    if (strcasestr(styles, "<<fork>>") || strcasestr(styles, "<<join>>"))
        refuse_fork(reader);
    state->is_initial |= strcasestr(styles, "<<start>>") != NULL;
    state->is_final |= strcasestr(styles, "<<end>>") != NULL;
    state->is_history_pseudostate |= strcasestr(styles, "<<history") != NULL;
    state->has_deep_history |= strcasestr(styles, "<<history*>>") != NULL;
}

/* Returns the colon that begins the details, or the end of the text. A colon in a colour, as in
 * #pink;line:red, does not count. */
static const char *find_details(const char *rest)
{
    while (*rest && *rest != ':')
        rest += *rest == '#' ? strcspn(rest, " ") : 1;
    return rest;
}

static void read_state(PumlReader *reader, const LineForm *form)
{
    bool is_alias = *form->parts[2] && *form->parts[2] != '"';
    PumlState *state = mention(reader, form->parts[is_alias ? 2 : 1]);
    if (*form->parts[2])
        state->description = unquoted(reader, form->parts[is_alias ? 1 : 2]);
    if (!state->is_declared && VEC_LAST(reader->open) != reader->diagram.top)
        state->parent = VEC_LAST(reader->open);
    reader->latest = state;

    const char *details = find_details(form->parts[3]);
    const char *styles = trimmed(reader->arena, form->parts[3], (size_t)(details - form->parts[3]));
    apply_stereotype(reader, state, styles);
    add_details(reader, state, details + (*details == ':'));
    state->is_declared = true;
    if ((strchr(styles, '{') && !strchr(styles, '}')) || strcasecmp(styles, "begin") == 0)
        VEC_PUSH(reader->arena, reader->open, state);
}

/* Transitions */

static PumlState *pseudostate_of(PumlReader *reader, PumlState **pseudostate, const char *name)
{
    if (!*pseudostate)
        *pseudostate =
            puml_add_state(&reader->diagram, VEC_LAST(reader->open), name, reader->lines.span);
    return *pseudostate;
}

/* Returns the state or the pseudostate that one end of an arrow names. */
static PumlState *end_of_arrow(PumlReader *reader, const char *words, bool is_target)
{
    PumlState *around = VEC_LAST(reader->open);
    if (strcmp(words, "[*]") == 0) {
        PumlState *pseudostate = is_target ? pseudostate_of(reader, &around->end, "Final")
                                           : pseudostate_of(reader, &around->start, "Start");
        pseudostate->is_final = is_target;
        pseudostate->is_initial = !is_target;
        return pseudostate;
    }
    if (*words == '=')
        refuse_fork(reader);
    const char *history = *words == '"' ? NULL : strchr(words, '[');
    if (!history)
        return mention(reader, words);
    if (history != words)
        around = mention(reader, trimmed(reader->arena, words, (size_t)(history - words)));
    PumlState *pseudostate =
        puml_add_state(&reader->diagram, around, "History", reader->lines.span);
    pseudostate->is_history_pseudostate = true;
    pseudostate->has_deep_history = strchr(history, '*');
    return pseudostate;
}

static bool is_note(const PumlReader *reader, const char *name)
{
    return map_get(&reader->notes, name_of(reader->parser->names, name)->id) != NO_INDEX;
}

static void read_transition(PumlReader *reader, const LineForm *form)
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
    PumlTransition *transition = ARENA_NEW(reader->arena, PumlTransition);
    transition->from = end_of_arrow(reader, form->parts[points_left ? 3 : 1], false);
    transition->to = end_of_arrow(reader, form->parts[points_left ? 1 : 3], true);
    transition->span = reader->lines.span;
    transition->label = label_read(&reader->diagram, form->parts[4]);
    VEC_PUSH(reader->arena, reader->diagram.transitions, transition);
    reader->latest = transition->to;
}

/* The other forms */

static void read_note(PumlReader *reader, const LineForm *form, TextList lines)
{
    PumlDiagram *diagram = &reader->diagram;
    PumlState *state = *form->parts[1] ? puml_find_state(diagram, unquoted(reader, form->parts[1]))
                       : *form->parts[3] ? NULL
                                         : reader->latest;
    TextList *comments = state ? &state->comments : &diagram->top->comments;
    if (!state && strcasecmp(form->parts[1], "link") == 0 && diagram->transitions.count)
        comments = &VEC_LAST(diagram->transitions)->comments;
    VEC_PUSH(reader->arena, *comments, form->parts[2]);
    VEC_EACH (line, lines)
        VEC_PUSH(reader->arena, *comments, *line);
    if (*form->parts[3])
        map_put(reader->arena, &reader->notes, name_of(reader->parser->names, form->parts[3])->id,
                0);
}

/* An included file usually holds only styling, so `!include` gives a warning and not an error. */
static void read_directive(const PumlReader *reader, const char *directive)
{
    if (strncasecmp(directive, "!include", strlen("!include")) == 0) {
        diag_warning(reader->parser->diags, reader->lines.span,
                     "what is included is not read, so any states in it are missing");
        return;
    }
    diag_unsupported(reader->parser->diags, reader->lines.span, "PlantUML's preprocessor");
    diag_hint(reader->parser->diags, "import what `plantuml -preproc` makes of the file");
}

static void read_form(PumlReader *reader, const LineForm *form)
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
            puml_next_region(&reader->diagram, VEC_LAST(reader->open), reader->lines.span);
        break;
    case FORM_NOTE:
        read_note(reader, form, lines);
        break;
    case FORM_TITLE:
        reader->diagram.title = lines.count ? lines.items[0] : form->parts[1];
        break;
    case FORM_DETAIL:
        add_details(reader, mention(reader, form->parts[1]), form->parts[2]);
        break;
    case FORM_PREPROCESSOR:
        read_directive(reader, form->parts[1]);
        break;
    case FORM_BEGIN:
    case FORM_END:
    case FORM_STYLE:
        break;
    }
}

/* Diagrams */

static void read_lines(PumlReader *reader)
{
    Diags *diags = reader->parser->diags;
    for (const char *line; (line = lines_next(&reader->lines));) {
        LineForm form = {.kind = FORM_STYLE};
        if (*line && !forms_match(reader->forms, line, &form)) {
            diag_error(diags, reader->lines.span, "this is no line of a state diagram");
            diag_hint(diags,
                      "a transition reads 'FROM --> TO : event [guard] / action', with names "
                      "that hold no space or '-'");
        }
        if (form.kind == FORM_BEGIN && *form.parts[1])
            reader->diagram.words = form.parts[1] + (*form.parts[1] == '"');
        if (form.kind == FORM_END)
            break;
        read_form(reader, &form);
    }
    if (reader->open.count > 1)
        diag_error(diags, VEC_LAST(reader->open)->span, "this state is never closed by '}'");
}

static void import_diagram(PumlReader *reader, Text *text)
{
    const char *file = basename(reader->lines.source->path);
    PumlDiagram *diagram = &reader->diagram;
    *diagram = (PumlDiagram){reader->parser, reader->arena,
                             trimmed(reader->arena, file, strcspn(file, ".")),
                             .top = ARENA_NEW(reader->arena, PumlState)};
    reader->open.count = 0;
    reader->latest = NULL;
    reader->notes = (Map){0};
    VEC_PUSH(reader->arena, reader->open, diagram->top);
    read_lines(reader);
    Diags *diags = reader->parser->diags;
    if (!diags->errors && !diagram->states.count)
        diag_error(diags, reader->lines.span, "the diagram has no state");
    if (diags->errors || !puml_finish(diagram))
        return;
    text_add(text, text->length ? "\n" : "");
    char *words = text_copy(reader->arena, diagram->words);
    if (*words >= 'a' && *words <= 'z')
        *words -= 'a' - 'A';
    puml_print(diagram, puml_identifier(diagram, &reader->models, words), text);
}

/* Text outside @startuml and @enduml is ignored, so the file may be a Markdown page. A file without
 * these markers is read as one diagram. */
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
    PumlReader reader = {parser, parser->arena, forms_new(parser->arena),
                         .lines = {parser, source, .span = {source, 0, 0}}};
    const char *start = strcasestr(source->text, "@startuml");
    reader.lines.rest = start ? start : source->text + (strncmp(source->text, "\uFEFF", 3) ? 0 : 3);
    for (; reader.lines.rest; reader.lines.rest = strcasestr(reader.lines.rest, "@startuml"))
        import_diagram(&reader, text);
    return parser->diags->errors == 0;
}
