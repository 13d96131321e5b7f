libminimo_a_SOURCES += \
	src/runtime/operating_point.c \
	src/runtime/run.c \
	src/runtime/sampled/cycle.c \
	src/runtime/sampled/player.c \
	src/runtime/sampled/sampled.c \
	src/runtime/segments.c \
	src/runtime/simulation.c \
	src/runtime/snapshot.c \
	src/runtime/equations/archive.c \
	src/runtime/equations/dae_form.c \
	src/runtime/equations/directional.c \
	src/runtime/equations/equations.c \
	src/runtime/equations/failure.c \
	src/runtime/equations/initial.c \
	src/runtime/equations/loops.c \
	src/runtime/equations/mixed_loops.c \
	src/runtime/equations/modes.c \
	src/runtime/equations/partial.c \
	src/runtime/equations/pre.c \
	src/runtime/equations/profiler.c \
	src/runtime/equations/pseudo_time.c \
	src/runtime/equations/reinits.c \
	src/runtime/equations/substitutes.c \
	src/runtime/delays/delays.c \
	src/runtime/delays/history.c \
	src/runtime/delays/line.c \
	src/runtime/delays/profile.c \
	src/runtime/delays/sampling.c \
	src/runtime/delays/transport.c \
	src/runtime/events/clocks.c \
	src/runtime/events/input_table.c \
	src/runtime/events/knees.c \
	src/runtime/events/limits.c \
	src/runtime/events/time_events.c \
	src/runtime/events/zero_crossings.c \
	src/runtime/charts/charts.c \
	src/runtime/charts/interpreter.c \
	src/runtime/charts/parts.c \
	src/runtime/charts/queue.c \
	src/runtime/charts/switching.c \
	src/runtime/instance/event.c \
	src/runtime/instance/idle_whens.c \
	src/runtime/instance/instance.c \
	src/runtime/instance/state.c \
	src/runtime/instance/supply.c \
	src/runtime/diagnose/stall.c \
	src/runtime/diagnose/zeno.c \
	src/runtime/contact/active_set.c \
	src/runtime/contact/collapse.c \
	src/runtime/contact/dormant.c \
	src/runtime/contact/filippov.c \
	src/runtime/contact/flight.c \
	src/runtime/contact/forces.c \
	src/runtime/contact/impact.c \
	src/runtime/contact/placed.c \
	src/runtime/contact/report.c \
	src/runtime/contact/resting.c \
	src/runtime/contact/reuse.c \
	src/runtime/contact/sensitivities.c \
	src/runtime/contact/sliding.c \
	src/runtime/contact/sticking.c \
	src/runtime/contact/surface.c \
	src/runtime/contact/wrapper.c \
	src/runtime/solver/crossing_scan.c \
	src/runtime/solver/defect.c \
	src/runtime/solver/event_location.c \
	src/runtime/solver/noise.c src/runtime/solver/noise.h \
	src/runtime/solver/scan_interval.c src/runtime/solver/scan_interval.h \
	src/runtime/solver/trace_pairs.c src/runtime/solver/trace_pairs.h \
	src/runtime/solver/scales.c \
	src/runtime/solver/scan.c \
	src/runtime/solver/solver.c \
	src/runtime/solver/state_groups.c \
	src/runtime/recorder/event_log.c \
	src/runtime/recorder/recorder.c
check_PROGRAMS += tests/unit/test_history
check_PROGRAMS += tests/unit/test_directional
