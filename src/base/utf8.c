/* Decodes one UTF-8 character (RFC 3629), and decides whether it may be shown. */
#include "base/utf8.h"

#include <stdbool.h>
#include <stdint.h>

size_t utf8_printable(const char *text)
{
    /* For each length, this is the least code that is neither a control nor an overlong form. */
    static const uint32_t least[] = {0, ' ', 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    size_t length = *bytes < 0x80   ? 1
                    : *bytes < 0xC0 ? 0
                    : *bytes < 0xE0 ? 2
                    : *bytes < 0xF0 ? 3
                                    : 4;
    uint32_t code = length == 1 ? *bytes : *bytes & 0xFFU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    /* These are DEL and the C1 controls, the surrogates, and two codes that XML forbids. */
    bool is_reserved = (code >= 0x7F && code < 0xA0) || (code >= 0xD800 && code < 0xE000) ||
                       code == 0xFFFE || code == 0xFFFF;
    return code >= least[length] && code <= 0x10FFFF && !is_reserved ? length : 0;
}
