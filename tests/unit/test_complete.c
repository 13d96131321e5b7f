#include "unit.h"

#include "api/tools.h"

#include <stdlib.h>

typedef struct {
    mm_text_sink sink;
    Text text;
} Offers;

static void note(mm_text_sink *self, const char *name)
{
    text_addf(&((Offers *)self)->text, "%s ", name);
}

static const char *completions(const char *source, const char *begun)
{
    static const char *const paths[] = {"tests/libraries/browsed", NULL};
    unsetenv("MODELICAPATH");
    Offers offers = {{note}, {.arena = unit_arena()}};
    tool_complete(&MM_MODEL_OPTIONS(.source = source, .library_paths = paths), begun, &offers.sink);
    return text_string(&offers.text);
}

START_TEST(classes_complete_from_the_path)
{
    ck_assert_str_eq(completions(NULL, "Yar"), "Yard ");
    ck_assert_str_eq(completions(NULL, "Yard.Tra"), "Yard.Track Yard.Train ");
    ck_assert_str_eq(completions(NULL, "Yard.Track."), "Yard.Track.near Yard.Track.far ");
}

START_TEST(components_complete_from_the_model)
{
    ck_assert_str_eq(completions("Yard.Train", "wag"), "wagons ");
    ck_assert_str_eq(completions("Yard.Train", "wagons[2].ma"), "wagons[2].maker wagons[2].mass ");
}

START_TEST(what_is_not_there_gives_nothing)
{
    ck_assert_str_eq(completions(NULL, "Nowhere.Yard.T"), "");
    ck_assert_str_eq(completions(NULL, "Yard..T"), "");
    ck_assert_str_eq(completions("absent.mo", "Y"), "");
}

UNIT_SUITE("complete", classes_complete_from_the_path, components_complete_from_the_model,
           what_is_not_there_gives_nothing)
