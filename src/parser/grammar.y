/* The LALR(1) grammar of Modelica 3.6 (specification, A.2) and of the statechart dialect.
 *
 * The actions only build the tree. There are no error rules: the parser stops at the first error,
 * and repair.c takes over. Where one token of lookahead cannot tell a keyword from a name,
 * lexer/context.c has already decided. A bison parser has only one start symbol, so grammar_lex
 * first sends an artificial GOAL token that says what to parse. */

%require "3.6"
%expect 0
%locations
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {G_}
%define api.token.raw
%define api.value.type union
%define api.location.type {Span}
%param {GrammarReader *reader}
%parse-param {AstBuilder *b}

%code requires {
#include "ast/build.h"
#include "base/limit.h"

typedef struct GrammarReader GrammarReader;
}

%code {
#include "lexer/context.h"
#include "lexer/lexer.h"
#include "parser/grammar.h"

#include <math.h>

struct GrammarReader {
    const Parser *parser;
    const ParseInput *input;
    Arena *scratch;
    AstBuilder builder;
    SyntaxContext context;
    const Token *latest; /* NULL until the GOAL token has been sent */
    uint32_t next;
    ParseResult result;
};

static int grammar_lex(GRAMMAR_STYPE *value, Span *span, GrammarReader *reader);
static void grammar_error(const Span *span, GrammarReader *reader, AstBuilder *b, const char *message);

/* One level of nesting never keeps more than 16 symbols on the parser's stack. */
#define YYMAXDEPTH (16 * LIMIT_SYNTAX_DEPTH)
#define YYMALLOC(size) arena_alloc(reader->scratch, 1, (size_t)(size))
#define YYFREE(memory) ((void)(memory))

/* Returns the span of symbols[1] to symbols[count]. An empty symbol lies at the end of the symbol
 * before it, so leading empty symbols are skipped. */
static Span cover(const Span *symbols, int count)
{
    int first = 1;
    while (first <= count && symbols[first].begin == symbols[first].end)
        first++;
    Span last = symbols[count];
    return (Span){last.source, first <= count ? symbols[first].begin : last.end, last.end};
}

#define YYLLOC_DEFAULT(span, symbols, count) ((span) = cover((symbols), (count)))

#define NONE(Type) ((Type){0})
}

%initial-action { @$ = (Span){.source = reader->input->source}; }

%token END_OF_TEXT 0
%token GOAL_FILE GOAL_CLASS GOAL_EXPRESSION GOAL_ARGUMENT GOAL_ENTRY
%token <Name> NAME
%token <double> INTEGER REAL
%token <const char *> STRING
%token ANNOTATION_BODY DEFERRED_BODY INITIAL_SECTION LAST_INDEX CLOSING_NAME ACTION_CONNECT
%token ALGORITHM "algorithm" AND "and" ANNOTATION "annotation" BLOCK "block" BREAK "break"
%token CLASS "class" CONNECT "connect" CONNECTOR "connector" CONSTANT "constant"
%token CONSTRAINEDBY "constrainedby" DER "der" DISCRETE "discrete" EACH "each" ELSE "else"
%token ELSEIF "elseif" ELSEWHEN "elsewhen" ENCAPSULATED "encapsulated" END "end"
%token ENUMERATION "enumeration" EQUATION "equation" EXPANDABLE "expandable" EXTENDS "extends"
%token EXTERNAL "external" FALSE "false" FINAL "final" FLOW "flow" FOR "for" FUNCTION "function"
%token IF "if" IMPORT "import" IMPURE "impure" IN "in" INITIAL "initial" INNER "inner"
%token INPUT "input" LOOP "loop" MODEL "model" NOT "not" OPERATOR "operator" OR "or" OUTER "outer"
%token OUTPUT "output" PACKAGE "package" PARAMETER "parameter" PARTIAL "partial"
%token PROTECTED "protected" PUBLIC "public" PURE "pure" RECORD "record" REDECLARE "redeclare"
%token REPLACEABLE "replaceable" RETURN "return" STREAM "stream" THEN "then" TRUE "true"
%token TYPE "type" WHEN "when" WHILE "while" WITHIN "within"
%token OPEN_ROUND "(" CLOSE_ROUND ")" OPEN_SQUARE "[" CLOSE_SQUARE "]" OPEN_CURLY "{"
%token CLOSE_CURLY "}" COMMA "," SEMICOLON ";" COLON ":" DOT "." EQUALS "=" ASSIGN ":=" ARROW "->"
%token PLUS "+" MINUS "-" STAR "*" SLASH "/" CARET "^" DOT_PLUS ".+" DOT_MINUS ".-" DOT_STAR ".*"
%token DOT_SLASH "./" DOT_CARET ".^" LESS "<" LESS_EQUAL "<=" GREATER ">" GREATER_EQUAL ">="
%token EQUAL "==" NOT_EQUAL "<>"
%token STATECHART "statechart" STATE "state" TRANSITION "transition" ENTRY "entry" EXIT "exit"
%token ACTION "action" EVENT "event" GUARD "guard" DYNAMIC "dynamic" NEW "new"

%left "or"
%left "and"

%type <Name> builtin "der" "final" "initial" "pure"
%type <bool> initial each final
%type <AstPrefixes> encapsulated partial purity element_prefixes redeclare final_prefix inner outer
%type <AstPrefixes> type_prefixes dialect_prefix flow_prefix variability direction
%type <const char *> description_text language
%type <Text> joined_text
%type <Span> annotation_clause
%type <AstAnnotation> annotation
%type <AstDescription> description
%type <AstPart> plain_part part builtin_part
%type <AstPath> name type_name reference
%type <AstPath *> within
%type <AstClass *> class_definition class_body class_kind restriction named_class short_class
%type <AstClass *> short_form composition sections public_part protected_part equation_part
%type <AstClass *> algorithm_part chart_part external_part
%type <AstLiteralList> literals plain_names
%type <AstExternal *> external_call
%type <AstElementList> classes
%type <AstPendingList> element declared import components declarations redeclared replacement
%type <AstElement *> declaration sole_declaration
%type <AstBase *> constraint base inherited
%type <AstModification *> modification any_modification class_modification any_class_modification
%type <AstArgumentList> arguments inheritance_arguments
%type <AstArgument *> argument modifier redeclaration inheritance_argument
%type <AstClauseList> equations statements action
%type <AstClause *> equation bare_equation if_equation when_equation connection connected
%type <AstClause *> statement bare_statement if_statement when_statement
%type <AstIteratorList> iterators
%type <AstState *> state members
%type <AstTransition *> transition head
%type <AstExpr *> choices
%type <const AstExpr *> value bound_value condition range event guard
%type <const AstExpr *> if_head elseif_head when_head elsewhen_head while_head
%type <const AstExpr *> expression simple interval logical relation arithmetic
%type <const AstExpr *> term raised primary variable call tuple row output subscript
%type <const AstExpr *> call_argument partial_call creation
%type <AstExprList> expressions rows outputs subscripts any_subscripts subscript_list positional
%type <AstCall *> call_arguments named only_named
%type <AstOperator> relational additive multiplicative power

%%

goal: GOAL_FILE within classes      { reader->result.file = ast_file(b, @$, $2, $3); }
    | GOAL_CLASS class_definition   { reader->result.class = $2; }
    | GOAL_EXPRESSION expression    { reader->result.expression = $2; }
    | GOAL_ARGUMENT argument        { reader->result.argument = $2; }
    | GOAL_ENTRY "algorithm" statement ";"  { reader->result.statement = $3; }
    | GOAL_ENTRY "public" element ";"
        { reader->result.elements = ast_elements_add(b, NONE(AstElementList), $3); }
    ;

within
    : %empty                        { $$ = NULL; }
    | "within" ";"                  { $$ = ast_path_copy(b, (AstPath){.span = @1}); }
    | "within" name ";"             { $$ = ast_path_copy(b, $2); }
    ;

classes
    : %empty                        { $$ = NONE(AstElementList); }
    | classes final_prefix class_definition ";"
        { $$ = ast_elements_add(b, $1, ast_prefix(@3, $2, ast_class_element(b, $3))); }
    ;

/* Classes */

class_definition: encapsulated class_body { $$ = ast_class_prefix(@$, $1, $2); } ;
encapsulated: %empty { $$ = 0; } | "encapsulated" { $$ = AST_PREFIX_ENCAPSULATED; } ;
partial: %empty { $$ = 0; } | "partial" { $$ = AST_PREFIX_PARTIAL; } ;
purity: "pure" { $$ = AST_PREFIX_PURE; } | "impure" { $$ = AST_PREFIX_IMPURE; } ;

class_body
    : short_class
    | composition "end" CLOSING_NAME
    | named_class DEFERRED_BODY "end" CLOSING_NAME  { $$ = ast_class_deferred($1); }
    | named_class "=" DEFERRED_BODY                 { $$ = ast_class_deferred($1); }
    ;

class_kind: partial restriction     { $$ = ast_class_prefix(@$, $1, $2); } ;
named_class: class_kind NAME        { $$ = ast_class_name($1, $2, @2); } ;

restriction
    : "class"                       { $$ = ast_class(b, 0, AST_IS_CLASS); }
    | "model"                       { $$ = ast_class(b, 0, AST_IS_MODEL); }
    | "record"                      { $$ = ast_class(b, 0, AST_IS_RECORD); }
    | "operator" "record"           { $$ = ast_class(b, AST_PREFIX_OPERATOR, AST_IS_RECORD); }
    | "block"                       { $$ = ast_class(b, 0, AST_IS_BLOCK); }
    | "connector"                   { $$ = ast_class(b, 0, AST_IS_CONNECTOR); }
    | "expandable" "connector"      { $$ = ast_class(b, AST_PREFIX_EXPANDABLE, AST_IS_CONNECTOR); }
    | "type"                        { $$ = ast_class(b, 0, AST_IS_TYPE); }
    | "package"                     { $$ = ast_class(b, 0, AST_IS_PACKAGE); }
    | "function"                    { $$ = ast_class(b, 0, AST_IS_FUNCTION); }
    | "operator" "function"         { $$ = ast_class(b, AST_PREFIX_OPERATOR, AST_IS_FUNCTION); }
    | purity "function"             { $$ = ast_class(b, $1, AST_IS_FUNCTION); }
    | purity "operator" "function"  { $$ = ast_class(b, $1 | AST_PREFIX_OPERATOR, AST_IS_FUNCTION); }
    | "operator"                    { $$ = ast_class(b, 0, AST_IS_OPERATOR); }
    ;

short_class: short_form description { $$ = ast_class_prefix(@$, 0, ast_class_describe($1, $2)); } ;

short_form
    : named_class "=" direction type_name any_subscripts any_class_modification
        { $$ = ast_class_short($1, $3, $4, $5, $6); }
    | named_class "=" "enumeration" "(" ")"
        { $$ = ast_class_listing($1, AST_CLASS_ENUMERATION, NONE(AstPath), NONE(AstLiteralList)); }
    | named_class "=" "enumeration" "(" literals ")"
        { $$ = ast_class_listing($1, AST_CLASS_ENUMERATION, NONE(AstPath), $5); }
    | named_class "=" "enumeration" "(" ":" ")"
        { $$ = ast_class_listing($1, AST_CLASS_OPEN_ENUMERATION, NONE(AstPath),
                                 NONE(AstLiteralList)); }
    | named_class "=" "der" "(" type_name "," plain_names ")"
        { $$ = ast_class_listing($1, AST_CLASS_DERIVATIVE, $5, $7); }
    ;

literals
    : NAME description              { $$ = ast_literals_add(b, NONE(AstLiteralList), $1, @1, $2); }
    | literals "," NAME description { $$ = ast_literals_add(b, $1, $3, @3, $4); }
    ;

plain_names
    : NAME      { $$ = ast_literals_add(b, NONE(AstLiteralList), $1, @1, NONE(AstDescription)); }
    | plain_names "," NAME          { $$ = ast_literals_add(b, $1, $3, @3, NONE(AstDescription)); }
    ;

/* The value of each `_part` symbol is the class so far, and its name says which section is open.
 * The class's annotations may stand in any section, as the dialect allows. */
composition: sections | external_part ;
sections: public_part | protected_part | equation_part | algorithm_part | chart_part ;

public_part
    : named_class description_text              { $$ = ast_class_long($1, $2); }
    | class_kind "extends" plain_part any_class_modification description_text
        { $$ = ast_class_extending(b, $1, $3, $4, $5); }
    | sections "public"
    | public_part element ";"                   { $$ = ast_class_declare(b, $1, $2); }
    | public_part annotation_clause ";"         { $$ = ast_class_annotate(b, $1, $2); }
    ;

protected_part
    : sections "protected"
    | protected_part element ";"
        { $$ = ast_class_declare(b, $1, ast_prefix(@2, AST_PREFIX_PROTECTED, $2)); }
    | protected_part annotation_clause ";"      { $$ = ast_class_annotate(b, $1, $2); }
    ;

initial: %empty { $$ = false; } | INITIAL_SECTION { $$ = true; } ;

equation_part
    : sections initial "equation"   { $$ = ast_class_section(b, $1, cover(&@1, 2), $2, false); }
    | equation_part equation ";"                { $$ = ast_class_clause(b, $1, $2); }
    | equation_part annotation_clause ";"       { $$ = ast_class_annotate(b, $1, $2); }
    ;

algorithm_part
    : sections initial "algorithm"  { $$ = ast_class_section(b, $1, cover(&@1, 2), $2, true); }
    | algorithm_part statement ";"              { $$ = ast_class_clause(b, $1, $2); }
    | algorithm_part annotation_clause ";"      { $$ = ast_class_annotate(b, $1, $2); }
    ;

chart_part
    : sections "statechart"
    | chart_part state ";"                      { $$ = ast_class_chart(b, $1, $2); }
    | chart_part annotation_clause ";"          { $$ = ast_class_annotate(b, $1, $2); }
    ;

external_part
    : sections "external" language external_call annotation ";"
        { $$ = ast_class_external($1, cover(&@1, 3), $3, $4, $5); }
    | external_part annotation_clause ";"       { $$ = ast_class_annotate(b, $1, $2); }
    ;

language: %empty { $$ = NULL; } | STRING ;

external_call
    : %empty                                { $$ = ast_external(b, NULL, NULL, NONE(AstExprList)); }
    | NAME "(" ")"                          { $$ = ast_external(b, NULL, $1, NONE(AstExprList)); }
    | NAME "(" expressions ")"              { $$ = ast_external(b, NULL, $1, $3); }
    | variable "=" NAME "(" ")"             { $$ = ast_external(b, $1, $3, NONE(AstExprList)); }
    | variable "=" NAME "(" expressions ")" { $$ = ast_external(b, $1, $3, $5); }
    ;

/* Elements */

element
    : import
    | "extends" inherited annotation            { $$ = ast_extends(b, @$, $2, $3); }
    | element_prefixes declared                 { $$ = ast_prefix(@$, $1, $2); }
    | element_prefixes "replaceable" declared
        { $$ = ast_prefix(@$, $1 | AST_PREFIX_REPLACEABLE, $3); }
    | element_prefixes "replaceable" declared constraint description
        { $$ = ast_prefix(@$, $1 | AST_PREFIX_REPLACEABLE, ast_constrain(b, $3, $4, $5)); }
    ;

element_prefixes: redeclare final_prefix inner outer { $$ = $1 | $2 | $3 | $4; } ;
redeclare: %empty { $$ = 0; } | "redeclare" { $$ = AST_PREFIX_REDECLARE; } ;
final_prefix: %empty { $$ = 0; } | "final" { $$ = AST_PREFIX_FINAL; } ;
inner: %empty { $$ = 0; } | "inner" { $$ = AST_PREFIX_INNER; } ;
outer: %empty { $$ = 0; } | "outer" { $$ = AST_PREFIX_OUTER; } ;

declared: components | class_definition         { $$ = ast_class_element(b, $1); } ;
constraint: "constrainedby" base                { $$ = $2; } ;
base: type_name any_class_modification          { $$ = ast_base(b, $1, $2); } ;

import
    : "import" name description         { $$ = ast_import(b, @$, VEC_LAST($2.parts), $2, $3); }
    | "import" plain_part "=" name description  { $$ = ast_import(b, @$, $2, $4, $5); }
    | "import" name ".*" description            { $$ = ast_import_all(b, @$, $2, $4); }
    | "import" name "." "*" description         { $$ = ast_import_all(b, @$, $2, $5); }
    | "import" name "." "{" plain_names "}" description
        { $$ = ast_import_each(b, @$, $2, $5, $7); }
    ;

inherited
    : type_name                     { $$ = ast_base(b, $1, NULL); }
    | type_name "(" ")"             { $$ = ast_base(b, $1, NULL); }
    | type_name "(" inheritance_arguments ")"
        { $$ = ast_base(b, $1, ast_modification(b, cover(&@1, 3), $3)); }
    ;

inheritance_arguments
    : inheritance_argument          { $$ = ast_arguments_add(b, NONE(AstArgumentList), $1); }
    | inheritance_arguments "," inheritance_argument    { $$ = ast_arguments_add(b, $1, $3); }
    ;

inheritance_argument
    : argument
    | "break" plain_part            { $$ = ast_break(b, @$, ast_path(b, false, @2, $2), NULL); }
    | "break" connection            { $$ = ast_break(b, @$, NONE(AstPath), $2); }
    ;

components
    : type_prefixes type_name any_subscripts declarations
        { $$ = ast_components(b, @$, $1, $2, $3, $4); }
    ;

/* The dialect's prefixes may stand anywhere among the prefixes for variability and direction. */
type_prefixes
    : flow_prefix variability direction             { $$ = $1 | $2 | $3; }
    | type_prefixes dialect_prefix variability direction    { $$ = $1 | $2 | $3 | $4; }
    ;

dialect_prefix: "event" { $$ = AST_PREFIX_EVENT; } | "dynamic" { $$ = AST_PREFIX_DYNAMIC; } ;

flow_prefix
    : %empty                        { $$ = 0; }
    | "flow"                        { $$ = AST_PREFIX_FLOW; }
    | "stream"                      { $$ = AST_PREFIX_STREAM; }
    ;

variability
    : %empty                        { $$ = 0; }
    | "discrete"                    { $$ = AST_PREFIX_DISCRETE; }
    | "parameter"                   { $$ = AST_PREFIX_PARAMETER; }
    | "constant"                    { $$ = AST_PREFIX_CONSTANT; }
    ;

direction
    : %empty                        { $$ = 0; }
    | "input"                       { $$ = AST_PREFIX_INPUT; }
    | "output"                      { $$ = AST_PREFIX_OUTPUT; }
    ;

declarations
    : declaration                   { $$ = ast_pending_add(b, NONE(AstPendingList), $1); }
    | declarations "," declaration  { $$ = ast_pending_add(b, $1, $3); }
    ;

declaration
    : NAME any_subscripts any_modification condition description
        { $$ = ast_declaration(b, @$, ast_part($1, @1, $2), $3, $4, $5); }
    | NAME DEFERRED_BODY description
        { $$ = ast_declaration(b, @$, ast_part($1, @1, NONE(AstExprList)),
                               ast_modification_deferred(b, @2), NULL, $3); }
    ;

condition: %empty { $$ = NULL; } | "if" expression { $$ = $2; } ;

/* Modifications */

any_modification: %empty { $$ = NULL; } | modification ;
any_class_modification: %empty { $$ = NULL; } | class_modification ;

modification
    : class_modification
    | class_modification "=" bound_value    { $$ = ast_bind(b, @$, $1, $3); }
    | "=" bound_value                       { $$ = ast_bind(b, @$, NULL, $2); }
    | ":=" bound_value                      { $$ = ast_bind(b, @$, NULL, $2); }
    ;

bound_value: value | "break" { $$ = NULL; } ;

class_modification
    : "(" ")"                       { $$ = ast_modification(b, @$, NONE(AstArgumentList)); }
    | "(" arguments ")"             { $$ = ast_modification(b, @$, $2); }
    ;

arguments
    : argument                      { $$ = ast_arguments_add(b, NONE(AstArgumentList), $1); }
    | arguments "," argument        { $$ = ast_arguments_add(b, $1, $3); }
    ;

argument
    : each final modifier                   { $$ = ast_argument_prefix(@$, $1, $2, $3); }
    | "redeclare" each final redeclaration  { $$ = ast_argument_prefix(@$, $2, $3, $4); }
    ;

each: %empty { $$ = false; } | "each" { $$ = true; } ;
final: %empty { $$ = false; } | "final" { $$ = true; } ;

modifier
    : name any_modification description_text    { $$ = ast_modify(b, @$, $1, $2, $3); }
    | replacement                   { $$ = ast_redeclare(b, @$, AST_PREFIX_REPLACEABLE, $1); }
    ;

redeclaration
    : redeclared                    { $$ = ast_redeclare(b, @$, AST_PREFIX_REDECLARE, $1); }
    | replacement   { $$ = ast_redeclare(b, @$, AST_PREFIX_REDECLARE | AST_PREFIX_REPLACEABLE, $1); }
    ;

replacement
    : "replaceable" redeclared              { $$ = $2; }
    | "replaceable" redeclared constraint   { $$ = ast_constrain(b, $2, $3, NONE(AstDescription)); }
    ;

redeclared
    : short_class                   { $$ = ast_class_element(b, $1); }
    | type_prefixes type_name sole_declaration
        { $$ = ast_components(b, @$, $1, $2, NONE(AstExprList),
                              ast_pending_add(b, NONE(AstPendingList), $3)); }
    ;

sole_declaration
    : NAME any_subscripts any_modification description
        { $$ = ast_declaration(b, @$, ast_part($1, @1, $2), $3, NULL, $4); }
    ;

/* Descriptions */

description: description_text annotation { $$ = ast_description($1, $2); } ;

description_text
    : %empty                        { $$ = NULL; }
    | STRING
    | joined_text                   { $$ = text_string(&$1); }
    ;

joined_text
    : STRING "+" STRING             { $$ = ast_text_add(b, ast_text_add(b, NONE(Text), $1), $3); }
    | joined_text "+" STRING        { $$ = ast_text_add(b, $1, $3); }
    ;

annotation
    : %empty                        { $$ = NONE(AstAnnotation); }
    | annotation_clause             { $$ = ast_annotation_add(b, NONE(AstAnnotation), $1); }
    ;

annotation_clause: "annotation" ANNOTATION_BODY { $$ = @2; } ;

/* Equations and statements */

if_head: "if" expression "then"                 { $$ = $2; } ;
elseif_head: "elseif" expression "then"         { $$ = $2; } ;
when_head: "when" expression "then"             { $$ = $2; } ;
elsewhen_head: "elsewhen" expression "then"     { $$ = $2; } ;
while_head: "while" expression "loop"           { $$ = $2; } ;

iterators
    : NAME range                    { $$ = ast_iterators_add(b, NONE(AstIteratorList), $1, @1, $2); }
    | iterators "," NAME range      { $$ = ast_iterators_add(b, $1, $3, @3, $4); }
    ;

range: %empty { $$ = NULL; } | "in" expression { $$ = $2; } ;

/* The dialect writes `b = if COND;` for `b = COND;`. */
value: expression | "if" expression { $$ = $2; } ;

connection: "connect" connected     { $$ = ast_clause_at(@$, $2); } ;
connected: "(" variable "," variable ")"    { $$ = ast_pair(b, @$, AST_CLAUSE_CONNECT, $2, $4); } ;

equations
    : %empty                        { $$ = NONE(AstClauseList); }
    | equations equation ";"        { $$ = ast_clauses_add(b, $1, $2); }
    ;

equation: bare_equation description { $$ = ast_clause_describe($1, $2); } ;

bare_equation
    : simple "=" value              { $$ = ast_pair(b, @$, AST_CLAUSE_EQUALS, $1, $3); }
    | call                          { $$ = ast_call_clause(b, $1); }
    | connection
    | if_equation "end" "if"        { $$ = ast_branches_end(b, @$, AST_CLAUSE_IF, $1); }
    | if_equation "else" equations "end" "if"
        { $$ = ast_branches_end(b, @$, AST_CLAUSE_IF, ast_branch_add(b, $1, @2, NULL, $3)); }
    | when_equation "end" "when"    { $$ = ast_branches_end(b, @$, AST_CLAUSE_WHEN, $1); }
    | "for" iterators "loop" equations "end" "for"      { $$ = ast_loop(b, @$, $2, $4); }
    ;

if_equation
    : if_head equations                         { $$ = ast_branch_add(b, NULL, @1, $1, $2); }
    | if_equation elseif_head equations         { $$ = ast_branch_add(b, $1, @2, $2, $3); }
    ;

when_equation
    : when_head equations                       { $$ = ast_branch_add(b, NULL, @1, $1, $2); }
    | when_equation elsewhen_head equations     { $$ = ast_branch_add(b, $1, @2, $2, $3); }
    ;

statements
    : %empty                        { $$ = NONE(AstClauseList); }
    | statements statement ";"      { $$ = ast_clauses_add(b, $1, $2); }
    ;

statement: bare_statement description { $$ = ast_clause_describe($1, $2); } ;

bare_statement
    : variable ":=" value           { $$ = ast_pair(b, @$, AST_CLAUSE_ASSIGN, $1, $3); }
    | variable ":=" creation        { $$ = ast_pair(b, @$, AST_CLAUSE_ASSIGN, $1, $3); }
    | tuple ":=" call               { $$ = ast_pair(b, @$, AST_CLAUSE_ASSIGN, $1, $3); }
    | call                          { $$ = ast_call_clause(b, $1); }
    | ACTION_CONNECT connected      { $$ = ast_clause_at(@$, $2); }
    | "break"                       { $$ = ast_jump(b, @$, AST_CLAUSE_BREAK); }
    | "return"                      { $$ = ast_jump(b, @$, AST_CLAUSE_RETURN); }
    | if_statement "end" "if"       { $$ = ast_branches_end(b, @$, AST_CLAUSE_IF, $1); }
    | if_statement "else" statements "end" "if"
        { $$ = ast_branches_end(b, @$, AST_CLAUSE_IF, ast_branch_add(b, $1, @2, NULL, $3)); }
    | when_statement "end" "when"   { $$ = ast_branches_end(b, @$, AST_CLAUSE_WHEN, $1); }
    | while_head statements "end" "while"
        { $$ = ast_branches_end(b, @$, AST_CLAUSE_WHILE, ast_branch_add(b, NULL, @1, $1, $2)); }
    | "for" iterators "loop" statements "end" "for"     { $$ = ast_loop(b, @$, $2, $4); }
    ;

if_statement
    : if_head statements                        { $$ = ast_branch_add(b, NULL, @1, $1, $2); }
    | if_statement elseif_head statements       { $$ = ast_branch_add(b, $1, @2, $2, $3); }
    ;

when_statement
    : when_head statements                      { $$ = ast_branch_add(b, NULL, @1, $1, $2); }
    | when_statement elsewhen_head statements   { $$ = ast_branch_add(b, $1, @2, $2, $3); }
    ;

/* Statecharts. The word after each `end` is checked like the name of a class. */

state: members "end" CLOSING_NAME   { $$ = ast_state_end(@$, $1); } ;

members
    : "state" NAME "extends" base description ";"   { $$ = ast_state(b, $2, @2, $4, $5); }
    | members state ";"                 { $$ = ast_state_class(b, $1, $2); }
    | members components ";"            { $$ = ast_state_declare(b, $1, $2); }
    | members transition ";"            { $$ = ast_state_transition(b, $1, $2); }
    | members annotation_clause ";"     { $$ = ast_state_annotate(b, $1, $2); }
    | members "entry" "action" statements "end" CLOSING_NAME ";"
        { $$ = ast_state_action(b, $1, true, $4); }
    | members "exit" "action" statements "end" CLOSING_NAME ";"
        { $$ = ast_state_action(b, $1, false, $4); }
    ;

transition
    : "transition" head event guard action "end" CLOSING_NAME description
        { $$ = ast_transition(@$, $2, $3, $4, $5, $8); }
    ;

head
    : name "->" name                { $$ = ast_transition_head(b, NULL, $1, $3); }
    | NAME ":" name "->" name       { $$ = ast_transition_head(b, $1, $3, $5); }
    ;

event: %empty { $$ = NULL; } | "event" variable { $$ = $2; } ;
guard: %empty { $$ = NULL; } | "guard" expression { $$ = $2; } ;
action: %empty { $$ = NONE(AstClauseList); } | "action" statements { $$ = $2; } ;
creation: "new" type_name any_class_modification    { $$ = ast_creation(b, @$, $2, $3); } ;

/* Expressions */

/* The specification has a symbol for each level of precedence. Those are merged here, because every
 * operand would pass through all of them, and that took a third of the parser's time. */

expression
    : logical
    | interval
    | choices "else" expression     { $$ = ast_choice_end(b, @$, $1, $3); }
    ;

choices
    : if_head expression                { $$ = ast_choice_add(b, NULL, $1, $2); }
    | choices elseif_head expression    { $$ = ast_choice_add(b, $1, $2, $3); }
    ;

simple: logical | interval ;

interval
    : logical ":" logical               { $$ = ast_range(b, @$, $1, NULL, $3); }
    | logical ":" logical ":" logical   { $$ = ast_range(b, @$, $1, $3, $5); }
    ;

logical
    : arithmetic
    | relation
    | "not" arithmetic                  { $$ = ast_unary(b, @$, AST_OP_NOT, $2); }
    | "not" relation                    { $$ = ast_unary(b, @$, AST_OP_NOT, $2); }
    | logical "and" logical             { $$ = ast_chain(b, @$, $1, AST_OP_AND, $3); }
    | logical "or" logical              { $$ = ast_chain(b, @$, $1, AST_OP_OR, $3); }
    ;

relation: arithmetic relational arithmetic  { $$ = ast_binary(b, @$, $1, $2, $3); } ;

arithmetic
    : term
    | additive term                     { $$ = ast_unary(b, @$, $1, $2); }
    | arithmetic additive term          { $$ = ast_chain(b, @$, $1, $2, $3); }
    ;

term: primary
    | raised
    | term multiplicative primary       { $$ = ast_chain(b, @$, $1, $2, $3); }
    | term multiplicative raised        { $$ = ast_chain(b, @$, $1, $2, $3); }
    ;

raised: primary power primary           { $$ = ast_binary(b, @$, $1, $2, $3); } ;

relational
    : "<"  { $$ = AST_OP_LESS; }            | "<=" { $$ = AST_OP_LESS_EQUAL; }
    | ">"  { $$ = AST_OP_GREATER; }         | ">=" { $$ = AST_OP_GREATER_EQUAL; }
    | "==" { $$ = AST_OP_EQUAL; }           | "<>" { $$ = AST_OP_NOT_EQUAL; }
    ;

additive
    : "+"  { $$ = AST_OP_ADD; }             | ".+" { $$ = AST_OP_ELEMENTWISE_ADD; }
    | "-"  { $$ = AST_OP_SUBTRACT; }        | ".-" { $$ = AST_OP_ELEMENTWISE_SUBTRACT; }
    ;

multiplicative
    : "*"  { $$ = AST_OP_MULTIPLY; }        | ".*" { $$ = AST_OP_ELEMENTWISE_MULTIPLY; }
    | "/"  { $$ = AST_OP_DIVIDE; }          | "./" { $$ = AST_OP_ELEMENTWISE_DIVIDE; }
    ;

power: "^" { $$ = AST_OP_POWER; }           | ".^" { $$ = AST_OP_ELEMENTWISE_POWER; } ;

primary
    : INTEGER                       { $$ = ast_leaf(b, @$, AST_INTEGER, $1); }
    | REAL                          { $$ = ast_leaf(b, @$, AST_REAL, $1); }
    | "false"                       { $$ = ast_leaf(b, @$, AST_BOOLEAN, 0); }
    | "true"                        { $$ = ast_leaf(b, @$, AST_BOOLEAN, 1); }
    | LAST_INDEX                    { $$ = ast_leaf(b, @$, AST_END, 0); }
    | STRING                        { $$ = ast_string(b, @$, $1); }
    | reference                     { $$ = ast_reference(b, $1); }
    | call
    | builtin_part "(" call_arguments ")"
        { $$ = ast_call(b, @$, AST_CALL, ast_path(b, false, @1, $1), $3); }
    | tuple
    | tuple subscripts              { $$ = ast_subscripted(b, @$, $1, $2); }
    | "[" rows "]"                  { $$ = ast_collection(b, @$, AST_MATRIX, $2); }
    | "{" expressions "}"           { $$ = ast_collection(b, @$, AST_ARRAY, $2); }
    | "{" expression "for" iterators "}"    { $$ = ast_comprehension(b, @$, $2, $4); }
    ;

tuple
    : "(" ")"                       { $$ = ast_collection(b, @$, AST_TUPLE, NONE(AstExprList)); }
    | "(" expression ")"            { $$ = $2; }
    | "(" outputs ")"               { $$ = ast_collection(b, @$, AST_TUPLE, $2); }
    ;

outputs
    : output "," output             { $$ = ast_exprs_add(b, ast_exprs(b, $1), $3); }
    | outputs "," output            { $$ = ast_exprs_add(b, $1, $3); }
    ;

output: %empty { $$ = NULL; } | expression ;

expressions
    : expression                    { $$ = ast_exprs(b, $1); }
    | expressions "," expression    { $$ = ast_exprs_add(b, $1, $3); }
    ;

rows: row                           { $$ = ast_exprs(b, $1); }
    | rows ";" row                  { $$ = ast_exprs_add(b, $1, $3); }
    ;

row: expressions                    { $$ = ast_collection(b, @$, AST_MATRIX_ROW, $1); } ;

/* Calls */

call: reference "(" call_arguments ")"  { $$ = ast_call(b, @$, AST_CALL, $1, $3); } ;

call_arguments
    : only_named
    | positional                    { $$ = ast_arguments(b, $1); }
    | positional "," named          { $$ = ast_positional($3, $1); }
    | expression "for" iterators    { $$ = ast_reduction(b, $1, $3); }
    ;

positional
    : call_argument                 { $$ = ast_exprs(b, $1); }
    | positional "," call_argument  { $$ = ast_exprs_add(b, $1, $3); }
    ;

only_named: %empty { $$ = ast_arguments(b, NONE(AstExprList)); } | named ;

named
    : NAME "=" call_argument            { $$ = ast_named_add(b, NULL, $1, @1, $3); }
    | named "," NAME "=" call_argument  { $$ = ast_named_add(b, $1, $3, @3, $5); }
    ;

call_argument: expression | partial_call ;

partial_call
    : "function" type_name "(" only_named ")"   { $$ = ast_call(b, @$, AST_PARTIAL_CALL, $2, $4); }
    ;

/* Names */

name: plain_part                    { $$ = ast_path(b, false, @$, $1); }
    | name "." plain_part           { $$ = ast_path_add(b, $1, $3); }
    ;

type_name: name | "." name          { $$ = ast_path_global(@$, $2); } ;
variable: reference                 { $$ = ast_reference(b, $1); } ;

reference
    : part                          { $$ = ast_path(b, false, @$, $1); }
    | "." part                      { $$ = ast_path(b, true, @$, $2); }
    | reference "." part            { $$ = ast_path_add(b, $1, $3); }
    ;

plain_part: NAME                    { $$ = ast_part($1, @$, NONE(AstExprList)); } ;

part: NAME                          { $$ = ast_part($1, @$, NONE(AstExprList)); }
    | NAME subscripts               { $$ = ast_part($1, @$, $2); }
    ;

builtin_part: builtin               { $$ = ast_part($1, @$, NONE(AstExprList)); } ;
builtin: "der" | "initial" | "pure" | "final" /* a measurement of reports */ ;

any_subscripts: %empty { $$ = NONE(AstExprList); } | subscripts ;
subscripts: "[" subscript_list "]"  { $$ = $2; } ;

subscript_list
    : subscript                     { $$ = ast_exprs(b, $1); }
    | subscript_list "," subscript  { $$ = ast_exprs_add(b, $1, $3); }
    ;

subscript: expression | ":"         { $$ = ast_leaf(b, @$, AST_COLON, 0); } ;

%%

#define AS_SYMBOL(name) [TOKEN_##name] = G_##name,
#define KEYWORD_AS_SYMBOL(name, spelling) AS_SYMBOL(name)

static int symbol_of(TokenKind kind)
{
    static const int symbols[] = {TOKEN_GRAMMAR_TABLE(KEYWORD_AS_SYMBOL, AS_SYMBOL)};
    return kind < COUNT_OF(symbols) ? symbols[kind] : G_GRAMMAR_UNDEF;
}

static double read_number(const GrammarReader *reader, const Token *token)
{
    double number = 0;
    number_read(token->text, token->text + token->length, &number);
    if (isinf(number)) {
        Diags *diags = reader->parser->diags;
        diag_error(diags, token_span(reader->input->source, token), "this number is too large");
        diag_hint(diags, "the largest Real is about 1.8e308");
    }
    return number;
}

static void read_value(const GrammarReader *reader, TokenKind kind, GRAMMAR_STYPE *value)
{
    const Parser *parser = reader->parser;
    const Token *token = reader->latest;
    if (kind == TOKEN_NAME || kind == TOKEN_DER || kind == TOKEN_INITIAL || kind == TOKEN_PURE ||
        kind == TOKEN_FINAL)
        value->G_NAME = token_name(reader->scratch, parser->names, token);
    else if (kind == TOKEN_INTEGER || kind == TOKEN_REAL)
        value->G_REAL = read_number(reader, token);
    else if (kind == TOKEN_STRING)
        value->G_STRING = token_string(parser->arena, parser->diags, reader->input->source, token);
}

static int grammar_lex(GRAMMAR_STYPE *value, Span *span, GrammarReader *reader)
{
    static const int goals[] = {[GOAL_FILE] = G_GOAL_FILE,
                                [GOAL_CLASS] = G_GOAL_CLASS,
                                [GOAL_EXPRESSION] = G_GOAL_EXPRESSION,
                                [GOAL_ARGUMENT] = G_GOAL_ARGUMENT,
                                [GOAL_ENTRY] = G_GOAL_ENTRY};
    if (!reader->latest) {
        reader->latest = reader->input->tokens.items;
        return goals[reader->input->goal];
    }
    reader->latest = &reader->input->tokens.items[reader->next++];
    *span = token_span(reader->input->source, reader->latest);
    TokenKind kind = context_read(&reader->context, reader->latest);
    ast_parent_depth(&reader->builder, *span, reader->context.open.count);
    read_value(reader, kind, value);
    return reader->builder.too_deep.source ? G_GRAMMAR_UNDEF : symbol_of(kind);
}

/* Records where the parser stopped. Bison's own message is never shown. */
static void grammar_error(const Span *span, GrammarReader *reader, AstBuilder *b, const char *message)
{
    (void)span, (void)b, (void)message;
    reader->result.refused = reader->latest;
}

ParseResult parse_tokens(const Parser *parser, const ParseInput *input)
{
    enum { STACK_EXHAUSTED = 2 };
    Arena *scratch = arena_new(parser->arena);
    GrammarReader reader = {.parser = parser,
                     .input = input,
                     .scratch = scratch,
                     .builder = {.arena = parser->arena},
                     .context = {.arena = scratch}};
    if (grammar_parse(&reader, &reader.builder) == STACK_EXHAUSTED)
        reader.builder.too_deep = token_span(input->source, reader.latest);
    arena_free(scratch);
    if (reader.builder.too_deep.source)
        return (ParseResult){.refused = reader.latest, .too_deep = reader.builder.too_deep};
    return reader.result;
}
