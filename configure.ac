AC_INIT([minimo], [0.1.0])
AC_CONFIG_SRCDIR([src/base/base.h])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects no-define -Wall -Wno-portability])
AM_SILENT_RULES([yes])

# NEED(WHAT, DEBIAN-PACKAGE)
AC_DEFUN([NEED], [AC_MSG_ERROR([$1 is missing. On Debian or Ubuntu: sudo apt install $2])])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
AC_PROG_RANLIB

AC_CHECK_PROGS([FLEX], [flex])
AS_IF([test -z "$FLEX"], [NEED([flex], [flex])])
AC_CHECK_PROGS([BISON], [bison])
AS_IF([test -z "$BISON"], [NEED([bison], [bison])])

AC_LANG_PUSH([C++])
AC_CHECK_HEADER([charconv], [], [NEED([A C++17 compiler], [g++])], [/**/])
AC_LANG_POP([C++])

AC_CHECK_HEADER([cvode/cvode.h], [], [NEED([SUNDIALS CVODE], [libsundials-dev])], [/**/])
AC_CHECK_HEADER([ida/ida.h], [], [NEED([SUNDIALS IDA], [libsundials-dev])], [/**/])
AC_CHECK_HEADER([sundials/sundials_context.h], [],
                [NEED([SUNDIALS 6 or later], [libsundials-dev])], [/**/])
AC_CHECK_HEADER([suitesparse/klu.h], [], [NEED([KLU], [libsuitesparse-dev])], [/**/])
AC_CHECK_HEADER([ffi.h], [], [NEED([libffi], [libffi-dev])], [/**/])
AC_CHECK_HEADER([csv.h], [], [NEED([libcsv], [libcsv-dev])], [/**/])
AC_SEARCH_LIBS([cos], [m])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([pthread_create], [pthread])

# LINK_STATIC_IF_POSSIBLE(SYMBOL, STATIC-LIBS, SHARED-LIBS, WHAT, DEBIAN-PACKAGE)
# Programs link archives where these exist: they start sooner, and leave out the MPI that
# distributions build SUNDIALS with. libminimo.so links the shared libraries.
AC_DEFUN([LINK_STATIC_IF_POSSIBLE], [
  AC_MSG_CHECKING([how to link $4])
  other_libs=$LIBS
  found=
  for candidate in "-Wl,-Bstatic $2 -Wl,-Bdynamic" "$3"; do
    LIBS="$candidate $other_libs"
    AC_LINK_IFELSE([AC_LANG_CALL([], [$1])], [found=$candidate; break])
  done
  LIBS=$other_libs
  AC_MSG_RESULT([${found:-not found}])
  AS_IF([test -z "$found"], [NEED([$4], [$5])])
  PROGRAM_LIBS="$PROGRAM_LIBS $found"
  SHARED_LIBS="$SHARED_LIBS $3"
])

sundials="-lsundials_cvode -lsundials_ida"
AC_CHECK_HEADER([sundials/sundials_core.h], [sundials="$sundials -lsundials_core"], [], [/**/])
LINK_STATIC_IF_POSSIBLE([CVodeCreate], [$sundials], [$sundials], [SUNDIALS], [libsundials-dev])
LINK_STATIC_IF_POSSIBLE([klu_analyze], [-lklu -lamd -lcolamd -lbtf -lsuitesparseconfig], [-lklu],
                        [KLU], [libsuitesparse-dev])
LINK_STATIC_IF_POSSIBLE([ffi_call], [-lffi], [-lffi], [libffi], [libffi-dev])
LINK_STATIC_IF_POSSIBLE([csv_init], [-lcsv], [-lcsv], [libcsv], [libcsv-dev])
LINK_STATIC_IF_POSSIBLE([__cxa_demangle], [-lstdc++], [-lstdc++], [libstdc++], [g++])
AC_SUBST([PROGRAM_LIBS])
AC_SUBST([SHARED_LIBS])

# ON_DEMAND(NAME, CONDITIONAL, HEADER, WHAT-NEEDS-IT, DEBIAN-PACKAGE)
# A library that is loaded by the command that uses it, so that the build needs only its headers.
AC_DEFUN([ON_DEMAND], [
  AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [build without $4])])
  AS_IF([test "$with_$1" != no], [
    AC_CHECK_HEADER([$3], [with_$1=yes], [with_$1=no
      AC_MSG_WARN([no $1, so no $4. On Debian or Ubuntu: sudo apt install $5])
    ], [/**/])
  ])
  AM_CONDITIONAL([$2], [test "$with_$1" = yes])
])

ON_DEMAND([cairo], [HAVE_CAIRO], [cairo/cairo-pdf.h], [--plot FILE], [libcairo2-dev])
ON_DEMAND([cminpack], [HAVE_CMINPACK], [cminpack-1/cminpack.h], [minimo fit], [libcminpack-dev])
ON_DEMAND([nlopt], [HAVE_NLOPT], [nlopt.h], [minimo optimize], [libnlopt-dev])

# So is Graphviz, when a diagram is.
AC_ARG_WITH([graphviz], [AS_HELP_STRING([--without-graphviz], [write diagrams only as .dot])])
AS_IF([test "$with_graphviz" != no], [
  AC_CHECK_HEADER([graphviz/gvc.h], [with_graphviz=yes], [with_graphviz=no
    AC_MSG_WARN([no Graphviz, so diagrams only as .dot. On Debian: sudo apt install libgraphviz-dev])
  ], [/**/])
])
AM_CONDITIONAL([HAVE_GRAPHVIZ], [test "$with_graphviz" = yes])

# So is libedit, when a prompt opens.
AC_ARG_WITH([libedit], [AS_HELP_STRING([--without-libedit], [build a prompt without line editing])])
AS_IF([test "$with_libedit" != no], [
  AC_CHECK_HEADER([histedit.h], [with_libedit=yes], [with_libedit=no
    AC_MSG_WARN([no libedit, so no line editing. On Debian or Ubuntu: sudo apt install libedit-dev])
  ], [/**/])
])
AM_CONDITIONAL([HAVE_LIBEDIT], [test "$with_libedit" = yes])

# Only the tests need Check, so its absence does not stop the build.
AC_MSG_CHECKING([for Check])
AS_IF([CHECK_LIBS=$(pkg-config --libs check 2>/dev/null)], [AC_MSG_RESULT([yes])],
      [AC_MSG_RESULT([no; the tests need: sudo apt install check pkg-config])])
AC_SUBST([CHECK_LIBS])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make every warning an error])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile src/api/minimo.pc])
AC_OUTPUT
