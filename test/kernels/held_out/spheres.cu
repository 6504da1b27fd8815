// Shades the nearest sphere along each pixel's ray.
struct Vector {
  float x, y, z;
  __device__ Vector operator-(Vector other) const { return {x - other.x, y - other.y, z - other.z}; }
  __device__ Vector operator*(float scale) const { return {x * scale, y * scale, z * scale}; }
  __device__ float dot(Vector other) const { return x * other.x + y * other.y + z * other.z; }
  __device__ Vector unit() const { return *this * rsqrtf(dot(*this)); }
};

struct Sphere {
  Vector centre;
  float radius;
};

extern "C" __global__ void shade(float *image, int width, const Sphere *spheres, int count, Vector light) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width) return;
  Vector ray = Vector{x - width * 0.5f, y - width * 0.5f, (float)width}.unit();
  float nearest = 1e30f, brightness = 0;
  for (int i = 0; i < count; i++) {
    Sphere sphere = spheres[i];
    float along = ray.dot(sphere.centre);
    float inside = sphere.radius * sphere.radius - sphere.centre.dot(sphere.centre) + along * along;
    if (inside > 0 && along - sqrtf(inside) < nearest) {
      nearest = along - sqrtf(inside);
      brightness = fmaxf((ray * nearest - sphere.centre).unit().dot(light), 0.1f);
    }
  }
  image[y * width + x] = brightness;
}
