/* What legal classes come to. */
#include "instancing.h"

#include <string.h>

static Instance *below(const Subject *subject, Instance *instance, const char *path)
{
    while (instance && *path) {
        size_t length = strcspn(path, ".");
        Name name = name_intern(subject->parser.names, path, length);
        instance = instance_member(subject->tree, instance, name);
        path += length + (path[length] == '.');
    }
    ck_assert_ptr_nonnull(instance);
    return instance;
}

static Instance *at(const Subject *subject, const char *path)
{
    return below(subject, subject->root, path);
}

static const InstanceContents *contents_of(const Subject *subject, Instance *instance)
{
    const InstanceContents *contents = instance_contents(subject->tree, instance);
    ck_assert_ptr_nonnull(contents);
    ck_assert_uint_eq(subject->parser.diags->errors, 0);
    return contents;
}

static const InstanceContents *contents_at(const Subject *subject, const char *path)
{
    return contents_of(subject, at(subject, path));
}

/* The expression, then its selectors, then a star for each dimension that it is spread over. */
static const char *binding_text(const Binding *binding)
{
    Text text = {.arena = unit_arena()};
    if (binding->value.expr)
        ast_print_expr(&text, binding->value.expr);
    VEC_EACH (selector, binding->selectors) {
        if (selector->kind == SELECT_FIELD)
            text_addf(&text, ".%s", selector->field->text);
        else if (selector->kind == SELECT_INDEX)
            text_addf(&text, "[%u]", selector->index);
        else
            text_add(&text, "[:]");
    }
    text_add(&text, repeated("*", binding->repeated_rank));
    return text_string(&text);
}

static const char *value_at(const Subject *subject, const char *path)
{
    return binding_text(&contents_at(subject, path)->binding);
}

static const char *attribute_at(const Subject *subject, const char *path, Attribute attribute)
{
    return binding_text(&contents_at(subject, path)->attributes[attribute]);
}

/* The path of what the binding at `path`, a simple name, refers to. */
static const char *referent(const Subject *subject, const char *path)
{
    ScopedExpr value = contents_at(subject, path)->binding.value;
    Instance *found = scope_lookup(subject->tree, value.scope, value.expr->path.parts.items, false);
    ck_assert_ptr_nonnull(found);
    return instance_path(subject->tree, found);
}

START_TEST(the_outermost_modifier_wins)
{
    Subject s = instantiate("model A Real x(start = 1, min = 2) = 3, y = 4, z = 5; end A;"
                            "model B extends A(x(start = 6), y = 7); end B;"
                            "model M B b(x.min = 8, z = break); end M;",
                            "b.y = 9");
    ck_assert_str_eq(value_at(&s, "b.x"), "3");
    ck_assert_str_eq(attribute_at(&s, "b.x", ATTRIBUTE_START), "6");
    ck_assert_str_eq(attribute_at(&s, "b.x", ATTRIBUTE_MIN), "8");
    ck_assert_str_eq(value_at(&s, "b.y"), "9");
    ck_assert_str_eq(value_at(&s, "b.z"), "");
}
END_TEST

START_TEST(a_modifier_is_read_where_it_is_written)
{
    Subject s = instantiate("model A Real k, x = k, y, z; end A;"
                            "model M Real k; model B = A(z = k); B b(y = k); end M;",
                            NULL);
    ck_assert_str_eq(referent(&s, "b.x"), "b.k");
    ck_assert_str_eq(referent(&s, "b.y"), "k");
    ck_assert_str_eq(referent(&s, "b.z"), "k");
}
END_TEST

START_TEST(a_base_does_not_see_what_is_added_to_it)
{
    Subject s =
        instantiate("model M package P constant Real c = 1; model A Real x = c; end A; end P;"
                    "  extends P.A; Real c; end M;",
                    NULL);
    ck_assert_str_eq(referent(&s, "x"), "M.P.c");
}
END_TEST

START_TEST(modifiers_are_split_over_arrays_except_with_each)
{
    Subject s = instantiate("model A Real x, y, z; end A; model B = A(z = c);"
                            "model M B b[2, 3](x = v, each y = w); end M;",
                            NULL);
    Instance *element = instance_element(s.tree, at(&s, "b"), (uint32_t[]){2, 1}, "[2,1]");
    Instance *x = below(&s, element, "x");
    ck_assert_str_eq(instance_path(s.tree, x), "b[2,1].x");
    ck_assert_str_eq(binding_text(&contents_of(&s, x)->binding), "v[2][1]");
    ck_assert_str_eq(value_at(&s, "b.x"), "v[:][:]");
    ck_assert_str_eq(value_at(&s, "b.y"), "w");
    ck_assert_str_eq(value_at(&s, "b.z"), "c");
    ck_assert_ptr_eq(instance_element(s.tree, at(&s, "b"), (uint32_t[]){2, 1}, "[2,1]"), element);
}
END_TEST

START_TEST(attributes_are_spread_over_the_dimensions_that_they_do_not_see)
{
    Subject s = instantiate("type Low = Real(min = a); type Triple = Low[3](start = b);"
                            "model M Triple x[2](each max = c, nominal = d); end M;",
                            NULL);
    ck_assert_uint_eq(contents_at(&s, "x")->dimensions.count, 2);
    ck_assert_str_eq(attribute_at(&s, "x", ATTRIBUTE_MIN), "a**");
    ck_assert_str_eq(attribute_at(&s, "x", ATTRIBUTE_START), "b*");
    ck_assert_str_eq(attribute_at(&s, "x", ATTRIBUTE_MAX), "c**");
    ck_assert_str_eq(attribute_at(&s, "x", ATTRIBUTE_NOMINAL), "d");
}
END_TEST

START_TEST(a_record_passes_its_value_and_prefixes_to_its_fields)
{
    Subject s = instantiate("record P Real x = 1, y = 2; constant Integer n = 3; end P;"
                            "record Line P ends[2]; end Line;"
                            "model M parameter Line a = b; P p(x = 4) = q; end M;",
                            "p.y = 5");
    ck_assert_str_eq(value_at(&s, "a.ends.x"), "b.ends[:].x");
    ck_assert(contents_at(&s, "a.ends.x")->prefixes & AST_PREFIX_PARAMETER);
    ck_assert_str_eq(value_at(&s, "p.x"), "q.x");
    ck_assert_str_eq(value_at(&s, "p.y"), "5");
    ck_assert_str_eq(value_at(&s, "p.n"), "q.n");
}
END_TEST

START_TEST(a_class_inherited_twice_counts_once)
{
    Subject s = instantiate("model A Real a; equation a = 1; end A;"
                            "model B extends A; Real b; end B; model C Real c; extends A; end C;"
                            "model M Real m; extends B; extends C; Real n; end M;",
                            NULL);
    const InstanceContents *contents = contents_at(&s, "");
    Text names = {.arena = unit_arena()};
    VEC_EACH (component, contents->components)
        text_add(&names, (*component)->name->text);
    ck_assert_str_eq(text_string(&names), "mabcn");
    ck_assert_uint_eq(contents->sections.count, 1);
}
END_TEST

START_TEST(a_redeclaration_keeps_only_the_constraining_modifiers)
{
    Subject s = instantiate("model A Real x, y; end A; model B extends A; end B;"
                            "model H replaceable A free[2](each x = 1) if c;"
                            "  replaceable A bound(x = 2) constrainedby A(y = 3); end H;"
                            "model M extends H(redeclare B free, redeclare B bound); end M;",
                            NULL);
    const InstanceContents *free = contents_at(&s, "free");
    ck_assert(name_is(free->type->name, "B"));
    ck_assert_uint_eq(free->dimensions.count, 1);
    ck_assert_ptr_nonnull(free->condition.expr);
    ck_assert_str_eq(value_at(&s, "free.x"), "1");
    ck_assert_str_eq(value_at(&s, "bound.x"), "");
    ck_assert_str_eq(value_at(&s, "bound.y"), "3");
}
END_TEST

START_TEST(only_redeclare_changes_what_a_base_sees)
{
    Subject s = instantiate("model A replaceable record R end R; replaceable record S end S;"
                            "  R r; S s; end A;"
                            "model M extends A; redeclare record extends R Real x; end R;"
                            "  record extends S Real x; end S; S t; end M;",
                            NULL);
    ck_assert_uint_eq(contents_at(&s, "r")->components.count, 1);
    ck_assert_uint_eq(contents_at(&s, "s")->components.count, 0);
    ck_assert_uint_eq(contents_at(&s, "t")->components.count, 1);
}
END_TEST

START_TEST(all_who_rename_a_package_share_its_members)
{
    Subject s = instantiate("package Water function f end f; end Water;"
                            "model Pipe replaceable package Medium = Water; end Pipe;"
                            "model M Pipe a, b; end M;",
                            NULL);
    ck_assert_ptr_eq(at(&s, "a.Medium.f"), at(&s, "b.Medium.f"));
}
END_TEST

START_TEST(an_outer_is_the_nearest_inner)
{
    Subject s = instantiate("model A outer Real g; Real x = g; end A;"
                            "model B inner outer Real g = g; A a; end B;"
                            "model M inner Real g; A a; B b; end M;",
                            NULL);
    ck_assert_str_eq(referent(&s, "a.x"), "g");
    ck_assert_str_eq(referent(&s, "b.a.x"), "b.g");
    ck_assert_str_eq(referent(&s, "b.g"), "g");
}
END_TEST

START_TEST(outers_without_an_inner_share_one_with_a_warning)
{
    Subject s = instantiate("model A outer parameter Real g; end A; model M A a, b; end M;", NULL);
    Instance *inner = instance_resolve(s.tree, at(&s, "a.g"));
    ck_assert_ptr_eq(instance_resolve(s.tree, at(&s, "b.g")), inner);
    ck_assert_uint_eq(tree_implicit_inners(s.tree).count, 1);
    ck_assert_str_eq(instance_path(s.tree, inner), "g");
    ck_assert_uint_eq(s.parser.diags->list.count, 1);
    ck_assert_int_eq(s.parser.diags->list.items[0].kind, DIAG_WARNING);
}
END_TEST

START_TEST(break_removes_components_and_connections)
{
    Subject s = instantiate("connector C end C; model A C a, b, c, d;"
                            "  equation connect(a, b); connect(b, c); connect(c, d); end A;"
                            "model M extends A(break a, break connect(d,c)); end M;",
                            NULL);
    const InstanceContents *contents = contents_at(&s, "");
    ck_assert_uint_eq(contents->components.count, 3);
    ScopedSection equations = contents->sections.items[0];
    const AstClause *const *connects = equations.section->clauses.items;
    ck_assert(scope_drops_connection(equations.scope, connects[0]));
    ck_assert(!scope_drops_connection(equations.scope, connects[1]));
    ck_assert(scope_drops_connection(equations.scope, connects[2]));
}
END_TEST

START_TEST(a_package_may_extend_its_own_member)
{
    Subject s = instantiate("package P extends P.Base; package Base constant Real c = 1; end Base;"
                            "end P; model M package Q = P; end M;",
                            NULL);
    ck_assert_str_eq(value_at(&s, "Q.c"), "1");
}
END_TEST

UNIT_SUITE("instance", the_outermost_modifier_wins, a_modifier_is_read_where_it_is_written,
           a_base_does_not_see_what_is_added_to_it,
           modifiers_are_split_over_arrays_except_with_each,
           attributes_are_spread_over_the_dimensions_that_they_do_not_see,
           a_record_passes_its_value_and_prefixes_to_its_fields,
           a_class_inherited_twice_counts_once,
           a_redeclaration_keeps_only_the_constraining_modifiers,
           only_redeclare_changes_what_a_base_sees, all_who_rename_a_package_share_its_members,
           an_outer_is_the_nearest_inner, outers_without_an_inner_share_one_with_a_warning,
           break_removes_components_and_connections, a_package_may_extend_its_own_member)
