/* The scanner for the lexical units of Modelica 3.6 (specification, A.1).
 *
 * It reads bytes, so a character beyond ASCII is matched as its UTF-8 sequence. Every byte matches
 * some rule: text that is not Modelica becomes an error token, which the parser explains. */

%top{
#include "lexer/scan.h"

/* The code that flex generates does not pass these warnings. */
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"
}

%option reentrant prefix="scanner_yy" extra-type="FlexScanner *"
%option 8bit full ecs never-interactive nodefault warn
%option noyywrap noinput nounput noyyalloc noyyrealloc noyyfree

%{
#define YY_DECL static TokenKind scan(yyscan_t yyscanner)
#define YY_USER_ACTION advance(yyextra, (uint32_t)yyleng);

/* The whole text is in one buffer and there is no default rule, so the only fatal error that flex
 * can have is a lack of memory. */
#define YY_FATAL_ERROR(message) arena_exhausted(yyget_extra(yyscanner)->arena)

static void advance(FlexScanner *scanner, uint32_t length)
{
    scanner->latest.begin = scanner->latest.end;
    scanner->latest.end += length;
}

static void note_typeset(FlexScanner *scanner)
{
    if (!scanner->typeset.source)
        scanner->typeset = scanner->latest;
}

enum { END_MARKS = 2 }; /* the bytes that flex needs after the text */

#define TYPESET(kind) (note_typeset(yyextra), (kind))
%}

DIGITS          [0-9]+
EXPONENT        [eE][+-]?{DIGITS}
LETTER          [A-Za-z_]
STRING_START    \"([^"\\]|\\(.|\n))*
COMMENT_START   "/*"([^*]|"*"+[^*/])*

TAIL            [\x80-\xBF]
MULTIBYTE       [\xC2-\xDF]{TAIL}|[\xE0-\xEF]{TAIL}{2}|[\xF0-\xF4]{TAIL}{3}
BYTE_ORDER_MARK \xEF\xBB\xBF
/* These are the micro sign, the European alphabets (not × and ÷), and ligatures such as ﬁ. */
FOREIGN_LETTER  \xC2\xB5|\xC3[\x80-\x96\x98-\xB6\xB8-\xBF]|[\xC4-\xC9\xCE-\xD4]{TAIL}|\xEF\xAC[\x80-\x84]
/* These are the no-break, fixed-width and zero-width spaces. */
TYPESET_SPACE   \xC2\xA0|\xE2\x80[\x80-\x8B\xAF]
CURLY_QUOTE     \xE2\x80[\x9C-\x9E]
CURLY_CHARACTER [^"\\\r\n\xE2]|\\.|\xE2[^\x80]|\xE2\x80[^\x9C-\x9E]

%%

[ \t\r\n\f\v]+|{BYTE_ORDER_MARK}    ;
"//"[^\r\n]*                        ;
{COMMENT_START}"*"+"/"              ;
{COMMENT_START}"*"*                 return TOKEN_UNCLOSED_COMMENT;

{LETTER}({LETTER}|[0-9])*           return TOKEN_NAME;
'([^'\\\r\n]|\\['"?\\abfnrtv])*'    return TOKEN_NAME;
{DIGITS}                            return TOKEN_INTEGER;
{DIGITS}("."[0-9]*)?{EXPONENT}?     return TOKEN_REAL;
"."{DIGITS}{EXPONENT}?              return TOKEN_REAL;
{STRING_START}\"                    return TOKEN_STRING;
{STRING_START}                      return TOKEN_UNCLOSED_STRING;

"("     return TOKEN_OPEN_ROUND;
")"     return TOKEN_CLOSE_ROUND;
"["     return TOKEN_OPEN_SQUARE;
"]"     return TOKEN_CLOSE_SQUARE;
"{"     return TOKEN_OPEN_CURLY;
"}"     return TOKEN_CLOSE_CURLY;
","     return TOKEN_COMMA;
";"     return TOKEN_SEMICOLON;
":"     return TOKEN_COLON;
"."     return TOKEN_DOT;
"="     return TOKEN_EQUALS;
":="    return TOKEN_ASSIGN;
"->"    return TOKEN_ARROW;
"+"     return TOKEN_PLUS;
"-"     return TOKEN_MINUS;
"*"     return TOKEN_STAR;
"/"     return TOKEN_SLASH;
"^"     return TOKEN_CARET;
".+"    return TOKEN_DOT_PLUS;
".-"    return TOKEN_DOT_MINUS;
".*"    return TOKEN_DOT_STAR;
"./"    return TOKEN_DOT_SLASH;
".^"    return TOKEN_DOT_CARET;
"<"     return TOKEN_LESS;
"<="    return TOKEN_LESS_EQUAL;
">"     return TOKEN_GREATER;
">="    return TOKEN_GREATER_EQUAL;
"=="    return TOKEN_EQUAL;
"<>"    return TOKEN_NOT_EQUAL;

    /* Code that is pasted from a PDF or a web page often contains these characters. */
{TYPESET_SPACE}     note_typeset(yyextra);
"≤"                 return TYPESET(TOKEN_LESS_EQUAL);
"≥"                 return TYPESET(TOKEN_GREATER_EQUAL);
"≠"                 return TYPESET(TOKEN_NOT_EQUAL);
"−"|"–"             return TYPESET(TOKEN_MINUS);
"·"|"⋅"|"×"|"∗"     return TYPESET(TOKEN_STAR);
"ˆ"                 return TYPESET(TOKEN_CARET);
"→"|"−>"            return TYPESET(TOKEN_ARROW);
{CURLY_QUOTE}{CURLY_CHARACTER}*({CURLY_QUOTE}|\")   return TYPESET(TOKEN_STRING);

"!="|"~="|"&&"|"||"|"**"            return TOKEN_STRAY;
({LETTER}|{FOREIGN_LETTER})({LETTER}|{FOREIGN_LETTER}|[0-9])*   return TOKEN_FOREIGN_NAME;
[\x00-\x7F]|{MULTIBYTE}             return TOKEN_STRAY;
[\x80-\xFF]                         return TOKEN_NOT_UTF8;
<<EOF>>                             return TOKEN_END_OF_TEXT;

%%

void *yyalloc(yy_size_t size, yyscan_t yyscanner)
{
    return arena_alloc(yyget_extra(yyscanner)->arena, 1, size);
}

/* flex calls this only to grow a refilled buffer or a stack of buffers, and we use neither. */
void *yyrealloc(void *memory, yy_size_t size, yyscan_t yyscanner)
{
    YY_FATAL_ERROR("nothing grows");
}

void yyfree(void *memory, yyscan_t yyscanner)
{
}

void scanner_open(FlexScanner *scanner, Arena *arena, Span text)
{
    *scanner = (FlexScanner){.arena = arena, .text = text, .latest = text};
    size_t length = text.end - text.begin;
    scanner->buffer = arena_grow(arena, NULL, 0, length + END_MARKS, 1);
    memcpy(scanner->buffer, text.source->text + text.begin, length);
    memset(scanner->buffer + length, YY_END_OF_BUFFER_CHAR, END_MARKS);
    scanner_skip_to(scanner, text.begin);
}

/* A new flex scanner takes over. The old one has put a NUL after its latest match, which may be the
 * very byte to go on with. */
void scanner_skip_to(FlexScanner *scanner, uint32_t offset)
{
    Span text = scanner->text;
    scanner->latest.begin = scanner->latest.end = offset;
    char *rest = scanner->buffer + (offset - text.begin);
    if (offset < text.end)
        *rest = text.source->text[offset];
    yylex_init_extra(scanner, &scanner->flex);
    yy_scan_buffer(rest, text.end - offset + END_MARKS, scanner->flex);
}

Token scanner_next(FlexScanner *scanner)
{
    TokenKind kind = scanner->latest.end < scanner->text.end ? scan(scanner->flex)
                                                             : TOKEN_END_OF_TEXT;
    Span span = scanner->latest;
    if (kind == TOKEN_END_OF_TEXT)
        span.begin = span.end;
    return (Token){kind, span.end - span.begin, span.source->text + span.begin, span.begin,
                   span.end};
}
