// The pictures of one function or simulation, as HTML.
#pragma once

#include "properties/results/results.hpp"

namespace samebits::report {

std::string error_figures(const FunctionResult& function);
std::string bias_figures(const FunctionResult& function);
std::string path_figures(const Path& path);

}  // namespace samebits::report
