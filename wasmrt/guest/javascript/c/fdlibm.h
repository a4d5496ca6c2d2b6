// Stands in for the header of fdlibm, whose functions replace those of the C library that round otherwise.
// V8 uses them, and a last digit decides the likes of Math.floor(Math.log(243) / Math.log(3)).

#include <math.h>
#include <stdint.h>

#define __OBSOLETE_MATH 1
#define __kernel_sin __sin
#define __ieee754_acosh acosh
#define __ieee754_atanh atanh
#define __ieee754_cosh cosh
#define __ieee754_sinh sinh
#define __kernel_cos __cos
#define __ieee754_exp exp
#define __ieee754_log log
#define __ieee754_log10 log10
#define __ieee754_pow pow
#define __ieee754_sqrt sqrt

typedef int32_t __int32_t;
typedef uint32_t __uint32_t;

typedef union {
    double value;
    struct {
        uint32_t low, high;
    };
} Words;

#define INSERT_WORDS(x, high_, low_) ((x) = (Words){.low = (low_), .high = (high_)}.value)
#define GET_HIGH_WORD(word, x) ((word) = (Words){x}.high)
#define GET_LOW_WORD(word, x) ((word) = (Words){x}.low)
#define EXTRACT_WORDS(high, low, x) (GET_HIGH_WORD(high, x), GET_LOW_WORD(low, x))
#define SET_HIGH_WORD(x, word) ((x) = (Words){.low = (Words){x}.low, .high = (word)}.value)
#define SET_LOW_WORD(x, word) ((x) = (Words){.low = (word), .high = (Words){x}.high}.value)
