# Both engines must give the same bits, so nothing may fuse a multiply and an add.
CODE_FLAGS = -fPIC -fno-semantic-interposition -ffunction-sections -ffp-contract=off
WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wpedantic -Wvla $(UNWANTED_WARNINGS) $(WERROR)

DEFS = -D_GNU_SOURCE -DMINIMO_VERSION='"$(PACKAGE_VERSION)"'
AM_CPPFLAGS = -I$(srcdir)/src -Isrc
AM_CFLAGS = -std=c11 $(CODE_FLAGS) $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes
AM_CXXFLAGS = -std=c++17 -fno-exceptions $(CODE_FLAGS) $(WARNINGS)
ARFLAGS = cr
.DELETE_ON_ERROR:

# A model's external C code is loaded at run time, and calls back into ModelicaError and its kin.
AM_LDFLAGS = -static-libgcc -Wl,--gc-sections -Wl,--export-dynamic-symbol='Modelica*'

# Every source is compiled once, into this archive, which all that follows links.
noinst_LIBRARIES = libminimo.a
libminimo_a_SOURCES =
nodist_libminimo_a_SOURCES =
check_PROGRAMS =
CLEANFILES =

# $(call path_from,FOLDER,PATH) prints the way from one to the other. An installation refers to its
# own files like that, so that it can be moved.
path_from = realpath -ms --relative-to='$(1)' '$(2)'

# Each folder of src/ lists its sources, then its suites of unit tests.

# ---- base ------------------------------------------------------------------

libminimo_a_SOURCES += src/base/arena.c
libminimo_a_SOURCES += src/base/diag.c
libminimo_a_SOURCES += src/base/dynamic.c
libminimo_a_SOURCES += src/base/files.c
libminimo_a_SOURCES += src/base/indices.c
libminimo_a_SOURCES += src/base/map.c
libminimo_a_SOURCES += src/base/name.c
libminimo_a_SOURCES += src/base/number.cc
libminimo_a_SOURCES += src/base/process.c
libminimo_a_SOURCES += src/base/source.c
libminimo_a_SOURCES += src/base/text.c
libminimo_a_SOURCES += src/base/uri.c
libminimo_a_SOURCES += src/base/utf8.c
libminimo_a_SOURCES += src/base/vec.c
nodist_libminimo_a_SOURCES += src/base/sonames.c
check_PROGRAMS += tests/unit/test_base
check_PROGRAMS += tests/unit/test_dynamic

# ---- ast -------------------------------------------------------------------

libminimo_a_SOURCES += src/ast/ast.c
libminimo_a_SOURCES += src/ast/build_class.c
libminimo_a_SOURCES += src/ast/build_clause.c
libminimo_a_SOURCES += src/ast/build_element.c
libminimo_a_SOURCES += src/ast/build_expr.c
libminimo_a_SOURCES += src/ast/print_class.c
libminimo_a_SOURCES += src/ast/print_clause.c
libminimo_a_SOURCES += src/ast/print_expr.c
libminimo_a_SOURCES += src/ast/walk.c

# ---- lexer -----------------------------------------------------------------

src/lexer/scanner.yy.c: src/lexer/scanner.l
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(FLEX) -o $@ $<

libminimo_a_SOURCES += src/lexer/context.c
libminimo_a_SOURCES += src/lexer/lexer.c
libminimo_a_SOURCES += src/lexer/literal.c
libminimo_a_SOURCES += src/lexer/token.c
nodist_libminimo_a_SOURCES += src/lexer/scanner.yy.c
CLEANFILES += src/lexer/scanner.yy.c

# ---- parser ----------------------------------------------------------------

src/parser/grammar.tab.c: src/parser/grammar.y
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(BISON) -Wall $(WERROR) -o $@ $<

libminimo_a_SOURCES += src/parser/annotation.c
libminimo_a_SOURCES += src/parser/entry.c
libminimo_a_SOURCES += src/parser/mistakes.c
libminimo_a_SOURCES += src/parser/parser.c
libminimo_a_SOURCES += src/parser/pattern.c
libminimo_a_SOURCES += src/parser/repair.c
libminimo_a_SOURCES += src/parser/wording.c
nodist_libminimo_a_SOURCES += src/parser/grammar.tab.c
CLEANFILES += src/parser/grammar.tab.c
check_PROGRAMS += tests/unit/test_mistakes
check_PROGRAMS += tests/unit/test_parser

# ---- library ---------------------------------------------------------------

# ModelicaServices is part of the program, as the bytes of an array.
src/library/services.c: src/library/ModelicaServices.mo
	$(AM_V_GEN)$(MKDIR_P) $(@D) && { echo 'const char library_services[] = {'; \
	    od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } > $@

nodist_libminimo_a_SOURCES += src/library/services.c
CLEANFILES += src/library/services.c
libminimo_a_SOURCES += src/library/check.c
libminimo_a_SOURCES += src/library/folder.c
libminimo_a_SOURCES += src/library/library.c
libminimo_a_SOURCES += src/library/misplaced.c
libminimo_a_SOURCES += src/library/open.c
libminimo_a_SOURCES += src/library/shipped.c
libminimo_a_SOURCES += src/library/versions.c
libminimo_a_SOURCES += src/library/conversion/classes.c
libminimo_a_SOURCES += src/library/conversion/expressions.c
libminimo_a_SOURCES += src/library/conversion/meaning.c
libminimo_a_SOURCES += src/library/conversion/modifiers.c
libminimo_a_SOURCES += src/library/conversion/rules.c
libminimo_a_SOURCES += src/library/install/copy.c
libminimo_a_SOURCES += src/library/install/install.c
if HAVE_LIBARCHIVE
libminimo_a_SOURCES += src/library/install/archive.c
else
libminimo_a_SOURCES += src/library/install/no_archive.c
endif
check_PROGRAMS += tests/unit/test_library

# ---- instance --------------------------------------------------------------

libminimo_a_SOURCES += src/instance/attribute.c
libminimo_a_SOURCES += src/instance/choose.c
libminimo_a_SOURCES += src/instance/class_rules.c
libminimo_a_SOURCES += src/instance/component_rules.c
libminimo_a_SOURCES += src/instance/constraint.c
libminimo_a_SOURCES += src/instance/contents.c
libminimo_a_SOURCES += src/instance/duplicate.c
libminimo_a_SOURCES += src/instance/import.c
libminimo_a_SOURCES += src/instance/lookup.c
libminimo_a_SOURCES += src/instance/member.c
libminimo_a_SOURCES += src/instance/modifier_rules.c
libminimo_a_SOURCES += src/instance/open.c
libminimo_a_SOURCES += src/instance/outer.c
libminimo_a_SOURCES += src/instance/outline.c
libminimo_a_SOURCES += src/instance/scope.c
libminimo_a_SOURCES += src/instance/state_class.c
libminimo_a_SOURCES += src/instance/states.c
libminimo_a_SOURCES += src/instance/subtype.c
libminimo_a_SOURCES += src/instance/tree.c
libminimo_a_SOURCES += src/instance/unknown.c
check_PROGRAMS += tests/unit/test_instance
check_PROGRAMS += tests/unit/test_instance_rules

# ---- browse ----------------------------------------------------------------

libminimo_a_SOURCES += src/browse/complete.c
libminimo_a_SOURCES += src/browse/describe.c
libminimo_a_SOURCES += src/browse/list.c
libminimo_a_SOURCES += src/browse/member.c
libminimo_a_SOURCES += src/browse/sheet.c
check_PROGRAMS += tests/unit/test_complete

# ---- diagram ---------------------------------------------------------------

libminimo_a_SOURCES += src/diagram/caption.c
libminimo_a_SOURCES += src/diagram/charts.c
libminimo_a_SOURCES += src/diagram/classes.c
libminimo_a_SOURCES += src/diagram/components.c
libminimo_a_SOURCES += src/diagram/dot.c
libminimo_a_SOURCES += src/diagram/links.c

# ---- plantuml --------------------------------------------------------------

libminimo_a_SOURCES += src/plantuml/forms.c
libminimo_a_SOURCES += src/plantuml/label.c
libminimo_a_SOURCES += src/plantuml/lines.c
libminimo_a_SOURCES += src/plantuml/naming.c
libminimo_a_SOURCES += src/plantuml/read.c
libminimo_a_SOURCES += src/plantuml/skeleton.c
libminimo_a_SOURCES += src/plantuml/states.c

# ---- ir --------------------------------------------------------------------

libminimo_a_SOURCES += src/ir/array.c
libminimo_a_SOURCES += src/ir/builtin.c
libminimo_a_SOURCES += src/ir/derive_body.c
libminimo_a_SOURCES += src/ir/derive_call.c
libminimo_a_SOURCES += src/ir/differentiate.c
libminimo_a_SOURCES += src/ir/expr.c
libminimo_a_SOURCES += src/ir/function.c
libminimo_a_SOURCES += src/ir/inline.c
libminimo_a_SOURCES += src/ir/ir.c
libminimo_a_SOURCES += src/ir/model.c
libminimo_a_SOURCES += src/ir/partials.c
libminimo_a_SOURCES += src/ir/print.c
libminimo_a_SOURCES += src/ir/print_chart.c
libminimo_a_SOURCES += src/ir/print_expr.c
libminimo_a_SOURCES += src/ir/rewrite.c
libminimo_a_SOURCES += src/ir/scalar.c
libminimo_a_SOURCES += src/ir/search.c
libminimo_a_SOURCES += src/ir/settable.c
libminimo_a_SOURCES += src/ir/store.c
libminimo_a_SOURCES += src/ir/substitute.c
check_PROGRAMS += tests/unit/test_differentiate
check_PROGRAMS += tests/unit/test_ir

# ---- external --------------------------------------------------------------

libminimo_a_SOURCES += src/external/call.c
libminimo_a_SOURCES += src/external/compile.c
libminimo_a_SOURCES += src/external/external.c
libminimo_a_SOURCES += src/external/libraries.c
libminimo_a_SOURCES += src/external/signature.c
libminimo_a_SOURCES += src/external/symbols.c
libminimo_a_SOURCES += src/external/unit.c
libminimo_a_SOURCES += src/external/utilities.c
libminimo_a_SOURCES += src/external/standard/axis.c
libminimo_a_SOURCES += src/external/standard/files.c
libminimo_a_SOURCES += src/external/standard/fourier.c
libminimo_a_SOURCES += src/external/standard/matrix.c
libminimo_a_SOURCES += src/external/standard/matrix_csv.c
libminimo_a_SOURCES += src/external/standard/matrix_mat4.c
libminimo_a_SOURCES += src/external/standard/matrix_text.c
libminimo_a_SOURCES += src/external/standard/random.c
libminimo_a_SOURCES += src/external/standard/request.c
libminimo_a_SOURCES += src/external/standard/slopes.c
libminimo_a_SOURCES += src/external/standard/standard.c
libminimo_a_SOURCES += src/external/standard/streams.c
libminimo_a_SOURCES += src/external/standard/strings.c
libminimo_a_SOURCES += src/external/standard/system.c
libminimo_a_SOURCES += src/external/standard/table.c
libminimo_a_SOURCES += src/external/standard/table_1d.c
libminimo_a_SOURCES += src/external/standard/table_2d.c
libminimo_a_SOURCES += src/external/standard/table_time.c
if HAVE_MATIO
libminimo_a_SOURCES += src/external/standard/matrix_matio.c
else
libminimo_a_SOURCES += src/external/standard/no_matio.c
endif
check_PROGRAMS += tests/unit/test_external

# A library for that suite to load.
check_PROGRAMS += tests/unit/libprobe.so
tests_unit_libprobe_so_SOURCES = tests/external/probe.c
tests_unit_libprobe_so_LDFLAGS = -shared
tests_unit_libprobe_so_LDADD =
EXTRA_tests_unit_test_external_DEPENDENCIES = tests/unit/libprobe.so

# ---- codegen ---------------------------------------------------------------

libminimo_a_SOURCES += src/codegen/bytecode.c
libminimo_a_SOURCES += src/codegen/evaluator.c
libminimo_a_SOURCES += src/codegen/program.c
libminimo_a_SOURCES += src/codegen/compiler/array.c
libminimo_a_SOURCES += src/codegen/compiler/call.c
libminimo_a_SOURCES += src/codegen/compiler/emit.c
libminimo_a_SOURCES += src/codegen/compiler/index.c
libminimo_a_SOURCES += src/codegen/compiler/local.c
libminimo_a_SOURCES += src/codegen/compiler/loop.c
libminimo_a_SOURCES += src/codegen/compiler/numbering.c
libminimo_a_SOURCES += src/codegen/compiler/routine.c
libminimo_a_SOURCES += src/codegen/compiler/scalar.c
libminimo_a_SOURCES += src/codegen/compiler/statement.c
libminimo_a_SOURCES += src/codegen/compiler/tidy.c
libminimo_a_SOURCES += src/codegen/compiler/view.c
libminimo_a_SOURCES += src/codegen/compiler/writes.c
libminimo_a_SOURCES += src/codegen/machine/fault.c
libminimo_a_SOURCES += src/codegen/machine/machine.c
libminimo_a_SOURCES += src/codegen/machine/perform.c
libminimo_a_SOURCES += src/codegen/machine/pool.c
libminimo_a_SOURCES += src/codegen/machine/vm.c
if HAVE_NATIVE
libminimo_a_SOURCES += src/codegen/native/allocate.c
libminimo_a_SOURCES += src/codegen/native/invoke.c
libminimo_a_SOURCES += src/codegen/native/native.c
libminimo_a_SOURCES += src/codegen/native/operation.c
libminimo_a_SOURCES += src/codegen/native/parallel.c
libminimo_a_SOURCES += src/codegen/native/places.c
libminimo_a_SOURCES += src/codegen/native/translate.c
libminimo_a_SOURCES += src/codegen/native/vector.c
libminimo_a_SOURCES += src/codegen/native/x86.c
else
libminimo_a_SOURCES += src/codegen/native/no_native.c
DEFS += -DMINIMO_NO_NATIVE
endif
check_PROGRAMS += tests/unit/test_codegen
check_PROGRAMS += tests/unit/test_engines
tests_unit_test_engines_SOURCES = tests/unit/test_engines.c tests/unit/random_program.c \
	tests/unit/reference.c

# ---- flatten ---------------------------------------------------------------

libminimo_a_SOURCES += src/flatten/annotation.c
libminimo_a_SOURCES += src/flatten/flatten.c
libminimo_a_SOURCES += src/flatten/job.c
libminimo_a_SOURCES += src/flatten/presentation.c

libminimo_a_SOURCES += src/flatten/value/convert.c
libminimo_a_SOURCES += src/flatten/value/routine.c
libminimo_a_SOURCES += src/flatten/value/shape.c
libminimo_a_SOURCES += src/flatten/value/size.c
libminimo_a_SOURCES += src/flatten/value/type.c
libminimo_a_SOURCES += src/flatten/value/value.c

libminimo_a_SOURCES += src/flatten/expression/advice.c
libminimo_a_SOURCES += src/flatten/expression/argument.c
libminimo_a_SOURCES += src/flatten/expression/binding.c
libminimo_a_SOURCES += src/flatten/expression/call.c
libminimo_a_SOURCES += src/flatten/expression/callee.c
libminimo_a_SOURCES += src/flatten/expression/choice.c
libminimo_a_SOURCES += src/flatten/expression/construct.c
libminimo_a_SOURCES += src/flatten/expression/element.c
libminimo_a_SOURCES += src/flatten/expression/evaluate.c
libminimo_a_SOURCES += src/flatten/expression/interval.c
libminimo_a_SOURCES += src/flatten/expression/iterate.c
libminimo_a_SOURCES += src/flatten/expression/lower.c
libminimo_a_SOURCES += src/flatten/expression/operator.c
libminimo_a_SOURCES += src/flatten/expression/output.c
libminimo_a_SOURCES += src/flatten/expression/chain.c
libminimo_a_SOURCES += src/flatten/expression/overload.c
libminimo_a_SOURCES += src/flatten/expression/partial.c
libminimo_a_SOURCES += src/flatten/expression/product.c
libminimo_a_SOURCES += src/flatten/expression/range.c
libminimo_a_SOURCES += src/flatten/expression/reference.c
libminimo_a_SOURCES += src/flatten/expression/relation.c
libminimo_a_SOURCES += src/flatten/expression/subscript.c

libminimo_a_SOURCES += src/flatten/intrinsic/algebra.c
libminimo_a_SOURCES += src/flatten/intrinsic/array.c
libminimo_a_SOURCES += src/flatten/intrinsic/connection.c
libminimo_a_SOURCES += src/flatten/intrinsic/intrinsic.c
libminimo_a_SOURCES += src/flatten/intrinsic/scalar.c
libminimo_a_SOURCES += src/flatten/intrinsic/time.c

libminimo_a_SOURCES += src/flatten/component/attribute.c
libminimo_a_SOURCES += src/flatten/component/component.c
libminimo_a_SOURCES += src/flatten/component/declare.c
libminimo_a_SOURCES += src/flatten/component/population.c
libminimo_a_SOURCES += src/flatten/component/parameter.c
libminimo_a_SOURCES += src/flatten/component/settable.c
libminimo_a_SOURCES += src/flatten/component/survey.c
libminimo_a_SOURCES += src/flatten/component/tabled.c
libminimo_a_SOURCES += src/flatten/component/value.c
libminimo_a_SOURCES += src/flatten/component/variable.c

libminimo_a_SOURCES += src/flatten/equation/block.c
libminimo_a_SOURCES += src/flatten/equation/branch.c
libminimo_a_SOURCES += src/flatten/equation/effect.c
libminimo_a_SOURCES += src/flatten/equation/equality.c
libminimo_a_SOURCES += src/flatten/equation/equation.c
libminimo_a_SOURCES += src/flatten/equation/impure.c
libminimo_a_SOURCES += src/flatten/equation/loop.c
libminimo_a_SOURCES += src/flatten/equation/merge.c
libminimo_a_SOURCES += src/flatten/equation/trigger.c
libminimo_a_SOURCES += src/flatten/equation/when.c

libminimo_a_SOURCES += src/flatten/statement/algorithm.c
libminimo_a_SOURCES += src/flatten/statement/assign.c
libminimo_a_SOURCES += src/flatten/statement/repeat.c
libminimo_a_SOURCES += src/flatten/statement/statement.c
libminimo_a_SOURCES += src/flatten/statement/store.c

libminimo_a_SOURCES += src/flatten/function/calculus.c
libminimo_a_SOURCES += src/flatten/function/foreign.c
libminimo_a_SOURCES += src/flatten/function/frame.c
libminimo_a_SOURCES += src/flatten/function/function.c
libminimo_a_SOURCES += src/flatten/function/prologue.c
libminimo_a_SOURCES += src/flatten/function/rules.c
libminimo_a_SOURCES += src/flatten/function/unset.c

libminimo_a_SOURCES += src/flatten/connect/bus.c
libminimo_a_SOURCES += src/flatten/connect/connect.c
libminimo_a_SOURCES += src/flatten/connect/connector.c
libminimo_a_SOURCES += src/flatten/connect/dead_end.c
libminimo_a_SOURCES += src/flatten/connect/graph.c
libminimo_a_SOURCES += src/flatten/connect/join.c
libminimo_a_SOURCES += src/flatten/connect/pair.c
libminimo_a_SOURCES += src/flatten/connect/side.c

libminimo_a_SOURCES += src/flatten/chart/action.c
libminimo_a_SOURCES += src/flatten/chart/chart.c
libminimo_a_SOURCES += src/flatten/chart/creation.c
libminimo_a_SOURCES += src/flatten/chart/override.c
libminimo_a_SOURCES += src/flatten/chart/part.c
libminimo_a_SOURCES += src/flatten/chart/rewire.c
libminimo_a_SOURCES += src/flatten/chart/rules.c
libminimo_a_SOURCES += src/flatten/chart/switch.c
libminimo_a_SOURCES += src/flatten/chart/target.c
libminimo_a_SOURCES += src/flatten/chart/transition.c

# ---- dae -------------------------------------------------------------------

libminimo_a_SOURCES += src/dae/access.c
libminimo_a_SOURCES += src/dae/equations.c
libminimo_a_SOURCES += src/dae/plan.c
libminimo_a_SOURCES += src/dae/print.c
libminimo_a_SOURCES += src/dae/derived/jumps.c
libminimo_a_SOURCES += src/dae/derived/rebind.c
libminimo_a_SOURCES += src/dae/derived/variation.c
libminimo_a_SOURCES += src/dae/graph/blocks.c
libminimo_a_SOURCES += src/dae/graph/groups.c
libminimo_a_SOURCES += src/dae/index/choice.c
libminimo_a_SOURCES += src/dae/index/definitions.c
libminimo_a_SOURCES += src/dae/index/dummies.c
libminimo_a_SOURCES += src/dae/index/echelon.c
libminimo_a_SOURCES += src/dae/index/hidden.c
libminimo_a_SOURCES += src/dae/index/index.c
libminimo_a_SOURCES += src/dae/index/outset.c
libminimo_a_SOURCES += src/dae/index/wishes.c
libminimo_a_SOURCES += src/dae/initial/assumed.c
libminimo_a_SOURCES += src/dae/initial/bind.c
libminimo_a_SOURCES += src/dae/initial/conditions.c
libminimo_a_SOURCES += src/dae/initial/guesses.c
libminimo_a_SOURCES += src/dae/initial/idle.c
libminimo_a_SOURCES += src/dae/initial/initial.c
libminimo_a_SOURCES += src/dae/initial/rivals.c
libminimo_a_SOURCES += src/dae/prepare/companions.c
libminimo_a_SOURCES += src/dae/prepare/history.c
libminimo_a_SOURCES += src/dae/prepare/inline.c
libminimo_a_SOURCES += src/dae/prepare/lift.c
libminimo_a_SOURCES += src/dae/prepare/limiters.c
libminimo_a_SOURCES += src/dae/prepare/outline.c
libminimo_a_SOURCES += src/dae/prepare/relations.c
libminimo_a_SOURCES += src/dae/prepare/site.c
libminimo_a_SOURCES += src/dae/prepare/triggers.c
libminimo_a_SOURCES += src/dae/solve/bounds.c
libminimo_a_SOURCES += src/dae/solve/constrained.c
libminimo_a_SOURCES += src/dae/solve/coupling.c
libminimo_a_SOURCES += src/dae/solve/dynamics.c
libminimo_a_SOURCES += src/dae/solve/entries.c
libminimo_a_SOURCES += src/dae/solve/fuse.c
libminimo_a_SOURCES += src/dae/solve/loop.c
libminimo_a_SOURCES += src/dae/solve/mixed.c
libminimo_a_SOURCES += src/dae/solve/reach.c
libminimo_a_SOURCES += src/dae/solve/readers.c
libminimo_a_SOURCES += src/dae/solve/roll.c
libminimo_a_SOURCES += src/dae/solve/solver.c
libminimo_a_SOURCES += src/dae/solve/sort.c
libminimo_a_SOURCES += src/dae/solve/states.c
libminimo_a_SOURCES += src/dae/solve/tear.c
libminimo_a_SOURCES += src/dae/solve/write_back.c
libminimo_a_SOURCES += src/dae/structure/alias.c
libminimo_a_SOURCES += src/dae/structure/alias_sets.c
libminimo_a_SOURCES += src/dae/structure/constants.c
libminimo_a_SOURCES += src/dae/structure/live.c
libminimo_a_SOURCES += src/dae/structure/phase.c
libminimo_a_SOURCES += src/dae/structure/structure.c
libminimo_a_SOURCES += src/dae/structure/taps.c
libminimo_a_SOURCES += src/dae/structure/valuer.c
libminimo_a_SOURCES += src/dae/structure/zeros.c
libminimo_a_SOURCES += src/dae/system/balance.c
libminimo_a_SOURCES += src/dae/system/census.c
libminimo_a_SOURCES += src/dae/system/incidence.c
libminimo_a_SOURCES += src/dae/system/linear.c
libminimo_a_SOURCES += src/dae/system/match.c
libminimo_a_SOURCES += src/dae/system/system.c
libminimo_a_SOURCES += src/dae/system/unknowns.c

# Connections and units.
libminimo_a_SOURCES += src/dae/connect/connections.c
libminimo_a_SOURCES += src/dae/connect/spanning_trees.c
libminimo_a_SOURCES += src/dae/connect/streams.c
libminimo_a_SOURCES += src/dae/units/unit.c
libminimo_a_SOURCES += src/dae/units/units.c
check_PROGRAMS += tests/unit/test_connections
check_PROGRAMS += tests/unit/test_graphs
check_PROGRAMS += tests/unit/test_units

# ---- runtime ---------------------------------------------------------------

libminimo_a_SOURCES += src/runtime/advance.c
libminimo_a_SOURCES += src/runtime/cache.c
libminimo_a_SOURCES += src/runtime/failure.c
libminimo_a_SOURCES += src/runtime/loops.c
libminimo_a_SOURCES += src/runtime/mixed.c
libminimo_a_SOURCES += src/runtime/operating_point.c
libminimo_a_SOURCES += src/runtime/poles.c
libminimo_a_SOURCES += src/runtime/progress.c
libminimo_a_SOURCES += src/runtime/rows.c
libminimo_a_SOURCES += src/runtime/run.c
libminimo_a_SOURCES += src/runtime/scales.c
libminimo_a_SOURCES += src/runtime/services.c
libminimo_a_SOURCES += src/runtime/stage.c
libminimo_a_SOURCES += src/runtime/stall.c
libminimo_a_SOURCES += src/runtime/start.c
libminimo_a_SOURCES += src/runtime/variation.c
libminimo_a_SOURCES += src/runtime/algebra/band.c
libminimo_a_SOURCES += src/runtime/algebra/dense.c
libminimo_a_SOURCES += src/runtime/algebra/matrix.c
libminimo_a_SOURCES += src/runtime/algebra/newton.c
libminimo_a_SOURCES += src/runtime/algebra/newton_jacobian.c
libminimo_a_SOURCES += src/runtime/algebra/newton_search.c
libminimo_a_SOURCES += src/runtime/algebra/pattern.c
libminimo_a_SOURCES += src/runtime/algebra/roots.c
libminimo_a_SOURCES += src/runtime/charts/charts.c
libminimo_a_SOURCES += src/runtime/charts/parts.c
libminimo_a_SOURCES += src/runtime/charts/queue.c
libminimo_a_SOURCES += src/runtime/charts/reaction.c
libminimo_a_SOURCES += src/runtime/charts/switching.c
libminimo_a_SOURCES += src/runtime/delays/delays.c
libminimo_a_SOURCES += src/runtime/delays/history.c
libminimo_a_SOURCES += src/runtime/delays/profile.c
libminimo_a_SOURCES += src/runtime/events/change.c
libminimo_a_SOURCES += src/runtime/events/clock.c
libminimo_a_SOURCES += src/runtime/events/crossings.c
libminimo_a_SOURCES += src/runtime/events/event.c
libminimo_a_SOURCES += src/runtime/events/inputs.c
libminimo_a_SOURCES += src/runtime/events/pass.c
libminimo_a_SOURCES += src/runtime/integrators/automatic.c
libminimo_a_SOURCES += src/runtime/integrators/cvode.c
libminimo_a_SOURCES += src/runtime/integrators/dormand_prince.c
libminimo_a_SOURCES += src/runtime/integrators/fixed_step.c
libminimo_a_SOURCES += src/runtime/integrators/ida.c
libminimo_a_SOURCES += src/runtime/integrators/implicit.c
libminimo_a_SOURCES += src/runtime/integrators/integrator.c
libminimo_a_SOURCES += src/runtime/integrators/jacobian.c
libminimo_a_SOURCES += src/runtime/integrators/nvector.c
libminimo_a_SOURCES += src/runtime/zeno/contact.c
libminimo_a_SOURCES += src/runtime/zeno/flight.c
libminimo_a_SOURCES += src/runtime/zeno/gauge.c
libminimo_a_SOURCES += src/runtime/zeno/hold.c
libminimo_a_SOURCES += src/runtime/zeno/jump.c
libminimo_a_SOURCES += src/runtime/zeno/piles.c
libminimo_a_SOURCES += src/runtime/zeno/rehearsal.c
libminimo_a_SOURCES += src/runtime/zeno/relay.c
libminimo_a_SOURCES += src/runtime/zeno/report.c
libminimo_a_SOURCES += src/runtime/zeno/review.c
libminimo_a_SOURCES += src/runtime/zeno/show.c
libminimo_a_SOURCES += src/runtime/zeno/sides.c
libminimo_a_SOURCES += src/runtime/zeno/steady.c
libminimo_a_SOURCES += src/runtime/zeno/surface.c
check_PROGRAMS += tests/unit/test_history
check_PROGRAMS += tests/unit/test_integrator
check_PROGRAMS += tests/unit/test_matrix
check_PROGRAMS += tests/unit/test_newton
check_PROGRAMS += tests/unit/test_roots
check_PROGRAMS += tests/unit/test_variation

# ---- session ---------------------------------------------------------------

libminimo_a_SOURCES += src/session/columns.c
libminimo_a_SOURCES += src/session/declare.c
libminimo_a_SOURCES += src/session/entry.c
libminimo_a_SOURCES += src/session/files.c
libminimo_a_SOURCES += src/session/infer.c
libminimo_a_SOURCES += src/session/spell.c
libminimo_a_SOURCES += src/session/store.c
libminimo_a_SOURCES += src/session/turn.c

# ---- api -------------------------------------------------------------------

libminimo_a_SOURCES += src/api/call.c
libminimo_a_SOURCES += src/api/columns.c
libminimo_a_SOURCES += src/api/errands.c
libminimo_a_SOURCES += src/api/facts.c
libminimo_a_SOURCES += src/api/linear.c
libminimo_a_SOURCES += src/api/load.c
libminimo_a_SOURCES += src/api/measure.c
libminimo_a_SOURCES += src/api/model.c
libminimo_a_SOURCES += src/api/observe.c
libminimo_a_SOURCES += src/api/pattern.c
libminimo_a_SOURCES += src/api/preset.c
libminimo_a_SOURCES += src/api/reading.c
libminimo_a_SOURCES += src/api/report.c
libminimo_a_SOURCES += src/api/report_value.c
libminimo_a_SOURCES += src/api/run.c
libminimo_a_SOURCES += src/api/session.c
libminimo_a_SOURCES += src/api/session_result.c
libminimo_a_SOURCES += src/api/settings.c
libminimo_a_SOURCES += src/api/show.c
libminimo_a_SOURCES += src/api/steer.c
check_PROGRAMS += tests/unit/test_api
check_PROGRAMS += tests/unit/test_embedding
check_PROGRAMS += tests/unit/test_steering

include_HEADERS = src/api/minimo.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = src/api/minimo.pc
CLEANFILES += src/api/minimo.pc

src/api/minimo.pc: src/api/minimo.pc.in Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && { \
	    $(call path_from,$(pkgconfigdir),$(includedir)) | \
	        sed 's/[ "#\\]/\\&/g; s|^|includedir=$${pcfiledir}/|'; \
	    $(call path_from,$(pkgconfigdir),$(libdir)) | \
	        sed 's/[ "#\\]/\\&/g; s|^|libdir=$${pcfiledir}/|'; \
	    sed 's/[@]VERSION@/$(VERSION)/' $<; } > $@

# The shared library is the archive linked whole. Automake is told that it is a program, which
# spares the build libtool, its second compilation and its wrapper scripts.
sharedexecdir = $(libdir)
sharedexec_PROGRAMS = libminimo.so.0
libminimo_so_0_SOURCES =
libminimo_so_0_DEPENDENCIES = libminimo.a src/api/exports.map
libminimo_so_0_LDFLAGS = -shared -Wl,-soname,$@ -Wl,--version-script=$(srcdir)/src/api/exports.map \
    -Wl,--whole-archive,libminimo.a,--no-whole-archive
libminimo_so_0_LDADD = $(SHARED_LIBS)

install-exec-hook:
	ln -sf libminimo.so.0 "$(DESTDIR)$(libdir)/libminimo.so"

uninstall-hook:
	rm -f "$(DESTDIR)$(libdir)/libminimo.so"

# ---- cli -------------------------------------------------------------------

bin_PROGRAMS = minimo
minimo_LDADD = libminimo.a $(PROGRAM_LIBS)
minimo_SOURCES =
minimo_SOURCES += src/cli/clashes.c
minimo_SOURCES += src/cli/compare.c
minimo_SOURCES += src/cli/help.c
minimo_SOURCES += src/cli/inspect.c
minimo_SOURCES += src/cli/main.c
minimo_SOURCES += src/cli/messages.c
minimo_SOURCES += src/cli/output.c
minimo_SOURCES += src/cli/request.c
minimo_SOURCES += src/cli/signals.c
minimo_SOURCES += src/cli/stats.c
minimo_SOURCES += src/cli/tables.c
minimo_SOURCES += src/cli/diagram/command.c
minimo_SOURCES += src/cli/formats/csv.c
minimo_SOURCES += src/cli/formats/mat.c
minimo_SOURCES += src/cli/formats/mat_reader.c
minimo_SOURCES += src/cli/formats/mat_rows.c
minimo_SOURCES += src/cli/formats/records.c
minimo_SOURCES += src/cli/formats/result.c
minimo_SOURCES += src/cli/formats/table.c
minimo_SOURCES += src/cli/linear/command.c
minimo_SOURCES += src/cli/linear/export.c
minimo_SOURCES += src/cli/linear/margins.c
minimo_SOURCES += src/cli/linear/report.c
minimo_SOURCES += src/cli/linear/response.c
minimo_SOURCES += src/cli/linear/spectrum.c
minimo_SOURCES += src/cli/linear/system.c
minimo_SOURCES += src/cli/linear/transfer.c
minimo_SOURCES += src/cli/simulate/command.c
minimo_SOURCES += src/cli/simulate/display.c
minimo_SOURCES += src/cli/simulate/inputs.c
minimo_SOURCES += src/cli/simulate/progress.c
minimo_SOURCES += src/cli/simulate/summary.c
minimo_SOURCES += src/cli/simulate/watch.c

minimo_SOURCES += src/cli/live/controls.c
minimo_SOURCES += src/cli/live/dashboard.c
minimo_SOURCES += src/cli/live/live.c
minimo_SOURCES += src/cli/live/screen.c

minimo_SOURCES += src/cli/study/design.c
minimo_SOURCES += src/cli/study/factor.c
minimo_SOURCES += src/cli/study/measured.c
minimo_SOURCES += src/cli/study/overlay.c
minimo_SOURCES += src/cli/study/pool.c
minimo_SOURCES += src/cli/study/search.c
minimo_SOURCES += src/cli/study/study.c
minimo_SOURCES += src/cli/study/sweep.c
minimo_SOURCES += src/cli/study/trial.c
minimo_SOURCES += src/cli/study/variants.c
if HAVE_CMINPACK
minimo_SOURCES += src/cli/study/fit.c
else
minimo_SOURCES += src/cli/study/no_fit.c
endif
if HAVE_NLOPT
minimo_SOURCES += src/cli/study/optimize.c
else
minimo_SOURCES += src/cli/study/no_optimize.c
endif

minimo_SOURCES += src/cli/plot/choice.c
minimo_SOURCES += src/cli/plot/figure.c
minimo_SOURCES += src/cli/plot/glyph.c
minimo_SOURCES += src/cli/plot/grid.c
minimo_SOURCES += src/cli/plot/recording.c
minimo_SOURCES += src/cli/plot/saved.c
minimo_SOURCES += src/cli/plot/sketch.c
minimo_SOURCES += src/cli/plot/states.c
minimo_SOURCES += src/cli/plot/terminal.c
minimo_SOURCES += src/cli/plot/track.c
minimo_SOURCES += src/cli/plot/view.c
if HAVE_GRAPHVIZ
minimo_SOURCES += src/cli/diagram/graphviz.c
else
minimo_SOURCES += src/cli/diagram/no_graphviz.c
endif
if HAVE_CAIRO
minimo_SOURCES += src/cli/plot/canvas.c
minimo_SOURCES += src/cli/plot/page.c
minimo_SOURCES += src/cli/plot/page_axes.c
minimo_SOURCES += src/cli/plot/page_ink.c
minimo_SOURCES += src/cli/plot/page_legend.c
minimo_SOURCES += src/cli/plot/picture.c
else
minimo_SOURCES += src/cli/plot/no_picture.c
endif

minimo_SOURCES += src/cli/repl/commands.c
minimo_SOURCES += src/cli/repl/completion.c
minimo_SOURCES += src/cli/repl/draw.c
minimo_SOURCES += src/cli/repl/files.c
minimo_SOURCES += src/cli/repl/models.c
minimo_SOURCES += src/cli/repl/repl.c
minimo_SOURCES += src/cli/repl/words.c
if HAVE_LIBEDIT
minimo_SOURCES += src/cli/repl/editor.c
else
minimo_SOURCES += src/cli/repl/no_editor.c
endif
check_PROGRAMS += tests/unit/test_table
tests_unit_test_table_SOURCES = tests/unit/test_table.c src/cli/messages.c src/cli/formats/records.c \
	src/cli/formats/table.c
check_PROGRAMS += tests/unit/test_figure
tests_unit_test_figure_SOURCES = tests/unit/test_figure.c src/cli/plot/figure.c \
	src/cli/plot/track.c src/cli/plot/view.c

# ---- the man page and the completions --------------------------------------

# The program that writes them runs here, whatever machine minimo is built for.
WRITER = src/cli/manual/write.c src/cli/manual/man.c src/cli/manual/bash.c \
	src/cli/manual/zsh.c src/cli/tables.c
src/cli/manual/write: $(WRITER) src/cli/manual/manual.h src/cli/request.h
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(CC_FOR_BUILD) -std=c11 $(WARNINGS) $(DEFS) $(AM_CPPFLAGS) \
	    -DMINIMO_TABLES_ALONE $(filter %.c,$^) -o $@

MANUALS = src/cli/manual/minimo.1 src/cli/manual/minimo src/cli/manual/_minimo
$(MANUALS): %: %.in src/cli/manual/write
	$(AM_V_GEN)src/cli/manual/write $(@F) < $< > $@

bashcompletiondir = $(datadir)/bash-completion/completions
zshcompletiondir = $(datadir)/zsh/site-functions
nodist_man1_MANS = src/cli/manual/minimo.1
bashcompletion_DATA = src/cli/manual/minimo
zshcompletion_DATA = src/cli/manual/_minimo
CLEANFILES += src/cli/manual/write $(MANUALS)

# ---- the stdlib, the examples and the docs ---------------------------------

# In a build tree, the stdlib is reached through this link.
EXTRA_minimo_DEPENDENCIES = share/minimo/stdlib
share/minimo/stdlib:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ln -sfn '$(abs_srcdir)/stdlib' $@

# Where it is sought: from the program in a build tree, from the installed program and library,
# from a test in a build tree, and last where it was installed, in case bindir is a link.
src/library/shipped_places.c: Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && { echo 'const char *const library_shipped_places[] = {'; { \
	    echo share/minimo/stdlib; \
	    $(call path_from,$(bindir),$(pkgdatadir)/stdlib); \
	    $(call path_from,$(libdir),$(pkgdatadir)/stdlib); \
	    echo ../../share/minimo/stdlib; \
	    realpath -ms '$(pkgdatadir)/stdlib'; } | sed 's/["\\?]/\\&/g; s/.*/"&",/'; echo '0};'; } > $@

nodist_libminimo_a_SOURCES += src/library/shipped_places.c
CLEANFILES += share/minimo/stdlib src/library/shipped_places.c

DOCUMENTS = README.md LICENSE docs examples

# $(call for_files,SOURCES,COMMAND) runs it with each $$file that is among or below those.
for_files = (cd $(srcdir) && find $(1) -type f) | while read -r file; do $(2) || exit; done
install_in = $(INSTALL_DATA) -D "$(srcdir)/$$file" "$(DESTDIR)$(1)/$$file"

install-data-local:
	$(call for_files,stdlib,$(call install_in,$(pkgdatadir)))
	$(call for_files,$(DOCUMENTS),$(call install_in,$(docdir)))

uninstall-local:
	$(call for_files,stdlib,rm -f "$(DESTDIR)$(pkgdatadir)/$$file")
	$(call for_files,$(DOCUMENTS),rm -f "$(DESTDIR)$(docdir)/$$file")

installcheck-local:
	$(srcdir)/tests/installed "$(DESTDIR)$(bindir)" "$(DESTDIR)$(libdir)" "$(DESTDIR)$(docdir)"

# ---- the tarball -----------------------------------------------------------

EXTRA_DIST = $(DOCUMENTS) CONTRIBUTING.md .ci .clang-format .clang-tidy bootstrap \
	build-aux/configure.sh debian scripts src stdlib tests

# Whole folders bring along what a build has left in them.
dist-hook:
	chmod -R u+w $(distdir)
	cd $(distdir) && rm -f $(CLEANFILES) $(check_PROGRAMS) $(CONFIG_CLEAN_FILES)
	find $(distdir) \( -name '*.[oa]' -o -name .deps -o -name .dirstamp -o -name __pycache__ \) \
	    -prune -exec rm -r {} +

# ---- tests -----------------------------------------------------------------

# A suite is one program, made of tests/unit/test_NAME.c and what follows.
check_LIBRARIES = tests/unit/libunit.a
tests_unit_libunit_a_SOURCES = tests/unit/main.c
LDADD = tests/unit/libunit.a libminimo.a $(PROGRAM_LIBS) $(CHECK_LIBS)

.PHONY: test-programs
test-programs: $(check_PROGRAMS) $(MANUALS)

check-local: test-programs
	$(AM_V_at)$(srcdir)/tests/run --build .

# Generated models, of which `check` tries only a few.
SEEDS = 0-4999

.PHONY: soak
soak: minimo
	$(AM_V_at)$(srcdir)/tests/run --build . --seeds $(SEEDS) tests/generated

.PHONY: coverage
coverage:
	$(AM_V_at)+$(srcdir)/scripts/coverage coverage

# The tests' HOME.
clean-local:
	rm -rf home

# ---- faults ----------------------------------------------------------------

# A suite and a copy of the program, in which a chosen allocation fails. `check` tries a share of
# the allocations, and `faults` nearly all.
SCARCITY_FLAGS = -Wl,--wrap=arena_alloc,--wrap=arena_copy,--wrap=arena_grow,--wrap=mmap \
    -Wl,--wrap=dlopen,--wrap=regcomp,--wrap=SUNLogger_SetWarningFilename \
    -Wl,--wrap=SUNContext_Create,--wrap=CVodeInit,--wrap=IDAInit,--wrap=SUNNonlinSol_FixedPoint

check_PROGRAMS += tests/unit/test_memory
tests_unit_test_memory_SOURCES = tests/unit/test_memory.c tests/faults/scarcity.c
tests_unit_test_memory_LDFLAGS = $(AM_LDFLAGS) $(SCARCITY_FLAGS)

check_PROGRAMS += minimo-starved
minimo_starved_SOURCES = $(minimo_SOURCES) tests/faults/starved.c tests/faults/scarcity.c
minimo_starved_LDFLAGS = $(AM_LDFLAGS) $(SCARCITY_FLAGS)
minimo_starved_LDADD = $(minimo_LDADD)

.PHONY: faults
faults: export ALL_FAULTS = 1
faults: export CK_TIMEOUT_MULTIPLIER = 100
faults: export MINIMO = $(abs_builddir)/minimo
faults: minimo minimo-starved tests/unit/test_memory
	$(AM_V_at)cd $(srcdir) && $(abs_builddir)/tests/unit/test_memory
	$(AM_V_at)cd $(srcdir)/tests/cli && PYTHONPATH=.. python3 -B -m unittest test_memory

# ---- benchmarks ------------------------------------------------------------

# A benchmark is one program, made of tests/bench/NAME.c and measure.c.
BENCHMARKS =
BENCH_LIBS = libminimo.a $(PROGRAM_LIBS)

BENCHMARKS += tests/bench/commands
tests_bench_commands_SOURCES = tests/bench/commands.c tests/bench/measure.c
tests_bench_commands_LDADD = $(BENCH_LIBS)

BENCHMARKS += tests/bench/equations
tests_bench_equations_SOURCES = tests/bench/equations.c tests/bench/measure.c
tests_bench_equations_LDADD = $(BENCH_LIBS)

BENCHMARKS += tests/bench/structure
tests_bench_structure_SOURCES = tests/bench/structure.c tests/bench/measure.c
tests_bench_structure_LDADD = $(BENCH_LIBS)

BENCHMARKS += tests/bench/sweep
tests_bench_sweep_SOURCES = tests/bench/sweep.c tests/bench/measure.c
tests_bench_sweep_LDADD = $(BENCH_LIBS)

check_PROGRAMS += $(BENCHMARKS)

.PHONY: bench
bench: export MINIMO = $(abs_builddir)/minimo
bench: minimo $(BENCHMARKS)
	$(AM_V_at)cd $(srcdir) && for each in $(BENCHMARKS); do $(abs_builddir)/$$each || exit; done

# ---- fuzzing ---------------------------------------------------------------

# scripts/fuzz links these with libFuzzer. Without it they read the files that they are given.
check_LIBRARIES += tests/fuzz/libfuzz.a
tests_fuzz_libfuzz_a_SOURCES = tests/fuzz/forms.c tests/fuzz/fuzz.c tests/fuzz/mutate.c \
	tests/fuzz/pieces.c tests/fuzz/replay.c
FUZZ_LIBS = tests/fuzz/libfuzz.a libminimo.a $(PROGRAM_LIBS)
TABLE_READER = src/cli/messages.c src/cli/formats/records.c src/cli/formats/table.c

check_PROGRAMS += tests/fuzz/lexer
tests_fuzz_lexer_LDADD = $(FUZZ_LIBS)

check_PROGRAMS += tests/fuzz/parser
tests_fuzz_parser_LDADD = $(FUZZ_LIBS)

check_PROGRAMS += tests/fuzz/flattener
tests_fuzz_flattener_LDADD = $(FUZZ_LIBS)

check_PROGRAMS += tests/fuzz/table
tests_fuzz_table_SOURCES = tests/fuzz/table.c $(TABLE_READER)
tests_fuzz_table_LDADD = $(FUZZ_LIBS)

check_PROGRAMS += tests/fuzz/result
tests_fuzz_result_SOURCES = tests/fuzz/result.c $(TABLE_READER) src/cli/formats/mat_reader.c \
	src/cli/output.c src/cli/signals.c src/cli/formats/result.c
tests_fuzz_result_LDADD = $(FUZZ_LIBS)

.PHONY: fuzz
fuzz: minimo
	$(AM_V_at)$(srcdir)/scripts/fuzz .
