AC_INIT([minimo], [0.2.0])
AC_CONFIG_SRCDIR([src/base/base.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([foreign subdir-objects no-define tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

# ---- tools ----

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
AC_PROG_RANLIB

AC_ARG_VAR([CC_FOR_BUILD], [C compiler for the program that writes the man page during the build])
AS_IF([test "$cross_compiling" = yes], [: "${CC_FOR_BUILD:=cc}"], [: "${CC_FOR_BUILD:=$CC}"])

AC_CHECK_PROGS([FLEX], [flex])
AS_IF([test -z "$FLEX"], [MINIMO_NEED([flex], [flex])])
AC_CHECK_PROGS([BISON], [bison])
AS_IF([test -z "$BISON"], [MINIMO_NEED([bison], [bison])])

AC_LANG_PUSH([C++])
AC_MSG_CHECKING([for C++17])
user_flags=$CXXFLAGS
CXXFLAGS="-std=c++17 $CXXFLAGS"
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([#include <charconv>], [std::to_chars(nullptr, nullptr, 0.5)])],
                  [AC_MSG_RESULT([yes])], [MINIMO_NEED([A C++17 compiler], [g++])])
CXXFLAGS=$user_flags
AC_LANG_POP([C++])

# Clang takes `.member = {a, b}` for a mistake if a third field is left zero. GCC keeps the check.
AC_CHECK_DECL([__clang__], [AC_SUBST([UNWANTED_WARNINGS], [-Wno-missing-field-initializers])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make every warning an error])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_ARG_ENABLE([verify],
              [AS_HELP_STRING([--enable-verify], [check the result of each pass, for testing])])
AM_CONDITIONAL([VERIFY], [test "$enable_verify" = yes])

# ---- libraries that are linked ----

MINIMO_HEADER([cvode/cvode.h], [SUNDIALS CVODE], [libsundials-dev])
MINIMO_HEADER([ida/ida.h], [SUNDIALS IDA], [libsundials-dev])
MINIMO_HEADER([sundials/sundials_context.h], [SUNDIALS 6 or later], [libsundials-dev])
MINIMO_HEADER([suitesparse/klu.h], [KLU], [libsuitesparse-dev])
MINIMO_HEADER([ffi.h], [libffi], [libffi-dev])
MINIMO_HEADER([csv.h], [libcsv], [libcsv-dev])
MINIMO_HEADER([jansson.h], [jansson], [libjansson-dev])
AC_SEARCH_LIBS([cos], [m])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([pthread_create], [pthread])

sundials="-lsundials_cvode -lsundials_ida"
AC_CHECK_HEADER([sundials/sundials_core.h], [sundials="$sundials -lsundials_core"], [], [/**/])
MINIMO_LINK([CVodeCreate], [$sundials], [$sundials], [SUNDIALS], [libsundials-dev])
MINIMO_LINK([klu_analyze], [-lklu -lamd -lcolamd -lbtf -lsuitesparseconfig], [-lklu], [KLU],
            [libsuitesparse-dev])
MINIMO_LINK([ffi_call], [-lffi], [-lffi], [libffi], [libffi-dev])
MINIMO_LINK([csv_init], [-lcsv], [-lcsv], [libcsv], [libcsv-dev])
MINIMO_LINK([__cxa_demangle], [-lstdc++], [-lstdc++], [libstdc++], [g++])

# Only the program uses jansson.
library_libs=$SHARED_LIBS
MINIMO_LINK([json_pack], [-ljansson], [-ljansson], [jansson], [libjansson-dev])
SHARED_LIBS=$library_libs

# ---- what a build may lack ----

AC_SUBST([LACKING], [])

MINIMO_ON_DEMAND([cairo], [cairo/cairo-pdf.h], [cairo], [figures in files], [libcairo2-dev])
MINIMO_ON_DEMAND([Graphviz], [graphviz/gvc.h], [gvc], [diagrams as pictures], [libgraphviz-dev])
MINIMO_ON_DEMAND([libedit], [histedit.h], [edit], [line editing], [libedit-dev])
MINIMO_ON_DEMAND([cminpack], [cminpack-1/cminpack.h], [cminpack], [minimo fit], [libcminpack-dev])
MINIMO_ON_DEMAND([NLopt], [nlopt.h], [nlopt], [minimo optimize], [libnlopt-dev])
MINIMO_ON_DEMAND([matio], [matio.h], [matio], [MAT files after version 4], [libmatio-dev])
MINIMO_ON_DEMAND([libarchive], [archive.h], [archive], [installing from archives], [libarchive-dev])
MINIMO_ON_DEMAND([libmicrohttpd], [microhttpd.h], [microhttpd], [minimo view], [libmicrohttpd-dev])

AC_ARG_ENABLE([native], [AS_HELP_STRING([--disable-native], [leave out the x86-64 engine])])
AC_MSG_CHECKING([whether to build the native engine])
AS_IF([test "$enable_native" != no], [
  AC_COMPILE_IFELSE([AC_LANG_PROGRAM([], [return __x86_64__ && __LP64__])],
                    [enable_native=yes], [enable_native=no])
])
AC_MSG_RESULT([$enable_native])
AS_IF([test "$enable_native" = no], [LACKING="$LACKING native"])
AM_CONDITIONAL([HAVE_NATIVE], [test "$enable_native" = yes])

# Only the tests need Check, so its absence does not stop the build.
AC_MSG_CHECKING([for Check])
AS_IF([CHECK_LIBS=$(pkg-config --libs check 2>/dev/null)], [AC_MSG_RESULT([yes])],
      [AC_MSG_RESULT([no; the tests need: sudo apt install check pkg-config])])
AC_SUBST([CHECK_LIBS])

AC_CONFIG_FILES([Makefile src/base/sonames.c tests/lacking])
AC_OUTPUT
MINIMO_STUB
