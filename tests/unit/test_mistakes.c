#include "parsing.h"

#include <string.h>

typedef struct {
    const char *text;
    const char *marked; /* what the message points at; nothing where something is missing */
    const char *said;   /* a part of the message or of its hint */
} Case;

static const Diags *errors_in(const char *text)
{
    Parser parser = new_parser();
    ck_assert_msg(!parse_file(&parser, source_of(text)), "%s is accepted", text);
    return parser.diags;
}

/* One mistake gives one error, on its own line. */
static void assert_explained(const char *section, Case mistake, const char *next_line)
{
    Arena *arena = unit_arena();
    const Diags *diags = errors_in(
        text_format(arena, "model M\n%s\n%s\n%s\nend M;\n", section, mistake.text, next_line));
    Diagnostic error = diags->list.items[0];
    const char *said = text_format(arena, "%s: %s", error.text, error.hint ? error.hint : "");
    ck_assert_msg(strstr(said, mistake.said), "%s gives %s", mistake.text, said);
    ck_assert_msg(diags->list.count == 1, "%s gives several errors", mistake.text);
    ck_assert_uint_eq(span_locate(error.span).line, 3);
    ck_assert_str_eq(span_excerpt(arena, error.span), mistake.marked);
}

START_TEST(mistakes_in_equations)
{
    static const Case cases[] = {
        {"x = 1", "", "a ';' is missing after '1'"},
        {"x := 1;", ":=", "write '='"},
        {"der(x) == a + b*c - d/e;", "==", "write '='"},
        {"x = y = 2;", "=", "only one '='"},
        {"x;", ";", "not complete"},
        {"x += 1;", "+=", "x = pre(x) +"},
        {"when h <= 0, then; x = 1; end when;", ", then;", "delete the ',' and the ';'"},
        {"when h <= 0 then; x = 1; end when;", ";", "delete the ';'"},
        {"when a then x = 1; else x = 2; end when;", "else", "elsewhen"},
        {"if a x = 1; end if;", "", "'then' is missing"},
        {"if a: x = 1; end if;", ":", "followed by 'then'"},
        {"if a = b then x = 1; end if;", "=", "write '=='"},
        {"if a =< b then x = 1; end if;", "=<", "'<='"},
        {"if 0 < x < 1 then x = 1; end if;", "<", "a < b and b < c"},
        {"if a != b then x = 1; end if;", "!=", "'<>'"},
        {"if a && b then x = 1; end if;", "&&", "'and'"},
        {"if !a then x = 1; end if;", "!", "'not'"},
        {"if a then x = 1;", "if", "add 'end if;'"},
        {"if a then x = 1; else if b then x = 2; end if;", "else if", "'elseif'"},
        {"if a then x = 1; endif;", "endif", "'end if'"},
        {"if a then x = 1; end;", "end", "write 'end if;'"},
        {"if a then x = 1; end when;", "end when", "write 'end if;'"},
        {"x = 1; end if;", "end if;", "nothing to close"},
        {"for i in 1:3 x = 1; end for;", "", "'loop' is missing"},
        {"for i = 1:3 loop x = 1; end for;", "=", "follows 'in'"},
        {"while a loop x = 1; end while;", "while", "only in an algorithm"},
        {"x = a**2;", "**", "'^'"},
        {"x = 2x;", "", "'2*x'"},
        {"m a = F;", "", "operator is missing between 'm' and 'a'"},
        {"x = a^-1;", "-", "'a ^ (-b)'"},
        {"x = a*-b;", "-", "'a * (-b)'"},
        {"x = a^b^c;", "^", "(a^b)^c"},
        {"x = 2,5;", "2,5", "'2.5'"},
        {"x = 1e999;", "1e999", "too large"},
        {"der(x) v;", "", "a '=' is missing"},
        {"x = sin y);", "", "a '(' is missing"},
        {"x = 1 + ;", "", "a value is missing"},
        {"x = if a then 2;", "", "no 'else'"},
        {"x = 2 * if a then 1 else 2;", "if", "parentheses"},
        {"x' = 1;", "'", "'der(x)'"},
        {"x = ω * ω;", "ω", "A to Z"},
        {"x = flow * flow;", "flow", "'flow' is a keyword"},
        {"x = (a + b;", "(", "never closed"},
        {"x = ((a + b;", "(", "never closed"},
        {"x = [1, 2;", "[", "never closed"},
        {"x = (a];", "]", "write ')'"},
        {"x = a + b);", ")", "nothing to close"},
        {"x = f(a b);", "", "',' or an operator"},
        {"x = 1 annotation(a(b);", "(a(b)", "never closed"},
        {"x = 1; % it is one", "% it is one", "'//'"},
        {"x = 1; /* one", "/", "comment is never closed"},
        {"x = \"one;", "\"", "string is never closed"},
        {"SI.Length z;", "z", "move it up"},
        {"parameter Real k = 1;", "parameter Real", "move it up"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_explained("equation", cases[i], "y = 1;");
}
END_TEST

START_TEST(mistakes_in_algorithms)
{
    static const Case cases[] = {
        {"x[i + 1] = 1;", "=", "write ':='"},
        {"x += 1;", "+=", "x := x +"},
        {"while a x := 1; end while;", "", "'loop' is missing"},
        {"der(x) := 1;", "der", "derivative"},
        {"connect(a, b);", "connect", "only among equations"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_explained("algorithm", cases[i], "y := 1;");
}
END_TEST

START_TEST(mistakes_in_declarations)
{
    static const Case cases[] = {
        {"Real x", "", "a ';' is missing after 'x'"},
        {"Real x(start = 0,5);", "0,5", "'0.5'"},
        {"Real x(start = 1; fixed = true);", ";", "separated by ','"},
        {"Real in;", "in", "'in' is a keyword"},
        {"Real 2x;", "2x", "begin with a digit"},
        {"Real x 'position';", "'position'", "double quotes"},
        {"Real x = 2 m;", "m", "unit = \"m\""},
        {"parameter k = 2;", "", "has no type"},
        {"Parameter Real k = 1;", "Parameter", "did you mean 'parameter'?"},
        {"parameter final Real k = 1;", "parameter final", "'final' must come before"},
        {"model B statechart state S extends T; T a, b; transition a -> b; end S; end B;", "",
         "add 'end transition'"},
        {"model B Real z; B;", "B", "'end' is missing"},
        {"model B Real z;", "model", "add 'end B;'"},
        {"model B end C;", "end C", "write 'end B;'"},
        {"model B Real z; der(z) = 1; end B;", "der", "no 'equation' stands before it"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_explained("public", cases[i], "Real y;");
}
END_TEST

START_TEST(one_run_reports_each_mistake_once)
{
    const Diags *diags = errors_in("model M\n"
                                   "  Real x\n"
                                   "  Real y ? ? ?;\n"
                                   "equation\n"
                                   "  if x = 1 then\n"
                                   "    y := 2x;\n"
                                   "  end if;\n"
                                   "end N;\n");
    static const uint32_t lines[] = {2, 3, 5, 6, 6, 8};
    ck_assert_uint_eq(diags->list.count, COUNT_OF(lines));
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        ck_assert_uint_eq(span_locate(diags->list.items[i].span).line, lines[i]);
}
END_TEST

START_TEST(an_unclosed_string_is_blamed_where_it_begins)
{
    const Diags *diags = errors_in("model M\n Real x \"place;\n Real v \"speed\";\nend M;");
    ck_assert_uint_eq(diags->list.count, 1);
    ck_assert_uint_eq(span_locate(diags->list.items[0].span).line, 2);
}
END_TEST

START_TEST(latin_1_in_code_asks_for_utf_8)
{
    const Diags *diags = errors_in("model M Real caf\xE9; end M;");
    ck_assert_str_eq(diags->list.items[0].text, "this file is not UTF-8 text");
}
END_TEST

START_TEST(errors_come_to_an_end)
{
    const char *text =
        text_format(unit_arena(), "model M equation %s end M;", repeated("x := 1;", 1000));
    ck_assert_uint_eq(errors_in(text)->errors, 20);
}
END_TEST

/* Whatever is cut out of a text, the result is either a tree or an error. */
START_TEST(any_cut_is_survived)
{
    const char *text = "model M event Boolean e(start = a[end]) \"é\"; equation if a then "
                       "x = {1} annotation(b); end if; statechart state S extends T; "
                       "transition a -> b action c := 1; end transition; end S; end M;";
    for (int from = 0; text[from]; from++) {
        for (size_t to = (size_t)from + 1; to <= strlen(text); to += 1 + (to - (size_t)from)) {
            Parser parser = new_parser();
            const char *cut = text_format(unit_arena(), "%.*s%s", from, text, text + to);
            bool parsed = parse_file(&parser, source_of(cut));
            ck_assert_msg(parsed == (parser.diags->errors == 0), "%s", cut);
        }
    }
}
END_TEST

UNIT_SUITE("mistakes", mistakes_in_equations, mistakes_in_algorithms, mistakes_in_declarations,
           one_run_reports_each_mistake_once, an_unclosed_string_is_blamed_where_it_begins,
           latin_1_in_code_asks_for_utf_8, errors_come_to_an_end, any_cut_is_survived)
