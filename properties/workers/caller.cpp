#include "properties/workers/caller.hpp"

namespace samebits {

struct Caller::Request {
  const Callable& callable;
  const Raw* const* arguments;
  Raw* results;
  std::size_t count;
  bool is_repeat;

  std::optional<Incident> run(std::size_t begin, std::size_t size) const {
    std::array<const Raw*, max_arguments> columns{};
    for (std::size_t i = 0; i < callable.arguments.size(); ++i) columns[i] = arguments[i] + begin;
    return guard::run([&] { callable.call(columns.data(), results + begin, size); });
  }
};

void Log::merge(const Log& other) {
  for (const auto& [law, tally] : other.tallies) tallies[law].merge(tally);
  resolutions.insert(resolutions.end(), other.resolutions.begin(), other.resolutions.end());
  calls += other.calls;
  unchecked += other.unchecked;
}

void Log::record(const Subject& subject, const Incident& incident, std::span<const Wide> input,
                 bool is_repeat) {
  Tally& tally = tallies[incident_laws[static_cast<std::size_t>(incident.type)]];
  const Example example{.arguments = {input.begin(), input.end()}, .size = 1, .note = incident.text};
  if (is_repeat) return tally.show(example);
  tally.add_violation(subject, example);
}

Caller::Caller(const Entry& entry, Log& log) : entry_(entry), log_(log) {
  if (entry.subject.habits.hangs) guard::lose_patience();
}

bool Caller::call(const Callable& callable, const Raw* const* arguments, Raw* results, std::size_t count,
                  bool is_repeat) {
  const Request request{callable, arguments, results, count, is_repeat};
  statuses_.clear();
  std::size_t begin = 0;
  if (const BlockCall& is_excluded = entry_.function->excluded.call) {
    std::vector<Raw> excluded(count);
    is_excluded(arguments, excluded.data(), count);
    for (std::size_t i = 0; i < count; ++i) {
      if (excluded[i] == 0) continue;
      call_range(request, begin, i);
      mark(request, i, CallStatus::excluded);
      begin = i + 1;
    }
  }
  call_range(request, begin, count);
  if (const auto incident = std::exchange(untraced_, std::nullopt); incident && statuses_.empty())
    record_untraced(*incident);
  return statuses_.empty();
}

std::optional<std::size_t> Caller::scan(Raw first, Raw stride, std::size_t count, Raw& result) {
  const Function& function = *entry_.function;
  if (!function.callable.scan || function.excluded.call || stride_ < count || failures() != 0 ||
      guard::wants_single_calls())
    return std::nullopt;
  std::size_t same = 0;
  untraced_ = guard::run([&] { same = function.callable.scan(first, stride, count, result); });
  return untraced_ ? std::nullopt : std::optional(same);
}

/// Slow calls add up, but a crash counts even if no single call repeats it.
void Caller::record_untraced(const Incident& incident) {
  if (incident.type != Incident::Type::hang)
    log_.record(entry_.subject, {incident.type, incident.text + ", in a block of calls but on no one input"},
                {});
}

std::optional<Wide> Caller::operator()(const Case& arguments) {
  std::array<Raw, max_arguments> raws{};
  std::array<const Raw*, max_arguments> columns{};
  for (std::size_t i = 0; i < max_arguments; ++i) {
    raws[i] = static_cast<Raw>(arguments[i]);
    columns[i] = &raws[i];
  }
  Raw result = 0;
  if (!call(entry_.function->callable, columns.data(), &result, 1, false)) return std::nullopt;
  return value_of(result, entry_.subject.result);
}

void Caller::call_range(const Request& request, std::size_t begin, std::size_t end) {
  while (begin < end) {
    const std::size_t size =
        guard::wants_single_calls() || has_given_up() ? 1 : std::min(stride_, end - begin);
    if (size == 1) {
      call_single(request, begin);
    } else if (const auto incident = request.run(begin, size)) {
      const int earlier = crashes_ + hangs_;
      for (std::size_t i = begin; i < begin + size; ++i) call_single(request, i);
      if (crashes_ + hangs_ == earlier) record_untraced(*incident);
      stride_ = 1;
    }
    stride_ = guard::was_slow() ? (stride_ + 1) / 2 : std::min<std::size_t>(2 * stride_, 1 << 16);
    begin += size;
  }
}

void Caller::call_single(const Request& request, std::size_t index) {
  const Subject& subject = entry_.subject;
  Case values{};
  bool is_hopeless = has_given_up();
  for (std::size_t i = 0; i < subject.arity(); ++i) {
    values[i] = value_of(request.arguments[i][index], subject.arguments[i]);
    // A divisor of zero, say, hangs whatever stands beside it.
    const auto hung = hangs_by_argument_.find({i, values[i]});
    is_hopeless =
        is_hopeless || (hung != hangs_by_argument_.end() && hung->second >= (subject.arity() == 1 ? 1 : 3));
  }
  if (is_hopeless) return mark(request, index, CallStatus::failed);

  const auto input = std::span<const Wide>(values).first(subject.arity());
  auto incident = guard::announce(input);
  if (!incident) incident = request.run(index, 1);
  if (!incident) return;
  // A sanitizer speaks only once, so its report counts even in a repeat.
  const bool has_returned = incident->type == Incident::Type::sanitizer;
  log_.record(subject, *incident, input, request.is_repeat && !has_returned);
  if (has_returned) return;
  if (incident->type == Incident::Type::hang) {
    guard::lose_patience();
    ++hangs_;
    for (std::size_t i = 0; i < input.size() && !request.is_repeat; ++i) ++hangs_by_argument_[{i, input[i]}];
  } else {
    ++crashes_;
  }
  mark(request, index, CallStatus::failed);
}

void Caller::mark(const Request& request, std::size_t index, CallStatus status) {
  statuses_.resize(request.count, CallStatus::returned);
  statuses_[index] = status;
  if (status == CallStatus::failed && !request.is_repeat) ++log_.unchecked;
}

}  // namespace samebits
