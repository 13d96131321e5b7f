/* store.h: what the files of library/ share. */
#ifndef MINIMO_LIBRARY_STORE_H
#define MINIMO_LIBRARY_STORE_H

#include "base/files.h"
#include "library/library.h"

typedef struct {
    Name name;
    const char *file;      /* for a package's folder, its package.mo */
    const char *directory; /* NULL for a single file */
    bool is_chosen;        /* above all others of its name on the path */
    const Source *source;  /* once it is read */
    StoredClass stored;    /* once it is parsed */
    Diagnostic fault;      /* the first error in it, where the text is not NULL */
} Entry;

struct Folder {
    const char *package; /* its full name; "" for the top level */
    PathList directories;
    uint32_t scanned; /* so many of the directories */
    VEC(Entry *) entries;
    Map by_name;
};

struct Library {
    Parser parser;
    Folder top;
    SourceList sources;
};

/* The text of ModelicaServices.mo. */
extern const char library_services[];

/* library.c */

/* NULL after an error. */
const Source *read_source(const Parser *parser, const char *path);
void heed_uses(Library *library, const AstElement *class);

/* folder.c */

/* Every name in a directory but the hidden ones, sorted, with versions in their natural order. */
PathList directory_names(Arena *arena, const char *directory);

bool is_modelica_file(const char *path);

/* The package.mo in a directory, or NULL. */
const char *package_file(Arena *arena, const char *directory);

/* `directory` may be NULL, for a package that has only the members which are put into it. */
Folder *folder_new(Arena *arena, const Folder *parent, Name name, const char *directory);

/* NULL where the folder has nothing of that name. */
Entry *folder_entry(const Parser *parser, Folder *folder, Name name);

/* Makes a library's name mean this version, if that is on the path and none has been loaded. */
void folder_prefer_version(const Parser *parser, Folder *top, Name name, const char *version);

/* Adds an entry, in place of any that has its name. */
Entry *folder_put(Arena *arena, Folder *folder, Entry entry);

NameList folder_names(const Parser *parser, Folder *folder);

#endif
