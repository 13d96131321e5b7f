libminimo_a_SOURCES += \
	src/numerics/differences.c \
	src/numerics/equilibrium.c \
	src/numerics/linear/band.c \
	src/numerics/linear/complementarity.c \
	src/numerics/linear/dense.c \
	src/numerics/linear/matrix.c \
	src/numerics/linear/null_space.c \
	src/numerics/linear/pattern.c \
	src/numerics/linear/schedule.c \
	src/numerics/nonlinear/continuation.c \
	src/numerics/nonlinear/newton.c \
	src/numerics/nonlinear/newton_jacobian.c \
	src/numerics/nonlinear/newton_search.c \
	src/numerics/nonlinear/roots.c \
	src/numerics/ode/automatic.c \
	src/numerics/ode/corrector.c \
	src/numerics/ode/cvode.c \
	src/numerics/ode/defect_size.c \
	src/numerics/ode/dormand_prince.c \
	src/numerics/ode/fixed_step.c \
	src/numerics/ode/ida.c \
	src/numerics/ode/implicit.c \
	src/numerics/ode/integrator.c \
	src/numerics/ode/iteration_matrix.c \
	src/numerics/ode/jacobian.c \
	src/numerics/ode/nvector.c \
	src/numerics/ode/ringing.c \
	src/numerics/ode/tolerance.c \
	src/numerics/ode/undamped.c
check_PROGRAMS += tests/unit/test_differences
check_PROGRAMS += tests/unit/test_integrator
check_PROGRAMS += tests/unit/test_matrix
check_PROGRAMS += tests/unit/test_newton
check_PROGRAMS += tests/unit/test_roots
check_PROGRAMS += tests/unit/test_iteration_matrix
