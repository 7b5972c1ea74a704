// The data that a template is filled with.
#pragma once

#include <fmt/format.h>

#include <kainjow/mustache.hpp>

#include "properties/model/names.hpp"

namespace samebits::report {

using View = kainjow::mustache::data;
using Keys = kainjow::mustache::object;
using Views = kainjow::mustache::list;

/// Fills the file of this name in templates/. In {{key}}, any bytes become plain text of HTML or XML.
std::string render(const std::string& template_name, const View& view);

/// A section on it is left out if it is empty.
inline View unless_empty(const std::string& text) { return text.empty() ? View(false) : View(text); }

inline Views views_of(const std::vector<std::string>& texts) { return {texts.begin(), texts.end()}; }

/// "1 law" or "1,024 laws".
inline std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

}  // namespace samebits::report
