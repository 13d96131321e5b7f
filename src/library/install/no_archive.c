/* This file replaces archive.c in a build without libarchive. It tells the user what is missing. */
#include "library/install/install.h"

bool install_unpack(const Installer *installer, const char *archive, const char *into)
{
    (void)into;
    diag_report(installer->diags, DIAG_WRONG_REQUEST, (Span){0},
                "cannot unpack '%s': this minimo was built without libarchive", archive);
    diag_hint(installer->diags, "unpack it, and install the folder; or sudo apt install "
                                "libarchive-dev, then configure again");
    return false;
}
