// Latency and throughput of any declared function, under Google Benchmark.
#pragma once

#include "properties/model/catalogue.hpp"

namespace samebits {

/// Times the selected entries and prints Google Benchmark's table. `options` are its command line.
/// Throws CannotRun if there is nothing to time.
void benchmark_declared(std::vector<Entry> entries, const Selection& selection,
                        std::vector<std::string> options);

}  // namespace samebits
