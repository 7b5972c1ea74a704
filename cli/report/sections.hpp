// The parts of the page that only some verbs give. Each is HTML, and is empty without their results.
#pragma once

#include "properties/results/results.hpp"

namespace samebits::report {

std::string matrix_section(const Results& results);
std::string mutation_section(const std::vector<MutantRecord>& mutants);
std::string ratio_section(const std::vector<RatioRecord>& ratios);

}  // namespace samebits::report
