/* install/: installs libraries in the user's data folder, each under the name "NAME VERSION".
 *
 * Promises: it writes only inside that folder. A library appears completely or not at all. One that
 *           is already installed stays as it is. No installed library contains a link.
 *
 *   install.c     fetches the source, finds the libraries in it, and copies them into place
 *   archive.c     unpacks an archive
 *   no_archive.c  replaces archive.c in a build without libarchive */
#ifndef MINIMO_LIBRARY_INSTALL_INSTALL_H
#define MINIMO_LIBRARY_INSTALL_INSTALL_H

#include "library/store.h"

typedef struct {
    Cleanup cleanup;
    Arena *arena;
    Diags *diags;
    const char *folder;  /* of the installed libraries */
    const char *staging; /* a hidden temporary folder inside `folder` */
    const char *root;    /* the top of the source tree, as an absolute path without links */
} Installer;

/* Unpacks an archive into a folder. On failure it reports the reason and returns false. */
bool install_unpack(const Installer *installer, const char *archive, const char *into);

/* Reports the error in errno, and returns false. */
bool install_failed(const Installer *installer, const char *action, const char *path);

#endif
