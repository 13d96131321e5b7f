#include "lexer/context.h"

Opening context_innermost(const Context *context)
{
    return context->open.count > 0 ? VEC_LAST(context->open) : (Opening){0};
}

bool context_in_brackets(const Context *context)
{
    return context->open.count > 0 && !VEC_LAST(context->open).name;
}

/* What a token means */

/* Whether a further prefix, or a type and a name, begin here. */
static bool begins_declaration(const Token *token)
{
    TokenKind kind = token->kind;
    return kind == TOKEN_DISCRETE || kind == TOKEN_INPUT || kind == TOKEN_OUTPUT ||
           token_begins_typed_name(token);
}

static TokenKind word_after_end(const Context *context, const Token *word)
{
    const Token *name = context_innermost(context).name;
    return name && tokens_read_alike(name, word) ? TOKEN_CLOSING_NAME : TOKEN_NAME;
}

static TokenKind word_in_chart_member(const Context *context, const Token *word)
{
    if (context->section == SECTION_STATEMENTS) {
        bool creates = context->previous == TOKEN_ASSIGN && word[1].kind == TOKEN_NAME;
        return creates && token_is(word, "new") ? TOKEN_NEW : TOKEN_NAME;
    }
    if (context->previous == TOKEN_ENTRY || context->previous == TOKEN_EXIT)
        return TOKEN_ACTION;
    if (!token_kind_ends_operand(context->previous))
        return TOKEN_NAME;
    if (token_is(word, "event"))
        return TOKEN_EVENT;
    if (token_is(word, "guard"))
        return TOKEN_GUARD;
    return token_is(word, "action") ? TOKEN_ACTION : TOKEN_NAME;
}

/* The word is followed by a name, as the type of a substate would be. */
static TokenKind word_in_state(const Token *word)
{
    if (token_is(word, "entry") && token_is(word + 1, "action"))
        return TOKEN_ENTRY;
    if (token_is(word, "exit") && token_is(word + 1, "action"))
        return TOKEN_EXIT;
    TokenKind third = word[2].kind;
    bool declares = third == TOKEN_SEMICOLON || third == TOKEN_COMMA || third == TOKEN_OPEN_ROUND;
    return token_is(word, "transition") && !declares ? TOKEN_TRANSITION : TOKEN_NAME;
}

static TokenKind word_meaning(const Context *context, const Token *word)
{
    if (context->previous == TOKEN_END)
        return word_after_end(context, word);
    if (context->in_chart_member)
        return word_in_chart_member(context, word);
    if (context->previous == TOKEN_DOT || word == context_innermost(context).name)
        return TOKEN_NAME;
    if (token_is(word, "event") && begins_declaration(word + 1))
        return TOKEN_EVENT;
    if (token_is(word, "dynamic") && begins_declaration(word + 1))
        return TOKEN_DYNAMIC;
    if (context->sentence || word[1].kind != TOKEN_NAME)
        return TOKEN_NAME;
    if (token_is(word, "statechart") && token_is(word + 1, "state") && word[2].kind == TOKEN_NAME)
        return TOKEN_STATECHART;
    if (token_is(word, "state") && word[2].kind == TOKEN_EXTENDS)
        return TOKEN_STATE;
    return context_innermost(context).kind == TOKEN_STATE ? word_in_state(word) : TOKEN_NAME;
}

static TokenKind meaning(const Context *context, const Token *token)
{
    switch (token->kind) {
    case TOKEN_NAME:
        return word_meaning(context, token);
    case TOKEN_END:
        return context->open_squares > 0 ? TOKEN_LAST_INDEX : TOKEN_END;
    case TOKEN_CONNECT:
        return context->in_chart_member ? TOKEN_ACTION_CONNECT : TOKEN_CONNECT;
    case TOKEN_INITIAL:
        return token[1].kind == TOKEN_EQUATION || token[1].kind == TOKEN_ALGORITHM
                   ? TOKEN_INITIAL_SECTION
                   : TOKEN_INITIAL;
    default:
        return token->kind;
    }
}

/* What is open */

static void open_up(Context *context, TokenKind kind, const Token *token, const Token *name)
{
    VEC_PUSH(context->arena, context->open, (Opening){kind, token, name, NULL});
    context->open_squares += kind == TOKEN_OPEN_SQUARE;
}

static void open_class(Context *context, const Token *keyword)
{
    const Token *name = keyword + 1 + (keyword[1].kind == TOKEN_EXTENDS);
    if (!context_in_brackets(context) && name->kind == TOKEN_NAME && name[1].kind != TOKEN_EQUALS)
        open_up(context, TOKEN_CLASS, keyword, name);
}

static void open_clause(Context *context, const Token *keyword)
{
    if (keyword->kind == TOKEN_IF && context->previous == TOKEN_ELSE && context->open.count > 0)
        VEC_LAST(context->open).else_if = keyword - 1;
    open_up(context, keyword->kind, keyword, keyword);
}

static void close_innermost(Context *context)
{
    if (context->open.count > 0 && VEC_POP(context->open).kind == TOKEN_OPEN_SQUARE)
        context->open_squares--;
}

static void follow_nesting(Context *context, const Token *token, TokenKind kind)
{
    switch (kind) {
    case TOKEN_OPEN_ROUND:
    case TOKEN_OPEN_SQUARE:
    case TOKEN_OPEN_CURLY:
        open_up(context, kind, token, NULL);
        break;
    case TOKEN_CLASS:
    case TOKEN_MODEL:
    case TOKEN_RECORD:
    case TOKEN_BLOCK:
    case TOKEN_CONNECTOR:
    case TOKEN_TYPE:
    case TOKEN_PACKAGE:
    case TOKEN_FUNCTION:
    case TOKEN_OPERATOR:
        open_class(context, token);
        break;
    case TOKEN_STATE:
        open_up(context, kind, token, token + 1);
        break;
    case TOKEN_TRANSITION:
    case TOKEN_ENTRY:
    case TOKEN_EXIT:
        open_up(context, kind, token, token);
        context->in_chart_member = true;
        break;
    case TOKEN_IF:
    case TOKEN_FOR:
    case TOKEN_WHEN:
    case TOKEN_WHILE:
        if (context->previous == TOKEN_END)
            close_innermost(context);
        else if (!context->sentence)
            open_clause(context, token);
        break;
    case TOKEN_CLOSING_NAME:
        context->in_chart_member = false;
        close_innermost(context);
        break;
    case TOKEN_CLOSE_ROUND:
    case TOKEN_CLOSE_SQUARE:
    case TOKEN_CLOSE_CURLY:
        close_innermost(context);
        break;
    default:
        break;
    }
}

/* Where sections and sentences begin */

static Section section_after(Section section, TokenKind kind)
{
    switch (kind) {
    case TOKEN_EQUATION:
        return SECTION_EQUATIONS;
    case TOKEN_ALGORITHM:
    case TOKEN_ACTION:
        return SECTION_STATEMENTS;
    case TOKEN_PUBLIC:
    case TOKEN_PROTECTED:
    case TOKEN_STATECHART:
    case TOKEN_CLOSING_NAME:
        return SECTION_DECLARATIONS;
    default:
        return section;
    }
}

static bool ends_sentence(const Context *context, const Token *token, TokenKind kind)
{
    switch (kind) {
    case TOKEN_SEMICOLON:
        return !context_in_brackets(context);
    case TOKEN_THEN:
        return context->awaited_thens == 0;
    case TOKEN_ELSE:
    case TOKEN_STRING: /* a class's description */
        return !context->sentence;
    case TOKEN_NAME:
        return context->previous != TOKEN_STATE && token == context_innermost(context).name;
    case TOKEN_LOOP:
    case TOKEN_EQUATION:
    case TOKEN_ALGORITHM:
    case TOKEN_ACTION:
    case TOKEN_PUBLIC:
    case TOKEN_PROTECTED:
    case TOKEN_STATECHART:
        return true;
    default:
        return false;
    }
}

static void follow_sentence(Context *context, const Token *token, TokenKind kind)
{
    if (ends_sentence(context, token, kind)) {
        context->sentence = NULL;
        context->awaited_thens = 0;
    } else if (!context->sentence) {
        context->sentence = token;
    } else if (kind == TOKEN_IF || kind == TOKEN_ELSEIF) {
        context->awaited_thens++;
    } else if (kind == TOKEN_THEN) {
        context->awaited_thens--;
    }
}

TokenKind context_read(Context *context, const Token *token)
{
    TokenKind kind = meaning(context, token);
    follow_nesting(context, token, kind);
    follow_sentence(context, token, kind);
    context->section = section_after(context->section, kind);
    context->previous = kind;
    return kind;
}
