// samebits table write.
#include <fmt/core.h>

#include <samebits/q31/directory_store.hpp>

#include "cli/verbs.hpp"

namespace samebits {

Verb table_write_verb() {
  struct Request {
    std::filesystem::path folder;
    q31::IfDifferent if_different = q31::IfDifferent::refuse;
  };
  const auto request = std::make_shared<Request>();
  const auto run = [request](const Options&) {
    const q31::SaveReport report = q31::write_standard_tables(request->folder, request->if_different);
    constexpr std::array<const char*, 3> actions = {"wrote", "unchanged", "replaced"};
    for (const q31::FileOutcome& file : report.files)
      fmt::print("{:9} {}\n", actions[static_cast<std::size_t>(file.action)], file.location);
    if (!report.status.ok()) throw CannotRun(report.status.error);
    return 0;
  };
  return {"table write",
          "Generate the q31 core's four .TBL files",
          {{.name = "DIR",
            .value = "",
            .help = "The folder to write them in",
            .set = [request](Options&, const std::string& folder) { request->folder = folder; },
            .is_required = true},
           {"--force", "", "Replace files that differ",
            [request](Options&, auto&) { request->if_different = q31::IfDifferent::replace; }}},
          run};
}

}  // namespace samebits
