#include "fuzz.h"

#include "lexer/lexer.h"

#include <string.h>

void fuzz(Arena *arena, const Source *input)
{
    Parser parser = fuzz_parser(arena);
    TokenList tokens = lex(arena, (Span){input, 0, input->length}).tokens;
    assert(VEC_LAST(tokens).kind == TOKEN_END_OF_TEXT);
    uint32_t reached = 0;
    VEC_EACH (token, tokens) {
        assert(reached <= token->begin && token->begin <= token->end);
        reached = token->end;
        if (token->kind == TOKEN_NAME)
            assert(token_name(arena, parser.names, token)->length > 0);
        if (token->kind == TOKEN_STRING)
            assert(strlen(token_string(arena, parser.diags, input, token)) < token->length);
    }
    assert(reached <= input->length);

    Span first = token_span(input, tokens.items);
    assert(span_locate(first).whole_line.end <= input->length);
    assert(strlen(span_excerpt(arena, first)) <= first.end - first.begin + strlen("..."));
}
