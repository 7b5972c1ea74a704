#include "cli/report/view.hpp"

#include <map>

#include "properties/results/bytes.hpp"

namespace samebits::report {

std::string render(const std::string& template_name, const View& view) {
  static std::map<std::string, kainjow::mustache::mustache> templates = {
#include "report_templates.inc"
  };
  kainjow::mustache::mustache& chosen = templates.at(template_name);
  chosen.set_custom_escape(
      [](const std::string& text) { return kainjow::mustache::html_escape(printable(text)); });
  std::string text = chosen.render(view);
  if (!chosen.is_valid()) throw std::logic_error(template_name + ": " + chosen.error_message());
  return text;
}

}  // namespace samebits::report
