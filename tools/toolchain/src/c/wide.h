
// Integers of 128 bits, which GCC has only on wider processors.

typedef struct { u64 high, low; } u128;

#define SHARED static __attribute__((noinline))

static inline _Bool wide_is_negative(u128 a) { return (s64)a.high < 0; }
static inline u128 wide_signed(s64 a) { return (u128){a >> 63, a}; }
static inline u128 wide_and(u128 a, u128 b) { return (u128){a.high & b.high, a.low & b.low}; }
static inline u128 wide_or(u128 a, u128 b) { return (u128){a.high | b.high, a.low | b.low}; }
static inline u128 wide_xor(u128 a, u128 b) { return (u128){a.high ^ b.high, a.low ^ b.low}; }

SHARED u128 wide_add(u128 a, u128 b) {
  return (u128){a.high + b.high + (a.low + b.low < a.low), a.low + b.low};
}

SHARED u128 wide_sub(u128 a, u128 b) {
  return (u128){a.high - b.high - (a.low < b.low), a.low - b.low};
}

static inline u128 wide_negated_if(_Bool condition, u128 a) { return condition ? wide_sub((u128){}, a) : a; }
static inline u128 wide_abs(u128 a) { return wide_negated_if(wide_is_negative(a), a); }

// -1, 0 or 1.
SHARED int wide_compare(u128 a, u128 b, _Bool is_signed) {
  if (a.high == b.high) return a.low < b.low ? -1 : a.low != b.low;
  return (is_signed ? (s64)a.high < (s64)b.high : a.high < b.high) ? -1 : 1;
}

// These two take a count of 128 as well.
SHARED u128 wide_shl(u128 a, u8 count) {
  for (; count >= 64; count -= 64) a = (u128){a.low, 0};
  return count ? (u128){a.high << count | a.low >> (64 - count), a.low << count} : a;
}

SHARED u128 wide_shr(u128 a, u8 count) {
  for (; count >= 64; count -= 64) a = (u128){0, a.high};
  return count ? (u128){a.high >> count, a.low >> count | a.high << (64 - count)} : a;
}

SHARED u128 wide_ashr(u128 a, u8 count) {
  u128 sign = wide_signed(-wide_is_negative(a));
  return wide_xor(wide_shr(wide_xor(a, sign), count), sign);
}

SHARED u8 wide_leading_zeros(u128 a) {
  return a.high ? leading_zeros64(a.high) : 64 + leading_zeros64(a.low);
}

SHARED u128 wide_mul(u128 a, u128 b) {
  u64 a0 = (u32)a.low, a1 = a.low >> 32, b0 = (u32)b.low, b1 = b.low >> 32;
  u64 first = a0 * b0, second = a1 * b0 + (first >> 32), third = a0 * b1 + (u32)second;
  u64 high = a1 * b1 + (second >> 32) + (third >> 32);
  if (a.high | b.high) high += a.high * b.low + a.low * b.high;
  return (u128){high, third << 32 | (u32)first};
}

SHARED u128 wide_mul_high(u128 a, u128 b) {
  u128 a0 = {0, a.low}, a1 = {0, a.high}, b0 = {0, b.low}, b1 = {0, b.high};
  u128 second = wide_add(wide_mul(a1, b0), (u128){0, wide_mul(a0, b0).high});
  u128 third = wide_add(wide_mul(a0, b1), (u128){0, second.low});
  return wide_add(wide_mul(a1, b1), wide_add((u128){0, second.high}, (u128){0, third.high}));
}

SHARED u128 wide_divide(u128 a, u128 b, _Bool is_signed, _Bool wants_remainder) {
  _Bool a_is_negative = is_signed && wide_is_negative(a), b_is_negative = is_signed && wide_is_negative(b);
  a = wide_negated_if(a_is_negative, a);
  b = wide_negated_if(b_is_negative, b);
  u128 quotient = {};
  for (int place = wide_leading_zeros(b) - wide_leading_zeros(a); place >= 0; place--) {
    u128 part = wide_shl(b, place);
    quotient = wide_add(quotient, quotient);
    if (wide_compare(a, part, 0) >= 0) a = wide_sub(a, part), quotient.low++;
  }
  return wants_remainder ? wide_negated_if(a_is_negative, a) : wide_negated_if(a_is_negative != b_is_negative, quotient);
}

SHARED _Bool wide_add_overflows(u128 a, u128 b, _Bool is_signed) {
  return (wide_compare(wide_add(a, b), a, is_signed) < 0) != (is_signed && wide_is_negative(b));
}

SHARED _Bool wide_sub_overflows(u128 a, u128 b, _Bool is_signed) {
  return (wide_compare(wide_sub(a, b), a, is_signed) > 0) != (is_signed && wide_is_negative(b));
}

SHARED _Bool wide_mul_overflows(u128 a, u128 b, _Bool is_signed) {
  u128 most = wide_signed(-1);
  if (is_signed) {
    most = wide_add(wide_shr(most, 1), (u128){0, wide_is_negative(a) != wide_is_negative(b)});
    a = wide_abs(a), b = wide_abs(b);
  }
  u16 spare = wide_leading_zeros(a) + wide_leading_zeros(b);
  return spare < 127 || (spare < 129 && (a.high | a.low) && wide_compare(b, wide_divide(most, a, 0, 0), 0) > 0);
}
