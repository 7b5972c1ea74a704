// One function's part of the page: its contract, its pictures and its laws.
#pragma once

#include "cli/report/outline.hpp"
#include "cli/report/view.hpp"

namespace samebits::report {

/// Its verdict, laws, lines and replay command.
Keys finding_keys(const FunctionResult& function, Finding finding);

/// The findings in `shown_above` get only a link.
std::string function_card(const FunctionResult& function, std::size_t place,
                          std::span<const Fault> shown_above, bool is_open);

}  // namespace samebits::report
