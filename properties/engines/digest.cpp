#include "properties/engines/digest.hpp"

#include "properties/engines/checker.hpp"
#include "properties/simulation/trace.hpp"

namespace samebits {
namespace {

constexpr std::int64_t sampled_inputs = 1 << 21;

/// Each tick is guarded by itself, so that a slow simulation is not taken to hang.
std::map<std::size_t, std::uint64_t> run_digests(const Entry& entry, const Digest& digest, Log& log) {
  std::vector<probe::Extent> fields(entry.subject.arity());
  std::ranges::transform(entry.subject.domain, fields.begin(), extent_of);
  Simulation watched = *entry.simulation;
  watched.step = [&](std::any& state, const Raw* input) { step(*entry.simulation, state, input); };
  std::map<std::size_t, std::uint64_t> values;
  for (std::size_t run = 0; run < probe::fixed_run_count; ++run) {
    const auto incident = guard::run([&] {
      values[run] = probe::fixed_run_digest(watched, fields, run, digest.inputs / probe::fixed_run_count);
    });
    if (!incident) continue;
    log.record(entry.subject, {incident->type, "in a run of its digest, " + incident->text}, {});
    if (incident->type != Incident::Type::sanitizer) break;
  }
  return values;
}

}  // namespace

probe::Extent extent_of(const Range& range) {
  return {static_cast<std::uint64_t>(range.low), static_cast<std::uint64_t>(range.high - range.low)};
}

std::vector<Range> digest_domain(const Subject& subject) {
  std::vector<Range> domain = subject.domain;
  if (subject.kind == Kind::simulation) domain.insert(domain.begin(), {0, probe::fixed_run_count - 1});
  return domain;
}

std::size_t Digest::interval_count() const {
  return extent_of(domain[0]).interval_of(static_cast<Raw>(domain[0].high)) + 1;
}

Range Digest::interval(std::size_t index) const {
  const Wide width = Wide{1} << extent_of(domain[0]).interval_bits();
  return domain[0].within({domain[0].low + index * width, domain[0].low + (index + 1) * width - 1});
}

Digest blank_digest(const Subject& subject, Wide most_whole) {
  if (subject.kind == Kind::simulation)
    return {digest_domain(subject), false, probe::fixed_run_count * probe::fixed_run_ticks, {}};
  const std::optional<std::int64_t>& cap = subject.declared.samples;
  const bool is_whole =
      subject.input_count() <= most_whole && subject.input_count() <= cap.value_or(INT64_MAX);
  const Wide inputs =
      is_whole ? subject.input_count() : std::min(sampled_inputs, cap.value_or(sampled_inputs));
  return {subject.domain, is_whole, static_cast<std::uint64_t>(inputs), {}};
}

std::map<std::size_t, std::uint64_t> digest_values(const Entry& entry, const Digest& digest,
                                                   std::size_t interval, Log& log) {
  if (entry.simulation != nullptr) return run_digests(entry, digest, log);
  const Subject& subject = entry.subject;
  std::vector<probe::Extent> domain(digest.domain.size());
  std::ranges::transform(digest.domain, domain.begin(), extent_of);
  Caller caller(entry, log);
  CallBuffer buffer;
  buffer.resize(subject, Checker::block_size);
  std::size_t filled = 0;
  std::array<std::uint64_t, probe::digest_intervals> values{};

  const auto flush = [&] {
    if (!caller.has_given_up()) {
      const bool all_returned = caller.call(entry.function->callable, buffer.view(subject).arguments.data(),
                                            buffer.results.data(), filled, false);
      for (std::size_t i = 0; i < filled; ++i) {
        const CallStatus status = all_returned ? CallStatus::returned : caller.statuses()[i];
        std::uint64_t& value = values[domain[0].interval_of(buffer.arguments[0][i])];
        if (status != CallStatus::excluded)
          value =
              probe::absorb(value, status == CallStatus::returned ? buffer.results[i] : probe::crash_mark);
      }
    }
    filled = 0;
  };
  const auto visit = [&](const probe::Arguments& arguments) {
    for (std::size_t k = 0; k < domain.size(); ++k) buffer.arguments[k][filled] = arguments[k];
    if (++filled == Checker::block_size) flush();
  };
  if (digest.is_whole) {
    probe::for_each_input(domain, interval, visit);
  } else {
    probe::for_each_sampled_input(domain, digest.inputs, visit);
  }
  flush();

  std::map<std::size_t, std::uint64_t> computed;
  if (caller.has_given_up() || log.tallies.contains(incident_laws[1])) return computed;
  for (std::size_t i = 0; i < digest.interval_count(); ++i) {
    if (!digest.is_whole || i == interval) computed[i] = values[i];
  }
  return computed;
}

}  // namespace samebits
