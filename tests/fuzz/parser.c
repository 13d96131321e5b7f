#include "fuzz.h"

#include "ast/print.h"
#include "lexer/lexer.h"

#include <string.h>

/* Each reading repairs the text anew, so only what someone might type is read in every way. */
enum {
    LONGEST_TYPED = 160
};

static const char *printed(Arena *arena, const AstFile *file)
{
    Text text = {.arena = arena};
    ast_print_file(&text, file);
    return text_string(&text);
}

static void read_as_file(Arena *arena, const Source *input)
{
    Parser parser = fuzz_parser(arena);
    const AstFile *file = parse_file(&parser, input);
    assert(!file == (parser.diags->errors > 0));
    if (!file)
        return;
    const char *text = printed(arena, file);
    const AstFile *again = parse_file(&parser, source_from_text(arena, "printed", text));
    assert(again && strcmp(printed(arena, again), text) == 0);
}

static void read_annotations(Arena *arena, const Source *input)
{
    static const char *const keys[] = {"experiment", "Documentation", "derivative", "Evaluate"};
    AstAnnotation annotation = {0};
    TokenList tokens = lex(arena, (Span){input, 0, input->length}).tokens;
    VEC_EACH (token, tokens)
        if (token->kind == TOKEN_ANNOTATION_BODY)
            VEC_PUSH(arena, annotation, token_span(input, token));

    Parser parser = fuzz_parser(arena);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        parse_annotation_entries(&parser, annotation, keys[i]);
    assert(parser.diags->errors == 0);
}

static void read_as_typed(Arena *arena, const Source *input)
{
    Parser parser = fuzz_parser(arena);
    const AstExpr *expression = parse_expression(&parser, input);
    assert(!expression == (parser.diags->errors > 0));

    parser = fuzz_parser(arena);
    const AstArgument *argument = parse_argument(&parser, input);
    assert(!argument == (parser.diags->errors > 0));

    parser = fuzz_parser(arena);
    AstEntryList entries = parse_entries(&parser, input);
    assert(entries.count == 0 || parser.diags->errors == 0);
}

void fuzz(Arena *arena, const Source *input)
{
    read_as_file(arena, input);
    read_annotations(arena, input);
    parse_wants_more(arena, input);
    if (input->length <= LONGEST_TYPED)
        read_as_typed(arena, input);
}
