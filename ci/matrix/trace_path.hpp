// The picture of where traces part.
#pragma once

#include <samebits/record.hpp>

#include "ci/matrix/traces.hpp"
#include "properties/pictures/path_recorder.hpp"

namespace samebits::matrix {

/// Reads unread `traces` to a little past `tick`, at which they part. Empty if they have no field to draw.
inline std::optional<Path> path_of_traces(std::span<TraceReader> traces,
                                          const std::vector<std::string>& names, const std::string& law,
                                          std::uint64_t tick) {
  PathRecorder recorder(names);
  for (std::size_t run = 0; run < traces.size(); ++run) {
    TraceReader& trace = traces[run];
    try {
      while (trace.ticks <= tick + PathRecorder::ticks_after && trace.next()) {
        if (trace.ticks + PathRecorder::ticks_before <= tick) continue;
        Fields fields;
        for (const TraceField& field : trace.state) {
          if (field.name == hash_field) continue;
          fields.values.push_back(static_cast<Raw>(field.value));
          fields.names.push_back(field.name);
          fields.types.push_back(field.type);
        }
        recorder.add(run, trace.ticks - 1, std::move(fields));
      }
    } catch (const CannotRun&) {
      // Damage past the parting changes no verdict, and only ends the track.
      continue;
    }
  }
  Path path = recorder.draw(law, tick, true);
  return path.tracks.empty() ? std::nullopt : std::optional(std::move(path));
}

}  // namespace samebits::matrix
