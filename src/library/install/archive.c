/* Unpacks a tar, zip or 7z archive with libarchive, which is loaded on demand.
 *
 * libarchive only reads the archive. minimo writes the files itself, so that it controls where they
 * go. A path that is absolute or contains ".." is refused. Links are created last, so no file is
 * ever written through a link. */
#include "base/limit.h"
#include "library/install/install.h"

#include "base/dynamic.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    BLOCK_SIZE = 1 << 16
};

/* clang-format off */
#define ARCHIVE_FUNCTIONS(X)            \
    X(archive_read_new)                 \
    X(archive_read_support_filter_all)  \
    X(archive_read_support_format_tar)  \
    X(archive_read_support_format_zip)  \
    X(archive_read_support_format_7zip) \
    X(archive_read_open_filename)       \
    X(archive_read_next_header)         \
    X(archive_read_data)                \
    X(archive_read_free)                \
    X(archive_error_string)             \
    X(archive_entry_pathname)           \
    X(archive_entry_filetype)           \
    X(archive_entry_symlink)            \
    X(archive_entry_hardlink)
/* clang-format on */

typedef struct {
    const char *path, *target;
} ArchiveLink;

typedef struct {
    Cleanup cleanup;
    const Installer *installer;
    const char *file, *into;
    struct {
        ARCHIVE_FUNCTIONS(DYNAMIC_MEMBER)
    } call;
    struct archive *archive;
    locale_t utf8, earlier; /* libarchive converts names to the encoding of the thread's locale. */
    FILE *output;
    char *block;
    uint64_t size; /* the bytes unpacked so far */
    VEC(ArchiveLink) links;
} Unpacker;

static void release(Cleanup *cleanup)
{
    Unpacker *self = (Unpacker *)cleanup;
    if (self->output)
        fclose(self->output);
    self->call.archive_read_free(self->archive);
    if (self->utf8) {
        uselocale(self->earlier);
        freelocale(self->utf8);
    }
}

static bool refuse(const Unpacker *self, const char *reason)
{
    diag_report(self->installer->diags, DIAG_WRONG_REQUEST, (Span){0}, "cannot unpack '%s': %s",
                self->file, reason ? reason : "it is damaged");
    return false;
}

static bool report_read_error(const Unpacker *self)
{
    return refuse(self, self->call.archive_error_string(self->archive));
}

/* Returns the path at which an entry is written. For a name that leads out of the folder, it
 * reports an error and returns NULL. */
static const char *path_for(const Unpacker *self, const char *name)
{
    Arena *arena = self->installer->arena;
    if (name && *name != '/' && !strstr(text_format(arena, "/%s/", name), "/../"))
        return text_format(arena, "%s/%s", self->into, name);
    refuse(self, name ? text_format(arena, "its path '%s' leads out of its folder", name)
                      : "one of its names cannot be read");
    return NULL;
}

static bool unpack_file(Unpacker *self, const char *path)
{
    self->output = fopen(path, "we");
    if (!self->output)
        return install_failed(self->installer, "write", path);
    la_ssize_t length;
    while ((length = self->call.archive_read_data(self->archive, self->block, BLOCK_SIZE)) > 0) {
        if ((self->size += (uint64_t)length) >> 30 >= LIMIT_ARCHIVE_GIGABYTES)
            return refuse(self, text_format(self->installer->arena, "it holds more than %d GB",
                                            LIMIT_ARCHIVE_GIGABYTES));
        if (fwrite(self->block, 1, (size_t)length, self->output) != (size_t)length)
            return install_failed(self->installer, "write", path);
    }
    bool is_closed = fclose(self->output) == 0;
    self->output = NULL;
    return length < 0 ? report_read_error(self)
                      : is_closed || install_failed(self->installer, "write", path);
}

static bool unpack_entry(Unpacker *self, struct archive_entry *entry)
{
    Arena *arena = self->installer->arena;
    const char *path = path_for(self, self->call.archive_entry_pathname(entry));
    if (!path || self->call.archive_entry_filetype(entry) == AE_IFDIR)
        return path != NULL;
    if (!folder_make(arena, path_parent(arena, path)))
        return install_failed(self->installer, "write", path);
    const char *hard = self->call.archive_entry_hardlink(entry);
    const char *target = hard ? path_for(self, hard) : self->call.archive_entry_symlink(entry);
    if (target)
        VEC_PUSH(arena, self->links, (ArchiveLink){path, text_copy(arena, target)});
    if (target || hard)
        return target != NULL;
    return self->call.archive_entry_filetype(entry) != AE_IFREG || unpack_file(self, path);
}

static bool unpack(Unpacker *self)
{
    self->call.archive_read_support_filter_all(self->archive);
    self->call.archive_read_support_format_tar(self->archive);
    self->call.archive_read_support_format_zip(self->archive);
    self->call.archive_read_support_format_7zip(self->archive);
    if (self->call.archive_read_open_filename(self->archive, self->file, BLOCK_SIZE) != ARCHIVE_OK)
        return report_read_error(self);
    struct archive_entry *entry;
    for (int status;
         (status = self->call.archive_read_next_header(self->archive, &entry)) != ARCHIVE_EOF;)
        if (!(status == ARCHIVE_OK || status == ARCHIVE_WARN ? unpack_entry(self, entry)
                                                             : report_read_error(self)))
            return false;

    /* Every folder that contains a link exists by now, so no link can take the place of such a
     * folder. */
    VEC_EACH (link, self->links)
        if (symlink(link->target, link->path) != 0 && errno != EEXIST)
            return install_failed(self->installer, "write", link->path);
    return true;
}

bool install_unpack(const Installer *installer, const char *archive, const char *into)
{
    static const char *const names[] = {ARCHIVE_FUNCTIONS(DYNAMIC_NAME) NULL};
    Arena *arena = arena_new(installer->arena);
    Unpacker *self = ARENA_NEW(arena, Unpacker);
    *self = (Unpacker){.cleanup.release = release,
                       .installer = installer,
                       .file = archive,
                       .into = into,
                       .block = ARENA_ARRAY(arena, char, BLOCK_SIZE)};
    DynamicFailure failure;
    if (!dynamic_load(&(DynamicLibrary){soname_libarchive, names}, &self->call, &failure)) {
        refuse(self, failure.text);
        diag_hint(installer->diags, "%s", failure.hint);
        return false;
    }
    if (!folder_make(arena, into))
        return install_failed(installer, "write", into);
    if (!(self->archive = self->call.archive_read_new()))
        arena_exhausted(arena);
    if ((self->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)))
        self->earlier = uselocale(self->utf8);
    arena_on_free(arena, &self->cleanup);
    bool is_unpacked = unpack(self);
    arena_free(arena);
    return is_unpacked;
}
