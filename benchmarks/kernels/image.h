// Problems that filter or draw pictures. Filters repeat the pixels at a picture's edge.
#pragma once

#include "harness.h"

PORTABLE int clampTo(int i, int count) { return i < 0 ? 0 : i < count ? i : count - 1; }

/// A separable blur of an RGBA picture, rounded to bytes after each direction.
struct Blur {
  static constexpr int width = 2048, height = 1536, radius = 4, taps = 2 * radius + 1;
  static constexpr float weights[taps] = {1 / 256.f,  8 / 256.f,  28 / 256.f,
                                          56 / 256.f, 70 / 256.f, 56 / 256.f,
                                          28 / 256.f, 8 / 256.f,  1 / 256.f};
  Array<uint8_t> pixels = randomArray<uint8_t>(1, 4 * width * height, 0, 255);
};

/// The median of each 3 by 3 square of a grey picture.
struct Median {
  static constexpr int width = 4096, height = 4096;
  Array<float> pixels = randomArray<float>(2, width *height, 0, 1);
};

PORTABLE float median3(float a, float b, float c) {
  return fmaxf(fminf(a, b), fminf(fmaxf(a, b), c));
}

PORTABLE float median9(const float (&v)[3][3]) {
  const auto least = [](float a, float b, float c) { return fminf(fminf(a, b), c); };
  const auto most = [](float a, float b, float c) { return fmaxf(fmaxf(a, b), c); };
  const auto acrossRows = [&](auto outer, auto inner) {
    return outer(inner(v[0][0], v[0][1], v[0][2]), inner(v[1][0], v[1][1], v[1][2]),
                 inner(v[2][0], v[2][1], v[2][2]));
  };
  const auto middle = [](float a, float b, float c) { return median3(a, b, c); };
  return median3(acrossRows(most, least), acrossRows(middle, middle), acrossRows(least, most));
}

/// A blur that keeps edges, on a grey picture.
struct Bilateral {
  static constexpr int width = 768, height = 512, radius = 3;
  Array<float> pixels = randomArray<float>(3, width *height, 0, 1);
};

PORTABLE float bilateralWeight(int dx, int dy, float difference) {
  return expf(-0.125f * float(dx * dx + dy * dy) - 12.5f * difference * difference);
}

struct Vector {
  float x, y, z;
  PORTABLE Vector operator+(Vector v) const { return {x + v.x, y + v.y, z + v.z}; }
  PORTABLE Vector operator-(Vector v) const { return {x - v.x, y - v.y, z - v.z}; }
  PORTABLE Vector operator*(float scale) const { return {x * scale, y * scale, z * scale}; }
  PORTABLE float dot(Vector v) const { return x * v.x + y * v.y + z * v.z; }
  PORTABLE Vector normalised() const { return *this * (1 / sqrtf(dot(*this))); }
};

struct Ray {
  Vector origin, direction;
};

struct Sphere {
  Vector centre, colour;
  float radius, shine;
};

/// Spheres with shadows and reflections.
struct Scene {
  static constexpr int width = 512, height = 384, count = 32;
  Array<Sphere> spheres;

  Scene() {
    Random r(4);
    for (int i = 0; i < count; ++i)
      spheres.push_back({{12 * r.unit() - 6, 9 * r.unit() - 4.5f, 8 + 6 * r.unit()},
                         {r.unit(), r.unit(), r.unit()},
                         0.4f + r.unit(),
                         i % 2 ? 0.5f : 0});
  }

  /// Rounding rightly changes a few pixels altogether, so only their sum can be compared.
  static double brightness(const Array<float> &picture) {
    double sum = 0;
    for (const float value : picture)
      sum += value;
    return sum;
  }
};

/// The nearest sphere that the ray meets, or null.
PORTABLE const Sphere *hit(const Sphere *spheres, int count, const Ray &ray, float &distance) {
  const Sphere *nearest = nullptr;
  distance = 1e30f;
  for (int i = 0; i < count; ++i) {
    const Vector offset = spheres[i].centre - ray.origin;
    const float along = offset.dot(ray.direction);
    const float inside = along * along - offset.dot(offset) + spheres[i].radius * spheres[i].radius;
    if (inside <= 0)
      continue;
    const float entry = along - sqrtf(inside);
    if (entry > 0.01f && entry < distance)
      distance = entry, nearest = &spheres[i];
  }
  return nearest;
}

PORTABLE Vector trace(const Sphere *spheres, int count, int x, int y) {
  const Vector light = {0.48f, 0.64f, -0.6f};
  const Vector pixel = {float(x - Scene::width / 2), float(y - Scene::height / 2), Scene::width};
  Ray ray = {{0, 0, 0}, pixel.normalised()};
  Vector colour = {0, 0, 0};
  float strength = 1, distance;
  for (int bounce = 0; bounce < 4 && strength > 0; ++bounce) {
    const Sphere *sphere = hit(spheres, count, ray, distance);
    if (!sphere)
      return colour + Vector{0.3f, 0.5f, 0.8f} * (strength * (1 + ray.direction.y));
    const Vector point = ray.origin + ray.direction * distance;
    const Vector normal = (point - sphere->centre).normalised();
    float lit = 0.1f;
    if (normal.dot(light) > 0 && !hit(spheres, count, {point, light}, distance))
      lit += normal.dot(light);
    colour = colour + sphere->colour * (lit * strength * (1 - sphere->shine));
    strength *= sphere->shine;
    ray = {point, ray.direction - normal * (2 * ray.direction.dot(normal))};
  }
  return colour;
}

// Each twin defines these.
static Result runBlur(), runMedian(), runBilateral(), runScene();

const std::vector<Benchmark> benchmarks = {
    {"blur", runBlur}, {"median", runMedian}, {"bilateral", runBilateral}, {"raytrace", runScene}};
