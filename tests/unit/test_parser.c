#include "parsing.h"

static const AstExpr *expression(const char *text)
{
    Parser parser = new_parser();
    const AstExpr *expr = parse_expression(&parser, source_of(text));
    ck_assert_msg(expr, "%s: %s", text, parser.diags->list.items[0].text);
    return expr;
}

static const AstFile *file(const char *text)
{
    Parser parser = new_parser();
    const AstFile *parsed = parse_file(&parser, source_of(text));
    ck_assert_msg(parsed, "%s: %s", text, parser.diags->list.items[0].text);
    return parsed;
}

static const AstClass *class_of(const char *text)
{
    return file(text)->classes.items[0]->definition;
}

static const char *printed(const AstExpr *expr)
{
    Text text = {.arena = unit_arena()};
    ast_print_expr(&text, expr);
    return text_string(&text);
}

static const char *written(Span span)
{
    return span_excerpt(unit_arena(), span);
}

/* Text in the printer's own layout must come back as it is, which shows that nothing is lost on
 * either way. */
static void assert_prints_as_written(const char *source)
{
    Text text = {.arena = unit_arena()};
    ast_print_file(&text, file(source));
    ck_assert_str_eq(text_string(&text), source);
}

static void assert_too_deep(const char *value)
{
    Parser parser = new_parser();
    ck_assert_ptr_null(parse_file(&parser, source_of(value)));
    ck_assert_uint_eq(parser.diags->errors, 1);
    ck_assert_str_eq(parser.diags->list.items[0].text, "this is nested more than 1000 levels deep");
}

START_TEST(operators_bind_as_specified)
{
    const AstExpr *negated = expression("-a^2*b");
    ck_assert_int_eq(negated->kind, AST_UNARY);
    ck_assert_str_eq(written(negated->unary.operand->terms.items[0].value->span), "a^2");
    ck_assert_uint_eq(expression("a/b*c")->terms.count, 3);
    const AstExpr *both = expression("a or not b < c and d")->terms.items[1].value;
    ck_assert_str_eq(written(both->terms.items[0].value->span), "not b < c");
    ck_assert_str_eq(written(expression("1:n + 1:9")->range.step->span), "n + 1");
    ck_assert_int_eq(expression("2.*x")->terms.items[1].op, AST_OP_MULTIPLY);
    ck_assert_int_eq(expression("2 .*x")->terms.items[1].op, AST_OP_ELEMENTWISE_MULTIPLY);
}
END_TEST

START_TEST(a_sum_is_flat_but_for_its_parentheses)
{
    const AstExpr *sum = expression("(a + b) - c .+ d");
    ck_assert_uint_eq(sum->terms.count, 3);
    ck_assert_int_eq(sum->terms.items[0].value->kind, AST_CHAIN);
    ck_assert_int_eq(sum->terms.items[1].op, AST_OP_SUBTRACT);
    ck_assert_int_eq(sum->terms.items[2].op, AST_OP_ELEMENTWISE_ADD);

    sum = expression(text_format(unit_arena(), "%s1", repeated("x + ", 100000)));
    ck_assert_uint_eq(sum->terms.count, 100001);
    ck_assert_uint_eq(sum->depth, 2);
}
END_TEST

START_TEST(literals_have_their_values)
{
    ck_assert_int_eq(expression("12")->kind, AST_INTEGER);
    ck_assert_int_eq(expression("12.")->kind, AST_REAL);
    ck_assert_double_eq(expression(".5e+1")->number, 5);
    ck_assert_double_eq(expression("25.E-2")->number, 0.25);
    ck_assert_str_eq(expression("\"a\\t\\\"b\\\\\r\nc\"")->string, "a\t\"b\\\nc");
    ck_assert_str_eq(printed(expression("'a\\?\\' b'")), "'a?\\' b'");
}
END_TEST

START_TEST(an_unknown_escape_is_kept_with_a_warning)
{
    Parser parser = new_parser();
    ck_assert_str_eq(parse_expression(&parser, source_of("\"C:\\data\\x\""))->string,
                     "C:\\data\\x");
    ck_assert_uint_eq(parser.diags->list.count, 1);
    ck_assert_int_eq(parser.diags->list.items[0].kind, DIAG_WARNING);
}
END_TEST

START_TEST(typeset_characters_are_read_with_one_warning)
{
    Parser parser = new_parser();
    const char *pasted = "\xEF\xBB\xBF"
                         "f(−a\xC2\xA0·\xC2\xA0"
                         "2 × b ≤ 0, c ≥ 1, d ≠ 2, “text”)";
    ck_assert_str_eq(printed(parse_expression(&parser, source_of(pasted))),
                     "f(-a * 2 * b <= 0, c >= 1, d <> 2, \"text\")");
    ck_assert_uint_eq(parser.diags->list.count, 1);
    ck_assert_str_eq(written(parser.diags->list.items[0].span), "−");
}
END_TEST

START_TEST(expressions_print_as_written)
{
    static const char *const texts[] = {
        "a - (b - c) + (-d) * (e / f) / g",
        "(a ^ b) ^ (-c) .* (-(a + b))",
        "(a < b) == (not (c or d) and (e and f))",
        "(if a then 1 elseif b then 2.0 else 1e+30) + 1",
        "(1:2):3:(if a then b else c)",
        ".a.b[1, :, end - 1].c + der(x) + initial() + pure(f(x))",
        "f(1, function g(k = 2), n = {1, 2}, m = [1, 2; 3, 4])",
        "sum(x[i] for i in 1:3, j) + {i for i in r} + (a + b)[1]",
        "(a, , c)",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_str_eq(printed(expression(texts[i])), texts[i]);
}
END_TEST

START_TEST(classes_print_as_written)
{
    assert_prints_as_written(
        "within A.B;\n"
        "final encapsulated partial package P \"text\"\n"
        "  import A.B;\n"
        "  import C = A.B \"renamed\";\n"
        "  import A.*;\n"
        "  extends .Q(break x, break connect(a, b), y = break) annotation(a = 1);\n"
        "  type T = input Real[3](each final unit = \"m\" \"why\") \"short\";\n"
        "  type E = enumeration(a \"first\", b);\n"
        "  type O = enumeration(:);\n"
        "  function D = der(f, x, y);\n"
        "  expandable connector C\n"
        "    flow Real i;\n"
        "    stream Real h;\n"
        "  end C;\n"
        "  redeclare model extends M(k = 1)\n"
        "  end M;\n"
        "  replaceable model R = S \"own\" constrainedby T(k = 2) \"after\";\n"
        "protected\n"
        "  final inner outer parameter T x[2](start = 1) = y if c \"text\";\n"
        "  M m(redeclare each final replaceable N n constrainedby K, replaceable type U = V);\n"
        "public\n"
        "  impure operator function 'f'\n"
        "  external \"C\" y = g(x, size(x, 1)) annotation(Library = \"m\");\n"
        "    annotation(Inline = true);\n"
        "  end 'f';\n"
        "end P;\n");
}
END_TEST

START_TEST(sections_print_as_written)
{
    assert_prints_as_written("model M\n"
                             "initial equation\n"
                             "  (if a then b else c) = 1 \"text\";\n"
                             "equation\n"
                             "  for i in 1:3, j loop\n"
                             "    connect(a[i], b.c);\n"
                             "  end for;\n"
                             "  if (if a then b else c) then\n"
                             "    if d then\n"
                             "    end if;\n"
                             "  elseif e then\n"
                             "    (a, b) = f(x);\n"
                             "  else\n"
                             "    assert(a, \"no\");\n"
                             "  end if;\n"
                             "initial algorithm\n"
                             "  while a loop\n"
                             "    break;\n"
                             "  end while;\n"
                             "algorithm\n"
                             "  when a then\n"
                             "    (, b) := f(x);\n"
                             "  elsewhen b then\n"
                             "    return;\n"
                             "  end when;\n"
                             "end M;\n");
}
END_TEST

START_TEST(statecharts_print_as_written)
{
    assert_prints_as_written("model M\n"
                             "  event Boolean event;\n"
                             "  dynamic P.Ball new[2];\n"
                             "statechart\n"
                             "  state S extends State(isConcurrent = true);\n"
                             "    state T extends State;\n"
                             "    end T;\n"
                             "    State guard(isInitial = true);\n"
                             "    entry action\n"
                             "      new[1] := new P.Ball(m = 2);\n"
                             "    end entry;\n"
                             "    exit action\n"
                             "      connect(a, b);\n"
                             "    end exit;\n"
                             "    transition l: guard -> a.b event event guard guard action\n"
                             "      action := exit;\n"
                             "    end transition annotation(points = [1, 2; 3, 4]);\n"
                             "  end S;\n"
                             "end M;\n");
}
END_TEST

START_TEST(the_dialect_takes_no_names_away)
{
    const AstClass *class = class_of("model M event e; dynamic.T d; statechart state; "
                                     "model state extends entry; end state; transition t; "
                                     "entry action; equation b = if x < 0; end M;");
    ck_assert_uint_eq(class->elements.count, 6);
    VEC_EACH (element, class->elements)
        ck_assert_uint_eq((*element)->prefixes, 0);
    ck_assert_str_eq(printed(class->sections.items[0].clauses.items[0]->pair.right), "x < 0");
}
END_TEST

START_TEST(one_declaration_gives_several_elements)
{
    AstElementList elements =
        class_of("model M  parameter Real[2] a[3], b \"x\" + \"y\"; import A.{B, C}; end M;")
            ->elements;
    ck_assert_str_eq(written(elements.items[0]->span), "parameter Real[2] a[3]");
    ck_assert_double_eq(elements.items[0]->component.dimensions.items[0]->number, 3);
    ck_assert_double_eq(elements.items[0]->component.dimensions.items[1]->number, 2);
    ck_assert_uint_eq(elements.items[1]->prefixes, AST_PREFIX_PARAMETER);
    ck_assert_str_eq(elements.items[1]->description.text, "xy");
    ck_assert_str_eq(elements.items[3]->name->text, "C");
    ck_assert_uint_eq(elements.items[3]->import.path.parts.count, 2);
}
END_TEST

START_TEST(annotation_entries_are_parsed_on_demand)
{
    AstAnnotation annotation =
        class_of("model M annotation(Icon(key = 0, \")\" ?), key = 1 /* ) */, bad = 1 +);"
                 "annotation(key(a = {1, 2})); end M;")
            ->description.annotation;
    Parser parser = new_parser();
    AstArgumentList entries = parse_annotation_entries(&parser, annotation, "key");
    ck_assert_uint_eq(entries.count, 2);
    ck_assert_str_eq(written(entries.items[0]->span), "key = 1");
    ck_assert_str_eq(written(entries.items[1]->span), "key(a = {1, 2})");
    ck_assert_ptr_null(parse_annotation_entry(&parser, annotation, "ke"));
    ck_assert_uint_eq(parser.diags->list.count, 0);

    ck_assert_ptr_null(parse_annotation_entry(&parser, annotation, "bad"));
    ck_assert_uint_eq(parser.diags->list.count, 1);
    ck_assert_uint_eq(parser.diags->errors, 0);
}
END_TEST

START_TEST(an_argument_parses_alone)
{
    Parser parser = new_parser();
    const AstArgument *argument = parse_argument(&parser, source_of("ball.h.start = 2*x"));
    ck_assert_uint_eq(argument->name.parts.count, 3);
    ck_assert_str_eq(printed(argument->modification->value), "2 * x");
    ck_assert_ptr_null(parse_argument(&parser, source_of("h =")));
    ck_assert_str_eq(parser.diags->list.items[0].text, "a value is missing after '='");
}
END_TEST

START_TEST(nesting_is_limited)
{
    static const char *const parts[] = {"(", "f(", "x * (", "if a then b else ", "if "};
    Arena *arena = unit_arena();
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_too_deep(text_format(arena, "model M Real x = %s1;", repeated(parts[i], 50000)));
    assert_too_deep(repeated("model M ", 50000));
    assert_too_deep(text_format(arena, "model M equation %s", repeated("if a then ", 50000)));
    assert_too_deep(text_format(arena, "model M T %s", repeated("a(", 50000)));

    const char *deep = text_format(arena, "%s1%s", repeated("f(", 900), repeated(")", 900));
    ck_assert_uint_eq(expression(deep)->depth, 901);
}
END_TEST

UNIT_SUITE("parser", operators_bind_as_specified, a_sum_is_flat_but_for_its_parentheses,
           literals_have_their_values, an_unknown_escape_is_kept_with_a_warning,
           typeset_characters_are_read_with_one_warning, expressions_print_as_written,
           classes_print_as_written, sections_print_as_written, statecharts_print_as_written,
           the_dialect_takes_no_names_away, one_declaration_gives_several_elements,
           annotation_entries_are_parsed_on_demand, an_argument_parses_alone, nesting_is_limited)
