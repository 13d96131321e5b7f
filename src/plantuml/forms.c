/* PlantUML has no grammar beyond the line: each has the first of these forms that fits it. */
#include "plantuml/sketch.h"

#include <errno.h>
#include <regex.h>

#define WORD "[^][ :\"<>{}#=*-]+"
#define NAME "(\"[^\"]*\"|" WORD ")"
#define MARK "\\[\\*\\]|\\[H\\*?\\]|=+" WORD "=+"
#define END "(" MARK "|\"[^\"]*\"|" WORD "|" WORD "\\[H\\*?\\])"
#define LOOKS "( *<<[^>]*>>| *#[^ :]+)*"
#define ARROW "(<?[-.]+(\\[[^]]*\\]|[a-z])*[-.]*>|<[-.]+(\\[[^]]*\\]|[a-z])*[-.]+|<-|[-.][-.]+)"
#define NOTE "^[hr]?note "
#define SIDE "(left|right|top|bottom)"

static const struct {
    FormKind kind;
    const char *pattern;
    unsigned char groups[5]; /* where the parts are in the pattern */
    const char *closer;
} rows[] = {
    {FORM_BEGIN, "^@startuml *(\\(id=)?([^)]*)\\)?$", {0, 2}, NULL},
    {FORM_END, "^@enduml", {0}, NULL},
    {FORM_CLOSE, "^(\\}|end ?state)$", {0}, NULL},
    {FORM_REGION, "^(--+|\\|\\|+)$", {0}, NULL},
    {FORM_TRANSITION, "^" END LOOKS " *" ARROW " *" END LOOKS " *(:(.*))?$", {0, 1, 3, 6, 9}, NULL},
    {FORM_STATE, "^state +" NAME "( +as +" NAME ")? *([[<#{:].*|begin)?$", {0, 1, 3, 4}, NULL},
    {FORM_NOTE, NOTE " *\"(.*)\" +as +(" WORD ")", {0, 0, 1, 2}, NULL},
    {FORM_NOTE, NOTE " *as +(" WORD ")", {0, 0, 0, 1}, "endnote"},
    {FORM_NOTE, NOTE " *" SIDE "? *((of|on) +" NAME ")?" LOOKS " *:(.*)$", {0, 4, 6}, NULL},
    {FORM_NOTE, NOTE " *" SIDE "? *((of|on) +" NAME ")?" LOOKS " *\\{$", {0, 4}, "}"},
    {FORM_NOTE, NOTE " *" SIDE "? *((of|on) +" NAME ")?" LOOKS "$", {0, 4}, "endnote"},
    {FORM_TITLE, "^title$", {0}, "endtitle"},
    {FORM_TITLE, "^title[ :]+(.*)$", {0, 1}, NULL},
    {FORM_DETAIL, "^" NAME " *:(.*)$", {0, 1, 2}, NULL},
    {FORM_LOOK, "^skinparam.*\\{$", {0}, "}"},
    {FORM_LOOK, "^<style>.*</style>$", {0}, NULL},
    {FORM_LOOK, "^<style>", {0}, "</style>"},
    {FORM_LOOK, "^legend( +(left|right|top|bottom|center))*$", {0}, "endlegend"},
    {FORM_LOOK, "^((left|right|center) +)?header$", {0}, "endheader"},
    {FORM_LOOK, "^((left|right|center) +)?footer$", {0}, "endfooter"},
    {FORM_LOOK,
     "^(skinparam|skin|hide|show|scale|caption|legend|mainframe|((left|right|center) +)?"
     "(header|footer)|left to right|top to bottom|!theme|!pragma) ",
     {0},
     NULL},
    {FORM_PREPROCESSOR, "^(![a-z_]*)", {0, 1}, NULL},
};

struct Forms {
    Cleanup cleanup;
    Arena *arena;
    size_t count; /* of those that are compiled */
    regex_t patterns[COUNT_OF(rows)];
};

static void release(Cleanup *self)
{
    Forms *forms = (Forms *)self;
    while (forms->count)
        regfree(&forms->patterns[--forms->count]);
}

Forms *forms_new(Arena *arena)
{
    Forms *forms = ARENA_NEW(arena, Forms);
    *forms = (Forms){.cleanup = {release, NULL}, .arena = arena};
    arena_on_free(arena, &forms->cleanup);
    for (; forms->count < COUNT_OF(rows); forms->count++)
        if (regcomp(&forms->patterns[forms->count], rows[forms->count].pattern,
                    REG_EXTENDED | REG_ICASE) != 0)
            arena_exhausted(arena);
    return forms;
}

const char *trimmed(Arena *arena, const char *begin, size_t length)
{
    return plain_words(arena, text_format(arena, "%.*s", (int)length, begin));
}

bool forms_match(const Forms *forms, const char *line, Form *form)
{
    regmatch_t groups[10];
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        errno = 0; /* glibc's regexec reports any failure as a mismatch */
        int failure = regexec(&forms->patterns[row], line, COUNT_OF(groups), groups, 0);
        if (errno == ENOMEM)
            arena_exhausted(forms->arena);
        if (failure)
            continue;
        *form = (Form){.kind = rows[row].kind, .closer = rows[row].closer};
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
