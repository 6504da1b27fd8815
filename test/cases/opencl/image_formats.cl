// AMD's run time describes an image in HSA's numbers, which are not OpenCL's: its order 8 is CLK_RGBA.
// RUN: -arch=gfx1100 -emit-llvm -S

kernel void formats(read_only image2d_t image, global int *out) {
  out[0] = get_image_channel_order(image);
  out[1] = get_image_channel_data_type(image);
}

// CHECK-DAG: c"\01\00\0A\02\0B\03\04\0C\05\06\07\13\0F\10\11\12\08\09\0D\0E"
// CHECK-DAG: c"\00\01\02\03\0F\05\04\06\07\08\09\0A\0B\0C\0D\0E"
// CHECK-DAG: {{add|or}} {{.*}}, 4272
// CHECK-DAG: {{add|or}} {{.*}}, 4304
