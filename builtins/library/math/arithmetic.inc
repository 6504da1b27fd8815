// Arithmetic that the other functions share, with the same result under every floating-point option.

wide {
    real hi, lo;
};

// A product that is never fused with a sum.
real MUL(real a, real b) {
    if (__rcuda_nvptx) return BY_PRECISION(NVVM_FLOAT(__nvvm_mul_rn, a, b), __nvvm_mul_rn_d(a, b));
    else return FMA(a, b, -K(0.0));
}

// a / b, correctly rounded.
real F(__rcuda_divide)(real a, real b) {
    if (__rcuda_nvptx) return BY_PRECISION(NVVM_FLOAT(__nvvm_div_rn, a, b), a / b);
    else return a / b;
}

// a / b to a little over half an ulp, where b and 1 / b are normal numbers.
real QUOTIENT(real a, real b) {
    real r = RECIPROCAL(b), q = a * r;
    return FMA(FMA(-b, q, a), r, q);
}

// The sum's lo is below an ulp of its hi, and NaN if anything is infinite.
wide F(__rcuda_add_wide)(real a, real a_lo, real b, real b_lo) {
    real sum = a + b, from_b = sum - a;
    real lost = (a - (sum - from_b)) + (b - from_b) + (a_lo + b_lo);
    real hi = sum + lost;
    wide result = {hi, lost - (hi - sum)};
    return result;
}

// x 2^k with one rounding, for x near 1 and k up to twice the largest exponent.
real F(__rcuda_scale)(real x, int k) { return x * POWER_OF_TWO(k >> 1) * POWER_OF_TWO(k - (k >> 1)); }
