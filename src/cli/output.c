#include "cli/output.h"

#include "cli/messages.h"
#include "cli/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : "";
}

bool output_has_extension(const char *path, const char *extension)
{
    return path && strcasecmp(extension_of(path), extension) == 0;
}

bool output_refuse_source(const char *path, mm_reporter *reporter)
{
    return complain(reporter, "give the result another name",
                    "minimo does not write a result over Modelica source: '%s'", path);
}

mm_status output_check_name(const char *path, mm_reporter *reporter)
{
    const char *extension = path ? extension_of(path) : "";
    if (!*extension || strcasecmp(extension, ".csv") == 0)
        return MM_OK;
    if (strcasecmp(extension, ".mo") == 0)
        output_refuse_source(path, reporter);
    else
        complain(reporter, "give it a name that ends in .csv",
                 "cannot write '%s': minimo knows no format '%s'", path, extension);
    return MM_WRONG_REQUEST;
}

static bool is_source(const char *path)
{
    char target[PATH_MAX];
    return realpath(path, target) && output_has_extension(target, ".mo");
}

static bool refuse_write(const char *path, int error, mm_reporter *reporter)
{
    if (strcmp(path, "-") == 0)
        return complain(reporter, NULL, "cannot write to standard output: %s", strerror(error));
    return complain(reporter, NULL, "cannot write '%s': %s", path, strerror(error));
}

bool output_check_writable(const char *path, mm_reporter *reporter)
{
    if (is_source(path))
        return output_refuse_source(path, reporter);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, DEFFILEMODE);
    if (descriptor < 0)
        return (errno == EEXIST && access(path, W_OK) == 0) || refuse_write(path, errno, reporter);
    close(descriptor);
    unlink(path);
    return true;
}

bool output_open(Output *output, const char *path, const mm_model *model, mm_reporter *reporter)
{
    bool standard = strcmp(path, "-") == 0;
    if (!standard && is_source(path))
        return output_refuse_source(path, reporter);
    if (!standard && model && tool_model_names_file(model, path))
        return complain(reporter, "give the result another name",
                        "minimo does not write over '%s', which the model itself uses", path);
    struct stat status;
    *output = (Output){.path = path, .is_unused = !standard && lstat(path, &status) != 0};
    int descriptor = standard ? dup(STDOUT_FILENO) : open(path, O_WRONLY | O_CREAT, DEFFILEMODE);
    output->file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    return output->file || refuse_write(path, errno, reporter);
}

bool output_create(Output *output, const char *path, mm_reporter *reporter)
{
    if (strcmp(path, "-") == 0)
        return output_open(output, path, NULL, reporter);
    *output = (Output){.file = fopen(path, "wx"), .path = path, .is_source = true};
    if (!output->file && errno == EEXIST)
        return complain(reporter, "choose another name, or remove that file first",
                        "'%s' exists, and may hold your own work", path);
    return output->file || refuse_write(path, errno, reporter);
}

bool output_is_same_file(const Output *a, const Output *b)
{
    struct stat first;
    struct stat second;
    return a->file && b->file && fstat(fileno(a->file), &first) == 0 &&
           fstat(fileno(b->file), &second) == 0 && !S_ISCHR(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static void get_busy(Output *output)
{
    if (!output->is_busy)
        signals_hold();
    output->is_busy = true;
}

void output_rest(Output *output)
{
    bool was_busy = output->is_busy;
    output->is_busy = false;
    if (was_busy)
        signals_release();
}

void output_begin(Output *output)
{
    get_busy(output);
    output->is_unused = false;

    /* EINVAL is the answer of a pipe or a device, which have nothing to empty. */
    if (strcmp(output->path, "-") != 0 && ftruncate(fileno(output->file), 0) != 0 &&
        errno != EINVAL)
        output->error = errno;
}

void output_write(Output *output, const char *bytes, size_t length)
{
    get_busy(output);
    if (!output->error && fwrite_unlocked(bytes, 1, length, output->file) != length)
        output->error = errno;
}

void output_flush(Output *output)
{
    if (output->file && (fflush(output->file) != 0 || ferror(output->file)) && !output->error)
        output->error = errno ? errno : EIO;
    output_rest(output);
}

bool output_close(Output *output, mm_reporter *reporter)
{
    if (!output->file)
        return true;
    output_flush(output);
    if (output->file != stdout && fclose(output->file) != 0 && !output->error)
        output->error = errno;
    output->file = NULL;
    if (output->is_unused || (output->is_source && output->error))
        unlink(output->path);
    return !output->error || output->error == EPIPE ||
           refuse_write(output->path, output->error, reporter);
}
