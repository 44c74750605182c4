// What the translated Rust takes for granted. The routines and tables are in runtime/.

typedef __UINT8_TYPE__ u8;
typedef __UINT16_TYPE__ u16;
typedef __UINT32_TYPE__ u32;
typedef __UINT64_TYPE__ u64;
typedef __INT8_TYPE__ s8;
typedef __INT16_TYPE__ s16;
typedef __INT32_TYPE__ s32;
typedef __INT64_TYPE__ s64;
typedef u8 *ptr;

// Under their own names GCC would expand these in line, with words at odd addresses.
void runtime_memcpy(ptr to, ptr from, u32 length) __asm__("memcpy");
void runtime_memmove(ptr to, ptr from, u32 length) __asm__("memmove");
void runtime_memset(ptr to, u32 byte, u32 length) __asm__("memset");

// For a debugger, a variable has no value after this.
u32 __attribute__((const)) nothing(void);
#define FORGET(variable) variable = (typeof(variable))nothing();

#define TRAP() ({ __asm__ volatile("illegal"); __builtin_unreachable(); })

// The `asm` hides the address, since GCC may believe the stack to be better aligned than it is.
#define round_down(address, alignment) \
  ({ ptr hidden = (address); __asm__("" : "+r"(hidden)); (ptr)((u32)hidden & -(alignment)); })

// C would divide in 32 bits for fear of -32768 / -1, which Rust has already ruled out.
#define DIVIDE_S16(dividend, OPERATOR, divisor) \
  (__builtin_constant_p(divisor) ? (dividend) OPERATOR (divisor) : ({ \
    s32 both = (dividend); \
    __asm__ volatile("divs.w %1,%0" : "+d"(both) : "d"((s16)(divisor))); \
    (1 OPERATOR 1) ? (s16)both : both >> 16; \
  }))

// LLVM forgets that the factors were words, and GCC would then call its routine for longs.
#define __ql_mulu(a, b) ({ u32 product = (a); __asm__("mulu.w %1,%0" : "+d"(product) : "dmn"((u16)(b)) : "cc"); product; })

// The bit that LLVM's `is.fpclass` has for a float, from the mask of its exponent.
#define FLOAT_CLASS(TYPE, x, EXPONENT) ({ \
    TYPE size = (x) << 1 >> 1, quiet = ((EXPONENT) & -(EXPONENT)) >> 1; \
    int rank = size == (EXPONENT) ? 3 : size & (EXPONENT) ? 2 : size != 0; \
    size > (EXPONENT) ? (size & quiet ? 2 : 1) : size == (x) ? 64 << rank : 32 >> rank; \
  })

extern const u8 __ql_count_ones[256], __ql_leading_zeros[256], __ql_trailing_zeros[256];

static inline u8 count_ones8(u8 x) { return __ql_count_ones[x]; }
static inline u8 leading_zeros8(u8 x) { return __ql_leading_zeros[x]; }
static inline u8 trailing_zeros8(u8 x) { return __ql_trailing_zeros[x]; }
static inline u8 swap_bytes8(u8 x) { return x; }

#define FROM_HALVES(FULL, HALF) \
  static inline u8 count_ones##FULL(u##FULL x) { \
    return count_ones##HALF(x) + count_ones##HALF(x >> HALF); \
  } \
  static inline u8 leading_zeros##FULL(u##FULL x) { \
    return x >> HALF ? leading_zeros##HALF(x >> HALF) : HALF + leading_zeros##HALF(x); \
  } \
  static inline u8 trailing_zeros##FULL(u##FULL x) { \
    return (u##HALF)x ? trailing_zeros##HALF(x) : HALF + trailing_zeros##HALF(x >> HALF); \
  } \
  static inline u##FULL swap_bytes##FULL(u##FULL x) { \
    return (u##FULL)swap_bytes##HALF(x) << HALF | swap_bytes##HALF(x >> HALF); \
  }
FROM_HALVES(16, 8)
FROM_HALVES(32, 16)
FROM_HALVES(64, 32)

static inline u32 reverse_bits32(u32 x) {
  u32 reversed = 0;
  for (u8 left = 32; left; left--, x >>= 1) reversed = reversed << 1 | (x & 1);
  return reversed;
}
static inline u64 reverse_bits64(u64 x) {
  return (u64)reverse_bits32(x) << 32 | reverse_bits32(x >> 32);
}


// Memory at A6 + index + displacement, in one instruction, since A6 may change between any two.
#define A6_MOVE(INSTRUCTION, FORM, OTHER, index, displacement) \
  if (__builtin_constant_p((index) + (displacement)) && (u32)((index) + (displacement)) < 0x8000) \
    __asm__ volatile(INSTRUCTION FORM("%c[d](%%a6)") OTHER([d] "n"((index) + (displacement)))); \
  else if (__builtin_constant_p(displacement) && (u32)(displacement) + 128 < 256) \
    __asm__ volatile(INSTRUCTION FORM("%c[d](%%a6,%[i].l)") OTHER([d] "n"((s32)(displacement)), [i] "r"((u32)(index)))); \
  else \
    __asm__ volatile(INSTRUCTION FORM("0(%%a6,%[i].l)") OTHER([i] "r"((u32)((index) + (displacement)))));
#define FROM(PLACE) PLACE ",%[v]"
#define TO(PLACE) "%[v]," PLACE
#define READING(...) : [v] "=d"(a6_value) : __VA_ARGS__
#define WRITING(...) : : [v] "dn"(a6_value), __VA_ARGS__
#define A6_READ(TYPE, INSTRUCTION, index, displacement) \
  ({ TYPE a6_value; A6_MOVE(INSTRUCTION, FROM, READING, index, displacement) a6_value; })
#define A6_WRITE(TYPE, INSTRUCTION, index, displacement, value) \
  ({ TYPE a6_value = (value); A6_MOVE(INSTRUCTION, TO, WRITING, index, displacement) })
#define __ql_a6_read_u8(...) A6_READ(u8, "move.b ", __VA_ARGS__)
#define __ql_a6_read_u16(...) A6_READ(u16, "move.w ", __VA_ARGS__)
#define __ql_a6_read_u32(...) A6_READ(u32, "move.l ", __VA_ARGS__)
#define __ql_a6_write_u8(...) A6_WRITE(u8, "move.b ", __VA_ARGS__)
#define __ql_a6_write_u16(...) A6_WRITE(u16, "move.w ", __VA_ARGS__)
#define __ql_a6_write_u32(...) A6_WRITE(u32, "move.l ", __VA_ARGS__)

// GCC takes A6 as a frame pointer, fixed or not, in a function that pushes the address of a local.
// It has no need to once it cannot see where the address comes from.
#ifdef A6_IS_FIXED
#define FRAME(SIZE, ALIGNMENT) \
  u8 storage[SIZE] __attribute__((aligned(ALIGNMENT))); ptr frame = storage; __asm__("" : "+a"(frame));
#else
#define FRAME(SIZE, ALIGNMENT) u8 frame[SIZE] __attribute__((aligned(ALIGNMENT)));
#endif
