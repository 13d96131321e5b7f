/* An input that begins with a capital letter is HTTP, and goes to a server within this process,
 * with the token in place of each `$`. In any other, each line is a route, a space, and its
 * arguments. */
#include "cli/view/routes.h"
#include "fuzz.h"

#include <ctype.h>
#include <errno.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char model[] =
    "model M\n"
    "  model Part\n"
    "    record Orientation Real T[3, 3]; end Orientation;\n"
    "    parameter String shapeType = \"box\";\n"
    "    Orientation R(T = identity(3));\n"
    "    annotation(Diagram(graphics = {Text(textString = DynamicSelect(\"\", String(time)))}));\n"
    "  end Part;\n"
    "  parameter Real k = 1;\n"
    "  parameter Boolean up = false annotation(__minimo_key = \"up\");\n"
    "  Real x(start = 1, fixed = true);\n"
    "  Part part[2] annotation(Placement(transformation(origin = {0, 0})));\n"
    "equation\n"
    "  der(x) = if up then k else -k*x;\n"
    "  annotation(experiment(Interval = 0.25));\n"
    "end M;\n";

/* A run takes a process, so the workspace is kept until an input has changed it. */
typedef struct {
    Arena *arena;
    Listener terminal;
    Workspace workspace;
    Router router;
    HttpServer *server; /* NULL in a build without libmicrohttpd */
    json_int_t first_version;
    int model_file;
} Fixture;

/* A run that a request asks for may fail or be endless, but its process must not crash. */
static void follow_job(Workspace *workspace, double seconds)
{
    for (double end = clock_seconds() + seconds; workspace->worker && clock_seconds() < end;) {
        poll(&(struct pollfd){worker_descriptor(workspace->worker), POLLIN, 0}, 1, 1);
        workspace_update(workspace);
    }
    size_t index;
    const json_t *message;
    json_array_foreach (workspace->messages.list, index, message)
        assert(!strstr(json_string_value(json_object_get(message, "text")), "worker process"));
}

static void open_fixture(Fixture *fixture)
{
    *fixture = (Fixture){arena_new_root(), fuzz_listener(), .model_file = memfd_create("model", 0)};
    if (!fixture->arena || write(fixture->model_file, model, strlen(model)) < 0)
        abort();
    const char *path = text_format(fixture->arena, "/proc/%d/fd/%d", getpid(), fixture->model_file);
    mm_reporter *reporter = &fixture->terminal.reporter;
    const Request *request = request_read(
        fixture->arena, (char *[]){"view", (char *)path, "--no-external", NULL}, reporter);
    assert(workspace_open(&fixture->workspace, (const SimulateOptions *)request, reporter));
    follow_job(&fixture->workspace, INFINITY);
    assert(fixture->workspace.good);
    fixture->first_version = fixture->workspace.version;
    fixture->server = server_new(fixture->arena, 0, &fixture->router.handler, reporter);
}

static void close_fixture(Fixture *fixture)
{
    workspace_close(&fixture->workspace);
    arena_free(fixture->arena);
    close(fixture->model_file);
    fixture->arena = NULL;
}

static void ask(Fixture *fixture, Arena *arena, char *line)
{
    HttpExchange exchange = {"POST", strsep(&line, " "), {.arena = arena}, {.arena = arena}, ""};
    text_add(&exchange.body, line ? line : "");
    HttpStatus status = fixture->router.handler.answer(&fixture->router.handler, &exchange);
    assert(status == HTTP_OK || exchange.reply.length == 0);
    if (status == HTTP_OK && strcmp(exchange.content_type, "application/json") == 0) {
        json_t *reply = json_loads(text_string(&exchange.reply), JSON_DECODE_ANY, NULL);
        assert(reply && !strchr(exchange.reply.bytes, '<'));
        json_decref(reply);
    }
    follow_job(&fixture->workspace, 0.05);
}

static void send_http(const Fixture *fixture, Arena *arena, const Source *input)
{
    char *token;
    unsigned long port = strtoul(strrchr(server_address(fixture->server), ':') + 1, &token, 10);
    Text request = {.arena = arena};
    for (const char *at = input->text; at < input->text + input->length; at++)
        text_add_bytes(&request, *at == '$' ? token : at, *at == '$' ? strlen(token) : 1);
    struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
    int client = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(client, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    /* libFuzzer's timer for slow inputs interrupts system calls. */
    if (TEMP_FAILURE_RETRY(connect(client, (struct sockaddr *)&address, sizeof address)) != 0)
        abort();
    send(client, request.bytes, request.length, MSG_DONTWAIT | MSG_NOSIGNAL);
    for (int round = 0; round < 4; round++)
        server_serve(fixture->server, -1, 0);
    char reply[sizeof "HTTP/1.1 200"] = "";
    recv(client, reply, sizeof reply - 1, MSG_DONTWAIT);
    assert(!strstr(reply, " 200") || memchr(input->text, '$', input->length));
    close(client);
    server_wake(fixture->server);
    server_serve(fixture->server, -1, 0);
}

void fuzz(Arena *arena, const Source *input)
{
    static Fixture fixture;
    fuzz_hide_libraries();
    if (!fixture.arena)
        open_fixture(&fixture);
    fixture.router = router_start(arena, &fixture.workspace);
    bool is_http = isupper((unsigned char)*input->text);
    if (is_http && fixture.server)
        send_http(&fixture, arena, input);
    for (char *rest = is_http ? NULL : (char *)text_copy(arena, input->text); rest;)
        ask(&fixture, arena, strsep(&rest, "\n"));
    if (fixture.workspace.version != fixture.first_version || fixture.workspace.worker)
        close_fixture(&fixture);
}
