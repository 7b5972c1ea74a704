// Calls a declared function on blocks of inputs, and traces each crash or hang to its input.
#pragma once

#include <map>

#include "properties/laws/tally.hpp"
#include "properties/model/catalogue.hpp"
#include "properties/workers/guard.hpp"

namespace samebits {

/// The laws that any call can break, in the order of `Incident::Type`.
inline constexpr std::array<const char*, 3> incident_laws = {"no-crash", "no-hang", "sanitizer"};

enum class CallStatus : std::uint8_t { returned, excluded, failed };

/// How small a change of one input field a simulation notices.
struct Resolution {
  std::string input;
  Wide unnoticed = 0;  ///< The largest change that can leave the state the same.
  Wide noticed = 0;    ///< The smallest that never does.
  bool is_exhaustive = false;
  std::string setting;
};

/// What one job leaves behind.
struct Log {
  Tallies tallies;
  std::vector<Resolution> resolutions;
  std::uint64_t calls = 0;      ///< Inputs tried.
  std::uint64_t unchecked = 0;  ///< Inputs that gave no result: they crashed, hung, or were given up.

  void merge(const Log& other);
  /// A repeat is shown but not counted, since the input has a turn of its own.
  void record(const Subject& subject, const Incident& incident, std::span<const Wide> input,
              bool is_repeat = false);
};

class Caller {
 public:
  Caller(const Entry& entry, Log& log);

  /// Returns whether every input gave a result; otherwise `statuses()` says which did.
  /// `is_repeat` marks inputs that another call accounts for.
  bool call(const Callable& callable, const Raw* const* arguments, Raw* results, std::size_t count,
            bool is_repeat);
  const std::vector<CallStatus>& statuses() const { return statuses_; }

  /// The function's `Callable::scan`. Empty if it has none, or if the inputs need `call`'s care.
  std::optional<std::size_t> scan(Raw first, Raw stride, std::size_t count, Raw& result);

  /// One call of the function.
  std::optional<Wide> operator()(const Case& arguments);

  /// The calls that crashed or hung.
  std::uint64_t failures() const { return crashes_ + hangs_; }

  /// So many calls have failed that the rest of the job is left unchecked.
  bool has_given_up() const { return crashes_ >= most_crashes_ || hangs_ >= most_hangs; }

 private:
  static constexpr int most_hangs = 24;

  struct Request;
  void call_range(const Request& request, std::size_t begin, std::size_t end);
  void call_single(const Request& request, std::size_t index);
  void record_untraced(const Incident& incident);
  void mark(const Request& request, std::size_t index, CallStatus status);

  const Entry& entry_;
  Log& log_;
  std::vector<CallStatus> statuses_;  ///< Empty while all is well.
  std::size_t stride_ = 1;            ///< Calls made in one go. It doubles while they are quick.
  int most_crashes_ = guard::has_sanitizer() ? 1 << 10 : 1 << 15;  ///< Each costs far more under a sanitizer.
  std::optional<Incident> untraced_;  ///< From a scan, whose inputs the next `call` repeats.
  int crashes_ = 0;
  int hangs_ = 0;
  std::map<std::pair<std::size_t, Wide>, int> hangs_by_argument_;
};

}  // namespace samebits
