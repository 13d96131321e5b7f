libminimo_a_SOURCES += \
	src/flatten/annotation.c \
	src/flatten/flatten.c \
	src/flatten/job.c \
	src/flatten/presentation.c

libminimo_a_SOURCES += \
	src/flatten/value/convert.c \
	src/flatten/value/routine.c \
	src/flatten/value/shape.c \
	src/flatten/value/size.c \
	src/flatten/value/type.c \
	src/flatten/value/value.c

libminimo_a_SOURCES += \
	src/flatten/expression/advice.c \
	src/flatten/expression/argument.c \
	src/flatten/expression/binding.c \
	src/flatten/expression/call.c \
	src/flatten/expression/callee.c \
	src/flatten/expression/choice.c \
	src/flatten/expression/construct.c \
	src/flatten/expression/element.c \
	src/flatten/expression/evaluate.c \
	src/flatten/expression/interval.c \
	src/flatten/expression/iterate.c \
	src/flatten/expression/lower.c \
	src/flatten/expression/operator.c \
	src/flatten/expression/output.c \
	src/flatten/expression/chain.c \
	src/flatten/expression/overload.c \
	src/flatten/expression/partial.c \
	src/flatten/expression/product.c \
	src/flatten/expression/range.c \
	src/flatten/expression/reference.c \
	src/flatten/expression/relation.c \
	src/flatten/expression/subscript.c

libminimo_a_SOURCES += \
	src/flatten/intrinsic/algebra.c \
	src/flatten/intrinsic/array.c \
	src/flatten/intrinsic/connection.c \
	src/flatten/intrinsic/intrinsic.c \
	src/flatten/intrinsic/scalar.c \
	src/flatten/intrinsic/time.c

libminimo_a_SOURCES += \
	src/flatten/component/attribute.c \
	src/flatten/component/component.c \
	src/flatten/component/declare.c \
	src/flatten/component/population.c \
	src/flatten/component/parameter.c \
	src/flatten/component/settable.c \
	src/flatten/component/survey.c \
	src/flatten/component/tabled.c \
	src/flatten/component/value.c \
	src/flatten/component/variable.c

libminimo_a_SOURCES += \
	src/flatten/equation/block.c \
	src/flatten/equation/branch.c \
	src/flatten/equation/effect.c \
	src/flatten/equation/equality.c \
	src/flatten/equation/equation.c \
	src/flatten/equation/impure.c \
	src/flatten/equation/loop.c \
	src/flatten/equation/merge.c \
	src/flatten/equation/trigger.c \
	src/flatten/equation/when.c

libminimo_a_SOURCES += \
	src/flatten/statement/algorithm.c \
	src/flatten/statement/assign.c \
	src/flatten/statement/repeat.c \
	src/flatten/statement/statement.c \
	src/flatten/statement/store.c

libminimo_a_SOURCES += \
	src/flatten/function/calculus.c \
	src/flatten/function/foreign.c \
	src/flatten/function/frame.c \
	src/flatten/function/function.c \
	src/flatten/function/prologue.c \
	src/flatten/function/rules.c \
	src/flatten/function/unset.c

libminimo_a_SOURCES += \
	src/flatten/connect/bus.c \
	src/flatten/connect/connect.c \
	src/flatten/connect/connector.c \
	src/flatten/connect/dead_end.c \
	src/flatten/connect/graph.c \
	src/flatten/connect/join.c \
	src/flatten/connect/pair.c \
	src/flatten/connect/side.c

libminimo_a_SOURCES += \
	src/flatten/chart/action.c \
	src/flatten/chart/chart.c \
	src/flatten/chart/creation.c \
	src/flatten/chart/override.c \
	src/flatten/chart/part.c \
	src/flatten/chart/rewire.c \
	src/flatten/chart/rules.c \
	src/flatten/chart/switch.c \
	src/flatten/chart/target.c \
	src/flatten/chart/transition.c
