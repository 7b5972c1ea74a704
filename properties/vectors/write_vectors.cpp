// write_vectors FOLDER: the generator of corpus/vectors/v1.
#include <fmt/os.h>

#include "properties/vectors/operation.hpp"

int main(int argc, char** argv) try {
  using namespace samebits::vectors;
  if (argc != 2) throw std::runtime_error("usage: write_vectors FOLDER");
  const std::string folder = argv[1];
  fmt::output_file(folder + "/lockstep.json").print("{}", vectors_text("lockstep", lockstep_operations()));
  fmt::output_file(folder + "/q31.json").print("{}", vectors_text("q31", q31_operations()));
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
