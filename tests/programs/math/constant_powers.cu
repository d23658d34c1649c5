// A constant exponent takes a shorter way, with the same results at the edges.
template <class T> __global__ void powers(T x) {
  printf("%g: %g %g %g %g\n", double(x), double(pow(x, T(2))), double(pow(x, T(3))),
         double(pow(x, T(-1))), double(isnan(pow(x, T(0.5))) ? -1 : pow(x, T(0.5))));
}

int main() {
  for (const float x : {0.0f, -0.0f, 4.0f, -0.25f, INFINITY, -INFINITY}) {
    powers<<<1, 1>>>(x);
    powers<<<1, 1>>>(double(x));
  }
  cudaDeviceSynchronize();
}
