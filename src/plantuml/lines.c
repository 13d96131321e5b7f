/* Splits a PlantUML file into lines, and recognises the form of each line.
 *
 * PlantUML's syntax is based on lines, so there is no grammar here. A line is matched against a
 * table of regular expressions, and the first one that matches gives its form and its parts. */
#include "plantuml/puml.h"

#include <errno.h>
#include <regex.h>
#include <string.h>

/* Splitting the text into lines */

const char *lines_next(PumlLines *lines)
{
    const char *at = lines->rest + strspn(lines->rest, " \t\r\n");
    if (!*at)
        return NULL;
    const char *begin = at;
    Text line = {.arena = lines->parser->arena};
    while (*at && *at != '\n' && *at != '\r') {
        const char *comment_end = strncmp(at, "/'", 2) == 0 ? strstr(at + 2, "'/") : NULL;
        bool is_fixed_space = strncmp(at, "\u00A0", 2) == 0;
        text_add_bytes(&line, comment_end || is_fixed_space ? " " : at, 1);
        at = comment_end ? comment_end + 2 : at + 1 + is_fixed_space;
    }
    const char *text = lines->source->text;
    lines->span = (Span){lines->source, (uint32_t)(begin - text), (uint32_t)(at - text)};
    const char *next = at + strspn(at, " \t\r\n");
    bool has_brace = *next == '{' && strchr("\r\n", next[1 + strspn(next + 1, " \t")]);
    text_add(&line, has_brace ? " {" : "");
    lines->rest = has_brace ? next + 1 : at;
    const char *words = single_line(lines->parser->arena, text_string(&line));
    return *words == '\'' ? "" : words;
}

/* Returns whether the line begins with `closer`. Spaces and case are ignored, so `end note` and
 * `endnote` both match. */
static bool closes(const char *line, const char *closer)
{
    for (; *closer; closer++, line++) {
        line += *line == ' ';
        if (strncasecmp(line, closer, 1) != 0)
            return false;
    }
    return true;
}

TextList lines_until(PumlLines *lines, const char *closer)
{
    Span opening = lines->span;
    TextList block = {0};
    uint32_t depth = 0;
    for (const char *line; (line = lines_next(lines));) {
        if (closes(line, closer) && depth-- == 0)
            return block;
        depth += *closer == '}' && *line && line[strlen(line) - 1] == '{';
        VEC_PUSH(lines->parser->arena, block, line);
    }
    diag_error(lines->parser->diags, opening, "this is never closed by '%s'", closer);
    return block;
}

/* Recognising the form of a line */

#define WORD "[^][ :\"<>{}#=*-]+"
#define NAME "(\"[^\"]*\"|" WORD ")"
#define MARK "\\[\\*\\]|\\[H\\*?\\]|=+" WORD "=+"
#define END "(" MARK "|\"[^\"]*\"|" WORD "|" WORD "\\[H\\*?\\])"
#define STYLES "( *<<[^>]*>>| *#[^ :]+)*"
#define ARROW "(<?[-.]+(\\[[^]]*\\]|[a-z])*[-.]*>|<[-.]+(\\[[^]]*\\]|[a-z])*[-.]+|<-|[-.][-.]+)"
#define NOTE "^[hr]?note "
#define SIDE "(left|right|top|bottom)"

static const struct {
    LineFormKind kind;
    const char *pattern;
    unsigned char groups[5]; /* the group of the pattern that captures each part */
    const char *closer;
} rows[] = {
    {FORM_BEGIN, "^@startuml *(\\(id=)?([^)]*)\\)?$", {0, 2}, NULL},
    {FORM_END, "^@enduml", {0}, NULL},
    {FORM_CLOSE, "^(\\}|end ?state)$", {0}, NULL},
    {FORM_REGION, "^(--+|\\|\\|+)$", {0}, NULL},
    {FORM_TRANSITION,
     "^" END STYLES " *" ARROW " *" END STYLES " *(:(.*))?$",
     {0, 1, 3, 6, 9},
     NULL},
    {FORM_STATE, "^state +" NAME "( +as +" NAME ")? *([[<#{:].*|begin)?$", {0, 1, 3, 4}, NULL},
    {FORM_NOTE, NOTE " *\"(.*)\" +as +(" WORD ")", {0, 0, 1, 2}, NULL},
    {FORM_NOTE, NOTE " *as +(" WORD ")", {0, 0, 0, 1}, "endnote"},
    {FORM_NOTE, NOTE " *" SIDE "? *((of|on) +" NAME ")?" STYLES " *:(.*)$", {0, 4, 6}, NULL},
    {FORM_NOTE, NOTE " *" SIDE "? *((of|on) +" NAME ")?" STYLES " *\\{$", {0, 4}, "}"},
    {FORM_NOTE, NOTE " *" SIDE "? *((of|on) +" NAME ")?" STYLES "$", {0, 4}, "endnote"},
    {FORM_TITLE, "^title$", {0}, "endtitle"},
    {FORM_TITLE, "^title[ :]+(.*)$", {0, 1}, NULL},
    {FORM_DETAIL, "^" NAME " *:(.*)$", {0, 1, 2}, NULL},
    {FORM_STYLE, "^skinparam.*\\{$", {0}, "}"},
    {FORM_STYLE, "^<style>.*</style>$", {0}, NULL},
    {FORM_STYLE, "^<style>", {0}, "</style>"},
    {FORM_STYLE, "^legend( +(left|right|top|bottom|center))*$", {0}, "endlegend"},
    {FORM_STYLE, "^((left|right|center) +)?header$", {0}, "endheader"},
    {FORM_STYLE, "^((left|right|center) +)?footer$", {0}, "endfooter"},
    {FORM_STYLE,
     "^(skinparam|skin|hide|show|scale|caption|legend|mainframe|((left|right|center) +)?"
     "(header|footer)|left to right|top to bottom|!theme|!pragma) ",
     {0},
     NULL},
    {FORM_PREPROCESSOR, "^(![a-z_]*)", {0, 1}, NULL},
};

struct LinePatterns {
    Cleanup cleanup;
    Arena *arena;
    size_t count; /* how many patterns have been compiled */
    regex_t patterns[COUNT_OF(rows)];
};

static void release(Cleanup *self)
{
    LinePatterns *forms = (LinePatterns *)self;
    while (forms->count)
        regfree(&forms->patterns[--forms->count]);
}

LinePatterns *forms_new(Arena *arena)
{
    LinePatterns *forms = ARENA_NEW(arena, LinePatterns);
    *forms = (LinePatterns){.cleanup = {release, NULL}, .arena = arena};
    arena_on_free(arena, &forms->cleanup);
    for (; forms->count < COUNT_OF(rows); forms->count++)
        if (regcomp(&forms->patterns[forms->count], rows[forms->count].pattern,
                    REG_EXTENDED | REG_ICASE) != 0)
            arena_exhausted(arena);
    return forms;
}

const char *trimmed(Arena *arena, const char *begin, size_t length)
{
    return single_line(arena, text_format(arena, "%.*s", (int)length, begin));
}

bool forms_match(const LinePatterns *forms, const char *line, LineForm *form)
{
    regmatch_t groups[10];
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        errno = 0; /* glibc's regexec reports a lack of memory as a mismatch. */
        int failure = regexec(&forms->patterns[row], line, COUNT_OF(groups), groups, 0);
        if (errno == ENOMEM)
            arena_exhausted(forms->arena);
        if (failure)
            continue;
        *form = (LineForm){.kind = rows[row].kind, .closer = rows[row].closer};
        for (size_t i = 0; i < COUNT_OF(form->parts); i++) {
            regmatch_t group = groups[rows[row].groups[i]];
            form->parts[i] =
                rows[row].groups[i] && group.rm_so >= 0
                    ? trimmed(forms->arena, line + group.rm_so, (size_t)(group.rm_eo - group.rm_so))
                    : "";
        }
        return true;
    }
    return false;
}
