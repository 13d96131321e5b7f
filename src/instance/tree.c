/* Creates the nodes of the instance tree: the predefined classes, the top-level classes, the root
 * and the elements of arrays. It also prints their full names.
 *
 * Each member is created only once. One hash table for the whole tree maps a scope and a name to
 * the instance. */
#include "instance/node.h"

static Instance *node_new(InstanceTree *tree, InstanceKind kind, Name name, Instance *parent)
{
    Instance *instance = ARENA_NEW(tree->arena, Instance);
    *instance = (Instance){.kind = kind,
                           .id = tree->instances.count,
                           .name = name,
                           .parent = parent,
                           .state = ARENA_NEW(tree->arena, InstanceState)};
    if (parent)
        instance->state->depth = (uint16_t)(parent->state->depth + (kind != INSTANCE_ELEMENT));
    VEC_PUSH(tree->arena, tree->instances, instance);
    return instance;
}

Instance *node_declare(InstanceTree *tree, Instance *parent, ScopedElement declared)
{
    const AstElement *element = declared.element;
    bool is_class = element->kind == AST_ELEMENT_CLASS;
    Instance *instance =
        node_new(tree, is_class ? INSTANCE_CLASS : INSTANCE_COMPONENT, element->name, parent);
    instance->declaration = element;
    instance->scope = declared.scope;
    instance->span = element->name_span;
    instance->is_protected = element->prefixes & AST_PREFIX_PROTECTED;
    instance->is_final = element->prefixes & AST_PREFIX_FINAL;
    instance->state->prefixes = element->prefixes;
    if (is_class)
        instance->state->definition =
            parse_deferred(library_parser(tree->library), element->definition);
    instance->state->folder = declared.folder;
    return instance;
}

Instance *tree_cached_member(const InstanceTree *tree, const Map *members, Name name)
{
    uint32_t id = map_get(members, name->id);
    return id == NO_INDEX ? NULL : tree->instances.items[id];
}

void tree_cache_member(InstanceTree *tree, Map *members, Name name, const Instance *instance)
{
    map_put(tree->arena, members, name->id, instance->id);
}

/* The top of the tree */

static AstClass *predefine(InstanceTree *tree, const char *text, AstRestriction restriction,
                           UnderlyingType underlying)
{
    Name name = name_of(tree->names, text);
    AstClass *definition = ARENA_NEW(tree->arena, AstClass);
    *definition = (AstClass){.restriction = restriction, .name = name};
    Instance *class = node_new(tree, INSTANCE_CLASS, name, NULL);
    class->state->definition = definition;
    class->state->contents.underlying = underlying;
    map_put(tree->arena, &tree->predefined, name->id, class->id);
    return definition;
}

static void predefine_enumeration(InstanceTree *tree, const char *text, const char *const *literals)
{
    AstClass *definition = predefine(tree, text, AST_IS_TYPE, UNDERLYING_ENUMERATION);
    definition->form = AST_CLASS_ENUMERATION;
    for (; *literals; literals++)
        VEC_PUSH(tree->arena, definition->literals,
                 (AstLiteral){.name = name_of(tree->names, *literals)});
}

InstanceTree *tree_new(Arena *arena, Library *library)
{
    const Parser *parser = library_parser(library);
    InstanceTree *tree = ARENA_NEW(arena, InstanceTree);
    *tree = (InstanceTree){.arena = arena,
                           .diags = parser->diags,
                           .names = parser->names,
                           .library = library,
                           .cache = {.arena = arena, .diags = parser->diags}};
    for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++)
        tree->attribute_names[attribute] = name_of(tree->names, attribute_spelling(attribute));

    predefine(tree, "Real", AST_IS_TYPE, UNDERLYING_REAL);
    predefine(tree, "Integer", AST_IS_TYPE, UNDERLYING_INTEGER);
    predefine(tree, "Boolean", AST_IS_TYPE, UNDERLYING_BOOLEAN);
    predefine(tree, "String", AST_IS_TYPE, UNDERLYING_STRING);
    predefine(tree, "Clock", AST_IS_TYPE, UNDERLYING_CLOCK);
    predefine(tree, "ExternalObject", AST_IS_CLASS, UNDERLYING_EXTERNAL_OBJECT);
    predefine_enumeration(
        tree, "StateSelect",
        (const char *const[]){"never", "avoid", "default", "prefer", "always", NULL});
    predefine_enumeration(tree, "AssertionLevel", (const char *const[]){"warning", "error", NULL});
    return tree;
}

Instance *predefined_class(const InstanceTree *tree, Name name)
{
    uint32_t id = map_get(&tree->predefined, name->id);
    return id == NO_INDEX ? NULL : tree->instances.items[id];
}

Instance *top_level_class(InstanceTree *tree, Name name)
{
    Instance *class = tree_cached_member(tree, &tree->top_level, name);
    if (class)
        return class;
    DiagMark mark = diag_mark(tree->diags);
    StoredClass stored = library_find(tree->library, NULL, name);
    if (!stored.element)
        return NULL;
    class =
        member_create(tree, (ScopedElement){.element = stored.element, .folder = stored.folder});
    if (!diag_failed_since(tree->diags, mark))
        tree_cache_member(tree, &tree->top_level, name, class);
    return class;
}

Instance *global_class(InstanceTree *tree, Name name)
{
    Instance *class = top_level_class(tree, name);
    return class ? class : predefined_class(tree, name);
}

static void report_no_class(InstanceTree *tree, Instance *package, Name name, Span span)
{
    Nearest nearest = {.wanted = name->text};
    DiagKind kind = span.source ? DIAG_WRONG_MODEL : DIAG_WRONG_REQUEST;
    if (package) {
        diag_report(tree->diags, kind, span, "'%s' has no class '%s'", instance_path(tree, package),
                    name->text);
        scope_offer_members(tree, package->state->scope, &nearest);
    } else {
        diag_report(tree->diags, kind, span, "cannot find a class or library named '%s'",
                    name->text);
        diag_hint(tree->diags, "%s", library_missing_hint(tree->library, name));
        scope_offer_names(tree, NULL, &nearest);
    }
    diag_suggest(tree->diags, &nearest);
}

Instance *tree_find_class(InstanceTree *tree, NameList path, Span span)
{
    Instance *class = NULL;
    VEC_EACH (name, path) {
        DiagMark mark = diag_mark(tree->diags);
        Instance *next = class ? instance_member(tree, class, *name) : top_level_class(tree, *name);
        if (diag_failed_since(tree->diags, mark))
            return NULL;
        if (!next || next->kind != INSTANCE_CLASS) {
            report_no_class(tree, class, *name, span);
            return NULL;
        }
        class = next;
    }
    return class;
}

Instance *tree_instantiate(InstanceTree *tree, Instance *class, AstArgumentList overrides)
{
    DiagMark mark = diag_mark(tree->diags);
    Instance *root = node_new(tree, INSTANCE_COMPONENT, name_of(tree->names, ""), NULL);
    root->declaration = class->declaration;
    root->scope = class->scope;
    root->span = class->span;
    root->state->contents.type = class;
    tree->root = root;
    tree->implicit_by_name = (Map){0};
    tree->implicit_inners = (InstanceList){0};

    /* The overrides are looked up in the model's own scope, which exists only after it has been
     * expanded. */
    ModifierLayer *layer = ARENA_NEW(tree->arena, ModifierLayer);
    *layer = (ModifierLayer){.modifier = modifier_of_arguments(&tree->cache, overrides),
                             .is_override = true};
    root->state->layers = layer->modifier ? layer : NULL;
    if (!instance_expand(tree, root) || diag_failed_since(tree->diags, mark))
        return NULL;
    layer->scope = root->state->scope;
    return root;
}

/* Elements of arrays */

Instance *instance_element(InstanceTree *tree, Instance *array, const uint32_t *subscripts,
                           const char *label)
{
    if (!instance_expand(tree, array))
        return NULL;
    Name name = name_of(tree->names, label);
    Instance *element = tree_cached_member(tree, &array->state->scope->members, name);
    if (element)
        return element;

    element = node_new(tree, INSTANCE_ELEMENT, array->name, array);
    element->declaration = array->declaration;
    element->scope = array->scope;
    element->span = array->span;
    element->is_protected = array->is_protected;
    element->is_final = array->is_final;
    element->state->layers = array->state->layers;
    element->state->prefixes = array->state->prefixes;
    uint32_t rank = array->state->contents.dimensions.count;
    ElementPosition position = {name, ARENA_COPY(tree->arena, uint32_t, subscripts, rank)};
    element->state->position = ARENA_COPY(tree->arena, ElementPosition, &position, 1);
    tree_cache_member(tree, &array->state->scope->members, name, element);
    return element;
}

/* Names */

static void add_path(Text *text, const Instance *instance)
{
    const Instance *parent = instance->parent;
    if (parent && !parent->name->length && instance->kind == INSTANCE_CLASS)
        parent = parent->state->contents.type;
    if (parent)
        add_path(text, parent);
    if (instance->kind == INSTANCE_ELEMENT) {
        text_add(text, instance->state->position->label->text);
        return;
    }
    if (text->length)
        text_add(text, ".");
    text_add(text, instance->name->text);
}

const char *instance_path(InstanceTree *tree, const Instance *instance)
{
    Text text = {.arena = tree->arena};
    add_path(&text, instance);
    return text_string(&text);
}

const char *kind_spelling(AstRestriction restriction, AstPrefixes class_prefixes)
{
    if (class_prefixes & AST_PREFIX_EXPANDABLE)
        return "expandable connector";
    if (class_prefixes & AST_PREFIX_OPERATOR && restriction == AST_IS_RECORD)
        return "operator record";
    return ast_restriction_spelling(restriction);
}
