// The polynomials of the Bessel functions, fitted like those of double_polynomials.inc.

#define PIECE_TERMS 21

// y0(x) = 2 / pi log(x) j0(x) + P(z), for z = x^2 <= 0.6^2.
#define Y0_POLY(z) \
    HORNER(z, -0x1.2e4d699cbd01fp-4, 0x1.6bbcb41034296p-3, -0x1.075b1bbf41b8ap-6, 0x1.1a6206b808619p-11, \
    -0x1.3e99790991d31p-17, 0x1.bce31e1847881p-24, -0x1.a4a02ddfb0351p-31)

// y1(x) = 2 / pi (log(x) j1(x) - 1 / x) + x P(z), for z = x^2 <= 1.4^2.
#define Y1_POLY(z) \
    HORNER(z, -0x1.91866143cbc84p-3, 0x1.bd3975c75b309p-5, -0x1.835b978942c3p-9, 0x1.2c7dbff9c0468p-14, \
    -0x1.0a78099a01054p-20, 0x1.32e5202ce4002p-27, -0x1.f08a6531efaf1p-35, 0x1.20f79fa838c53p-42)

// For z = 1 / x^2 <= 1 / 64, j0(x) + i y0(x) has the modulus P(z) / sqrt(x),
#define MODULUS0_POLY(z) \
    HORNER(z, 0x1.9884533d435cbp-1, -0x1.9884533180a92p-5, 0x1.524d73e57c858p-4, -0x1.bb7218d992059p-2, \
    0x1.2905fbfa680dp2, -0x1.407f001b4f3ecp6, 0x1.a6e51e0a32ac1p10, -0x1.dd2d9a833ad1fp14, 0x1.21561f3bc4ce2p18)

// and the phase x - pi / 4 + P(z) / x.
#define PHASE0_POLY(z) \
    HORNER(z, -0x1.fffffffff6669p-4, 0x1.0aaaaa300d767p-4, -0x1.ad323419db1f6p-3, 0x1.a318425be26fcp0, \
    -0x1.73028323ce478p4, 0x1.e29917dd3a0fep8, -0x1.5e61fa61c4f81p13, 0x1.96fdd09e51345p17, -0x1.eb065f612c50fp20)

// For z = 1 / x^2 <= 1 / 64, j1(x) + i y1(x) has the modulus P(z) / sqrt(x),
#define MODULUS1_POLY(z) \
    HORNER(z, 0x1.9884533d436edp-1, 0x1.32633e6a841fap-3, -0x1.3bf64523bcc83p-3, 0x1.48eea46df803p-1, \
    -0x1.895602c39825p2, 0x1.8fd04ba629da5p6, -0x1.ff9312e1cf1a2p10, 0x1.1c55a8973e7e9p15, -0x1.56443f145ee12p18)

// and the phase x - 3 pi / 4 + P(z) / x.
#define PHASE1_POLY(z) \
    HORNER(z, 0x1.7ffffffffd342p-2, -0x1.4fffffb8a035p-3, 0x1.7bcc38748391p-2, -0x1.2f233e1b97fdbp1, \
    0x1.e4a8b5a744674p4, -0x1.2aea6a12cd02dp9, 0x1.a69e5d08fe222p13, -0x1.e492d75f508aap17, 0x1.226664aa47dd4p21)

// i0(x) = P(z), for z = x^2 <= 64.
#define I0_POLY(z) \
    HORNER(z, 0x1p0, 0x1p-2, 0x1.ffffffffffffcp-7, 0x1.c71c71c71c7b9p-12, 0x1.c71c71c71b4bp-18, \
    0x1.23456789be2abp-24, 0x1.02e85c07350b9p-31, 0x1.522a44199a6e5p-39, 0x1.522a418fc644fp-47, \
    0x1.0b31500bb73f3p-55, 0x1.55ff8144842dfp-64, 0x1.69e43346474d8p-73, 0x1.40b27ed9dad32p-82, \
    0x1.f235d0700c068p-92, 0x1.11a22f288a815p-101, 0x1.1b711aa128216p-110)

// i1(x) = x P(z), for z = x^2 <= 64.
#define I1_POLY(z) \
    HORNER(z, 0x1p-1, 0x1.ffffffffffffbp-5, 0x1.55555555555e9p-9, 0x1.c71c71c71afd2p-15, 0x1.6c16c16c33b92p-21, \
    0x1.845c8a0a492bfp-28, 0x1.27e4fb9dad4ccp-35, 0x1.522a410b8fcfcp-43, 0x1.2c97806a19bd6p-51, 0x1.ab7ef5a1d1f2p-60, \
    0x1.f19eb339b049fp-69, 0x1.e0e4e2f5a9383p-78, 0x1.95916cc95bb21p-87, 0x1.da49801177e12p-97, \
    0x1.0cb71b3c4c2b2p-105)

// i0(x) = exp(x) / sqrt(x) P(t), for t = 1 / x - 1 / 16 and x >= 8.
#define I0_TAIL_POLY(t) \
    HORNER(t, 0x1.9bd428ad249a5p-2, 0x1.b87969bb93afdp-5, 0x1.1daa72b5c137fp-5, 0x1.75e5ee74c4a4cp-5, \
    0x1.8e513d065a071p-4, 0x1.3f499cb676a9p-2, 0x1.7d0c58317a4c1p0, 0x1.51d2e4b4f276fp3, 0x1.72966f3811228p6, \
    0x1.0315c7fe8d9d4p9, -0x1.d82da7ccebacp12, -0x1.ca9b244bdb683p17, -0x1.55debf41bf638p20, 0x1.fb4e11180bdd7p24, \
    0x1.ba9151de4103ep28, -0x1.b79db3773dc44p31, -0x1.3048b184e9881p36, 0x1.3ea4477f7fdefp38, 0x1.1e516adb31fa4p43, \
    -0x1.506460f4f0775p44, -0x1.515a9c96bccc2p49, 0x1.6cd4bfb89a7cp49, 0x1.727c8cb99be5fp54)

// i1(x) = exp(x) / sqrt(x) P(t), for t = 1 / x - 1 / 16 and x >= 8.
#define I1_TAIL_POLY(t) \
    HORNER(t, 0x1.8ebe783a8403p-2, -0x1.3f796198ee60cp-3, -0x1.cbc54df1dfebep-5, -0x1.f89c230914273p-5, \
    -0x1.ec8e11c433323p-4, -0x1.761375188e74p-2, -0x1.ad8b862de0be4p0, -0x1.727e33464ec48p3, -0x1.91da64ea56663p6, \
    -0x1.211eaabf8a4ebp9, 0x1.d5b7d5e17c9d2p12, 0x1.e040bd17281f5p17, 0x1.80ed1ca389ab2p20, -0x1.013204eaa4b56p25, \
    -0x1.e0467b286cdc2p28, 0x1.b009b94db4da4p31, 0x1.4a3f4f1424391p36, -0x1.306397e9c1978p38, -0x1.3a226a8945ca1p43, \
    0x1.3a881bce3b3c6p44, 0x1.77e62d4f7f956p49, -0x1.505e39f6f322fp49, -0x1.a41034b3a3c4bp54)

// A function up to `limit`, as a polynomial in the distance from a centre. The centre is the function's zero where one
// is near, so that the relative error stays small there.
struct __rcuda_piece {
    double limit, centre_hi, centre_lo, coefficients[PIECE_TERMS];
};

const struct __rcuda_piece __rcuda_j0_pieces[] = {
    {1.2, 0, 0,
     {0x1p0, 0x1.b7756d04b8d0fp-96, -0x1p-2, -0x1.37c7d13bd5a8cp-85, 0x1p-6, 0x1.7cc3f47299f5cp-76,
      -0x1.c71c71c71c71cp-12, -0x1.4c8d00ed27d64p-61, 0x1.c71c71c71e22ep-18, -0x1.4feecc691369p-55,
      -0x1.2345677ecb18cp-24, -0x1.ff258c1f0feddp-52, 0x1.02e87e647bcd4p-31, -0x1.b8c9f2a3876e3p-50,
      -0x1.51e7f551c5361p-39, -0x1.dd73b79db9573p-50, 0x1.79c45a8d473e3p-47, -0x1.2cec29f48bea1p-51,
      0x1.405d523ffbfb5p-53, -0x1.2e3950b32dccap-55, 0x1.bade419e24074p-59}},
    {4, 0x1.33d152e971b4p1, -0x1.0f539d7da258ep-53,
     {0, -0x1.09cdb3655128p-1, 0x1.ba1deea029493p-4, 0x1.cfae864368ca4p-5, -0x1.1bb1cbe1a3fbp-7, -0x1.1f992590ca051p-9,
      0x1.15382ba05af23p-12, 0x1.6ed3b9e940ff4p-15, -0x1.232c77bbad4ep-18, -0x1.1cce2c3d1e9dbp-21,
      0x1.7ff9744ca6b19p-25, 0x1.294f50fb9dbb3p-28, -0x1.5c173b54f36ddp-32, -0x1.bc0c8da4dc21ep-36,
      0x1.bc0c2253e12d5p-40, 0x1.50aa1f9c129a1p-44, 0x1.77295daa4ae34p-46, 0x1.83941d2792d7dp-48,
      -0x1.979e12277468ap-48, 0x1.7aa1689e939dp-57, 0x1.68188eef9ad87p-52}},
    {7, 0x1.6148f5b2c2e45p2, 0x1.75054cd60a517p-54,
     {0, 0x1.5c6e60a097823p-2, -0x1.f8f72e7a848ep-6, -0x1.b2150cb41e8ecp-5, 0x1.2f7ffe90256a6p-8, 0x1.27e31fe9aac08p-9,
      -0x1.6f641f4193dbep-13, -0x1.863f481b61927p-15, 0x1.ad77d746f4664p-19, 0x1.32e6da2446ed1p-21,
      -0x1.2da37d4918383p-25, -0x1.41d779868029cp-28, 0x1.1d0399f6da811p-32, 0x1.e326b2218e7cdp-36,
      -0x1.84231c036cbcap-40, -0x1.1aabe9d36f3b8p-43, 0x1.5c0f419eb1ca1p-48, 0x1.9df6d59d0a67cp-50,
      0x1.752cc7f6e696p-53, -0x1.bcdf72939fb87p-54, -0x1.50513b23cadfbp-56}},
    {8, 0x1.14eb56cccdecap3, -0x1.51970714c7c25p-52,
     {0, -0x1.15f7977a772d4p-2, 0x1.00f7fcf183dc1p-6, 0x1.68b984ec647f6p-5, -0x1.48e63600df111p-9,
      -0x1.0e0d603873ff1p-9, 0x1.d796051e86c89p-14, 0x1.7800bc2e70e9bp-15, -0x1.3324884d6efcfp-19,
      -0x1.30e8e2c3e5b64p-21, 0x1.ced7278df6a8cp-26, 0x1.45778811be9bbp-28, -0x1.cbe5fb1c4028ep-33,
      -0x1.f292f1464666dp-36, 0x1.1e91a50d497d9p-40, 0x1.508142086901fp-44, -0x1.59bc6013a53a8p-46,
      -0x1.fff4f52359a1cp-49, -0x1.083a5d18e610ep-51, -0x1.927a4073d24cfp-55, -0x1.29003521a5815p-59}},
};

const struct __rcuda_piece __rcuda_j1_pieces[] = {
    {2.2, 0, 0,
     {0, 0x1p-1, 0x1.0417f48879bf7p-77, -0x1p-4, -0x1.6c801110ce53ep-69, 0x1.5555555555555p-9, 0x1.a110b81c71ba1p-59,
      -0x1.c71c71c71d3dap-15, 0x1.cc2821ad18e69p-54, 0x1.6c16c1696afe1p-21, 0x1.6592c8727afbap-51,
      -0x1.845c8e53a9f5p-28, 0x1.39dedde82c10cp-50, 0x1.27e2d914766bap-35, 0x1.6ac81a32fd2b3p-51,
      -0x1.52e19a3b937adp-43, 0x1.174a5ac2c1856p-53, 0x1.18eff7cae7a26p-51, 0x1.fa882ade6d94ap-58,
      -0x1.5fff8cc24e7e3p-59, 0x1.741b40d161dc3p-64}},
    {5.4, 0x1.ea75575af6f09p1, -0x1.60155a9d1b256p-53,
     {0, -0x1.9c6cf582cbf7fp-2, 0x1.ae8a39f51ad04p-5, 0x1.b589d1da1391fp-5, -0x1.537544c331dd1p-8,
      -0x1.24b3409959b5cp-9, 0x1.6e4c2d5355a63p-13, 0x1.83a06e3149ea5p-15, -0x1.9799d4cab3fa3p-19,
      -0x1.33825d0a83275p-21, 0x1.170692604f979p-25, 0x1.4569cd74cf2bcp-28, -0x1.03b9ef585031cp-32,
      -0x1.ec727009bb7e9p-36, 0x1.5ec32a9bd525p-40, 0x1.1a864d871d5b7p-43, -0x1.63145ef191313p-48,
      -0x1.87005dd9aeaf8p-51, -0x1.4607638ae17bdp-58, 0x1.8fd6059b44f57p-56, 0x1.4421a5bf13766p-59}},
    {8, 0x1.c0ff5f3b4725p2, -0x1.b226d9d243827p-54,
     {0, 0x1.33518b3874e8ap-2, -0x1.5e70dc60362bep-6, -0x1.80c83bdeee526p-5, 0x1.9a4b292e3dee8p-9, 0x1.13fbc7d691999p-9,
      -0x1.07358bbddf22cp-13, -0x1.796a7516a0a31p-15, 0x1.4255b05e96d89p-19, 0x1.3026da68add79p-21,
      -0x1.d48e62d3b95f4p-26, -0x1.445e98d67ce26p-28, 0x1.c6cb6d3f3d89p-33, 0x1.e8c25851f4644p-36,
      -0x1.96b13a62d9265p-40, -0x1.76ef2b4ee5a4ep-44, 0x1.acc27c01c9d11p-43, 0x1.bd13fc6f8865ep-45,
      -0x1.4f19d4224934dp-45, -0x1.a2bd303e2b1b8p-46, -0x1.0c6414f0c4382p-48}},
};

const struct __rcuda_piece __rcuda_y0_pieces[] = {
    {1.15, 0x1.c982eb8d417eap-1, 0x1.ea9d270347f83p-56,
     {0, 0x1.c24371844b88ap-1, -0x1.f7e38a46d70f6p-2, 0x1.c3b1338af3ccbp-3, -0x1.cf18e6a4b8d04p-3, 0x1.c068086c43bep-3,
      -0x1.a396a8003ae75p-3, 0x1.9424b926ca0f1p-3, -0x1.8d35b701b5e8dp-3, 0x1.8c08d1dcb1281p-3, -0x1.8f7d91f07853ap-3,
      0x1.96de9ff659daep-3, -0x1.a1ced89566139p-3, 0x1.afb8a21bd8c4fp-3, -0x1.beb0ec95ce617p-3, 0x1.d68e54f5befa8p-3,
      -0x1.057cd57f2297p-2, 0x1.ebcd0c0f2579bp-3, -0x1.2ed258a688c94p-3, 0x1.92ef02bfe0157p-2, -0x1.80b4a781bcc6ep-1}},
    {1.9, 1.5, 0,
     {0x1.87a0b0d068368p-2, 0x1.a6343b92d8b0fp-2, -0x1.508c6c43d1b1bp-2, 0x1.1d909457a4ad3p-5, -0x1.a84071e29fbf1p-7,
      0x1.0811e2e0b342cp-6, -0x1.30a71c574b9acp-7, 0x1.507e4f10245dap-8, -0x1.8bf6c7b7f178fp-9, 0x1.d92a08de8bad2p-10,
      -0x1.1d1473a23e6fap-10, 0x1.5a8448323eabbp-11, -0x1.a7dfd098fe159p-12, 0x1.060acf2dcb6f5p-12,
      -0x1.4ea07617f8a4cp-13, 0x1.896ff72afd4e9p-14, -0x1.1c3bc2928af1ap-15, 0x1.863dde5d78aaep-15,
      -0x1.b1dd0868b7d64p-14, 0x1.2042d9d4dc9ccp-18, 0x1.8547bd0cd6b0fp-14}},
    {3.1, 2.5, 0,
     {0x1.fe0628069e15dp-2, -0x1.2ad720f3af3a9p-3, -0x1.c24187d5e16e9p-3, 0x1.977cb3a53316cp-5, 0x1.0ebd002e347f6p-7,
      -0x1.80d40330f9483p-11, -0x1.6bd70c55eb209p-11, 0x1.729c075ee007fp-13, -0x1.72eb3665b6a5ep-15,
      0x1.1f44acd05064cp-16, -0x1.b16460420817fp-18, 0x1.3be38296534f8p-19, -0x1.d17633aba5419p-21,
      0x1.58f9ea804b853p-22, -0x1.f209a4fc1ee94p-24, 0x1.7fa8f691e8ef2p-25, -0x1.af4689ab74b26p-26,
      0x1.bb4a19db778e7p-28, 0x1.0b59d1569f4a9p-27, 0x1.1631e1627a317p-30, -0x1.8c8889e150cc5p-28}},
    {5.3, 0x1.fa9534d98569cp1, -0x1.f06ae7804384ep-54,
     {0, -0x1.9c34256a12a0cp-2, 0x1.a09c9290367eep-5, 0x1.df6d59bf50e8ep-5, -0x1.c116fdc597f9fp-8,
      -0x1.1e32bc4ef597ep-9, 0x1.9982765141accp-13, 0x1.ab2c1fe72ffa8p-15, -0x1.486371be279a6p-18,
      -0x1.3b215d2ba8128p-22, -0x1.777117a1285b1p-26, 0x1.452d25f6bf865p-26, -0x1.f683a52b7a211p-29,
      0x1.a5d4bbe7987fap-31, -0x1.9accd5f64350ap-33, 0x1.87c62edfdcc29p-35, -0x1.6230fcae8aaa5p-37,
      0x1.515d76fe56cf9p-39, -0x1.b8aed85bdba4p-41, 0x1.14cf76ba6c97p-42, -0x1.4bbacd16207dap-45}},
    {8, 0x1.c581dc4e72103p2, -0x1.9774a495f56cfp-54,
     {0, 0x1.334cca0697a5bp-2, -0x1.5aef611fc4d57p-6, -0x1.8969c64cbf4c2p-5, 0x1.b2f14a955256cp-9, 0x1.1d35e85fe2b9p-9,
      -0x1.26dd71e364b35p-13, -0x1.8177e50383d9ep-15, 0x1.6a9226e9f495dp-19, 0x1.34aa785326cafp-21,
      -0x1.0a27da918ec21p-25, -0x1.442b9b84eaf91p-28, 0x1.fa12380a0a462p-33, 0x1.f13f94bfdece9p-36,
      -0x1.513f7b8b7e861p-40, -0x1.0e26fbdf16ab7p-44, -0x1.1aacf9e65ca77p-46, -0x1.d9680461c8a43p-46,
      -0x1.45318064913cfp-47, -0x1.280711c68d7b8p-50, 0x1.155dea301d27cp-57}},
};

const struct __rcuda_piece __rcuda_y1_pieces[] = {
    {2.7, 0x1.193bed4dff243p1, -0x1.bd1e50d219bfdp-55,
     {0, 0x1.0aa48442f014bp-1, -0x1.e56f82217b959p-4, -0x1.0d2af4e93261ap-5, -0x1.3a6dec36e6837p-8,
      0x1.e671c7d18029fp-8, -0x1.5429dc7329c94p-9, 0x1.17ab4ab824bbdp-10, -0x1.0b2d7f21a266fp-11, 0x1.eea7ebe882c74p-13,
      -0x1.c3fdd7adc143bp-14, 0x1.9d0d685404e87p-15, -0x1.790d1a2d1bcd6p-16, 0x1.599127a50df24p-17,
      -0x1.3ddea5d5a8a12p-18, 0x1.0a5ab6daabd2ep-19, -0x1.e949e48a20dap-21, 0x1.a344b9968d8dbp-21,
      -0x1.b17734b1b06d4p-24, -0x1.c644f0c7418d6p-23, -0x1.3035dbc9c3344p-22}},
    {4.4, 3.5, 0,
     {0x1.a4086ec01970fp-2, 0x1.26323c912cfc7p-4, -0x1.96c23090fdd4fp-3, 0x1.763615f30a72bp-8, 0x1.94d475751aa86p-7,
      -0x1.0e7438a127bf2p-15, -0x1.ed7016940d139p-12, 0x1.2049106ba94f7p-15, -0x1.4885ae7b3c609p-20,
      0x1.0d4ed75832cbp-19, -0x1.6e5df8afd9b45p-21, 0x1.8325434e26799p-23, -0x1.b75e2d64ff063p-25,
      0x1.fc3d888362dfap-27, -0x1.2054969166117p-28, 0x1.56f05c42b860dp-30, -0x1.c94bbef7e4d38p-32,
      0x1.5e97d0b9cb843p-34, 0x1.8cb73d6a87b86p-37, 0x1.15f541c62d85cp-36, -0x1.ce9930e71d218p-37}},
    {7, 0x1.5b7fe4e87b02ep2, 0x1.dfe7bac228e8cp-52,
     {0, -0x1.5c7c556f0c19ap-2, 0x1.00b9f8571ca2p-5, 0x1.a15d92dfe3eaep-5, -0x1.10a329e2c2639p-8, -0x1.1be6db9929c03p-9,
      0x1.337c7e13d3997p-13, 0x1.85b940f3242adp-15, -0x1.806191b500684p-19, -0x1.255e7214fb61fp-21,
      0x1.b62d82a5f4c77p-26, 0x1.80b5356090f5dp-28, -0x1.a83e72c37bebbp-32, 0x1.2f3039ad27774p-39,
      -0x1.243eb0d664787p-38, 0x1.45b6d07a7fc7ep-40, -0x1.8095af84f8d2ap-42, 0x1.8df190c8d2c05p-44,
      0x1.2b71b07338c3fp-46, -0x1.31c13396ee0f7p-46, 0x1.b1118c43069fdp-49}},
    {8, 0x1.13127ae6169b4p3, 0x1.479cc068d9046p-52,
     {0, 0x1.15f993fceab5cp-2, -0x1.02b3933cf21dcp-6, -0x1.6395dfe49fd96p-5, 0x1.3ced2a2e64ca6p-9, 0x1.07a678d5eeeb8p-9,
      -0x1.b50d7e238cdb8p-14, -0x1.6f7bab2d7f216p-15, 0x1.176e6f6e912aap-19, 0x1.2bec9f563b14p-21,
      -0x1.a387cce065985p-26, -0x1.41f2b702817dp-28, 0x1.9d1d08d7b647bp-33, 0x1.e6bcf1dd01b0bp-36,
      -0x1.53a045b96db5ep-40, -0x1.a90d7149a68adp-43, -0x1.21fda82626327p-46, -0x1.377cbd5e0ac3p-48,
      -0x1.ccf1288d7200ap-51, -0x1.7bf4bbd21bb8ep-54, -0x1.2713ccc6686b4p-58}},
};
