/* Converts between doubles and text. This is the project's only C++ file, because <charconv>
 * ignores the locale, finds the shortest text for a double, and is several times faster than
 * printf. */
#include <algorithm>
#include <charconv>
#include <cmath>

extern "C" {
char *number_write(char *buffer, double number);
const char *number_read(const char *begin, const char *end, double *number);
}

namespace
{

constexpr int number_text_size = 32; /* equals NUMBER_TEXT_SIZE in text.h, a header for C only */

bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Returns whether a number that is out of range is too large, rather than too small. */
bool overflows(const char *begin, const char *end)
{
    const char *mark = std::find_if(begin, end, [](char c) { return c == 'e' || c == 'E'; });
    const char *leading = std::find_if(begin, mark, [](char c) { return c >= '1' && c <= '9'; });
    double exponent = 0;
    for (const char *at = mark; at != end; at++)
        if (is_digit(*at))
            exponent = 10 * exponent + (*at - '0');
    if (std::find(mark, end, '-') != end)
        exponent = -exponent;
    return exponent + static_cast<double>(std::find(begin, mark, '.') - leading) > 0;
}

} // namespace

char *number_write(char *buffer, double number)
{
    /* A whole number is written in full, although the shortest form of 100000 is 1e+05. */
    if (std::fabs(number) < 1e15 && number == std::trunc(number))
        return std::to_chars(buffer, buffer + number_text_size, number, std::chars_format::fixed)
            .ptr;
    return std::to_chars(buffer, buffer + number_text_size, number).ptr;
}

const char *number_read(const char *begin, const char *end, double *number)
{
    const char *digits = begin != end && *begin == '-' ? begin + 1 : begin;
    if (digits == end || !(is_digit(*digits) || *digits == '.'))
        return begin; /* from_chars would take "inf" and "nan" */

    const std::from_chars_result result = std::from_chars(begin, end, *number);
    if (result.ec == std::errc::result_out_of_range)
        *number = (digits == begin ? 1 : -1) * (overflows(digits, result.ptr) ? HUGE_VAL : 0.0);
    return result.ptr;
}
