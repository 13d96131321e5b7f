/* The order of version numbers (specification, 18.8.1).
 *
 * A version is numbers with dots between them, where those that are missing count as zero. Text
 * after them, as in "2.1 Beta 1" or "2.1.0-rc.1", makes it a pre-release, which comes before the
 * version without that text. Text after a '+' describes the build, and does not count. */
#include "library/store.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_LABEL = 64
};

/* Returns the next number and moves past it, or returns 0 if the numbers have ended. */
static unsigned long take_number(const char **version)
{
    char *end = NULL;
    if (!isdigit((unsigned char)**version))
        return 0;
    unsigned long number = strtoul(*version, &end, 10);
    *version = end + (*end == '.' && isdigit((unsigned char)end[1]));
    return number;
}

static int compare_numbers(const char **a, const char **b)
{
    while (isdigit((unsigned char)**a) || isdigit((unsigned char)**b)) {
        unsigned long left = take_number(a), right = take_number(b);
        if (left != right)
            return left < right ? -1 : 1;
    }
    return 0;
}

static void copy_label(char label[LONGEST_LABEL], const char *rest)
{
    rest += strspn(rest, " -");
    size_t length = 0;
    for (; length + 1 < LONGEST_LABEL && rest[length] && rest[length] != '+'; length++)
        label[length] = (char)tolower((unsigned char)rest[length]);
    label[length] = '\0';
}

int version_compare(const char *a, const char *b)
{
    int order = compare_numbers(&a, &b);
    if (order)
        return order;
    char left[LONGEST_LABEL], right[LONGEST_LABEL];
    copy_label(left, a);
    copy_label(right, b);
    return *left && *right ? strverscmp(left, right) : !*left - !*right;
}

bool versions_have_same_numbers(const char *a, const char *b)
{
    return isdigit((unsigned char)*a) && compare_numbers(&a, &b) == 0;
}
