// One step of the Adam optimiser.
struct Settings {
  float rate, first_decay, second_decay, epsilon;
  int step;
};

extern "C" __global__ void adam(float *weights, float2 *moments, const float *gradients, Settings s, size_t count) {
  float first_bias = 1 - powf(s.first_decay, s.step), second_bias = 1 - powf(s.second_decay, s.step);
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    float g = gradients[i];
    float2 m = moments[i];
    m.x = s.first_decay * m.x + (1 - s.first_decay) * g;
    m.y = s.second_decay * m.y + (1 - s.second_decay) * g * g;
    moments[i] = m;
    weights[i] -= s.rate * (m.x / first_bias) / (sqrtf(m.y / second_bias) + s.epsilon);
  }
}
