/* What the instance tree refuses, and in which words. */
#include "instancing.h"

#include <string.h>

typedef struct {
    const char *words; /* of the first error or its hint */
    const char *elements;
} Fault;

static void open_all(InstanceTree *tree, Instance *instance)
{
    instance = instance ? instance_resolve(tree, instance) : NULL;
    const InstanceContents *contents = instance ? instance_contents(tree, instance) : NULL;
    if (contents && instance_check_not_partial(tree, instance))
        VEC_EACH (component, contents->components)
            open_all(tree, *component);
}

static Subject model_of(const char *elements, const char *override)
{
    return instantiate(text_format(unit_arena(), "model M %s end M;", elements), override);
}

static void assert_first_error(const Subject *subject, DiagKind kind, const char *words)
{
    open_all(subject->tree, subject->root);
    VEC_EACH (found, subject->parser.diags->list) {
        if (found->kind <= DIAG_WARNING)
            continue;
        const char *text =
            text_format(unit_arena(), "%s; %s", found->text, found->hint ? found->hint : "");
        ck_assert_msg(strstr(text, words), "wanted \"%s\" in: %s", words, text);
        ck_assert_int_eq(found->kind, kind);
        ck_assert_ptr_nonnull(found->span.source);
        return;
    }
    ck_abort_msg("no error with \"%s\"", words);
}

static void assert_refused(const Fault *faults, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Subject subject = model_of(faults[i].elements, NULL);
        assert_first_error(&subject, DIAG_WRONG_MODEL, faults[i].words);
    }
}

START_TEST(names)
{
    static const Fault faults[] = {
        {"did you mean 'Real'", "Rael x;"},
        {"did you mean 'Real'", "double x;"},
        {"did you mean 'Tank'", "package P model Tank end Tank; end P; P.Tnak t;"},
        {"library named 'Pumps'", "Pumps.Small p;"},
        {"Modelica Standard Library", "import Modelica.Units.SI; SI.Mass m;"},
        {"'x' is declared twice", "Real x; Integer x;"},
        {"'Real' is a predefined type", "Integer Real;"},
        {"'x' is a component, where a class", "Real x; x y;"},
        {"'B', which is encapsulated", "model A end A; encapsulated model B A a; end B; B b;"},
        {"'A' is protected", "package P protected model A end A; end P; P.A a;"},
        {"which is partial", "partial package P model A end A; end P; P.A a;"},
        {"not a package", "model B Real x; model A end A; end B; B.A a;"},
        {"cannot import from", "model B model A end A; end B; import M.B.A; A a;"},
        {"'A' is ambiguous", "package P model A end A; end P; package Q model A end A; end Q;"
                             "model B import M.P.*; import M.Q.*; A a; end B; B b;"},
        {"lists 'a' twice", "type E = enumeration(a, b, a); E e;"},
    };
    assert_refused(faults, COUNT_OF(faults));
}
END_TEST

START_TEST(modifiers)
{
    static const Fault faults[] = {
        {"did you mean 'mass'", "model A Real mass; end A; A a(mas = 1);"},
        {"did you mean 'start'", "Real x(strat = 1);"},
        {"an Integer has no attribute 'unit'", "Integer n(unit = \"m\");"},
        {"'start' is modified twice", "model A Real x; end A; A a(x.start = 1, x(start = 2));"},
        {"'x' is final", "model A final Real x; end A; A a(x.start = 1);"},
        {"'x' is final", "model A Real x; end A; model B = A(final x = 1); B b(x = 2);"},
        {"'unit' is final", "type T = Real(final unit = \"m\"); T x(unit = \"s\");"},
        {"'x' is protected", "model A protected Real x; end A; A a(x = 1);"},
        {"'a' is a model, and cannot be given a value", "model A end A; A a = 1;"},
        {"'T' is a class, and cannot be given a value",
         "model A type T = Real; end A; A a(T = 1);"},
        {"no component 'b' to remove", "model A end A; extends A(break b);"},
        {"no such connection", "model A end A; extends A(break connect(a, b));"},
    };
    assert_refused(faults, COUNT_OF(faults));
}
END_TEST

START_TEST(inheritance)
{
    static const Fault faults[] = {
        {"inherits from itself", "model A extends B; end A; model B extends A; end B; A a;"},
        {"inherits from itself", "package P = Q; package Q = P; P.A a;"},
        {"'x' is already inherited", "model A Real x = 1; end A; extends A; Real x = 2;"},
        {"'x' is inherited twice", "model A Real x; end A; extends A(x = 1); extends A(x = 2);"},
        {"'x' is already inherited", "model A inner Real x; end A; extends A; Real x;"},
        {"cannot extend the model", "model A end A; record R extends A; end R; R r;"},
        {"extends a simple type", "connector C extends Real; Real x; end C; C c;"},
        {"cannot be a base class", "replaceable model A end A; extends A;"},
        {"itself inherited", "model A model B end B; end A; extends A; extends B;"},
    };
    assert_refused(faults, COUNT_OF(faults));
}
END_TEST

START_TEST(redeclarations)
{
    static const Fault faults[] = {
        {"not replaceable", "model A type T = Real; end A; A a(redeclare type T = Real);"},
        {"inherits nothing named 'x'", "redeclare Real x;"},
        {"Integer and not Real", "model A replaceable Real x; end A; A a(redeclare Integer x);"},
        {"no public component 'x'",
         "model A Real x; end A; model B end B; replaceable B b constrainedby A;"},
        {"further input 'v' has no default",
         "function f input Real u; end f; function g input Real u, v; end g;"
         "model A replaceable function h = f; end A; A a(redeclare function h = g);"},
        {"does not fit its inner", "model A outer Real x[2]; end A; inner Real x; A a;"},
        {"declare it 'inner'", "model A outer Real x; end A; Real x; A a;"},
    };
    assert_refused(faults, COUNT_OF(faults));
}
END_TEST

START_TEST(kinds_and_prefixes)
{
    static const Fault faults[] = {
        {"'A', which is partial", "partial model A end A; A a;"},
        {"cannot have equations", "record R Real x; equation x = 1; end R; R r;"},
        {"which a connector cannot hold", "model A end A; connector C A a; end C; C c;"},
        {"cannot have the prefix 'parameter'", "model A end A; parameter A a;"},
        {"must be a Real", "connector C flow Integer n; end C; C c;"},
        {"its member 'y' has 'output'", "connector C output Real y; end C; input C c;"},
        {"must be an input or an output", "connector C Real v; end C; block B C c; end B; B b;"},
        {"has no instances", "package P end P; P p;"},
        {"needs a function 'constructor'", "class T extends ExternalObject; end T; T t;"},
    };
    assert_refused(faults, COUNT_OF(faults));
}
END_TEST

START_TEST(endless_classes)
{
    static const Fault faults[] = {
        {"'A' contains itself", "model A A left, right; end A; A a;"},
        {"deeper than the limit", "model A A left if true, right if true; end A; A a;"},
        {"inherits from itself", "model A model B extends A; end B; extends B; end A; A a;"},
    };
    assert_refused(faults, COUNT_OF(faults));
}
END_TEST

START_TEST(long_chains_meet_a_limit)
{
    Text doubling = {.arena = unit_arena()}, renaming = {.arena = unit_arena()};
    for (unsigned i = 0; i < 50; i++)
        text_addf(&doubling, "model A%u extends A%u; extends A%u; end A%u;", i, i + 1, i + 1, i);
    text_add(&doubling, "model A50 end A50; A0 a;");
    for (unsigned i = 0; i < 5000; i++)
        text_addf(&renaming, "package P%u = P%u;", i, i + 1);
    text_add(&renaming, "package P5000 model A end A; end P5000; P0.A a;");
    const Fault faults[] = {{"too many base classes", text_string(&doubling)},
                            {"too long a chain", text_string(&renaming)}};
    assert_refused(faults, COUNT_OF(faults));
}
END_TEST

START_TEST(a_wrong_override_is_a_wrong_request)
{
    const char *elements = "model A Real mass; final Real k = 1; end A; A a;";
    Subject misspelt = model_of(elements, "a.mas = 1");
    assert_first_error(&misspelt, DIAG_WRONG_REQUEST, "did you mean 'mass'");
    Subject final = model_of(elements, "a.k = 2");
    assert_first_error(&final, DIAG_WRONG_REQUEST, "'k' is final");
}
END_TEST

START_TEST(a_missing_library_is_reported_once)
{
    Subject subject = model_of("Pumps.Small a; Pumps.Large b;", NULL);
    assert_first_error(&subject, DIAG_WRONG_MODEL, "library named 'Pumps'");
    ck_assert_uint_eq(subject.parser.diags->list.count, 1);
}
END_TEST

START_TEST(an_error_that_was_taken_back_comes_again)
{
    Subject subject = model_of("model A Real x; end A; A a(x = 1, x = 2); A b(y = 1);", NULL);
    DiagMark mark = diag_mark(subject.parser.diags);
    open_all(subject.tree, subject.root);
    diag_rewind(subject.parser.diags, mark);
    assert_first_error(&subject, DIAG_WRONG_MODEL, "modified twice");
}
END_TEST

UNIT_SUITE("instance rules", names, modifiers, inheritance, redeclarations, kinds_and_prefixes,
           endless_classes, long_chains_meet_a_limit, a_wrong_override_is_a_wrong_request,
           a_missing_library_is_reported_once, an_error_that_was_taken_back_comes_again)
