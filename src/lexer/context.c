/* Recognises contextual keywords.
 *
 * A small pushdown automaton runs beside the parser. Its stack holds the open brackets and the
 * constructs that an `end` will close, and it also knows the current section and phrase. For each
 * token, context_read first decides the kind from that state and from the next tokens, and then
 * updates the state. Error recovery uses the same state to say what was left open. */
#include "lexer/context.h"

OpenConstruct context_innermost(const SyntaxContext *context)
{
    return context->open.count > 0 ? VEC_LAST(context->open) : (OpenConstruct){0};
}

bool context_in_brackets(const SyntaxContext *context)
{
    return context->open.count > 0 && !VEC_LAST(context->open).name;
}

/* The kind of a token */

/* Returns whether a further prefix, or a type and a name, begin at this token. */
static bool begins_declaration(const Token *token)
{
    TokenKind kind = token->kind;
    return kind == TOKEN_DISCRETE || kind == TOKEN_INPUT || kind == TOKEN_OUTPUT ||
           token_begins_typed_name(token);
}

static TokenKind word_after_end(const SyntaxContext *context, const Token *word)
{
    const Token *name = context_innermost(context).name;
    return name && tokens_have_same_text(name, word) ? TOKEN_CLOSING_NAME : TOKEN_NAME;
}

static TokenKind word_in_chart_member(const SyntaxContext *context, const Token *word)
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

/* Classifies a word that begins a phrase in a state. A name follows the word, so it may also be the
 * type of a substate. */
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

static TokenKind contextual_word_kind(const SyntaxContext *context, const Token *word)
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
    if (context->phrase || word[1].kind != TOKEN_NAME)
        return TOKEN_NAME;
    if (token_is(word, "statechart") && token_is(word + 1, "state") && word[2].kind == TOKEN_NAME)
        return TOKEN_STATECHART;
    if (token_is(word, "state") && word[2].kind == TOKEN_EXTENDS)
        return TOKEN_STATE;
    return context_innermost(context).kind == TOKEN_STATE ? word_in_state(word) : TOKEN_NAME;
}

static TokenKind contextual_kind(const SyntaxContext *context, const Token *token)
{
    switch (token->kind) {
    case TOKEN_NAME:
        return contextual_word_kind(context, token);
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

/* The stack of open constructs */

static void push_construct(SyntaxContext *context, TokenKind kind, const Token *token,
                           const Token *name)
{
    VEC_PUSH(context->arena, context->open, (OpenConstruct){kind, token, name, NULL});
    context->open_squares += kind == TOKEN_OPEN_SQUARE;
}

/* Only a long class definition ends with `end`. A short one has `=` after its name. */
static void open_class(SyntaxContext *context, const Token *keyword)
{
    const Token *name = keyword + 1 + (keyword[1].kind == TOKEN_EXTENDS);
    if (!context_in_brackets(context) && name->kind == TOKEN_NAME && name[1].kind != TOKEN_EQUALS)
        push_construct(context, TOKEN_CLASS, keyword, name);
}

static void open_clause(SyntaxContext *context, const Token *keyword)
{
    if (keyword->kind == TOKEN_IF && context->previous == TOKEN_ELSE && context->open.count > 0)
        VEC_LAST(context->open).else_if = keyword - 1;
    push_construct(context, keyword->kind, keyword, keyword);
}

static void close_innermost(SyntaxContext *context)
{
    if (context->open.count > 0 && VEC_POP(context->open).kind == TOKEN_OPEN_SQUARE)
        context->open_squares--;
}

static void update_nesting(SyntaxContext *context, const Token *token, TokenKind kind)
{
    switch (kind) {
    case TOKEN_OPEN_ROUND:
    case TOKEN_OPEN_SQUARE:
    case TOKEN_OPEN_CURLY:
        push_construct(context, kind, token, NULL);
        break;
    case TOKEN_STATE:
        push_construct(context, kind, token, token + 1);
        break;
    case TOKEN_TRANSITION:
    case TOKEN_ENTRY:
    case TOKEN_EXIT:
        push_construct(context, kind, token, token);
        context->in_chart_member = true;
        break;
    case TOKEN_IF:
    case TOKEN_FOR:
    case TOKEN_WHEN:
    case TOKEN_WHILE:
        if (context->previous == TOKEN_END)
            close_innermost(context);
        else if (!context->phrase)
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
        if (token_kind_begins_class(kind))
            open_class(context, token);
        break;
    }
}

/* Sections and phrases */

static SectionKind section_after(SectionKind section, TokenKind kind)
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

static bool ends_phrase(const SyntaxContext *context, const Token *token, TokenKind kind)
{
    switch (kind) {
    case TOKEN_SEMICOLON:
        return !context_in_brackets(context);
    case TOKEN_THEN:
        return context->pending_thens == 0;
    case TOKEN_ELSE:
    case TOKEN_STRING: /* the description string of a class */
        return !context->phrase;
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

static void update_phrase(SyntaxContext *context, const Token *token, TokenKind kind)
{
    if (ends_phrase(context, token, kind)) {
        context->phrase = NULL;
        context->pending_thens = 0;
    } else if (!context->phrase) {
        context->phrase = token;
    } else if (kind == TOKEN_IF || kind == TOKEN_ELSEIF) {
        context->pending_thens++;
    } else if (kind == TOKEN_THEN) {
        context->pending_thens--;
    }
}

TokenKind context_read(SyntaxContext *context, const Token *token)
{
    TokenKind kind = contextual_kind(context, token);
    update_nesting(context, token, kind);
    update_phrase(context, token, kind);
    context->section = section_after(context->section, kind);
    context->previous = kind;
    return kind;
}
