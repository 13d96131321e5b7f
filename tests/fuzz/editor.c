/* An input that begins with `{` is messages to the language server, one on each line. One that
 * begins with `Content` is the bytes that it reads. Any other is a text, which is opened, perhaps
 * edited, and then checked or asked about, all as its hash chooses. It gets only one question,
 * since each parses the text anew, up to hundreds of times if it has errors. The checks run in this
 * process. */
#include "fuzz.h"
#include "mutate.h"

#include "cli/lsp/lsp.h"

#include <stdlib.h>
#include <string.h>

static const char uri[] = "untitled:a";

typedef struct {
    EditorProblemSink sink;
    Server server;
    Inbox inbox;
    Document *checked;
} Editor;

static void send_bytes(Editor *editor, const char *body, size_t length)
{
    const char *header = text_format(editor->inbox.arena, "Content-Length: %zu\r\n\r\n", length);
    inbox_add(&editor->inbox, header, strlen(header));
    inbox_add(&editor->inbox, body, length);
    bool is_protocol = server_read(&editor->server, &editor->inbox);
    assert(is_protocol);
}

static void send(Editor *editor, const char *method, json_t *parameters)
{
    Text body = {.arena = editor->inbox.arena};
    text_add_json(&body, json_pack("{si ss so}", "id", 1, "method", method, "params", parameters));
    send_bytes(editor, body.bytes, body.length);
}

static void keep_problems(EditorProblemSink *self, const char *class, EditorProblems problems)
{
    Editor *editor = (Editor *)self;
    const Source *text = &editor->checked->source;
    VEC_EACH (problem, problems) {
        Span span = problem->diagnostic.span, replaced = problem->diagnostic.correction.replaced;
        assert(span.source->text == text->text && span.begin <= text->length &&
               span.end <= text->length);
        assert(replaced.begin <= replaced.end && replaced.end <= text->length);
        assert(strcmp(problem->diagnostic.text,
                      "translation stopped by a fault in minimo itself") != 0);
    }
    json_object_set_new_nocheck(editor->checked->problems, class,
                                problems_json(&editor->server, problems));
}

static void check(Editor *editor)
{
    VEC_EACH (document, editor->server.documents) {
        editor->checked = *document;
        EditorRequest request = document_question(&editor->server, *document, (*document)->edited);
        editor_check(editor->server.scratch, &request, &editor->sink);
        problems_publish(&editor->server, *document);
    }
}

static void ask_about(Editor *editor, const char *method, const Source *text, uint64_t hash)
{
    PositionIndex index = position_index(editor->inbox.arena, text, true);
    uint32_t begin = (uint32_t)(hash % (text->length + 1));
    json_t *range = range_json(&index, begin, begin + (uint32_t)(hash >> 59));
    send(editor, text_format(editor->inbox.arena, "textDocument/%s", method),
         json_pack("{s{ss} sO sO s[{sO ss}]}", "textDocument", "uri", uri, "position",
                   json_object_get(range, "start"), "range", range, "contentChanges", "range",
                   range, "text", ""));
    json_decref(range);
}

static void edit_text(Editor *editor, const Source *text)
{
    static const char *const methods[] = {"completion", "hover",      "signatureHelp",
                                          "definition", "references", "documentSymbol"};
    send(editor, "textDocument/didOpen",
         json_pack("{s{ss so}}", "textDocument", "uri", uri, "text", user_text_json(text->text)));
    uint64_t hash = hash_bytes(text->text, text->length);
    if (hash_mix(hash, 1) % 2 == 0)
        ask_about(editor, "didChange", text, hash);
    size_t choice = hash_mix(hash, 2) % (COUNT_OF(methods) + 2);
    if (choice >= COUNT_OF(methods))
        check(editor);
    ask_about(editor, choice < COUNT_OF(methods) ? methods[choice] : "codeAction", text, hash);
}

static void send_lines(Editor *editor, const Source *input)
{
    for (const char *line = input->text; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        if (length)
            send_bytes(editor, line, length);
        else
            check(editor);
        line += length;
    }
}

/* All that the server has written must be messages. */
static void verify_output(Arena *arena, const char *bytes, size_t length)
{
    Inbox inbox = {.arena = arena};
    inbox_add(&inbox, bytes, length);
    while (inbox.taken < inbox.bytes.count) {
        Arrival arrival = inbox_take(&inbox);
        assert(arrival.kind == ARRIVAL_MESSAGE);
        assert(arrival.length > 2 && arrival.body[0] == '{' &&
               arrival.body[arrival.length - 1] == '}');
    }
}

void fuzz(Arena *arena, const Source *input)
{
    fuzz_hide_libraries();
    char *output;
    size_t length;
    FILE *stream = open_memstream(&output, &length);
    Editor editor = {
        .sink = {keep_problems},
        .server = server_start(arena, MM_MODEL_OPTIONS(.strict = input->length % 8 == 0), stream),
        .inbox.arena = arena};
    send(&editor, "initialize", json_object());
    if (*input->text == '{') {
        send_lines(&editor, input);
    } else if (strncmp(input->text, "Content", strlen("Content")) == 0) {
        inbox_add(&editor.inbox, input->text, input->length);
        server_read(&editor.server, &editor.inbox);
    } else {
        edit_text(&editor, input);
    }
    server_finish(&editor.server);
    fclose(stream);
    verify_output(arena, output, length);
    free(output);
}

/* Changed bytes would soon leave only texts that are full of errors, which are slow to repair. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    size_t changed =
        seed % 4 ? mutate((Bytes){bytes, size}, (Bytes){bytes, size}, bytes, room, seed) : 0;
    return changed ? changed : LLVMFuzzerMutate(bytes, size, room);
}
