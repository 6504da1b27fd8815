// RUN[PTX]: -target nvptx64-nvidia-nvcl
// RUN[PTX]: -target nvptx64-nvidia-nvcl -O0
// RUN[AMD]: -arch=gfx1100 -S
// RUN[COMPUTE]: -arch=gfx942
constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

float4 fetch(image2d_t image, sampler_t sampler, float2 at) {
  return read_imagef(image, sampler, at); // COMPUTE-error {{read_imagef}}
}

__attribute__((reqd_work_group_size(8, 4, 1)))
kernel void blend(read_only image2d_t in, write_only image2d_t out, sampler_t given) {
  float2 at = 1.0f / get_image_width(in);
  float4 sum = fetch(in, smooth, at) + fetch(in, given, at);
  write_imagef(out, (int2)(get_global_id(0), get_global_id(1)), sum); // COMPUTE-error {{write_imagef}}
}

// PTX: .target sm_75, texmode_independent
// PTX: .samplerref {{.*}} addr_mode_0 = wrap, {{.*}}filter_mode = linear }
// PTX: .texref blend_param_0
// PTX-NEXT: .surfref blend_param_1
// PTX-NEXT: .samplerref blend_param_2
// PTX: .reqntid 8, 4, 1
// PTX: txq.width.b32
// PTX: sust.p.2d.v4.b32.trap

// AMD: image_sample_lz
// AMD: image_store
// AMD: .access: read_only
// AMD: .value_kind: image
// AMD: .access: write_only
// AMD: .value_kind: sampler
