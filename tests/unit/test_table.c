#include "results/csv_table.h"
#include "unit.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void add_column(Text *text, CsvTable *table, uint32_t column)
{
    if (*table->columns.items[column].name)
        text_addf(text, " %.9g", csv_table_number(table, column));
}

/* The names and the numbers of the columns that have a name, or else the message. */
static const char *read_bytes(const char *bytes, size_t length)
{
    Arena *arena = unit_arena();
    int file = memfd_create("table", 0);
    ck_assert_int_eq(write(file, bytes, length), (ssize_t)length);
    Diags diags = {.arena = arena};
    CsvTable *table = csv_table_open(arena, text_format(arena, "/dev/fd/%d", file), &diags);
    close(file);
    Text text = {.arena = arena};
    for (uint32_t i = 0; table && i < table->columns.count; i++)
        if (*table->columns.items[i].name)
            text_addf(&text, "%s|", table->columns.items[i].name);
    for (bool has_row = table; has_row; has_row = csv_table_next(table))
        for (uint32_t i = 0; i < table->columns.count; i++)
            add_column(&text, table, i);
    ck_assert_uint_le(diags.list.count, 1);
    return diags.list.count > 0 ? diags.list.items[0].text : text_string(&text);
}

static const char *read_text(const char *text)
{
    return read_bytes(text, strlen(text));
}

START_TEST(every_dialect_gives_the_same_numbers)
{
    static const char *const files[] = {
        "time,\"x[1,2]\"\n0,1.5\n0.25,-2e-3\n1,\n",
        "time,\"x[1,2]\"\r\n0,1.5\r\n0.25,-2e-3\r\n1,",
        "time,\"x[1,2]\"\r0,1.5\r0.25,-2e-3\r1,NaN\r",
        "\xEF\xBB\xBFtime;x[1,2]\n0;1,5\n0,25;-2,0E-03\n1;\n",
        "time;x[1,2]\n0;1.5\n0.25;-0.002\n1;\n",
        "time\tx[1,2]\n0\t1,5\n0,25\t-0,002\n1\t\n",
        "time,\"x[1,2]\"\n0,\"1,5\"\n\"0,25\",\"-0,002\"\n1,\n",
        "sep=;\nRun 3, by the window;\n;\ntime;x[1,2]\n\n0;1,5\n;\n0,25;-0,002\n1;\n;\n",
        "Time,12:05\nRate,4\ntime,\"x[1,2]\"\n0,1.5\n0.25,-2e-3\n1,\n",
        "time [s], \"x[1,2] (m) \"\n0, +1.5\n.25, -2e-3\n1, \n",
        "time,\"x[1,2]\"\ns,m\n0,1.5\n0.25,-2e-3\n1,\n",
        "time x[1,2]\n0 1.5\n0.25 -2e-3\n1 NA\n",
        "#  time [s]   x[1,2] (m)\n   0    1.5 \n0.25 \t -0.002\n   1  #N/A\n",
        "Run 3 of 5\ntime \"x[1,2]\"\n[s] [m]\n0 1.5\n0.25 -2e-3\n1 n/a\n",
        "time,\"x[1,2]\"\n00:00:00,1.5\n0:00:00.25,-2e-3\n00:00:01,\n",
        "time;x[1,2]\n00:00:00,0;1,5\n00:00:00,250;-0,002\n00:00:01;\n",
        ",time,\"x[1,2]\",\n0,0,1.5,\n1,0.25,-2e-3,\n2,1,,\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        ck_assert_str_eq(read_text(files[i]), "time|x[1,2]| 0 1.5 0.25 -0.002 1 nan");
    ck_assert_str_eq(read_text("t,x\n01:02:03,5\n100:00:00,6\n"), "t|x| 3723 5 360000 6");
    ck_assert_str_eq(read_text("t x\n0,5 1,5\n1 2\n"), "t|x| 0.5 1.5 1 2");
    ck_assert_str_eq(read_text("g\n9,81\n1,62\n"), "g| 9.81 1.62");
    ck_assert_str_eq(read_text("t;x\n0;1,234\n1;TRUE\n"), "t|x| 0 1.234 1 1");
    ck_assert_str_eq(read_text("t;x\n0;1.234\n1;0.5\n"), "t|x| 0 1.234 1 0.5");
}
END_TEST

START_TEST(a_doubtful_table_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"", "it is empty"},
        {"time,x\n", "only a header"},
        {"0,1\n1,2\n", "line 1: there is no header"},
        {"time,x\n0,1\n\n1,two\n", "line 4: 'two' in the column 'x' is not a number"},
        {"time,x\none,1\n1,2\n", "line 2: 'one' in the column 'time'"},
        {"time,x\n12:30,1\n", "line 2: '12:30' in the column 'time'"},
        {"time,x\n00:61:00,1\n", "line 2: '00:61:00'"},
        {"time x\n0 1\n1 1 234\n", "line 3: the row has 3 cells"},
        {"time,x\n0,1\n0,5,1,5\n", "line 3: the row has 4 cells, but the header has 2"},
        {"time,x,y\n0,1,2\n1,2\n", "line 3: the row has 2 cells"},
        {"time,x\n0,\"1,234\"\n1,999\n", "line 2: the mark in '1,234' may be"},
        {"time;x\n0;1.234\n1;999\n", "line 2: the mark in '1.234' may be"},
        {"time;x\n0,5;1\n1;1.234\n", "line 3: '1.234' has another decimal mark than '0,5'"},
        {"time,x\n0,1\n1,\"2\n2,3\n", "a quote that opens in line 3"},
        {"time,x\n0,1e999\n", "'1e999'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_msg(strstr(read_text(cases[i][0]), cases[i][1]), "%s", read_text(cases[i][0]));
    ck_assert_ptr_nonnull(strstr(read_bytes("\xFF\xFEt\0,\0x\0", 8), "UTF-8"));
}
END_TEST

UNIT_SUITE("table", every_dialect_gives_the_same_numbers,
           a_doubtful_table_is_refused_with_the_cause)
