#include "properties/pictures/path_jobs.hpp"

#include "properties/pictures/path_recorder.hpp"
#include "properties/simulation/run.hpp"

namespace samebits {
namespace {

/// The first ticks of the first run of the simulation's digest.
Script fixed_script(const Subject& subject) {
  std::vector<probe::Extent> fields(subject.arity());
  std::ranges::transform(subject.domain, fields.begin(), extent_of);
  probe::FixedInputs inputs(fields, 0);
  Script script;
  while (script.holds.size() < PathRecorder::ticks_before) script.holds.push_back({1, inputs.next()});
  return script;
}

std::string twin_name(const std::string& law) {
  if (law == "mirror") return "its mirrored twin, mirrored back";
  if (law == "sub-step") return "its twin, steered within the same steps";
  return law == "snapshot" ? "its twin, saved and restored" : "its twin under " + law;
}

Path play_for_picture(Entry entry, const std::string& law, Script script, const std::string& run_name) {
  std::uint64_t length = 0;
  for (const Hold& hold : script.holds) length += hold.ticks;
  // Twins are followed past the script's end, to show how far they drift.
  const bool has_twin_each_tick = law == "mirror" || law == "sub-step";
  if (!script.holds.empty() && has_twin_each_tick) script.holds.back().ticks += PathRecorder::ticks_after;
  if (!script.holds.empty() && law == incident_laws[1]) --script.holds.back().ticks;

  PathRecorder recorder({run_name, twin_name(law)});
  const Onlooker onlooker{script.holds.empty() ? 0 : PathRecorder::ticks_after,
                          [&](std::size_t run, std::size_t tick, const std::any& state) {
                            // A snapshot is taken half way, and a shrunk script ends soon after any other
                            // fault.
                            const std::uint64_t suspect = law == "snapshot" ? length / 2 : length;
                            if (tick + 2 * PathRecorder::ticks_before >= suspect &&
                                tick <= suspect + 2 * PathRecorder::ticks_before)
                              recorder.add(run, tick, details_of(*entry.simulation, state));
                          }};
  entry.onlooker = &onlooker;
  const std::array watched = {Law{.name = law}};
  Log ignored;
  check_script(entry, watched, script, ignored);

  if (law.empty()) return recorder.draw(law, std::nullopt, false);
  const auto difference = recorder.first_difference();
  Path path = recorder.draw(law, difference && !has_twin_each_tick ? difference->tick : length,
                            difference.has_value());
  if (!path.tracks.empty() && path.tracks.front().points.back().tick > length) path.held_after = length;
  return path;
}

}  // namespace

std::vector<Job> plan_path_jobs(std::span<const Entry> entries, std::span<Evidence> evidence,
                                const Settings& settings) {
  std::vector<Job> jobs;
  for (std::size_t i = 0; i < entries.size() && settings.draws_paths; ++i) {
    const Entry& entry = entries[i];
    if (entry.simulation == nullptr || evidence[i].laws.empty()) continue;
    const auto add = [&](const std::string& law, const Script& script, const std::string& name) {
      jobs.push_back({&entry, 1,
                      [=](JobReport& report) { report.path = play_for_picture(entry, law, script, name); },
                      [law, &paths = evidence[i].paths](const JobReport& report) {
                        if (report.path && !report.path->tracks.empty()) paths[law] = *report.path;
                      }});
    };
    const std::size_t earlier_jobs = jobs.size();
    for (const auto& [law, tally] : evidence[i].sampled.tallies) {
      // A script of no tick is its start alone.
      if (tally.first && tally.first->arguments.size() > 1 && evidence[i].selects(law))
        add(law, decode_script(tally.first->arguments, entry.subject.arity()), "the run");
    }
    if (jobs.size() != earlier_jobs) continue;
    if (settings.input) {
      add("", decode_script(*settings.input, entry.subject.arity()), "the script of --input");
    } else {
      add("", fixed_script(entry.subject), "fixed run 0");
    }
  }
  return jobs;
}

}  // namespace samebits
