#include "api/session.h"

#include "api/run.h"
#include "session/session.h"

#include <math.h>
#include <string.h>

/* One call on a session, with a library that ends with the call. */
typedef struct Visit {
    Translation translation;
    Host printer;
    const ToolPrompt *prompt;
    void (*work)(struct Visit *visit, const Source *source, const Listener *listener);
    ToolEntry entry;
    mm_text_sink *sink;
    Column column;
} Visit;

static void print(Host *host, const char *message)
{
    mm_text_sink *sink = ((Visit *)((char *)host - offsetof(Visit, printer)))->sink;
    if (sink)
        sink->take(sink, message);
}

static void load_and_work(Call *call)
{
    Visit *visit = (Visit *)call;
    Listener listener = {&visit->printer, visit->prompt->interrupt, visit->prompt->has_screen};
    ToolEntry entry = visit->entry;
    Source source =
        *source_from_text(call->arena, entry.label ? entry.label : "<entry>", entry.text);
    source.lines_before = entry.lines_before;
    if (load_path(&visit->translation))
        visit->work(visit, ARENA_COPY(call->arena, Source, &source, 1), &listener);
}

/* The call's arena hangs below the session's, so that one landing serves both. */
static void in_session(Call *call, Session *session)
{
    call->arena = call->diags.arena = session->call_arena;
}

static mm_model_options options_of(const ToolPrompt *prompt)
{
    return MM_MODEL_OPTIONS(.library_paths = prompt->library_paths, .reporter = prompt->reporter,
                            .session = prompt->session);
}

/* What it makes lasts until the next. */
static mm_status perform(Visit *visit)
{
    Session *session = visit->prompt->session;
    mm_model_options options = options_of(visit->prompt);
    visit->translation = translation_start(&options);
    visit->printer.print = print;
    arena_reset(session->call_arena);
    in_session(&visit->translation.call, session);
    return call_make(&visit->translation.call, load_and_work);
}

typedef struct {
    Call call;
    Session *session;
} Opening;

static void open_session(Call *call)
{
    ((Opening *)call)->session = session_new(call->arena);
}

struct mm_session *tool_session_new(void)
{
    Opening opening = {0};
    if (call_make(&opening.call, open_session) != MM_OK)
        arena_free(opening.call.arena);
    return opening.session;
}

void tool_session_free(struct mm_session *session)
{
    arena_free(session->arena);
}

/* Entries */

typedef struct {
    Call call;
    const char *text;
    bool wants_more;
} Glance;

static void glance_at(Call *call)
{
    Glance *glance = (Glance *)call;
    glance->wants_more =
        parse_wants_more(call->arena, source_from_text(call->arena, "", glance->text));
}

bool tool_wants_more(const char *text)
{
    Glance glance = {.text = text};
    call_make(&glance.call, glance_at);
    arena_free(glance.call.arena);
    return glance.wants_more;
}

static void enter(Visit *visit, const Source *source, const Listener *listener)
{
    session_enter(visit->prompt->session, visit->translation.library, source, listener);
}

mm_status tool_enter(const ToolPrompt *prompt, ToolEntry entry, mm_text_sink *sink)
{
    return perform(&(Visit){.prompt = prompt, .work = enter, .entry = entry, .sink = sink});
}

static void quote(Visit *visit, const Source *source, const Listener *listener)
{
    mm_text_sink *sink = visit->sink;
    visit->sink = NULL;
    visit->translation.call.reporter = NULL;
    const char *literal =
        session_quote(visit->prompt->session, visit->translation.library, source, listener);
    if (literal)
        sink->take(sink, literal);
}

void tool_quote(const ToolPrompt *prompt, const char *expression, mm_text_sink *sink)
{
    perform(&(Visit){.prompt = prompt, .work = quote, .entry.text = expression, .sink = sink});
}

static void load_file(Visit *visit, const Source *path, const Listener *listener)
{
    (void)listener;
    session_load(visit->prompt->session, visit->translation.library, path->text);
}

mm_status tool_load(const ToolPrompt *prompt, const char *path)
{
    return perform(&(Visit){.prompt = prompt, .work = load_file, .entry.text = path});
}

static void save(Visit *visit, const Source *nothing, const Listener *listener)
{
    (void)nothing, (void)listener;
    Text text = {.arena = visit->translation.call.arena};
    session_write(visit->prompt->session, visit->translation.library, &text);
    visit->sink->take(visit->sink, text_string(&text));
}

mm_status tool_save(const ToolPrompt *prompt, mm_text_sink *sink)
{
    return perform(&(Visit){.prompt = prompt, .work = save, .entry.text = "", .sink = sink});
}

static void complete(Visit *visit, const Source *begun, const Listener *listener)
{
    (void)listener;
    NameList names = session_names(visit->prompt->session, visit->translation.library);
    VEC_EACH (name, names)
        if (strncmp((*name)->text, begun->text, begun->length) == 0)
            visit->sink->take(visit->sink, (*name)->text);
}

void tool_complete_entry(const ToolPrompt *prompt, const char *begun, mm_text_sink *sink)
{
    mm_model_options options = options_of(prompt);
    perform(&(Visit){.prompt = prompt, .work = complete, .entry.text = begun, .sink = sink});
    tool_complete(&options, begun, sink);
}

/* What a session holds */

static ToolItem publish(const Item *item)
{
    return item ? (ToolItem){item->name->text, text_string(&item->kind), text_string(&item->text)}
                : (ToolItem){0};
}

static const Shelf *shelf_of(const Session *session, ToolShelf shelf)
{
    if (shelf == TOOL_CLASSES)
        return &session->classes;
    return shelf == TOOL_IMPORTS ? &session->imports : &session->variables;
}

ToolItem tool_next_item(const struct mm_session *session, ToolShelf shelf, size_t *at)
{
    if (shelf == TOOL_FILES) {
        const LoadedFile *file = *at < session->files.count ? &session->files.items[(*at)++] : NULL;
        return file ? (ToolItem){text_string(&file->path), "file", text_string(&file->text)}
                    : (ToolItem){0};
    }
    while (*at < shelf_of(session, shelf)->items.count) {
        const Item *item = &shelf_of(session, shelf)->items.items[(*at)++];
        if (item->text.length > 0)
            return publish(item);
    }
    return (ToolItem){0};
}

ToolItem tool_find_item(const struct mm_session *session, ToolShelf shelf, const char *name)
{
    return publish(shelf_find(shelf_of(session, shelf), name));
}

const char *tool_latest_model(const struct mm_session *session)
{
    return session->latest_model.length > 0 ? text_string(&session->latest_model) : NULL;
}

/* The result */

ToolColumn tool_result_column(const struct mm_session *session, size_t index)
{
    if (index >= session->result.count)
        return (ToolColumn){0};
    const Column *column = &session->result.items[index];
    return (ToolColumn){column->name, column->unit, column->values.items, column->values.count};
}

typedef struct {
    Call call;
    Session *session;
    const mm_run *run;
    const mm_row *row;
} Taking;

static void begin_result(Session *session, const mm_run *run)
{
    Arena *arena = session->result_arena;
    VEC_PUSH(arena, session->result, (Column){"time", "s", {0}});
    for (uint32_t i = 0; i < run->columns.slots.count; i++) {
        const char *unit = run_signal(arena, run, run->columns.slots.items[i]).unit;
        VEC_PUSH(arena, session->result,
                 (Column){.name = text_format(arena, "%s", mm_run_column_name(run, i)),
                          .unit = unit ? text_format(arena, "%s", unit) : NULL});
    }
}

static void take_row(Call *call)
{
    const Taking *taking = (Taking *)call;
    Session *session = taking->session;
    const mm_row *row = taking->row;
    if (session->result.count == 0)
        begin_result(session, taking->run);
    Column *columns = session->result.items;
    VEC_PUSH(session->result_arena, columns[0].values, row->time);
    for (size_t i = 0; i < row->count; i++)
        VEC_PUSH(session->result_arena, columns[i + 1].values,
                 row->absent && row->absent[i] ? (double)NAN : row->values[i]);
}

void tool_result_forget(struct mm_session *session)
{
    arena_reset(session->result_arena);
    session->result = (ColumnList){0};
}

bool tool_result_take(struct mm_session *session, const mm_run *run, const mm_row *row,
                      bool is_first)
{
    if (is_first)
        tool_result_forget(session);
    Taking taking = {.session = session, .run = run, .row = row};
    in_session(&taking.call, session);
    if (call_make(&taking.call, take_row) == MM_OK)
        return true;
    tool_result_forget(session);
    return false;
}

static void tabulate(Visit *visit, const Source *source, const Listener *listener)
{
    session_tabulate(visit->prompt->session, visit->translation.library, source, listener,
                     &visit->column);
}

mm_status tool_tabulate(const ToolPrompt *prompt, const char *expression, Arena *arena,
                        ToolColumn *column)
{
    Visit visit = {.prompt = prompt, .work = tabulate, .entry.text = expression};
    mm_status status = perform(&visit);
    uint32_t count = visit.column.values.count;
    *column = (ToolColumn){expression, NULL,
                           ARENA_COPY(arena, double, visit.column.values.items, count), count};
    return status;
}
