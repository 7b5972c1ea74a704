// A Google Benchmark program for a user's targets.
#include <fmt/core.h>

#include "bench/declared.hpp"

int main(int argc, char** argv) try {
  samebits::benchmark_declared(samebits::load_catalogue(), {}, {argv, argv + argc});
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "samebits: {}\n", error.what());
  return 2;
}
