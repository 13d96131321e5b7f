libminimo_a_SOURCES += \
	src/runtime/advance.c \
	src/runtime/cache.c \
	src/runtime/failure.c \
	src/runtime/loops.c \
	src/runtime/mixed.c \
	src/runtime/operating_point.c \
	src/runtime/poles.c \
	src/runtime/progress.c \
	src/runtime/rows.c \
	src/runtime/run.c \
	src/runtime/scales.c \
	src/runtime/services.c \
	src/runtime/stage.c \
	src/runtime/stall.c \
	src/runtime/start.c \
	src/runtime/variation.c \
	src/runtime/charts/charts.c \
	src/runtime/charts/parts.c \
	src/runtime/charts/queue.c \
	src/runtime/charts/reaction.c \
	src/runtime/charts/switching.c \
	src/runtime/delays/delays.c \
	src/runtime/delays/history.c \
	src/runtime/delays/profile.c \
	src/runtime/events/change.c \
	src/runtime/events/clock.c \
	src/runtime/events/crossings.c \
	src/runtime/events/event.c \
	src/runtime/events/inputs.c \
	src/runtime/events/pass.c \
	src/runtime/zeno/contact.c \
	src/runtime/zeno/flight.c \
	src/runtime/zeno/gauge.c \
	src/runtime/zeno/hold.c \
	src/runtime/zeno/jump.c \
	src/runtime/zeno/piles.c \
	src/runtime/zeno/rehearsal.c \
	src/runtime/zeno/relay.c \
	src/runtime/zeno/report.c \
	src/runtime/zeno/review.c \
	src/runtime/zeno/show.c \
	src/runtime/zeno/sides.c \
	src/runtime/zeno/steady.c \
	src/runtime/zeno/surface.c
check_PROGRAMS += tests/unit/test_history
check_PROGRAMS += tests/unit/test_variation
