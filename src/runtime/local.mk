libminimo_a_SOURCES += \
	src/runtime/operating_point.c \
	src/runtime/run.c \
	src/runtime/simulation.c \
	src/runtime/snapshot.c \
	src/runtime/equations/archive.c \
	src/runtime/equations/directional.c \
	src/runtime/equations/equations.c \
	src/runtime/equations/failure.c \
	src/runtime/equations/initial.c \
	src/runtime/equations/loops.c \
	src/runtime/equations/mixed_loops.c \
	src/runtime/equations/modes.c \
	src/runtime/equations/pre.c \
	src/runtime/equations/reinits.c \
	src/runtime/delays/delays.c \
	src/runtime/delays/history.c \
	src/runtime/delays/profile.c \
	src/runtime/events/input_table.c \
	src/runtime/events/time_events.c \
	src/runtime/events/zero_crossings.c \
	src/runtime/charts/charts.c \
	src/runtime/charts/interpreter.c \
	src/runtime/charts/parts.c \
	src/runtime/charts/queue.c \
	src/runtime/charts/switching.c \
	src/runtime/instance/event.c \
	src/runtime/instance/instance.c \
	src/runtime/instance/state.c \
	src/runtime/instance/supply.c \
	src/runtime/diagnose/poles.c \
	src/runtime/diagnose/stall.c \
	src/runtime/diagnose/zeno.c \
	src/runtime/contact/active_set.c \
	src/runtime/contact/filippov.c \
	src/runtime/contact/flight.c \
	src/runtime/contact/forces.c \
	src/runtime/contact/impact.c \
	src/runtime/contact/report.c \
	src/runtime/contact/sensitivities.c \
	src/runtime/contact/surface.c \
	src/runtime/contact/wrapper.c \
	src/runtime/solver/event_location.c \
	src/runtime/solver/scales.c \
	src/runtime/solver/solver.c \
	src/runtime/recorder/recorder.c
check_PROGRAMS += tests/unit/test_history
check_PROGRAMS += tests/unit/test_directional
