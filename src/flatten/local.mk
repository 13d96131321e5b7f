libminimo_a_SOURCES += \
	src/flatten/annotation.c \
	src/flatten/flatten.c \
	src/flatten/job.c \
	src/flatten/standalone.c

libminimo_a_SOURCES += \
	src/flatten/chart/action.c \
	src/flatten/chart/chart.c \
	src/flatten/chart/check.c \
	src/flatten/chart/new.c \
	src/flatten/chart/reconnect.c \
	src/flatten/chart/start.c \
	src/flatten/chart/structure.c \
	src/flatten/chart/transition.c

libminimo_a_SOURCES += \
	src/flatten/component/attribute.c \
	src/flatten/component/component.c \
	src/flatten/component/declare.c \
	src/flatten/component/discrete.c \
	src/flatten/component/parameter.c \
	src/flatten/component/supplied.c \
	src/flatten/component/variable.c

libminimo_a_SOURCES += \
	src/flatten/connect/connect.c \
	src/flatten/connect/connector.c \
	src/flatten/connect/expandable.c \
	src/flatten/connect/objects.c \
	src/flatten/connect/overconstrained.c \
	src/flatten/connect/semi_linear.c \
	src/flatten/connect/side.c \
	src/flatten/connect/surroundings.c

libminimo_a_SOURCES += \
	src/flatten/equation/buffer.c \
	src/flatten/equation/clocked_when.c \
	src/flatten/equation/effect.c \
	src/flatten/equation/equation.c \
	src/flatten/equation/for.c \
	src/flatten/equation/if.c \
	src/flatten/equation/jumps.c \
	src/flatten/equation/when.c

libminimo_a_SOURCES += \
	src/flatten/expression/binding.c \
	src/flatten/expression/call.c \
	src/flatten/expression/callee.c \
	src/flatten/expression/chain.c \
	src/flatten/expression/conditional.c \
	src/flatten/expression/constructor.c \
	src/flatten/expression/equality.c \
	src/flatten/expression/evaluate.c \
	src/flatten/expression/iterator.c \
	src/flatten/expression/lower.c \
	src/flatten/expression/operator.c \
	src/flatten/expression/overload.c \
	src/flatten/expression/reference.c \
	src/flatten/expression/string_call.c \
	src/flatten/expression/subscript.c \
	src/flatten/expression/unknown_name.c

libminimo_a_SOURCES += \
	src/flatten/function/assigned.c \
	src/flatten/function/derivative.c \
	src/flatten/function/external.c \
	src/flatten/function/flags.c \
	src/flatten/function/frame.c \
	src/flatten/function/function.c \
	src/flatten/function/unassigned.c

libminimo_a_SOURCES += \
	src/flatten/intrinsic/algebra.c \
	src/flatten/intrinsic/array.c \
	src/flatten/intrinsic/clock.c \
	src/flatten/intrinsic/connection.c \
	src/flatten/intrinsic/intrinsic.c \
	src/flatten/intrinsic/machine.c \
	src/flatten/intrinsic/scalar.c \
	src/flatten/intrinsic/time.c

libminimo_a_SOURCES += \
	src/flatten/statement/algorithm.c \
	src/flatten/statement/assignment.c \
	src/flatten/statement/for.c \
	src/flatten/statement/hoist.c \
	src/flatten/statement/statement.c

libminimo_a_SOURCES += \
	src/flatten/value/convert.c \
	src/flatten/value/generated.c \
	src/flatten/value/overflow.c \
	src/flatten/value/shape.c \
	src/flatten/value/type.c \
	src/flatten/value/value.c
