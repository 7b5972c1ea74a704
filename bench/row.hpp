// The figures of one path under one workload.
#pragma once

#include <string>
#include <vector>

namespace samebits::bench {

struct Ratio {
  std::string peer;
  double our_ns = 0;  ///< For one element, as is `peer_ns`.
  double peer_ns = 0;
  double goal = 1;
  bool must_exceed_one = false;  ///< On any CPU.

  double value() const { return peer_ns / our_ns; }
};

struct Row {
  std::string path;
  std::string workload;
  std::vector<Ratio> ratios;

  std::string name() const { return path + ", " + workload; }
};

}  // namespace samebits::bench
