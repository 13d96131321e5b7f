/* install/: puts libraries into the user's data folder, each as "NAME VERSION".
 * Promises: it writes only below that folder; a library appears whole or not at all; one that is
 *           there already stays as it is; none holds a link.
 *
 *   install.c  the steps, and where the libraries in a tree of files are
 *   archive.c  unpacking
 *   copy.c     copying a library out of such a tree */
#ifndef MINIMO_LIBRARY_INSTALL_INSTALL_H
#define MINIMO_LIBRARY_INSTALL_INSTALL_H

#include "library/store.h"

typedef struct {
    Cleanup cleanup;
    Arena *arena;
    Diags *diags;
    const char *folder;    /* of the installed libraries */
    const char *workplace; /* a hidden folder in that one, which is removed in any case */
    const char *root;      /* of the tree that holds the libraries; absolute, and without links */
} Installer;

/* These report why they fail. */
bool install_unpack(const Installer *installer, const char *archive, const char *into);
bool install_copy(const Installer *installer, const char *from, const char *to);

/* For a fault that errno tells. Returns false. */
bool install_failed(const Installer *installer, const char *action, const char *path);

/* Whether it is a regular file in the tree, after following all links. */
bool install_holds_file(const Installer *installer, const char *path);

#endif
