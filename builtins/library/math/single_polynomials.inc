// The single-precision polynomials, lowest power first.
//
// Each minimises the largest error of the function's result over its range, by Lawson's iteration on Chebyshev nodes.
// The coefficients were rounded one at a time, and the higher ones fitted again after each.

// exp(r) = 1 + r + r^2 P(r), for |r| <= 0.35.
#define EXP_POLY(r) HORNER(r, 0x1.fffffcp-2f, 0x1.55548ap-3f, 0x1.55589cp-5f, 0x1.123f78p-7f, 0x1.6a6ce6p-10f)

// expm1(r) = r + r^2 P(r), for |r| <= 0.41.
#define EXPM1_POLY(r) \
    HORNER(r, 0x1p-1f, 0x1.555552p-3f, 0x1.55549p-5f, 0x1.111498p-7f, 0x1.6dbaaep-10f, 0x1.9d8152p-13f)

// sinh(x) = x + x z P(z), for z = x^2 <= 1.
#define SINH_POLY(z) HORNER(z, 0x1.555598p-3f, 0x1.10f76p-7f, 0x1.ab428ap-13f)

// tanh(x) = x + x z P(z), for z = x^2 <= TANH_SPLIT^2.
#define TANH_POLY(z) \
    HORNER(z, -0x1.55553cp-2f, 0x1.110be4p-3f, -0x1.b9623ap-5f, 0x1.6009aap-6f, -0x1.046016p-7f, 0x1.2da0d6p-9f, \
    -0x1.77cfd6p-12f)

// log(1 + f) = f + f^2 P(f), for 1 + f within a factor of sqrt(2) of 1.
#define LOG_POLY(f) \
    HORNER(f, -0x1.fffff8p-2f, 0x1.55555p-2f, -0x1.000432p-2f, 0x1.99a408p-3f, -0x1.5425a2p-3f, 0x1.226fdcp-3f, \
    -0x1.0f437cp-3f, 0x1.0854f6p-3f, -0x1.38133ep-4f)

// log((2 + u) / (2 - u)) = u + u z / 12 + u z^2 P(z), for z = u^2 <= 0.3432^2.
#define LOG_WIDE_POLY(z) HORNER(z, 0x1.999ap-7f, 0x1.24527ep-9f, 0x1.dfa1b8p-12f)

// cos(r) = 1 + z P(z) and sin(r) = r + r z P(z), for z = r^2 <= (pi / 4)^2.
#define SINE_POLY(z, is_cos) \
    HORNER(z, is_cos ? -0x1p-1f : -0x1.555544p-3f, is_cos ? 0x1.55554ap-5f : 0x1.1106ccp-7f, \
    is_cos ? -0x1.6c0c18p-10f : -0x1.991f2ap-13f, is_cos ? 0x1.99e03ep-16f : 0)

// tan(r) = r + r z P(z), for z = r^2 <= (pi / 4)^2.
#define TAN_POLY(z) \
    HORNER(z, 0x1.5554cep-2f, 0x1.113126p-3f, 0x1.b51998p-5f, 0x1.93763ap-6f, 0x1.6f9d66p-9f, 0x1.39b1fep-7f)

// sin(pi r) = r PI + r P(z), for z = r^2 <= 1 / 16.
#define SINPI_POLY(z) HORNER(z, -0x1.a32bf8p-24f, -0x1.4abbbap2f, 0x1.465eecp1f, -0x1.2da1e2p-1f)

// cos(pi r) = 1 + z P(z), for z = r^2 <= 1 / 16.
#define COSPI_POLY(z) HORNER(z, -0x1.3bd3ccp2f, 0x1.03c1b6p2f, -0x1.55b68cp0f, 0x1.d62278p-3f)

// asin(x) = x + x z P(z), for z = x^2 <= 1 / 4.
#define ASIN_POLY(z) HORNER(z, 0x1.5555cap-3f, 0x1.33016cp-4f, 0x1.7489e4p-5f, 0x1.8bb868p-6f, 0x1.59c9acp-5f)

// atan(x) = x + x z P(z), for z = x^2 <= 1.
#define ATAN_POLY(z) \
    HORNER(z, -0x1.5554dcp-2f, 0x1.9978ecp-3f, -0x1.230a96p-3f, 0x1.b4dedep-4f, -0x1.355192p-4f, 0x1.61f14ep-5f, \
    -0x1.0c1c46p-6f, 0x1.7eb204p-9f)

// erf(x) = x + x P(z), for z = x^2 <= 1.
#define ERF_POLY(z) \
    HORNER(z, 0x1.06eba8p-3f, -0x1.81273ep-2f, 0x1.ce2cfp-4f, -0x1.b7f858p-6f, 0x1.53ff92p-8f, -0x1.a3c95cp-11f, \
    0x1.48edeep-14f)

// erfc(1 + t) = 2^P(t), for 1 + t <= ERF_LIMIT, with an error that is small beside 1.
#define ERF_TAIL_POLY(t) \
    HORNER(t, -0x1.558eaep1f, -0x1.e752d2p1f, -0x1.376cbcp0f, -0x1.e52f16p-5f, 0x1.abe4f6p-7f, -0x1.b6228ap-10f)

// (1 + 2 x) erfcx(x) = 1 + P(q), for q = (x - ERFCX_CENTRE) / (x + ERFCX_CENTRE) and x >= 0.
#define ERFCX_POLY(q) \
    HORNER(q, 0x1.1ba03ap-2f, -0x1.7bf5dap-4f, -0x1.54083ep-3f, 0x1.4ff922p-3f, -0x1.bc17acp-5f, -0x1.06c204p-7f, \
    0x1.1c9d4ap-7f, 0x1.3f06aap-10f, -0x1.6cf598p-10f, -0x1.76f14cp-12f, 0x1.4e83p-13f, 0x1.0959dep-14f)

// erfinv(x) = x HALF_SQRT_PI + x P(w), for w = -log(1 - x^2) <= ERFINV_SPLIT.
#define ERFINV_POLY(w) \
    HORNER(w, -0x1.0d66ccp-25f, 0x1.db2a0ep-3f, 0x1.7a6d9ap-7f, -0x1.31f99p-9f, -0x1.0b21eep-13f, 0x1.755dd4p-15f, \
    0x1.0c8afep-18f, -0x1.09bf2ap-19f, 0x1.db705ep-23f, -0x1.2e98ecp-27f)

// erfinv(x) = P(w - 10), for w from there to 16, which no float below 1 exceeds.
#define ERFINV_NEAR_POLY(t) \
    HORNER(t, 0x1.7f726p1f, 0x1.455116p-3f, -0x1.f703acp-9f, 0x1.7b5f9p-13f, -0x1.63159p-17f, 0x1.7b77c4p-21f, \
    -0x1.a95ec8p-25f, 0x1.a055a4p-29f, -0x1.58984ap-32f, 0x1.de5c4p-35f, -0x1.0a3d4cp-38f)

// erfinv(x) = sqrt(w) (1 + P(v)), for v = log(w) - 3 and every w above ERFINV_SPLIT.
#define ERFINV_TAIL_POLY(v) \
    HORNER(v, -0x1.1c1d3cp-5f, 0x1.6fd692p-6f, -0x1.560284p-8f, -0x1.6556f8p-13f, 0x1.e290f4p-12f, -0x1.3e2fcep-13f, \
    0x1.06ff82p-15f, 0x1.f9655p-20f, -0x1.5c6af4p-17f, 0x1.26d5e8p-18f, 0x1.049e44p-21f, -0x1.cf5544p-22f)

// lgamma(2 + t) = (1 + t) t P(t), for |t| <= 1.
#define LGAMMA_POLY(t) \
    HORNER(t, 0x1.b0ee6p-2f, -0x1.9ae64ap-4f, 0x1.0e0cfcp-5f, -0x1.95d428p-7f, 0x1.4783dap-8f, -0x1.139098p-9f, \
    0x1.e1318p-11f, -0x1.bd7e32p-12f, 0x1.7fd8dcp-13f, -0x1.bd8554p-15f, 0x1.02e528p-15f, -0x1.42df26p-15f, \
    0x1.0b6cc4p-16f)

// lgamma(x) = (x - 1/2) (log(x) - 1) + STIRLING_BASE + P(z) / x, for z = 1 / x^2 <= 1 / 9.
#define STIRLING_POLY(z) HORNER(z, 0x1.555544p-4f, -0x1.6b7006p-9f, 0x1.6d8d5ep-11f)
