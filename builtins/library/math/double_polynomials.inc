// The double-precision polynomials, lowest power first.
//
// Each minimises the largest error of the function's result over its range, by Lawson's iteration on Chebyshev nodes.
// The coefficients were rounded one at a time, and the higher ones fitted again after each.

// exp(r) = 1 + r + r^2 P(r), for |r| <= 0.35.
#define EXP_POLY(r) \
    HORNER(r, 0x1.000000000000bp-1, 0x1.55555555554fbp-3, 0x1.555555555007cp-5, 0x1.111111112724dp-7, \
    0x1.6c16c185e8ad2p-10, 0x1.a01a012f9995cp-13, 0x1.a0199548b1ca8p-16, 0x1.71df1496d1c41p-19, \
    0x1.28b1e5d9cd657p-22, 0x1.ada23a9ea449ap-26)

// expm1(r) = r + r^2 P(r), for |r| <= 0.41.
#define EXPM1_POLY(r) \
    HORNER(r, 0x1p-1, 0x1.5555555555568p-3, 0x1.5555555555528p-5, 0x1.111111110ada7p-7, 0x1.6c16c16c2634p-10, \
    0x1.a01a01caeaa1p-13, 0x1.a01a016ccd543p-16, 0x1.71ddb9d9594c8p-19, 0x1.27e52d75ced91p-22, 0x1.afc1e34903115p-26, \
    0x1.1f27af29c35f6p-29)

// cosh(r) = 1 + z P(z), for z = r^2 <= 0.35^2.
#define COSH_POLY(z) \
    HORNER(z, 0x1.000000000000dp-1, 0x1.555555554f7ep-5, 0x1.6c16c1876e5b2p-10, 0x1.a01991cb1c474p-16, \
    0x1.28b4b3b9a59dbp-22)

// sinh(r) = r + r z P(z), for z = r^2 <= 0.35^2.
#define SINH_POLY(z) \
    HORNER(z, 0x1.5555555555559p-3, 0x1.111111110f5adp-7, 0x1.a01a01b076095p-13, 0x1.71ddf68f21a21p-19, \
    0x1.af625533be067p-26)

// tanh(x) = x + x z P(z), for z = x^2 <= TANH_SPLIT^2.
#define TANH_POLY(z) \
    HORNER(z, -0x1.5555555555521p-2, 0x1.111111110de5fp-3, -0x1.ba1ba1b7f4a1ep-5, 0x1.664f482431f9ep-6, \
    -0x1.226e2bc2fdef4p-7, 0x1.d6d28e41be34bp-9, -0x1.7d95027e72302p-10, 0x1.34e51dc6ea8f4p-11, \
    -0x1.f05ee89a54158p-13, 0x1.819e7e82daefap-14, -0x1.0ce2bf83b7bc3p-15, 0x1.1eccb6028e6bep-17, \
    -0x1.4b03f5fb1e4cep-20)

// log((1 + s) / (1 - s)) = 2 s + s z P(z), for z = s^2 <= 0.1716^2.
#define LOG_POLY(z) \
    HORNER(z, 0x1.5555555555592p-1, 0x1.999999997ff1bp-2, 0x1.24924941e176dp-2, 0x1.c71c5213f2b15p-3, \
    0x1.74663d0f37c16p-3, 0x1.39a1e3f38c1a7p-3, 0x1.2f03f8b5f2d97p-3)

// log((2 + u) / (2 - u)) = u + u z / 12 + u z^2 P(z), for z = u^2 <= 0.3432^2.
#define LOG_WIDE_POLY(z) \
    HORNER(z, 0x1.9999999999b31p-7, 0x1.2492492457b69p-9, 0x1.c71c722d94762p-12, 0x1.745ce9d2c88d2p-14, \
    0x1.3b1eef2a05291p-16, 0x1.0f7f9de5ba811p-18, 0x1.0e45854d46955p-20)

// cos(r) = 1 + z P(z) and sin(r) = r + r z P(z), for z = r^2 <= (pi / 4)^2.
#define SINE_POLY(z, is_cos) \
    HORNER(z, is_cos ? -0x1p-1 : -0x1.5555555555548p-3, is_cos ? 0x1.555555555554ap-5 : 0x1.111111110f75ep-7, \
    is_cos ? -0x1.6c16c16c14e4bp-10 : -0x1.a01a019bf262fp-13, is_cos ? 0x1.a01a019c68c83p-16 : 0x1.71de355f555fbp-19, \
    is_cos ? -0x1.27e4f7d928841p-22 : -0x1.ae5e54c140ap-26, is_cos ? 0x1.1ee9ccea8b5c2p-29 : 0x1.5d8e5047adcf9p-33, \
    is_cos ? -0x1.8f9f7f35c3a67p-37 : 0)

// tan(r) = r + r z P(z), for z = r^2 <= (pi / 4)^2.
#define TAN_POLY(z) \
    HORNER(z, 0x1.55555555554f2p-2, 0x1.11111111182c1p-3, 0x1.ba1ba1b46c7cep-5, 0x1.664f49a838911p-6, \
    0x1.226e12603cb51p-7, 0x1.d6d932e8761a3p-9, 0x1.7d5b6657bb55fp-10, 0x1.37fa3995ae311p-11, 0x1.d274839409822p-13, \
    0x1.1e216b505ddadp-13, -0x1.b8a22aa2d9f58p-16, 0x1.76b91b15ac0b1p-14, -0x1.77f386a1bdcfap-15, \
    0x1.5dc9c35114d2cp-16)

// sin(pi r) = r PI + r P(z), for z = r^2 <= 1 / 16.
#define SINPI_POLY(z) \
    HORNER(z, 0x1.0260d20d5f297p-53, -0x1.4abbce625be41p2, 0x1.466bc67758789p1, -0x1.32d2cce2ddbf7p-1, \
    0x1.50782fd1f0ce7p-4, -0x1.e3006a208621ap-8, 0x1.e3f0e84a64b05p-12)

// cos(pi r) = 1 + z P(z), for z = r^2 <= 1 / 16.
#define COSPI_POLY(z) \
    HORNER(z, -0x1.3bd3cc9be45dep2, 0x1.03c1f081b5a66p2, -0x1.55d3c7e3c301bp0, 0x1.e1f5067b54474p-3, \
    -0x1.a6d1e6f94a888p-6, 0x1.f9c87822eb66bp-10, -0x1.b15c7c5413862p-14)

// asin(x) = x + x z P(z), for z = x^2 <= 1 / 4.
#define ASIN_POLY(z) \
    HORNER(z, 0x1.5555555555387p-3, 0x1.333333336f861p-4, 0x1.6db6db41d5fdcp-5, 0x1.f1c72c6c843d8p-6, \
    0x1.6e89ef8e54b9fp-6, 0x1.1c6c267b6f12p-6, 0x1.c6f89750f0dbep-7, 0x1.8ee3fc3345b01p-7, 0x1.aab976be60a12p-8, \
    0x1.40adeaa3466a3p-6, -0x1.0aeea2705767dp-6, 0x1.05cc3d9f50584p-5)

// atan(x) = x + x z P(z), for z = x^2 <= 1.
#define ATAN_POLY(z) \
    HORNER(z, -0x1.555555555544bp-2, 0x1.999999998402p-3, -0x1.2492491f9f6bp-3, 0x1.c71c709d9a4ffp-4, \
    -0x1.745d0229a9894p-4, 0x1.3b12b2a04b9adp-4, -0x1.11089b09baf39p-4, 0x1.e1780321bc6c6p-5, -0x1.ad326dc798417p-5, \
    0x1.7ee31827fe0a4p-5, -0x1.4f4332daa83f1p-5, 0x1.1712885f75eedp-5, -0x1.a71de0ba59abdp-6, 0x1.162366644c968p-6, \
    -0x1.2cea1e0bc2cdfp-7, 0x1.f94fce9932396p-9, -0x1.3114b2e9e9f48p-10, 0x1.d393e66916cecp-13, \
    -0x1.53c4fb1c5ec9cp-16)

// erf(x) = x + x P(z), for z = x^2 <= 1.
#define ERF_POLY(z) \
    HORNER(z, 0x1.06eba8214db68p-3, -0x1.812746b0379b1p-2, 0x1.ce2f21a04082ep-4, -0x1.b82ce311eba5fp-6, \
    0x1.565bccf79918cp-8, -0x1.c02db00a4932ep-11, 0x1.f9a2b66c1a28p-14, -0x1.f4ca130bd4b37p-17, \
    0x1.b97dc7cd14904p-20, -0x1.5bfb9f8386962p-23, 0x1.d6d1129df1c7dp-27, -0x1.aadfed8c5cab7p-31)

// erfc(1 + t) = exp(P(t)), for 1 + t <= ERF_LIMIT, with an error that is small beside 1.
#define ERF_TAIL_POLY(t) \
    HORNER(t, -0x1.d97fbf27aa2a2p0, -0x1.51c9b0006c1a1p1, -0x1.afabc11a315fp-1, -0x1.5477f09163e75p-5, \
    0x1.48c9d21b5e673p-7, -0x1.033f36d7670fap-9, 0x1.f1a755b5cfc49p-13, 0x1.b9f3828d35449p-16, \
    -0x1.c9d1c3d3aaa87p-16, 0x1.48afc4a4887e5p-17, -0x1.2f1008e97ee6bp-19, 0x1.4064b26187003p-22, \
    0x1.fac27f693b624p-28, -0x1.d6b8b0b5780e6p-27, 0x1.b41f096f2ee0bp-29, -0x1.8b8b3c5d1d4f7p-32, \
    0x1.2fa0794bfcb7dp-36)

// (1 + 2 x) erfcx(x) = 1 + P(q), for q = (x - ERFCX_CENTRE) / (x + ERFCX_CENTRE) and x >= 0.
#define ERFCX_POLY(q) \
    HORNER(q, 0x1.dd2c8b74febf7p-3, -0x1.1df1ad154a28p-3, 0x1.f7f5df66fc5a4p-7, 0x1.16ecefcfa48b4p-4, \
    -0x1.9ddb23c3e1c21p-4, 0x1.7fee004e26014p-4, -0x1.0fb06dfed7059p-4, 0x1.3079edf46f876p-5, -0x1.0962386f2833bp-6, \
    0x1.49c6730472037p-8, -0x1.8d4aa9bd80cadp-11, -0x1.a1df701890b4dp-13, 0x1.3be122b313e6p-13, \
    -0x1.9952084f28c94p-16, -0x1.78a639896affp-17, 0x1.7eec954d6843p-18, 0x1.3fe56222731bdp-22, \
    -0x1.b8786d27706dp-21, 0x1.31dd498cf666cp-24, 0x1.c6c40b4d58b0ap-24, -0x1.19af5a1f9aacap-26, \
    -0x1.a20726a9b4b7fp-27, 0x1.b1c62c742e4f7p-30, 0x1.eec63d045c4f7p-31)

// erfinv(x) = x HALF_SQRT_PI + x P(w), for w = -log(1 - x^2) <= ERFINV_SPLIT.
#define ERFINV_POLY(w) \
    HORNER(w, -0x1.3a857ac4f35c3p-55, 0x1.db29fb2fee5c3p-3, 0x1.7a72e72c2379fp-7, -0x1.3211025f032f3p-9, \
    -0x1.0c86b7e035f96p-13, 0x1.8701456b160c6p-15, 0x1.0f1ffea5df5a3p-19, -0x1.0fd58b88b316fp-20, \
    -0x1.3eec0595bd20dp-25, 0x1.8430779589d95p-26, 0x1.0060e92e84aeap-30, -0x1.645dd4c84cae8p-31, \
    0x1.bceb6d53b4673p-35, -0x1.1240b32a4a7b4p-36, 0x1.458092fb1a0bdp-37, -0x1.531adb32fd3efp-39, \
    0x1.88df9d9176fcdp-42, -0x1.100527e616f7ep-45, 0x1.abcb36660b57bp-50, -0x1.29423aaa09feap-55)

// erfinv(x) = sqrt(w) (1 + P(v)), for v = log(w) - 2.5 and larger w up to exp(3.625),
#define ERFINV_TAIL_POLY(v) \
    HORNER(v, -0x1.824f1fd081b31p-5, 0x1.be9de9fd6fe51p-6, -0x1.0a1e696382dd8p-8, -0x1.8e105051e08c4p-10, \
    0x1.d19fbd77c2191p-11, -0x1.329fd88e3e9dfp-13, -0x1.36390f6ee2401p-14, 0x1.599063d45b096p-14, \
    -0x1.220fd690e1d7ap-15, -0x1.306ed8b973b55p-17, 0x1.563c880d32fa7p-16, -0x1.bb2682ae9e52dp-18, \
    -0x1.9076fda606c99p-18, 0x1.50e1c2cfeb664p-18, 0x1.d7bb4b4ecfeb7p-21, -0x1.267afab91bdc2p-19, \
    0x1.1591becdcc299p-23, 0x1.94594a4a7536fp-21, -0x1.1e77af5fda3e7p-23, -0x1.ddc842887d522p-23, \
    0x1.9c755ced4071cp-25, 0x1.f3a6fed8b2526p-25, -0x1.6db68e0c9114p-27, -0x1.b9644868c4e24p-27, \
    0x1.86c321c09c94bp-30, 0x1.1b284d8bfe61ap-29, -0x1.80418a589465cp-34, -0x1.7750aa133135ap-33)

// and for v = log(w) - 5 beyond that.
#define ERFINV_FAR_POLY(v) \
    HORNER(v, -0x1.0731b15fafbcap-7, 0x1.a0904b36b4d4bp-8, -0x1.32fae6a7e8a8p-9, 0x1.07a44383baa4p-11, \
    -0x1.dad8606011992p-15, -0x1.3b06d29fa9bbbp-19, 0x1.5cfdd7853191cp-19, -0x1.61a4b5c076a05p-21, \
    0x1.d149cd8e90528p-24, -0x1.9c87672a10d87p-27, 0x1.053cf629d747fp-31, 0x1.79cf7a0ffc9e6p-33, \
    -0x1.f69693a8a5fe9p-35, 0x1.7bd36d04f4c37p-37, -0x1.889065cd5718ep-40, 0x1.10261caa5ac4dp-44, \
    0x1.fd64175b3734bp-46, -0x1.a1aa761c37d57p-48)

// lgamma(2 + t) = (1 + t) t P(t), for |t| <= 1.
#define LGAMMA_POLY(t) \
    HORNER(t, 0x1.b0ee6072093cep-2, -0x1.9ae6509ea10b5p-4, 0x1.0e0c9df2935fcp-5, -0x1.95ce223a97964p-7, \
    0x1.47974853928f9p-8, -0x1.145121fc7ca32p-9, 0x1.dfebcfa075209p-11, -0x1.a96a3e9414e88p-12, \
    0x1.7ed7300d2c7a9p-13, -0x1.5c86edacaeb41p-14, 0x1.402f810572f19p-15, -0x1.284b553464e33p-16, \
    0x1.13db432b6b28ap-17, -0x1.027c6d65068b5p-18, 0x1.e64b7eac016ap-20, -0x1.c3cbed6ce9f73p-21, \
    0x1.a8abc8e70c15ap-22, -0x1.c73696b289264p-23, 0x1.c1cca509a5e8p-24, -0x1.42bdf922a9369p-26, \
    0x1.75635350766f9p-28, -0x1.010a7e1c37c7fp-25, 0x1.1b0d972b544cdp-26, 0x1.0641a555aadep-27, \
    -0x1.2f034a32a8ed5p-28, -0x1.a4686522a4b4p-29, 0x1.b4e7459d40297p-30)

// lgamma(x) = (x - 1/2) (log(x) - 1) + STIRLING_BASE + P(z) / x, for z = 1 / x^2 <= 1 / 9.
#define STIRLING_POLY(z) \
    HORNER(z, 0x1.5555555555547p-4, -0x1.6c16c16bb7b3ep-9, 0x1.a01a002bfa453p-11, -0x1.3812d7f34f693p-11, \
    0x1.b92680459b097p-11, -0x1.f330289bb8a32p-10, 0x1.8c30a2bbbcaa2p-8, -0x1.705706f1f0736p-6, 0x1.3d6d2cec8b78fp-4, \
    -0x1.88fd6d0c546ap-3, 0x1.e338039c8836fp-3)
