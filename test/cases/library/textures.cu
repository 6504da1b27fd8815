__global__ void sample(cudaTextureObject_t t, float4 *out, float x, int i, float2 d2, float4 d4) {
    *out++ = tex1Dfetch<float4>(t, i);
    *out++ = make_float4(tex1D<float>(t, x), tex2D<unsigned char>(t, x, x), tex3D<short2>(t, x, x, x).y,
                         tex2Dgather<int4>(t, x, x, 2).w);
    *out++ = make_float4(tex1DLayered<int>(t, x, i), tex2DLayered<float>(t, x, x, i), texCubemap<float>(t, x, x, x),
                         texCubemapLayered<float>(t, x, x, x, i));
    *out++ = make_float4(tex2DLod<float>(t, x, x, 2), tex1DGrad<float>(t, x, 1, 2),
                         tex2DLayeredGrad<float>(t, x, x, i, d2, d2), tex3DGrad<float>(t, x, x, x, d4, d4));
    tex2D(out, t, x, 1.0f);
}

__global__ void copy(cudaSurfaceObject_t from, cudaSurfaceObject_t to, int x, int y) {
    surf1Dwrite(surf1Dread<char>(from, x), to, x);
    surf2Dwrite(surf2Dread<uchar4>(from, x, y, cudaBoundaryModeZero), to, x, y, cudaBoundaryModeClamp);
    surf3Dwrite(surf1DLayeredread<float4>(from, x, y), to, x, y, 3);
    short4 texel;
    surfCubemapread(&texel, from, x, y, 5);
    surf2DLayeredwrite(texel, to, x, y, 2);
}

// CHECK-LABEL: .entry _Z6sample
// CHECK: tex.1d.v4.f32.s32
// CHECK: tex.1d.v4.f32.f32
// CHECK: tex.2d.v4.u32.f32
// CHECK: tex.3d.v4.s32.f32
// CHECK: tld4.b.2d.v4.s32.f32
// CHECK: tex.a1d.v4.s32.f32
// CHECK: tex.acube.v4.f32.f32
// CHECK: tex.level.2d.v4.f32.f32
// CHECK: tex.grad.3d.v4.f32.f32
// CHECK-LABEL: .entry _Z4copy
// CHECK: suld.b.1d.b8.trap
// CHECK: suld.b.2d.b32.zero
// CHECK: sust.b.2d.b32.clamp
// CHECK: sust.b.3d.v4.b32.trap
// CHECK: sust.b.a2d.v2.b32.trap

// In the simulator, a texture is rows of 1024 texels, and a surface is the same bytes.
// BUFFER: texels = i32[0..8192]
// LAUNCH: run<<<1, 1>>>(texels)
extern "C" __global__ void run(cudaTextureObject_t t) {
    assert(tex1Dfetch<int2>(t, 3).y == 13 && tex1D<int>(t, 2.5f) == 8 && tex2D<uint4>(t, 1.5f, 1.0f).w == 4103);
    int4 blues = tex2Dgather<int4>(t, 0.5f, 0.5f, 2);
    assert(blues.x == 4098 && blues.y == 4102 && blues.z == 6 && blues.w == 2);
    surf2Dwrite(make_short2(-1, 7), t, 16, 1);
    assert(surf2Dread<short>(t, 18, 1) == 7 && tex2D<int>(t, 1, 1) == 0x7ffff);
}
