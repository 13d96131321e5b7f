/* The fixtures are in tests/libraries; suites run in the root of the project. */
#include "parsing.h"

#include "library/library.h"

#include <string.h>

static Library *library_on(const char *first, const char *second)
{
    Parser parser = new_parser();
    Library *library = library_new(&parser);
    if (first)
        library_add_path(library, text_format(unit_arena(), "tests/libraries/%s", first));
    if (second)
        library_add_path(library, text_format(unit_arena(), "tests/libraries/%s", second));
    return library;
}

static StoredClass find(Library *library, PackageFolder *folder, const char *name)
{
    return library_find(library, folder, name_of(library_parser(library)->names, name));
}

static const char *description(StoredClass stored)
{
    ck_assert_ptr_nonnull(stored.element);
    return stored.element->definition->description.text;
}

static const char *joined(NameList names)
{
    Text text = {.arena = unit_arena()};
    VEC_EACH (name, names)
        text_addf(&text, "%s%s", text.length ? " " : "", (*name)->text);
    return text_string(&text);
}

static const Diags *diags_of(const Library *library)
{
    return library_parser(library)->diags;
}

static void assert_reported(const Library *library, DiagKind kind, const char *words)
{
    ck_assert_uint_gt(diags_of(library)->list.count, 0);
    const Diagnostic *first = &diags_of(library)->list.items[0];
    ck_assert_int_eq(first->kind, kind);
    ck_assert_msg(strstr(first->text, words), "the message is: %s", first->text);
}

START_TEST(only_the_files_that_are_named_are_read)
{
    Library *library = library_on("first", NULL);
    PackageFolder *shapes = find(library, NULL, "Shapes").folder;
    ck_assert_ptr_nonnull(find(library, shapes, "Square").element);
    ck_assert_ptr_null(find(library, shapes, "Circle").element);
    ck_assert_ptr_null(find(library, shapes, "Resources").element);
    ck_assert_uint_eq(library_sources(library).count, 2);
    ck_assert_uint_eq(diags_of(library)->list.count, 0);
}
END_TEST

START_TEST(package_order_comes_first_in_a_listing)
{
    Library *library = library_on("first", NULL);
    PackageFolder *shapes = find(library, NULL, "Shapes").folder;
    ck_assert_str_eq(joined(library_list(library, shapes)), "Square Solids Broken");
}
END_TEST

START_TEST(the_earlier_path_wins)
{
    ck_assert_ptr_nonnull(find(library_on("first", "second"), NULL, "Shapes").folder);
    ck_assert_str_eq(description(find(library_on("second", "first"), NULL, "Units")), "1.2");
}
END_TEST

START_TEST(the_latest_version_wins_unless_another_is_asked_for)
{
    ck_assert_str_eq(description(find(library_on("first", "second"), NULL, "Units")), "1.10");

    Library *library = library_on("first", "second");
    OpenedSource opened;
    const char *text = "model M annotation(uses(Units(version = \"1.2\"))); end M;";
    ck_assert(library_open_source(library, source_of(text), &opened));
    ck_assert_str_eq(description(find(library, NULL, "Units")), "1.2");
}
END_TEST

START_TEST(a_file_brings_its_package_along)
{
    Library *library = library_on("second", NULL);
    OpenedSource opened;
    ck_assert(library_open(library, "tests/libraries/first/Shapes/Solids/Cube.mo", &opened));
    ck_assert_str_eq(joined(opened.package), "Shapes Solids");
    PackageFolder *shapes = find(library, NULL, "Shapes").folder;
    ck_assert_ptr_nonnull(find(library, shapes, "Square").element);
    PackageFolder *solids = find(library, shapes, "Solids").folder;
    ck_assert_ptr_eq(find(library, solids, "Cube").element, opened.classes.items[0]);
}
END_TEST

START_TEST(so_does_a_folder_in_a_download)
{
    Library *library = library_on("first", NULL);
    OpenedSource opened;
    ck_assert(library_open(library, "tests/libraries/shapes-main/Parts/", &opened));
    StoredClass parts = find(library, find(library, NULL, "Shapes").folder, "Parts");
    ck_assert_ptr_eq(parts.element, opened.classes.items[0]);
    ck_assert_ptr_nonnull(find(library, parts.folder, "Peg").element);
    ck_assert_uint_eq(diags_of(library)->list.count, 0);
}
END_TEST

START_TEST(an_edited_copy_wins_over_its_twin)
{
    Library *library = library_on("first", NULL);
    OpenedSource opened;
    const char *text = "within Shapes; model Square \"copy\" end Square;";
    ck_assert(library_open_source(library, source_of(text), &opened));
    PackageFolder *shapes = find(library, NULL, "Shapes").folder;
    ck_assert_str_eq(description(find(library, shapes, "Square")), "copy");
}
END_TEST

START_TEST(a_file_without_its_package_is_read_with_a_warning)
{
    Library *library = library_on(NULL, NULL);
    OpenedSource opened;
    ck_assert(library_open_source(library, source_of("within A.B; model M end M;"), &opened));
    assert_reported(library, DIAG_WARNING, "'A'");
    ck_assert_uint_eq(diags_of(library)->list.count, 1);
    PackageFolder *inner = find(library, find(library, NULL, "A").folder, "B").folder;
    ck_assert_ptr_eq(find(library, inner, "M").element, opened.classes.items[0]);
}
END_TEST

START_TEST(a_faulty_file_fails_every_time)
{
    Library *library = library_on("first", NULL);
    Diags *diags = library_parser(library)->diags;
    PackageFolder *shapes = find(library, NULL, "Shapes").folder;
    DiagMark mark = diag_mark(diags);
    ck_assert_ptr_null(find(library, shapes, "Broken").element);
    diag_rewind(diags, mark);
    ck_assert_ptr_null(find(library, shapes, "Broken").element);
    ck_assert(diag_failed_since(diags, mark));
}
END_TEST

START_TEST(a_file_holds_the_one_class_that_it_is_named_after)
{
    Library *library = library_on("faulty", NULL);
    ck_assert_ptr_null(find(library, NULL, "Misnamed").element);
    assert_reported(library, DIAG_WRONG_MODEL, "must define the class 'Misnamed'");

    library = library_on("faulty", NULL);
    ck_assert_ptr_null(find(library, NULL, "Crowded").element);
    assert_reported(library, DIAG_WRONG_MODEL, "only one class");
}
END_TEST

START_TEST(what_cannot_be_opened_is_a_wrong_request)
{
    OpenedSource opened;
    Library *library = library_on(NULL, NULL);
    ck_assert(!library_open(library, "tests/libraries/Absent.mo", &opened));
    assert_reported(library, DIAG_WRONG_REQUEST, "Absent.mo");

    library = library_on(NULL, NULL);
    ck_assert(!library_open(library, "tests/libraries/second", &opened));
    assert_reported(library, DIAG_WRONG_REQUEST, "package.mo");
}
END_TEST

START_TEST(the_syntax_of_a_whole_folder_is_checked)
{
    Diags diags = {.arena = unit_arena()};
    ck_assert_uint_eq(library_check_syntax(unit_arena(), "tests/libraries/first", &diags), 7);
    ck_assert_uint_eq(diags.errors, 1);
    ck_assert_str_eq(diags.list.items[0].span.source->path,
                     "tests/libraries/first/Shapes/Broken.mo");
}
END_TEST

UNIT_SUITE("library", only_the_files_that_are_named_are_read,
           package_order_comes_first_in_a_listing, the_earlier_path_wins,
           the_latest_version_wins_unless_another_is_asked_for, a_file_brings_its_package_along,
           so_does_a_folder_in_a_download, an_edited_copy_wins_over_its_twin,
           a_file_without_its_package_is_read_with_a_warning, a_faulty_file_fails_every_time,
           a_file_holds_the_one_class_that_it_is_named_after,
           what_cannot_be_opened_is_a_wrong_request, the_syntax_of_a_whole_folder_is_checked)
