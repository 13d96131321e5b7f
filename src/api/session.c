#include "api/session.h"

#include "api/model.h"
#include "session/session.h"

#include <string.h>

/* One call on a session, with a library that ends with the call. */
typedef struct Visit {
    Translation translation;
    Host printer;
    const ToolPrompt *prompt;
    void (*work)(struct Visit *visit, const Source *source, const Listener *listener);
    ToolEntry entry;
    mm_text_sink *sink;
    ResultColumn column;
} Visit;

static void print(Host *host, const char *message)
{
    mm_text_sink *sink = OWNER_OF(host, Visit, printer)->sink;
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

static mm_model_options source_of(const ToolPrompt *prompt)
{
    return MM_MODEL_OPTIONS(.library_paths = prompt->library_paths, .reporter = prompt->reporter,
                            .session = prompt->session);
}

/* What it makes lasts until the next. Its arena hangs below the session's, so that one landing
 * serves both. */
static mm_status perform(Visit *visit)
{
    mm_model_options source = source_of(visit->prompt);
    visit->translation = translation_start(&source);
    visit->printer.print = print;
    Call *call = &visit->translation.call;
    call->arena = call->diags.arena = visit->prompt->session->call_arena;
    arena_reset(call->arena);
    return call_make(call, load_and_work);
}

typedef struct {
    Call call;
    Session *session;
} Opening;

static void open_session(Call *call)
{
    ((Opening *)call)->session = session_new(call->arena);
}

mm_session *mm_session_new(void)
{
    Opening opening = {0};
    if (call_make(&opening.call, open_session) != MM_OK)
        arena_free(opening.call.arena);
    return opening.session;
}

void mm_session_free(mm_session *session)
{
    if (session)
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
    call_and_free(&glance.call, glance_at);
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

mm_status mm_session_enter(mm_session *session, const char *text, const mm_entry_options *options)
{
    mm_entry_options given;
    call_read_options(&given, sizeof given, options);
    ToolPrompt prompt = {session, given.library_paths, .reporter = given.reporter};
    return tool_enter(&prompt, (ToolEntry){.text = text, .label = given.label}, given.prints);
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
    mm_model_options source = source_of(prompt);
    perform(&(Visit){.prompt = prompt, .work = complete, .entry.text = begun, .sink = sink});
    tool_complete(&source, begun, sink);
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

ToolItem tool_next_item(const mm_session *session, ToolShelf shelf, size_t *at)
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

ToolItem tool_find_item(const mm_session *session, ToolShelf shelf, const char *name)
{
    return publish(shelf_find(shelf_of(session, shelf), name));
}

const char *tool_latest_model(const mm_session *session)
{
    return session->latest_model.length > 0 ? text_string(&session->latest_model) : NULL;
}
