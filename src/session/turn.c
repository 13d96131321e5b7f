#include "session/turn.h"

#include "base/limit.h"
#include "flatten/function/function.h"

#define SCOPE_NAME "'the prompt'"

Name plain_name(const AstExpr *expr)
{
    if (expr->kind != AST_REFERENCE || expr->path.global || expr->path.parts.count != 1)
        return NULL;
    const AstPart *part = expr->path.parts.items;
    return part->subscripts.count == 0 ? part->name : NULL;
}

/* Names */

Named *turn_named(Turn *turn, Name name)
{
    uint32_t index = map_get(&turn->by_name, name->id);
    return index == NO_INDEX ? NULL : &turn->named.items[index];
}

const Value *turn_name(Turn *turn, Named named)
{
    Named *earlier = turn_named(turn, named.name);
    if (earlier) {
        *earlier = named;
    } else {
        map_put(turn->fl.scratch, &turn->by_name, named.name->id, turn->named.count);
        VEC_PUSH(turn->fl.scratch, turn->named, named);
    }
    return named.value;
}

const Value *turn_hold(Turn *turn, const Value *constant, Name name)
{
    if (constant->rank == 0 || value_has_fields(constant))
        return constant;
    Value *local = value_copy(&turn->fl, value_over_locals(&turn->fl, constant, name->text));
    local->dimensions = constant->dimensions;
    VEC_PUSH(turn->fl.ir->arena, turn->prologue,
             statement_assign(turn->span, local->expr, constant->expr));
    return local;
}

/* Its text fails only if a class in it has been defined anew. */
const Value *turn_recall(Turn *turn, Name name)
{
    Flattener *fl = &turn->fl;
    const Item *variable = shelf_find(&turn->session->variables, name->text);
    if (!variable)
        return NULL;
    const char *label = text_format(fl->scratch, "<value of %s>", name->text);
    const AstExpr *expr = parse_expression(
        fl->parser, source_from_text(fl->scratch, label, text_string(&variable->text)));
    Context alone = turn->body.context;
    alone.surroundings = NULL;
    return expr ? lower(&alone, expr) : NULL;
}

static const Value *find(Surroundings *self, Name name)
{
    Turn *turn = (Turn *)self;
    const Named *named = turn_named(turn, name);
    if (named)
        return named->value;
    const Value *value = turn_recall(turn, name);
    return value ? turn_name(turn, (Named){name, turn_hold(turn, value, name), false}) : NULL;
}

static void offer_names(Surroundings *self, Nearest *nearest)
{
    const Session *session = ((Turn *)self)->session;
    VEC_EACH (variable, session->variables.items)
        nearest_offer(nearest, variable->name->text);
    VEC_EACH (column, session->result)
        nearest_offer(nearest, column->name);
}

/* Starting */

/* An empty function that holds the imports. */
static Instance *scope_class_for(Turn *turn, const char *imports)
{
    Flattener *fl = &turn->fl;
    Text text = {.arena = fl->scratch};
    text_add(&text, "impure function " SCOPE_NAME "\n");
    VEC_EACH (import, turn->session->imports.items)
        text_add(&text, text_string(&import->text));
    text_addf(&text, "%send " SCOPE_NAME ";\n", imports);

    Name name = name_of(fl->parser->names, SCOPE_NAME);
    library_add_class(turn->fl.library, name,
                      source_from_text(fl->parser->arena, "<imports>", text_string(&text)));
    Instance *class = tree_find_class(fl->tree, (NameList){&name, 1, 1}, turn->span);
    return class && instance_contents(fl->tree, class) ? class : NULL;
}

Turn *turn_new(Session *session, Library *library, const Listener *listener, Span span,
               const char *imports)
{
    const Parser *parser = library_parser(library);
    Turn *turn = ARENA_NEW(parser->arena, Turn);
    *turn = (Turn){.surroundings = {find, lower_column, offer_names},
                   .session = session,
                   .fl = flattener_start(parser->arena, library, parser->diags),
                   .span = span,
                   .sees_result = true};
    Flattener *fl = &turn->fl;
    evaluator_attend(fl->evaluator, listener->interrupt, listener->printer);
    fl->root = scope_class_for(turn, imports);
    if (!fl->root)
        return NULL;
    turn->body = (Body){.context = {.fl = fl,
                                    .scope = instance_scope(fl->tree, fl->root),
                                    .frame = frame_new(fl, fl->root, (ValueList){0}, span),
                                    .surroundings = &turn->surroundings,
                                    .no_events = true,
                                    .in_algorithm = true},
                        .statements = &turn->statements};
    return turn;
}

/* Running */

static bool check_spellable(Turn *turn, const Value *value)
{
    ValueList leaves = {0};
    value_leaves(&turn->fl, value, &leaves);
    bool is_spellable = value->type.kind != KIND_FUNCTION;
    VEC_EACH (leaf, leaves)
        is_spellable &= (*leaf)->type.kind != KIND_OBJECT;
    if (is_spellable)
        return true;
    Diags *diags = turn->fl.diags;
    if (value->type.kind == KIND_FUNCTION) {
        diag_error(diags, turn->span, "a function has no value until it is called");
        diag_hint(diags, "put its arguments in parentheses after it; `describe` lists them");
    } else {
        diag_unsupported(diags, turn->span, "external objects as values at the prompt");
    }
    return false;
}

static bool check_size(Turn *turn, const Value *value)
{
    double items = 1;
    for (uint32_t i = 0, count; i < value->rank; i++)
        if (dimension_count(&turn->fl, value->dimensions[i], &count))
            items *= count;
    if (items > LIMIT_PRINTED_ITEMS)
        diag_error(turn->fl.diags, turn->span,
                   "this array has %.0f items, and the limit at the prompt is %d", items,
                   LIMIT_PRINTED_ITEMS);
    return items <= LIMIT_PRINTED_ITEMS;
}

bool turn_run(Turn *turn, ValueList values)
{
    Flattener *fl = &turn->fl;
    Function function = {.span = turn->span, .body = turn->prologue};
    ValueList results = {0};
    VEC_EACH (value, values) {
        if (!check_spellable(turn, *value) || !check_size(turn, *value))
            return false;
        VEC_PUSH(fl->scratch, results, value_over_locals(fl, *value, "value"));
        value_exprs(fl, VEC_LAST(results), &function.outputs);
    }
    assign_values(&turn->body, results, values, turn->span);
    VEC_EACH (statement, turn->statements)
        VEC_PUSH(fl->ir->arena, function.body, *statement);

    ExprId *literals = ARENA_ARRAY(fl->scratch, ExprId, function.outputs.count);
    if (fl->diags->errors || !evaluator_call(fl->evaluator, &function, literals))
        return false;
    for (uint32_t i = 0; i < values.count; i++) {
        ExprList leaves = {0};
        value_exprs(fl, results.items[i], &leaves);
        values.items[i] = value_substitute(fl, results.items[i], leaves, literals);
        literals += leaves.count;
    }
    return true;
}

bool turn_assign(Turn *turn, NameList names, ValueList values)
{
    Flattener *fl = &turn->fl;
    if (!turn_run(turn, values))
        return false;
    const char **texts = ARENA_ARRAY(fl->scratch, const char *, names.count);
    for (uint32_t i = 0; i < names.count; i++) {
        texts[i] = spell(fl, values.items[i], SPELL_EXACT);
        if (!texts[i]) {
            diag_error(fl->diags, turn->span, "'%s' would hold a number that is not finite",
                       names.items[i]->text);
            return false;
        }
    }
    for (uint32_t i = 0; i < names.count; i++)
        shelf_put(turn->session, &turn->session->variables, names.items[i]->text,
                  value_type_name(fl, values.items[i]), texts[i]);
    return true;
}
