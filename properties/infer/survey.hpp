// Works out what a declaration left out, from a fixed set of calls that no seed changes.
#pragma once

#include <functional>

#include "properties/workers/caller.hpp"

namespace samebits {

/// The subject with its contract completed and its habits measured.
Subject survey(const Entry& entry, Log& log);

/// The function's result; empty if it gave none or the input is outside the declared domain.
using Probe = std::function<std::optional<Wide>(const Case&)>;

// The parts of a survey, in order.
void infer_units(Subject& subject, const Probe& probe);
void infer_steps(Subject& subject, const Probe& probe);
void infer_arithmetic_rules(Subject& subject, const Probe& probe);
void measure_own_error(Subject& subject, const Probe& probe);

struct Sample {
  Case arguments;
  Wide result = 0;
};

/// Those of `cases` that give a result.
std::vector<Sample> sample(const Probe& probe, std::span<const Case> cases);

/// Calls spread over one band of input magnitude.
std::vector<Sample> sample_band(const Subject& subject, const Probe& probe, int band, int count);

/// The value that `share` of the values are at or below. 0 if there are none.
double percentile(std::vector<double> values, double share);

/// "sin(16384) = 32767".
std::string witness(const Subject& subject, const Probe& probe, const Case& arguments);

}  // namespace samebits
