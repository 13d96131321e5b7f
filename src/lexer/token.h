/* token.h: the kinds of token, the keywords, and simple tests on tokens. */
#ifndef MINIMO_LEXER_TOKEN_H
#define MINIMO_LEXER_TOKEN_H

#include "base/source.h"
#include "base/vec.h"

#include <stdbool.h>

/* The keywords must stay in alphabetical order, because token_word_kind uses a binary search. */
#define TOKEN_KEYWORD_TABLE(X)        \
    X(ALGORITHM, "algorithm")         \
    X(AND, "and")                     \
    X(ANNOTATION, "annotation")       \
    X(BLOCK, "block")                 \
    X(BREAK, "break")                 \
    X(CLASS, "class")                 \
    X(CONNECT, "connect")             \
    X(CONNECTOR, "connector")         \
    X(CONSTANT, "constant")           \
    X(CONSTRAINEDBY, "constrainedby") \
    X(DER, "der")                     \
    X(DISCRETE, "discrete")           \
    X(EACH, "each")                   \
    X(ELSE, "else")                   \
    X(ELSEIF, "elseif")               \
    X(ELSEWHEN, "elsewhen")           \
    X(ENCAPSULATED, "encapsulated")   \
    X(END, "end")                     \
    X(ENUMERATION, "enumeration")     \
    X(EQUATION, "equation")           \
    X(EXPANDABLE, "expandable")       \
    X(EXTENDS, "extends")             \
    X(EXTERNAL, "external")           \
    X(FALSE, "false")                 \
    X(FINAL, "final")                 \
    X(FLOW, "flow")                   \
    X(FOR, "for")                     \
    X(FUNCTION, "function")           \
    X(IF, "if")                       \
    X(IMPORT, "import")               \
    X(IMPURE, "impure")               \
    X(IN, "in")                       \
    X(INITIAL, "initial")             \
    X(INNER, "inner")                 \
    X(INPUT, "input")                 \
    X(LOOP, "loop")                   \
    X(MODEL, "model")                 \
    X(NOT, "not")                     \
    X(OPERATOR, "operator")           \
    X(OR, "or")                       \
    X(OUTER, "outer")                 \
    X(OUTPUT, "output")               \
    X(PACKAGE, "package")             \
    X(PARAMETER, "parameter")         \
    X(PARTIAL, "partial")             \
    X(PROTECTED, "protected")         \
    X(PUBLIC, "public")               \
    X(PURE, "pure")                   \
    X(RECORD, "record")               \
    X(REDECLARE, "redeclare")         \
    X(REPLACEABLE, "replaceable")     \
    X(RETURN, "return")               \
    X(STREAM, "stream")               \
    X(THEN, "then")                   \
    X(TRUE, "true")                   \
    X(TYPE, "type")                   \
    X(WHEN, "when")                   \
    X(WHILE, "while")                 \
    X(WITHIN, "within")

#define TOKEN_SYMBOL_TABLE(X) \
    X(END_OF_TEXT)            \
    X(NAME)                   \
    X(INTEGER)                \
    X(REAL)                   \
    X(STRING)                 \
    X(ANNOTATION_BODY)        \
    X(DEFERRED_BODY)          \
    X(OPEN_ROUND)             \
    X(CLOSE_ROUND)            \
    X(OPEN_SQUARE)            \
    X(CLOSE_SQUARE)           \
    X(OPEN_CURLY)             \
    X(CLOSE_CURLY)            \
    X(COMMA)                  \
    X(SEMICOLON)              \
    X(COLON)                  \
    X(DOT)                    \
    X(EQUALS)                 \
    X(ASSIGN)                 \
    X(ARROW)                  \
    X(PLUS)                   \
    X(MINUS)                  \
    X(STAR)                   \
    X(SLASH)                  \
    X(CARET)                  \
    X(DOT_PLUS)               \
    X(DOT_MINUS)              \
    X(DOT_STAR)               \
    X(DOT_SLASH)              \
    X(DOT_CARET)              \
    X(LESS)                   \
    X(LESS_EQUAL)             \
    X(GREATER)                \
    X(GREATER_EQUAL)          \
    X(EQUAL)                  \
    X(NOT_EQUAL)

/* The scanner never produces these kinds. context_read assigns them, where the meaning of a word
 * depends on its position. */
#define TOKEN_CONTEXTUAL_TABLE(X) \
    X(INITIAL_SECTION)            \
    X(LAST_INDEX)                 \
    X(CLOSING_NAME)               \
    X(STATECHART)                 \
    X(STATE)                      \
    X(TRANSITION)                 \
    X(ENTRY)                      \
    X(EXIT)                       \
    X(ACTION)                     \
    X(EVENT)                      \
    X(GUARD)                      \
    X(DYNAMIC)                    \
    X(NEW)                        \
    X(ACTION_CONNECT)

/* These are all the kinds that the grammar uses. */
#define TOKEN_GRAMMAR_TABLE(KEYWORD, X) \
    TOKEN_KEYWORD_TABLE(KEYWORD) TOKEN_SYMBOL_TABLE(X) TOKEN_CONTEXTUAL_TABLE(X)

/* These kinds mark lexical errors. No rule of the grammar accepts them, so the parser stops there
 * and reports the error. */
#define TOKEN_ERROR_TABLE(X)                                                     \
    X(STRAY)        /* a character or an operator that Modelica does not have */ \
    X(FOREIGN_NAME) /* with letters beyond ASCII */                              \
    X(UNCLOSED_ANNOTATION)                                                       \
    X(UNCLOSED_STRING)                                                           \
    X(UNCLOSED_COMMENT)                                                          \
    X(NOT_UTF8)

#define TOKEN_AS_ENUM(name) TOKEN_##name,
#define TOKEN_KEYWORD_AS_ENUM(name, spelling) TOKEN_##name,
typedef enum {
    TOKEN_GRAMMAR_TABLE(TOKEN_KEYWORD_AS_ENUM, TOKEN_AS_ENUM) TOKEN_ERROR_TABLE(TOKEN_AS_ENUM)
} TokenKind;

typedef struct {
    TokenKind kind;
    uint32_t length;
    const char *text; /* It does not end with a NUL. */
    /* The position in the source. For a token that error recovery has inserted, the source has
     * different text there. */
    uint32_t begin, end;
} Token;
typedef VEC(Token) TokenList;

bool token_is(const Token *token, const char *text);
bool tokens_have_same_text(const Token *a, const Token *b);

/* Returns whether the text of the token is one of `words`, which are separated by spaces. */
bool token_is_among(const Token *token, const char *words);
bool token_kind_ends_operand(TokenKind kind);

/* Returns whether it is a keyword that the name of a class may follow. */
bool token_kind_begins_class(TokenKind kind);

/* Returns 1 for an opening bracket, -1 for a closing bracket, and 0 for any other token. */
int token_nesting(const Token *token);
bool token_spans_lines(const Token *token);

/* Returns the kind of the keyword that `word` spells, or TOKEN_NAME if it is no keyword. */
TokenKind token_word_kind(const Token *word);

/* Returns the keyword of which `word` may be a misspelling, or NULL. */
const char *token_nearest_keyword(const char *word);

static inline Span token_span(const Source *source, const Token *token)
{
    return (Span){source, token->begin, token->end};
}

/* Returns whether a type followed by a name begins at this token, as in `A.B[2] x`. */
bool token_begins_typed_name(const Token *token);

#endif
