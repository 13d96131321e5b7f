#include "diagram/links.h"

#include "ast/print.h"
#include "ast/walk.h"

typedef struct {
    const Browser *browser;
    Arena *arena;
    const Contents *model;
    MemberList members;
    Map by_name;
    LinkList links;
    Scope *scope; /* of the text that is being read */
    bool in_action;
} Finder;

typedef struct {
    End end;
    AstPrefixes causality;
} Mention;
typedef VEC(Mention) MentionList;

enum {
    CAUSALITY = AST_PREFIX_INPUT | AST_PREFIX_OUTPUT
};

/* Mentions */

/* A connector has the direction that all its members agree on. */
static AstPrefixes causality_of(Tree *tree, Instance *instance)
{
    const Contents *contents = instance ? instance_contents(tree, instance) : NULL;
    if (!contents)
        return 0;
    if (contents->prefixes & CAUSALITY || contents->restriction != AST_IS_CONNECTOR)
        return contents->prefixes & CAUSALITY;
    AstPrefixes shared = contents->components.count ? CAUSALITY : 0;
    VEC_EACH (member, contents->components)
        shared &= causality_of(tree, *member);
    return shared;
}

static bool is_part(const Finder *finder, uint32_t member)
{
    return finder->members.items[member].role == ROLE_PART;
}

/* False for a name that is no member, and for the model's parameters, which link nothing. */
static bool resolve(const Finder *finder, const AstPath *path, Mention *mention)
{
    Tree *tree = finder->browser->tree;
    uint32_t member = map_get(&finder->by_name, path->parts.items[0].name->id);
    if (member == NO_INDEX || path->global || finder->members.items[member].role < ROLE_CONNECTOR)
        return false;
    Instance *named = finder->model->components.items[member];
    for (uint32_t i = 1; named && i < path->parts.count; i++)
        named = instance_member(tree, named, path->parts.items[i].name);

    Text port = {.arena = finder->arena};
    ast_print_path(&port, path);
    const char *rest = text_string(&port) + path->parts.items[0].name->length;
    *mention = (Mention){{member, plain_words(finder->arena, rest + (*rest == '.'))},
                         causality_of(tree, named)};
    return true;
}

static void collect(const Finder *finder, const AstExpr *expr, MentionList *mentions)
{
    Mention mention;
    if (expr->kind == AST_REFERENCE && resolve(finder, &expr->path, &mention))
        VEC_PUSH(finder->arena, *mentions, mention);
    AstExprList operands = ast_operands(finder->arena, expr);
    VEC_EACH (operand, operands)
        collect(finder, *operand, mentions);
}

/* Seen from inside, the model's own inputs give values and its outputs take them. */
static bool takes_value(const Finder *finder, Mention mention)
{
    return mention.causality ==
           (is_part(finder, mention.end.member) ? AST_PREFIX_INPUT : AST_PREFIX_OUTPUT);
}

static bool gives_value(const Finder *finder, Mention mention)
{
    return mention.causality && !takes_value(finder, mention);
}

/* Links */

static void add_link(Finder *finder, LinkKind kind, End from, End to)
{
    VEC_PUSH(finder->arena, finder->links, (Link){kind, from, to, finder->in_action});
}

/* The equation is taken to be about the input that it feeds, or else the first thing it mentions.
 */
static void link_equation(Finder *finder, MentionList mentions, uint32_t on_left)
{
    if (!mentions.count)
        return;
    bool is_mirrored = mentions.count == 2 && takes_value(finder, mentions.items[1]) &&
                       gives_value(finder, mentions.items[0]);
    Mention subject = mentions.items[is_mirrored];
    bool is_fed = is_mirrored || (on_left == 1 && takes_value(finder, subject));
    VEC_EACH (other, mentions)
        if (other->end.member != subject.end.member)
            add_link(finder,
                     is_fed || (on_left == 1 && gives_value(finder, *other)) ? LINK_SIGNAL
                                                                             : LINK_EQUATION,
                     other->end, subject.end);
}

static void link_connection(Finder *finder, const AstClause *connection)
{
    Mention left;
    Mention right;
    if (scope_drops_connection(finder->scope, connection) ||
        !resolve(finder, &connection->pair.left->path, &left) ||
        !resolve(finder, &connection->pair.right->path, &right))
        return;
    bool is_mirrored =
        gives_value(finder, right) || (takes_value(finder, left) && !takes_value(finder, right));
    add_link(finder, left.causality || right.causality ? LINK_SIGNAL : LINK_CONNECTOR,
             is_mirrored ? right.end : left.end, is_mirrored ? left.end : right.end);
}

/* A modifier is an equation for `path`, which its arguments extend. */
static void link_modification(Finder *finder, AstPath path, const AstModification *modification)
{
    if (!modification)
        return;
    Mention subject;
    if (modification->value && path.parts.count && resolve(finder, &path, &subject)) {
        MentionList mentions = {0};
        VEC_PUSH(finder->arena, mentions, subject);
        collect(finder, modification->value, &mentions);
        link_equation(finder, mentions, 1);
    }
    VEC_EACH (argument, modification->arguments) {
        AstPath longer = {0};
        VEC_EACH (part, path.parts)
            VEC_PUSH(finder->arena, longer.parts, *part);
        VEC_EACH (part, (*argument)->name.parts)
            VEC_PUSH(finder->arena, longer.parts, *part);
        link_modification(finder, longer, (*argument)->modification);
    }
}

/* What else an action assigns is a jump of one instant, which links nothing. */
static void link_pair(Finder *finder, const AstExpr *left, const AstExpr *right)
{
    if (right->kind == AST_NEW && left->kind == AST_REFERENCE)
        link_modification(finder, left->path, right->creation.modification);
    if (finder->in_action)
        return;
    MentionList mentions = {0};
    collect(finder, left, &mentions);
    uint32_t on_left = mentions.count;
    collect(finder, right, &mentions);
    link_equation(finder, mentions, on_left);
}

static void link_clauses(Finder *finder, AstClauseList clauses)
{
    VEC_EACH (item, clauses) {
        const AstClause *clause = *item;
        switch (clause->kind) {
        case AST_CLAUSE_EQUALS:
        case AST_CLAUSE_ASSIGN:
            link_pair(finder, clause->pair.left, clause->pair.right);
            break;
        case AST_CLAUSE_CONNECT:
            link_connection(finder, clause);
            break;
        case AST_CLAUSE_IF:
        case AST_CLAUSE_WHEN:
        case AST_CLAUSE_WHILE:
            VEC_EACH (branch, clause->branches)
                link_clauses(finder, branch->body);
            break;
        case AST_CLAUSE_FOR:
            link_clauses(finder, clause->loop.body);
            break;
        case AST_CLAUSE_CALL:
        case AST_CLAUSE_BREAK:
        case AST_CLAUSE_RETURN:
            break;
        }
    }
}

static void link_actions(Finder *finder, const AstState *state)
{
    link_clauses(finder, state->entry);
    link_clauses(finder, state->exit);
    VEC_EACH (transition, state->transitions)
        link_clauses(finder, (*transition)->action);
    VEC_EACH (class, state->classes)
        link_actions(finder, *class);
}

static void link_declarations(Finder *finder, const AstClass *class)
{
    link_modification(finder, (AstPath){0}, class->base.modification);
    VEC_EACH (item, class->elements) {
        const AstElement *element = *item;
        AstPart name = {.name = element->name};
        if (element->kind == AST_ELEMENT_COMPONENT)
            link_modification(finder, (AstPath){.parts = {&name, 1, 1}},
                              element->component.modification);
        else if (element->kind == AST_ELEMENT_EXTENDS)
            link_modification(finder, (AstPath){0}, element->base.modification);
    }
}

LinkList links_find(const Browser *browser, const Contents *model, MemberList members)
{
    Finder finder = {browser, browser->arena, model, .members = members};
    for (uint32_t i = 0; i < members.count; i++)
        map_put(finder.arena, &finder.by_name, model->components.items[i]->name->id, i);
    VEC_EACH (class, model->lineage)
        link_declarations(&finder, class->definition);
    VEC_EACH (section, model->sections) {
        finder.scope = section->scope;
        if (!section->section->is_initial)
            link_clauses(&finder, section->section->clauses);
    }
    finder.in_action = true;
    VEC_EACH (chart, model->charts) {
        finder.scope = chart->scope;
        link_actions(&finder, chart->chart);
    }
    return finder.links;
}
