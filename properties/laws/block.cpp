#include "properties/laws/block.hpp"

#include <limits>

namespace samebits {
namespace {

bool are_all_equal(std::span<const Raw> values) {
  return values.front() == values.back() && vectorised([=] {
           Raw differences = 0;
           for (const Raw value : values) differences |= value ^ values.front();
           return differences == 0;
         });
}

}  // namespace

void CallBuffer::resize(const Subject& subject, std::size_t size) {
  for (std::size_t k = 0; k < subject.arity(); ++k) arguments[k].resize(size);
  results.resize(size);
}

void CallBuffer::set(const Subject& subject, std::size_t i, const Case& values) {
  for (std::size_t k = 0; k < subject.arity(); ++k) arguments[k][i] = static_cast<Raw>(values[k]);
}

void CallBuffer::keep_returned(const Subject& subject, const std::vector<CallStatus>& statuses) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < statuses.size(); ++i) {
    if (statuses[i] != CallStatus::returned) continue;
    for (std::size_t k = 0; k < subject.arity(); ++k) arguments[k][kept] = arguments[k][i];
    results[kept++] = results[i];
  }
  resize(subject, kept);
}

Calls CallBuffer::view(const Subject& subject) const {
  Calls calls{.subject = &subject, .size = results.size(), .results = results.data()};
  for (std::size_t k = 0; k < subject.arity(); ++k) calls.arguments[k] = arguments[k].data();
  return calls;
}

Rig::Rig(const Entry& entry, Log& job_log)
    : subject(entry.subject),
      kind(traits_of(subject.kind)),
      function(*entry.function),
      log(job_log),
      caller(entry, job_log),
      ones(ones_of(subject)),
      mirror(mirror_of(subject)),
      bands(subject) {
  if (!has_units(subject)) return;
  if (kind.approximate != nullptr) oracle.emplace(subject);
  if (subject.contract.steps) grid.emplace(subject);
}

void Block::begin(const Calls& calls, std::size_t attempted) {
  calls_ = calls;
  mirror_ = nullptr;
  largest_error_.reset();
  end_errors_.reset();
  has_errors_ = has_quotients_ = false;
  rig.log.calls += attempted;
}

void Block::load(std::span<const Case> cases) {
  is_all_one_value_ = false;
  own_.resize(subject, cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) own_.set(subject, i, cases[i]);
  const std::uint64_t earlier_failures = rig.caller.failures();
  if (!rig.caller.call(rig.function.callable, own_.view(subject).arguments.data(), own_.results.data(),
                       cases.size(), false)) {
    own_.keep_returned(subject, rig.caller.statuses());
  }
  begin(own_.view(subject), own_.results.size() + rig.caller.failures() - earlier_failures);
}

/// Returns whether every call did. After a flat run the next is most likely flat too, and is then only
/// scanned: neither its inputs nor its results are stored.
bool Block::call_run(Wide start, int stride, std::size_t count) {
  std::size_t done = 0;
  if (std::exchange(is_all_one_value_, false) && own_.results.size() == count) {
    Raw result = own_.results[0];
    const std::optional<std::size_t> same = rig.caller.scan(static_cast<Raw>(start), stride, count, result);
    if (same == count) return is_all_one_value_ = true;
    if (same) own_.results[*same] = result, done = *same + 1;
  }
  own_.resize(subject, count);
  Raw* const inputs = own_.arguments[0].data();
  vectorised([=, step = static_cast<std::uint64_t>(stride)] {
    auto input = static_cast<std::uint64_t>(start);
    for (std::size_t i = 0; i < count; ++i, input += step) inputs[i] = static_cast<Raw>(input);
  });
  const Raw* const rest = inputs + done;
  if (!rig.caller.call(rig.function.callable, &rest, own_.results.data() + done, count - done, true))
    return false;
  is_all_one_value_ = are_all_equal(own_.results);
  return true;
}

void Block::load_run(Wide first, int stride, std::size_t count, const Block* mirror) {
  // One input more is called, the one above the highest, so that each has its neighbour.
  const Wide start = stride > 0 ? first : first + 1;
  const Wide above = stride > 0 ? first + count : start;
  if (subject.domain[0].contains(above) && call_run(start, stride, count + 1)) {
    const Raw* results = own_.results.data() + (stride > 0 ? 0 : 1);
    begin({&subject, count, {}, results, true, is_all_one_value_, static_cast<std::uint64_t>(first), stride},
          count);
    mirror_ = mirror;
    return;
  }
  std::vector<Case> cases(count);
  for (std::size_t i = 0; i < count; ++i) cases[i][0] = first + Wide{i} * stride;
  load(cases);
}

const Quotient* Block::quotients() {
  if (!std::exchange(has_quotients_, true)) {
    quotients_.resize(calls_.size);
    // Built in place: copying what was just stored in halves stalls the CPU.
    for (std::size_t i = 0; i < calls_.size; ++i)
      new (&quotients_[i]) Quotient(rig.kind.quotient(calls_.at(i), rig.ones));
  }
  return quotients_.data();
}

const double* Block::errors() {
  if (std::exchange(has_errors_, true)) return errors_.data();
  errors_.resize(calls_.size);
  if (calls_.is_run && rig.oracle) {
    largest_error_ = rig.oracle->errors_of_run(calls_.input(0), calls_.stride, calls_.results, calls_.size,
                                               errors_.data());
    return errors_.data();
  }
  const Range representable = range_of(subject.result);
  const Quotient* exact = rig.oracle ? nullptr : quotients();
  double largest = 0;
  for (std::size_t i = 0; i < calls_.size; ++i) {
    if (exact == nullptr) {
      errors_[i] = rig.oracle->error(calls_.at(i), calls_.result(i));
    } else if (exact[i].exists() && representable.contains(exact[i].floor) &&
               representable.contains(exact[i].rounded(ceiling))) {
      errors_[i] = to_double(calls_.result(i) - exact[i].floor) - exact[i].fraction();
    } else {
      errors_[i] = std::numeric_limits<double>::quiet_NaN();
    }
    largest = std::max(largest, magnitude(errors_[i]));
  }
  largest_error_ = largest;
  return errors_.data();
}

double Block::largest_error() {
  // Where the result stands still and the true value moves one way, the error is largest at an end.
  if (!largest_error_ && calls_.is_flat && rig.kind.is_always_judged()) {
    const Range inputs = calls_.inputs();
    if (rig.oracle->direction_over(inputs) != 0) {
      const auto error_at = [&](Wide input) { return rig.oracle->error(Case{input}, calls_.result(0)); };
      end_errors_ = {error_at(inputs.low), error_at(inputs.high)};
      largest_error_ = std::max(magnitude(end_errors_->first), magnitude(end_errors_->second));
      // An angle that is about half a turn off may wrap in between.
      if (rig.kind.result == Quantity::angle && largest_error_ > result_unit(subject).value() / 8)
        largest_error_.reset(), end_errors_.reset();
    }
  }
  if (!largest_error_) errors();
  return *largest_error_;
}

std::size_t Block::judged_count() {
  if (rig.kind.is_always_judged()) return calls_.size;
  return calls_.size -
         std::count_if(errors(), errors() + calls_.size, [](double error) { return is_nan(error); });
}

Pairs Block::call_partners(std::size_t count, const Callable* other) {
  paired_.resize(subject, count);
  partners_.resize(subject, count);
  if (!rig.caller.call(other != nullptr ? *other : rig.function.callable,
                       partners_.view(subject).arguments.data(), partners_.results.data(), count,
                       rig.is_sweeping && other == nullptr)) {
    paired_.keep_returned(subject, rig.caller.statuses());
    partners_.keep_returned(subject, rig.caller.statuses());
  }
  return {paired_.view(subject), partners_.view(subject)};
}

Pairs Block::neighbours() {
  if (!calls_.is_run) return paired([&](std::size_t i) { return Case{calls_.input(i) + 1}; });
  Calls above = calls_;
  above.results += calls_.stride;
  ++above.first;
  return {calls_, above};
}

std::optional<Pairs> Block::mirrored_run() const {
  if (mirror_ == nullptr || !mirror_->calls_.is_run) return std::nullopt;
  return Pairs{calls_, mirror_->calls_};
}

Example Block::example(const Pairs& pairs, std::size_t i, double size) const {
  const auto arguments_of = [&](const Calls& calls) {
    const Case values = calls.at(i);
    return std::vector<Wide>(values.begin(), values.begin() + std::ssize(subject.arguments));
  };
  Example made{.arguments = arguments_of(pairs.calls), .got = pairs.calls.result(i), .size = size};
  if (pairs.partners.size != 0) {
    made.partner = arguments_of(pairs.partners);
    made.partner_got = pairs.partners.result(i);
  }
  return made;
}

void Block::record_one(Tally& tally, const Pairs& pairs, std::size_t i, double size,
                       std::uint64_t count) const {
  const Case values = pairs.calls.at(i);
  tally.count_violations(subject, {values[0], values[0]}, count);
  if (tally.would_show(std::span(values).first(subject.arity()), size)) tally.show(example(pairs, i, size));
}

void Block::record(Tally& tally, const Pairs& pairs, std::span<const double> sizes) const {
  const auto is_violation = [](double size) { return size > 0; };
  if (!pairs.calls.is_run || subject.domain[0].size() <= 1 << 25) {
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      if (is_violation(sizes[i])) record_one(tally, pairs, i, sizes[i], 1);
    }
    return;
  }
  // In a long sweep only the ends and the worst of a run can matter, since a run never crosses zero.
  const auto [count, worst_bits] = vectorised([=] {
    std::int64_t found = 0;
    std::int64_t largest = 0;
    for (const double size : sizes) {
      found += is_violation(size) ? 1 : 0;
      largest = std::max(largest, is_violation(size) ? magnitude_bits(size) : 0);
    }
    return std::pair(found, largest);
  });
  if (count == 0) return;
  const auto show = [&](const auto& place, std::int64_t counted) {
    record_one(tally, pairs, &*place - sizes.data(), *place, counted);
  };
  show(std::ranges::find_if(sizes, is_violation), count);
  show(std::find_if(sizes.rbegin(), sizes.rend(), is_violation), 0);
  const auto worst = std::bit_cast<double>(worst_bits);
  if (worst >= tally.worst->size) show(std::ranges::find(sizes, worst), 0);
}

}  // namespace samebits
