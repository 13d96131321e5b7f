# MINIMO_STUB
# `./configure` is to work in a fresh clone, yet Autoconf's thousands of lines do not belong in git,
# and autoreconf and make would overwrite a `configure` written by hand. So what Autoconf writes
# there is the stub below, which is committed. The stub has the whole script made, and runs it.
AC_DEFUN([MINIMO_STUB], [m4_ifndef([WHOLE_SCRIPT], [m4_divert_text([BINSH],
[[# Written by Autoconf from m4/stub.m4, which says why.
top=$(dirname "@S|@0")
whole=build-aux/configure.sh
(
    cd "$top" || exit
    [ -f $whole ] && [ -z "$(find configure.ac aclocal.m4 m4 -type f -newer $whole)" ] && exit
    autoreconf --install &&
        echo 'm4@&t@_define([WHOLE_SCRIPT])m4@&t@_include([configure.ac])' | autoconf -o $whole -
) || {
    echo "configure: a clone needs Autoconf and Automake (on Debian: autoconf, automake)" >&2
    exit 1
}
. "$top/$whole"]])m4_exit(0)])])
